"""Why a position is a double, too good, or not yet one."""

from __future__ import annotations

from statistics import mean

from trainer.backgammon.analysis import DOUBLE_PASS, Action
from trainer.backgammon.checker_play import ways
from trainer.backgammon.market import Market
from trainer.backgammon.match_equity import has_free_drop
from trainer.backgammon.position import Owner, Score
from trainer.english import count_of, percent
from trainer.explain.cube import market_words
from trainer.explain.cube.board.next_roll import Group, Kind
from trainer.explain.cube.decision import MANY_GAMMONS, Decision
from trainer.explain.cube.market_words import EXCHANGES, in_36, named, rolls_text, takes_next_turn
from trainer.explain.cube.roll_words import is_told_in_rolls
from trainer.explain.cube.taking import GAMMONS_COUNT, Count, gammons_cost, is_far_from_a_take
from trainer.explain.cube.wording import YOU, double_word

# In equity. Where playing on is worth less than this, nobody needs telling to cash.
_TEMPTING = 0.9
_NEARLY_WON = 0.75
_FEW_LOSERS = 6
# In equity, for each market loser on average.
_BY_FAR, _NARROWLY = 0.35, 0.14
_A_THIRD, _A_SETBACK = 12, 0.08
_TWO_AWAY_EACH = Score(2, 2)


def the_double(decision: Decision, brief: bool) -> str:
    """The one who is doubled is told only if the double was a mistake."""
    analysis = decision.analysis
    if decision.doubler.voice == YOU:
        return _why_double(decision, brief)
    if analysis.no_double - (analysis.doubled or 0) < 0.02:
        return ""
    return f"They should have {'played on for the gammon' if analysis.no_double > DOUBLE_PASS else 'waited'}."


def _why_double(decision: Decision, brief: bool) -> str:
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
        return f"{_market(decision, market, brief)}: {verdict}."
    if action.doubles:
        return f"After your best rolls they would pass, so {verdict}."
    return f"Your good rolls lose your market by too little to pay for the bad ones: {verdict}."


def _market(decision: Decision, market: Market, brief: bool) -> str:
    count, doubles = in_36(market.losers), decision.analysis.action.doubles
    if not count:
        return "Hardly any roll loses your market" + ", but the cube costs you next to nothing" * doubles
    good = _threat_behind(decision, market)
    lose = _which_lose(decision, market, None if brief else good, brief)
    lose = lose[0].upper() + lose[1:]
    if not doubles and count <= _FEW_LOSERS:
        return lose
    if doubles:
        by_far = market.gain * EXCHANGES / market.losers >= _BY_FAR
        few = ", by a wide margin" if by_far else ", while the rest cost little"
        return lose + few * (count <= _FEW_LOSERS + 2)
    if decision.money.action is not Action.NO_DOUBLE_TAKE and market.cost > market.gain:
        return f"{lose}, but at this score doubling gains less on those than it costs on the rest"
    if market.gain > market.cost:
        return f"{lose}, but the best would make you too good, glad to have waited"
    return f"{lose}, but {_against_doubling(market, decision.analysis.chances.win_gammon)}"


def _which_lose(decision: Decision, market: Market, good: Group | None, brief: bool) -> str:
    count, board = in_36(market.losers), decision.roller.board
    about = "only about" if count <= _FEW_LOSERS and not decision.analysis.action.doubles else "about"
    lose = f"{about} {rolls_text(count)} lose{'s' * (count == 1)} your market"
    leaders = [roll for roll in market_words.market_losers(market) if roll.play.moves]
    if not any(roll.play.moves for roll in market.rolls):
        return f"you cannot move, and {about} {count} of their 36 replies lose your market"
    # With contact, a player who listed the rolls that lose the market would get another count.
    if board.has_contact:
        # Among many, two rolls are nothing special.
        is_led = leaders and not brief and 1 < count <= _A_THIRD + 2
        after = f", most often after {named(leaders, 2)}" if is_led else ""
        if good and 3 * count >= good.count >= count - 3:
            after = f", mostly those that {good.words}"
        return f"counting their replies, {lose}{after}"
    if count > 1 and (big := market_words.big_rolls(market, is_told_in_rolls(decision))):
        return f"{lose}, mostly {big}"
    if count == 1 or not leaders:
        return lose
    # Where most rolls do the same, it is the reply that decides.
    if sum(ways(roll.dice) for roll in leaders) < count - 2:
        return f"counting their replies, {lose}"
    led = "led by" if count > _FEW_LOSERS else "most often after"
    return f"{lose}, {led} {named(leaders, min(count, 3 - brief))}"


def _against_doubling(market: Market, gammons: float) -> str:
    # With many gammons a small gain may mean a huge pass, after which one plays on.
    if gammons < 2 * MANY_GAMMONS and market.gain * EXCHANGES / market.losers < _NARROWLY:
        return "only narrowly, so waiting costs little"
    if min(roll.losers for roll in market.rolls) >= 18:
        return "their best replies would make you regret the cube"
    wins = market.wins_in_order
    if wins and mean(wins) - mean(wins[:_A_THIRD]) >= _A_SETBACK:
        return f"your worst third of rolls win only {percent(mean(wins[:_A_THIRD]), 0)}"
    return "after the rest you would rather not have given up the cube"


def _threat_behind(decision: Decision, market: Market) -> Group | None:
    """The roller's good rolls, if they hold most of the market losers."""
    good = decision.next_roll and decision.next_roll.good
    if not good or not good.is_common or good.count > (20 if good.does(Kind.ENTER) else 27):
        return None
    if good.does(Kind.CLEAR) and any(deed.is_vague for deed in good.deeds):
        return None
    among = sum(ways(market.rolls[place].dice) * market.rolls[place].losers for place in good.rolls)
    return good if 2 * among >= market.losers else None


def _after_crawford(decision: Decision, market: Market | None) -> str:
    if has_free_drop(decision.taker.model.stakes, decision.cube):
        return "Double at once: it risks nothing, and each roll helps them to judge their free drop."
    if decision.analysis.action.passes or (market and in_36(market.losers)):
        return "Double now: it risks nothing, and gammons could soon give them a correct pass."
    return (
        "The double risks nothing, so it is safe now. They have no free drop at an odd score, so you may "
        "wait in the hope of a wrong pass. But double before you threaten a gammon."
    )


def _cashing(decision: Decision, market: Market | None) -> str:
    chances, word = decision.analysis.chances, double_word(decision.cube)
    if decision.doubler.model.jacoby and decision.owner is Owner.CENTRE:
        if chances.win_gammon < max(MANY_GAMMONS, 1 - chances.win):
            return "Double and cash."
        return "Double and cash: under the Jacoby rule, playing on for a gammon is no option."
    if (
        chances.win_gammon < MANY_GAMMONS
        or chances.win < _NEARLY_WON
        or decision.analysis.no_double < _TEMPTING
    ):
        return f"{word.capitalize()} and cash."
    gammons = percent(chances.win_gammon, 0)
    if not _gammons_outweigh_losses(decision):
        return f"{word.capitalize()} and cash: {gammons} gammons are too few to play on for."
    if market and (hurt := takes_next_turn(market)):
        return f"{word.capitalize()} and cash: about {rolls_text(hurt)} would give them a take next turn."
    return (
        f"{word.capitalize()} and cash: {gammons} gammons do not quite pay for the risk of the next exchange."
    )


def _playing_on(decision: Decision, market: Market | None) -> str:
    chances = decision.analysis.chances
    are_told = not is_far_from_a_take(decision) and gammons_cost(decision) >= GAMMONS_COUNT
    prize = (
        f"Too good: play on for {'those' if are_told else f'your {percent(chances.win_gammon, 0)}'} gammons"
    )
    if market is None or not decision.analysis.action.passes:
        if _gammons_outweigh_losses(decision):
            return f"{prize}, which outweigh the losses."
        return f"{prize}, keeping the cube to cash with if they fade."
    if not (hurt := takes_next_turn(market)):
        return f"{prize}, as hardly any exchange could stop you cashing next turn."
    rolls = market_words.cash_losers(market)
    worst = f", most often after {named(rolls, 2)}" if rolls else ""
    if hurt <= _FEW_LOSERS:
        return f"{prize}. They would have a take next turn only about {count_of(hurt, 'time')} in 36{worst}."
    return f"{prize}, though they would have a take next turn about {hurt} times in 36{worst}."


def _gammons_outweigh_losses(decision: Decision) -> bool:
    """Whether playing to the end with no cube beats cashing."""
    model = decision.doubler.model
    return model.played_out(decision.cube, decision.owner)(decision.analysis.chances.win) > model.stakes.win(
        decision.cube
    )
