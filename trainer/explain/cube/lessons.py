"""What carries over to the next problem: how to judge this kind of game, with this board's figures."""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon import features
from trainer.backgammon.analysis import DOUBLE_PASS, Action
from trainer.backgammon.features import ROLL
from trainer.backgammon.match_equity import gammon_value, has_free_drop
from trainer.backgammon.position import BAR, OFF
from trainer.backgammon.position_types import PositionType, attacks
from trainer.english import percent
from trainer.explain.cube import checklists
from trainer.explain.cube.assets import OPEN_GAMES
from trainer.explain.cube.comparing import against_a_race, against_a_yardstick, what_weighs_most
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.next_roll import Kind
from trainer.explain.cube.race_words import race_lesson
from trainer.explain.cube.reason import Reason
from trainer.explain.cube.themes import Theme
from trainer.explain.cube.timing import WAITING_GAMES
from trainer.explain.cube.wording import YOU
from trainer.explain.cube.yardsticks import contains

_MOST_WORDS = 66
# In winning chance, between the good rolls and the rest: at a last shot, and otherwise.
_SHOT_SWING, _BIG_SWING = 0.1, 0.19
_CLOSE_OUT = (
    "Closing out one checker wins about 97% against none off, 79% against five and 32% against ten. Near "
    "five off, each checker is worth about 6 points."
)


def lesson(decision: Decision, reason: Reason) -> str:
    said = list(filter(None, [_beyond_the_board(decision, reason)]))
    for place, words in enumerate(filter(None, _board_lessons(decision, reason))):
        if not place or len(" ".join([*said, words]).split()) <= _MOST_WORDS:
            said.append(words)
    return " ".join(said)


def _beyond_the_board(decision: Decision, reason: Reason) -> str:
    analysis = decision.analysis
    if analysis.double_take is None:
        return ""
    if decision.is_after_crawford:
        if has_free_drop(decision.taker.model.stakes, decision.cube):
            return "With a free drop, judge only who is the favourite."
        return "With no free drop, a single loss costs the leader little more than a pass: count the gammons."
    if analysis.no_double > DOUBLE_PASS and decision.doubler.voice == YOU:
        return _playing_on(decision)
    return reason.score.lesson()


def _playing_on(decision: Decision) -> str:
    chances, value = decision.analysis.chances, gammon_value(decision.doubler.model.stakes, decision.cube)
    rule = "To play on, weigh the gammons against what can go wrong before you can next cash."
    if value * chances.win_gammon > 1 - chances.win + 0.01:
        gammons, losses = percent(chances.win_gammon, 0), percent(1 - chances.win, 0)
        return f"{rule} Here {gammons} gammons, each worth {value:.2f}, outweigh even all {losses} losses."
    return f"{rule} Ask again each turn."


def _board_lessons(decision: Decision, reason: Reason) -> Iterator[str]:
    """The most particular first."""
    if not decision.roller.board.has_contact:
        yield race_lesson(decision, as_for_money=not reason.score.flipped)
        return
    particular = [_waiting_for_a_number(decision, reason), _two_games(decision), _crashing(decision, reason)]
    yield from particular
    if general := _kind_of_game(decision):
        yield general
    else:
        what_to_count = checklists.what_to_count(decision.roller) * (not any(particular))
        yield f"{what_to_count} {what_weighs_most(decision)}".strip()


def _kind_of_game(decision: Decision) -> str:
    me, leads = decision.roller, attacks(decision.roller.board)
    if me.kind is PositionType.CLOSEOUT and leads and me.other.own[OFF]:
        return _CLOSE_OUT
    if me.kind is PositionType.CLOSEOUT and leads and not me.back:
        return against_a_yardstick(decision) or "A close-out wins about 95%: it loses only to a late shot."
    if me.kind is PositionType.CONTACT_BEAROFF and leads:
        return checklists.bearing_off(me)
    if me.kind is PositionType.LATE_CONTACT:
        return against_a_race(decision)
    if me.prime and me.other.prime and not contains(me):
        return checklists.two_primes(me)
    three_things = checklists.three_things(decision) if me.kind in OPEN_GAMES else ""
    if three_things and not leads and not me.other.own[BAR] and decision.doubler.voice == YOU:
        return three_things
    is_mostly_a_race = me.kind is PositionType.HOLDING and features.has_crashed(me.other.own) and not me.back
    return against_a_race(decision) if is_mostly_a_race else against_a_yardstick(decision)


def _waiting_for_a_number(decision: Decision, reason: Reason) -> str:
    if not any(each.theme is Theme.STUCK for each in reason.told):
        return ""
    me = decision.roller
    needs, odds = "one of two numbers", "56%, 80% and 91%"
    if len(features.free_dice(me.own, me.other.own)) == 1:
        needs, odds = "one number", "31%, 52% and 67%"
    return (
        f"When a back checker needs {needs}, set the wait against the spare moves: it comes within one, two "
        f"and three rolls {odds} of the time, and each miss uses about {ROLL} pips elsewhere."
    )


def _two_games(decision: Decision) -> str:
    roll = decision.next_roll
    if not roll or not (good := roll.good) or not 6 <= good.count <= 30:
        return ""
    if roll.swing < (_SHOT_SWING if good.does(Kind.HIT) and not decision.roller.other.back else _BIG_SWING):
        return ""
    wins, others = round(100 * good.win), round(100 * roll.win_without(good))
    total = round((good.count * wins + (36 - good.count) * others) / 36)
    # The plays are those for this score, so the sum may be off the money chances that are shown.
    if abs(total - 100 * decision.analysis.chances.win) > 1.5:
        return ""
    at = "At a shot" if good.does(Kind.HIT) else "When one roll decides so much"
    return (
        f"{at}, judge the two games apart and weigh them by their rolls: ({good.count} × {wins}% + "
        f"{36 - good.count} × {others}%) ÷ 36 gives {decision.doubler.voice.object} {total}%."
    )


def _crashing(decision: Decision, reason: Reason) -> str:
    me = decision.roller
    is_told = any(each.theme is Theme.CRASHING and each.subject == me.voice.other for each in reason.told)
    is_primed = me.prime and not me.other.prime and me.kind not in WAITING_GAMES
    if not is_told or not is_primed or decision.analysis.action is Action.NO_DOUBLE_TAKE:
        return ""
    return (
        f"A side stuck behind a prime must still play about {ROLL} pips a roll. Count its spare moves: a "
        "board that is about to break is worth far less than it looks."
    )
