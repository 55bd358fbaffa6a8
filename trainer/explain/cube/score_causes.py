"""The cause of a score effect in words.

Each function yields the statements that are true of this score and point the way that the threshold moved,
the most concrete first.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from trainer.backgammon.match_equity import MONEY, double_wager, gammon_value, take_wager
from trainer.backgammon.score_effect import Cause, ScoreEffect, Threshold
from trainer.english import percent
from trainer.explain.cube.decision import MANY_GAMMONS, Decision, Player
from trainer.explain.cube.market_words import takes_next_turn
from trainer.explain.cube.taking import MONEY_TAKE_POINT, redouble_share
from trainer.explain.cube.wording import a_cube, amount, double_word, points

# A gammon value nearer than this to money's explains nothing.
_NOTABLE = 0.08
# In winning chance: what it must then come to on this board.
_SEEN = 0.015
_SOME_RISK = 3
"""Of losing the cash, in 36."""
_A_SHARE = 0.07
"""Of the take point: half of what the redouble takes off for money."""


class Pull(NamedTuple):
    """The way that the score moves a threshold."""

    threshold: Threshold
    sooner: bool

    @classmethod
    def of(cls, effect: ScoreEffect) -> Pull:
        return cls(effect.threshold, effect.shift < 0)


class Statement(NamedTuple):
    words: str
    needy: Player | None = None
    """The player whose need of few points it starts from."""
    is_of_the_redouble: bool = False

    def __str__(self) -> str:
        if self.needy is None:
            return self.words
        return f"{self.needy.voice.pronoun} need only {points(self.needy.away)}, so {self.words}"


def cause_words(decision: Decision, pull: Pull, cause: Cause) -> Statement | None:
    """None if nothing plain can be said."""
    statements = {
        Cause.MY_GAMMONS: _doublers_gammons,
        Cause.THEIR_GAMMONS: _takers_gammons,
        Cause.CUBE_USE: _cube_use,
        Cause.POINTS: _points,
    }[cause]
    return next(statements(decision, pull), None)


def _premium(player: Player, cube: int) -> float:
    """How much more the player's gammon is worth on this cube than for money."""
    return gammon_value(player.model.stakes, cube) - gammon_value(MONEY, cube)


def _priced(player: Player, cube: int, dearer: bool) -> Iterator[Statement]:
    premium = _premium(player, cube) if dearer else -_premium(player, cube)
    if premium >= _NOTABLE and premium * player.chances.win_gammon >= _SEEN:
        value = gammon_value(player.model.stakes, cube)
        yield Statement(f"{player.voice.possessive} gammon value on {a_cube(cube)} is {value:.2f}, not 0.50")


def _doublers_gammons(decision: Decision, pull: Pull) -> Iterator[Statement]:
    doubler, cube, voice = decision.doubler, decision.cube, decision.doubler.voice
    if doubler.chances.win_gammon < MANY_GAMMONS / 2:
        return
    if pull.threshold is Threshold.TOO_GOOD_POINT:
        if pull.sooner and doubler.away <= 2 * cube:
            yield Statement(f"a gammon wins {voice.object} the match")
        yield from _priced(doubler, cube, dearer=pull.sooner)
    elif pull.sooner:
        yield from _dearer_gammons(decision, pull)
    else:
        # A gammon that is cheap already needs no redouble to kill it.
        is_alive = _premium(doubler, 2 * cube) > -2 * _NOTABLE
        if is_alive and 2 * cube < doubler.away <= 4 * cube and decision.taker.away > doubler.away:
            early = f"{decision.taker.voice.pronoun} can redouble to {4 * cube} early"
            yield Statement(f"{early}, killing {voice.possessive} gammons", doubler, is_of_the_redouble=True)
        about_doubling = pull.threshold is Threshold.DOUBLING_POINT
        if about_doubling and decision.redouble_is_automatic:
            gammons = f"{voice.possessive} {percent(doubler.chances.win_gammon, 0)} gammons"
            words = f"{gammons} already win the match, and the cube would come straight back"
            yield Statement(words, is_of_the_redouble=True)
        if not about_doubling and _redouble_outweighs_gammons(decision, 1):
            strong = (
                f"{decision.taker.voice.possessive} redouble is strong enough to offset {voice.possessive} "
                "gammons"
            )
            yield Statement(strong, is_of_the_redouble=True)
        yield from _wasted_gammons(doubler, cube, about_doubling)


def _dearer_gammons(decision: Decision, pull: Pull) -> Iterator[Statement]:
    doubler, cube, voice = decision.doubler, decision.cube, decision.doubler.voice
    if doubler.away <= 4 * cube and _premium(doubler, 2 * cube) > 0:
        yield Statement(f"a gammon on {a_cube(2 * cube)} wins {voice.object} the match")
    if decision.taker.away <= 2 * cube and _premium(doubler, 2 * cube) >= _NOTABLE:
        value = gammon_value(doubler.model.stakes, 2 * cube)
        only = f"only {voice.possessive} gammons count, at a value of {value:.2f}"
        yield Statement(f"the cube is dead and {only}", decision.taker)
    if _premium(doubler, 2 * cube) >= _NOTABLE and _premium(decision.taker, 2 * cube) <= -_NOTABLE:
        own, theirs = (gammon_value(each.model.stakes, 2 * cube) for each in (doubler, decision.taker))
        other = f"{decision.taker.voice.possessive} own only {theirs:.2f}"
        yield Statement(f"{voice.possessive} gammons on {a_cube(2 * cube)} are worth {own:.2f}, and {other}")
    for priced in _priced(doubler, 2 * cube, dearer=True):
        if pull.threshold is Threshold.CASH_POINT and _redouble_outweighs_gammons(decision, -1):
            weak = f"{decision.taker.voice.possessive} redouble does little to offset that"
            yield Statement(f"{priced.words}, and {weak}", is_of_the_redouble=True)
        yield priced
    if pull.threshold is Threshold.DOUBLING_POINT and _premium(doubler, cube) < -_NOTABLE:
        yield Statement(f"{voice.possessive} gammons are worth little until the cube is turned")


def _redouble_outweighs_gammons(decision: Decision, way: int) -> bool:
    """In the sum for the take point. `way` is 1 where the score helps the taker, and -1 where it hurts."""
    by_gammons = -_premium(decision.doubler, 2 * decision.cube) * decision.doubler.chances.win_gammon
    return way * (redouble_share(decision) or 0) * decision.take_point > max(way * by_gammons, _SEEN)


def _wasted_gammons(doubler: Player, cube: int, about_doubling: bool) -> Iterator[Statement]:
    whose = doubler.voice.possessive
    if doubler.away <= 2 * cube and about_doubling:
        gammons = percent(doubler.chances.win_gammon, 0)
        yield Statement(f"{whose} {gammons} gammons already win the match without the cube")
    if doubler.away <= 2 * cube:
        yield Statement(f"the cube makes {whose} gammons worthless", doubler)
    if doubler.away < 4 * cube and _premium(doubler, 2 * cube) < -_NOTABLE:
        yield Statement(f"{whose} gammons lose value on {a_cube(2 * cube)}", doubler)
    yield from _priced(doubler, 2 * cube, dearer=False)
    if about_doubling and _premium(doubler, cube) > _premium(doubler, 2 * cube):
        now, then = (gammon_value(doubler.model.stakes, stake) for stake in (cube, 2 * cube))
        yield Statement(f"turning the cube cuts {whose} gammon value from {now:.2f} to {then:.2f}")
    if doubler.away <= 4 * cube:
        yield Statement(
            f"a redouble to {4 * cube} would make {whose} gammons worthless", is_of_the_redouble=True
        )


def _takers_gammons(decision: Decision, pull: Pull) -> Iterator[Statement]:
    taker, cube, whose = decision.taker, decision.cube, decision.taker.voice.possessive
    if pull.threshold is Threshold.TOO_GOOD_POINT:
        yield from _priced(taker, cube, dearer=not pull.sooner)
    elif pull.sooner:
        wins, gammons = taker.chances.win, taker.chances.win_gammon
        if taker.away <= 2 * cube and gammons >= max(wins / 2, 0.15):
            yield Statement(
                f"most of {whose} wins are gammons, which win {taker.voice.object} the match anyway"
            )
        if max(taker.away, decision.doubler.away) <= 2 * cube:
            # The cube wastes the doubler's gammons too.
            if gammons <= decision.doubler.chances.win_gammon + 0.03:
                return
            yield Statement(f"on {a_cube(2 * cube)} the game is for the match, and gammons no longer count")
        if taker.away <= 2 * cube:
            yield Statement(f"the cube kills {whose} gammons", taker)
        # Where the doubler has about as many gammons and they lose as much, the two cancel.
        elif gammons < MANY_GAMMONS or (
            gammons < decision.doubler.chances.win_gammon + MANY_GAMMONS / 2
            and _premium(decision.doubler, 2 * cube) < -_NOTABLE
        ):
            return
        if taker.away < 4 * cube and _premium(taker, 2 * cube) < -_NOTABLE:
            yield Statement(f"{whose} own gammons lose value on {a_cube(2 * cube)}", taker)
        yield from _priced(taker, 2 * cube, dearer=False)
        drop, doublers = (
            _premium(each, cube) - _premium(each, 2 * cube) for each in (taker, decision.doubler)
        )
        is_lopsided = drop * gammons > doublers * decision.doubler.chances.win_gammon + _SEEN
        if drop >= 2 * _NOTABLE and is_lopsided and pull.threshold is Threshold.DOUBLING_POINT:
            yield Statement(f"{whose} gammons are worth less once the cube is turned")
    else:
        if taker.away <= 4 * cube and _premium(taker, 2 * cube) > 0:
            yield Statement(
                f"{whose} own gammon on {a_cube(2 * cube)} would win {taker.voice.object} the match"
            )
        yield from _priced(taker, 2 * cube, dearer=True)
        if taker.away > 4 * cube:
            yield Statement(
                f"{whose} gammons would count in full after a redouble to {4 * cube}", is_of_the_redouble=True
            )


def _shows_in_the_take_point(decision: Decision, pull: Pull) -> bool:
    """Whether the sum that a player does at the table would lay the effect to the redouble too."""
    way, share = 1 if pull.sooner else -1, redouble_share(decision)
    if pull.threshold is Threshold.DOUBLING_POINT and decision.redouble_is_automatic:
        return True
    if share is not None and not decision.redouble_is_automatic and -way * share < _A_SHARE:
        return False
    return (
        pull.threshold is not Threshold.CASH_POINT
        or way * (decision.gammonless_take_point - MONEY_TAKE_POINT) > 0
    )


def _cube_use(decision: Decision, pull: Pull) -> Iterator[Statement]:
    doubler, taker, back_on = decision.doubler, decision.taker, 4 * decision.cube
    they, them = taker.voice.pronoun, taker.voice.object
    if pull.threshold is not Threshold.TOO_GOOD_POINT and not _shows_in_the_take_point(decision, pull):
        return
    if pull.threshold is Threshold.TOO_GOOD_POINT:
        is_at_risk = not decision.market or takes_next_turn(decision.market) >= _SOME_RISK
        if is_at_risk and (decision.gammonless_take_point > MONEY_TAKE_POINT) == pull.sooner:
            yield (
                Statement(
                    f"{taker.voice.possessive} take point is higher, so a pass is likelier to "
                    "be there still next turn"
                    if pull.sooner
                    else f"{taker.voice.possessive} take point is lower, so waiting may give {them} a take"
                )
            )
    elif pull.sooner:
        # A level score leaves the taker as much use of the cube as for money, until it is dead.
        if taker.away == doubler.away > 2 * decision.cube and taker.away < back_on:
            return
        if taker.away <= 2 * decision.cube:
            yield Statement(f"{they} could never redouble", taker)
        if taker.away <= back_on:
            yield Statement(
                f"{taker.voice.possessive} redouble to {back_on} is a poor weapon",
                taker,
                is_of_the_redouble=True,
            )
        if taker.away < doubler.away:
            yield Statement(f"{they} lead the match, so {taker.voice.possessive} redouble is worth less")
        yield Statement(f"owning the cube is worth less to {them} than for money")
    else:
        if decision.redouble_is_automatic:
            yield Statement(f"{they} can send the cube straight back on {back_on} at no risk")
        if doubler.away < back_on <= taker.away:
            yield Statement(
                f"{taker.voice.possessive} redouble to {back_on} is a strong weapon",
                doubler,
                is_of_the_redouble=True,
            )
        if taker.away > doubler.away:
            yield Statement(f"the cube is a strong weapon for {them} as the trailer")
        yield Statement(f"owning the cube is worth more to {them} than for money")


def _points(decision: Decision, pull: Pull) -> Iterator[Statement]:
    cube, stake, sooner = decision.cube, decision.stake, pull.sooner
    if pull.threshold is Threshold.DOUBLING_POINT:
        stakes = decision.doubler.model.stakes
        risk, gain = double_wager(stakes, cube, stake)
        if (risk < gain) == sooner and abs(risk / (risk + gain) - 0.5) >= _SEEN:
            odds = f"risks {amount(stakes, risk)} of the match to gain {amount(stakes, gain)}"
            yield Statement(f"a {double_word(cube)} {odds}, {'better' if sooner else 'worse'} than evens")
    elif pull.threshold is Threshold.CASH_POINT:
        stakes, them = decision.taker.model.stakes, decision.taker.voice.object
        risk, gain = take_wager(stakes, cube, stake)
        if (stakes.loss(stake), stakes.win(stake)) == (0, 1) and (
            stakes.loss(cube) > MONEY_TAKE_POINT
        ) == sooner:
            left = f"{'still' if sooner else 'only'} worth {percent(stakes.loss(cube), 0)} to {them}"
            yield Statement(f"a take plays for the whole match, and a pass is {left}")
        # The redouble may win back much of what the bare odds lose.
        dearer = (decision.gammonless_take_point - MONEY_TAKE_POINT) * (1 if sooner else -1)
        if (gain < 3 * risk) != sooner or dearer < 0.01:
            return
        odds = f"risks {amount(stakes, risk)} of the match to gain {amount(stakes, gain)}"
        if sooner and decision.taker.away <= 2 * cube:
            yield Statement(f"the cube would be dead, and a take {odds}", decision.taker)
        yield Statement(f"a take {odds}, {'worse' if sooner else 'better'} than money's 1 to 3")
