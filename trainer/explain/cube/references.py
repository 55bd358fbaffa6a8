"""The back of a reference card, and the citing of a reference position that a board matches."""

from __future__ import annotations

from trainer.backgammon.analysis import CubeAnalysis
from trainer.backgammon.reference import Reference, Series, close_match, references
from trainer.english import percent
from trainer.explain.figures import BoardDiagram, BoardNote, Explanation, Section, Table

_MANY_GAMMONS = 0.1
_HOLDING = (
    "The holder always keeps a late shot as well as the race, so even 40 pips ahead you win only about 80%."
)
_LESSONS = {
    Series.ROLLS: "Every roll takes off two, so only doubles matter. The more rolls are left, the more "
    "chances the trailer has of throwing one, and the less the roll is worth.",
    Series.CLOSE_OUT: "Learn three figures, for none, five and ten off. From five to ten, each checker off "
    "costs about 9 wins in 100.",
    Series.ON_THE_BAR: "Each extra checker closed out adds many gammons and costs a few wins, since it stays "
    "on the bar longer to hit a late shot.",
    Series.FIVE_POINT: _HOLDING,
    Series.FOUR_POINT: f"{_HOLDING} The 4-point is a little worse for the holder than the 5-point.",
    Series.BAR_POINT: f"{_HOLDING} The bar point is about as good for the holder as the 5-point.",
    Series.LOW_ANCHOR: "The deeper the anchor, the more shots it gets and the more gammons it loses.",
    Series.BLITZ: "It is the gammons that make this cube, not the wins. A split to a higher point in your "
    "board gives them a better chance of an anchor.",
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
        f"{reference.title}: you win {percent(chances.win, 0)}{gammons}. {_LESSONS[reference.series]}",
        (Section("Series", (table,)),),
        BoardDiagram(reference.analysis.position, pips_shown=True),
    )


def reference_note(analysis: CubeAnalysis) -> BoardNote | None:
    match = close_match(analysis.position.board, analysis.chances.win)
    if match is None:
        return None
    wins, action = percent(match.analysis.chances.win, 0), match.analysis.action.label().lower()
    return BoardNote("Like", f"“{match.title}”, a reference position: {wins}, and for money {action}.")
