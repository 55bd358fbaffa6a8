"""What a player must know by heart to take the steps of a race."""

from trainer.backgammon.analysis import CubeAnalysis
from trainer.backgammon.race import Race, roll_race
from trainer.english import percent
from trainer.explain.figures import Section, Table

_WASTAGE = Table(
    "Wastage: what to add to the pips",
    ("For each", "Add"),
    (
        ("Checker over two on the ace point", "2"),
        ("Checker over two on the 2-point", "1"),
        ("Checker over three on the 3-point", "1"),
        ("Empty 4-, 5- or 6-point that the other side fills", "1"),
        ("Checker more than the other side has left", "1"),
        ("Crossover more than the other side needs to get home", "1"),
    ),
)
_ROLLS = range(2, 9)


def method_section(analysis: CubeAnalysis) -> Section:
    race = Race(analysis.position.board)
    return Section("Method", (_rolls_table(race, analysis.chances.win) if race.counts_rolls else _WASTAGE,))


def _rolls_table(race: Race, win: float) -> Table:
    by_rolls, really = percent(race.win_by_rolls, 0), percent(win, 0)
    note = "These assume that nobody misses and that every double saves a roll."
    if by_rolls != really:
        note += f" On this board that is not quite so, which turns {by_rolls} into {really}."
    return Table(
        "The roller's wins",
        ("Rolls each", "Wins"),
        tuple((str(rolls), percent(roll_race(rolls, rolls), 0)) for rolls in _ROLLS),
        tuple(row for row, rolls in enumerate(_ROLLS) if race.rolls == (rolls, rolls)),
        note,
    )
