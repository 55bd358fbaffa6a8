"""What to say about a show-out.

Every card is then known, so a line is exact without a word on it. But where much of its chance rests on a
marked finesse, a book would mention that.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from trainer.bridge.suits.cards import NEXT_SEAT, NO_CARD, PARTNER
from trainer.bridge.suits.lines.follower import Follower, trick
from trainer.bridge.suits.lines.phrases import card_name
from trainer.bridge.suits.lines.plan import Plan, Seen
from trainer.bridge.suits.lines.steps import EIGHT, FINESSES, Kind, Step, all_steps
from trainer.bridge.suits.turn import Turn

_WORTH_A_WORD = Fraction(15, 1000)


class ShowOut(NamedTuple):
    rounds: tuple[int, ...]
    """From 0."""
    seat: str
    reply: str
    """What third hand does, where the show-out changes it."""
    step: Step
    chance: Fraction


def show_outs(follower: Follower, plan: Plan | None) -> list[ShowOut]:
    """Those on the main line after which carrying on regardless would cost, the likeliest first."""
    finder = _Finder(follower)
    found: list[ShowOut] = []
    turns, number = frozenset([follower.solver.start]), 0
    while plan and turns:
        if plan.step.kind is not Kind.DUCK:
            found += finder.at(plan, turns, number)
        turns = follower.routes(plan, turns).get(plan.then, frozenset())
        plan, number = plan.then, number + 1
    alike: dict[tuple[str, str, Step], ShowOut] = {}
    for each in found:
        key = each.seat, each.reply, each.step
        if earlier := alike.get(key):
            each = each._replace(rounds=earlier.rounds + each.rounds, chance=earlier.chance + each.chance)
        alike[key] = each
    worth_a_word = (each for each in alike.values() if each.chance >= _WORTH_A_WORD)
    return sorted(worth_a_word, key=lambda each: -each.chance)


class _Finder:
    def __init__(self, follower: Follower) -> None:
        self._follower = follower
        self._works_regardless = follower.works_regardless

    def at(self, plan: Plan, turns: frozenset[Turn], number: int) -> Iterator[ShowOut]:
        follower, second = self._follower, NEXT_SEAT[plan.step.leader]
        for seat in (second, PARTNER[second]):
            ends = [
                (seen, end)
                for turn in sorted(turns, key=lambda turn: (turn.unseen.cards, turn.west_played))
                for seen, end in trick(Plan(plan.step, plan.replies), turn)
                if end.void == seat and any(seen)
            ]
            layouts = 0
            for seen, end in ends:
                if not self._works_regardless(plan.after_regardless(seen), end):
                    layouts |= end.layouts
            if not layouts:
                continue
            chance = follower.solver.layouts.value(layouts)
            for reply, reached in self._replies(plan, turns, ends, seat == second):
                live = [end for end in reached if follower.is_live(end)]
                if (step := self._finesse(live)) and (reply or not self._repeats(plan, step)):
                    yield ShowOut((number,), seat, reply, step, chance)
                break

    def _repeats(self, plan: Plan, step: Step) -> bool:
        """Whether the plan takes this finesse anyway, or one with an equal card."""
        levels = self._follower.solver.start.unseen.levels
        return any(
            (other.leader, levels[other.card]) == (step.leader, levels[step.card])
            and (other.kind is not Kind.TOWARDS or step.kind is Kind.TOWARDS)
            for other in plan.steps[:2]
            if other.kind in FINESSES
        )

    def _replies(
        self, plan: Plan, turns: frozenset[Turn], ends: list[tuple[Seen, Turn]], is_second_hand: bool
    ) -> Iterator[tuple[str, list[Turn]]]:
        """Each sound card for third hand, the usual one first, with the positions that it leads to."""
        is_sound = self._follower.is_sound
        if all(is_sound(end) for _, end in ends):
            yield "", [end for _, end in ends]
        if is_second_hand:
            voids = [turn.after(plan.step.lead_at(turn)).after(NO_CARD) for turn in turns]
            for card in sorted(set.intersection(*(set(void.legal_cards()) for void in voids))):
                played = [void.after(card) for void in voids]
                reached = [turn.after(fourth) for turn in played for fourth in turn.legal_cards()]
                if all(map(is_sound, reached)):
                    is_low = card < EIGHT and all(card == void.legal_cards()[0] for void in voids)
                    yield "play low" if is_low else f"play the {card_name(card)}", reached

    def _finesse(self, turns: list[Turn]) -> Step | None:
        """One finesse that is sound in all these positions, and is needed in one."""

        def suits(step: Step, turn: Turn) -> bool:
            is_sound = self._follower.is_sound
            return bool(step.lead_at(turn)) and all(is_sound(end) for _, end in trick(Plan(step), turn))

        needed = [turn for turn in turns if not turn.is_over and not self._works_regardless(None, turn)]
        steps = (step for turn in needed for step in all_steps(turn) if step.kind in FINESSES)
        return next((step for step in steps if all(suits(step, turn) for turn in turns)), None)
