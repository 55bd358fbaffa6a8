"""The defenders' cards that an idea speaks of, and claims about who holds them."""

from itertools import dropwhile, takewhile
from typing import NamedTuple

from trainer.bridge.suits.cards import NEXT_SEAT, PARTNER, SEAT_NAMES, TEN, Card, card_of
from trainer.bridge.suits.classes.vocabulary import NUMBERS
from trainer.bridge.suits.holding import RANKS, in_order, rank_name
from trainer.bridge.suits.lines.contrast import Claim, Lie, Lies, Study
from trainer.bridge.suits.lines.steps import Step, is_honour
from trainer.english import listed


class Held(NamedTuple):
    words: str
    """Such as "the king" or "a singleton queen"."""
    claim: Claim


class Through:
    """A lead through one defender, who is onside."""

    def __init__(self, study: Study, step: Step) -> None:
        missing = study.solver.holding.missing
        self.seat = NEXT_SEAT[step.leader]
        self.other_seat = PARTNER[self.seat]
        self.onside, self.offside = SEAT_NAMES[self.seat], SEAT_NAMES[self.other_seat]
        self.higher = above(missing, step.card)
        upwards = dropwhile(lambda rank: rank not in missing, above(RANKS, step.card)[::-1])
        self.against = in_order("".join(takewhile(lambda rank: rank in missing, upwards)))
        """The cards just above the one that is tried: with AJ9, the ten for the nine."""

    def has_any(self, ranks: str) -> Claim:
        return lambda lie: any(rank in lie[self.seat] for rank in ranks)

    def has_all(self, ranks: str) -> Claim:
        return lambda lie: all(rank in lie[self.seat] for rank in ranks)

    def is_long(self, lie: Lie) -> bool:
        return len(lie[self.seat]) > len(lie[self.other_seat]) + 1

    def length_in(self, lies: Lies) -> str:
        """Such as "all four", of the layouts in which he is long."""
        lengths = sorted({len(lie[self.seat]) for lie, _ in lies.where(self.is_long).members})
        if not any(lie[self.other_seat] for lie, _ in lies.where(self.is_long).members):
            return f"all {NUMBERS[lengths[0]]}"
        return "length" if lengths[1:] else f"{NUMBERS[lengths[0]]} cards"

    def holding_in(self, lies: Lies) -> Held | None:
        """The most that he can be said to hold in nearly all of these layouts."""
        sets = self.higher, self.against
        options = [Held(all_of(ranks), self.has_all(ranks)) for ranks in sets if len(ranks) < 3]
        options += [Held(any_of(ranks), self.has_any(ranks)) for ranks in sets[::-1] if len(ranks) == 2]
        return next((held for held in options if lies.mostly(held.claim)), None)


def above(ranks: str, card: Card) -> str:
    return "".join(rank for rank in ranks if card_of(rank) > card)


def honours(study: Study) -> str:
    """Those that are missing."""
    layouts = study.solver.layouts
    return "".join(group.ranks for group in layouts.groups if is_honour(layouts, group.card))


def all_of(ranks: str) -> str:
    return f"{'both ' * (len(ranks) == 2)}the {listed(map(rank_name, ranks))}"


def any_of(ranks: str) -> str:
    return f"the {listed(map(rank_name, ranks), 'or')}"


def written(tenace: str) -> str:
    return "-".join(tenace).replace("T", "10")


def short_honour(study: Study, lies: Lies, seats: str, ranks: str, most: int) -> Held | None:
    """If in nearly all these layouts one of these defenders has one of these ranks so short."""

    def held(lie: Lie, length: int) -> str:
        return "".join(
            rank for seat in seats if len(lie[seat]) <= length for rank in lie[seat] if rank in ranks
        )

    def is_held(length: int) -> Claim:
        return lambda lie: bool(held(lie, length))

    length = next((length for length in (1, 2)[:most] if lies.mostly(is_held(length))), 0)
    seen = {rank for lie, _ in lies.members for rank in held(lie, length)}
    names = "".join(group.ranks for group in study.solver.layouts.groups if seen & set(group.ranks))
    if not length or (len(names) > 2 and card_of(names[-1]) < TEN):
        return None
    lengths = ["singleton"] * bool(lies.where(is_held(1)).members) + ["doubleton"] * (length == 2)
    what = any_of(names).removeprefix("the ") if len(names) < 3 else "honour"
    return Held(f"a {listed(lengths, 'or')} {what}", is_held(length))


def marked(study: Study, seat: str) -> str:
    """The honours that this defender must have, by what is known."""
    lies = [lie for lie, _ in study.every_lie.members]
    groups = (group.ranks for group in study.solver.layouts.groups if group.card >= TEN)
    return "".join(ranks for ranks in groups if all(ranks in lie[seat] for lie in lies))


def is_a_bad_break(lie: Lie) -> bool:
    return min(map(len, lie.values())) < 2
