"""Games in which one side waits on an anchor for a shot."""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon import features
from trainer.backgammon.features import BACK, DIRECT_SHOT
from trainer.backgammon.position import BAR, OFF, pips, rearmost
from trainer.backgammon.position_types import PositionType
from trainer.english import listed
from trainer.explain.cube import threats
from trainer.explain.cube.board import facts
from trainer.explain.cube.board.next_roll import Kind
from trainer.explain.cube.board.running import Running
from trainer.explain.cube.board.view import Clause, View
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.games.fights import MANY_SHOTS, no_time_to_wait, the_board, way_round
from trainer.explain.cube.games.primes import way_out
from trainer.explain.cube.games.story import Story
from trainer.explain.cube.taking import points_to_the_reply
from trainer.explain.cube.wording import counted, spelt

_NO_RACE, _A_RACE = 0.04, 0.2
_SLIGHT_LEAD, _MANY_BAD_ROLLS = 0.03, 7


def _assets(decision: Decision, least_lead: float = _SLIGHT_LEAD) -> list[Clause | None]:
    me, other = decision.roller, decision.roller.other
    return [
        facts.prime(me) if me.has_a_long_prime else None,
        threats.kept_out(decision) if len(me.home_points) + other.own[BAR] >= 4 and not me.own[OFF] else None,
        facts.crashed(other),
        threats.shots(decision, MANY_SHOTS),
        facts.race_lead(me, least_lead),
        facts.behind_the_anchor(other)
        if other.has_high_anchor and not other.own[BAR] and not me.own[OFF] and len(other.anchors) == 1
        else None,
        threats.threat(decision),
        facts.prime(me),
        threats.shots(decision),
        threats.safe_roll(decision),
        facts.off(me),
        facts.many_back(other) if decision.gammons_matter else None,
        facts.block(me),
        facts.escaped(me) if not facts.race_lead(me, least_lead) else None,
    ]


def holders_hopes(decision: Decision) -> list[Clause | None]:
    me, other, roll = decision.roller, decision.roller.other, decision.next_roll
    is_racing = not me.walls_in and not facts.race_lead(me, _SLIGHT_LEAD)
    is_risky = roll and roll.bad and roll.bad.count >= _MANY_BAD_ROLLS
    return [
        facts.once_free(other) if _must_run(other) else None,
        facts.anchor(other),
        facts.crashed(me) if not me.is_bearing_in else None,
        facts.outpost(other),
        facts.on_the_bar(other),
        facts.in_the_race(other) if is_racing else None,
        threats.bad_rolls(decision) if is_risky else facts.to_clear(me),
        facts.ready_for_a_hit(other) if not _is_breaking(other) else None,
        facts.gaps(me),
        threats.return_hits(decision),
    ]


def _is_breaking(holder: View) -> bool:
    return not features.rolls_of_time(holder.own) and not holder.other.is_bearing_in


def high_anchor(decision: Decision) -> Story:
    me, other, hopes = decision.roller, decision.roller.other, holders_hopes(decision)
    race, win = Running.of(me), decision.analysis.chances.win
    if features.has_crashed(other.own):
        plan = no_board(other)
        if (
            not me.back
            and other.back == other.own[other.anchors[0]]
            and -_NO_RACE <= race.win - win <= (1 - win) / 2
        ):
            plan = (
                f"With no board behind it, an anchor is little threat. {race.worked_out} It is really "
                f"{win:.0%}."
            )
            hopes = [race.racing_chances] if race.win >= win else hopes
    elif me.prime and me.has_a_long_prime and not me.prime.is_broken:
        if race.lead < 0:
            hopes.insert(0, facts.race_lead(other))
            plan = (
                "Behind five points in a row, a race lead counts only once the checkers are out. Only one "
                "number gets past, and every other roll is spent on the board at home."
            )
        else:
            plan = (
                "Behind five points in a row, discount the race: only one number gets out, and the wait "
                "wastes pips. Look instead at the shots as those points are cleared, and at the board that "
                f"waits: {the_board(other)}."
            )
    elif len(other.home_anchors) >= 2 and not me.back and me.race_lead > 0:
        plan = past_two_anchors(decision)
    elif me.back or other.back > max(3, other.own[other.anchors[0]]):
        plan = ""  # With a fight still on at either end, it is not just the race and a shot.
    else:
        plan = _race_and_shot(decision, race)
        is_quiet = not other.own[BAR] and not threats.shots(decision) and not me.has_a_long_prime
        if is_quiet and 1 - race.win >= max(1 - win - _NO_RACE, _A_RACE):
            # More in the race than in all would need a word on why, which the lesson has.
            racing = race.racing_chances if race.win >= win else None
            hopes = [facts.in_the_race(other) or racing, facts.anchor(other)]
    return Story(PositionType.HOLDING.label, _assets(decision), hopes, plan)


def past_two_anchors(decision: Decision) -> str:
    me, other = decision.roller, decision.roller.other
    points = features.points_made(me.own, range(BAR - other.anchors[-1], BAR))
    loose = f" and {counted(len(me.outside_blots), 'blot')} to bring in" * bool(me.outside_blots)
    return (
        "Two anchors take away the leader's landing spots, so its race lead says little. Count the points "
        "to clear in front of the rear anchor, and look at the board that waits for a shot. Here "
        f"{me.voice.pronoun} have {counted(len(points), 'point')} to clear{loose}, and "
        f"{the_board(other)}: {other.voice.pronoun} win {decision.taker.chances.win:.0%}."
    )


def _race_and_shot(decision: Decision, race: Running) -> str:
    """The holder's wins, against those of the race alone."""
    me, wins, voice = decision.roller, decision.taker.chances.win, decision.taker.voice
    racing = 1 - race.win
    way = "behind" if race.lead > 0 else "ahead"
    behind = f"{counted(abs(race.lead), 'pip')} {way}{race.allowing}" if race.lead else "level"
    # So far behind, nobody allows for wastage.
    if racing < 2 * _NO_RACE and me.race_lead > _A_RACE:
        behind = f"{counted(pips(me.other.own) - pips(me.own), 'pip')} behind"
    worth = f"about {racing:.0%}" if racing >= 2 * _NO_RACE else "few races"
    said = (
        f"A high anchor wins by the race or by a shot, so count the race first: {behind}, {voice.pronoun} "
        f"would win {worth}."
    )
    usual = 4 if rearmost(me.own) >= features.MIDPOINT else 6
    if racing < 2 * _NO_RACE and abs(wins - 1 / usual) <= _NO_RACE:
        return (
            "Once the race is lost, a high anchor wins about one game in four while the midpoint is still "
            f"to clear, and one in six afterwards. {_beside_the_rule(decision, 1 / usual, f', {behind},')}"
        )
    if wins > racing + _NO_RACE:
        board = f", with a {facts.board_name(me.other)} waiting" * bool(
            facts.strong_board(me.other) and not _is_breaking(me.other)
        )
        return (
            f"{said} The rest of {voice.possessive} {wins:.0%} comes from the contact, mostly shots as the "
            f"leader comes past{board}."
        )
    if me.other.blots and (facts.behind_the_anchor(me.other) or me.shots(me.other.blots) >= DIRECT_SHOT):
        return f"{said} A shot may come, but {voice.pronoun} have a blot that may be hit: {wins:.0%} in all."
    if wins > racing - _NO_RACE:
        return f"{said} A shot may come, but the anchor must also get away: {wins:.0%} in all."
    return f"{said} But the anchor has still to get past the points in its way: {wins:.0%} in all."


def _must_run(holder: View) -> bool:
    """Whether it has no board for a shot, but is far enough ahead to win the race despite its wastage."""
    return features.has_crashed(holder.own) and facts.lead_with_wastage(holder) > 0


def no_board(holder: View) -> str:
    gaps = holder.points(features.open_high_points(holder.own), "its")
    rule = f"With checkers buried and {gaps} open, a waiting side often loses even after a hit."
    if _must_run(holder):
        return (
            f"{rule} It must get out and win the race: here {holder.voice.pronoun} lead by "
            f"{counted(facts.lead_with_wastage(holder), 'pip')} with wastage, and {way_round(holder)}."
        )
    return f"{rule} So look at the board before counting on a shot."


def low_anchor(decision: Decision) -> Story:
    me, other = decision.roller, decision.roller.other
    assets = _assets(decision, facts.CLEAR_LEAD)
    assets.insert(3, facts.prime(me))
    is_in_the_race = pips(other.own) < pips(me.own) + 2 * features.ROLL
    if features.has_crashed(other.own):
        plan = no_board(other)
    elif decision.favours_the_doubler and (cannot_wait := no_time_to_wait(other)):
        plan = cannot_wait
    elif is_in_the_race and me.has_a_long_prime and not other.own[BAR]:
        plan = (
            "Behind five points, a low anchor can hardly use its race, and has little time to wait for a "
            f"shot. Here {way_out(other)}, and {other.voice.pronoun} have "
            f"{counted(features.spare_pips(other.own), 'pip')} to play outside."
        ) * decision.analysis.action.passes
    elif is_in_the_race:
        plan = (
            "A low anchor that is still in the race has little time to wait for a shot, and wins by "
            f"running as well. So look at the way out: {way_out(other) if me.prime else way_round(other)}."
        ) * (not me.has_a_long_prime and other.back == other.own[other.anchors[0]])
    else:
        plan = _waiting_low(decision)
    if not plan and facts.crashed(other):
        plan = no_board(other)
    return Story(PositionType.LOW_ANCHOR.label, assets, holders_hopes(decision), plan)


def _waiting_low(decision: Decision) -> str:
    me, wins = decision.roller, decision.taker.chances.win
    is_higher = BAR - me.other.anchors[0] >= 3 and me.own[features.MIDPOINT] >= 2
    usual = 4 if is_higher else 5
    game = "Until the midpoint is cleared, a 3-point" if is_higher else "Once the leader has escaped, a low"
    rule = f"{game} anchor wins about one game in {spelt(usual)}, mostly by a late shot."
    if rearmost(me.own) in features.HOME:
        return _against_the_bear_off(decision)
    is_accounted_for = wins < 2 / 5 and any(_differences(decision, wins > 1 / usual))
    return f"{rule} {_beside_the_rule(decision, 1 / usual)}" * (
        abs(wins - 1 / usual) <= _NO_RACE or is_accounted_for
    )


def _beside_the_rule(decision: Decision, usual: float, place: str = "") -> str:
    """The holder's wins, with what moves them if the rule is some way out or leads to the wrong reply."""
    wins, voice = decision.taker.chances.win, decision.taker.voice
    is_near = abs(wins - usual) <= _NO_RACE / 2 and points_to_the_reply(decision, 1 - usual)
    if is_near or not (found := [*_differences(decision, wins > usual)]):
        return f"Here{place} {voice.pronoun} win {wins:.0%}."
    way = "Add to" if wins > usual else "Take off from"
    return f"{way} that for {listed(found[:2])}: here {voice.pronoun} win {wins:.0%}."


def _differences(decision: Decision, help_the_holder: bool) -> Iterator[str]:
    me, other, roll = decision.roller, decision.roller.other, decision.next_roll
    if help_the_holder:
        is_far = features.checkers_on(me.own, range(features.MIDPOINT, BAR)) >= 4
        if is_far and len(me.home_points) <= 3 and not me.prime:
            yield "a leader with far to come and little built"
        # In front of an anchor on the ace point, the deuce point is still at work.
        if (deep := features.buried(me.own)) >= 4 and BAR - other.anchors[-1] >= 2:
            yield f"the leader's {spelt(deep)} buried checkers"
        if gaps := [point for point in features.open_high_points(me.own) if other.own[BAR - point] < 2]:
            yield me.points(gaps, "the unmade")
        if me.stragglers and not me.back and me.own[features.MIDPOINT] < 2:
            yield f"a leader with {counted(sum(me.own[each] for each in me.stragglers), 'straggler')}"
        if facts.strong_board(other) and not _is_breaking(other) and (me.is_bearing_in or me.stragglers):
            yield f"a {facts.board_name(other)} that is ready"
        return
    if me.has_a_long_prime:
        yield "a prime of five points"
    elif me.prime and roll and roll.threat and roll.threat.does(Kind.POINT):
        yield "a prime that is about to grow"
    if me.is_bearing_in and len(features.points_to_clear(me.own, other.own)) == 1:
        yield "a leader with only one outside point to clear"
    is_weak = features.open_high_points(other.own) and len(other.home_points) <= 4
    if is_weak and (deep := features.buried(other.own)) >= 3:
        yield f"a board with {spelt(deep)} checkers buried"
    if facts.behind_the_anchor(other):
        yield "a checker that is not safe on the anchor"


def _against_the_bear_off(decision: Decision) -> str:
    me, other = decision.roller, decision.roller.other
    return (
        "Once the leader is home, the shots come as its points are cleared, and most of all past a gap. So "
        "count the points and the gaps, and look at the board that waits. Here that is "
        f"{points_and_gaps(me)}, and {the_board(other)}: {other.voice.pronoun} win "
        f"{decision.taker.chances.win:.0%}."
    )


def points_and_gaps(leader: View) -> str:
    """In a bear-off against contact. An empty point is a gap only with checkers still above it."""
    contact = features.in_contact(leader.own, leader.other.own)
    points = features.points_made(leader.own, contact)
    below_the_last = range(contact.start - 1, rearmost(leader.own))
    gaps = [
        point
        for point in below_the_last
        if point and not leader.own[point] and leader.other.own[BAR - point] < 2
    ]
    return f"{counted(len(points), 'point')} and {counted(len(gaps), 'gap') if gaps else 'no gap'}"


def two_high_anchors(decision: Decision) -> Story:
    me, other = decision.roller, decision.roller.other
    assets = [*_assets(decision), facts.short_of_time(other), facts.better_board(me)]
    leave = me.says(f"must still get away from {me.point(me.anchors[0])}", me.mark(BACK, "still back"))
    hopes = [facts.race_lead(other), facts.anchor(other), leave if me.race_lead > 0 else None]
    hopes += [facts.strong_board(other), facts.in_the_race(other)]
    own, theirs = (features.spare_pips(view.own) for view in (me, other))
    plan = (
        "When both sides hold a high anchor, a race lead is worth less than usual. Ask who must leave first, "
        f"and whose board is ready: {me.voice.pronoun} have {counted(own, 'pip')} to play outside and "
        f"{counted(len(me.home_points), 'home point')}, {other.voice.pronoun} {theirs} and "
        f"{len(other.home_points)}."
    )
    is_quiet = not other.own[BAR] and not threats.threat(decision) and not threats.shots(decision)
    # A spare back checker has time of its own, which the count leaves out.
    return Story("Mutual holding game", assets, hopes, plan * (is_quiet and me.back == other.back == 2))


def waiting(decision: Decision) -> Story:
    """The roller is the one who is behind, against a side that has escaped."""
    me, other = decision.roller, decision.roller.other
    shot = threats.threat(decision) or threats.shots(decision)
    assets = [
        shot,
        threats.shots(decision),
        facts.strong_board(me, 3),
        facts.crashed(other),
        facts.anchor(me),
    ]
    hopes = [facts.off(other), facts.race_lead(other), facts.prime(other), facts.on_the_bar(other)]
    if shot:
        return Story("A shot", assets, [*hopes, facts.strong_board(other), facts.crashed(me)])
    is_a_backgame = len(me.home_anchors) >= 2
    if is_a_backgame:
        # Being far behind, and held, is what gives it time.
        hopes = [facts.off(other), facts.on_the_bar(other), facts.unclosed(me)]
    plan = (
        "The side that waits for a shot seldom has a double before the shot is there. Wait, and "
        "look again when a blot appears."
    )
    is_early = (is_a_backgame or decision.analysis.chances.win < 0.5) and not me.shots(other.blots)
    return Story(me.kind.label, assets, hopes, plan * is_early)
