"""Arguments from what one side can hit, and the checkers that it has hit."""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon import features
from trainer.backgammon.features import BACK, BAR_POINT, FULL_ATTACK, HOME, ZONE
from trainer.backgammon.position import BAR, OFF, rearmost
from trainer.backgammon.position_types import PositionType
from trainer.explain.cube.board.arguments import Argument, View
from trainer.explain.cube.board.coming_home import ENDINGS
from trainer.explain.cube.board.themes import Theme
from trainer.explain.cube.wording import counted, spelt


def attacks_and_shots(me: View) -> Iterator[Argument]:
    for source in (_on_the_bar, _slots, _attack, _shots):
        yield from source(me)


def _on_the_bar(me: View) -> Iterator[Argument]:
    made, other = len(me.home_points), me.other
    on_bar, waiting = other.own[BAR], other.mark([BAR], "on the bar")
    if on_bar and made == len(HOME):
        closed_out = "are closed out" + f" with {spelt(on_bar)} on the bar" * (on_bar > 1)
        yield other.says(Theme.CLOSED_OUT, 12, closed_out, me.stretch(HOME, "closed"), waiting)
    elif on_bar and made + on_bar + me.on_roll >= 3:
        where = "are on the bar" if on_bar == 1 else f"have {spelt(on_bar)} on the bar"
        where += (
            f" against {me.voice.possessive} {spelt(made)}-point board"
            if made > 2 and not features.has_crashed(me.own)
            else ""
        )
        priority = 1.5 * made + 2.5 * min(on_bar - 1, 2) + 1 + me.on_roll
        if rearmost(me.own) in HOME:
            # In a bear-off, a checker on the bar is as much a danger as an asset.
            priority = 2.5
        elif me.on_roll and other.back >= 2 and not other.anchors and not me.own[OFF] and me.live_zone >= 7:
            where, priority = f"{where} with no anchor", priority + 2
        yield other.says(Theme.ON_THE_BAR, priority, where, waiting, me.board_mark)


def _slots(me: View) -> Iterator[Argument]:
    """A blot that, once covered, makes a long prime or a strong board."""
    if not me.on_roll or not me.other.back or me.kind is PositionType.CLOSEOUT:
        return
    for slot in (point for point in me.blots if 2 <= point <= BAR_POINT + 2):
        covered = tuple(count + (point == slot) for point, count in enumerate(me.own))
        wall, made = features.prime(covered, me.other.own), len(features.points_made(covered))
        # A cover from beyond the 8-point might come from the prime itself.
        is_prime = wall and not wall.is_broken and slot in wall.points and wall.points[-1] <= BAR_POINT + 1
        if wall and is_prime and len(wall.points) >= 5:
            prize, priority = "a full prime" if wall.is_full else "a five-point prime", 6.5
        elif slot in HOME and made >= (4 if slot > 2 else 5):
            prize, priority = "a closed board" if made == 6 else f"a {spelt(made)}-point board", made
        else:
            continue
        if (rolls := features.covering_rolls(me.own, me.other.own, slot)) >= 15:
            cover = f"have {rolls} rolls to cover {me.point(slot)} for {prize}"
            yield me.says(Theme.SLOT, priority, cover, me.mark([slot], f"{rolls} covers"))


def ammunition(me: View) -> str:
    dead = f" ({spelt(me.own[1])} dead on the ace point)" * (me.own[1] > 1)
    return f"{me.zone} checkers in the zone{dead}"


def _attack(me: View) -> Iterator[Argument]:
    other, made = me.other, len(me.home_points)
    # A player on the bar has only half a roll to attack with.
    if not me.on_roll or (me.own[BAR] and not other.own[BAR]) or rearmost(me.own) in HOME:
        return
    targets = [point for point in other.blots if BAR - point in HOME and me.shots([point])]
    # A lone blot on the ace point is primed rather than attacked, and nobody hits loose while bearing off.
    if (targets == [BAR - 1] and made < 4 and not other.own[BAR]) or (me.own[OFF] and len(targets) < 2):
        targets = []
    blots = "a blot" if len(targets) == 1 else counted(len(targets), "blot")
    under_attack, blitzing = other.mark(targets, "under attack"), 2 * (me.kind is PositionType.BLITZ)
    # With nearly everything home, the zone counts checkers that have nothing left to do.
    is_spent = (
        me.own[OFF]
        or (me.prime and me.prime.is_full)
        or me.is_stripped
        or me.zone >= 14
        or me.live_zone < 8
        or features.buried(me.own) > 4
        or features.checkers_on(me.own, HOME) >= 12
    )
    has_builders = me.zone >= 9 and made <= 4 and not is_spent
    if has_builders and not other.anchors and (targets or (other.own[BAR] and me.zone >= 10)):
        ready = ammunition(me)
        attack = f"are attacking {blots} with {ready}" if targets else f"have {ready}"
        priority = min(me.zone - 6.5, 4.5) + blitzing - 2 * bool(me.prime and not blitzing)
        yield me.says(
            Theme.ZONE if me.zone >= 10 else Theme.ATTACK,
            priority,
            attack,
            me.stretch(ZONE, f"{me.zone} in the zone"),
            under_attack,
        )
    elif targets and not me.is_stripped and all(map(features.is_advanced, other.anchors)):
        where = f"the blot on {other.point(targets[0])}" if len(targets) == 1 else blots
        if made >= 3 or me.kind in ENDINGS:
            priority = max(made, 3) + 1.5 * len(targets) - 1
            yield me.says(Theme.ATTACK, priority, f"are attacking {where}", under_attack)
        else:
            yield me.says(Theme.ATTACK, 1.8 + 0.4 * len(targets), f"can attack {where}", under_attack)
    can_attack = (
        (made >= 3 or me.zone >= FULL_ATTACK)
        and not me.is_bearing_in
        and me.kind
        not in (
            *ENDINGS,
            PositionType.LATE_CONTACT,
        )
    )
    if other.back == 1 and not other.own[BAR] and not me.prime and can_attack and me.live_zone >= 6:
        lone = f"have a lone checker on {other.point(rearmost(other.own))}"
        yield other.says(Theme.LONE_TARGET, 0.8 * made + 0.7, lone, other.mark(BACK, "lone checker"))
    if other.back >= 2 and not other.anchors and not other.own[BAR] and can_attack:
        yield other.says(Theme.NO_ANCHOR, 3 + blitzing, "have no anchor", other.mark(BACK, "no anchor"))


def _shots(me: View) -> Iterator[Argument]:
    other, made = me.other, len(me.home_points)
    if not me.on_roll:
        return
    blots = [point for point in other.outside_blots if me.shots([point])]
    has_one_already = other.back and (other.own[BAR] or me.prime) and made >= 3
    if (shots := me.shots(blots)) >= 6:
        which = (
            f"the blot on {other.point(blots[0])}" if len(blots) == 1 else f"{spelt(len(blots))} loose blots"
        )
        if len(other.blots) > len(blots) > 1:
            which = f"{spelt(len(blots))} of {other.voice.possessive} {spelt(len(other.blots))} blots"
        theme = Theme.LAST_SHOT if me.is_at_a_shot else Theme.LOOSE_BLOTS if has_one_already else Theme.SHOTS
        priority = shots / 36 * (4 + 1.6 * made) + 6 * me.is_at_a_shot + 2.5 * bool(has_one_already)
        yield me.says(theme, priority, f"have {shots} shots at {which}", other.mark(blots, f"{shots} shots"))
    elif (loose := other.outside_blots) and has_one_already:
        lying = f"have {counted(len(loose), 'loose blot')} that could be picked up"
        yield other.says(
            Theme.LOOSE_BLOTS, 1.2 * min(len(loose), 3) + made - 2, lying, other.mark(loose, "loose")
        )
