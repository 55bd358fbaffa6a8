"""Why a finesse is taken with this card, and what to do on the next round."""

from trainer.bridge.suits.cards import PARTNER, TEN, ranks_of
from trainer.bridge.suits.lines.contrast import Lie
from trainer.bridge.suits.lines.follower import Follower, loudness, outcomes
from trainer.bridge.suits.lines.phrases import ROUNDS, card_name, in_ing, step_in_words
from trainer.bridge.suits.lines.plan import Fate, Plan
from trainer.bridge.suits.lines.steps import (
    EIGHT,
    FINESSES,
    Kind,
    all_steps,
    natural_steps,
)
from trainer.explain.suits.ideas.finesse import Finesse
from trainer.explain.suits.ideas.holdings import (
    Through,
    above,
    all_of,
    honours,
    short_honour,
    written,
)
from trainer.explain.suits.ideas.point import Point

_SAFETY_PLAY = 0.8


def choice_of_card(finesse: Finesse) -> Point | None:
    return _low_rather_than_an_honour(finesse) or _running(finesse) or _higher_card_first(finesse)


def _low_rather_than_an_honour(finesse: Finesse) -> Point | None:
    through = finesse.through
    runs = filter(finesse.is_equal, finesse.others(Kind.RUN)) if finesse.step.kind is Kind.FINESSE else ()
    contrast = finesse.study.worse(finesse.place, runs)
    short = contrast and short_honour(finesse.study, contrast.gains, through.seat, through.against, 2)
    if not (contrast and short) or len(through.against) > 1:
        return None
    wasted = f"the {card_name(contrast.step.card)} would be wasted on {short.words} with {through.onside}"
    runs_it_next = bool(finesse.next and finesse.is_equal(finesse.next))
    return Point(
        f"Make the {ROUNDS[finesse.place]} lead a low one: {wasted}.",
        (Kind.RUN,),
        short.claim,
        covers_the_next=runs_it_next,
    )


def _running(finesse: Finesse) -> Point | None:
    study, through = finesse.study, finesse.through
    contrast = study.worse(
        finesse.place, finesse.others(Kind.FINESSE) if finesse.step.kind is Kind.RUN else ()
    )
    if not contrast:
        return None
    groups = study.solver.layouts.groups
    lower = "".join(group.ranks for group in groups if TEN - 1 <= group.card < finesse.step.card)
    if short := short_honour(study, contrast.gains, through.other_seat, lower, 2):
        words = f"Leading the {finesse.name} may pin {short.words} with {through.offside}."
        return Point(words, FINESSES, short.claim)
    if not (finesse.is_equal(contrast.step) and contrast.gains.mostly(through.is_long)):
        return None
    tenace = above(ranks_of(finesse.turn.hand(PARTNER[finesse.step.leader])), EIGHT)
    return Point(
        f"Lead the {finesse.name} rather than a low card: that keeps the {written(tenace)} over "
        f"{through.onside}, in case he has {through.length_in(contrast.gains)}.",
        FINESSES,
        through.is_long,
    )


def _higher_card_first(finesse: Finesse) -> Point | None:
    study, through = finesse.study, finesse.through
    lower = (
        s
        for s in finesse.others(Kind.FINESSE, Kind.RUN)
        if s.card < finesse.step.card and not finesse.is_equal(s)
    )
    if finesse.step.kind is Kind.RUN or not (contrast := study.worse(finesse.place, lower)):
        return None
    # An honour that the winners would have dropped is no longer a danger.
    gains = contrast.gains.where(lambda lie: len(lie[through.other_seat]) > finesse.place)
    short = short_honour(study, gains, through.other_seat, Through(study, contrast.step).against, 2)
    is_next = bool(finesse.next and finesse.next.card == contrast.step.card)
    play = f"Try the {finesse.name} first" if is_next else f"Play the {finesse.name}"
    return short and Point(
        f"{play}: {in_ing(contrast.step)} could lose to {short.words} with {through.offside}.",
        FINESSES,
        short.claim,
        covers_the_next=is_next,
    )


def next_round(finesse: Finesse) -> Point | None:
    """The choice that this step leaves: another finesse, or the drop."""
    study, step, place = finesse.study, finesse.next, finesse.place + 1
    if not (step and finesse.leads_to_another_play):
        return _the_drop_next(finesse)
    if not (turn := study.turn_before(place)):
        return None
    through, levels = Through(study, step), turn.unseen.levels
    others = (each for each in all_steps(turn) if each.card >= TEN and levels[each.card] > levels[step.card])
    if not (contrast := study.worse(place, others)):
        return None
    claim = through.has_all(through.against)
    words = f"After that, play {through.onside} for {all_of(through.against)}."
    if study.target and study.works.chance > _SAFETY_PLAY and contrast.gains.mostly(through.is_long):
        claim = through.is_long
        words = f"Then {step_in_words(step)}, as a guard against length with {through.onside}."
    elif len(through.against) > 1 or not contrast.gains.mostly(claim):
        return None
    return Point(words, claim=claim, from_place=place, covers_the_next=True)


def _the_drop_next(finesse: Finesse) -> Point | None:
    study, plan, through = finesse.study, finesse.plan, finesse.through
    if plan.then or plan.lost or finesse.step.kind is not Kind.TOWARDS:
        return None
    reached = outcomes(plan, [finesse.turn])
    lost = [seen for seen in reached if plan.fate(seen) is Fate.LOSES and plan.after(seen) == [None]]
    if not lost:
        return None
    (turn,), follower = reached[min(lost, key=loudness)], Follower(study.solver, study.line.results)
    tries = [step for step in natural_steps(turn, False) if step.kind is Kind.FINESSE and step.card >= TEN]
    if not tries or any(follower.works(Plan(step), turn) for step in tries):
        return None
    when = f"If the {finesse.name} loses" if plan.held else "If both follow"
    words = f"{when}, play for the drop rather than finesse the {card_name(tries[0].card)}"

    def could_duck(lie: Lie) -> bool:
        hand = lie[through.other_seat]
        return len(hand) == 2 and hand[0] == through.higher == "A" and hand[1] not in honours(study)

    if plan.held and study.every_lie.where(could_duck).members and not study.works.where(could_duck).members:
        words += f": holding Ax, a good {through.offside} would have ducked"
    return Point(f"{words}.", (Kind.FINESSE,))
