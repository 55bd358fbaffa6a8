"""Another program's figures beside ours. Its reasons are not known, so the explanation is always ours."""

from dataclasses import replace

from trainer.backgammon.analysis import DOUBLE_PASS, Action, CubeAnalysis, Depth, Method
from trainer.backgammon.outside_analysis import OutsideAnalysis
from trainer.explain.cube.wording import action_label, double_word, signed
from trainer.explain.figures import Explanation, Section, Table


def agreement(ours: CubeAnalysis, outside: OutsideAnalysis, depth: Depth) -> str:
    """Whether the two give the same action and, if not, which to believe."""
    theirs = outside.in_place_of(ours)
    name = "The pasted analysis" + (f" ({outside.source})" if outside.source else "")
    if theirs.action is ours.action:
        return f"{name} agrees: {_said(theirs)}."
    if ours.method is Method.EXACT:
        advice = "Ours is exact."
    elif outside.is_deeper(ours, depth):
        advice = "It looked deeper, so it is the one to trust."
    else:
        advice = "It looked no deeper." if outside.depth else "Nothing shows that it looked deeper."
    return f"{name} differs: it says {_said(theirs)}, and we say {_said(ours)}. {advice}"


def pasted_key(ours: CubeAnalysis, key: CubeAnalysis) -> str:
    """What a card that is graded by pasted figures says before our reason."""
    source = f"The key is the one you pasted ({key.solver}): {_said(key)}."
    if key.action is ours.action:
        return f"{source} Our engine agrees."
    return f"{source} Our engine says {_said(ours)}, and what follows is its view, not the key's."


def with_pasted(
    explanation: Explanation, remark: str, ours: CubeAnalysis, theirs: CubeAnalysis, player_on_roll: bool
) -> Explanation:
    both = Section("Pasted", (side_by_side(ours, theirs, player_on_roll),))
    return replace(
        explanation, reason=f"{remark}\n\n{explanation.reason}", sections=(both, *explanation.sections)
    )


def side_by_side(ours: CubeAnalysis, theirs: CubeAnalysis, player_on_roll: bool) -> Table:
    cube, sign = ours.position.cube, 1 if player_on_roll else -1
    assert ours.double_take is not None and theirs.double_take is not None
    rows = (
        (f"No {double_word(cube)}", ours.no_double, theirs.no_double),
        (Action.DOUBLE_TAKE.label(cube > 1), ours.double_take, theirs.double_take),
        (Action.DOUBLE_PASS.label(cube > 1), DOUBLE_PASS, DOUBLE_PASS),
    )
    return Table(
        "Your equities, by both programs",
        ("Action", "Ours", "Pasted"),
        tuple((label, signed(sign * our), signed(sign * their)) for label, our, their in rows),
        note=f"Ours: {ours.solver}. Pasted: {theirs.solver}.",
    )


def _said(analysis: CubeAnalysis) -> str:
    return action_label(analysis).lower()
