"""Woolsey's table: each outcome of an action, its chance, and what the match is then worth to you."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from trainer.backgammon.analysis import DOUBLE_PASS, Chances
from trainer.backgammon.match_equity import Stakes
from trainer.backgammon.position import Owner
from trainer.english import percent
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.wording import YOU, double_word, short_result, worth_text
from trainer.explain.figures import Table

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


@dataclass(frozen=True, slots=True)
class Outcome:
    name: str
    chance: float
    points: int
    """Negative for a loss."""
    worth: float


def outcome_tables(decision: Decision) -> list[Table]:
    """One table for each action, from your side. Each adds up to the solver's figure."""
    analysis, cube, word = decision.analysis, decision.cube, double_word(decision.cube)
    you_double = decision.doubler.voice == YOU
    you = decision.doubler if you_double else decision.taker
    stakes = you.model.stakes

    def table(title: str, chances: Chances, stake: int, equity: float) -> Table:
        total = stakes.from_equity(equity if you_double else -equity, cube)
        return outcome_table(title, stakes, _outcomes(stakes, chances, stake), total)

    gammons_count = not (you.model.jacoby and decision.owner is Owner.CENTRE)
    waiting = table(
        f"No {word}", you.chances if gammons_count else Chances(you.chances.win), cube, analysis.no_double
    )
    if analysis.double_take is None:
        return [waiting]
    automatic = f", redouble to {decision.stake}" if decision.redouble_is_automatic else ""
    taken = table(f"{word.capitalize()}, take{automatic}", you.chances, decision.stake, analysis.double_take)
    passed = table(f"{word.capitalize()}, pass", Chances(float(you_double)), cube, DOUBLE_PASS)
    return [waiting, taken, passed] if you_double else [taken, passed, waiting]


def _outcomes(stakes: Stakes, chances: Chances, stake: int) -> list[Outcome]:
    """The results that differ at this score, best first."""
    listed = []
    for sign, side in ((1, chances), (-1, chances.swapped())):
        counted = 0.0
        for size, at_least in ((3, side.win_backgammon), (2, side.win_gammon), (1, side.win)):
            won = sign * size * stake
            stands_apart = size == 1 or (
                at_least >= _RARE and stakes.after(won) != stakes.after(won - sign * stake)
            )
            if stands_apart and at_least > counted:
                listed.append(Outcome(_NAMES[sign * size], at_least - counted, won, stakes.after(won)))
                counted = at_least
    return sorted(listed, key=lambda outcome: -outcome.points)


def outcome_table(
    title: str, stakes: Stakes, outcomes: Sequence[Outcome], total: float | None = None
) -> Table:
    """A `total` from a solver adds a row for what later doubles are worth."""
    headers = ("You", "Chance", *(("Score", "Match") if stakes.score else ("Points",)), "Adds")
    blanks = ("",) * (len(headers) - 2)
    rows = [_row(stakes, outcome) for outcome in outcomes]
    played_out = sum(outcome.chance * outcome.worth for outcome in outcomes)
    total = played_out if total is None else total
    if abs(total - played_out) >= _RARE:
        later = worth_text(stakes, abs(total - played_out)).lstrip("+")
        rows.append(("Later cube play", *blanks, f"{'+' if total > played_out else '−'}{later}"))
    if len(rows) > 1:
        rows.append(("Total", *blanks, worth_text(stakes, total)))
    return Table(title, headers, tuple(rows), (len(rows) - 1,))


def _row(stakes: Stakes, outcome: Outcome) -> tuple[str, ...]:
    match = (percent(outcome.worth),) if stakes.score else ()
    adds = worth_text(stakes, outcome.chance * outcome.worth)
    return (outcome.name, percent(outcome.chance), short_result(stakes, outcome.points), *match, adds)
