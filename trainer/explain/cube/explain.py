"""The explanation that follows every cube answer."""

from __future__ import annotations

from dataclasses import replace

from trainer.backgammon.analysis import DOUBLE_PASS, Action, CubeAnalysis, Method
from trainer.backgammon.cube_model import estimate
from trainer.backgammon.match_equity import to_mwc
from trainer.backgammon.position import Owner
from trainer.english import percent
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.doubling import double_reason, no_decision_reason
from trainer.explain.cube.outcomes import outcome_tables
from trainer.explain.cube.taking import take_point_steps, take_reason
from trainer.explain.cube.window import doubling_window, score_numbers
from trainer.explain.cube.wording import OPPONENT, YOU, double_word, signed
from trainer.explain.figures import BoardDiagram, Explanation, Figure, Paragraph, ScoreMap, Section, Table


def explain_cube(
    analysis: CubeAnalysis, player_on_roll: bool = True, errors: tuple[float, float] = (0, 0)
) -> Explanation:
    """The deciding reason and the figures behind it, for the player who may double or the one doubled.

    `errors` is what the player's answer lost as the doubler and as the taker.
    """
    decision = Decision.of(analysis, YOU if player_on_roll else OPPONENT)
    position = analysis.position
    equities: list[Figure] = [equities_table(analysis, player_on_roll), _chances(decision)]
    why: list[Figure] = []
    if analysis.double_take is None:
        reason = no_decision_reason(decision)
    else:
        reason, other_half = _reasons(decision, errors)
        why += [Paragraph(other_half), doubling_window(decision)]
        if steps := take_point_steps(decision):
            why.append(steps)
        if position.score:
            why.append(score_numbers(decision))
        if not analysis.action.doubles:
            equities.append(Paragraph(bluff_sentence(analysis, player_on_roll)))
    sections = [
        Section("Equities", tuple(equities)),
        Section("Why", tuple(why)),
        Section("Outcomes", tuple(outcome_tables(decision)), detail=True),
    ]
    if position.owner is not Owner.OPPONENT:
        sections.append(Section("Other scores", (ScoreMap(analysis, player_on_roll),), detail=True))
    scene = BoardDiagram(position, player_on_roll, cube_offered=not player_on_roll and position.has_decision)
    return Explanation(reason, tuple(section for section in sections if section.figures), scene)


def bluff_sentence(analysis: CubeAnalysis, player_on_roll: bool = True) -> str:
    """How many wrong replies would pay for a double that is wrong."""
    share, word = analysis.bluff_share, double_word(analysis.position.cube)
    if share is None or share >= 1:
        return f"No bluff can work: whatever the reply, a {word} gains nothing over playing on."
    replier = "your opponent" if player_on_roll else "you"
    errs = f"{replier} would wrongly {'take' if analysis.action.passes else 'pass'}"
    return f"A {word} pays as a bluff if {errs} more than {percent(share, 0)} of the time."


def _reasons(decision: Decision, errors: tuple[float, float]) -> tuple[str, str]:
    """The half of the decision that settles it, and then the other half."""
    action, (doubler_error, taker_error) = decision.analysis.action, errors
    doubling, taking = double_reason(decision), take_reason(decision)
    if decision.taker.voice == YOU:
        return taking, f"Was your opponent right to {double_word(decision.cube)}? {doubling}"
    if action is Action.TOO_GOOD_TAKE:
        doubling += " This is the rare kind that your opponent could take."
    reply_first = action.doubles and _reply_decides(decision.analysis)
    if doubler_error or taker_error:
        # A player who misjudges the reply has not yet asked the right question about doubling.
        reply_first = taker_error > 0
    return (taking, doubling) if reply_first else (doubling, taking)


def _reply_decides(analysis: CubeAnalysis) -> bool:
    """Whether the reply is the half that the score changes or, failing that, the closer half."""
    if analysis.position.score:
        money = estimate(
            replace(analysis.position, score=None, jacoby=False, beavers=False), analysis.chances
        )
        if money.action.passes != analysis.action.passes:
            return True
        if not money.action.doubles:
            return False
    double_take = analysis.double_take or 0
    if analysis.action.passes and analysis.chances.win_gammon < analysis.chances.swapped().win:
        return True
    return abs(double_take - DOUBLE_PASS) < min(double_take, DOUBLE_PASS) - analysis.no_double


def equities_table(analysis: CubeAnalysis, player_on_roll: bool) -> Table:
    position, action = analysis.position, analysis.action
    redouble = position.cube > 1
    equities = {f"No {double_word(position.cube)}": analysis.no_double}
    if analysis.double_take is not None:
        equities[Action.DOUBLE_TAKE.label(redouble)] = analysis.double_take
        equities[Action.DOUBLE_PASS.label(redouble)] = DOUBLE_PASS
    rows = []
    for label, equity in equities.items():
        mwc = to_mwc(position, equity)
        match = () if mwc is None else (percent(mwc if player_on_roll else 1 - mwc, 2),)
        rows.append((label, signed(equity if player_on_roll else -equity), *match))
    reply = 2 if action.passes else 1
    best = reply if action.doubles or (not player_on_roll and analysis.double_take is not None) else 0
    source = {Method.EXACT: "Exact", Method.ENGINE: "Evaluated", Method.ESTIMATE: "Estimated"}[
        analysis.method
    ]
    return Table(
        "Your equities",
        ("Action", "Equity", "Match")[: len(rows[0])],
        tuple(rows),
        (best,),
        f"{source} ({analysis.solver}). Winning the present stake counts as +1.",
    )


def _chances(decision: Decision) -> Table:
    players = sorted((decision.doubler, decision.taker), key=lambda player: player.voice != YOU)
    rows = tuple(
        (name, *(percent(chance) for chance in (side.win, side.win_gammon, side.win_backgammon)))
        for name, side in zip(("You", "Opponent"), (player.chances for player in players), strict=True)
    )
    return Table("Chances, played to the end", ("", "Win", "Gammon", "Backgammon"), rows)
