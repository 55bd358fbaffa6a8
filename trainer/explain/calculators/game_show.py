"""The Monty Hall calculator."""

from trainer.bridge.odds import notation
from trainer.bridge.odds.doors import GameShow, Host, letter
from trainer.english import listed, percent
from trainer.explain.calculators.form import Answer, Calculator, Field, choice_field, floats
from trainer.explain.figures import Explanation, Section
from trainer.explain.odds.working import doors_table, doors_with_chances


def _doors(
    count: int,
    pick: int,
    opened: tuple[int, ...],
    host: bool,
    likings: tuple[int, ...],
    avoids: tuple[tuple[int, int], ...],
    prize: tuple[int, ...],
) -> Answer:
    show = GameShow(count, pick, opened, Host(likings, avoids, knows=host), prize)
    odds = show.odds()
    chances = {row.layout: row.chance for row in odds.rows()}
    best = [door for door, chance in chances.items() if chance == max(chances.values())]
    if best == [pick]:
        advice = f"Stay with {letter(pick)}: {percent(chances[pick])}."
    elif pick in best:
        advice = f"Switching gains nothing: your door has {percent(chances[pick])}."
    else:
        advice = (
            f"Switch to {listed(map(letter, best), 'or')}: {percent(chances[best[0]])}, "
            f"against {percent(chances[pick])} for staying."
        )
    figures = {
        "prize": floats({letter(door): chance for door, chance in chances.items()}),
        "best": [letter(door) for door in best],
        "chance": float(odds.evidence),
    }
    sections = (Section("Working", (doors_table(show, *best),)),)
    return Answer(figures, Explanation(advice, sections, doors_with_chances(show)))


DOORS = Calculator(
    "doors",
    "Monty Hall doors",
    "Where the prize is once the host has opened some empty doors.",
    (
        Field("count", "Doors", notation.read_whole, "From 2 to 26, lettered from A", None, "4"),
        Field("pick", "Your door", notation.read_door, "The host never opens it", "A"),
        Field("opened", "Opened", notation.read_doors, "In order, such as B C", example="B"),
        choice_field(
            "host", "The host", "Whether he knows where the prize is", {"knows": True, "guesses": False}
        ),
        Field("likings", "His likings", notation.read_wholes, "A weight for each door, such as 1 2 1 1"),
        Field(
            "avoids", "He avoids", notation.read_shuns, "D while B: while B is empty, D is his last resort"
        ),
        Field("prize", "Prize weights", notation.read_wholes, "For each door, if they do not start equal"),
    ),
    _doors,
)
