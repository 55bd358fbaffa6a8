"""A bluff in words and figures."""

from __future__ import annotations

from trainer.backgammon.analysis import CubeAnalysis, Method
from trainer.backgammon.position import Score
from trainer.drills.bluff.data import Bluff
from trainer.drills.bluff.generate import without_board
from trainer.drills.bluff.settings import Setting
from trainer.english import percent
from trainer.explain.cube.equity_grid import equities_from, needs_text
from trainer.explain.cube.score_tables import neighbours
from trainer.explain.cube.wording import money_aside, signed
from trainer.explain.figures import BoardDiagram, Explanation, Figure, Paragraph, ScoreMap, Section, Table

_DOES = {"take": "takes", "pass": "passes"}


def has_board(bluff: Bluff) -> bool:
    return bluff.analysis.method is not Method.ESTIMATE


def _replies(bluff: Bluff) -> tuple[str, str]:
    """The right one, then the wrong one."""
    return ("pass", "take") if bluff.analysis.action.passes else ("take", "pass")


def story(bluff: Bluff, setting: Setting) -> str:
    right, wrong = _replies(bluff)
    chances, odds = bluff.analysis.chances, ""
    if setting.boards and not has_board(bluff):
        odds = f" You win {percent(chances.win, 0)} of games, with no gammons."
        if chances.win_gammon:
            odds = (
                f" You win {percent(chances.win, 0)} of games "
                f"and a gammon in {percent(chances.win_gammon, 0)}; "
                f"you lose a gammon in {percent(chances.lose_gammon, 0)}."
            )
    return (
        f"{needs_text(bluff.score)} {setting.scene}{odds} A good player would {right}, but this opponent "
        f"will {wrong} {percent(bluff.error_rate, 0)} of the time, and makes no other mistake."
    )


def scene(bluff: Bluff) -> Figure:
    if has_board(bluff):
        return BoardDiagram(bluff.analysis.position)
    return equities_from(bluff.score)


def explanation(bluff: Bluff, setting: Setting) -> Explanation:
    analysis, lesson = bluff.analysis, Paragraph(setting.lesson)
    if has_board(bluff):
        elsewhere: Figure = ScoreMap(analysis)
    else:
        elsewhere = neighbours(
            "Wrong replies needed",
            bluff.score,
            lambda *aways: _share_text(without_board(analysis.chances, Score(*aways))),
            range(2, 26),
        )
    sections = (Section("Equities", (_equities(bluff), lesson)), Section("Other scores", (elsewhere,)))
    return Explanation(_reason(bluff), sections)


def _share_text(analysis: CubeAnalysis) -> str:
    share = analysis.bluff_share
    return "none" if share is None else "never" if share >= 1 - 1e-9 else percent(share, 0)


def _reason(bluff: Bluff) -> str:
    analysis, (right, wrong) = bluff.analysis, _replies(bluff)
    after_right, after_wrong = bluff.replies
    risk, gain = analysis.no_double - after_right, after_wrong - analysis.no_double
    if gain < 1e-6:
        return f"Playing on is already as good as a wrong {wrong}, so no opponent is bad enough: no double."
    share = risk / (risk + gain)
    for_money = money_aside(percent(share, 0), percent(bluff.money_share, 0)) if bluff.money_share else ""
    only, verdict = ("", "double") if bluff.margin > 0 else ("only ", "no double")
    return (
        f"By doubling you lose {risk:.2f} in equity if your opponent {_DOES[right]} and gain {gain:.2f} if "
        f"they {wrong}. You need them to {wrong} {percent(share, 0)} of the time{for_money}, and this "
        f"opponent does so {only}{percent(bluff.error_rate, 0)} of the time: {verdict}."
    )


def _equities(bluff: Bluff) -> Table:
    (right, wrong), (after_right, after_wrong) = _replies(bluff), bluff.replies
    rows = (
        (f"Double, {right}", percent(1 - bluff.error_rate, 0), signed(after_right)),
        (f"Double, wrong {wrong}", percent(bluff.error_rate, 0), signed(after_wrong)),
        ("Double, on average", "", signed(bluff.double)),
        ("No double", "", signed(bluff.analysis.no_double)),
    )
    note = "Winning the present stake counts as +1."
    if not has_board(bluff) and 0 < bluff.analysis.chances.win < 1:
        note += " The figures are the cube model's, for a position of ordinary volatility."
    return Table(
        "Against this opponent", ("Action", "Chance", "Equity"), rows, (2 if bluff.margin > 0 else 3,), note
    )
