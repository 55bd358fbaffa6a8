"""Finding the plan that is cheapest to say and, taken literally, keeps everything that a line needs.

For each trick the planner tries the few most natural sound steps. It finds a continuation for the play
that everybody expects, sees which other plays that also serves, and covers the rest with conditions.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from trainer.bridge.suits.cards import NO_CARD, PARTNER, TEN, Card
from trainer.bridge.suits.layouts import Results
from trainer.bridge.suits.lines.conditions import Continuation, cases_for
from trainer.bridge.suits.lines.follower import Follower, loudness, most_ordinary, outcomes
from trainer.bridge.suits.lines.plan import Fate, Plan, Replies, Seen
from trainer.bridge.suits.lines.steps import (
    EIGHT,
    FINESSES,
    Kind,
    Step,
    all_steps,
    as_played,
    is_under_an_equal,
)
from trainer.bridge.suits.turn import Turn

Turns = frozenset[Turn]

_STEP_COSTS = {
    Kind.CASH: 2.0,
    Kind.FINESSE: 3.0,
    Kind.TOWARDS: 3.1,
    Kind.RUN: 3.2,
    Kind.TO_WINNER: 3.4,
    Kind.FORCE: 4.0,
    Kind.LEAD_LOW: 5.0,
    Kind.DUCK: 7.0,
    Kind.COVER: 10.0,
    Kind.OVERTAKE: 8.0,
    Kind.OVERTAKE_HONOUR: 5.0,
}
_CROSSING = 2.5
_UNBLOCK = 1.0
_OUT_OF_ORDER = 2.0
_SPOT_CARD_FINESSE = 5.0
_SPECIAL_REPLY = 5.0
_MISNAMED_STEP = 12.0
_CARD_NEVER_PLAYED = 6.0
_WASTED_OVERTRICK = 2.5
_NOT_ALWAYS_A_WINNER = 2.0
_HOLDS_OR_LOSES = 1.5
_THEN_FOR_ONE_FATE = 2.0
_STEPS_TRIED = 3
_FIRST_STEPS_TRIED = 5


class Priced(NamedTuple):
    cost: float
    plan: Plan | None


_FROM_THE_TOP = Priced(0.0, None)


class Planner:
    def __init__(self, follower: Follower, overtricks: Results = 0) -> None:
        """`overtricks` are results that the line could have besides, which a natural plan keeps."""
        self.follower = follower
        self._overtricks = overtricks
        self.plan_for = cache(self._plan_for)

    def plan(self) -> Priced:
        start = self.follower.solver.start
        found = self.plan_for(frozenset([start]), start)
        assert found, "one position always has a plan"
        return found

    def _plan_for(self, turns: Turns, expected: Turn) -> Priced | None:
        """One plan for all these positions, if there is one, worded for the one that a player expects."""
        follower = self.follower
        if follower.works_in(None, turns):
            return _FROM_THE_TOP
        follower.solver.budget.check()
        tried = _FIRST_STEPS_TRIED if expected == follower.solver.start else _STEPS_TRIED
        best = None
        for cost, first in sorted(self._first_tricks(turns, expected), key=lambda pair: pair[0])[:tried]:
            if best and cost >= best.cost:
                break
            rest = _Trick(self, first, turns, expected).continued()
            if rest and (not best or cost + rest.cost < best.cost):
                best = Priced(cost + rest.cost, rest.plan)
        return best

    def _first_tricks(self, turns: Turns, expected: Turn) -> Iterator[tuple[float, Plan]]:
        """Each step that is sound in every position, with its cost."""
        follower = self.follower
        fixed = {follower.fixed[turn] for turn in turns if turn in follower.fixed}
        if len(fixed) > 1:
            return
        for place, step in enumerate(fixed or _steps_to_try(turns, expected)):
            if not all(step.lead_at(turn) for turn in turns):
                continue
            if not all(follower.works(Plan(step), turn) for turn in turns if not turn.unseen.cards):
                continue
            led = [turn.after(step.lead_at(turn)) for turn in turns]
            if all(map(follower.is_sound, led)) and (replies := self._replies(step, led)) is not None:
                first = Plan(step, replies)
                misnamed = as_played(step, turns).kind is not step.kind
                yield self._cost(first, expected) + _NOT_ALWAYS_A_WINNER * misnamed + place / 20, first

    def _replies(self, step: Step, led: list[Turn]) -> Replies | None:
        """Where covering cheaply will not do. None if no one card suits every position."""
        is_sound, usual = self.follower.is_sound, Plan(step)
        replies = []
        for second in sorted({card for turn in led for card in turn.unseen.groups}):
            played = [turn.after(second) for turn in led if second in turn.unseen.groups]
            if all(is_sound(turn.after(usual.reply(turn))) for turn in played):
                continue
            shared = [c for c in played[0].legal_cards() if all(c in t.legal_cards() for t in played)]
            third = next((card for card in shared if all(is_sound(t.after(card)) for t in played)), None)
            if third is None:
                return None
            replies.append((second, third))
        return tuple(replies)

    def _cost(self, first: Plan, expected: Turn) -> float:
        step, follower = first.step, self.follower
        cost = _STEP_COSTS[step.kind] + _SPECIAL_REPLY * len({third for _, third in first.replies})
        cost += _SPOT_CARD_FINESSE * (step.kind in FINESSES and step.card < EIGHT)
        cost += is_under_an_equal(expected, step)
        cost += (
            _cost_with_entries(step, expected) if expected.limits.counts_entries else _UNBLOCK * step.unblocks
        )
        led = expected.after(step.lead_at(expected))
        lowest = led.legal_cards()[0]
        cost += _MISNAMED_STEP * any(second <= lowest for second, _ in first.replies)
        if step.third > step.lead and step.kind is not Kind.TOWARDS:
            low_cards = [card for card in expected.unseen.groups if card < step.third]
            cost += _CARD_NEVER_PLAYED * (not any(follower.is_live(led.after(card)) for card in low_cards))
        # A low lead to a winner beats cashing it only if the winner can be played whatever comes.
        seconds = led.legal_cards() if step.kind is Kind.TO_WINNER else [lowest]
        played = (led.after(second) for second in seconds)
        keeps_overtricks = all(
            follower.solver.can_achieve(turn.after(first.reply(turn)), self._overtricks) for turn in played
        )
        return cost + _WASTED_OVERTRICK * (not keeps_overtricks)


def _cost_with_entries(step: Step, turn: Turn) -> float:
    """Of equally good ways to run a suit, a player takes the top cards first and crashes no honours."""
    partner = turn.hand(PARTNER[step.leader])
    crashes = step.kind is Kind.CASH and not step.third and min(partner, default=NO_CARD) >= TEN
    skips_the_top = step.kind is Kind.CASH and step.lead < TEN and step.lead < max(turn.north + turn.south)
    skips_the_top |= step.kind is Kind.CASH and step.lead < turn.hand(step.leader)[-1]
    crossing = _CROSSING * turn.limits.costs_an_entry(step.leader)
    unblocking = step.unblocks * (_UNBLOCK if step.third >= EIGHT else _SPOT_CARD_FINESSE)
    return crossing + unblocking + _OUT_OF_ORDER * (crashes + skips_the_top)


def _steps_to_try(turns: Turns, expected: Turn) -> list[Step]:
    """A card that is too small to name where the defenders have played low may be worth a lead elsewhere."""
    lowest_left = min(turns, key=lambda turn: (turn.unseen.cards, turn.west_played))
    towards = (step for step in all_steps(lowest_left) if step.kind in (Kind.TOWARDS, Kind.FINESSE))
    return list(dict.fromkeys([*all_steps(expected), *towards]))


class _Trick:
    """One step taken in some positions, and the cheapest way to go on from it."""

    def __init__(self, planner: Planner, first: Plan, turns: Turns, expected: Turn) -> None:
        self._planner = planner
        self._follower = follower = planner.follower
        self._first = first
        reached = outcomes(first, turns)
        self._cards = tuple(sorted({card for seen in reached for card in seen}))
        self._live = {seen: live for seen in sorted(reached) if (live := follower.live(reached[seen]))}
        self._expected = {seen: end for seen, (end,) in sorted(outcomes(first, [expected]).items())}
        self._continuations: dict[Plan | None, Continuation] = {}
        self._note(_FROM_THE_TOP)
        self._hard = frozenset(self._live) - self._continuations[None].serves

    def continued(self) -> Priced | None:
        best = None
        live = frozenset(self._live)
        for cost, plan in sorted(self._main_lines(), key=lambda pair: pair[0]):
            if best and cost >= best.cost:
                break
            unserved = frozenset(s for s in live if s not in self._continuations[plan.by_default(s)].serves)
            if unserved:
                if not self._find_continuations(unserved):
                    continue
                more, cases = cases_for(unserved, live, self._continuations, self._cards, self._tried_card())
                cost, plan = cost + more, plan._replace(cases=cases)
            if not best or cost < best.cost:
                best = Priced(cost, plan)
        return best

    def _tried_card(self) -> Card:
        return NO_CARD if self._first.replies else self._first.step.card

    def _main_lines(self) -> Iterator[tuple[float, Plan]]:
        """What is said without naming a defender's card must be the play when nothing special happens."""
        first = self._first
        holds, loses = (
            [seen for seen in self._expected if first.fate(seen) is fate] for fate in (Fate.HOLDS, Fate.LOSES)
        )
        yield 0.0, first
        if not (holds and loses):
            for rest in self._after(self._quietest(holds or loses or list(self._expected))):
                yield rest.cost, first._replace(then=rest.plan)
            return
        lowest = min(loudness((second, NO_CARD)) for second, _ in loses)
        loses = [seen for seen in loses if loudness((seen[0], NO_CARD)) == lowest]
        held, lost = self._after(self._quietest(holds)), self._after(self._likeliest_hard(loses))
        for if_held in (_FROM_THE_TOP, *held):
            for if_lost in (_FROM_THE_TOP, *lost):
                if if_held.plan and if_held.plan == if_lost.plan:
                    yield if_held.cost, first._replace(then=if_held.plan)
                elif said := bool(if_held.plan) + bool(if_lost.plan):
                    cost = if_held.cost + if_lost.cost + _HOLDS_OR_LOSES * said
                    yield cost, first._replace(held=if_held.plan, lost=if_lost.plan)
        # "Then" must make sense whichever way the trick goes, unless that way nothing is left to play for.
        for options, others, other_plays in ((held, lost, loses), (lost, held, holds)):
            for cost, plan in options:
                if others and set(other_plays) & self._hard & self._continuations[plan].serves:
                    yield cost, first._replace(then=plan)
                elif not any(seen in self._live for seen in other_plays):
                    yield cost + _THEN_FOR_ONE_FATE * (options is lost), first._replace(then=plan)

    def _quietest(self, plays: list[Seen]) -> Seen | None:
        return min(plays, key=lambda seen: (loudness(seen), -self._stake(seen)), default=None)

    def _likeliest_hard(self, plays: list[Seen]) -> Seen | None:
        hard = [seen for seen in plays if not self._follower.works(None, self._expected[seen])]
        return max(hard, key=self._stake, default=None)

    def _stake(self, seen: Seen) -> int:
        return self._follower.stake(self._expected[seen])

    def _after(self, seen: Seen | None) -> list[Priced]:
        """Plans for the expected position after these cards, alone and together with others like it."""
        if seen is None or not self._follower.is_live(expected := self._expected[seen]):
            return []
        fate = self._first.fate
        found = {self._planner.plan_for(frozenset([expected]), expected): None}
        for is_alike in (seen.__eq__, lambda other: fate(other) is fate(seen), lambda _: True):
            turns = self._alike(expected, is_alike)
            if not any(rest and self._follower.works_in(rest.plan, turns) for rest in found):
                found[self._planner.plan_for(turns, expected)] = None
        return [self._note(rest) for rest in found if rest and rest.plan]

    def _alike(self, turn: Turn, is_alike: Callable[[Seen], bool]) -> Turns:
        """The positions after such plays in which declarer has the same cards as in this one."""
        turns = (other for seen, live in self._live.items() if is_alike(seen) for other in live)
        return frozenset(t for t in turns if (t.north, t.south) == (turn.north, turn.south))

    def _find_continuations(self, unserved: frozenset[Seen]) -> bool:
        """Whether every one of these plays has a continuation. One that serves several is looked for too."""
        for seen in sorted(unserved & self._hard, key=loudness):
            if any(seen in each.serves for each in self._continuations.values()):
                continue
            expected = most_ordinary(self._live[seen])
            alone = self._planner.plan_for(self._live[seen], expected)
            if not alone:
                return False
            self._note(alone)
            for is_alike in (
                unserved.__contains__,
                lambda other, second=seen[0]: other[0] == second,
                lambda other, fourth=seen[1]: other[1] == fourth and other in unserved,
            ):
                turns = self._alike(expected, is_alike)
                is_served = self._follower.works_in(alone.plan, turns)
                if not is_served and (together := self._planner.plan_for(turns, most_ordinary(turns))):
                    self._note(together)
        return True

    def _note(self, rest: Priced) -> Priced:
        if rest.plan not in self._continuations:
            serves = (seen for seen, live in self._live.items() if self._follower.works_in(rest.plan, live))
            self._continuations[rest.plan] = Continuation(rest.cost, frozenset(serves))
        return rest
