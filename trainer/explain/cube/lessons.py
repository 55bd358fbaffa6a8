"""What carries over to the next problem: how to judge this kind of game, with this board's figures."""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon import features
from trainer.backgammon.analysis import DOUBLE_PASS, Action
from trainer.backgammon.features import ROLL
from trainer.backgammon.match_equity import gammon_value, has_free_drop
from trainer.backgammon.position import BAR, OFF, pips
from trainer.backgammon.position_types import PositionType, attacks
from trainer.backgammon.race import Race, checkers_left
from trainer.english import count_of, listed, percent
from trainer.explain.cube.arguments import Argument, View
from trainer.explain.cube.assets import GAMMON_SOURCES, OPEN_GAMES
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.market_words import EXCHANGES, in_36
from trainer.explain.cube.next_roll import Kind
from trainer.explain.cube.race_words import race_lesson
from trainer.explain.cube.reason import Reason
from trainer.explain.cube.taking import points_to_the_reply
from trainer.explain.cube.themes import Theme
from trainer.explain.cube.wording import YOU, counted
from trainer.explain.cube.yardsticks import Yardstick, contains, scale, yardsticks

# In winning chance: a board this near its yardstick is typical, and one this far from it is another game.
_TYPICAL, _ROUGH, _UNUSUAL, _UNLIKE = 0.04, 0.065, 0.08, 0.12
_MOST_WORDS = 66
_SHOT_SWING, _BIG_SWING = 0.1, 0.19
"""Between the good rolls and the rest."""
_WORTH_ALLOWING_FOR = 3.0
_GAMMONISH = 0.2
_RACE_LEAD = 0.07
_SELDOM = 5
"""In rolls of 36."""


def lesson(decision: Decision, reason: Reason) -> str:
    said = list(filter(None, [_beyond_the_board(decision, reason)]))
    has_contact = decision.roller.board.has_contact
    lessons = (
        filter(None, _board_lessons(decision, reason))
        if has_contact
        else [race_lesson(decision, as_for_money=not reason.score.flipped)]
    )
    for place, words in enumerate(lessons):
        if not place or len(" ".join([*said, words]).split()) <= _MOST_WORDS:
            said.append(words)
    return " ".join(said)


def _beyond_the_board(decision: Decision, reason: Reason) -> str:
    analysis = decision.analysis
    if analysis.double_take is None:
        return ""
    if _is_after_crawford(decision):
        if has_free_drop(decision.taker.model.stakes, decision.cube):
            return "With a free drop, judge only who is the favourite."
        value = gammon_value(decision.doubler.model.stakes, 2)
        return f"With no free drop here, the leader takes while wins exceed {value:.1f} × the gammon losses."
    if analysis.no_double > DOUBLE_PASS and decision.doubler.voice == YOU:
        return _playing_on(decision)
    return reason.score.lesson()


def _is_after_crawford(decision: Decision) -> bool:
    score = decision.analysis.position.score
    return bool(score and score.post_crawford and decision.cube == 1)


def _playing_on(decision: Decision) -> str:
    chances, value = decision.analysis.chances, gammon_value(decision.doubler.model.stakes, decision.cube)
    gammons, losses = percent(chances.win_gammon, 0), percent(1 - chances.win, 0)
    if value * chances.win_gammon > 1 - chances.win + 0.01:
        return f"Play on when gammons times their value outweigh the losses: {gammons} × {value:.2f} against {losses}."
    if decision.market and in_36(EXCHANGES - decision.market.losers) <= _SELDOM:
        return "When the next roll risks almost nothing, try for the gammon, and cash as soon as things turn."
    return (
        "Gammons need not outweigh all the losses to play on, since you can cash whenever they fade. "
        "Ask again each turn."
    )


def _board_lessons(decision: Decision, reason: Reason) -> Iterator[str]:
    """The most particular first."""
    me = decision.roller
    particular = [
        _waiting_for_a_number(me, reason),
        _two_games(decision),
        _crashing(decision, reason),
    ]
    yield from particular
    yield _kind_of_game(decision, reason) or _method(me) * (not any(particular))


def _kind_of_game(decision: Decision, reason: Reason) -> str:
    me = decision.roller
    if me.kind is PositionType.CLOSEOUT and attacks(me.board) and me.other.own[OFF]:
        return (
            "Closing out one checker wins about 97% against none off, 79% against five and 32% against ten. "
            "Near five off, each checker is worth about 6 points."
        )
    if me.kind is PositionType.CONTACT_BEAROFF and attacks(me.board):
        return _bearing_off(decision)
    if me.kind is PositionType.LATE_CONTACT:
        return _race_with_contact(decision, reason)
    if me.prime and me.other.prime and not contains(me):
        return _two_primes(me)
    is_open = me.kind is PositionType.MIDDLEGAME or (me.kind in OPEN_GAMES and not attacks(me.board))
    if is_open and not me.other.own[BAR] and (words := _three_things(decision)):
        return words
    win = decision.analysis.chances.win

    def misfit(yardstick: Yardstick) -> float:
        typical = scale(yardstick).get(yardstick.step)
        return max(abs(typical.win - win), _ROUGH) if typical else 1

    measured = (_measured(decision, reason, each) for each in sorted(yardsticks(me), key=misfit))
    return next(filter(None, measured), "") or _three_things(decision) * (
        me.kind in (*OPEN_GAMES, PositionType.HOLDING) and bool(me.back)
    )


def _method(me: View) -> str:
    """What to count, where no scale fits."""
    other = me.other
    if contains(me):
        return (
            "To contain a straggler, count the points in front of it and the rolls that get it past. Its side "
            "has little board left, so loose hits are cheap."
        )
    if me.back and (me.own[OFF] or features.has_crashed(me.own)):
        return (
            "With no board left, a straggler's pip lead means little: count the points and shooters that it "
            "must pass, and the board that would hold it if hit."
        )
    if me.kind in (PositionType.BACKGAME, PositionType.LOW_ANCHOR) and not attacks(me.board):
        return (
            "The side that waits for a shot doubles only at a good shot, or after it: count the shots now, "
            "and the points in its board that would hold a hit checker."
        )
    if other.anchors and not me.back:
        points, rolls = len(features.points_to_clear(me.own, other.own)), features.rolls_of_time(other.own)
        return (
            f"An anchor wins by a shot, so count the outside points still to clear ({points}), the gaps and "
            f"spares that make that easy or hard, and the rolls that its board can last ({f'about {rolls}' if rolls else 'none'})."
        )
    if me.prime:
        return (
            "Judge a prime by its length, by the numbers that jump it, and by whether its owner's back checkers "
            "can get out before it has to break."
        )
    if len(me.home_points) < 6 and (other.own[BAR] or (other.back and not other.anchors and me.zone >= 9)):
        return (
            f"In an attack, count home points ({len(me.home_points)}) and checkers in the zone ({me.zone}), and "
            f"then the board that a return hit would face ({counted(len(other.home_points), 'point')})."
        )
    return ""


def _crashing(decision: Decision, reason: Reason) -> str:
    """For a side that is stuck behind a prime, with its board about to go."""
    me = decision.roller
    is_told = any(each.theme is Theme.TIMING and each.subject == me.voice.other for each in reason.told)
    if (
        not is_told
        or decision.analysis.action is Action.NO_DOUBLE_TAKE
        or not me.prime
        or me.other.prime
        or me.kind in (PositionType.BACKGAME, PositionType.LOW_ANCHOR)
    ):
        return ""
    return (
        f"A side stuck behind a prime must still play about {ROLL} pips a roll. Count its spare moves: a board "
        "that is about to break is worth far less than it looks."
    )


def _waiting_for_a_number(me: View, reason: Reason) -> str:
    if not any(each.theme is Theme.STUCK for each in reason.told):
        return ""
    numbers = len(features.free_dice(me.own, me.other.own))
    odds = "31%, 52% and 67%" if numbers == 1 else "56%, 80% and 91%"
    return (
        f"When a back checker needs {'one number' if numbers == 1 else 'one of two numbers'}, set the wait "
        f"against the spare moves: it comes within one, two and three rolls {odds} of the time, and each "
        f"miss uses about {ROLL} pips elsewhere."
    )


def _two_games(decision: Decision) -> str:
    roll = decision.next_roll
    if not roll or not (good := roll.good) or not 6 <= good.count <= 30:
        return ""
    if roll.swing < (_SHOT_SWING if good.does(Kind.HIT) and not decision.roller.other.back else _BIG_SWING):
        return ""
    wins, others = round(100 * good.win), round(100 * (good.win - roll.swing))
    total = round((good.count * wins + (36 - good.count) * others) / 36)
    if abs(total - 100 * decision.analysis.chances.win) > 1.5:
        return ""
    at = "At a shot" if good.does(Kind.HIT) else "When one roll decides so much"
    return (
        f"{at}, judge the two games apart and weigh them by their rolls: ({good.count} × {wins}% + "
        f"{36 - good.count} × {others}%) ÷ 36 gives {decision.doubler.voice.object} {total}%."
    )


def _measured(decision: Decision, reason: Reason, yardstick: Yardstick) -> str:
    """The scale, and why this board is off it. Empty where nothing plain accounts for that."""
    if not (steps := scale(yardstick)):
        return ""
    chances, typical = decision.analysis.chances, steps[yardstick.step]
    if decision.roller.kind is PositionType.CLOSEOUT:
        gammons = listed(f"{each.gammon:.0%} {yardstick.steps[step]}" for step, each in steps.items())
        fits = abs(typical.gammon - chances.win_gammon) <= 1.5 * _UNLIKE
        return (
            f"For the gammon, count crossovers to get home: a close-out typically wins one {gammons}." * fits
        )
    gap, wins = chances.win - typical.win, [each.win for each in steps.values()]
    if abs(gap) > _UNLIKE or len(steps) < 2 or wins not in (sorted(wins), sorted(wins, reverse=True)):
        return ""
    figures = listed(
        f"{each.win:.0%} {yardstick.words(step, step == min(steps))}" for step, each in steps.items()
    )
    text, actual = f"{yardstick.setting} typically wins {figures}.", percent(chances.win, 0)
    # The further out, the weightier the cause must be.
    least = _WORTH_ALLOWING_FOR if abs(gap) <= _UNUSUAL else 2 * _WORTH_ALLOWING_FOR
    causes = _allowances(reason.assets if gap > 0 else reason.hopes, yardstick.counts, least)
    # Where the reply turns on a point or two, even a small gap needs its cause.
    if causes and (abs(gap) > _TYPICAL or not points_to_the_reply(decision, typical.win)):
        place = f"Start from {typical.win:.0%}, and go {'up' if gap > 0 else 'down'} for {causes}: {actual}."
    elif abs(gap) <= _TYPICAL:
        place = f"This is the {typical.win:.0%} case{f' (really {actual})' * (abs(gap) >= 0.015)}."
    elif abs(gap) <= _ROUGH:
        place = f"So guess {typical.win:.0%}, give or take six; it is {actual}."
    else:
        return ""
    return " ".join(filter(None, (text, place, _gammons(decision, reason, typical.gammon))))


def _gammons(decision: Decision, reason: Reason, typical: float) -> str:
    gammons = decision.analysis.chances.win_gammon
    if not decision.gammons_matter or gammons < _GAMMONISH:
        return ""
    if abs(gammons - typical) <= _TYPICAL:
        return f"About {typical:.0%} gammons are usual."
    source = next((each.noun for each in reason.assets if each.theme in GAMMON_SOURCES), "")
    return f"Gammons rise from the usual {typical:.0%} with {source}." * bool(source and gammons > typical)


def _allowances(arguments: tuple[Argument, ...], counted_already: set[Theme], least: float) -> str:
    new = [each for each in arguments if each.theme not in counted_already | {Theme.FAR_FROM_HOME}]
    if not new or new[0].priority < least:
        return ""
    return listed(dict.fromkeys(each.noun for each in new[:2] if each.priority >= _WORTH_ALLOWING_FOR))


def _three_things(decision: Decision) -> str:
    """Race, position and threats, where that old rule gives the answer for money."""
    me, roll = decision.roller, decision.next_roll
    if roll is None or _is_after_crawford(decision):
        return ""
    money = decision.money.action
    if features.has_crashed(me.own) or features.has_crashed(me.other.own):
        return ""
    edges = {
        "the race": pips(me.other.own) / pips(me.own) - 1 >= _RACE_LEAD,
        "the position": _structure(me) > _structure(me.other),
        "the threats": roll.threatens,
    }
    held = [name for name, holds in edges.items() if holds]
    # The rule is quoted only where it points to the answer at this score too.
    actions = {money, decision.analysis.action}
    if any((len(held) >= 2) == (action is Action.NO_DOUBLE_TAKE) for action in actions):
        return ""
    rule = "In an open game, a double needs a clear edge in two of race, position and threats"
    lacking = listed(name for name in edges if name not in held) if len(held) < len(edges) else ""
    has = f"{listed(held)}, but not {lacking.replace(' and ', ' or ')}" if held else "none of them"
    if not lacking:
        has = f"all three{', which tends to be a pass' * all(action.passes for action in actions)}"
    return f"{rule}. Here {me.voice.pronoun} have {has}."


def _structure(view: View) -> int:
    is_anchored = any(map(features.is_advanced, view.anchors))
    return view.good_points + len(view.home_points) + (is_anchored or not view.back) - view.own[BAR]


def _two_primes(me: View) -> str:
    edges = {view.voice.pronoun: list(_prime_edges(view)) for view in (me, me.other)}
    verdict = "; ".join(f"{who} have {listed(held)}" for who, held in edges.items() if held)
    on_bar = " A side that stays on the bar keeps its prime." * bool(me.own[BAR] or me.other.own[BAR])
    return (
        "In prime against prime, forget the race: compare the lengths, the checkers trapped, who is at the "
        f"edge and who must break first. Here {verdict or 'all is about level, so the roll decides'}.{on_bar}"
    )


def _prime_edges(me: View) -> Iterator[str]:
    other = me.other
    assert me.prime
    assert other.prime
    if (len(me.prime.points), other.prime.is_broken) > (len(other.prime.points), me.prime.is_broken):
        yield "the better prime"
    if other.prime.trapped < me.prime.trapped:
        yield f"fewer to get out ({other.prime.trapped} to {me.prime.trapped})"
    if me.is_at_the_edge and not other.is_at_the_edge:
        yield "the only checker at the edge"
    if me.spare_moves >= other.spare_moves + ROLL and not me.own[BAR] + other.own[BAR]:
        yield f"more pips to spare ({me.spare_moves} to {other.spare_moves})"


def _race_with_contact(decision: Decision, reason: Reason) -> str:
    race, win, roll = Race(decision.roller.board), decision.analysis.chances.win, decision.next_roll
    if not 0.3 < race.win < 0.97 or (roll and roll.good and roll.good.does(Kind.HIT)):
        return ""
    counts, whom = f"{race.count.total} to {race.opponent_count.total}", decision.doubler.voice.object
    start = f"Count it as a race first: {counts} with wastage gives {whom} {percent(race.win, 0)}."
    if abs(race.win - win) <= _TYPICAL:
        return f"{start} Contact that is about as awkward for both sides changes little."
    causes = _allowances(
        reason.assets if win > race.win else reason.hopes,
        {Theme.RACE_LEAD, Theme.CLOSE_RACE},
        _WORTH_ALLOWING_FOR,
    )
    return f"{start} Then go {'up' if win > race.win else 'down'} for {causes or 'the contact'}: {percent(win, 0)}."


def _bearing_off(decision: Decision) -> str:
    me, other = decision.roller, decision.roller.other
    outside = sum(other.own[point] * (point - 6) for point in range(7, BAR + 1))
    theirs = round(outside / ROLL + checkers_left(other.own) / 2)
    own = (checkers_left(me.own) + 1) // 2
    return (
        "Bearing off past a checker, count two risks: the rolls that leave a shot, and the race in rolls "
        f"rather than pips. {me.voice.pronoun.capitalize()} need about {count_of(own, 'roll')}; once moving, "
        f"{other.voice.pronoun} need about {theirs} to come round and bear off."
    )
