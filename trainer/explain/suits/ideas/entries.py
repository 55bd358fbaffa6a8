"""Why a shortage of entries changes a step of the usual line."""

from collections.abc import Sequence

from trainer.bridge.suits.cards import PARTNER, SEAT_NAMES, TEN, card_of
from trainer.bridge.suits.lines.contrast import Study
from trainer.bridge.suits.lines.follower import Follower
from trainer.bridge.suits.lines.phrases import card_name, in_ing, step_in_words
from trainer.bridge.suits.lines.show_outs import show_outs
from trainer.bridge.suits.lines.steps import (
    FINESSES,
    LOW,
    WINNERS,
    Kind,
    Step,
    before_third_hand,
    natural_steps,
)
from trainer.explain.suits.ideas.holdings import Through, all_of, is_a_bad_break, short_honour

_WORTH_A_DUCK = 0.02


def entry_idea(study: Study, place: int, scarce: str, usual: Sequence[Step]) -> str:
    """`scarce` is the hand that is short of entries, and `usual` the step, if any, that this one replaces.

    Empty where the entries are not the plain reason for the step.
    """
    step, start = study.steps[place], study.solver.start
    name, other = SEAT_NAMES[scarce], SEAT_NAMES[PARTNER[scarce]]
    if step.unblocks or step.kind is Kind.OVERTAKE:
        keeping = step._replace(third=LOW) if step.unblocks else step._replace(kind=Kind.FINESSE, lead=LOW)
        if not study.worse(place, [keeping]):
            return ""
        card = card_name(step.third if step.unblocks else step.lead)
        return (
            f"Unblock the {card}. Kept, it would win a later round in the wrong hand, and cut the suit off."
        )
    if step.kind is Kind.OVERTAKE_HONOUR:
        return (
            f"Overtake the {card_name(step.lead)}: that spends two high cards on one trick, but it reaches "
            f"{name} without an outside entry."
        )
    if step.kind is Kind.DUCK:
        turn = study.turn_before(place)
        contrast = turn and study.worse(place, natural_steps(turn, False))
        # With the ace missing, the reason is that a defender would hold it up.
        if not contrast or contrast.cost < _WORTH_A_DUCK or "A" in study.solver.holding.missing:
            return ""
        spare = "the two tricks" if sum(each.kind is Kind.DUCK for each in study.steps) == 2 else "a trick"
        reached = f"{name}'s long cards can then be reached in the suit itself"
        if study.solver.conditions.entries(scarce):
            reached = f"{name}'s outside entry must be kept until the long cards are good"
        return (
            f"Give up {spare} that you can spare while {other} still has a card to lead. "
            f"{reached}.{_rather_than_a_finesse(study, place, usual)}{_then_the_drop(study, place + 1)}"
        )
    if step.kind in FINESSES:
        return _few_leads(study, place, name, usual)
    if any(each.kind not in WINNERS for each in study.steps):
        return ""
    if len(start.hand(step.leader)) < len(start.hand(PARTNER[step.leader])) and step.kind is Kind.CASH:
        other_order = study.worse(place, usual)
        blocks = other_order and not other_order.gains.mostly(is_a_bad_break)
        return "Cash the high cards of the short hand first, or they will block the suit." if blocks else ""
    return _keeping_an_entry(study, place, scarce)


def short_hand_first(study: Study, scarce: str) -> str:
    """Where the line cashes the whole of the short hand, and then crosses to the long one."""
    short = study.solver.start.hand(PARTNER[scarce])
    cashed = {step.card for step in study.steps[: len(short)] if step.kind is Kind.CASH}
    if cashed != set(short) or len(study.steps) == len(short):
        return ""
    return f"Unblock the short hand first, and only then cross to {SEAT_NAMES[scarce]} for the rest."


def _rather_than_a_finesse(study: Study, place: int, usual: Sequence[Step]) -> str:
    """A losing finesse would give up a trick just as early, if the defender took it."""
    turn = study.turn_before(place)
    contrast = study.worse(place, (step for step in usual if step.kind is Kind.FINESSE))
    if not (turn and contrast) or len((through := Through(study, contrast.step)).higher) != 1:
        return ""
    tried = before_third_hand(turn, contrast.step).after(contrast.step.card)
    if_taken = study.could_work(tried.after(card_of(through.higher))).where(
        lambda lie: through.higher in lie[through.other_seat] and len(lie[through.other_seat]) > 1
    )
    anyway = [each for each in study.works.members if each not in contrast.gains.members]
    words = ""
    if any(each not in (*anyway, *contrast.losses.members) for each in if_taken.members):
        words = (
            f" A finesse cannot be relied on to lose that trick: {through.offside} can hold up "
            f"{all_of(through.higher)}."
        )
    if short := short_honour(study, contrast.gains, through.other_seat, through.higher, 1):
        words += f" The duck gains when {through.offside} has {short.words}, which falls on small cards."
    return words


def _then_the_drop(study: Study, place: int) -> str:
    turn = study.turn_before(place)
    if not turn or any(step.kind not in WINNERS for step in study.steps[place:]):
        return ""
    finesses = (step for step in natural_steps(turn, False) if step.kind is Kind.FINESSE and step.card >= TEN)
    if not (contrast := study.worse(place, finesses)):
        return ""
    return f" After that the drop is a better chance than {in_ing(contrast.step)}."


def _keeping_an_entry(study: Study, place: int, scarce: str) -> str:
    """Where the next winner is the way to a marked finesse."""
    first, *rest = study.steps[place:]
    found = show_outs(Follower(study.solver, study.line.results), study.line.plan)
    if not (found and rest and rest[0].kind is Kind.TO_WINNER and rest[0].leader != scarce):
        return ""
    if found[0].step.leader != scarce or found[0].rounds != (place + 1,):
        return ""
    return (
        f"Cash the {card_name(first.card)} first, and keep the {card_name(rest[0].card)} as the entry to "
        f"{SEAT_NAMES[scarce]}: if {SEAT_NAMES[found[0].seat]} then shows out, you are in the right hand "
        "for the marked finesse."
    )


def _few_leads(study: Study, place: int, name: str, usual: Sequence[Step]) -> str:
    step, conditions = study.steps[place], study.solver.conditions
    through, card = Through(study, step), card_name(step.card)
    is_repeated = any(
        each.kind in FINESSES and each.leader == step.leader for each in study.steps[place + 1 :]
    )
    if step.kind is Kind.RUN and is_repeated:
        return f"Run the {card}, so that if it holds {name} is still on lead to finesse again."
    leads = (conditions.entries(step.leader) or 0) + (conditions.lead == step.leader)
    contrast, levels = study.worse(place, usual), study.solver.start.unseen.levels
    held = through.holding_in(contrast.gains) if contrast else None
    if not (contrast and held) or leads != 1 or levels[contrast.step.card] == levels[step.card]:
        return ""
    few = f"You can lead from {name} only once"
    if contrast.step.kind in WINNERS:
        return (
            f"{few}, so there is no time to cash a winner first: lead through {through.onside} at once, "
            f"playing him for {held.words}."
        )
    hope = f"playing {through.onside} for {held.words}"
    return f"{few}, so take the best single chance: {step_in_words(step)}, {hope}."
