"""The state of the match in words, from the player's side."""

from trainer.backgammon.position import Owner, Position, Score
from trainer.drills.cube.data import players_score


def standing(score: Score) -> str:
    if score.away == score.opponent_away:
        return f"You are both {score.away}-away."
    place = "lead" if score.away < score.opponent_away else "trail"
    return f"You {place} {score}{', after the Crawford game' if score.post_crawford else ''}."


def story(position: Position, player_on_roll: bool) -> str:
    score = players_score(position, player_on_roll)
    rules = [name for name, on in (("the Jacoby rule", position.jacoby), ("beavers", position.beavers)) if on]
    match = standing(score) if score else f"Money play{' with ' if rules else ''}{' and '.join(rules)}."
    if not player_on_roll:
        doubles = "doubles" if position.owner is Owner.CENTRE else "redoubles"
        return f"{match} Your opponent, on roll, {doubles} to {2 * position.cube}."
    if position.owner is Owner.CENTRE:
        return f"{match} You are on roll, with the cube in the centre."
    return f"{match} You are on roll and own the cube on {position.cube}."
