"""The back of a reference card, and the citing of a reference position that a board matches."""

from __future__ import annotations

from trainer.backgammon.analysis import DOUBLE_PASS, Action, CubeAnalysis
from trainer.backgammon.position import OFF
from trainer.backgammon.reference import Reference, Series, close_match, references
from trainer.english import percent
from trainer.explain.figures import BoardDiagram, BoardNote, Explanation, Section, Table

_MANY_GAMMONS = 0.1
_CLOSE = 0.04
"""In equity."""
_END_OF_THE_RULE = 10
_LAST_CHECKERS = (
    "Past ten off, each checker costs about 8 wins in 100, except that thirteen is better for you than "
    "twelve: their lone checker at home is a blot, which you may pick up after being hit."
)
_HOLDING = (
    "The holder always keeps a late shot as well as the race, so even 40 pips ahead you win only about 80%."
)
_LESSONS = {
    Series.ROLLS: "Every roll takes off two, so only doubles matter, and the more rolls are left, the more "
    "chances the trailer has of throwing one.",
    Series.CLOSE_OUT: "Learn 97% against none off, 79% against five and 32% against ten. From five to "
    "ten, each checker costs about 9 wins in 100.",
    Series.ON_THE_BAR: "Each extra checker closed out adds many gammons and costs a few wins, since it stays "
    "on the bar longer to hit a late shot.",
    Series.FIVE_POINT: _HOLDING,
    Series.FOUR_POINT: f"{_HOLDING} The 4-point is a little worse for the holder than the 5-point.",
    Series.BAR_POINT: f"{_HOLDING} The bar point is about as good for the holder as the 5-point.",
    Series.LOW_ANCHOR: "The deeper the anchor, the more shots it gets and the more gammons it loses.",
    Series.BLITZ: "It is the gammons that make this cube, not the wins. It is strongest against two on "
    "the bar, or a blot on your bar point.",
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
        f"{_action(reference.analysis)} {_lesson(reference)}",
        (Section("Series", (table,)),),
        BoardDiagram(reference.analysis.position, pips_shown=True),
    )


def _lesson(reference: Reference) -> str:
    off = reference.analysis.position.board.opponent[OFF]
    if reference.series is Series.CLOSE_OUT and off > _END_OF_THE_RULE:
        return _LAST_CHECKERS
    return _LESSONS[reference.series]


def _action(analysis: CubeAnalysis) -> str:
    assert analysis.double_take is not None
    chances, action = analysis.chances, analysis.action
    theirs = percent(1 - chances.win, 0)
    if action is Action.TOO_GOOD_PASS:
        if analysis.no_double - DOUBLE_PASS < _CLOSE:
            return "They would pass, but play on a little: for now it risks almost nothing."
        return (
            "They would pass, but you are too good: the gammons are worth more than the games you may lose."
        )
    if not action.doubles:
        near = analysis.no_double - analysis.double_take < _CLOSE
        return "It is on the edge of a double." if near else "That is not enough to double."
    against = " against those gammons" * (chances.win_gammon >= _MANY_GAMMONS)
    if abs(analysis.double_take - DOUBLE_PASS) < _CLOSE:
        return f"Double; their {theirs}{against} is on the edge between a take and a pass."
    if action.passes:
        return f"Double; their {theirs} is too little to take{against}."
    barely = " (only just)" * (analysis.double_take - analysis.no_double < _CLOSE)
    return f"Double{barely}; their {theirs} is enough to take{against}."


def reference_note(analysis: CubeAnalysis) -> BoardNote | None:
    match = close_match(analysis.position.board, analysis.chances.win)
    if match is None:
        return None
    wins, action = percent(match.analysis.chances.win, 0), match.analysis.action.label().lower()
    return BoardNote("Like", f"“{match.title}”, a reference position: {wins}, and for money {action}.")
