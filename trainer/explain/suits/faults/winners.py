"""Why a winner should have waited."""

from trainer.bridge.suits.cards import EAST, NEXT_SEAT, PARTNER, SEAT_NAMES, TEN, WEST, card_of, rank_of
from trainer.bridge.suits.classes.vocabulary import NUMBERS
from trainer.bridge.suits.holding import NOTHING_KNOWN, rank_name
from trainer.bridge.suits.lines.parting import A_FAIR_SHARE
from trainer.bridge.suits.lines.phrases import card_name
from trainer.bridge.suits.lines.steps import EIGHT, FINESSES, Kind, is_winner, natural_steps
from trainer.bridge.suits.solver import Solver
from trainer.explain.suits.faults.leads import crashes
from trainer.explain.suits.faults.trick import Example, Trick, has_all, has_any, is_long
from trainer.explain.suits.ideas.holdings import (
    all_of,
    any_of,
    has_a_gap,
    is_a_bad_break,
    just_above,
    notation,
    tenace_in,
    written,
)
from trainer.explain.suits.ideas.point import Point, Topic, that


def lets_the_danger_hand_in(trick: Trick) -> Point | None:
    danger, aim = trick.parting.solver.conditions.danger, trick.first_try
    if not (aim and aim.onside == danger and (aim is trick.right or trick.wrong.holder != aim.leader)):
        return None
    example = trick.example(danger, has_any(trick.out_above(aim.card)))
    return example and example.then(
        f"after the {trick.wrong.name} you cannot keep him off lead. A finesse through him "
        f"can lose only to {SEAT_NAMES[PARTNER[danger]]}.",
        Topic.DANGER,
    )


def ignores_restricted_choice(trick: Trick) -> Point | None:
    right, layouts, higher = trick.right, trick.layouts, trick.out_above(trick.right.card)
    if not (right.is_a_finesse and len(higher) == 1 and trick.parting.losses.members):
        return None
    pair = layouts.group_of(card_of(higher))
    played_by = WEST if pair.card in layouts.west_cards[trick.turn.west_played] else EAST
    if len(pair.ranks) != 2 or played_by != right.offside or not trick.example(right.onside, has_any(higher)):
        return None
    return Point(
        f"With {all_of(pair.ranks)}, {SEAT_NAMES[played_by]} might have played either, so by restricted "
        f"choice {SEAT_NAMES[right.onside]} is likelier to have the one that is left.",
        Topic.RESTRICTED_CHOICE,
    )


def leaves_the_short_hand_blocked(trick: Trick) -> Point | None:
    right, aim = trick.right, trick.first_try
    if not (right.is_a_winner and aim and aim.leader == right.holder != trick.wrong.holder):
        return None
    winners = sum(is_winner(trick.turn, card) for card in trick.turn.hand(trick.wrong.holder))
    # A last winner is missed as part of the tenace, however many small cards there are.
    if len(trick.turn.hand(aim.leader)) != 2 or (aim.is_a_finesse and winners == 1):
        return None
    return Point(
        f"The {trick.wrong.name} uses up {SEAT_NAMES[aim.leader]}'s only small card, which you need to lead "
        f"towards the {aim.name}. Play the honour from the short hand first.",
        Topic.TWO_LEADS,
    )


def uses_up_a_lead(trick: Trick) -> Point | None:
    right, higher = trick.right, trick.out_above(trick.right.card)
    if not right.goes_through or len(trick.turn.hand(right.leader)) != 2:
        return None
    # Against a short holding too it is the card that is missed, and not the lead.
    is_for_length = trick.parting.gains.mostly(lambda lie: is_long(lie[right.onside], lie[right.offside]))
    once_will_do = trick.to_spare is not None and trick.to_spare >= len(higher) - 1
    if higher[1:] and _is_the_last_over(trick) and right.is_a_finesse and (once_will_do or not is_for_length):
        return None
    # Where even a doubleton escapes, it is the finesse itself that is gone.
    if len(higher) == 1 and any(
        has_any(higher, 2)(lie[right.onside], "") for lie, _ in trick.parting.gains.members
    ):
        return None
    leads_again = any(step.kind in FINESSES and step.leader == right.leader for step in trick.parting.later)
    # A long hand may split its honours, and the words leave the second lead unsaid.
    may_split = (
        right.is_a_finesse and higher[1:] and trick.is_the_first and trick.example(right.onside, is_long)
    )
    example = trick.example(right.onside, has_any(higher)) if leads_again or may_split else None
    leaves = f"the {trick.wrong.name} leaves {SEAT_NAMES[right.leader]} only one card to lead"
    if example and not set(higher) <= set(example.hand):
        # Once might do against that very holding, if you knew it.
        return Point(
            f"You may need to lead through {SEAT_NAMES[right.onside]} twice, and {leaves}.", Topic.TWO_LEADS
        )
    return example and example.then(f"you must lead through him twice, and {leaves}.", Topic.TWO_LEADS)


def _is_the_last_over(trick: Trick) -> bool:
    """Whether the card cashed is the only winner left behind the defender to be finessed."""
    over = trick.turn.hand(PARTNER[trick.right.leader])
    return trick.wrong.holder != trick.right.leader and sum(is_winner(trick.turn, card) for card in over) == 1


def gives_up_the_finesse(trick: Trick) -> Point | None:
    right, wrong, turn = trick.right, trick.wrong, trick.turn
    higher, is_the_last_over = trick.out_above(right.card), _is_the_last_over(trick)
    if not (right.is_a_finesse and (is_the_last_over or len(turn.hand(right.leader)) == 1)):
        return None
    if both := trick.example(right.onside, has_all(higher, fewest=len(higher) + 1)) if higher[1:] else None:
        kept = f"the {wrong.name} draws only a small card. Keep it over him, and {_with_it_kept(trick)}."
        return both.then(kept, Topic.FINESSE_OR_DROP)
    has_an_honour = has_any(trick.out_above(EIGHT + 1))
    is_a_double_finesse = trick.tries_twice and (higher[1:] or trick.to_spare)
    if is_the_last_over and is_a_double_finesse and trick.example(right.onside, has_an_honour):
        twice = f"While it sits over {SEAT_NAMES[right.onside]} you can finesse twice."
        return Point(f"The {wrong.name} should come last. {twice}", Topic.FINESSE_OR_DROP)
    if not (example := trick.example(right.onside, has_any(higher))):
        return None
    if _leaves_the_other_finesse(trick):
        onside, offside = SEAT_NAMES[right.onside], SEAT_NAMES[right.offside]
        return Point(
            f"You can finesse either way, and through {onside} is the better chance. For that the "
            f"{wrong.name} must stay over him: once it is gone, you can finesse only through {offside}.",
            Topic.DIRECTION | Topic.TENACE,
        )
    winners = sum(is_winner(turn, card) for card in turn.north + turn.south)
    drops = has_any(higher, winners + 1)
    could_drop = trick.parting.losses.mostly(lambda lie: any(drops(hand, "") for hand in lie.values()))
    if len(higher) == 1 and trick.is_a_real_choice and could_drop and not trick.tries_twice:
        if not trick.parting.target:
            odds = f"a finesse through {SEAT_NAMES[right.onside]} gains a trick more often than it loses one"
            return that(f"plays for the drop, but {odds}.", Topic.FINESSE_OR_DROP)
        return that(f"plays {for_the_drop(trick.parting.solver, higher)}.", Topic.FINESSE_OR_DROP)
    if trick.to_spare and (long := trick.example(right.onside, is_long)):
        return _needed_against_length(trick, long)
    if higher[1:]:
        crash = (
            f"the {wrong.name} draws only small cards. Lose a finesse to {SEAT_NAMES[right.offside]} first, "
            f"and the {wrong.name} then drops {SEAT_NAMES[right.onside]}'s {example.card(higher)}."
        )
        return (
            example.then(crash, Topic.FINESSE_OR_DROP)
            if len(higher) == 2 == len(example.hand) and trick.is_the_first
            else None
        )
    if trick.to_spare:
        return None  # The honour may fall, and yet take a trick.
    too_late = f"his {example.card(higher)} will not drop, and it is then too late to finesse."
    return example.then(too_late, Topic.FINESSE_OR_DROP)


def _with_it_kept(trick: Trick) -> str:
    """What a winner does over a defender who has all the higher cards."""
    right, higher = trick.right, trick.out_above(trick.right.card)
    if not higher[2:] and _are_touching(trick, higher):
        plays = "covers" if right.is_led else "splits"
        return f"either the {right.name} wins or he {plays} and the {trick.wrong.name} captures an honour"
    if right.is_led:
        return f"it captures an honour if he covers the {right.name}"
    return "cover whatever he plays as cheaply as you can"


def _leaves_the_other_finesse(trick: Trick) -> bool:
    """Whether the winner cashed goes on to pick up the guarded honour in the other hand."""
    right, higher = trick.right, trick.out_above(trick.right.card)
    others = (
        s for s in natural_steps(trick.turn, False) if s.kind is Kind.FINESSE and s.leader != right.leader
    )
    is_two_way = len(higher) == 1 and any(trick.out_above(step.card) == higher for step in others)
    guarded = trick.parting.losses.where(lambda lie: has_all(higher, 3)(lie[right.offside], ""))
    return (
        is_two_way
        and _is_the_last_over(trick)
        and guarded.chance > A_FAIR_SHARE * trick.parting.losses.chance
    )


def _needed_against_length(trick: Trick, long: Example) -> Point:
    right, wrong, turn = trick.right, trick.wrong, trick.turn
    higher = trick.out_above(right.card)
    if len(higher) == 1 and len(turn.equals(right.card)) > 2 and turn.hand(right.leader)[1:]:
        leads = f"{SEAT_NAMES[right.leader]}'s {NUMBERS[len(turn.hand(right.leader))]} cards"
        return long.then(
            f"you need each of {leads} to lead through him, and the {wrong.name} uses one up.",
            Topic.TWO_LEADS,
        )
    if len(turn.hand(right.leader)) == 1:
        last = f"the {wrong.name} uses up {SEAT_NAMES[right.leader]}'s last card"
        return long.then(f"{last}, and you can no longer lead through him.", Topic.FINESSE_OR_DROP)
    return long.then(
        f"only a finesse now saves a trick. After the {wrong.name} it is too late.",
        Topic.FINESSE_OR_DROP,
    )


def for_the_drop(solver: Solver, ranks: str) -> str:
    """Where the finesse is the better chance."""
    is_counted = solver.holding.vacant != NOTHING_KNOWN or solver.conditions.facts
    given = "what you know" if is_counted else f"{NUMBERS[len(solver.holding.missing)]} cards out"
    drop = f"{any_of(ranks)} to drop" if len(ranks) == 1 else "the drop"
    return f"for {drop}, but with {given} the finesse is the better chance"


def needs_both_winners(trick: Trick) -> Point | None:
    """Such as A-K-10, against the queen and jack."""
    right, higher, over = trick.right, trick.out_above(trick.right.card), trick.turn.hand(trick.wrong.holder)
    if not (right.is_a_finesse and right.holder == trick.wrong.holder and (len(higher), len(over)) == (2, 3)):
        return None
    is_a_pair = is_winner(trick.turn, over[1])
    example = trick.example(right.onside, has_all(higher)) if is_a_pair else None
    both = f"the {card_name(over[2])} and {card_name(over[1])}"
    return example and example.then(
        f"you need both {both} over him, one for each of his honours.", Topic.TENACE
    )


def uses_up_a_third_lead(trick: Trick) -> Point | None:
    right, higher = trick.right, trick.out_above(trick.right.card)
    if not (right.is_a_finesse and len(higher) == 3 == len(trick.turn.hand(right.leader))):
        return None
    example = None if _is_the_last_over(trick) else trick.example(right.onside, has_all(higher))
    return example and example.then(
        "he will keep splitting his honours, so you must lead through him three times. The "
        f"{trick.wrong.name} uses up one of {SEAT_NAMES[right.leader]}'s three cards.",
        Topic.TWO_LEADS,
    )


def _are_touching(trick: Trick, ranks: str) -> bool:
    """Only equal honours can be split."""
    return len({trick.layouts.group_of(card_of(rank)) for rank in ranks}) == 1


def bares_an_honour(trick: Trick) -> Point | None:
    right, higher = trick.right, trick.out_above(trick.right.card)
    if not right.goes_through or right.is_led or right.holder == trick.wrong.holder or len(higher) > 2:
        return None
    hand, winner = trick.turn.hand(right.holder), trick.wrong.name
    guards = sum(card < right.card for card in hand)
    example = trick.example(right.onside, has_all(higher))
    if not (example and 0 < guards <= len(higher) - right.is_a_finesse):
        return None
    if higher[1:] and guards + right.is_a_finesse > 1:
        short, name = SEAT_NAMES[right.holder], SEAT_NAMES[right.onside]
        left = "-".join(notation(rank_of(card)) if card > EIGHT else "x" for card in hand[:0:-1])
        if guards == 1 and not _are_touching(trick, higher):
            rises = f"{name} goes up with the {rank_name(higher[0])}, and the {right.name} falls under it."
            return example.then(f"after the {winner} {short} is down to {left}. {rises}", Topic.GUARD)
        play = "goes up twice" if guards > 1 else "splits his honours"
        then = (
            f"after the {winner} it is too late to lead towards the {right.name}. {short} is down to "
            f"{left}, so {name} {play}, and the {right.name} falls under his second honour"
        )
    else:
        then = f"the {winner} bares the {right.name}, which then falls under his {rank_name(higher[0])}"
    return example.then(f"{then}.", Topic.GUARD)


def breaks_up_a_tenace(trick: Trick) -> Point | None:
    """Of any high card that is played from the wrong hand."""
    right, wrong, aim = trick.right, trick.wrong, trick.first_try
    seat, tenace = PARTNER[NEXT_SEAT[wrong.holder]], tenace_in(trick.turn, wrong.holder)
    if len(tenace) < 2 or wrong.card < card_of(tenace[-1]):
        return None
    is_needed_now = wrong.is_led and right.is_a_finesse and right.onside == seat and right.card == wrong.card
    if right.is_led and right.card == card_of(tenace[-1]):
        tenace = tenace[:-1] + rank_of(trick.turn.equals(right.card)[0])  # Its equal stays behind.
    if wrong.is_a_finesse and not (is_needed_now or (wrong.is_led and trick.turn.stands_alone(wrong.card))):
        return None  # It is being used for a finesse.
    if wrong.card < TEN and trick.to_spare == 0:
        return None  # It simply loses a trick.
    if right.holder == wrong.holder and not (is_needed_now or (wrong.is_a_winner and right.goes_through)):
        return None
    is_split = has_a_gap(trick.turn, tenace)
    if (
        not is_split
        and wrong.is_a_winner
        and (under := min(trick.turn.hand(PARTNER[wrong.holder]), default=0)) > EIGHT
    ):
        return crashes(wrong.card, under)
    catches = has_any(trick.out_above(card_of(tenace[-1]) if is_split else EIGHT))
    too_soon = (
        f"the {wrong.name} must not be {'led' if wrong.is_led and not wrong.is_a_winner else 'played yet'}"
    )
    is_broken = len(trick.turn.equals(wrong.card)) == 1
    if is_broken and aim and aim.onside == seat and aim.is_a_finesse and trick.example(seat, catches):
        # The card that is run comes from the other hand, so only the one above it matters here.
        kept = (
            f"You need the {wrong.name} over {SEAT_NAMES[seat]} to finesse against "
            f"{trick.the_honour(just_above(trick.out_above(aim.card), aim.card))}."
        )
        whole = (
            f"You need to keep the {written(tenace)} over {SEAT_NAMES[seat]} for the finesse, so {too_soon}."
        )
        return Point(kept if aim.is_led else whole, Topic.TENACE)
    is_planned = not right.goes_through or any(NEXT_SEAT[step.leader] == seat for step in trick.tries_later)

    def calls_for_it(hand: str, other: str) -> bool:
        # Otherwise only his partner's show-out, or bare honour, would lead you to finesse through him.
        is_warned = not other or (right.goes_through and other in set(trick.out_above(right.card)))
        is_captured = len(other) == 1 and card_of(other) > wrong.card  # That is another fault.
        return (
            len(other) < len(hand) and not is_captured and (is_planned or is_warned) and catches(hand, other)
        )

    example = trick.example(seat, calls_for_it)
    if example and trick.is_the_first and example.partners in set(trick.out_above(EIGHT + 1)):
        bare = f"{SEAT_NAMES[PARTNER[seat]]} has a bare {rank_name(example.partners)}"
        return Point(
            f"If {bare}, you will need the {written(tenace)} over {SEAT_NAMES[seat]}, so {too_soon}.",
            Topic.TENACE,
        )
    needed = f"to deal with that you need the {written(tenace)} over him, so {too_soon}."
    if tenace[1:] == "8" and example and "9" not in example.hand and not wrong.is_a_winner:
        needed = f"the {wrong.name} is a trick if you lead towards it later, but not if you lead it now."
    if (
        example
        and (falls := set(example.partners) & set(trick.out_above(card_of(tenace[-1]), wrong.card)))
        and len(falls) == 1
    ):
        fallen = f"{SEAT_NAMES[PARTNER[seat]]}'s {rank_name(falls.pop())}"
        needed = (
            f"once {fallen} has fallen you need the {written(tenace)} over {SEAT_NAMES[seat]}, so {too_soon}."
        )
    return example and example.then(needed, Topic.TENACE)


def ignores_a_bad_break(trick: Trick) -> Point | None:
    """The general reason for a safety play."""
    right, parting = trick.right, trick.parting
    if (
        not (trick.to_spare and right.goes_through and parting.gains.mostly(is_a_bad_break))
        or parting.losses.members
    ):
        return None
    return Point(
        f"The danger is a bad break, and after the {trick.wrong.name} it is too late to guard against one.",
        Topic.FINESSE_OR_DROP,
    )
