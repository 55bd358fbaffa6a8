"""What one side has going for it on a board with contact."""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon import features
from trainer.backgammon.features import BACK, BAR_POINT, HOME, MIDPOINT, ZONE
from trainer.backgammon.position import BAR, OFF, pips, rearmost
from trainer.backgammon.position_types import PositionType
from trainer.backgammon.race import crossovers
from trainer.english import listed
from trainer.explain.cube.arguments import POINT_NAMES, Argument, Topic, View
from trainer.explain.cube.counterplay import ENDINGS, work_left
from trainer.explain.cube.wording import counted, spelt

# How much a lead in the race matters in each kind of game. In the others it decides nothing.
_RACE_MATTERS = {
    PositionType.LATE_CONTACT: 3.0,
    PositionType.HOLDING: 2.0,
    PositionType.ONE_BACK: 1.2,
    PositionType.MIDDLEGAME: 1.0,
    PositionType.LOW_ANCHOR: 0.9,
    PositionType.CONTACT_BEAROFF: 0.9,
    PositionType.BACKGAME: 0.7,
    PositionType.BLITZ: 0.7,
    PositionType.PRIME: 0.7,
}
_OPEN_GAMES = (PositionType.MIDDLEGAME, PositionType.BLITZ, PositionType.PRIME, PositionType.ONE_BACK)
_HIT_LATE = (PositionType.BACKGAME, PositionType.CONTAINMENT)
_WAITING_GAMES = (PositionType.BACKGAME, PositionType.LOW_ANCHOR, PositionType.HOLDING)
_LONE_CHECKER_GAMES = (PositionType.ONE_BACK, PositionType.PRIME, PositionType.PRIME_AGAINST_PRIME)


def arguments_for(view: View) -> list[Argument]:
    """The weightiest first."""
    sources = (
        _race,
        _on_the_bar,
        _board,
        _prime,
        _slots,
        _attack,
        _shots,
        _anchor,
        _escapes,
        _broken_board,
        _weak_board,
        _gammon_race,
        _timing,
        _borne_off,
    )
    found = [each for source in sources for each in source(view)]
    if not view.on_roll:
        found += work_left(view.other)
    best: dict[Topic, Argument] = {}
    for argument in sorted(found, key=lambda each: -each.priority):
        best.setdefault(argument.topic, argument)
    return list(best.values())


def _race(me: View) -> Iterator[Argument]:
    own, other = pips(me.own), pips(me.other.own)
    matters, share = _RACE_MATTERS.get(me.kind, 0), (other - own) / min(own, other)
    if me.kind in _HIT_LATE and me.back and share > 0 and len(me.other.home_points) < len(HOME):
        yield me.says(Topic.RACE, 4.5, f"lead the race {own} to {other}")
    if not matters:
        return
    if share >= 0.04 or (share > 0 and (matters >= 2 or not me.on_roll)):
        priority = matters * min(1.5 + 20 * share, 5) + (not me.on_roll)
        yield me.says(Topic.RACE, priority, f"lead the race {own} to {other}")
    elif (not me.on_roll or matters > 2) and share >= -0.08:
        behind = "are close in the race" if own > other else "are level in the race"
        yield me.says(Topic.RACE, 2.5 * matters, behind)


def _on_the_bar(me: View) -> Iterator[Argument]:
    made, other = len(me.home_points), me.other
    on_bar, waiting = other.own[BAR], other.mark([BAR], "on the bar")
    if on_bar and made == len(HOME):
        closed_out = f"have {counted(on_bar, 'checker')} closed out"
        yield me.says(Topic.BOARD, 12, closed_out, me.stretch(HOME, "closed"), waiting)
    elif on_bar and made + on_bar >= 3:
        where = "are on the bar" if on_bar == 1 else f"have {spelt(on_bar)} on the bar"
        where += f" against {me.voice.possessive} {spelt(made)}-point board" if made else ""
        priority = 1.5 * made + 2.5 * min(on_bar - 1, 2)
        if me.on_roll and other.back >= 2 and not other.anchors:
            where, priority = f"{where} with no anchor", priority + 2
        yield other.says(
            Topic.BOARD, priority, where, waiting, me.mark(me.home_points, f"{made}-point board")
        )


def _board(me: View) -> Iterator[Argument]:
    """A home board matters only if a checker may yet be hit."""
    made, other = len(me.home_points), me.other
    board, lead = me.mark(me.home_points, f"{made}-point board"), made - len(other.home_points)
    nothing_to_hit = not me.back and other.anchors and not other.blots
    if nothing_to_hit or me.own[OFF] or rearmost(me.own) in HOME or HOME[-1] not in me.home_points:
        return
    strong = "have a closed board" if made == len(HOME) else f"have a {spelt(made)}-point board"
    if me.back and not other.back and made >= 4:
        yield me.says(Topic.BOARD, made, f"{strong} ready for a hit", board)
    elif made >= 4 and (lead > 0 or other.back):
        yield me.says(Topic.BOARD, made - 0.5 + 0.5 * lead, strong, board)
    elif lead >= 1 and not other.own[BAR]:
        better = f"have {spelt(made)} home points to {other.voice.possessive} {spelt(made - lead)}"
        yield me.says(Topic.BOARD, 1 + 1.2 * lead, better, board)


def _prime(me: View) -> Iterator[Argument]:
    if (prime := me.prime) is None:
        yield from _blockade(me)
        return
    other, length = me.other, len(prime.points)
    behind = range(BAR - prime.points[0] + 1, BAR + 1)
    name = "a full prime" if length == 6 else f"a {spelt(length)}-point prime"
    if prime.is_broken:
        name = "a broken five-point prime"
    priority = 6 if prime.is_broken else {4: 4.5, 5: 8, 6: 11}[length]
    priority += 2 * (me.kind is PositionType.PRIME_AGAINST_PRIME)
    # A checker further forward on an anchor of its own is not held by the prime.
    if any(features.is_advanced(anchor) and anchor not in behind for anchor in other.anchors):
        priority -= 3
    yield me.says(
        Topic.BOARD if prime.points[-1] in HOME else Topic.PRIME,
        priority + 0.5 * min(prime.trapped - 1, 2),
        f"hold {counted(prime.trapped, 'checker')} behind {name}",
        me.stretch(prime.points, "prime"),
        other.mark(behind, "trapped"),
    )


def _blockade(me: View) -> Iterator[Argument]:
    """Four points among the six in front of the other side's last checker, with room to make a prime."""
    other, first = me.other, features.in_contact(me.own, me.other.own).start
    made = features.points_made(me.own, range(max(first, 3), min(max(first, 3) + 6, MIDPOINT)))
    if (
        len(made) >= 4
        and other.back
        and made[-1] not in HOME
        and not any(map(features.is_advanced, other.anchors))
    ):
        yield me.says(Topic.PRIME, 3.6, "have four blocking points", me.mark(made, "blocking"))


def _slots(me: View) -> Iterator[Argument]:
    """A blot that, once covered, makes a long prime or a strong board."""
    if not me.on_roll or not me.other.back:
        return
    for slot in (point for point in me.blots if 2 <= point <= BAR_POINT + 2):
        covered = tuple(count + (point == slot) for point, count in enumerate(me.own))
        wall, made = features.prime(covered, me.other.own), len(features.points_made(covered))
        if wall and len(wall.points) >= 5 and not wall.is_broken and slot in wall.points:
            prize, priority = "a full prime" if len(wall.points) == 6 else "a five-point prime", 6.5
        elif slot in HOME and made >= 4:
            prize, priority = "a closed board" if made == 6 else f"a {spelt(made)}-point board", made
        else:
            continue
        if (rolls := features.covering_rolls(me.own, me.other.own, slot)) >= 15:
            cover = f"have {rolls} rolls to cover {me.point(slot)} for {prize}"
            yield me.says(Topic.SLOT, priority, cover, me.mark([slot], f"{rolls} covers"))


def _attack(me: View) -> Iterator[Argument]:
    other, made = me.other, len(me.home_points)
    if not me.on_roll or me.own[BAR] > 1:
        return
    targets = [point for point in other.blots if BAR - point in HOME and me.shots([point])]
    blots = "a blot" if len(targets) == 1 else counted(len(targets), "blot")
    under_attack, blitzing = other.mark(targets, "under attack"), 2 * (me.kind is PositionType.BLITZ)
    has_builders = me.zone >= 9 and made <= 4 and not me.own[OFF] and features.buried(me.own) <= 4
    if has_builders and not other.anchors and (targets or other.own[BAR]):
        ready = f"{me.zone} checkers in the zone"
        attack = f"are attacking {blots} with {ready}" if targets else f"have {ready}"
        priority = min(me.zone - 6.5, 4.5) + blitzing - 2 * bool(me.prime and not blitzing)
        yield me.says(
            Topic.ATTACK, priority, attack, me.stretch(ZONE, f"{me.zone} in the zone"), under_attack
        )
    elif (
        targets
        and (made >= 3 or me.kind in ENDINGS)
        and (not other.anchors or features.is_advanced(other.anchors[0]))
    ):
        yield me.says(
            Topic.ATTACK,
            max(made, 3) + 1.5 * len(targets) - 1,
            f"are attacking {blots} in {me.voice.possessive} board",
            under_attack,
        )
    if other.back >= 2 and not other.anchors and not other.own[BAR] and (me.zone >= 10 or made >= 3):
        yield other.says(
            Topic.OTHER_BACK_CHECKERS, 3 + blitzing, "have no anchor", other.mark(BACK, "no anchor")
        )


def _shots(me: View) -> Iterator[Argument]:
    other, made = me.other, len(me.home_points)
    if not me.on_roll:
        # The other side moves first, so only a blot that it must tidy up under fire counts.
        exposed = [point for point in other.outside_blots if me.shots([point]) >= 11]
        if exposed and (made >= 3 or len(exposed) >= 2):
            which = (
                f"a blot on {other.point(exposed[0])}"
                if len(exposed) == 1
                else f"{spelt(len(exposed))} blots"
            )
            priority = 0.7 * made + 0.6 * min(len(exposed), 3)
            yield other.says(Topic.BLOTS, priority, f"have {which} exposed", other.mark(exposed, "exposed"))
        return
    blots = [point for point in other.outside_blots if me.shots([point])]
    if (shots := me.shots(blots)) >= 6:
        which = (
            f"the blot on {other.point(blots[0])}" if len(blots) == 1 else f"{spelt(len(blots))} loose blots"
        )
        priority = shots / 36 * (4 + 1.6 * made) + 6 * me.is_at_a_shot
        yield me.says(
            Topic.BLOTS, priority, f"have {shots} shots at {which}", other.mark(blots, f"{shots} shots")
        )
    # Each further checker that is picked up makes a gammon much likelier.
    if (loose := other.outside_blots) and other.back and (other.own[BAR] or me.prime) and made >= 3:
        lying = f"have {counted(len(loose), 'loose blot')} that could be picked up too"
        priority = 1.2 * min(len(loose), 3) + made - 1.5
        yield other.says(Topic.BLOTS, priority, lying, other.mark(loose, "loose"))


def _anchor(me: View) -> Iterator[Argument]:
    if not (anchors := me.anchors):
        return
    inside = [anchor for anchor in anchors if BAR - anchor in HOME]
    if len(inside) >= 2:
        names = listed(f"{BAR - anchor}-" for anchor in reversed(inside))
        held = f"have anchors on {me.voice.other.possessive} {names}points"
        yield me.says(Topic.ANCHOR, 4 if me.on_roll else 8, held, me.mark(inside, "anchors"))
        return
    high = features.is_advanced(anchors[0])
    if me.on_roll:
        priority = 3.0 if high else 0.5
    else:
        priority = (
            7.0 if high else 5.5 if BAR - anchors[0] == 3 or me.kind is PositionType.LOW_ANCHOR else 3.5
        )
    # Everybody starts on the other side's ace point.
    if BAR - anchors[0] == 1 and me.other.zone <= 8:
        priority = 0.5
    yield me.says(
        Topic.ANCHOR, priority, f"have an anchor on {me.point(anchors[0])}", me.mark(anchors[:1], "anchor")
    )


def _escapes(me: View) -> Iterator[Argument]:
    other = me.other
    if (
        not me.back
        and other.back
        and (me.kind in _OPEN_GAMES or (me.kind is PositionType.LOW_ANCHOR and rearmost(me.own) >= MIDPOINT))
    ):
        yield me.says(Topic.BACK_CHECKERS, 4, "have no back checkers left to free")
    if me.on_roll and not me.back and other.anchors:
        outside = features.points_to_clear(me.own, other.own)
        if len(outside) == 1 and outside[0] < MIDPOINT and rearmost(me.own) <= outside[0]:
            last = f"have only {me.point(outside[0])} left to clear outside"
            yield me.says(Topic.BACK_CHECKERS, 6, last, me.mark(outside, "to clear"))
        elif rearmost(me.own) in HOME:
            yield me.says(Topic.BACK_CHECKERS, 6, "have every checker home")
    if me.on_roll and other.back >= 3 and not (me.prime and me.prime.trapped >= 3):
        many = f"have {spelt(other.back)} checkers back"
        yield other.says(Topic.OTHER_BACK_CHECKERS, other.back, many, other.mark(BACK, f"{other.back} back"))
    if not me.on_roll and me.back == 1 and not me.own[BAR] and me.kind in _LONE_CHECKER_GAMES:
        straggler, wall = rearmost(me.own), other.prime
        if wall is None:
            lone = me.mark(BACK, "last checker")
            yield me.says(Topic.BACK_CHECKERS, 3.5, "have only one checker to free", lone)
        elif len(wall.points) < 6 and not wall.is_broken and BAR - straggler + 1 == wall.points[0]:
            edge = me.mark([straggler], "at the edge")
            yield me.says(Topic.BACK_CHECKERS, 4.5, "are at the edge of the prime", edge)


def _broken_board(me: View) -> Iterator[Argument]:
    """Checkers that the other side has buried or stacked can neither attack nor contain."""
    other, deep = me.other, features.buried(me.other.own)
    tallest = max(range(HOME[-1], MIDPOINT), key=other.own.__getitem__)
    if other.own[tallest] >= 7 and rearmost(other.own) not in HOME:
        stacked = f"have {spelt(other.own[tallest])} checkers stacked on {other.point(tallest)}"
        yield other.says(Topic.OTHER_BOARD, 3.5, stacked, other.mark([tallest], "stacked"))
    if deep >= 5 and len(other.home_points) <= 4 and not other.own[OFF] and rearmost(other.own) not in HOME:
        buried = f"have {spelt(deep)} checkers buried on the ace and deuce points"
        if not all(other.own[1:3]):
            buried = f"have {spelt(deep)} checkers buried on the {POINT_NAMES[1 if other.own[1] else 2]}"
        yield other.says(Topic.OTHER_BOARD, min(0.8 * deep, 7), buried, other.mark((1, 2), "buried"))


def _timing(me: View) -> Iterator[Argument]:
    """Whoever is stuck behind the other side breaks a board or a prime when the spare moves run out."""
    other, outside = me.other, range(BAR_POINT, BACK.start)
    is_waiting = me.kind in (PositionType.BACKGAME, PositionType.LOW_ANCHOR) and pips(me.own) > pips(
        other.own
    )
    if is_waiting and (spare := features.spare_pips(me.own)) >= 30 and features.buried(me.own) <= 2:
        time = f"have {spare} pips to play outside before {me.voice.possessive} board breaks"
        yield me.says(Topic.TIMING, 4.5, time, me.mark(outside, "spare moves"))
    # A hit gives the roller moves to spare.
    if other.on_roll and other.shots(me.outside_blots) >= 11:
        return
    if (wall := other.prime) and me.prime and len(me.prime.points) >= 5:
        spares = [point for point in range(2, BACK.start) if other.own[point] > 2 * (point in wall.points)]
        if (spare := features.pips_before_breaking(other.own, wall)) <= 12:
            short = f"have {_pips(spare)} to play before {other.voice.possessive} prime breaks"
            yield other.says(Topic.TIMING, 7.5, short, other.mark(spares, "spare moves"))
        return
    is_stuck = (
        other.anchors and other.back == 2 * len(other.anchors) and (me.kind in _WAITING_GAMES or me.prime)
    )
    spare = features.spare_pips(other.own)
    breaks_first = not me.anchors or spare < features.spare_pips(me.own)
    if is_stuck and breaks_first and len(other.home_points) >= 3 and spare <= 10:
        short = f"have {_pips(spare)} to play outside before {other.voice.possessive} position breaks"
        yield other.says(Topic.TIMING, 7.5 if me.anchors else 4.5, short, other.mark(outside, "spare moves"))


def _pips(spare: int) -> str:
    return f"only {counted(spare, 'pip')}" if spare else "nothing"


def _weak_board(me: View) -> Iterator[Argument]:
    """Against a weak board the roller can take risks, and a late hit may not win."""
    other, made = me.other, len(me.other.home_points)
    if not me.on_roll or made > 3 or other.own[OFF] or me.kind in ENDINGS:
        return
    board, few = other.mark(other.home_points, f"{made}-point board"), counted(made, "home point")
    few = f"have only {few}" if made else f"have {few}"
    if not me.back and other.anchors and pips(me.own) < pips(other.own):
        slots = sum(other.own[point] == 1 for point in HOME)
        yield other.says(Topic.OTHER_BOARD, 3 + 0.4 * slots, f"{few} to hold a hit checker", board)
    elif len(me.home_points) - made >= 2 and (other.own[BAR] or me.shots(other.outside_blots) >= 11):
        yield other.says(Topic.OTHER_BOARD, 5 - 0.6 * made, few, board)


def _gammon_race(me: View) -> Iterator[Argument]:
    other = me.other
    stragglers = range(HOME.stop, BAR + 1)
    if me.on_roll and me.kind in ENDINGS and not other.own[OFF] and (count := crossovers(other.own)) >= 7:
        far = f"need {count} crossovers to get home and off the gammon"
        yield other.says(Topic.GAMMON, min(0.8 * count, 7), far, other.mark(stragglers, "still outside"))


def _borne_off(me: View) -> Iterator[Argument]:
    if off := me.own[OFF]:
        # Five off is where a close-out stops being a pass. Unless hit, a few off decide nothing.
        priority = 9 if off >= 5 else 4.2 if me.back or me.other.own[OFF] else 2.5
        yield me.says(
            Topic.OFF, priority, f"have {counted(off, 'checker')} off", me.mark([OFF], f"{off} off")
        )
