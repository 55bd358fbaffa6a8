"""Why a finesse, or a lead towards an honour, was too soon or with the wrong card."""

from trainer.bridge.suits.cards import EAST, PARTNER, SEAT_NAMES, WEST, card_of
from trainer.bridge.suits.lines.steps import Kind
from trainer.explain.suits.faults.trick import Trick, has_all, has_any
from trainer.explain.suits.ideas.holdings import all_of, any_of, two_chances_to_one
from trainer.explain.suits.ideas.point import Point, Topic


def may_lose_to_the_danger_hand(trick: Trick) -> Point | None:
    danger, wrong = trick.parting.solver.conditions.danger, trick.wrong
    top = max(trick.turn.hand(PARTNER[wrong.leader]), default=0)
    # Playing second, he wins only with a card that third hand cannot beat.
    ranks = trick.out_above(max(wrong.card, top) if wrong.onside == danger else wrong.card)
    if wrong.goes_through and wrong.offside == danger:
        return Point(
            f"If the {wrong.name} loses, it loses to {SEAT_NAMES[danger]}, the danger hand.", Topic.DANGER
        )
    if not (danger and (example := trick.example(danger, has_any(ranks)))):
        return None
    if len(example.hand) == 1 and trick.right.is_a_winner and trick.right.card > card_of(example.hand):
        return example.then(
            f"the {trick.right.name} would drop it, and your way lets the danger hand in.", Topic.DANGER
        )
    return example.then(
        f"he gets in with the {example.card(ranks)}, and he is the danger hand.", Topic.DANGER
    )


def could_duck_first(trick: Trick) -> Point | None:
    bare = has_any(trick.out_above(trick.wrong.card), 1)
    if not (trick.right.is_a_duck and (example := trick.example(WEST + EAST, bare))):
        return None
    spare = f"You have a trick to spare, so the {trick.wrong.name} can wait." * (
        not trick.parting.losses.members
    )
    return example.then("a duck brings it down on small cards.", Topic.DUCK, spare)


def could_first_lead_through_a_short_honour(trick: Trick) -> Point | None:
    right, wrong, higher = trick.right, trick.wrong, trick.out_above(trick.right.card)
    if not right.goes_through or right.is_a_finesse or not trick.tries_later_with(wrong):
        return None
    drops = has_any(trick.out_above(wrong.card, below=right.card), 1)
    if (
        trick.parting.lost
        or trick.example(wrong.offside, drops)
        or (len(trick.turn.equals(right.card)) > 1 and not wrong.is_a_finesse)
    ):
        return None
    example = trick.example(right.onside, has_any(higher, 2))
    if example and trick.go_the_same_way:
        his = example.card(higher)
        cure = f"Once the {right.name} has held, the {his} would fall on small cards."
        return example.then(f"the {wrong.name} loses, and his {his} is still to come. {cure}", Topic.HURRY)
    return example and Point(
        f"Lead through {SEAT_NAMES[right.onside]} first, as he may have to spend his {example.card(higher)} "
        f"on small cards. You can still try the {wrong.name} on the next round.",
        Topic.DIRECTION | Topic.HURRY,
    )


def loses_to_a_second_honour(trick: Trick) -> Point | None:
    """With the king and no queen, where the ace must be lost and may then crash the rest."""
    right, ranks = trick.right, trick.out_above(trick.wrong.card, below=trick.right.card)
    if not right.goes_through or (trick.out_above(right.card), ranks[:1], trick.to_spare) != ("A", "Q", 1):
        return None
    example = trick.example(right.onside, lambda hand, other: "A" in hand and len(hand) == 2 == len(other))
    return example and example.then(
        "the king wins unless he goes up, and on the next round the defenders' last two cards fall together.",
        Topic.HIGHER_CARD,
        "You must lose the ace, so you cannot give up another trick as well.",
    )


def loses_to_a_card_that_drops(trick: Trick) -> Point | None:
    right, wrong = trick.right, trick.wrong
    if not wrong.goes_through or (right.is_a_finesse and not trick.go_the_same_way):
        return None
    ranks, is_tried = (
        trick.out_above(wrong.card, below=right.card),
        wrong.is_a_finesse or trick.go_the_same_way,
    )
    seats = wrong.offside if is_tried else WEST + EAST
    loses = f"the {wrong.name} loses to" if is_tried else "you give a trick to"
    is_finessed_later = any(s.kind is Kind.FINESSE and s.leader != wrong.leader for s in trick.tries_later)
    example = trick.example(seats, has_any(ranks, 1))
    if not (example := example or (None if is_finessed_later else trick.example(seats, trick.drops(ranks)))):
        return None
    if len(example.hand) > 2 and wrong.is_led and any(s.card == wrong.card for s in trick.parting.later):
        return None  # The right line catches that holding by a finesse.
    falls = "would have fallen anyway" if trick.out_above(right.card) else "would have dropped"
    if any(step.kind is Kind.DUCK for step in trick.parting.later):
        falls = f"the {right.name} and a duck would bring down"
    outcome = f"{loses} a {example.card(ranks)} that {falls}."
    if len(example.hand) == 1:
        verb = "catch" if right.is_led and right.is_a_finesse else "drop"
        instead = f"the {wrong.name} loses to it" if is_tried else "your play lets it score"
        if (
            wrong.is_led
            and right.is_a_winner
            and right.holder != wrong.holder
            and trick.parting.is_unfinished
        ):
            instead = f"the {wrong.name} either loses to it or is wasted under the {right.name}"
        outcome = f"the {right.name} would {verb} it, but {instead}."
    if trick.tries_later_with(wrong):
        later = "The finesse" if wrong.is_a_finesse and not right.goes_through else f"The {wrong.name}"
        return example.then(f"{outcome} {later} can wait.", Topic.HURRY)
    is_for_the_drop = len(ranks) == 1 and not (right.is_a_finesse or trick.tries_later)
    could_win = trick.parting.losses.mostly(lambda lie: ranks in lie[wrong.onside])
    if is_for_the_drop and could_win and trick.is_a_real_choice:
        outcome += " Here the drop is the better chance."
    return example.then(outcome, Topic.HIGHER_CARD if right.goes_through else Topic.FINESSE_OR_DROP)


def tries_too_low_a_card(trick: Trick) -> Point | None:
    right, wrong = trick.right, trick.wrong
    ranks = trick.out_above(wrong.card, below=right.card)
    if not trick.go_the_same_way or trick.tries_later_with(wrong):
        return None
    example = trick.example(wrong.offside, lambda hand, _: bool(hand) and hand[0] in ranks)
    return example and example.then(
        f"the {wrong.name} loses to his {example.card(ranks)}, when the {right.name} would have won.",
        Topic.HIGHER_CARD,
    )


def spends_too_high_a_card(trick: Trick) -> Point | None:
    right, wrong = trick.right, trick.wrong
    ranks, onside = trick.out_above(right.card, below=wrong.card), SEAT_NAMES[right.onside]
    example = trick.example(right.onside, has_all(ranks)) if trick.go_the_same_way and ranks else None
    if not example:
        return None
    is_short_of_leads = len(trick.turn.hand(right.leader)) == 2
    if is_short_of_leads and any(step.card in trick.turn.equals(right.card) for step in trick.tries_later):
        twice = (
            f"you need to finesse twice against his {example.card(ranks)}, and the {wrong.name} uses up one "
            "of your two leads."
        )
        return example.then(twice, Topic.LOWER_CARD)
    higher = trick.out_above(right.card)
    if wrong.is_a_finesse and len(higher) == 2 and (both := trick.example(right.onside, has_all(higher, 4))):
        return both.then(
            f"the {wrong.name} wins, but he splits his honours next time and beats the {right.name}. Playing "
            f"the {right.name} first keeps a tenace over him.",
            Topic.LOWER_CARD,
        )
    if bare := trick.example(right.offside, has_any(trick.out_above(wrong.card), 1)):
        wasted = f"you waste the {wrong.name} on it, when the {right.name} would have forced it out."
        return bare.then(wasted, Topic.LOWER_CARD)
    top = trick.out_above(wrong.card)
    is_two_to_one = (len(ranks), len(top)) == (1, 2) and not trick.parting.solver.conditions.facts
    if (
        is_two_to_one
        and trick.is_the_first
        and trick.parting.losses.mostly(lambda lie: set(top) <= set(lie[right.onside]))
    ):
        return Point(two_chances_to_one(onside, right.name, wrong.name, ranks, top), Topic.LOWER_CARD)
    if trick.to_spare == 0:
        ranks, top = higher, ""
    if right.is_led:
        return Point(
            f"If {onside} has {all_of(ranks)}, you need to finesse by running the {right.name}.",
            Topic.LOWER_CARD,
        )
    work = f"wins or forces out {any_of(top)}" if top else "wins"
    return Point(
        f"If {onside} has {all_of(ranks)}, the {right.name} is enough: it {work}, and you keep the "
        f"{wrong.name}.",
        Topic.LOWER_CARD,
    )
