"""The back of a reference card, and the citing of a reference position that a board matches."""

from __future__ import annotations

from collections.abc import Sequence

from trainer.backgammon.analysis import DOUBLE_PASS, Action, CubeAnalysis
from trainer.backgammon.position import OFF
from trainer.backgammon.reference import HOLDING_GAMES, Reference, Series, close_match, references
from trainer.english import percent
from trainer.explain.figures import BoardDiagram, BoardNote, Explanation, Section, Table

_MANY_GAMMONS = 0.1
_CLOSE = 0.04
"""In equity."""
_START_OF_THE_RULE, _END_OF_THE_RULE = 5, 10
_FIRST_CHECKERS = (
    "Learn 97% against none off and 79% against five. The first two off cost about 2 wins in 100 each, and "
    "the next three about 5 each."
)
_LAST_CHECKERS = (
    "Learn 32% against ten off, then 24%, 18%, 21% and 9%. Thirteen is better for you than twelve: their "
    "lone checker at home is a blot, which you may pick up after being hit."
)
_LESSONS = {
    Series.ON_THE_BAR: "Each extra checker closed out adds many gammons and costs a few wins, since it stays "
    "on the bar longer to hit a late shot.",
    Series.LOW_ANCHOR: "The deeper the anchor, the more shots it gets and the more gammons it loses.",
    Series.BACKGAME: "A well-timed backgame wins 40 to 50%, whatever the race. The double comes late, as the "
    "leader gets home and the gammons grow, and is then a take or close to one.",
    Series.BLITZ: "They split, you pointed on a blot with 55, and they failed to enter. The gammons make "
    "this cube, not the wins. It is strongest against two on the bar, or a blot on your bar point.",
}


def explain_reference(reference: Reference) -> Explanation:
    chances = reference.analysis.chances
    gammons = f", with {percent(chances.win_gammon, 0)} gammons" * (chances.win_gammon >= _MANY_GAMMONS)
    series = [each for each in references() if each.series is reference.series]
    rows = tuple(
        (
            each.label,
            percent(each.analysis.chances.win, 0),
            f"{each.analysis.chances.win_gammon:.0%}",
            each.analysis.action.label(),
        )
        for each in series
    )
    table = Table("For money", ("", "Win", "Gammon", "Action"), rows, (series.index(reference),))
    return Explanation(
        f"{reference.title}: you win {percent(chances.win, 0)}{gammons}. "
        f"{_action(reference.analysis)} {_lesson(reference, series)}",
        (Section("Series", (table,)),),
        BoardDiagram(reference.analysis.position, pips_shown=True),
    )


def _lesson(reference: Reference, series: Sequence[Reference]) -> str:
    board = reference.analysis.position.board
    if reference.series is Series.ROLLS:
        if board.opponent[OFF] < board.roller[OFF]:
            return (
                "Every roll takes off two, so they win only by throwing two more doubles than you. The "
                "longer the race, the likelier that is."
            )
        return (
            "Every roll takes off two, so they win only by throwing more doubles than you. One double "
            "swings a whole roll, so it is a double even at seven rolls each, with 68%."
        )
    if reference.series is Series.CLOSE_OUT:
        return _close_out(board.opponent[OFF])
    return _holding_game(series) if reference.series in HOLDING_GAMES else _LESSONS[reference.series]


def _close_out(off: int) -> str:
    if not _START_OF_THE_RULE <= off <= _END_OF_THE_RULE:
        return _FIRST_CHECKERS if off < _START_OF_THE_RULE else _LAST_CHECKERS
    return "Learn 79% against five off. From there to ten off, each checker costs you 9 or 10 wins in 100."


def _holding_game(series: Sequence[Reference]) -> str:
    doubled = next(each for each in series if each.analysis.action.doubles)
    passed = next(each for each in series if each.analysis.action.passes)
    return (
        f"In this formation the double begins, narrowly, at {doubled.label}, and it is a pass from "
        f"{passed.label}. A lead counts for less than in a race, because clearing the midpoint may leave a "
        "shot."
    )


def _action(analysis: CubeAnalysis) -> str:
    assert analysis.double_take is not None
    chances, action = analysis.chances, analysis.action
    theirs = percent(1 - chances.win, 0)
    if action is Action.TOO_GOOD_PASS:
        if analysis.no_double - DOUBLE_PASS < _CLOSE:
            return "They would pass, but play on a little: for now it risks almost nothing."
        return (
            "They would pass, but you are too good. Playing on, a gammon gains 1 and a loss costs 2, and "
            "you can often cash before a game turns."
        )
    if not action.doubles:
        if chances.win < 0.5:
            return "You are the underdog, so there is no double."
        near = analysis.no_double - analysis.double_take < _CLOSE
        return "That is not quite a double." if near else "That is not enough to double."
    against = " against those gammons" * (chances.win_gammon >= _MANY_GAMMONS)
    if abs(analysis.double_take - DOUBLE_PASS) < _CLOSE:
        return f"Double; their {theirs}{against} is on the edge between a take and a pass."
    if action.passes:
        return f"Double; their {theirs} is too little to take{against}."
    barely = ", though waiting costs little" * (analysis.double_take - analysis.no_double < _CLOSE)
    return f"Double{barely}; their {theirs} is enough to take{against}."


def reference_note(analysis: CubeAnalysis, for_money: Action) -> BoardNote | None:
    """A likeness that leads to another action would teach the wrong one."""
    match = close_match(analysis.position.board, analysis.chances.win)
    if match is None or match.analysis.action is not for_money:
        return None
    wins, action = percent(match.analysis.chances.win, 0), match.analysis.action.label().lower()
    return BoardNote("Like", f"“{match.title}”, a reference position: {wins}, and for money {action}.")
