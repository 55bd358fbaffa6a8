"""The next exchange: the rolls that lose the market or, when too good, the cash."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from trainer.backgammon.analysis import Action
from trainer.backgammon.checker_play import ways
from trainer.backgammon.features import (
    BACK,
    HOME,
    MIDPOINT,
    anchors,
    checkers_on,
    in_contact,
    points_to_clear,
)
from trainer.backgammon.market import Market, RollOutcome
from trainer.english import listed
from trainer.explain.cube.arguments import View
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.wording import YOU, double_word, signed
from trainer.explain.figures import Arrow, Figure, Overlay, Paragraph, RollCell, RollGrid, Table

EXCHANGES = 36 * 36
_NAMED, _LISTED = 3, 6
# The share of the market-losing exchanges that must do the same thing for it to be called the threat.
_MOSTLY = 0.75


def in_36(exchanges: int) -> int:
    return round(exchanges / 36)


def rolls_text(count: int) -> str:
    return "1 roll in 36" if count == 1 else f"{count} rolls in 36"


def dice_text(roll: RollOutcome) -> str:
    return "{}{}".format(*roll.dice)


def market_losers(market: Market) -> list[RollOutcome]:
    """The rolls that most often lose the market, the strongest first."""
    most = max(roll.losers for roll in market.rolls)
    likely = [roll for roll in market.rolls if roll.losers and 2 * roll.losers >= most]
    return sorted(likely, key=lambda roll: (-roll.losers, -roll.double_take))


def cash_losers(market: Market) -> list[RollOutcome]:
    """The rolls after which the opponent can most often take next turn, the worst first."""
    most = max(36 - roll.losers for roll in market.rolls)
    likely = [roll for roll in market.rolls if roll.losers < 36 and 2 * (36 - roll.losers) >= most]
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


def threat(roller: View, market: Market) -> str:
    """What the roller does in nearly all market losers, such as "hitting or escaping"; else empty."""
    if not roller.board.has_contact:
        return _big_rolls(market)
    deeds = [
        (dict(_deeds(roller, roll)), ways(roll.dice) * roll.losers / market.losers) for roll in market.rolls
    ]

    def share(*kinds: str) -> float:
        return sum(weight for done, weight in deeds if not done.keys().isdisjoint(kinds))

    kinds = sorted({kind for done, _ in deeds for kind in done}, key=lambda kind: (-share(kind), kind))
    if kinds and share(kinds[0]) >= _MOSTLY and (len(kinds) == 1 or share(kinds[1]) < _MOSTLY):
        details: Counter[str] = Counter()
        for done, weight in deeds:
            details[done.get(kinds[0], "")] += round(1000 * weight) * (kinds[0] in done)
        [(detail, most)] = details.most_common(1)
        return detail if most >= 1000 * _MOSTLY * share(kinds[0]) else kinds[0]
    return f"{kinds[0]} or {kinds[1]}" if len(kinds) > 1 and share(*kinds[:2]) >= _MOSTLY else ""


def _big_rolls(market: Market) -> str:
    """The smallest class of rolls that holds nearly all the market losers, if it is not most rolls."""

    def pips(roll: RollOutcome) -> int:
        return sum(roll.dice) * (3 - ways(roll.dice))

    classes = {"rolling a double": [roll for roll in market.rolls if ways(roll.dice) == 1]}
    for least in range(12, 6, -1):
        classes[f"rolling {least} pips or more"] = [roll for roll in market.rolls if pips(roll) >= least]
    for name, rolls in classes.items():
        if sum(ways(roll.dice) * roll.losers for roll in rolls) >= _MOSTLY * market.losers:
            return name
    return ""


def _deeds(roller: View, roll: RollOutcome) -> Iterator[tuple[str, str]]:
    """What a play does, each in general and in detail."""
    before, other = roller.own, roller.other.own
    after, _ = roll.play.sides_after(roller.board)
    if hits := [move.target for move in roll.play.moves if move.hits]:
        points_on_it = any(point in HOME and after[point] >= 2 for point in hits)
        yield "hitting", "pointing on a blot" if points_on_it else f"hitting on {roller.point(hits[0])}"
    if checkers_on(after, BACK) < checkers_on(before, BACK) and not any(point >= MIDPOINT for point in hits):
        yield "escaping", "escaping"
    outside = points_to_clear(before, other)
    if not roller.back and outside and not after[outside[-1]] and (anchors(other) or not roller.other.back):
        yield "clearing a point", f"clearing {roller.point(outside[-1])}"
    elif made := [
        p
        for p in range(1, 10)
        if before[p] < 2 <= after[p] and p in in_contact(before, other) and p not in hits
    ]:
        yield "making a point", f"{'covering' if before[made[-1]] else 'making'} {roller.point(made[-1])}"
    if not anchors(before) and anchors(after):
        yield "anchoring", "anchoring"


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
    return in_36(EXCHANGES - market.losers if decision.analysis.action.passes else market.losers)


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
