"""What a finesse, or a lead towards an honour, plays for."""

from trainer.bridge.suits.cards import SEAT_NAMES, card_of, ranks_of
from trainer.bridge.suits.classes.vocabulary import NUMBERS
from trainer.bridge.suits.classes.when import when_it_works
from trainer.bridge.suits.lines.classify import is_safety_play
from trainer.bridge.suits.lines.contrast import Claim, Lie, Lies, Study
from trainer.bridge.suits.lines.openings import Opening, opened
from trainer.bridge.suits.lines.phrases import ROUNDS, card_name, sentence, step_in_words
from trainer.bridge.suits.lines.steps import (
    EIGHT,
    FINESSES,
    WINNERS,
    Kind,
    all_steps,
    natural_steps,
)
from trainer.english import listed
from trainer.explain.suits.ideas.finesse import Finesse
from trainer.explain.suits.ideas.holdings import (
    Through,
    above,
    all_of,
    any_of,
    exact_short_honour,
    honours,
    is_a_bad_break,
    length_in,
    marked,
    short_honour,
    written,
)
from trainer.explain.suits.ideas.point import Point
from trainer.explain.suits.ideas.winners import missing_only_the_queen

_NEARLY_ALWAYS = 0.9
_MOSTLY = 0.75
_USUALLY = 0.6
_SELDOM = 0.35
_WORTH_A_THOUGHT = 0.05
_TEMPTING = 0.015
_FROM_THE_TOP = (*WINNERS, Kind.FORCE, Kind.DUCK)


def purposes(finesse: Finesse) -> list[Point]:
    """Each way of putting what it plays for, the best first."""
    if known := _marked_onside(finesse):
        return [_towards_an_honour(finesse) or known]
    found = (
        _lower_card_first(finesse),
        _two_chances(finesse),
        _twice(finesse),
        _as_a_safety_play(finesse),
        _keeping_a_winner_back(finesse),
        _rather_than_the_drop(finesse),
        _then_the_drop(finesse),
        _against_length(finesse),
        _in_case(finesse),
        _towards_two_honours(finesse),
        _playing_for(finesse),
        _towards_an_honour(finesse),
        _through_a_short_honour(finesse),
    )
    return [point for point in found if point]


def an_even_break(study: Study) -> str:
    """A sentence to append, where the line succeeds on that break wherever the honours lie."""
    out, conditions = len(study.solver.holding.missing), study.solver.conditions
    if not study.target or conditions.facts or conditions.danger or study.works.chance > _NEARLY_ALWAYS:
        return ""
    is_enough = study.always_works(lambda lie: min(map(len, lie.values())) == out // 2)
    if not (is_enough and 3 < out < 7 and any(step.kind in FINESSES for step in study.steps)):
        return ""
    even, when = (
        f"{out - out // 2}-{out // 2}",
        when_it_works(study.solver.layouts, study.line.results, study.target),
    )
    is_told_next = when and any(part.words == f"the suit breaks {even}" for part in when.parts)
    return "" if is_told_next else f" The best line also copes with any {even} break."


def _marked_onside(finesse: Finesse) -> Point | None:
    through = finesse.through
    if not set(through.against) <= set(marked(finesse.study, through.seat)):
        return None
    known = all_of(marked(finesse.study, through.seat))
    return Point(f"{through.onside} is marked with {known}, so {finesse.play}.", _FROM_THE_TOP)


def _lower_card_first(finesse: Finesse) -> Point | None:
    study, through = finesse.study, finesse.through
    later = [plan.step.card for plan in study.line.plan.parts()] if study.line.plan else []
    higher = (s for s in finesse.others(Kind.FINESSE, Kind.TOWARDS) if s.card > card_of(through.against[0]))
    contrast, claim = study.worse(finesse.place, higher), through.has_all(through.against)
    if not (contrast and contrast.step.card in later and contrast.gains.mostly(claim)):
        return None
    other, top = card_name(contrast.step.card), above(through.higher, contrast.step.card)
    if len(through.against) > 2 or not top or top + through.against != through.higher:
        return None
    covers_the_next = not (finesse.next and finesse.next.kind is Kind.RUN)
    if contrast.gains.mostly(_is_a_void):
        danger = f"{through.onside} has {through.length_in(contrast.gains)}"
        words = f"Try the {finesse.name} before the {other}, in case {danger}."
        return Point(words, claim=_is_a_void, covers_the_next=covers_the_next)
    reason = (
        f". If {through.onside} has {all_of(through.against)}, the {finesse.name} will win or force out "
        f"{any_of(top)}, and you keep the {other} for the next round"
    )
    if len(through.higher) == 2 and contrast.gains.mostly(through.has_all(through.higher)):
        reason = f", so as to lose to neither honour when {through.onside} has {all_of(through.higher)}"
    return Point(
        f"Try the {finesse.name} before the {other}{reason}.",
        claim=claim,
        covers_the_next=covers_the_next,
        only_places_cards=True,
    )


def _two_chances(finesse: Finesse) -> Point | None:
    study, first, step = finesse.study, finesse.through, finesse.next
    if not study.target or not step or step.kind not in FINESSES or study.works.chance > _NEARLY_ALWAYS:
        return None
    second = Through(study, step)
    if first.against == second.against or len(set(first.higher + second.higher)) > 2:
        return None
    claims = [each.has_all(each.against) for each in (first, second)]
    if not all(
        study.works.where(c).chance >= _NEARLY_ALWAYS * study.every_lie.where(c).chance for c in claims
    ):
        return None
    neither = [
        lies.where(lambda lie: not any(c(lie) for c in claims)) for lies in (study.works, study.every_lie)
    ]
    if finesse.plan.held or neither[0].chance > _SELDOM * neither[1].chance:
        return None
    who = "he" if first.seat == second.seat else second.onside
    return Point(
        f"You have two chances: {first.onside} may have {all_of(first.against)}, and if not, "
        f"{who} may have {all_of(second.against)}.",
        claim=lambda lie: any(claim(lie) for claim in claims),
        covers_the_next=True,
        only_places_cards=True,
    )


def _twice(finesse: Finesse) -> Point | None:
    study, through, cashing = finesse.study, finesse.through, finesse.cashing
    if not (finesse.next and finesse.goes_through_him_again) or Kind.TOWARDS in (
        finesse.step.kind,
        finesse.next.kind,
    ):
        return None
    higher = max(through.higher, Through(study, finesse.next).higher, key=len)
    drop, claim = finesse.cashing_next, through.has_any(higher)
    if len(higher) == 2 and not finesse.plan.held and drop and drop.gains.mostly(claim):
        pair = all_of(higher).removeprefix("both ")
        words = f"Finesse twice, playing {through.onside} for at least one of {pair}."
        if drop.losses.chance > _TEMPTING:
            words += " If the first finesse loses, the second is still a better chance than the drop."
        return Point(
            words, _FROM_THE_TOP, claim, covers_the_next=not finesse.is_repeated, only_places_cards=True
        )
    held, leader = cashing and through.holding_in(cashing.gains), finesse.step.leader
    if not (cashing and held and finesse.is_repeated) or finesse.place or len(finesse.turn.hand(leader)) != 2:
        return None
    if study.target and not study.works.mostly(held.claim, _USUALLY):
        return None
    return Point(
        f"Play {through.onside} for {held.words}, and do not cash the {card_name(cashing.step.card)} "
        f"first: you may need both of {SEAT_NAMES[leader]}'s cards to finesse twice.",
        _FROM_THE_TOP,
        held.claim,
    )


def _as_a_safety_play(finesse: Finesse) -> Point | None:
    study, cashing, through = finesse.study, finesse.cashing, finesse.through
    if not (cashing and study.target and is_safety_play(study.solver, study.target)):
        return None
    if cashing.losses.chance > _SELDOM * cashing.gains.chance + _TEMPTING:
        return None  # It is a close choice, and no precaution.
    bolder = opened(study.solver, study.target + 1, Opening(tuple(study.steps[: finesse.place + 1])))
    if bolder.best(study.solver.value(study.target + 1)) is not None:
        return None  # One more trick would be played for in the same way.
    only = f"You need only {NUMBERS[study.target]} trick{'s' * (study.target > 1)}, so {finesse.play}"
    if cashing.gains.mostly(through.is_long) and study.works.chance > _USUALLY:
        danger, claim = _length_guarded(finesse, cashing.gains)
        return Point(f"{only}, as a guard against {danger}.", _FROM_THE_TOP, claim)
    if "shows out" not in study.line.words or not cashing.gains.mostly(_is_a_singleton):
        return None
    danger = f"a {len(study.solver.holding.missing) - 1}-1 break"
    if not study.always_works(_is_a_singleton):
        if not cashing.gains.mostly(lambda lie: len(lie[through.seat]) == 1):
            return None
        danger = f"{length_in(study, cashing.gains, through.other_seat)} with {through.offside}"
    return Point(f"{only}, as a guard against {danger}.", _FROM_THE_TOP, _is_a_singleton)


def _length_guarded(finesse: Finesse, lies: Lies) -> tuple[str, Claim]:
    """A line that copes with a void on either side is not said to guard against only one."""
    study, through = finesse.study, finesse.through
    length = through.length_in(lies)
    if length.startswith("all ") and len(study.works.where(_is_a_void).members) == 2:
        return f"{length} with {through.onside}, and you can still cope if he shows out", _is_a_void
    return f"{length} with {through.onside}", through.is_long


def _keeping_a_winner_back(finesse: Finesse) -> Point | None:
    study, cashing, through = finesse.study, finesse.cashing, finesse.through

    def is_long_offside(lie: Lie) -> bool:
        return len(lie[through.seat]) < 2

    if not (cashing and study.target and cashing.gains.mostly(is_long_offside)):
        return None
    tenace = above(ranks_of(finesse.turn.hand(finesse.step.leader)), EIGHT)
    if not study.always_works(_is_a_good_break) or finesse.step.kind is Kind.RUN:
        return None
    length = length_in(study, cashing.gains, through.other_seat)
    kept = written(tenace) if tenace[1:] else card_name(cashing.step.card)
    return Point(
        f"Only a bad break can hurt, so {finesse.play}, keeping the {kept} over {through.offside} "
        f"in case he has {length}.",
        _FROM_THE_TOP,
        is_long_offside,
        covers_the_next=not finesse.goes_through_him_again,
    )


def _against_length(finesse: Finesse) -> Point | None:
    """Where cashing would do on a good break, and the finesse gives up no extra trick."""
    study, cashing, through = finesse.study, finesse.cashing, finesse.through
    if not (cashing and study.target and study.target < study.solver.holding.rounds):
        return None
    if not cashing.gains.mostly(through.is_long):
        return None
    out, held = len(study.solver.holding.missing), through.holding_in(cashing.gains)
    fails = [lie for lie, chance in study.every_lie.members if (lie, chance) not in study.works.members]
    gains, play = cashing.gains, finesse.play
    if finesse.is_repeated and finesse.cashing_next:
        gains = Lies(gains.members + finesse.cashing_next.gains.members)
        play = f"{play}, and be ready to finesse again"
    later = finesse.cashing_next.gains.members if finesse.cashing_next else ()
    worries = [*fails, *(lie for lie, _ in gains.members + later)]
    safe = min(max(map(len, lie.values())) for lie in worries) - 1
    uneven = study.works.where(lambda lie: max(map(len, lie.values())) > safe)
    if out - safe < 3 and 2 * safe >= out and study.works.chance > _USUALLY:
        breaks = listed((f"{long}-{out - long}" for long in range(safe + 1, out + 1)), "or")
        length = through.length_in(gains)
        gain = f"guards against {_length_guarded(finesse, gains)[0]}"
        short = short_honour(study, gains, through.other_seat, honours(study), 1)
        if length == "length" and finesse.place == 1 and short and study.always_works(short.claim):
            return Point(
                f"If the {card_name(study.steps[0].card)} drops {short.words} from {through.offside}, "
                f"{through.onside} has the length, so {finesse.play}. On a {safe}-{out - safe} break that "
                "costs nothing.",
                claim=through.is_long,
                covers_the_winners=True,
            )
        words = f"Only a {breaks} break can hurt, so {play}: that {gain}."
        # Against any play but a winner, a lesser break may hurt too.
        tempts_to_cash = finesse.tempting and finesse.tempting.kind is Kind.CASH
        if length.startswith("all ") and (" or " in breaks or not tempts_to_cash):
            words = sentence(f"{play}: that {gain}")
    elif held and 2 * safe == out and uneven.mostly(held.claim):
        words = (
            f"A {safe}-{safe} break is enough. Your best extra chance is that {through.onside} has "
            f"{held.words}, so {finesse.play}."
        )
    else:
        return None
    return Point(words, _FROM_THE_TOP, through.is_long)


def _rather_than_the_drop(finesse: Finesse) -> Point | None:
    through, cashing, study = finesse.through, finesse.cashing, finesse.study
    held = cashing and through.holding_in(cashing.gains)
    if not (cashing and held) or " or " in held.words or finesse.step.kind is Kind.TOWARDS:
        return None
    if held.words != all_of(through.higher):
        return None
    if len(through.higher) > 1 and not (study.target and study.works.mostly(held.claim, _USUALLY)):
        return None  # One of the two honours may be enough.
    could_drop = cashing.losses.mostly(lambda lie: bool(set(lie[through.other_seat]) & set(through.higher)))
    if not could_drop or cashing.losses.chance < _WORTH_A_THOUGHT:
        return None
    words = f"Playing {through.onside} for {held.words} is a better chance than the drop."
    if not study.target:
        other = f"cashing the {card_name(cashing.step.card)}"
        words = f"Play {through.onside} for {held.words}: on average that takes more tricks than {other}."
    if missing_only_the_queen(study, held=8):
        words = "Eight ever, nine never: with five cards out the queen is unlikely to drop, so finesse."
    return Point(words, _FROM_THE_TOP, held.claim)


def _then_the_drop(finesse: Finesse) -> Point | None:
    through, cashing = finesse.through, finesse.cashing
    if not cashing or finesse.next or finesse.place or len(through.higher) != 2:
        return None
    doubletons = cashing.gains.where(lambda lie: len(lie[through.seat]) == 2)
    short = short_honour(finesse.study, doubletons, through.seat, through.higher, 2)
    if not short or doubletons.chance < _USUALLY * cashing.gains.chance or finesse.step.kind is Kind.TOWARDS:
        return None
    return Point(
        f"Finesse first and cash the {card_name(cashing.step.card)} next: that catches {short.words} "
        f"with {through.onside}.",
        claim=short.claim,
    )


def _in_case(finesse: Finesse) -> Point | None:
    """After the winners."""
    through = finesse.through
    leads = (each for each in all_steps(finesse.turn) if each.kind in (Kind.CASH, Kind.FORCE))
    if not finesse.place or not (contrast := finesse.study.worse(finesse.place, leads)):
        return None
    held = through.holding_in(contrast.gains)
    if not held or " or " in held.words:
        return None
    play = f"On the {ROUNDS[finesse.place]} round {step_in_words(finesse.step)}"
    study, hope = finesse.study, f"in case {through.onside} has {held.words}"
    if study.works.where(held.claim).chance < _USUALLY * study.every_lie.where(held.claim).chance:
        if not (short := short_honour(study, contrast.gains, through.seat, through.higher, 2)):
            return None
        hope = f"in case {through.onside} has {short.words}"
    elif study.target and study.works.mostly(held.claim):
        hope = f"playing {through.onside} for {held.words}"
    return Point(f"{play}, {hope}.", _FROM_THE_TOP, held.claim)


def _playing_for(finesse: Finesse) -> Point | None:
    through, study = finesse.through, finesse.study
    lies = study.works if study.target else finesse.cashing and finesse.cashing.gains
    held = through.holding_in(lies) if lies else None
    if not held or " or " in held.words:
        return None
    guesses = (step for step in finesse.natural if step.kind in FINESSES and not finesse.is_equal(step))
    if (other := study.instead(finesse.place, guesses)) and not other.cost:
        return None
    if _is_two_way(finesse) and study.every_lie.where(held.claim).chance < 0.5 + _TEMPTING:
        return None
    if study.solver.conditions.facts and study.every_lie.where(held.claim).chance < 0.5:
        return None  # Against the odds, and these words would not say why.
    if not study.target:
        return Point(f"Play {through.onside} for {held.words}.", claim=held.claim, only_places_cards=True)
    when_short = study.works.where(lambda lie: len(lie[through.seat]) < 3)
    short = short_honour(study, when_short, through.seat, through.higher, 2)
    is_the_hope = short and study.always_works(short.claim) and study.works.mostly(short.claim, _MOSTLY)
    hope = short.words if short and is_the_hope else held.words
    words = f"Your best chance is to find {through.onside} with {hope}, so lead through him."
    return Point(words, claim=held.claim, only_places_cards=True)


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
    return Point(
        f"Lead twice towards the hand with two honours: {short.words} with {through.onside} then falls "
        "on small cards.",
        claim=short.claim,
    )


def _towards_an_honour(finesse: Finesse) -> Point | None:
    step, through = finesse.step, finesse.through
    if step.kind is not Kind.TOWARDS or through.against != through.higher or finesse.place:
        return None
    leading = (each for each in all_steps(finesse.turn) if each.lead > each.third and finesse.is_equal(each))
    contrast, claim = finesse.study.worse(0, leading), through.has_any(through.higher)
    if not contrast or not contrast.gains.mostly(claim):
        return None
    again = finesse.next if finesse.is_repeated else None
    is_twice = bool(again and again.kind is Kind.TOWARDS)
    gains = contrast.gains
    if finesse.leads_to_another_play and finesse.next and finesse.next.kind is not Kind.DUCK:
        # An honour that he keeps for a round may still capture the next card tried.
        gains = gains.where(lambda lie: len(lie[through.seat]) == 1)
        if not gains.members:
            return None
    point = f"if {through.onside} rises with {any_of(through.higher)}, it beats only small cards"
    if short := short_honour(finesse.study, gains, through.seat, through.higher, 2):
        point = f"{short.words} with {through.onside} then falls on small cards"
        is_twice &= "doubleton" in short.words
    cards = "honours each time" if is_twice else finesse.name
    return Point(f"Lead up to the {cards}: {point}.", (Kind.FORCE, Kind.DUCK), claim)


def _through_a_short_honour(finesse: Finesse) -> Point | None:
    step, through = finesse.step, finesse.through
    if step.kind is not Kind.TOWARDS or through.against != through.higher or finesse.place:
        return None
    others = (each for each in finesse.natural if each.kind in (Kind.FINESSE, Kind.RUN))
    contrast = finesse.study.worse(0, others)
    short = contrast and exact_short_honour(finesse.study, contrast.gains, through.seat, through.higher)
    return short and Point(
        f"Lead towards the {finesse.name} first, in case {through.onside} has {short.words}.",
        FINESSES,
        short.claim,
    )


def _is_a_good_break(lie: Lie) -> bool:
    return not is_a_bad_break(lie)


def _is_a_void(lie: Lie) -> bool:
    return not all(lie.values())


def _is_a_singleton(lie: Lie) -> bool:
    return min(map(len, lie.values())) == 1
