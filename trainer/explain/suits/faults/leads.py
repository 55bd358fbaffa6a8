"""Why a lead was wrong: an honour for a small card, a small card for an honour, or from the wrong hand."""

from trainer.bridge.suits.cards import EAST, PARTNER, SEAT_NAMES, TEN, WEST, Card, card_of
from trainer.bridge.suits.holding import rank_name
from trainer.bridge.suits.lines.phrases import card_name, in_ing
from trainer.bridge.suits.lines.steps import EIGHT, is_winner
from trainer.english import listed
from trainer.explain.suits.faults.trick import Trick, Way, has_any, is_long
from trainer.explain.suits.ideas.holdings import any_of, is_a_bad_break, just_above, tenace_in, written
from trainer.explain.suits.ideas.point import Point, Topic, that

_A_GOOD_PART = 0.4


def gives_a_trick_away(trick: Trick) -> Point | None:
    """Of a card that is led from under its own tenace, with nothing opposite to finesse with."""
    wrong, aim, levels = trick.wrong, trick.first_try, trick.turn.unseen.levels
    top, opposite = (max(trick.turn.hand(seat), default=0) for seat in (wrong.leader, PARTNER[wrong.leader]))
    is_from_under = wrong.card > EIGHT and levels[top] > levels[wrong.card] >= levels[opposite]
    if not (is_from_under and _needs_no_honour_led(trick)):
        return None
    theirs = trick.the_honour(just_above(trick.out_above(wrong.card, below=top), wrong.card))
    cure = ", and you cannot afford one" * (trick.to_spare == 0)
    if aim and aim.card in trick.turn.equals(wrong.card) and aim.holder == wrong.holder:
        cure = f", when a lead towards the {wrong.name} might have scored it"
    return that(f"simply offers a trick to {theirs}{cure}.", Topic.LOW_LEAD)


def is_needed_over_length(trick: Trick) -> Point | None:
    """Of an honour that is led, where that costs only against length in the hand that it sits over."""
    wrong = trick.wrong
    if not wrong.is_led or wrong.card < TEN or trick.right.card in trick.turn.equals(wrong.card):
        return None
    example = trick.example(wrong.offside, is_long) if not trick.parting.losses.members else None
    needed = f"you will need the {wrong.name} sitting over him, to lead towards later."
    return example and example.then(needed, Topic.LOW_LEAD)


def wastes_an_honour(trick: Trick) -> Point | None:
    right, wrong, aim = trick.right, trick.wrong, trick.first_try
    if not _needs_no_honour_led(trick):
        return None
    higher, seats = trick.out_above(wrong.card), right.onside if right.goes_through else WEST + EAST
    if example := trick.example(seats, has_any(higher, 1)):
        if right.is_a_winner and example.seat == wrong.offside and wrong.is_a_finesse:
            return example.then(
                f"the {right.name} would drop it, but the {wrong.name} loses to it.", Topic.LOW_LEAD
            )
        it = "it" if trick.is_the_first else f"his {example.card(higher)}"
        falls = f"falls under the {right.name}" if right.is_a_winner else "falls on a low lead"
        return example.then(
            f"{it} {falls}, so leading the {wrong.name} only wastes a high card.",
            Topic.LOW_LEAD,
        )
    ours = set(trick.turn.north + trick.turn.south) - {wrong.card}
    is_unsupported = wrong.card >= TEN and all(
        card < wrong.card - 2 or is_winner(trick.turn, card) for card in ours
    )
    is_two_way = (
        aim and aim.is_a_finesse and aim.leader != wrong.leader and len(trick.turn.equals(wrong.card)) > 1
    )
    is_to_be_finessed = aim and aim.is_a_finesse and aim.card == wrong.card
    if is_unsupported and not (trick.parting.losses.members or is_two_way or is_to_be_finessed):
        if (needed := _needed_against_length(trick)) or trick.leaves_a_guess:
            return needed
        words = (
            f"Do not lead an honour that has no support: if the {wrong.name} is covered or captured, it sets "
            "up nothing."
        )
        return Point(words, Topic.LOW_LEAD)
    top = trick.out_above(aim.card) if aim and not (aim.is_a_finesse or right.is_a_winner) else ""
    if aim and top == higher and trick.example(aim.onside, has_any(top)):
        return _is_captured(trick, aim.onside, top)
    is_led_to = aim and aim.card == wrong.card and right.is_a_winner and len(higher) == 1
    if aim and is_led_to and (example := trick.example(aim.onside, has_any(higher, 2))):
        cure = f"After the {right.name} and a low lead through him, it falls on small cards."
        return example.then(f"his {example.card(higher)} captures the {wrong.name}. {cure}", Topic.LOW_LEAD)
    under, levels = min(trick.turn.hand(PARTNER[wrong.leader]), default=0), trick.turn.unseen.levels
    if wrong.is_a_finesse and (under > EIGHT or levels[under] == levels[wrong.card]):
        just = just_above(higher, wrong.card)
        # Where the finesse itself fails, a low lead to the other card would be no cure.
        is_the_finesse = right.is_a_winner and not trick.tries_later_with(wrong)
        if is_the_finesse and (example := trick.example(wrong.offside, has_any(just))):
            return example.then(f"the {wrong.name} loses to his {example.card(just)}.", Topic.FINESSE_OR_DROP)
        return crashes(wrong.card, under)
    if trick.go_the_same_way and (example := trick.example(seats, has_any(higher, 2))):
        wasted = f"you waste the {wrong.name} on an honour that would have fallen anyway."
        return example.then(wasted, Topic.LOW_LEAD)
    return None


def _is_captured(trick: Trick, seat: str, ranks: str) -> Point:
    """A holding is supposed only if it is short or long. In between, the capture often costs just a guess."""
    captures = (
        f"he captures the {trick.wrong.name} when you lead it. After a low lead he has to play before you "
        "commit an honour."
    )
    has_it = has_any(ranks)
    example = trick.example(seat, has_any(ranks, 2)) or trick.example(
        seat, lambda *hands: has_it(*hands) and is_long(*hands)
    )
    if example:
        return example.then(captures, Topic.LOW_LEAD)
    return Point(f"If {SEAT_NAMES[seat]} has {any_of(ranks)}, {captures}", Topic.LOW_LEAD)


def _needed_against_length(trick: Trick) -> Point | None:
    """Of a card that is led, where it would have had work to do against the honour above it."""
    wrong = trick.wrong
    aim, higher = trick.first_try, trick.out_above(wrong.card)
    if aim and aim.is_a_finesse and aim.leader != wrong.leader and trick.out_above(aim.card) == higher:
        return None  # It is a choice between two finesses.
    if trick.leaves_a_guess or wrong.card < TEN:
        return None
    has_it = has_any(just_above(higher, wrong.card) + trick.out_above(TEN - 1, below=wrong.card))
    example = trick.example(wrong.offside, lambda hand, other: is_long(hand, other) and has_it(hand, other))
    return example and example.then(
        f"you will need the {wrong.name} sitting over him, and leading it throws that away.",
        Topic.LOW_LEAD,
    )


def commits_an_honour_first(trick: Trick) -> Point | None:
    """The general reason, where no one holding shows it."""
    right, wrong = trick.right, trick.wrong
    if not (_needs_no_honour_led(trick) and right.goes_through):
        return None
    if right.holder != wrong.holder:
        if trick.parting.losses.members:
            return None
        keep = f"Keep the {wrong.name}"
        if not trick.is_the_first:
            return None
        if not trick.parting.gains.mostly(is_a_bad_break):
            return Point(f"{keep} for a later round.", Topic.LOW_LEAD)
        return Point(f"{keep}: you will need it if the suit breaks badly.", Topic.LOW_LEAD)
    first = f"{SEAT_NAMES[right.onside]} must play before you choose a card"
    return Point(f"Keep the {wrong.name} and lead towards it, so that {first}.", Topic.LOW_LEAD)


def crashes(led: Card, other: Card) -> Point:
    both = f"both the {card_name(led)} and the {card_name(other)}"
    return that(f"spends {both} on one trick, and you need them on separate ones.", Topic.LOW_LEAD)


def leads_from_two_honours(trick: Trick) -> Point | None:
    """Such as the queen from QJxx opposite Axx."""
    wrong, aim, pair = trick.wrong, trick.first_try, trick.turn.equals(trick.wrong.card)
    if not (_needs_no_honour_led(trick) and aim and aim.card in pair and len(pair) == 2):
        return None
    if aim.holder != wrong.holder or len(trick.out_above(wrong.card)) != 1 or trick.to_spare == 0:
        return None
    low, high = map(card_name, pair)
    return Point(
        f"You lack the {card_name(pair[0] - 1)}, so if the {wrong.name} is covered or loses, the {high} and "
        f"{low} make only one trick between them. Lead towards them{' later' * trick.right.is_a_winner}, "
        "and they may make two.",
        Topic.LOW_LEAD,
    )


def spends_a_card_for_nothing(trick: Trick) -> Point | None:
    if not _needs_no_honour_led(trick) or trick.parting.losses.members:
        return None
    right, wrong = trick.right, trick.wrong
    if right.is_a_finesse and len(trick.turn.hand(right.leader)) == 1:
        example = trick.example(right.onside, has_any(trick.out_above(right.card)))
        last = f"you need a finesse, and this is {SEAT_NAMES[right.leader]}'s last card to lead for it."
        return example and example.then(last, Topic.FINESSE_OR_DROP)
    if not (right.is_a_winner and wrong.is_a_finesse and trick.parting.is_unfinished):
        return _meets_a_bare_honour(trick) or _needed_against_length(trick)
    example = trick.example(wrong.onside, is_long)
    needed = (
        f"he plays low, you go up with the {right.name}, and you have wasted a {wrong.name} that you need "
        "to pick up his holding."
    )
    no_finesse = f"You do not mean to finesse on this round, so leading the {wrong.name} gains nothing."
    return example and example.then(needed, Topic.LOW_LEAD, no_finesse)


def _meets_a_bare_honour(trick: Trick) -> Point | None:
    gains, higher = trick.parting.gains, set(trick.out_above(trick.wrong.card))
    if not gains.mostly(lambda lie: not higher.isdisjoint(lie.values()), _A_GOOD_PART):
        return None
    seen = {hand for lie, _ in gains.members for hand in lie.values()} & higher
    bare = [rank for group in trick.layouts.groups if seen & set(group.ranks) for rank in group.ranks]
    names = listed((rank_name(rank) for rank in bare if rank in higher), "or")
    now = "" if trick.is_the_first else "now "
    if trick.right.goes_through:
        low = f"a low lead to the {trick.right.name} brings it down without spending the {trick.wrong.name}"
        return Point(f"If the {names} is {now}bare, {low}, which you need later.", Topic.LOW_LEAD)
    return Point(
        f"The {trick.wrong.name} is wasted if the {names} is {now}bare, since a small card would draw it "
        "too.",
        Topic.LOW_LEAD,
    )


def _needs_no_honour_led(trick: Trick) -> bool:
    return trick.wrong.is_led and (trick.right.is_a_winner or not trick.right.is_led)


def is_a_backward_finesse(trick: Trick) -> Point | None:
    """Such as the jack from AJ9 opposite the king."""
    wrong, aim = trick.wrong, trick.first_try
    above, below = trick.out_above(wrong.card), trick.out_above(wrong.card - 2, below=wrong.card)
    if not (
        wrong.is_led and wrong.is_a_finesse and aim and aim.card == wrong.card and aim.leader != wrong.leader
    ):
        return None
    if (
        trick.to_spare != 0
        or len(above) != 1
        or not below
        or wrong.card - 2 not in trick.turn.hand(wrong.leader)
    ):
        return None
    first, second = SEAT_NAMES[wrong.onside], SEAT_NAMES[wrong.offside]
    return that(
        f"needs two cards right: {any_of(above)} with {first} and {any_of(below)} with {second}. The "
        f"simple finesse needs only {any_of(above)} with {second}.",
        Topic.DIRECTION,
    )


def should_be_run(trick: Trick) -> Point | None:
    right, wrong = trick.right, trick.wrong
    if not (trick.go_the_same_way and right.is_led):
        return None
    if example := trick.example(right.offside, has_any(trick.out_above(EIGHT, below=right.card), 1)):
        return example.then(f"only a lead of the {right.name} pins it.", Topic.RUN)
    is_the_same_finesse = not wrong.is_led and (
        not wrong.card or trick.out_above(wrong.card) == trick.out_above(right.card)
    )
    if (
        is_the_same_finesse
        and wrong.card
        and (bare := trick.example(right.offside, has_any(trick.out_above(right.card), 1)))
    ):
        kept = (
            f"if it takes the {right.name}, you still have the {wrong.name} over {SEAT_NAMES[right.onside]} "
            "for a second finesse."
        )
        return bare.then(kept, Topic.RUN)
    example = trick.example(right.onside, lambda _, other: not other) if is_the_same_finesse else None
    if not example:
        return None
    second, top = rank_name(example.hand[1]), written(example.hand[:2])
    return example.then(
        f"if he covers the {right.name}, his partner shows out and you finesse against the {second}. On a "
        f"low lead he plays low, and his {top} must make a trick.",
        Topic.RUN,
    )


def lets_a_short_honour_score(trick: Trick) -> Point | None:
    right, wrong, higher = trick.right, trick.wrong, trick.out_above(trick.right.card)
    if not (right.goes_through and wrong.goes_through) or right.is_a_finesse or trick.go_the_same_way:
        return None
    if higher != trick.out_above(wrong.card):
        return None  # A lower card would capture it too.
    example = trick.example(right.onside, has_any(higher, 1))
    cure = "If you lead through him instead, he has to play it on small cards"
    if not example and (example := trick.example(right.onside, has_any(higher, 2))):
        cure = "A lead through him makes him either spend his honour on small cards or leave it bare"
        if len(trick.turn.equals(right.card)) > 1:
            cure = "Two leads towards the hand with two honours make him play it on small cards"
    return example and example.then(
        f"his {example.card(higher)} captures the {wrong.name}. {cure}.", Topic.DIRECTION
    )


def goes_the_wrong_way(trick: Trick) -> Point | None:
    """Where the right line leads through the other defender, and needs him to have an honour."""
    aim, wrong = trick.first_try, trick.wrong
    if not aim or aim.leader == wrong.leader:
        return None
    ranks, name = trick.out_above(aim.card), SEAT_NAMES[aim.onside]
    if not (example := trick.example(aim.onside, has_any(ranks))):
        return None
    is_two_way = wrong.is_a_finesse and aim.is_a_finesse and ranks == trick.out_above(wrong.card)
    if is_two_way and (fault := _of_a_two_way_finesse(trick, aim, ranks)):
        return fault
    if aim.is_a_finesse and ranks.lstrip("A")[1:] and trick.tries_twice and trick.to_spare != 0:
        if len(trick.turn.hand(aim.leader)) == 2:
            spent = f"leaves {SEAT_NAMES[aim.leader]} only one card to lead"
        elif wrong.is_a_finesse:
            spent = "spends a high card on a finesse against his partner"
        else:
            spent = f"spends {'a high card' if wrong.card else 'a round'} without taking either"
        return Point(
            f"You need two finesses through {name}, and "
            f"{in_ing(trick.parting.wrong) if wrong.card else 'leading the other way'} {spent}.",
            Topic.DIRECTION,
        )
    if aim.is_a_finesse and not wrong.is_a_finesse and ranks == "AQ" == trick.out_above(wrong.card):
        return that(f"lets the queen score, when a finesse through {name} might trap it.", Topic.DIRECTION)
    if aim.is_a_finesse and not wrong.is_a_finesse and trick.to_spare == 0:
        later = f" Keep the finesse through {name} for the next round." * trick.right.is_a_winner
        words = f"gives a trick to {trick.the_honour(ranks)}, and you cannot afford one.{later}"
        return that(words, Topic.DIRECTION)
    is_his_only_trick = not set(example.hand) & set(trick.out_above(wrong.card, below=aim.card))
    can_be_trapped = len(ranks) == 1 and len(example.hand) <= len(trick.turn.hand(aim.leader)) + 1
    if aim.is_a_finesse and not wrong.is_a_finesse and can_be_trapped and is_his_only_trick:
        return example.then(
            f"he makes his {example.card(ranks)}, which a finesse "
            f"{'on the next round ' * trick.right.is_a_winner}would trap.",
            Topic.DIRECTION,
        )
    return _spends_the_spare_trick(trick, aim, ranks)


def _spends_the_spare_trick(trick: Trick, aim: Way, ranks: str) -> Point | None:
    """On a lower card, with these ranks still to be dealt with."""
    wrong = trick.wrong
    lower = trick.out_above(max(wrong.card, TEN - 1), below=aim.card)
    if trick.to_spare == 1 and len(ranks) == 1 and lower and trick.leaves_a_guess:
        if ranks == "A" or not wrong.card:
            return None
        guess = f"gives a trick to {any_of(lower)}, and leaves you to guess {any_of(ranks)} as well."
        return that(guess, Topic.DIRECTION)
    if trick.to_spare == 1 and len(ranks) == 1 and lower:
        late = "" if aim.is_a_finesse else f"it is too late to lead towards the {aim.name}: "
        words = (
            f"If {f'the {wrong.name} loses' if wrong.card else 'you lose a trick'} to {any_of(lower)}, "
            f"{late}you cannot afford to lose to {any_of(ranks)} as well."
        )
        return Point(words, Topic.DIRECTION)
    return None


def _of_a_two_way_finesse(trick: Trick, aim: Way, ranks: str) -> Point | None:
    places = dict(zip((WEST, EAST), trick.parting.solver.holding.vacant, strict=True))
    if places[aim.onside] > places[aim.offside]:
        is_for_length = trick.to_spare and trick.example(aim.onside, is_long)
        what = "be long" if is_for_length else f"have {any_of(just_above(ranks, aim.card))}"
        roomier = f"{SEAT_NAMES[aim.onside]}, who is likelier to {what}"
        return Point(f"The finesse should go through {roomier}.", Topic.DIRECTION, tells_both_sides=True)
    again = [step for step in trick.tries_later if step.leader == aim.leader]
    can_repeat = len(again) > trick.right.is_a_winner or (again and len(trick.turn.equals(aim.card)) > 1)
    example = trick.example(aim.onside, is_long) if can_repeat else None
    twice = "you can pick that up by finessing twice through him. The other way you cannot."
    return example and example.then(twice, Topic.DIRECTION)


def opens_up_a_tenace(trick: Trick) -> Point | None:
    """Of a low lead, where the right line first plays a high card of the leader's own."""
    right, wrong = trick.right, trick.wrong
    tenace = tenace_in(trick.turn, PARTNER[wrong.leader])
    if right.holder != wrong.leader or right.is_a_duck or right.is_a_finesse or len(tenace) < 2:
        return None
    if not trick.out_above(card_of(tenace[-1]), card_of(tenace[0])) or not trick.example(
        wrong.onside, is_long
    ):
        return None
    lower = trick.out_above(card_of(tenace[-1]), below=right.card)
    if trick.is_the_first and (bare := trick.example(wrong.offside, has_any(lower, 1))):
        early = (
            f"an early finesse of the {rank_name(tenace[-1])} loses to it, where the {right.name} would "
            "capture it. That finesse can wait."
        )
        return bare.then(early, Topic.HURRY)
    return Point(
        f"Keep the {written(tenace)} intact until you know more: you need it over "
        f"{SEAT_NAMES[wrong.onside]} if he is long.",
        Topic.TENACE,
    )
