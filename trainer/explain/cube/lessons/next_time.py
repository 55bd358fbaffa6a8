"""What carries over to the next problem: how to judge this kind of game, with this board's figures.

A lesson is the plan of the reason's own story, or a figure that was measured on this board. A rule for the
cube action is given only for money, since the score may overturn it.
"""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon import features
from trainer.backgammon.contrasts import Feature
from trainer.backgammon.match_equity import gammon_value, has_free_drop
from trainer.backgammon.position import BAR, OFF
from trainer.english import percent
from trainer.explain.cube.board.next_roll import REAL_THREAT, Kind
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.games.getting_past import risk_of_playing_on
from trainer.explain.cube.lessons.comparing import against_a_yardstick
from trainer.explain.cube.lessons.prices import MOSTLY_PIPS
from trainer.explain.cube.lessons.score_lessons import dead_cube, score_lesson
from trainer.explain.cube.lessons.three_edges import three_edges
from trainer.explain.cube.market_words import in_36
from trainer.explain.cube.race_words import race_lesson
from trainer.explain.cube.reason import Reason
from trainer.explain.cube.taking import gammons_cost, has_usual_take_point, take_count
from trainer.explain.cube.threats import rolls_of
from trainer.explain.cube.wording import YOU, in_a_row, spelt

# In winning chance, between the good rolls and the rest: at a last shot, otherwise, and for want of more.
_SHOT_SWING, _BIG_SWING, _SOME_SWING = 0.1, 0.17, 0.09
_MOST_ROLLS = 27
_MORE_THAN_ONE = 0.08
"""More gammons than one closed-out checker accounts for."""
_FAR_FROM_HOME = 10
"""In pips that the other checkers need to get home."""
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
            gammons = ", and allow a little for gammons" * (decision.doubler.away > 2)
            return (
                f"With a free drop, judge who is the favourite{gammons}. Compare the good points, the shots "
                "and the race, in which the roll is worth four pips."
            )
        return (
            "With no free drop, a plain loss costs the leader about as much as a pass, so only many gammons "
            "can make it a pass."
        )
    if decision.plays_on:
        return _playing_on(decision)
    return score_lesson(reason.score)


def _playing_on(decision: Decision) -> str:
    chances, value = decision.analysis.chances, gammon_value(decision.doubler.model.stakes, decision.cube)
    lost = gammon_value(decision.taker.model.stakes, decision.cube) * decision.taker.chances.win_gammon
    if value * chances.win_gammon > 1 - chances.win + lost + 0.01:
        gammons, losses = percent(chances.win_gammon, 0), percent(1 - chances.win, 0)
        more = f", plus {lost:.0%} for the gammons that you lose" * (lost >= 0.01)
        return (
            "It is enough for too good, though not required, that gammons × their value exceed your losses: "
            f"here {gammons} × {value:.2f} against {losses}{more}."
        )
    return (
        "Your gammons need not pay for all your losses, since you keep the cube and decide again next turn. "
        "Weigh what this turn's good rolls add to the cash against what its bad ones take away."
    )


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
        source = priced if is_a_source else _source_of_gammons(decision)
        if decision.plays_on and decision.roller.is_bearing_in:
            source = in_a_row(source, risk_of_playing_on(decision))
        yield source and in_a_row(gammons, source)
    if decision.plays_on:
        return
    yield _two_games(decision, _BIG_SWING if decision.roller.other.back else _SHOT_SWING)
    for each in (_on_a_scale(decision, reason), priced, story.plan):
        yield each and in_a_row(each, gammons)
    yield from (_this_turns_shot(decision), _two_games(decision, _SOME_SWING))
    yield in_a_row(three_edges(decision), gammons)
    yield dead_cube(decision) * (not reason.score.flipped)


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


def _source_of_gammons(decision: Decision) -> str:
    """Where no feature was priced: a second checker, or the distance from home of those that are held up."""
    me, other, gammons = decision.roller, decision.roller.other, decision.analysis.chances.win_gammon
    far = features.spare_pips(other.own)
    rule = "With the others home, one closed-out checker loses only 3 to 5% gammons."
    is_shot_at = me.shots(other.outside_blots) >= REAL_THREAT
    if other.own[OFF] or gammons < _MORE_THAN_ONE:
        return ""
    if other.back == 1 and other.own[BAR] and len(me.home_points) >= 4 and far >= _FAR_FROM_HOME:
        return (
            f"{rule} But while it waits on the bar the others cannot come home, so count their pips to get "
            f"there: {far} here.{' A second blot adds to it.' * is_shot_at}"
        )
    if other.back == 1 and (not far or is_shot_at):
        early = ", or from closing it out before the others get home" * (far >= 2 * _FAR_FROM_HOME)
        return f"{rule} More come from picking up a second checker{early}."
    if (
        other.back >= 2
        and not other.anchors
        and len(me.home_points) >= 3
        and other.own[BAR]
        and me.has_ammunition
    ):
        return (
            "The gammon depends on how many checkers are closed out. With the others home, one loses it "
            f"3 to 5% of the time, two about 40%, and three about 75%. Here {spelt(other.back)} are in the "
            "board or on the bar, and every other blot, or checker far from home, adds to it."
        )
    is_held = (
        len(other.anchors) == 1
        and BAR - other.anchors[0] <= 2
        and not features.has_crashed(other.own)
        and not is_shot_at
        and not any(point in other.blots for point in features.BACK)
        and (not me.back or me.has_a_long_prime)
    )
    return (
        "A low anchor is often gammoned, as it stays to the end for its shot and then has the whole board to "
        f"cross, with {spelt(other.back)} checkers here."
    ) * bool(is_held and gammons >= 2 * _MORE_THAN_ONE)


def _gammons_decide(decision: Decision) -> str:
    """For a pass that the wins alone would make a take."""
    count, wins = take_count(decision), decision.taker.chances.win
    if not count or not decision.analysis.action.passes or decision.plays_on:
        return ""
    if wins < decision.gammonless_take_point + 0.02 or gammons_cost(decision) < _MANY_POINTS:
        return ""
    gammons = percent(decision.analysis.chances.win_gammon, 0)
    return f"Do not stop at the wins: here {count.held} would be a take, but for the {gammons} gammons."


def _two_games(decision: Decision, least_swing: float) -> str:
    roll = decision.next_roll
    if not roll or not (good := roll.good) or not REAL_THREAT <= good.count <= _MOST_ROLLS:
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
    voice = decision.doubler.voice
    return (
        f"{'At a shot' if is_a_shot else 'Where the next roll matters'}, judge the two games apart: "
        f"{voice.pronoun} win {wins}% if {voice.pronoun} {good.words} ({rolls_of(decision, good)}), and "
        f"{others}% if not. Together: ({good.count} × {wins}% + {36 - good.count} × {others}%) ÷ 36 is "
        f"{total}%.{_after_the_good_rolls(decision, good.win)}"
    )


def _after_the_good_rolls(decision: Decision, win: float) -> str:
    """What they mean for the double, where the wins alone show it."""
    count, market, action = take_count(decision), decision.market, decision.analysis.action
    if decision.doubler.voice != YOU or not count or not market or action.passes:
        return ""
    if action.doubles:
        return " Double for the first game, in which they would pass." * (win > 1 - count.need + _A_GAP)
    is_quiet = win < 1 - count.need - _A_GAP and in_36(market.losers) < REAL_THREAT
    return " Even the first game is usually a take, so there is no hurry to double." * is_quiet


def _this_turns_shot(decision: Decision) -> str:
    """Where a third of the taker's wins come from a hit in the next exchange."""
    (share, after), wins, voice = decision.hit_at_once, decision.taker.chances.win, decision.taker.voice
    if not wins / 3 <= share * after <= wins or after < wins + _SHOT_SWING:
        return ""
    return (
        f"Count the return shots, and what a hit is worth. Here {voice.pronoun} hit next turn about "
        f"{round(36 * share)} times in 36 and then win {percent(after, 0)}, which makes "
        f"{percent(share * after, 0)} of {voice.possessive} {percent(wins, 0)}."
    )
