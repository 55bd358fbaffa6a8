"""Another program's figures beside ours."""

from trainer.backgammon.analysis import DOUBLE_PASS, Action, CubeAnalysis, Depth, Method
from trainer.backgammon.outside_analysis import OutsideAnalysis
from trainer.explain.cube.wording import double_word, signed
from trainer.explain.figures import Table


def agreement(ours: CubeAnalysis, outside: OutsideAnalysis, depth: Depth) -> str:
    """Whether the two give the same action and, if not, which to believe."""
    theirs = outside.in_place_of(ours)
    said, our_action = (each.action.label(ours.position.cube > 1).lower() for each in (theirs, ours))
    name = "The pasted analysis" + (f" ({outside.source})" if outside.source else "")
    if theirs.action is ours.action:
        return f"{name} agrees: {said}."
    if ours.method is Method.EXACT:
        advice = "Ours is exact."
    elif outside.is_deeper(ours, depth):
        advice = "It looked deeper, so it is the one to trust."
    else:
        advice = "Nothing shows that it looked deeper." if not outside.depth else "It looked no deeper."
    return f"{name} differs: it says {said}, and we say {our_action}. {advice}"


def side_by_side(ours: CubeAnalysis, outside: OutsideAnalysis, player_on_roll: bool = True) -> Table:
    cube, sign = ours.position.cube, 1 if player_on_roll else -1
    assert ours.double_take is not None
    rows = (
        (f"No {double_word(cube)}", ours.no_double, outside.no_double),
        (Action.DOUBLE_TAKE.label(cube > 1), ours.double_take, outside.double_take),
        (Action.DOUBLE_PASS.label(cube > 1), DOUBLE_PASS, DOUBLE_PASS),
    )
    return Table(
        "Your equities, by both programs",
        ("Action", "Ours", "Pasted"),
        tuple((label, signed(sign * our), signed(sign * their)) for label, our, their in rows),
        note=f"Ours: {ours.solver}." + (f" Pasted: {outside.source}." if outside.source else ""),
    )
