"""Woolsey's table: each outcome of an action, its chance, and what the match is then worth to you."""

from __future__ import annotations

from trainer.backgammon.analysis import Chances
from trainer.backgammon.match_equity import Stakes
from trainer.backgammon.position import Owner
from trainer.drills.coaching.decision import Decision
from trainer.drills.coaching.wording import YOU, double_word, percent, short_result, worth_text
from trainer.drills.figures import Table

_NAMES = {
    3: "Win backgammon",
    2: "Win gammon",
    1: "Win",
    -1: "Lose",
    -2: "Lose gammon",
    -3: "Lose backgammon",
}
# A result rarer than this is counted with the next smaller one.
_RARE = 0.0005


def outcome_tables(decision: Decision) -> list[Table]:
    """One table for each action, from your side. Each adds up to the solver's figure."""
    analysis, cube = decision.analysis, decision.cube
    you_double = decision.doubler.voice == YOU
    word = double_word(cube)
    gammons_count = not (decision.doubler.model.jacoby and decision.owner is Owner.CENTRE)
    tables = [_table(decision, f"No {word}", cube, analysis.no_double, gammons_count)]
    if analysis.double_take is None:
        return tables
    taken = f"{word.capitalize()}, take" + (
        f", redouble to {decision.stake}" if decision.redouble_is_automatic else ""
    )
    stakes, won = (
        (decision.doubler.model.stakes, cube) if you_double else (decision.taker.model.stakes, -cube)
    )
    passed = Table(
        f"{word.capitalize()}, pass", _headers(stakes), (_row(stakes, _NAMES[won // cube], 1, won),), (0,)
    )
    tables += [_table(decision, taken, decision.stake, analysis.double_take, True), passed]
    return tables if you_double else [*tables[1:], tables[0]]


def outcomes(stakes: Stakes, chances: Chances, stake: int) -> list[tuple[str, float, int]]:
    """The results that differ at this score, best first: name, chance and points won."""
    listed = []
    for sign, side in ((1, chances), (-1, chances.swapped())):
        at_least = {1: side.win, 2: side.win_gammon, 3: side.win_backgammon}
        sizes = [1] + [
            size
            for size in (2, 3)
            if at_least[size] >= _RARE
            and stakes.after(sign * size * stake) != stakes.after(sign * (size - 1) * stake)
        ]
        for size, larger in zip(sizes, [*sizes[1:], 0], strict=True):
            listed.append(
                (_NAMES[sign * size], max(at_least[size] - at_least.get(larger, 0), 0), sign * size * stake)
            )
    return sorted(listed, key=lambda outcome: -outcome[2])


def outcome_table(
    title: str, stakes: Stakes, results: list[tuple[str, float, int]], total: float | None = None
) -> Table:
    """A `total` from a solver adds a row for what later doubles are worth."""
    rows = [_row(stakes, *result) for result in results]
    played_out = sum(chance * stakes.after(won) for _, chance, won in results)
    total = played_out if total is None else total
    if abs(total - played_out) >= _RARE:
        later = worth_text(stakes, abs(total - played_out)).lstrip("+")
        rows.append(("Later cube play", "", "", "", f"{'+' if total > played_out else '−'}{later}"))
    rows.append(("Total", "", "", "", worth_text(stakes, total)))
    return Table(title, _headers(stakes), tuple(rows), (len(rows) - 1,))


def _table(decision: Decision, title: str, stake: int, equity: float, gammons_count: bool) -> Table:
    total = decision.doubler.model.stakes.from_equity(equity, decision.cube)
    you = decision.doubler
    if you.voice != YOU:
        you, total = decision.taker, you.model.stakes.for_opponent(total)
    chances = you.chances if gammons_count else Chances(you.chances.win)
    return outcome_table(title, you.model.stakes, outcomes(you.model.stakes, chances, stake), total)


def _headers(stakes: Stakes) -> tuple[str, ...]:
    return (
        ("You", "Chance", "Score", "Match", "Adds")
        if stakes.score
        else ("You", "Chance", "Points", "", "Adds")
    )


def _row(stakes: Stakes, name: str, chance: float, won: int) -> tuple[str, ...]:
    worth = stakes.after(won)
    match = percent(worth, 1) if stakes.score else ""
    return (name, percent(chance, 1), short_result(stakes, won), match, worth_text(stakes, chance * worth))
