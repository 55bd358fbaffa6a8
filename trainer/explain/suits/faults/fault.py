"""The one fault that accounts for most of what a play loses."""

from trainer.bridge.suits.cards import NEXT_SEAT, SEAT_NAMES
from trainer.bridge.suits.lines.classify import falling_pair
from trainer.bridge.suits.lines.contrast import Study
from trainer.bridge.suits.lines.line import Line
from trainer.bridge.suits.lines.parting import A_FAIR_SHARE, Parting, partings
from trainer.bridge.suits.lines.phrases import ROUNDS, card_name, in_ing, sentence, step_in_words
from trainer.bridge.suits.lines.steps import EIGHT, FINESSES, Kind
from trainer.bridge.suits.solver import Solver, Target
from trainer.explain.suits.faults import leads, tries, winners
from trainer.explain.suits.faults.trick import Trick, has_any
from trainer.explain.suits.ideas.holdings import above, all_of, is_a_bad_break, marked
from trainer.explain.suits.ideas.point import Point, Topic, that

# What a line's first fault must account for: of its net loss, and of the layouts that it loses.
_MOST, _MOST_GAINS = 0.45, 0.55
_OF_A_WINNER = (
    winners.lets_the_danger_hand_in,
    winners.ignores_restricted_choice,
    winners.leaves_the_short_hand_blocked,
    winners.uses_up_a_lead,
    winners.uses_up_a_third_lead,
    winners.needs_both_winners,
    winners.gives_up_the_finesse,
    winners.bares_an_honour,
    winners.breaks_up_a_tenace,
    winners.ignores_a_bad_break,
)
_OF_A_TRY = (
    tries.may_lose_to_the_danger_hand,
    tries.misapplies_restricted_choice,
    tries.could_duck_first,
    tries.could_first_lead_through_a_short_honour,
    tries.loses_to_a_second_honour,
    tries.loses_to_a_card_that_drops,
    leads.is_a_backward_finesse,
    leads.gives_a_trick_away,
    leads.wastes_an_honour,
    leads.should_be_run,
    tries.tries_too_low_a_card,
    tries.spends_too_high_a_card,
    leads.lets_a_short_honour_score,
    leads.goes_the_wrong_way,
    winners.breaks_up_a_tenace,
    leads.leads_from_two_honours,
    leads.spends_a_card_for_nothing,
    leads.is_needed_over_length,
    leads.commits_an_honour_first,
    tries.gives_up_a_trick,
    tries.leaves_a_guess,
)
_OF_A_LOW_LEAD = (
    tries.loses_to_a_second_honour,
    leads.should_be_run,
    leads.goes_the_wrong_way,
    leads.opens_up_a_tenace,
)
"""Where second hand's card hid what the lead was meant for."""


def fault_of(parting: Parting) -> Point | None:
    """None where none is borne out. It knows nothing of entries."""
    if not parting.gains.members:
        return None
    trick = Trick(parting)
    if parting.wrong.kind is Kind.LEAD_LOW:
        return next(filter(None, (rule(trick) for rule in _OF_A_LOW_LEAD)), None)
    if parting.wrong.kind is Kind.OVERTAKE and parting.wrong.lead > EIGHT and trick.wrong.is_a_winner:
        if trick.right.is_led and trick.right.is_a_finesse and trick.right.leader == trick.wrong.leader:
            return that("gives up the finesse that you had begun.", Topic.FINESSE_OR_DROP)
        return leads.crashes(parting.wrong.lead, parting.wrong.card)
    if trick.wrong.is_a_duck:
        return _of_a_duck(trick)
    rules = _OF_A_WINNER if trick.wrong.is_a_winner else _OF_A_TRY
    return next(filter(None, (rule(trick) for rule in rules)), None)


def fault_of_line(
    solver: Solver, target: Target, best: Line, other: Line, is_yours: bool = False
) -> Point | None:
    """A line that is not yours has just been quoted, so its play is not named again."""
    if solver.conditions.limits.counts_entries:
        return None
    # Of two faults the later is no lesson, as the line has already left the best one.
    found = list(partings(solver, target, best, other))
    parting = found[0] if found else None
    wanted, value = solver.wanted(target), solver.layouts.value
    loss = value(best.results & wanted) - value(other.results & wanted)
    gained = best.results & wanted & ~other.results
    is_the_worst = (
        parting
        and parting.cost >= max(_MOST * loss, *(each.cost for each in found))
        and value(parting.gained) >= _MOST_GAINS * value(gained)
    )
    fault = fault_of(parting) if parting and is_the_worst and other.plan else None
    top = _of_the_top_cards(solver, target, best, other) if other.only_cashes else None
    # Where the line never finesses, that matters more than the lead which it uses up.
    is_secondary = not fault or fault.topic in (Topic.TWO_LEADS, Topic.GUARD)
    is_secondary |= bool(fault and parting and fault.topic is Topic.TENACE and parting.right.kind in FINESSES)
    is_too_late = fault and parting and parting.round == 1 and fault.topic is Topic.TENACE
    if top and (is_secondary or (top.topic is Topic.RESTRICTED_CHOICE and not is_too_late)):
        return top._replace(words=f"{'Your line' if is_yours else 'It'} {top.words}")
    if not (parting and fault):
        return None
    is_all = parting.gained == gained
    when = f"on the {ROUNDS[parting.round - 1]} round"
    play = f"{sentence(in_ing(parting.wrong))[:-1]} {when}"
    play = f"Ducking the {ROUNDS[parting.round - 1]} round" if parting.wrong.kind is Kind.DUCK else play
    better = "duck" if parting.right.kind is Kind.DUCK else step_in_words(parting.right)
    if parting.right.card == parting.wrong.card and parting.right.kind is Kind.FINESSE:
        better = f"lead low from {SEAT_NAMES[parting.right.leader]} to the {card_name(parting.right.card)}"
    elif parting.right.card == parting.wrong.card and parting.right.kind is Kind.RUN:
        better += f" through {SEAT_NAMES[NEXT_SEAT[parting.right.leader]]}"
    words = (
        f"{play} is the mistake: {better} instead. {fault.words}"
        if is_yours
        else f"It goes wrong {when}. {fault.words}"
    )
    if parting.follows_a_slip:
        words = f"{play} is the greater of two mistakes. {fault.words}"
    if fault.predicate:
        cure = f" {sentence(f'{better} instead')}" * (is_yours and not parting.follows_a_slip)
        words = f"{play} {fault.predicate}{cure}"
    if parting.follows_a_slip and is_yours and best.steps[:1] != other.steps[:1]:
        words += f" The first round cost something too: {step_in_words(best.steps[0])} instead."
    return fault._replace(words=words, names_every_loss=is_all and fault.names_every_loss)


def _of_the_top_cards(solver: Solver, target: Target, best: Line, other: Line) -> Point | None:
    """What a line does that never finesses, where the best one may."""
    gains, losses = (Study(solver, target, one).gains_on(two) for one, two in ((best, other), (other, best)))
    if best.plan and (pair := falling_pair(solver, best.plan)):
        return Point(
            f"ignores restricted choice. With {all_of(pair)} a defender might have played either, so "
            "when he drops one his partner is likelier to have the other.",
            Topic.RESTRICTED_CHOICE,
        )
    step = best.first_try
    if not step or solver.conditions.danger:
        return None
    higher = above(solver.holding.missing, step.card)
    if marked(solver.layouts, NEXT_SEAT[step.leader]):
        words = "passes up a marked finesse."
    elif losses.chance > A_FAIR_SHARE * gains.chance and not (
        higher[1:] and solver.holding.missing[3:] and gains.mostly(is_a_bad_break)
    ):
        words = f"plays {winners.for_the_drop(solver, higher)}."
    elif gains.mostly(is_a_bad_break):
        words = f"leaves out a precaution: {in_ing(step)} copes with more of the bad breaks."
    else:
        words = f"gives up the extra chance of {in_ing(step)}."
    return Point(words, Topic.FINESSE_OR_DROP)


def _of_a_duck(trick: Trick) -> Point | None:
    right = trick.right
    if trick.to_spare == 0:
        return Point("You cannot afford a loser, and a duck gives one away.", Topic.DUCK)
    short = (
        trick.example(right.onside, has_any(trick.out_above(right.card), 2)) if trick.ducks_later else None
    )
    if right.goes_through and short:
        return short.then(
            f"the {right.name} wins now, and a duck afterwards brings his "
            f"{short.card(trick.out_above(right.card))} down on small cards.",
            Topic.DUCK,
        )
    if right.goes_through:
        instead = f"when the {right.name} would either win or force out a higher card"
        if trick.turn.won < trick.parting.round - 1:
            return that(f"gives up a second trick cheaply, {instead}.", Topic.DUCK)
        return Point(f"A duck lets the defenders win cheaply, {instead}.", Topic.DUCK)
    if trick.to_spare == 1 and trick.tries_later:
        return Point("You have only one trick to spare, and a duck spends it for nothing.", Topic.DUCK)
    return None
