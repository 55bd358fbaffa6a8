"""The defenders' cards that an idea speaks of, and claims about who holds them."""

from itertools import dropwhile, takewhile
from typing import NamedTuple

from trainer.bridge.suits.cards import EAST, NEXT_SEAT, PARTNER, SEAT_NAMES, TEN, WEST, Card, card_of, rank_of
from trainer.bridge.suits.classes.vocabulary import NUMBERS
from trainer.bridge.suits.holding import RANKS, in_order, rank_name
from trainer.bridge.suits.layouts import Layouts
from trainer.bridge.suits.lines.contrast import Claim, Lie, Lies, Study
from trainer.bridge.suits.lines.steps import EIGHT, Step, is_honour
from trainer.bridge.suits.turn import Turn
from trainer.english import listed

_MINOR = 0.2
_SHORT = {1: "singleton", 2: "doubleton"}


class Held(NamedTuple):
    words: str
    """Such as "the king" or "a singleton queen"."""
    claim: Claim
    is_either: bool = False
    """Whether one of two cards is enough."""


class Through:
    """A lead through one defender, who is onside."""

    def __init__(self, study: Study, step: Step) -> None:
        missing = study.solver.holding.missing
        self._study = study
        self.seat = NEXT_SEAT[step.leader]
        self.other_seat = PARTNER[self.seat]
        self.onside, self.offside = SEAT_NAMES[self.seat], SEAT_NAMES[self.other_seat]
        self.higher = above(missing, step.card)
        self.against = just_above(missing, step.card)

    def has_any(self, ranks: str) -> Claim:
        return lambda lie: any(rank in lie[self.seat] for rank in ranks)

    def has_all(self, ranks: str) -> Claim:
        return lambda lie: all(rank in lie[self.seat] for rank in ranks)

    def is_long(self, lie: Lie) -> bool:
        return len(lie[self.seat]) > len(lie[self.other_seat]) + 1

    def length_in(self, lies: Lies) -> str:
        return length_in(self._study, lies, self.seat)

    def holding_in(self, lies: Lies) -> Held | None:
        """The most that he can be said to hold in nearly all of these layouts."""
        sets = self.higher, self.against
        options = [Held(all_of(ranks), self.has_all(ranks)) for ranks in sets if len(ranks) < 3]
        options += [Held(any_of(ranks), self.has_any(ranks), True) for ranks in sets[::-1] if len(ranks) == 2]
        return next((held for held in options if lies.mostly(held.claim)), None)


def length_in(study: Study, lies: Lies, seat: str) -> str:
    """Such as "all four" or "Q10xx", of the layouts in which he is long. The line copes with all it names."""
    hands = [lie[seat] for lie, _ in lies.members if len(lie[seat]) > len(lie[PARTNER[seat]]) + 1]
    out, high = study.solver.holding.missing, honours(study)

    def in_notation(hand: str) -> str:
        return notation("".join(rank if rank in high else "x" for rank in hand))

    lengths, holdings = sorted(set(map(len, hands))), sorted(set(map(in_notation, hands)), key=len)
    if lengths == [len(out)]:
        return f"all {NUMBERS[len(out)]}"
    is_exact = all(can_be_written(study, hand) for hand in hands)
    is_one_holding = is_exact and len({each.rstrip("x") for each in holdings}) == 1 and holdings[0].strip("x")
    if is_one_holding and study.always_works(lambda lie: in_notation(lie[seat]) in holdings):
        is_endless = holdings[1:] and lengths[-1] == len(out) - len(set(high) - set(hands[0]))
        return f"{holdings[0]} or longer" if is_endless else listed(holdings, "or")
    if len(lengths) < 3 and study.always_works(lambda lie: len(lie[seat]) in lengths):
        return f"{listed((NUMBERS[length] for length in lengths), 'or')} cards"
    return "length"


def above(ranks: str, card: Card) -> str:
    return "".join(rank for rank in ranks if card_of(rank) > card)


def honours(study: Study) -> str:
    """Those that are missing."""
    layouts = study.solver.layouts
    return "".join(group.ranks for group in layouts.groups if is_honour(layouts, group.card))


def all_of(ranks: str) -> str:
    return f"{'both ' * (len(ranks) == 2)}the {listed(map(rank_name, ranks))}"


def two_chances_to_one(onside: str, lower: str, higher: str, next_up: str, top: str) -> str:
    """Of a holding like AJ9, where `next_up` is the ten and `top` the king and queen."""
    either = listed((written(rank + next_up) for rank in top), "or")
    return (
        f"The {lower} gains when {onside}'s honours are {either}, and the {higher} only when they are "
        f"{written(top)}: two chances to one."
    )


def just_above(missing: str, card: Card) -> str:
    """What a finesse of this card is against: with AJ9, the ten for the nine."""
    upwards = dropwhile(lambda rank: rank not in missing, above(RANKS, card)[::-1])
    return in_order("".join(takewhile(lambda rank: rank in missing, upwards)))


def any_of(ranks: str) -> str:
    return f"the {listed(map(rank_name, ranks), 'or')}"


def notation(ranks: str) -> str:
    return ranks.replace("T", "10")


def written(tenace: str) -> str:
    return notation("-".join(tenace))


def can_be_written(study: Study, hand: str) -> bool:
    """Of equal honours it must hold all or none, or "Qxxx" would stand for Jxxx too."""
    groups = (set(group.ranks) for group in study.solver.layouts.groups if group.ranks in honours(study))
    return all(group <= set(hand) or not group & set(hand) for group in groups)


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
    counts = range(1 if lies.where(is_held(1)).members else 2, length + 1)
    what = any_of(names).removeprefix("the ") if len(names) < 3 else "honour"
    return Held(
        f"a {listed((_SHORT[count] for count in counts), 'or')} {what}",
        lambda lie: any(len(lie[seat]) in counts and set(lie[seat]) & set(names) for seat in seats),
    )


def exact_short_honour(study: Study, lies: Lies, seat: str, ranks: str) -> Held | None:
    """The same, but "AJ doubleton" where a doubleton with a small card is not among these layouts."""
    short = short_honour(study, lies, seat, ranks, 2)
    hands = {lie[seat] for lie, _ in lies.where(short.claim).members} if short else set()
    doubletons = [hand for hand in hands if len(hand) == 2]
    if not short or len(doubletons) != 1 or not set(doubletons[0]) <= set(honours(study)):
        return short
    if not can_be_written(study, doubletons[0]):
        return short
    bare = short_honour(study, lies.where(lambda lie: len(lie[seat]) == 1), seat, ranks, 1)
    return short._replace(words=f"{f'{bare.words} or ' if bare else ''}{notation(doubletons[0])} doubleton")


def whose_short_honour(study: Study, lies: Lies, most: int) -> Held | None:
    """The same of either defender, saying which: "a singleton king with East". The line copes with it."""
    if not (either := short_honour(study, lies, WEST + EAST, honours(study), most)):
        return None

    def of(seat: str) -> Held | None:
        his = lies.where(
            lambda lie: either.claim(lie) and len(lie[seat]) <= min(most, len(lie[PARTNER[seat]]))
        )
        # A rare case would be given the same weight as the one that matters.
        held = (
            short_honour(study, his, seat, honours(study), most)
            if his.chance > _MINOR * lies.chance
            else None
        )
        return held if held and study.always_works(held.claim) else None

    found = {SEAT_NAMES[seat]: held.words for seat in (WEST, EAST) if (held := of(seat))}
    if len(found) == 2 and len(set(found.values())) == 1:
        return either._replace(words=f"{either.words} in either hand")
    words = " or ".join(f"{what} with {who}" for who, what in found.items())
    return either._replace(words=words) if words else None


def marked(layouts: Layouts, seat: str) -> str:
    """The honours that this defender must have, by what is known."""
    hands = [layouts.hands(layout)[seat == EAST] for layout in layouts.all_possible()]
    groups = (group.ranks for group in layouts.groups if group.card >= TEN)
    return "".join(ranks for ranks in groups if all(ranks in hand for hand in hands))


def is_a_bad_break(lie: Lie) -> bool:
    return min(map(len, lie.values())) < 2


def is_a_void(lie: Lie) -> bool:
    return not all(lie.values())


def tenace_in(turn: Turn, seat: str) -> str:
    """The high cards of one hand, down to the last that follows a gap: A-J-9 of AJ98, and A-J of AJ109."""
    hand, levels = turn.hand(seat)[::-1], turn.unseen.levels
    cards = [card for place, card in enumerate(hand) if card > EIGHT or (card, place) == (EIGHT, 1)]
    gaps = [place for place in range(1, len(cards)) if levels[cards[place]] != levels[cards[place - 1]]]
    return "".join(map(rank_of, cards[: gaps[-1] + 1] if gaps else cards))


def has_a_gap(turn: Turn, ranks: str) -> bool:
    """Whether a defender has a card between the highest of these and the lowest."""
    return card_of(ranks[-1]) not in turn.equals(card_of(ranks[0]))
