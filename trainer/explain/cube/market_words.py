"""The next exchange: the rolls that lose the market or, when too good, the cash."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from trainer.backgammon.analysis import Action
from trainer.backgammon.checker_play import ways
from trainer.backgammon.market import Market, RollOutcome
from trainer.english import listed
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.wording import YOU, double_word, signed
from trainer.explain.figures import Arrow, Figure, Overlay, Paragraph, RollCell, RollGrid, Table

EXCHANGES = 36 * 36
_NAMED, _LISTED = 3, 6
# The share of the market-losing exchanges that a class of rolls must hold to stand for them.
_MOSTLY = 0.75
# In replies of 36. A roll that matters after fewer is not named.
_OFTEN = 7


def in_36(exchanges: int) -> int:
    return round(exchanges / 36)


def takes_next_turn(market: Market) -> int:
    """In 36: how often the next exchange leaves a take."""
    return in_36(EXCHANGES - market.losers)


def rolls_text(count: int) -> str:
    return "1 roll in 36" if count == 1 else f"{count} rolls in 36"


def dice_text(roll: RollOutcome) -> str:
    return "{}{}".format(*roll.dice)


def market_losers(market: Market) -> list[RollOutcome]:
    """The rolls that most often lose the market, the strongest first."""
    most = max(roll.losers for roll in market.rolls)
    likely = [roll for roll in market.rolls if roll.losers >= max(most / 2, _OFTEN)]
    return sorted(likely, key=lambda roll: (-roll.losers, -roll.double_take))


def cash_losers(market: Market) -> list[RollOutcome]:
    """The rolls after which the opponent can most often take next turn, the worst first."""
    most = max(36 - roll.losers for roll in market.rolls)
    likely = [roll for roll in market.rolls if 36 - roll.losers >= max(most / 2, _OFTEN)]
    return sorted(likely, key=lambda roll: (roll.losers, roll.no_double))


def named(rolls: Sequence[RollOutcome], most: int = _NAMED) -> str:
    """The first few, and those after them that are just as good or bad."""
    last = rolls[:most][-1]
    alike = [
        roll
        for roll in rolls[most:]
        if roll.losers == last.losers and abs(roll.double_take - last.double_take) < 0.005
    ]
    if len(alike) > most:
        return f"{', '.join(map(dice_text, rolls[:most]))} and others"
    return listed(map(dice_text, (*rolls[:most], *alike)))


def big_rolls(market: Market, only_doubles: bool) -> str:
    """The smallest class of rolls that holds nearly all the market losers, if it is not most rolls."""

    def pips(roll: RollOutcome) -> int:
        return sum(roll.dice) * (3 - ways(roll.dice))

    classes = {"doubles": [roll for roll in market.rolls if ways(roll.dice) == 1]}
    for least in () if only_doubles else range(12, 6, -1):
        classes[f"rolls of {least} pips or more"] = [roll for roll in market.rolls if pips(roll) >= least]
    for name, rolls in classes.items():
        # Where small doubles do as well as big rolls, it is not pips that count.
        is_about_pips = name == "doubles" or all(roll in rolls for roll in market_losers(market)[:_LISTED])
        if is_about_pips and sum(ways(roll.dice) * roll.losers for roll in rolls) >= _MOSTLY * market.losers:
            return name
    return ""


def market_summary(decision: Decision) -> str:
    """How many rolls, which ones, and what the wrong action costs. Empty without a market."""
    market, analysis = decision.market, decision.analysis
    if market is None:
        return ""
    rolls = cash_losers(market) if analysis.action.passes else market_losers(market)
    which = (
        f", most often {named(rolls, _LISTED)}"
        if rolls and _count(decision, market) and rolls[0].play.moves
        else ""
    )
    return f"{_title(decision, market)}{which}. {_price(decision)}"


def market_figures(decision: Decision) -> Iterator[Figure]:
    if (market := decision.market) is None:
        return
    doubler, playing_on = decision.doubler.voice, decision.analysis.action.passes
    cells = tuple(_cell(decision, roll, playing_on) for roll in market.rolls)
    key = (
        f"Under each roll: after how many of the 36 replies {decision.taker.voice.pronoun} "
        f"{'could take' if playing_on else 'would pass'} next turn."
    )
    numbering = "" if doubler == YOU else " Plays use your opponent's point numbers."
    yield RollGrid(_title(decision, market), cells, key + numbering, (doubler == YOU) != playing_on)
    yield Paragraph(_price(decision)) if playing_on else _balance(decision, market)


def _count(decision: Decision, market: Market) -> int:
    return takes_next_turn(market) if decision.analysis.action.passes else in_36(market.losers)


def _title(decision: Decision, market: Market) -> str:
    voice, playing_on = decision.doubler.voice, decision.analysis.action.passes
    count = _count(decision, market)
    rolls = f"about {rolls_text(count)}" if count else "hardly any roll"
    if not any(roll.play.moves for roll in market.rolls):
        rolls = f"about {count} replies in 36" if count else "hardly any reply"
    if playing_on:
        return f"Playing on, {rolls} would cost {voice.object} the cash"
    return f"Waiting, {rolls} would lose {voice.possessive} market"


def _price(decision: Decision) -> str:
    analysis = decision.analysis
    gain = (analysis.doubled or 0) - analysis.no_double
    if analysis.action is Action.TOO_GOOD_PASS:
        return f"Playing on is worth {-gain:.3f} more than cashing."
    wrong = "Waiting" if analysis.action.doubles else f"The {double_word(decision.cube)}"
    return f"{wrong} costs {abs(gain):.3f}."


def _cell(decision: Decision, roll: RollOutcome, playing_on: bool) -> RollCell:
    counted = 36 - roll.losers if playing_on else roll.losers
    sign = 1 if decision.doubler.voice == YOU else -1
    equities = f"Your equity is then {signed(sign * roll.no_double, 2)} with no {double_word(decision.cube)}"
    if not playing_on:
        equities += f", and {signed(sign * roll.double_take, 2)} after a take"
    arrows = tuple(Arrow(True, move.source, move.target) for move in roll.play.moves)
    return RollCell(
        roll.dice, counted, f"{equities}.", Overlay(arrows=arrows, caption=f"{dice_text(roll)}: {roll.play}")
    )


def _balance(decision: Decision, market: Market) -> Table:
    word, net = double_word(decision.cube), market.gain + market.too_good - market.cost
    rows = [("Gains when the market is lost", signed(market.gain))]
    if market.too_good <= -0.0005:
        rows.append(("Loses when it becomes too good", signed(market.too_good)))
    rows.append(("Costs after the other exchanges", signed(-market.cost)))
    rows.append((f"{'Waiting' if net >= 0 else f'The {word}'} costs", f"{abs(net):.3f}"))
    whose = decision.doubler.voice.possessive.capitalize()
    return Table(f"{whose} {word} now, against waiting a turn", ("", "Equity"), tuple(rows), (len(rows) - 1,))
