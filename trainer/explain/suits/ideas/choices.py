"""Why a finesse is taken with this card, and what to do on the next round."""

from trainer.bridge.suits.cards import PARTNER, TEN, ranks_of
from trainer.bridge.suits.lines.contrast import Contrast, Lie, Lies, Study
from trainer.bridge.suits.lines.follower import Follower, loudness, outcomes
from trainer.bridge.suits.lines.phrases import ROUNDS, card_name, in_ing, step_in_words
from trainer.bridge.suits.lines.plan import Fate, Plan
from trainer.bridge.suits.lines.steps import (
    EIGHT,
    Kind,
    Step,
    all_steps,
    before_third_hand,
    natural_steps,
    steps_from_the_top,
)
from trainer.bridge.suits.turn import Turn
from trainer.explain.suits.ideas.finesse import Finesse
from trainer.explain.suits.ideas.holdings import (
    Held,
    Through,
    above,
    all_of,
    exact_short_honour,
    honours,
    is_a_void,
    notation,
    short_honour,
    whose_short_honour,
    written,
)
from trainer.explain.suits.ideas.point import Point, Topic
from trainer.explain.suits.ideas.winners import keeping_a_tenace

_SAFETY_PLAY = 0.8


def choice_of_card(finesse: Finesse) -> Point | None:
    if tenace := None if finesse.place else keeping_a_tenace(finesse.study):
        return tenace
    reasons = _low_rather_than_an_honour, _running, pinning_too, _higher_card_first, _no_winner_first
    return next(filter(None, (reason(finesse) for reason in reasons)), None)


def rather_than_a_finesse(finesse: Finesse) -> Point | None:
    """Where the line leads towards an honour, and never tries the card below it."""
    steps = (s for s in finesse.natural if (s.kind is Kind.FINESSE and s.card >= TEN) or _runs_the_ten(s))
    if finesse.leads_to_another_play or not (contrast := finesse.study.worse(finesse.place, steps)):
        return None
    against = Through(finesse.study, contrast.step).against
    drops = contrast.gains.mostly(
        lambda lie: any(against in hand and len(hand) <= 3 for hand in lie.values())
    )
    if len(against) > 1 or not contrast.losses.members or not drops:
        return None
    return Point(
        f"Playing for {all_of(against)} to drop is a better chance than {in_ing(contrast.step)}.",
        Topic.FINESSE_OR_DROP,
    )


def _runs_the_ten(step: Step) -> bool:
    return step.kind is Kind.RUN and step.card == TEN


def _low_rather_than_an_honour(finesse: Finesse) -> Point | None:
    through = finesse.through
    runs = [step for step in finesse.others(Kind.RUN) if finesse.is_equal(step) and step.card > EIGHT]
    contrast = finesse.study.worse(finesse.place, runs if finesse.step.kind is Kind.FINESSE else ())
    short = contrast and short_honour(finesse.study, contrast.gains, through.seat, through.against, 2)
    if not (contrast and short):
        return None
    wasted = f"the {card_name(contrast.step.card)} would be wasted on {short.words} with {through.onside}"
    runs_it_next = bool(finesse.next and finesse.is_equal(finesse.next))
    later = finesse.cashing_next if runs_it_next else None
    fallen = later and finesse.next and _pinned(finesse.study, finesse.next, later.gains)
    then = (
        f" Run it on the next round, in case {through.offside} began with {fallen.words}." if fallen else ""
    )
    return Point(
        f"Make the {ROUNDS[finesse.place]} lead a low one: {wasted}.{then}",
        Topic.LOW_LEAD,
        covers_the_next=runs_it_next,
    )


def _running(finesse: Finesse) -> Point | None:
    study, through = finesse.study, finesse.through
    contrast = study.worse(
        finesse.place, finesse.others(Kind.FINESSE) if finesse.step.kind is Kind.RUN else ()
    )
    if not contrast:
        return None
    if short := _pinned(study, finesse.step, contrast.gains):
        words = f"Run the {finesse.name}, which may pin {short.words} with {through.offside}."
        return Point(words, Topic.RUN)
    tenace = above(ranks_of(finesse.turn.hand(PARTNER[finesse.step.leader])), EIGHT)
    if not (finesse.is_equal(contrast.step) and contrast.gains.mostly(through.is_long) and tenace[1:]):
        return None
    length = through.length_in(contrast.gains)
    if contrast.gains.mostly(is_a_void):
        return Point(
            f"Lead the {finesse.name} rather than a low card, in case {through.onside} has "
            f"{length}: if he covers, his partner shows out and you finesse again.",
            Topic.RUN | Topic.TENACE,
        )
    why = f"that keeps the {written(tenace)} over {through.onside}, in case he has {length}"
    if contrast.gains.mostly(lambda lie: lie[through.other_seat] in set(through.higher)):
        why = (
            f"if {through.offside} wins with a bare honour, you still have the {written(tenace)} over "
            f"{through.onside}"
        )
    return Point(f"Lead the {finesse.name} rather than a low card: {why}.", Topic.RUN | Topic.TENACE)


def _pinned(study: Study, step: Step, lies: Lies) -> Held | None:
    """A short card offside that falls under the one which is run."""
    groups = study.solver.layouts.groups
    lower = "".join(each.ranks for each in groups if EIGHT < each.card < step.card and "8" not in each.ranks)
    return short_honour(study, lies, Through(study, step).other_seat, lower, 2)


def pinning_too(finesse: Finesse) -> Point | None:
    study, through, cashing = finesse.study, finesse.through, finesse.cashing
    if not (cashing and study.target) or finesse.step.kind is not Kind.RUN or finesse.place:
        return None
    if any(map(finesse.is_equal, finesse.others(Kind.FINESSE))):
        return None
    short = _pinned(study, finesse.step, cashing.gains.where(lambda lie: len(lie[through.other_seat]) == 1))
    if not (short and study.always_works(short.claim)):
        return None
    pins = "gains over cashing when it pins" if cashing.gains.mostly(short.claim) else "also pins"
    return Point(f"Leading the {finesse.name} {pins} {short.words} with {through.offside}.", Topic.RUN)


def _no_winner_first(finesse: Finesse) -> Point | None:
    """Where the leader's own tenace is needed once a bare honour has appeared."""
    through, cashing = finesse.through, finesse.cashing
    if not cashing or finesse.place or cashing.step.leader != finesse.step.leader:
        return None
    tenace = above(ranks_of(finesse.turn.hand(finesse.step.leader)), EIGHT)
    short = short_honour(finesse.study, cashing.gains, through.seat, through.higher, 1)
    if not short or len(tenace) < 2:
        return None
    return Point(
        f"Do not cash the {card_name(cashing.step.card)} first: if {through.onside} has {short.words}, you "
        f"will need the {written(tenace)} over {through.offside}.",
        Topic.TENACE,
    )


def _higher_card_first(finesse: Finesse) -> Point | None:
    study, through = finesse.study, finesse.through
    lower = [
        s
        for s in finesse.others(Kind.FINESSE, Kind.RUN)
        if s.card < finesse.step.card and not finesse.is_equal(s)
    ]
    if finesse.step.kind is Kind.RUN or not (contrast := study.worse(finesse.place, lower)):
        return None
    # An honour that the winners would have dropped is no longer a danger.
    gains = contrast.gains.where(lambda lie: len(lie[through.other_seat]) > finesse.place)
    short = exact_short_honour(study, gains, through.other_seat, Through(study, contrast.step).against)
    is_next = bool(finesse.next and finesse.next.card == contrast.step.card)
    play = f"Try the {finesse.name} first" if is_next else f"Finesse the {finesse.name}"
    if not short and is_next and (either := whose_short_honour(study, contrast.gains, 1)):
        return Point(f"{play}: {in_ing(contrast.step)} would cost against {either.words}.", Topic.LOW_LEAD)
    if not (short and (is_next or contrast.losses.members)):
        return (
            rather_than_a_finesse(finesse)
            if finesse.step.kind is Kind.TOWARDS and _runs_the_ten(contrast.step) and not is_next
            else None
        )
    if not is_next and finesse.step.kind is Kind.TOWARDS:
        return rather_than_a_finesse(finesse)
    if is_next and _is_only_for_a_bare_honour(finesse, contrast.step):
        return None  # The line would read like a double finesse, and be none.
    if is_next and finesse.step.kind is Kind.TOWARDS and not next_round(finesse):
        play += f", and keep the {card_name(contrast.step.card)} for the next round"
    words = f"{play}: {_risk(contrast, short, through)}."
    return Point(words, Topic.HIGHER_CARD | Topic.HURRY, covers_the_next=is_next)


def _risk(contrast: Contrast, short: Held, through: Through) -> str:
    risk = f"{in_ing(contrast.step)} could lose to {short.words} with {through.offside}"
    is_the_greater = 0 < contrast.losses.chance < contrast.gains.where(short.claim).chance
    return f"{risk}, and that costs more than it can gain" if is_the_greater else risk


def _is_only_for_a_bare_honour(finesse: Finesse, second: Step) -> bool:
    """Whether a winner would do as well as the second finesse, unless the first has felled an honour."""
    study, place = finesse.study, finesse.place + 1
    turn = study.turn_before(place)
    cashing = turn and study.instead(place, (s for s in natural_steps(turn, False) if s.kind is Kind.CASH))
    return bool(cashing and not cashing.cost and second.kind is Kind.FINESSE and study.target)


def next_round(finesse: Finesse) -> Point | None:
    """The choice that this step leaves: another finesse, or the drop."""
    study, step, place = finesse.study, finesse.next, finesse.place + 1
    if not (step and finesse.leads_to_another_play):
        return _the_drop_next(finesse) or _the_same_finesse_again(finesse)
    if not (turn := study.turn_before(place)):
        return None
    if step.kind is Kind.DUCK:
        contrast = study.worse(place, steps_from_the_top(turn))
        short = contrast and whose_short_honour(study, contrast.gains, 2)
        return short and Point(f"Then duck a round, to catch {short.words}.", Topic.DUCK)
    through, levels = Through(study, step), turn.unseen.levels
    cashing = study.worse(place, (each for each in natural_steps(turn, False) if each.kind is Kind.CASH))
    if step.kind is Kind.RUN and cashing and (short := _pinned(study, step, cashing.gains)):
        words = f"After that, {step_in_words(step)}, to pin {short.words} with {through.offside}."
        return Point(words, Topic.RUN, covers_the_next=True)
    others = (each for each in all_steps(turn) if each.card >= TEN and levels[each.card] > levels[step.card])
    if not (contrast := study.worse(place, others)):
        return None
    claim = through.has_all(through.against)
    words = f"After that, play {through.onside} for {all_of(through.against)}."
    if study.target and study.works.chance > _SAFETY_PLAY and contrast.gains.mostly(through.is_long):
        length = through.length_in(contrast.gains)
        words = f"Then {step_in_words(step)}, in case {through.onside} has {length}."
    elif len(through.against) > 1 or not contrast.gains.mostly(claim):
        return None
    return Point(words, covers_the_next=True)


def _the_same_finesse_again(finesse: Finesse) -> Point | None:
    study, step, place, through = finesse.study, finesse.next, finesse.place + 1, finesse.through
    if not (step and step.kind in (Kind.FINESSE, Kind.TOWARDS) and (turn := study.turn_before(place))):
        return None
    others = (s for s in natural_steps(turn, False) if s[:2] == (Kind.FINESSE, step.leader))
    deeper = (s for s in others if not finesse.is_equal(s) and (s.card >= TEN or step.kind is Kind.FINESSE))
    if not (contrast := study.worse(place, deeper)) or contrast.step.card > step.card:
        return None
    short = exact_short_honour(
        study, contrast.gains, through.other_seat, Through(study, contrast.step).against
    )
    return short and Point(
        f"On the {ROUNDS[place]} round {step_in_words(step)}: {_risk(contrast, short, through)}.",
        Topic.HIGHER_CARD,
    )


def _the_drop_next(finesse: Finesse) -> Point | None:
    study, plan, through = finesse.study, finesse.plan, finesse.through
    if not plan.held or plan.lost or finesse.step.kind is not Kind.TOWARDS or through.higher != "A":
        return None
    reached = outcomes(plan, [finesse.turn])
    lost = [seen for seen in reached if plan.fate(seen) is Fate.LOSES and plan.after(seen) == [None]]
    if not lost:
        return None
    (turn,), follower = reached[min(lost, key=loudness)], Follower(study.solver, study.line.results)
    tries = [step for step in natural_steps(turn, False) if step.kind is Kind.FINESSE and step.card > EIGHT]
    if not tries:
        return None
    if as_good := next((step for step in tries if follower.works(Plan(step), turn)), None):
        either = (
            f"If the {finesse.name} loses, {in_ing(as_good)} next is as good as playing for the jack to drop."
        )
        return Point(either, Topic.FINESSE_OR_DROP) if as_good.card == TEN else None
    words = (
        f"If the {finesse.name} loses, play for the drop rather than finesse the {card_name(tries[0].card)}."
    )
    pair = "A" + Through(study, tries[0]).against

    def could_duck(lie: Lie) -> bool:
        hand = lie[through.other_seat]
        return len(hand) == 2 and hand[0] == "A" and hand[1] not in honours(study)

    def chance_of(hand: str) -> float:
        return study.every_lie.where(lambda lie: lie[through.other_seat] == hand).chance

    would_duck = study.every_lie.where(could_duck).members and not study.works.where(could_duck).members
    would_duck = would_duck and _only_the_hold_up_decides(study, turn, tries[0])
    ducks = (
        f" The finesse gains only if {through.offside} won from Ax, and a good defender would have ducked "
        "with Ax."
    )
    if not study.could_work(turn).where(lambda lie: lie[through.other_seat] == "A").members:
        return Point(words + ducks, Topic.FINESSE_OR_DROP) if would_duck else None
    if len(pair) != 2 or chance_of(pair) <= chance_of("A"):
        return None
    odds = f"{notation(pair)} doubleton is likelier than the bare ace"
    if would_duck:
        return Point(
            f"{words} A good {through.offside} would have ducked with Ax, and {odds}.", Topic.FINESSE_OR_DROP
        )
    return Point(f"{words} {odds}.", Topic.FINESSE_OR_DROP)


def _only_the_hold_up_decides(study: Study, turn: Turn, step: Step) -> bool:
    """Whether this finesse would beat the drop if the ace behind it were always taken at once."""
    solver, third = study.solver, before_third_hand(turn, step)
    wanted = solver.fitting(third, solver.wanted(study.target))
    finesse, drop = (
        solver.layouts.value(solver.tree(third.after(card)).ceiling & wanted)
        for card in (step.card, max(third.legal_cards()))
    )
    return finesse > drop
