"""Why a finesse, or a lead towards an honour, was too soon or with the wrong card."""

from trainer.bridge.suits.cards import EAST, PARTNER, SEAT_NAMES, TEN, WEST, card_of
from trainer.bridge.suits.lines.phrases import card_name
from trainer.bridge.suits.lines.steps import EIGHT, Kind
from trainer.explain.suits.faults.trick import Example, Trick, has_all, has_any
from trainer.explain.suits.ideas.holdings import (
    all_of,
    any_of,
    marked,
    two_chances_to_one,
)
from trainer.explain.suits.ideas.point import Point, Topic, that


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


def misapplies_restricted_choice(trick: Trick) -> Point | None:
    """Where one of two equal honours has fallen from the very hand that is being finessed."""
    wrong, higher = trick.wrong, trick.out_above(trick.wrong.card)
    if not (wrong.is_a_finesse and trick.right.is_a_winner and len(higher) == 1) or trick.is_the_first:
        return None
    pair, who = trick.layouts.group_of(card_of(higher)), SEAT_NAMES[wrong.onside]
    if len(pair.ranks) != 2 or pair.ranks[0] not in trick.parting.played_by(wrong.onside):
        return None
    return trick.example(wrong.offside, has_any(higher, 1)) and Point(
        f"{who}'s honour is no reason to play him for the other: by restricted choice it is likelier to be "
        f"with {SEAT_NAMES[wrong.offside]}, where the {trick.right.name} drops it.",
        Topic.RESTRICTED_CHOICE,
    )


def could_duck_first(trick: Trick) -> Point | None:
    bare = has_any(trick.out_above(trick.wrong.card), 1)
    if not (trick.right.is_a_duck and (example := trick.example(WEST + EAST, bare))):
        return None
    spare = f"You have a trick to spare, so the {trick.wrong.name} can wait." * (
        bool(trick.to_spare) and not trick.parting.losses.members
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
        cure = (
            f"after a round to the {right.name} his {his} falls on small cards, and you never need the "
            "finesse."
        )
        return example.then(cure, Topic.HURRY, f"The {wrong.name} can wait.")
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
        "after a lead to the king, the defenders' last two cards fall together on the next round.",
        Topic.HIGHER_CARD,
        "You must lose the ace, so you cannot give up another trick as well.",
    )


def loses_to_a_card_that_drops(trick: Trick) -> Point | None:
    right, wrong = trick.right, trick.wrong
    if not wrong.goes_through or (right.is_a_finesse and not trick.go_the_same_way):
        return None
    ranks = trick.out_above(wrong.card, below=right.card)
    is_tried = wrong.is_a_finesse or trick.go_the_same_way
    seats = wrong.offside if is_tried else WEST + EAST
    is_finessed_later = any(s.kind is Kind.FINESSE and s.leader != wrong.leader for s in trick.tries_later)
    example = trick.example(seats, has_any(ranks, 1))
    if not (example := example or (None if is_finessed_later else trick.example(seats, trick.drops(ranks)))):
        return None
    if len(example.hand) > 2 and wrong.is_led and any(s.card == wrong.card for s in trick.parting.later):
        return None  # The right line catches that holding by a finesse.
    return (_a_finesse_that_loses if is_tried else _a_trick_given_away)(trick, example, ranks)


def _a_finesse_that_loses(trick: Trick, example: Example, ranks: str) -> Point:
    right, wrong = trick.right, trick.wrong
    falls = "would have fallen anyway" if trick.out_above(right.card) else "would have dropped"
    if trick.ducks_later:
        falls = f"the {right.name} and a duck would bring down"
    outcome = f"the {wrong.name} loses to a {example.card(ranks)} that {falls}."
    if len(example.hand) == 1:
        it = "it" if trick.is_the_first else f"his {example.card(ranks)}"
        instead = f"the {wrong.name} loses to it"
        if wrong.is_led and right.holder != wrong.holder and trick.parting.is_unfinished:
            instead = f"the {wrong.name} either loses to it or is wasted under the {right.name}"
        outcome = (
            f"the {right.name} would {'pin' if right.is_led and right.is_a_finesse else 'drop'} {it}, but "
            f"{instead}."
        )
    can_wait = trick.tries_later_with(wrong)
    if right.is_a_winner and trick.leaves_a_guess:
        left = trick.out_above(EIGHT + 1).replace(next(rank for rank in example.hand if rank in ranks), "")
        guess = (
            f"who has {any_of(left)}"
            if len(left) == 1 and left != "A"
            else "whether to finesse or play for the drop"
        )
        outcome += f" You can spare that trick, but must then guess {guess}."
    elif can_wait and (right.is_a_winner or not right.is_led):
        outcome += (
            f" {'The finesse' if wrong.is_a_finesse and not right.goes_through else f'The {wrong.name}'} "
            "can wait."
        )
    elif len(ranks) == 1 and not (right.is_a_finesse or trick.tries_later):
        outcome += _the_better_chance(trick, ranks)
    topic = Topic.HIGHER_CARD if right.goes_through else Topic.FINESSE_OR_DROP
    return example.then(outcome, Topic.HURRY if can_wait else topic)


def _the_better_chance(trick: Trick, rank: str) -> str:
    """Where the finesse has real gains of its own."""
    wrong, losses = trick.wrong, trick.parting.losses
    if not (trick.is_a_real_choice and losses.mostly(lambda lie: rank in lie[wrong.onside])):
        return ""
    if trick.turn.won and trick.parting.round == 2 and losses.mostly(lambda lie: lie[wrong.offside] == "A"):
        return " It is close, but with Ax he might have taken the first trick, so play for the drop."
    return " Here the drop is the better chance."


def _a_trick_given_away(trick: Trick, example: Example, ranks: str) -> Point:
    """By a lead towards a card that has no higher one beside it."""
    right, wrong, card = trick.right, trick.wrong, example.card(ranks)
    topic = Topic.HIGHER_CARD if right.goes_through else Topic.FINESSE_OR_DROP
    if len(ranks) == 1 and not trick.first_try:
        higher = trick.out_above(wrong.card).replace(ranks, "")
        rest = (
            f" even when it is short, and {any_of(higher)} is still to come"
            if higher
            else ", which might have dropped"
        )
        return that(f"gives a trick to {trick.the_honour(ranks)}{rest}.", topic)
    can_wait = trick.tries_later_with(wrong)
    if len(example.hand) == 1:
        outcome = (
            f"the {right.name} would {'capture' if right.goes_through else 'drop'} it, and your way it "
            "takes a trick."
        )
    elif trick.ducks_later:
        outcome = (
            f"his {card} captures the {wrong.name}. After the {right.name} and a duck it would beat only "
            "small cards."
        )
    elif trick.tries_later and right.is_a_winner and wrong.card >= TEN and not can_wait:
        outcome = (
            f"his {card} captures the {wrong.name}. Kept back, the {wrong.name} is a winner once the {card} "
            "has fallen."
        )
    else:
        outcome = f"you give a trick to a {card} that would have fallen."
    return example.then(
        outcome + f" The {wrong.name} can wait." * can_wait, Topic.HURRY if can_wait else topic
    )


def gives_up_a_trick(trick: Trick) -> Point | None:
    """The general reason against a deep finesse, where every trick is needed."""
    wrong, higher = trick.wrong, trick.out_above(trick.wrong.card)
    if (
        trick.to_spare != 0
        or trick.parting.is_unfinished
        or not (wrong.is_a_finesse and trick.right.is_a_winner and higher[1:])
    ):
        return None
    return Point(
        f"The {wrong.name} loses unless {SEAT_NAMES[wrong.onside]} has {all_of(higher)}, and you cannot "
        "afford a loser.",
        Topic.FINESSE_OR_DROP,
    )


def leaves_a_guess(trick: Trick) -> Point | None:
    """The general reason for a winner first, where the finesse is not fatal."""
    if not (trick.right.is_a_winner and trick.wrong.is_a_finesse and trick.leaves_a_guess):
        return None
    return Point(
        f"If the {trick.wrong.name} loses, your spare trick is gone and you must still guess whether to "
        "finesse or play for the drop.",
        Topic.HURRY,
    )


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
    is_short_of_leads = len(trick.turn.hand(right.leader)) == 2 and not wrong.is_a_finesse
    if is_short_of_leads and any(step.card in trick.turn.equals(right.card) for step in trick.tries_later):
        twice = (
            f"you need to finesse twice against his {example.card(ranks)}, and the {wrong.name} uses up one "
            "of your two leads."
        )
        return example.then(twice, Topic.LOWER_CARD)
    higher = trick.out_above(right.card)
    if wrong.is_a_finesse and len(higher) == 2 and (both := trick.example(right.onside, has_all(higher, 3))):
        over = card_name(max(trick.turn.hand(wrong.holder)))
        return both.then(
            f"the {wrong.name} is spent on a small card, when the {right.name} would have won as well. Keep "
            f"the {over} and {wrong.name} over him, one for each of his honours.",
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
        return Point(
            two_chances_to_one(onside, right.name, wrong.name, ranks, top),
            Topic.LOWER_CARD,
            tells_both_sides=True,
        )
    if trick.to_spare == 0:
        ranks, top = higher, ""
    top = "".join(rank for rank in top if rank not in marked(trick.layouts, right.onside))
    if right.is_led and not wrong.is_a_finesse:
        return that(f"passes up the finesse through {onside} for {any_of(ranks)}.", Topic.FINESSE_OR_DROP)
    if right.is_led:
        return example.then(f"only the deeper finesse, of the {right.name}, picks that up.", Topic.LOWER_CARD)
    work = f"wins or forces out {any_of(top)}" if top else "wins"
    return Point(
        f"If {onside} has {all_of(ranks)}, the {right.name} is enough: it {work}, and you keep the "
        f"{wrong.name}.",
        Topic.LOWER_CARD,
    )
