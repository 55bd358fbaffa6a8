"""A trick played the right way and the wrong way, with the words for the defenders' cards."""

from collections.abc import Callable
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple

from trainer.bridge.suits.cards import ACE, NEXT_SEAT, PARTNER, SEAT_NAMES, Card, card_of
from trainer.bridge.suits.classes.vocabulary import NUMBERS
from trainer.bridge.suits.holding import in_order, rank_name
from trainer.bridge.suits.lines.follower import outcomes
from trainer.bridge.suits.lines.parting import A_FAIR_SHARE, Parting
from trainer.bridge.suits.lines.phrases import card_name
from trainer.bridge.suits.lines.plan import Plan
from trainer.bridge.suits.lines.steps import EIGHT, FINESSES, LOW, Kind, Step, is_honour, is_winner
from trainer.bridge.suits.turn import Turn
from trainer.explain.suits.ideas.holdings import any_of, notation
from trainer.explain.suits.ideas.point import Point, Topic

_MOST_OF_THE_LOSS = 0.6
_MOST_THAT_DROP = 3

Holds = Callable[[str, str], bool]
"""A test of one defender's ranks, given his partner's."""


class Example(NamedTuple):
    words: str
    """Such as "Suppose East has Qxx"."""
    hand: str
    is_all: bool
    """Whether the wrong way loses to no other holding."""
    seat: str
    partners: str
    """The other defender's ranks."""

    def then(self, outcome: str, topic: Topic, first: str = "") -> Point:
        return Point(
            f"{first} {self.words}: {outcome}".lstrip(),
            topic,
            names_every_loss=self.is_all,
            about=SEAT_NAMES[self.seat],
        )

    def card(self, among: str) -> str:
        """The name of his highest card of these."""
        return rank_name(next(rank for rank in self.hand if rank in among))


class Way:
    """One way of playing it."""

    def __init__(self, turn: Turn, step: Step) -> None:
        self.card, self.leader = step.card, step.leader
        self.name = card_name(step.card) if step.card else ""
        self.is_led = step.lead == step.card != LOW
        self.holder = step.leader if self.is_led else PARTNER[step.leader]
        self.onside = NEXT_SEAT[step.leader]
        self.offside = PARTNER[self.onside]
        self.is_a_winner = is_winner(turn, step.card)
        self.is_a_duck = not self.is_a_winner and step.card < EIGHT
        is_a_try = not (self.is_a_winner or self.is_a_duck)
        over, levels = max(turn.hand(PARTNER[step.leader]), default=0), turn.unseen.levels
        self.is_a_finesse = is_a_try and levels[over] > levels[step.card] and step.kind is not Kind.TOWARDS
        """Whether a higher card stays over the defender who plays second."""
        self.goes_through = self.is_a_finesse or (is_a_try and not self.is_led)
        """Whether he has to play before the card is committed."""


class Trick:
    def __init__(self, parting: Parting) -> None:
        self.parting, self.turn, self.layouts = parting, parting.turn, parting.solver.layouts
        self.right, self.wrong = Way(parting.turn, parting.right), Way(parting.turn, parting.wrong)
        equals = parting.turn.equals(parting.wrong.card) if parting.wrong.card else b""
        if played := [card for card in parting.cards_played if card in equals]:
            self.wrong.name = card_name(max(played))
        self.go_the_same_way = self.right.goes_through and self.right.leader == self.wrong.leader
        self.is_the_first = parting.round == 1
        self._out = in_order("".join(parting.every_lie.members[0][0].values()))

    @property
    def is_a_real_choice(self) -> bool:
        """Whether the wrong way has gains of its own worth speaking of."""
        return self.parting.losses.chance > A_FAIR_SHARE * self.parting.gains.chance

    @property
    def tries_later(self) -> list[Step]:
        """The right line's finesses and leads towards an honour, on its main course after this trick."""
        steps = self.parting.plan.steps[1:] if self.parting.plan else []
        return [step for step in steps if step.kind in FINESSES]

    def tries_later_with(self, way: Way) -> bool:
        """Whether the right line comes to this play, or its equal, after all."""
        levels = self.turn.unseen.levels
        return any((s.leader, levels[s.card]) == (way.leader, levels[way.card]) for s in self.tries_later)

    @property
    def ducks_later(self) -> bool:
        return any(step.kind is Kind.DUCK for step in self.parting.later)

    @property
    def tries_twice(self) -> bool:
        """Whether the right line leads through the same defender now and later."""
        return self.right.goes_through and self.right.leader in [step.leader for step in self.tries_later]

    @property
    def first_try(self) -> Way | None:
        """The right line's first lead through a defender, on this trick or a later one."""
        if self.right.goes_through:
            return self.right
        return Way(self.turn, self.tries_later[0]) if self.tries_later else None

    @property
    def to_spare(self) -> int | None:
        """Tricks that may still be lost. None where there is no target, or a limit on losers."""
        solver, target = self.parting.solver, self.parting.target
        if not target or not solver.conditions.limits.is_free:
            return None
        return solver.holding.rounds - target - (self.parting.round - 1 - self.turn.won)

    @cached_property
    def leaves_a_guess(self) -> bool:
        """Whether most that the wrong way loses could still be picked up by seeing the cards."""
        solver, gained = self.parting.solver, self.parting.gained
        # Of a line that was not played, it is not known whether an earlier trick has used up the spare one.
        if not self.to_spare or not (self.is_the_first or self.parting.gone):
            return False
        after = (turn for (turn,) in outcomes(Plan(self.parting.wrong), [self.turn]).values())
        lost = reduce(
            or_,
            (solver.fitting(turn, gained) & ~(0 if turn.is_over else solver.ceiling(turn)) for turn in after),
            0,
        )
        return self.layouts.value(lost) <= (1 - _MOST_OF_THE_LOSS) * self.layouts.value(
            solver.fitting(self.turn, gained)
        )

    def out_above(self, low: Card, below: Card = ACE + 1) -> str:
        return "".join(rank for rank in self._out if low < card_of(rank) < below)

    def the_honour(self, ranks: str) -> str:
        """Once one of two equals is gone, a line cannot know which."""
        is_one_of_two = len(ranks) == 1 and self.layouts.group_of(card_of(ranks)).ranks != ranks
        return "the remaining honour" if is_one_of_two and not self.parting.gone else any_of(ranks)

    def drops(self, ranks: str) -> Holds:
        """One of these ranks, so short that it would fall under the higher cards."""
        ducks = sum(step.kind is Kind.DUCK for step in self.parting.later)

        def falls(hand: str, _: str) -> bool:
            top = next((card_of(rank) for rank in hand if rank in ranks), 0)
            ours = sum(card > top for card in self.turn.north + self.turn.south)
            rounds = ours + ducks + len(self.out_above(top))
            return bool(top and ours) and len(hand) <= min(rounds, _MOST_THAT_DROP)

        return falls

    def example(self, seats: str, holds: Holds) -> Example | None:
        """Such a holding that the wrong way loses to, if such holdings are most of its loss.

        The one that was dealt is the most telling, unless it is a freak with a void. Next is the likeliest.
        """
        gains = self.parting.gains
        if not gains.mostly(
            lambda lie: any(holds(lie[s], lie[PARTNER[s]]) for s in seats), _MOST_OF_THE_LOSS
        ):
            return None
        *_, seat, hand, partners = max(
            (
                lie == self.parting.dealt and all(lie.values()),
                any(map(self._is_named, lie[seat])),
                chance,
                seat,
                lie[seat],
                lie[PARTNER[seat]],
            )
            for lie, chance in gains.members
            for seat in seats
            if holds(lie[seat], lie[PARTNER[seat]])
        )
        hand = self._with_the_card_seen(seat, hand)
        # Of equal honours, the example names only one.
        equals = {
            rank
            for each in hand
            if self._is_named(each)
            for rank in self.layouts.group_of(card_of(each)).ranks
        }
        is_all = self.parting.gained.bit_count() == 1 and equals <= set(hand)
        words = f"Suppose {SEAT_NAMES[seat]} {self._holding(seat, hand)}"
        if self._turns_on_the_nine(seat, hand, partners):
            words += f", and {SEAT_NAMES[PARTNER[seat]]} the bare nine"
        return Example(words, hand, is_all, seat, partners)

    def _with_the_card_seen(self, seat: str, hand: str) -> str:
        """Of equal cards, second hand is supposed to hold the one that he has played to this trick."""
        seen = self.parting.second_hand
        if not seen or seat != self.wrong.onside or seen in hand:
            return hand
        equals = [rank for rank in hand if rank in self.layouts.group_of(card_of(seen)).ranks]
        return hand.replace(equals[-1], seen) if equals else hand

    def _turns_on_the_nine(self, seat: str, hand: str, partners: str) -> bool:
        """Whether "Jxxx" would otherwise take in J9xx, which the right play does not pick up."""
        if partners != "9" or not self.is_the_first or self.layouts.group_of(card_of("9")).ranks != "9":
            return False
        return not any(
            len(lie[seat]) == len(hand) and "9" in lie[seat] for lie, _ in self.parting.gains.members
        )

    def _holding(self, seat: str, hand: str) -> str:
        """As it was dealt, like the layouts gained, unless he has played an honour since."""
        spots = "".join(rank if self._is_named(rank) else "x" for rank in hand)
        if not self.is_the_first:
            played = self.parting.played_by(seat)
            if not any(map(self._is_named, played)):
                return f"began with {notation(spots + 'x' * len(played))}"
            return f"has {f'only the {rank_name(hand)}' if len(hand) == 1 else notation(spots)} left"
        if len(hand) == 1:
            return f"has a bare {rank_name(hand)}"
        if hand == self._out:
            return f"has all {NUMBERS[len(hand)]}"
        return f"has {notation(spots)}" + " doubleton" * (len(hand) == 2 and "x" not in spots)

    def _is_named(self, rank: str) -> bool:
        group = self.layouts.group_of(card_of(rank))
        return is_honour(self.layouts, group.card) and card_of(rank) > EIGHT + 1


def has_any(ranks: str, most: int = ACE) -> Holds:
    """One of these ranks, among at most so many cards."""
    return lambda hand, _: len(hand) <= most and bool(set(hand) & set(ranks))


def has_all(ranks: str, fewest: int = 0) -> Holds:
    return lambda hand, _: len(hand) >= fewest and set(ranks) <= set(hand)


def is_long(hand: str, other: str) -> bool:
    return len(hand) > len(other) + 1
