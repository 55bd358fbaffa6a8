"""The reason for a cube action in about 60 words: the board, the reply, the double, and then the score."""

from __future__ import annotations

from typing import NamedTuple

from trainer.backgammon.analysis import DOUBLE_PASS, Action
from trainer.backgammon.checker_play import ways
from trainer.backgammon.cube_model import Gammons
from trainer.backgammon.market import Market
from trainer.backgammon.match_equity import has_free_drop
from trainer.backgammon.position import Owner, Score
from trainer.english import percent
from trainer.explain.cube import market_words
from trainer.explain.cube.arguments import Argument, clauses, ranked
from trainer.explain.cube.assets import arguments_for
from trainer.explain.cube.decision import MANY_GAMMONS, Decision
from trainer.explain.cube.market_words import EXCHANGES, in_36, named, rolls_text
from trainer.explain.cube.next_roll import Group, Kind
from trainer.explain.cube.race_words import race_reason
from trainer.explain.cube.score_words import ScoreReason
from trainer.explain.cube.taking import GAMMONS_COUNT, Count, gammons_cost, take_count
from trainer.explain.cube.themes import Theme, Topic
from trainer.explain.cube.threats import borne_out, counterplay, crash, stressed, threat
from trainer.explain.cube.wording import YOU, double_word, sentence
from trainer.explain.figures import Mark

MOST_WORDS = 74
# The priority that an argument must have where a side is short of them, and otherwise.
_WORTH_SAYING, _WORTH_ADDING = 2.0, 3.0
_A_CAUSE, _DECISIVE = 5.0, 7.5
"""The priority from which an argument is given as the cause of a take, and as a risk of playing on."""
_WORTH_AN_UNDERDOG = 4.6
_UNDERDOG = 0.485
# In equity. Where playing on is worth less than this, nobody needs telling to cash.
_TEMPTING = 0.93
_NEARLY_WON = 0.75
_FEW_LOSERS = 6
# In equity. A money double that is this wrong is not a question of market losers.
_THE_SCORE = 0.12
# In equity, for each market loser on average.
_BY_FAR = 0.35
_EASY_TAKE = 0.08
_REPEATED_BY = {
    Theme.RACE_LEAD: (Theme.CLOSE_RACE,),
    Theme.CLOSE_RACE: (Theme.CLOSE_RACE, Theme.RACE_LEAD),
    Theme.BETTER_BOARD: (Theme.OPEN_POINTS,),
    Theme.ZONE: (Theme.THIN_ATTACK,),
    Theme.NEARLY_HOME: (Theme.TO_CLEAR,),
    Theme.LITTLE_CONTACT: (Theme.TO_CLEAR,),
}
"""The taker's arguments that would only repeat each of the doubler's."""
_TWO_AWAY_EACH = Score(2, 2)


class Reason(NamedTuple):
    text: str
    marks: tuple[Mark, ...]
    """The checkers that it names."""
    score: ScoreReason
    told: tuple[Argument, ...] = ()
    assets: tuple[Argument, ...] = ()
    """All of the doubler's arguments, told or not, the weightiest first."""
    hopes: tuple[Argument, ...] = ()
    """The taker's."""


def reason_for(decision: Decision) -> Reason:
    roller, analysis, score = decision.roller, decision.analysis, ScoreReason(decision)
    ending = [] if analysis.double_take is None else [_the_double(decision), _the_score(decision, score)]
    if decision.taker.voice == YOU:
        ending.reverse()
    if not analysis.position.board.has_contact:
        board, marks = race_reason(decision)
        return Reason(_joined(board, _the_reply(decision, []), *ending), marks, score)
    chances = analysis.chances
    gammon_share = Gammons.of(chances).gammon * decision.gammons_matter
    counted = borne_out(decision, list(arguments_for(roller, gammon_share)))
    assets = ranked(stressed(decision, [*counted, *crash(decision), *threat(decision)]))
    hopes = ranked([*arguments_for(roller.other), *counterplay(decision)])
    # Where the market is the question, the threat is told with it.
    offered = [
        each for each in assets if each.theme.topic is not Topic.THREAT or not _tells_the_market(decision)
    ]
    for doublers, takers in _allowances(decision):
        pros = _chosen(offered, doublers, needed=2)
        if chances.win < _UNDERDOG:
            pros = [each for each in pros if each.priority >= _WORTH_AN_UNDERDOG]
        # One fact must not argue both ways.
        told = {_REPEATED_BY[each.theme] for each in pros if each.theme in _REPEATED_BY}
        fresh = [each for each in hopes if not any(each.theme in themes for themes in told)]
        if analysis.no_double > DOUBLE_PASS and decision.doubler.voice == YOU:
            fresh = [each for each in fresh if each.priority >= _DECISIVE]
        cons = _chosen(fresh, takers, needed=1 + (chances.win < _UNDERDOG))
        text = _joined(_the_board(decision, pros), _the_reply(decision, cons), *ending)
        if len(text.split()) <= MOST_WORDS:
            break
    marks = tuple(mark for each in (*pros, *cons) for mark in each.marks)
    return Reason(text, marks, score, (*pros, *cons), assets, hopes)


def _tells_the_market(decision: Decision) -> bool:
    analysis, stakes = decision.analysis, decision.doubler.model.stakes
    is_free = analysis.action.doubles and stakes.doubles_free(decision.cube)
    return (
        decision.doubler.voice == YOU and not analysis.action.passes and not is_free and bool(decision.market)
    )


def _allowances(decision: Decision) -> tuple[tuple[int, int], ...]:
    """How many arguments the doubler and the taker get, from the fullest reason to the shortest."""
    analysis = decision.analysis
    if analysis.chances.win < _UNDERDOG:
        return (1, 3), (1, 2)
    return ((3, 1), (2, 1)) if analysis.action.passes else ((3, 2), (2, 2), (2, 1))


def _the_board(decision: Decision, assets: list[Argument]) -> str:
    pronoun, said = decision.doubler.voice.pronoun, clauses(assets)
    if decision.analysis.chances.win < _UNDERDOG:
        return sentence(f"{pronoun} are the underdog{f', although {said}' if said else ''}")
    return sentence(said or f"{pronoun} have little on the board but the roll")


def _chosen(arguments: list[Argument], most: int, needed: int) -> list[Argument]:
    worth_it = (
        each
        for place, each in enumerate(arguments)
        if each.priority >= (_WORTH_SAYING if place < needed else _WORTH_ADDING)
    )
    return list(worth_it)[:most]


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _the_reply(decision: Decision, hopes: list[Argument]) -> str:
    """What the taker has, and whether it is enough."""
    analysis, voice, hope = decision.analysis, decision.taker.voice, clauses(hopes)
    if analysis.double_take is None:
        return _joined(hope and sentence(f"but {hope}"), no_decision_reason(decision))
    mood = "" if analysis.action.doubles else "would "
    if analysis.action.passes:
        verdict = "pass" if voice == YOU else f"they {mood or 'must '}pass"
        return sentence(f"{f'though {hope}, ' if hope else ''}{_wins(decision)}, so {verdict}")
    count = take_count(decision)
    is_easy = count is not None and count.have - count.need >= _EASY_TAKE
    verdict = "beaver" if analysis.beaver else "take easily" if is_easy else "take"
    if voice != YOU:
        verdict = f"they {mood}{verdict}"
    if hopes and hopes[0].priority >= _A_CAUSE:
        return sentence(f"{verdict}, because {hope}: {_wins(decision)}")
    return _joined(
        hope and sentence(f"{'' if analysis.chances.win < _UNDERDOG else 'against that, '}{hope}"),
        sentence(f"{_wins(decision)}, so {verdict}"),
    )


def _wins(decision: Decision) -> str:
    """The taker's wins, against what is needed."""
    analysis, voice, count = decision.analysis, decision.taker.voice, take_count(decision)
    wins, gammons = percent(decision.taker.chances.win, 0), analysis.chances.win_gammon
    if analysis.beaver:
        return f"with {wins} wins and the cube {voice.pronoun} expect to profit"
    if count is None:
        verdict = "too few" if analysis.action.passes else "enough"
        return f"{voice.possessive} {wins} wins are {verdict}{_unusual_cube(decision)}"
    costly = gammons_cost(decision) >= GAMMONS_COUNT
    told_later = analysis.no_double > DOUBLE_PASS and voice != YOU
    price = f", losing {percent(gammons, 0)} gammons," if costly and not told_later else ""
    return f"{voice.pronoun} win {count.held} and{price} need {count.needed}"


def _unusual_cube(decision: Decision) -> str:
    """Why the usual take point points the wrong way."""
    if not decision.taker_may_redouble:
        return ""
    return (
        " when the cube is this hard to use"
        if decision.analysis.action.passes
        else " with a cube this useful"
    )


def _the_double(decision: Decision) -> str:
    """The one who is doubled is told only if the double was a mistake."""
    analysis = decision.analysis
    if decision.doubler.voice == YOU:
        return double_reason(decision)
    if analysis.no_double - (analysis.doubled or 0) < 0.04:
        return ""
    return f"They should have {'played on for the gammon' if analysis.no_double > DOUBLE_PASS else 'waited'}."


def double_reason(decision: Decision) -> str:
    """Why it is or is not a double, told to the player on roll."""
    analysis, word, market = decision.analysis, double_word(decision.cube), decision.market
    action, stakes = analysis.action, decision.doubler.model.stakes
    if action in (Action.TOO_GOOD_PASS, Action.TOO_GOOD_TAKE):
        return _playing_on(decision, market)
    if action.doubles and stakes.score and stakes.score.post_crawford:
        return _after_crawford(decision, market)
    if action.doubles and stakes.doubles_free(decision.cube):
        return f"A loss already costs you the match, so the {word} risks nothing."
    if action is Action.DOUBLE_PASS:
        return _cashing(decision, market)
    verdict = f"{word} now" if action.doubles else f"no {word}"
    if decision.is_last_chance:
        wager = decision.doubler.model.doubling_wager(decision.cube, decision.owner, decision.stake)
        count = Count(wager.break_even, analysis.chances.win)
        if count.is_enough == action.doubles:
            return f"There is no later turn, and a {word} needs {count.needed} wins: {verdict}."
    if action.doubles and stakes.score == _TWO_AWAY_EACH:
        return "At 2-away each the cube will be turned anyway, so double before you can lose your market."
    if market:
        return f"{_market(decision, market)}: {verdict}."
    if action.doubles:
        return f"After your best rolls they would pass, so {verdict}."
    return f"Your good rolls lose your market by too little to pay for the bad ones: {verdict}."


def _market(decision: Decision, market: Market) -> str:
    count, doubles = in_36(market.losers), decision.analysis.action.doubles
    if not count:
        return "Hardly any roll loses your market" + ", but the cube costs you next to nothing" * doubles
    lose = f"about {rolls_text(count)} lose{'s' * (count == 1)} your market"
    if not any(roll.play.moves for roll in market.rolls):
        lose = f"you cannot move, but about {count} of their 36 replies lose your market"
    elif not decision.roller.board.has_contact and (big := market_words.big_rolls(market)):
        lose += f", led by the {big}"
    elif good := _threat_behind(decision, market):
        does = f"You {good.words} with {good.dice}"
        if not doubles and 2 * count <= good.count:
            return f"{does}, but even then they can mostly take; only {lose}"
        is_rare = not doubles and count <= _FEW_LOSERS
        lose = f"{lose}, mostly those that {good.words}" if is_rare else f"{does}, and {lose}"
    else:
        lose += f", led by {named(market_words.market_losers(market), min(count, 3))}"
    if doubles:
        by_far = market.gain * EXCHANGES / market.losers >= _BY_FAR
        few = ", by a wide margin" if by_far else ", while the rest cost little"
        return f"{lose[0].upper()}{lose[1:]}{few if count <= _FEW_LOSERS + 2 else ''}"
    if count <= _FEW_LOSERS:
        return f"Only {lose}"
    if decision.money.action is not Action.NO_DOUBLE_TAKE and market.cost - market.gain > _THE_SCORE:
        return f"{lose[0].upper()}{lose[1:]}, but the score matters far more"
    if market.gain > market.cost:
        return f"{lose[0].upper()}{lose[1:]}, but the best would make you too good, glad to have waited"
    return f"{lose[0].upper()}{lose[1:]}, but by too little to pay for the rest"


def _threat_behind(decision: Decision, market: Market) -> Group | None:
    """The roller's good rolls, if they hold most of the market losers."""
    good = decision.next_roll and decision.next_roll.good
    if not good or not good.is_common or (good.does(Kind.ENTER) and good.count > 20):
        return None
    among = sum(ways(market.rolls[place].dice) * market.rolls[place].losers for place in good.rolls)
    return good if 2 * among >= market.losers else None


def _after_crawford(decision: Decision, market: Market | None) -> str:
    if has_free_drop(decision.taker.model.stakes, decision.cube):
        return "Double at once: it risks nothing, and each roll helps them to judge their free drop."
    if decision.analysis.action.passes or (market and in_36(market.losers)):
        return "Double now: it risks nothing, and gammons could soon give them a correct pass."
    return (
        "The double risks nothing. At an odd score they have no free drop, so it may wait, hoping for a "
        "wrong pass, until gammons threaten."
    )


def _cashing(decision: Decision, market: Market | None) -> str:
    chances, word = decision.analysis.chances, double_word(decision.cube)
    if (
        decision.doubler.model.jacoby
        and decision.owner is Owner.CENTRE
        and chances.win_gammon >= MANY_GAMMONS
    ):
        return "Double: under the Jacoby rule no gammon counts until the cube is turned."
    if (
        chances.win_gammon < MANY_GAMMONS
        or chances.win < _NEARLY_WON
        or decision.analysis.no_double < _TEMPTING
    ):
        return f"{word.capitalize()} and cash."
    gammons, losses = percent(chances.win_gammon, 0), percent(1 - chances.win, 0)
    if not _gammons_outweigh_losses(decision):
        return (
            f"{word.capitalize()} and cash: playing on, {gammons} gammons would not pay for {losses} losses."
        )
    if market and (hurt := in_36(EXCHANGES - market.losers)):
        return f"{word.capitalize()} and cash: about {rolls_text(hurt)} would give them a take next turn."
    return (
        f"{word.capitalize()} and cash: {gammons} gammons do not quite pay for the risk of the next exchange."
    )


def _playing_on(decision: Decision, market: Market | None) -> str:
    chances = decision.analysis.chances
    prize = f"Too good: play on for your {percent(chances.win_gammon, 0)} gammons"
    if market is None or not decision.analysis.action.passes:
        if _gammons_outweigh_losses(decision):
            return f"{prize}, which outweigh the losses."
        return f"{prize}, keeping the cube to cash with if they fade."
    if not (hurt := in_36(EXCHANGES - market.losers)):
        return f"{prize}, as hardly any exchange could stop you cashing next turn."
    worst = named(market_words.cash_losers(market))
    if hurt <= _FEW_LOSERS:
        return f"{prize}, as only about {rolls_text(hurt)} would cost you the cash (worst: {worst})."
    return f"{prize}, though about {rolls_text(hurt)} would cost you the cash (worst: {worst})."


def _gammons_outweigh_losses(decision: Decision) -> bool:
    """Whether playing to the end with no cube beats cashing."""
    model = decision.doubler.model
    return model.played_out(decision.cube, decision.owner)(decision.analysis.chances.win) > model.stakes.win(
        decision.cube
    )


def _the_score(decision: Decision, reason: ScoreReason) -> str:
    taker, score = decision.taker, decision.analysis.position.score
    if score is None or not score.post_crawford:
        return reason.sentence()
    if taker.voice != YOU:
        return ""
    if has_free_drop(taker.model.stakes, decision.cube):
        return (
            f"This is your free drop: from {score.away}-away or {score.away - 1}-away they need as many "
            "doubled wins, so pass whenever you are the underdog."
        )
    if decision.cube > 1:
        return ""
    return (
        f"There is no free drop: a pass leaves them {score.away - 1}-away, needing no more wins than if you "
        "took and lost, so only a gammon can cost you."
    )


def no_decision_reason(decision: Decision) -> str:
    """Why there is nothing to decide."""
    position, doubler = decision.analysis.position, decision.doubler
    if position.score and position.score.crawford:
        cause = "Nobody may double in the Crawford game."
    elif position.owner is Owner.OPPONENT:
        cause = f"{decision.taker.voice.does('own')} the cube, so {doubler.voice.name} cannot double."
    else:
        cause = f"A win already gives {doubler.voice.name} the match, so the cube is dead."
    worth = f"{doubler.voice.does('win')} {percent(doubler.chances.win, 0)} of games from here"
    if position.score:
        match = doubler.model.stakes.from_equity(decision.analysis.no_double, position.cube)
        worth += f", and {percent(match, 0)} of matches"
    return f"{cause} {worth}."
