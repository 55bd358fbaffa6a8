"""What carries over to the next problem: how to judge this kind of game, with this board's figures.

A lesson is the plan of the reason's own story, or a figure that was measured on this board. A rule for the
cube action is given only for money, since the score may overturn it.
"""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon.contrasts import Feature
from trainer.backgammon.match_equity import has_free_drop
from trainer.backgammon.position import OFF
from trainer.english import percent
from trainer.explain.cube.board.next_roll import HITS, REAL_THREAT, Group, Kind
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.games.getting_past import risk_of_playing_on
from trainer.explain.cube.lessons.comparing import against_a_yardstick
from trainer.explain.cube.lessons.gammons import source_of_gammons
from trainer.explain.cube.lessons.hits import after_a_hit, why_it_goes_on
from trainer.explain.cube.lessons.playing_on import too_good
from trainer.explain.cube.lessons.prices import MOSTLY_PIPS
from trainer.explain.cube.lessons.score_lessons import dead_cube, score_lesson
from trainer.explain.cube.lessons.timing import out_of_time
from trainer.explain.cube.lessons.work_left import SELDOM, no_way_to_win, work_left
from trainer.explain.cube.market_words import in_36
from trainer.explain.cube.race_words import race_lesson
from trainer.explain.cube.reason import Reason
from trainer.explain.cube.taking import gammons_cost, has_usual_take_point, take_count
from trainer.explain.cube.threats import rolls_of
from trainer.explain.cube.wording import YOU, in_a_row

# In winning chance, between the good rolls and the rest: at a last shot, otherwise, and for want of more.
_SHOT_SWING, _BIG_SWING, _SOME_SWING = 0.1, 0.17, 0.09
_MOST_ROLLS, _NEARLY_ALL = 27, 33
_UNSETTLED, _CLOSED_OUT = 0.65, 0.85
"""In wins, after a hit."""
_A_GAP = 0.025
"""In winning chance, from a scale's step: worth explaining."""
_MANY_POINTS = 0.04
"""What gammons must add to the take point to be the lesson."""


def lesson(decision: Decision, reason: Reason) -> str:
    """What the score teaches, if anything, and one thing that the board does."""
    board = next(filter(None, _board_lessons(decision, reason)), "")
    return in_a_row(_beyond_the_board(decision, reason), board)


def _beyond_the_board(decision: Decision, reason: Reason) -> str:
    analysis = decision.analysis
    if analysis.double_take is None:
        return ""
    if decision.is_after_crawford:
        if has_free_drop(decision.taker.model.stakes, decision.cube):
            gammons = " and no more gammons than usual" * (decision.doubler.away > 2)
            return (
                f"With a free drop{gammons}, take if you are about even or better. Compare the good points, "
                "the shots and the race, in which the roll is worth four pips."
            )
        return (
            "With no free drop, a plain loss costs the leader about as much as a pass. So do not think of "
            "passing unless you would be gammoned at least as often as you win."
        )
    if decision.plays_on:
        return too_good(decision)
    return score_lesson(reason.score)


def _board_lessons(decision: Decision, reason: Reason) -> Iterator[str]:
    """The most particular first."""
    if (story := reason.story) is None:
        is_usual = has_usual_take_point(decision) and not decision.redouble_is_automatic
        yield race_lesson(decision, as_for_money=is_usual and not reason.score.effect)
        return
    if decision.is_after_crawford and len(decision.roller.home_points) <= 2:
        return
    gammons, price = _gammons_decide(decision), reason.price
    priced = f"{price.principle} {price.example}" if price else ""
    yield story.method and in_a_row(story.method, price.example if price else "")
    if decision.plays_on or gammons:
        is_a_source = price and price.is_a_source_of_gammons
        source = priced if is_a_source else source_of_gammons(decision)
        if decision.plays_on and (decision.roller.is_bearing_in or decision.roller.is_coming_home):
            source = in_a_row(source, risk_of_playing_on(decision))
        yield source and in_a_row(gammons, source)
    if decision.plays_on:
        return
    yield _two_games(decision, _BIG_SWING if decision.roller.other.back else _SHOT_SWING)
    work, plan = work_left(decision), story.plan
    # The plans of an open fight speak for the doubler, as does a price of gammons: neither explains a take.
    if work and story.is_open and not decision.favours_the_doubler:
        plan, priced = after_a_hit(decision) or work, priced * bool(price and price.worth < 0)
    for each in (out_of_time(decision), _on_a_scale(decision, reason), priced, plan):
        yield each and in_a_row(each, gammons)
    yield from (_this_turns_shot(decision), after_a_hit(decision), work)
    yield _two_games(decision, _SOME_SWING, most_rolls=_NEARLY_ALL)
    yield in_a_row(no_way_to_win(decision), gammons)
    yield source_of_gammons(decision) * (
        gammons_cost(decision) >= _MANY_POINTS * 2 and decision.analysis.action.doubles
    )
    yield dead_cube(decision) * (decision.analysis.action.doubles and not reason.score.flipped)


def _on_a_scale(decision: Decision, reason: Reason) -> str:
    """A board that is off its step needs a priced feature that accounts for the gap."""
    if (compared := against_a_yardstick(decision)) is None:
        return ""
    price, win = reason.price, decision.analysis.chances.win
    # The scales count the points to clear already.
    is_apart = price and price.contrast.feature not in (Feature.CLEARED, *MOSTLY_PIPS)
    if (
        price
        and is_apart
        and abs(compared.gap) >= _A_GAP
        and (win - price.contrast.win) / compared.gap >= 0.5
    ):
        return in_a_row(compared.words, price.principle, price.example)
    return compared.words * compared.is_typical


def _gammons_decide(decision: Decision) -> str:
    """For a pass that the wins alone would make a take."""
    count, wins = take_count(decision), decision.taker.chances.win
    if not count or not decision.analysis.action.passes or decision.plays_on:
        return ""
    if wins < decision.gammonless_take_point + 0.02 or gammons_cost(decision) < _MANY_POINTS:
        return ""
    gammons = percent(decision.analysis.chances.win_gammon, 0)
    return f"Do not stop at the wins: here {count.held} would be a take, but for the {gammons} gammons."


def _two_games(decision: Decision, least_swing: float, most_rolls: int = _MOST_ROLLS) -> str:
    roll = decision.next_roll
    if not roll or not (good := roll.good) or not REAL_THREAT <= good.count <= most_rolls:
        return ""
    is_a_shot = all(deed.kind is Kind.HIT for deed in good.deeds)
    # Only a roll that a player can pick out, and a game after it that he can picture, are worth the sum.
    is_plain = len(good.deeds) == 1 and not good.does(Kind.ENTER)
    is_plain &= not (good.does(Kind.CLEAR) and good.deeds[0].is_vague)
    is_a_task = good.does(Kind.CLEAR, Kind.ESCAPE)
    if not is_plain or roll.swing < (_BIG_SWING if is_a_task else least_swing):
        return ""
    wins, others = round(100 * good.win), round(100 * roll.win_without(good))
    total = round((good.count * wins + (36 - good.count) * others) / 36)
    # The plays are those for this score, so the sum may be off the money chances that are shown.
    if abs(total - 100 * decision.analysis.chances.win) > 1.5:
        return ""
    voice, why = decision.doubler.voice, why_it_goes_on(decision)
    settles = _CLOSED_OUT if decision.roller.other.own[OFF] else _UNSETTLED
    is_unsettled = good.does(*HITS) and (good.win < settles or (is_a_shot and after_a_hit(decision)))
    goes_on = f" Even a hit does not settle it: {why}." * bool(why and is_unsettled)
    return (
        f"{'At a shot' if is_a_shot else 'Where the next roll matters'}, judge the two games apart: "
        f"{voice.pronoun} win {wins}% if {voice.pronoun} {good.words} ({rolls_of(decision, good)}), and "
        f"{others}% if not. Together: ({good.count} × {wins}% + {36 - good.count} × {others}%) ÷ 36 is "
        f"{total}%.{goes_on}{_after_the_good_rolls(decision, good)}"
    )


def _after_the_good_rolls(decision: Decision, good: Group) -> str:
    """What they mean for the double, where the wins alone show it."""
    win = good.win
    count, market, action = take_count(decision), decision.market, decision.analysis.action
    if decision.doubler.voice != YOU or not count or not market or action.passes:
        return ""
    if action.doubles:
        is_most = 36 * good.count * good.share_losing(market) >= market.losers / 2
        is_a_pass = win > 1 - count.need + _A_GAP
        return " Double for the first game, in which they would pass." * (is_most and is_a_pass)
    is_quiet = win < 1 - count.need - _A_GAP and in_36(market.losers) < REAL_THREAT
    is_quiet &= good.share_losing(market) <= SELDOM
    return " Even the first game is usually a take, so there is no hurry to double." * is_quiet


def _this_turns_shot(decision: Decision) -> str:
    """Where a third of the taker's wins come from a hit in the next exchange."""
    (share, after), wins, voice = decision.hit_at_once, decision.taker.chances.win, decision.taker.voice
    if not wins / 3 <= share * after <= wins or after < wins + _SHOT_SWING:
        return ""
    return (
        f"Count the return shots, and what a hit is worth. Here {voice.pronoun} hit next turn about "
        f"{round(36 * share)} times in 36 and then win {percent(after, 0)}, which accounts for "
        f"{round(100 * share * after)} points of {voice.possessive} {percent(wins, 0)}."
    )
