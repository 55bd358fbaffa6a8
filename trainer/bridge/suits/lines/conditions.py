"""The fewest and plainest conditions that single out the plays which a plan's main line does not serve."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from trainer.bridge.suits.cards import Card
from trainer.bridge.suits.lines.plan import Case, Condition, Plan, Seen

# Costs are in the planner's units, in which cashing a winner costs 2.
_CONDITION = 4.0
_BOTH_DEFENDERS = 5.0
_EACH_CARD = 0.4
_LOWEST_CARDS = 5.0
_SPOT_CARDS = 1.5
_BACK_TO_THE_TOP = 3.0
_NINE = 9


class Continuation(NamedTuple):
    cost: float
    serves: frozenset[Seen]


class _Test(NamedTuple):
    """What one "if" looks for."""

    cost: float
    conditions: tuple[Condition, ...]
    matches: frozenset[Seen]


def cases_for(
    unserved: frozenset[Seen],
    live: frozenset[Seen],
    continuations: Mapping[Plan | None, Continuation],
    cards: tuple[Card, ...],
    tried_card: Card,
) -> tuple[float, tuple[Case, ...]]:
    """Cases that catch every unserved play, and send no live play to a plan that fails there.

    `cards` are those that a defender might play, lowest first. `tried_card` is declarer's.
    """
    tests: dict[frozenset[Seen], _Test] = {}
    for test in _tests(cards, tried_card):
        if test.matches & unserved:
            tests.setdefault(test.matches & live, test)
    options = [
        (matched, test, plan)
        for matched, test in tests.items()
        for plan, continuation in continuations.items()
        if matched <= continuation.serves
    ]
    total = 0.0
    chosen: dict[Plan | None, tuple[Condition, ...]] = {}

    def price(test: _Test, plan: Plan | None) -> float:
        return test.cost + (0 if plan in chosen else continuations[plan].cost or _BACK_TO_THE_TOP)

    while unserved:
        useful = [option for option in options if option[0] & unserved]
        matched, test, plan = min(useful, key=lambda option: price(*option[1:]) / len(option[0] & unserved))
        total += price(test, plan)
        chosen[plan] = chosen.get(plan, ()) + test.conditions
        unserved -= matched
    return total, tuple(Case(conditions, plan) for plan, conditions in chosen.items())


@lru_cache(maxsize=1 << 5)
def _tests(cards: tuple[Card, ...], tried_card: Card) -> list[_Test]:
    """Cheapest first."""
    plays = list(product(cards, cards))
    tests = [
        _Test(cost, conditions, frozenset(p for p in plays if any(c.matches(p) for c in conditions)))
        for cost, conditions in _conditions(cards, tried_card)
    ]
    return sorted(tests, key=lambda test: test.cost)


def _conditions(cards: tuple[Card, ...], tried_card: Card) -> Iterator[tuple[float, tuple[Condition, ...]]]:
    runs = {
        cards[start:end]: _EACH_CARD * (end - start)
        + (_LOWEST_CARDS if start == 0 else _SPOT_CARDS if cards[start] < _NINE else 0)
        for start in range(len(cards))
        for end in range(start + 1, len(cards) + 1)
    }
    below = tuple(card for card in cards if card < tried_card)
    for run, cost in runs.items():
        if run[0] > tried_card and below:
            yield _CONDITION + cost - 0.1, (Condition(below, run),)  # "If it loses to the king"
        yield _CONDITION + cost, (Condition(second=run),)
        yield _CONDITION + cost, (Condition(fourth=run),)
        yield _CONDITION + cost + 0.1, (Condition(second=run), Condition(fourth=run))
    for (second, cost), (fourth, more) in product(runs.items(), repeat=2):
        if len(second) == 1 or len(fourth) == 1:
            yield _CONDITION + _BOTH_DEFENDERS + cost + more, (Condition(second, fourth),)
