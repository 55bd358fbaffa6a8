"""What a finesse, or a lead towards an honour, plays for."""

from trainer.bridge.suits.cards import SEAT_NAMES, card_of
from trainer.bridge.suits.holding import rank_name
from trainer.bridge.suits.lines.phrases import ROUNDS, card_name, in_ing, step_in_words
from trainer.bridge.suits.lines.steps import FINESSES, Kind, all_steps, natural_steps, steps_from_the_top
from trainer.english import listed
from trainer.explain.suits.ideas.finesse import SELDOM, TEMPTING, USUALLY, Finesse
from trainer.explain.suits.ideas.holdings import (
    Through,
    above,
    all_of,
    any_of,
    exact_short_honour,
    honours,
    is_a_bad_break,
    is_a_void,
    marked,
    notation,
    short_honour,
    two_chances_to_one,
)
from trainer.explain.suits.ideas.point import Point, Topic
from trainer.explain.suits.ideas.safety import against_length, as_a_safety_play, keeping_a_winner_back
from trainer.explain.suits.ideas.winners import cashing_first, missing_only_the_queen

_NEARLY_ALWAYS = 0.9
_MOSTLY = 0.75
_WORTH_A_THOUGHT = 0.05


def purpose_of(finesse: Finesse) -> Point | None:
    if known := _marked_onside(finesse):
        return _towards_an_honour(finesse) or known
    leading_up = _towards_an_honour, _through_a_short_honour
    ways = (
        _lower_card_first,
        _two_chances,
        _twice,
        as_a_safety_play,
        keeping_a_winner_back,
        _rather_than_the_drop,
        _then_the_drop,
        _then_a_duck,
        against_length,
        _in_case,
        _towards_two_honours,
        _playing_for,
        *(leading_up[::-1] if finesse.leads_to_another_play else leading_up),
    )
    return next(filter(None, (way(finesse) for way in ways)), None)


def _marked_onside(finesse: Finesse) -> Point | None:
    through = finesse.through
    if finesse.place or not set(through.higher) <= set(marked(finesse.study.solver.layouts, through.seat)):
        return None
    words = f"Take the marked finesse through {through.onside}"
    # Where he can cover, the finesse is about the cards below his honour.
    if (
        (cashing := finesse.cashing)
        and honours(finesse.study) != through.higher
        and cashing.gains.mostly(through.is_long)
    ):
        words = (
            f"Lead through {through.onside} at once: cashing the {card_name(cashing.step.card)} would cost a "
            f"trick when he has {through.length_in(cashing.gains)}"
        )
    return Point(f"{words}.", Topic.FINESSE_OR_DROP)


def _lower_card_first(finesse: Finesse) -> Point | None:
    study, through = finesse.study, finesse.through
    later = [plan.step.card for plan in study.line.plan.parts()] if study.line.plan else []
    higher = (s for s in finesse.others(Kind.FINESSE, Kind.TOWARDS) if s.card > card_of(through.against[0]))
    contrast = study.worse(finesse.place, higher)
    if not (
        contrast and contrast.step.card in later and contrast.gains.mostly(through.has_all(through.against))
    ):
        return None
    other, top = card_name(contrast.step.card), above(through.higher, contrast.step.card)
    if len(through.against) > 2 or not top or top + through.against != through.higher:
        return None
    if contrast.gains.mostly(is_a_void):
        return None  # It is a precaution against length.
    reason = (
        f". If {through.onside} has {all_of(through.against)}, the {finesse.name} will win or force out "
        f"{any_of(top)}, and you keep the {other} for the next round"
    )
    if len(through.higher) == 2 and contrast.gains.mostly(through.has_all(through.higher)):
        reason = (
            f". If {through.onside} has {all_of(through.higher)}, the {finesse.name} wins and you still "
            "have a tenace over him"
        )
    if finesse.step.kind is Kind.RUN:
        # He may cover, so the higher card is not said to be kept.
        reason = f", playing {through.onside} for {all_of(through.against)}"
    covers_the_next = not (finesse.next and finesse.next.kind is Kind.RUN)
    is_two_to_one = (len(through.against), len(top)) == (1, 2) and not study.solver.conditions.facts
    if is_two_to_one and contrast.losses.mostly(through.has_all(top)):
        words = two_chances_to_one(through.onside, finesse.name, other, through.against, top)
        return against_length(finesse) or Point(words, Topic.LOWER_CARD, covers_the_next)
    return Point(f"Try the {finesse.name} before the {other}{reason}.", Topic.LOWER_CARD, covers_the_next)


def _two_chances(finesse: Finesse) -> Point | None:
    study, first, step = finesse.study, finesse.through, finesse.next
    if not study.target or not step or step.kind not in FINESSES or study.works.chance > _NEARLY_ALWAYS:
        return None
    second = Through(study, step)
    if (
        study.solver.conditions.facts
        or first.against == second.against
        or len(set(first.higher + second.higher)) > 2
    ):
        return None
    claims = [each.has_all(each.against) for each in (first, second)]
    if not all(
        study.works.where(c).chance >= _NEARLY_ALWAYS * study.every_lie.where(c).chance for c in claims
    ):
        return None
    neither = [
        lies.where(lambda lie: not any(c(lie) for c in claims)) for lies in (study.works, study.every_lie)
    ]
    if finesse.plan.held or neither[0].chance > SELDOM * neither[1].chance:
        return None
    who = "he" if first.seat == second.seat else second.onside
    return Point(
        f"Take both your chances: {first.onside} may have {all_of(first.against)}, and if not, "
        f"{who} may have {all_of(second.against)}.",
        covers_the_next=True,
    )


def _twice(finesse: Finesse) -> Point | None:
    study, through, cashing, then = finesse.study, finesse.through, finesse.cashing, finesse.next
    if not (then and finesse.goes_through_him_again) or Kind.TOWARDS in (finesse.step.kind, then.kind):
        return None
    higher, drop = max(through.higher, Through(study, then).higher, key=len), finesse.cashing_next
    if len(higher) == 2 and not finesse.plan.held and drop and drop.gains.mostly(through.has_any(higher)):
        pair = all_of(higher).removeprefix("both ")
        words = f"Finesse twice, playing {through.onside} for at least one of {pair}."
        with_it, possible = (
            lies.where(through.has_any(higher)).chance for lies in (study.works, study.every_lie)
        )
        if study.target and (
            with_it < _NEARLY_ALWAYS * study.works.chance or study.works.chance > _NEARLY_ALWAYS
        ):
            return None  # A good break would do without them.
        if study.target and with_it < _MOSTLY * possible:
            words += " You need a good break as well."
        if drop.losses.chance > TEMPTING:
            words += " If the first finesse loses, the second is still a better chance than the drop."
        return Point(words, Topic.FINESSE_OR_DROP, covers_the_next=not finesse.is_repeated)
    held, leader = cashing and through.holding_in(cashing.gains), finesse.step.leader
    if not (cashing and held and finesse.is_repeated) or finesse.place or len(finesse.turn.hand(leader)) != 2:
        return None
    if study.target and not study.works.mostly(held.claim, USUALLY):
        return None
    if (
        len(higher) == 1
        and cashing.gains.where(lambda lie: held.claim(lie) and len(lie[through.seat]) < 3).members
    ):
        return None  # Cashing would give up the finesse itself.
    return Point(
        f"Play {through.onside} for {held.words}, and do not cash the {card_name(cashing.step.card)} "
        f"first: you may need both of {SEAT_NAMES[leader]}'s cards to finesse twice.",
        Topic.TWO_LEADS,
    )


def _rather_than_the_drop(finesse: Finesse) -> Point | None:
    through, cashing, study = finesse.through, finesse.cashing, finesse.study
    held = cashing and through.holding_in(cashing.gains)
    if not (cashing and held) or held.is_either or finesse.step.kind is Kind.TOWARDS:
        return None
    if held.words != all_of(through.higher):
        return None
    if len(through.higher) > 1 and not (study.target and study.works.mostly(held.claim, USUALLY)):
        return None  # One of the two honours may be enough.
    if study.target and study.works.chance > _NEARLY_ALWAYS and not study.works.mostly(held.claim):
        return None  # The line mostly makes wherever that card is.
    could_drop = cashing.losses.mostly(lambda lie: bool(set(lie[through.other_seat]) & set(through.higher)))
    # Nobody plays to drop the king unless the suit is long.
    could_drop &= through.higher != "K" or len(study.solver.holding.missing) <= 5
    if not could_drop or cashing.losses.chance < _WORTH_A_THOUGHT:
        return None
    words = f"Playing {through.onside} for {held.words} is a better chance than the drop."
    if missing_only_the_queen(study, held=8):
        words = "Eight ever, nine never: with five cards out the queen is unlikely to drop, so finesse."
    words += _which_way(finesse)
    half, is_odd = divmod(len(study.solver.holding.missing), 2)
    if study.target and not is_odd and study.always_works(lambda lie: len(lie[through.seat]) == half):
        words += f" If the finesse loses, a {half}-{half} break will still do." * (half > 2)
    words += _no_winner_before(finesse)
    return Point(words, Topic.FINESSE_OR_DROP)


def _no_winner_before(finesse: Finesse) -> str:
    """Where a first-round finesse gives up the drop of a bare honour, for length onside."""
    through, study = finesse.through, finesse.study
    if finesse.place or len(through.higher) > 1:
        return ""
    winners = [step for step in finesse.natural if step.kind is Kind.CASH]
    for early in filter(None, (study.worse(0, [step]) for step in winners)):
        if early.gains.mostly(through.is_long) and early.losses.mostly(
            lambda lie: lie[through.other_seat] == through.higher
        ):
            return (
                f" Do not cash the {card_name(early.step.card)} first: {through.length_in(early.gains)} with "
                f"{through.onside} is likelier than a singleton {rank_name(through.higher)} with "
                f"{through.offside}."
            )
    return ""


def _which_way(finesse: Finesse) -> str:
    """Of a two-way finesse that copes with length on one side only."""
    study, through = finesse.study, finesse.through
    if finesse.place != 1 or not _is_two_way(finesse) or not study.target:
        return ""
    winners = (step for step in natural_steps(study.solver.start, False) if step.kind is Kind.CASH)
    other = study.worse(0, (step for step in winners if step.leader != study.steps[0].leader))
    copes = study.always_works(
        lambda lie: len(lie[through.seat]) == 4 and through.against in lie[through.seat]
    )
    return (
        f" Take it through {through.onside}: after one top honour you can still pick up "
        f"{notation(through.against)}xxx in his hand, but not in {through.offside}'s."
    ) * bool(other and copes and len(study.solver.holding.missing) == 5)


def _then_the_drop(finesse: Finesse) -> Point | None:
    through, cashing = finesse.through, finesse.cashing
    if not cashing or finesse.next or finesse.place or len(through.higher) != 2:
        return None
    doubletons = cashing.gains.where(lambda lie: len(lie[through.seat]) == 2)
    short = short_honour(finesse.study, doubletons, through.seat, through.higher, 2)
    if not short or doubletons.chance < USUALLY * cashing.gains.chance:
        return None
    return Point(
        f"Play {through.onside} for {short.words}: the {finesse.name} loses to {through.offside}'s honour, "
        f"and the {card_name(cashing.step.card)} then drops {through.onside}'s."
    )


def _then_a_duck(finesse: Finesse) -> Point | None:
    study, through, then = finesse.study, finesse.through, finesse.next
    turn = study.turn_before(finesse.place + 1) if then and then.kind is Kind.DUCK else None
    contrast = turn and study.worse(finesse.place + 1, steps_from_the_top(turn))
    short = contrast and short_honour(study, contrast.gains, through.seat, through.higher, 2)
    if not short:
        return None
    first = f"the {finesse.name} forces out his partner's honour, and a duck then brings down his own"
    if len(through.higher) == 1:
        first = (
            f"if the {finesse.name} holds, a duck brings his {rank_name(through.higher)} down on small cards"
        )
    return Point(
        f"Play {through.onside} for {short.words}: {first}.",
        Topic.DUCK,
        covers_the_next=True,
    )


def _in_case(finesse: Finesse) -> Point | None:
    """After the winners."""
    through, study = finesse.through, finesse.study
    leads = (each for each in all_steps(finesse.turn) if each.kind in (Kind.CASH, Kind.FORCE))
    if not finesse.place or not (contrast := study.worse(finesse.place, leads)):
        return None
    held = through.holding_in(contrast.gains)
    if not held or held.is_either:
        return None
    hope = f"playing {through.onside} for {held.words}"
    is_for_length = contrast.gains.mostly(through.is_long) and study.always_works(
        lambda lie: not is_a_bad_break(lie)
    )
    if study.every_lie.mostly(held.claim, 1):
        hope = f"since {through.onside} has {held.words}"
    elif study.works.where(held.claim).chance < USUALLY * study.every_lie.where(held.claim).chance:
        if not (short := short_honour(study, contrast.gains, through.seat, through.higher, 2)):
            return None
        hope = f"hoping that {through.onside} has {short.words}"
    elif study.works.where(held.claim).chance < study.works.chance / 2 or (
        study.target and study.works.chance > (_MOSTLY if is_for_length else _NEARLY_ALWAYS)
    ):
        what = through.length_in(contrast.gains) if contrast.gains.mostly(through.is_long) else held.words
        hope = f"in case {through.onside} has {held.words if what == 'length' else what}"
    when = f"On the {ROUNDS[finesse.place]} round"
    if not cashing_first(study, finesse.place):
        when = f"After the {listed(card_name(step.card) for step in study.steps[: finesse.place])},"
    return Point(f"{when} {step_in_words(finesse.step)}, {hope}.")


def _playing_for(finesse: Finesse) -> Point | None:
    through, study = finesse.through, finesse.study
    lies = study.works if study.target else finesse.cashing and finesse.cashing.gains
    held = through.holding_in(lies) if lies else None
    if not lies or not held or held.is_either:
        return None
    guesses = (step for step in finesse.natural if step.kind in FINESSES and not finesse.is_equal(step))
    if (other := study.instead(finesse.place, guesses)) and not other.cost:
        return None
    if _is_two_way(finesse) and study.every_lie.where(held.claim).chance < 0.5 + TEMPTING:
        return None
    if study.solver.conditions.facts and study.every_lie.where(held.claim).chance < 0.5:
        return None  # Against the odds, and these words would not say why.
    if _is_two_way(finesse):
        return Point(
            f"You can finesse either way, so go with the odds and lead through {through.onside}.",
            Topic.DIRECTION,
        )
    if not study.target and lies.mostly(through.is_long) and len(through.higher) > 1:
        costs = ", and costs one less often" * bool(finesse.cashing and finesse.cashing.losses.members)
        return Point(
            f"{in_ing(finesse.step).capitalize()} is a precaution: it saves a trick when {through.onside} "
            f"has {through.length_in(lies)}{costs}.",
        )
    if not study.target:
        short = short_honour(study, lies, through.seat, through.higher, 2)
        if not (short and finesse.cashing):
            return Point(f"Play {through.onside} for {held.words}.")
        return Point(
            f"Play {through.onside} for {short.words}: that is when {in_ing(finesse.step)} takes a trick "
            f"more than {in_ing(finesse.cashing.step)}."
        )
    when_short = study.works.where(lambda lie: len(lie[through.seat]) < 3)
    short = short_honour(study, when_short, through.seat, through.higher, 2)
    is_the_hope = short and study.always_works(short.claim) and study.works.mostly(short.claim, _MOSTLY)
    hope = short if short and is_the_hope else held
    if hope is short and _is_for_a_crash(finesse):
        return _ace_and_queen_together(finesse)
    is_all = study.always_works(hope.claim) and study.works.mostly(hope.claim, 1)
    words = f"Your best chance is to find {through.onside} with {hope.words}"
    if study.could_work(study.solver.start).mostly(hope.claim, 1):
        words = f"You need {through.onside} to have {hope.words}"
    return Point(f"{words}, so {step_in_words(finesse.step)}.", tells_when=is_all)


def _is_for_a_crash(finesse: Finesse) -> bool:
    return finesse.through.higher == "A" and "Q" in finesse.study.solver.holding.missing


def _ace_and_queen_together(finesse: Finesse) -> Point:
    return Point(
        f"Play {finesse.through.onside} for a doubleton ace: lead up to the king, and on the next round the "
        "last two cards fall together.",
        Topic.HIGHER_CARD,
    )


def _is_two_way(finesse: Finesse) -> bool:
    """Whether each hand has a tenace against the same card."""
    steps = natural_steps(finesse.study.solver.start, False)
    return len({step.leader for step in steps if step.kind is Kind.FINESSE and finesse.is_equal(step)}) > 1


def _towards_two_honours(finesse: Finesse) -> Point | None:
    step, through = finesse.step, finesse.through
    if step.kind is not Kind.TOWARDS or not finesse.is_repeated or finesse.place:
        return None
    other_way = (each for each in finesse.natural if each.kind is Kind.TOWARDS and each.leader != step.leader)
    contrast = finesse.study.worse(0, other_way)
    short = contrast and short_honour(finesse.study, contrast.gains, through.seat, through.higher, 2)
    if not short:
        return None
    hope = through.against if len(through.against) == 1 and through.against != through.higher else ""
    is_the_main = hope and finesse.study.target and finesse.study.always_works(through.has_all(hope))
    gain = f"{short.words} with {through.onside} then falls on small cards"
    if is_the_main:
        gain = f"that wins whenever {through.onside} has {all_of(hope)}, or has {short.words}"
    return Point(f"Lead twice towards the hand with two honours: {gain}.", Topic.DIRECTION | Topic.LOW_LEAD)


def _towards_an_honour(finesse: Finesse) -> Point | None:
    step, through = finesse.step, finesse.through
    if step.kind is not Kind.TOWARDS or through.against != through.higher or finesse.place:
        return None
    leading = (each for each in all_steps(finesse.turn) if each.lead > each.third and finesse.is_equal(each))
    contrast = finesse.study.worse(0, leading)
    if not contrast or not contrast.gains.mostly(through.has_any(through.higher)):
        return None
    again = finesse.next if finesse.is_repeated else None
    is_twice, gains = bool(again and again.kind is Kind.TOWARDS), contrast.gains
    if finesse.leads_to_another_play and finesse.next and finesse.next.kind is not Kind.DUCK:
        # An honour that he keeps for a round may still capture the next card tried.
        gains = gains.where(lambda lie: len(lie[through.seat]) == 1)
        if not gains.members:
            return None
    is_two_two = (
        len(finesse.study.solver.holding.missing) == 4
        and gains.where(lambda lie: len(lie[through.seat]) == 2).members
    )
    if is_two_two and _is_for_a_crash(finesse) and not finesse.next:
        return _ace_and_queen_together(finesse)
    point = f"if {through.onside} rises with {any_of(through.higher)}, he beats only small cards"
    if is_twice and len(through.higher) == 2 and contrast.gains.mostly(is_a_bad_break, 1):
        point = f"if the suit breaks badly, {through.onside}'s high cards then beat only small ones"
    elif short := short_honour(finesse.study, gains, through.seat, through.higher, 2):
        # With a higher card behind him, he may keep it and see it dropped instead.
        can_drop = max(finesse.turn.hand(step.leader)) > card_of(through.higher[0])
        fate = "cannot then capture an honour" if can_drop else "then falls on small cards"
        point = f"{short.words} with {through.onside} {fate}"
        is_twice &= any(len(lie[through.seat]) == 2 for lie, _ in gains.members)
    is_enough = len(through.higher) == 1 and finesse.study.always_works(through.has_all(through.higher))
    if is_twice and finesse.study.target and is_enough:
        point = f"that wins whenever {through.onside} has {all_of(through.higher)}"
    cards = "honours each time" if is_twice else finesse.name
    return Point(f"Lead up to the {cards}: {point}.", Topic.LOW_LEAD)


def _through_a_short_honour(finesse: Finesse) -> Point | None:
    step, through = finesse.step, finesse.through
    if step.kind is not Kind.TOWARDS or through.against != through.higher or finesse.place:
        return None
    others = (each for each in finesse.natural if each.kind in (Kind.FINESSE, Kind.RUN))
    contrast = finesse.study.worse(0, others)
    short = contrast and exact_short_honour(finesse.study, contrast.gains, through.seat, through.higher)
    return short and Point(
        f"Lead towards the {finesse.name} first, in case {through.onside} has {short.words}.", Topic.DIRECTION
    )
