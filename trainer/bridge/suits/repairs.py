"""Switches that might be added to a plan, and how those that say the same thing are joined."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from trainer.bridge.suits.plan import Plan, Switch
from trainer.bridge.suits.steps import Kind


class Repair(NamedTuple):
    stake: int
    """The weight of the layouts that it may save."""
    round: int
    switch: Switch


def repaired(plan: Plan, repairs: Sequence[Repair], number: int = 0) -> Plan:
    switches = list(plan.switches)
    for repair in repairs:
        if repair.round == number and not any(_overlap(repair.switch, other) for other in switches):
            switches.append(repair.switch)
    return Plan(plan.step, plan.then and repaired(plan.then, repairs, number + 1), tuple(switches))


def merged(repairs: Sequence[Repair]) -> list[Repair]:
    """One switch for all the cards, and then for both defenders, that call for the same play."""
    for_each_seat = _joined(repairs, lambda switch: (switch.seats, _play(switch)))
    return _joined(for_each_seat, lambda switch: (switch.cards, _play(switch)))


def _joined(repairs: Sequence[Repair], key: Callable[[Switch], Hashable]) -> list[Repair]:
    joined: dict[Hashable, Repair] = {}
    for stake, number, switch in repairs:
        so_far, _, first = joined.get(key(switch), Repair(0, number, switch))
        seats, cards = sorted({*first.seats, *switch.seats}), sorted({*first.cards, *switch.cards})
        both = first._replace(seats="".join(seats), cards=tuple(cards))
        joined[key(switch)] = Repair(so_far + stake, number, both)
    return list(joined.values())


def _play(switch: Switch) -> Hashable:
    """The cards that it plays, whatever its steps are called."""
    steps = switch.plan.steps if switch.plan else []
    return switch.reply, tuple((*step[1:], step.kind is Kind.COVER) for step in steps)


def _overlap(one: Switch, other: Switch) -> bool:
    """Two instructions for the same card would contradict each other."""
    return not (set(one.seats).isdisjoint(other.seats) or set(one.cards).isdisjoint(other.cards))
