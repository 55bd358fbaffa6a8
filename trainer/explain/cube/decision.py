"""A solver's verdict beside the cube model's view of the same decision."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from trainer.backgammon.analysis import Action, Chances, CubeAnalysis, Method
from trainer.backgammon.cube_model import CubeModel, estimate
from trainer.backgammon.market import Market
from trainer.backgammon.match_equity import gammon_value, stake_after_take
from trainer.backgammon.outlook import Reply, Turn
from trainer.backgammon.position import Owner
from trainer.backgammon.race import Race
from trainer.explain.cube.board.next_roll import NextRoll, next_roll
from trainer.explain.cube.board.view import View
from trainer.explain.cube.evidence import NO_EVIDENCE, Evidence
from trainer.explain.cube.wording import YOU, Voice

# In equity. Later turns of the cube that are worth less than this are not worth a mention.
_NEGLIGIBLE = 0.005
MANY_GAMMONS = 0.1


@dataclass(frozen=True, slots=True)
class Player:
    model: CubeModel
    chances: Chances
    voice: Voice

    @property
    def away(self) -> int:
        """Only in a match."""
        assert self.model.stakes.score
        return self.model.stakes.score.away


class Hit(NamedTuple):
    """How often the taker hits in the next exchange, and then wins."""

    share: float
    win: float


@dataclass(frozen=True)
class Decision:
    analysis: CubeAnalysis
    doubler: Player
    taker: Player
    evidence: Evidence

    @classmethod
    def of(
        cls,
        analysis: CubeAnalysis,
        doubler_voice: Voice,
        model: CubeModel | None = None,
        evidence: Evidence = NO_EVIDENCE,
    ) -> Decision:
        """Pass the model of an estimate that was made on another table."""
        model = model or CubeModel.of(analysis.position, analysis.chances)
        return cls(
            analysis,
            Player(model, analysis.chances, doubler_voice),
            Player(model.swapped(), analysis.chances.swapped(), doubler_voice.other),
            evidence,
        )

    @property
    def cube(self) -> int:
        return self.analysis.position.cube

    @property
    def owner(self) -> Owner:
        return self.analysis.position.owner

    @property
    def market(self) -> Market | None:
        """None also where the analysis is deeper than the market's, and has changed the answer."""
        market, analysis = self.evidence.market, self.analysis
        if market is None or analysis.double_take is None:
            return None
        net, own = market.gain + market.too_good - market.cost, analysis.double_take - analysis.no_double
        return market if net * own >= 0 or abs(net - own) < _NEGLIGIBLE else None

    @cached_property
    def next_roll(self) -> NextRoll | None:
        return next_roll(self.roller, self.evidence.market) if self.evidence.market else None

    @property
    def replies(self) -> dict[Reply, Turn]:
        market = self.evidence.market
        return dict(market.outlook.replies) if market and market.outlook else {}

    @property
    def hit_at_once(self) -> Hit:
        turn = self.replies.get(Reply.HITS)
        return Hit(turn.exchanges / 36**2, 1 - turn.win) if turn else Hit(0, 0)

    @cached_property
    def money(self) -> CubeAnalysis:
        """The solver's analysis for money or, without one, an estimate of it by the cube model."""
        here = self.analysis
        if here.position.score is None or here.double_take is None:
            return here
        position = replace(here.position, score=None, jacoby=False, beavers=False)
        equities = self.evidence.money or here.moved_as(
            estimate(here.position, here.chances), estimate(position, here.chances)
        )
        return replace(
            here, position=position, no_double=equities.no_double, double_take=equities.double_take
        )

    @property
    def is_after_crawford(self) -> bool:
        """And before the trailer's automatic double."""
        score = self.analysis.position.score
        return bool(score and score.post_crawford and self.cube == 1)

    @property
    def plays_on(self) -> bool:
        """Whether the player is the doubler, and too good."""
        return self.doubler.voice == YOU and self.analysis.action in (
            Action.TOO_GOOD_PASS,
            Action.TOO_GOOD_TAKE,
        )

    @property
    def favours_the_doubler(self) -> bool:
        """Whether the player's right answer, a double or a pass, rests on the doubler's assets."""
        action = self.analysis.action
        return action.passes or (self.doubler.voice == YOU and action is not Action.NO_DOUBLE_TAKE)

    @property
    def gammons_matter(self) -> bool:
        """Whether the doubler wins many, and they count at the stake that the game will be played for."""
        waits = self.doubler.voice == YOU and not self.analysis.action.doubles
        value = gammon_value(self.doubler.model.stakes, self.cube if waits else 2 * self.cube)
        return self.plays_on or (self.doubler.chances.win_gammon >= 0.07 and value > 0)

    @cached_property
    def roller(self) -> View:
        return View(self.analysis.position.board, True, self.doubler.voice)

    @cached_property
    def stake(self) -> int:
        """What the game is played for after a take, an automatic redouble included."""
        doubled, redoubled = 2 * self.cube, stake_after_take(self.taker.model.stakes, self.cube)
        plain, sent_back = (
            self._is_played_out(self.analysis.double_take, stake, Owner.OPPONENT)
            for stake in (doubled, redoubled)
        )
        # If the doubler's own roll settles the game, the redouble comes too late to raise the stake.
        return doubled if plain and not sent_back else redoubled

    @cached_property
    def take_point(self) -> float:
        return self._by_the_rolls or self._take_point(self.taker.model)

    @cached_property
    def _by_the_rolls(self) -> float | None:
        """The cube model overrates a redouble that has few rolls left, so there the solver prices it."""
        model, wins, taken = self.taker.model, self.taker.chances.win, self.analysis.double_take
        if not self.is_ending_by_rolls or taken is None or not 0 < wins < 0.5 or self.take_ends_cube_play:
            return None
        loss, win = model.ends(self.stake, Owner.ROLLER)
        with_the_cube = (model.stakes.from_equity(-taken, self.cube) - loss) / (win - loss)
        dead = model.played_out_take_point(self.cube, self.stake)
        return dead * wins / with_the_cube if with_the_cube > wins else dead

    @cached_property
    def gammonless_take_point(self) -> float:
        return self._by_the_rolls or self._take_point(CubeModel(self.taker.model.stakes))

    def _take_point(self, model: CubeModel) -> float:
        if self.take_ends_cube_play:
            return model.played_out_take_point(self.cube, self.stake)
        return model.take_point(self.cube)

    @property
    def redouble_is_automatic(self) -> bool:
        return self.stake > 2 * self.cube

    @property
    def take_ends_cube_play(self) -> bool:
        """Whether the solver finds that after a take the game is as good as played out."""
        return self._is_played_out(self.analysis.double_take, self.stake, Owner.OPPONENT)

    @property
    def is_ending_by_rolls(self) -> bool:
        """Whether the chances move in jumps, by whole rolls, which the cube model does not allow for."""
        board = self.roller.board
        return not board.has_contact and Race(board).counts_rolls

    @property
    def taker_may_redouble(self) -> bool:
        """Whether owning the cube is worth something to the taker, beyond an automatic redouble."""
        usable = self.taker.model.stakes.can_use(2 * self.cube)
        return usable and not self.redouble_is_automatic and not self.take_ends_cube_play

    @property
    def is_last_chance(self) -> bool:
        """Whether no later double can matter, as on the last roll of a bear-off."""
        waiting_is_played_out = self._is_played_out(self.analysis.no_double, self.cube, self.owner)
        return self.analysis.method is Method.EXACT and waiting_is_played_out and self.take_ends_cube_play

    def _is_played_out(self, equity: float | None, stake: int, owner: Owner) -> bool:
        model = self.doubler.model
        played_out = model.stakes.to_equity(
            model.played_out(stake, owner)(self.doubler.chances.win), self.cube
        )
        return equity is not None and abs(equity - played_out) < _NEGLIGIBLE
