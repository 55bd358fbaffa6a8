"""Finesses that are taken for fear of a bad break."""

from trainer.bridge.suits.cards import PARTNER
from trainer.bridge.suits.classes.vocabulary import NUMBERS
from trainer.bridge.suits.holding import NOTHING_KNOWN
from trainer.bridge.suits.lines.classify import is_safety_play
from trainer.bridge.suits.lines.contrast import Lie, Lies, Study
from trainer.bridge.suits.lines.openings import Opening, opened
from trainer.bridge.suits.lines.phrases import card_name, in_ing
from trainer.bridge.suits.lines.steps import Kind, is_winner
from trainer.explain.suits.ideas.finesse import SELDOM, TEMPTING, USUALLY, Finesse
from trainer.explain.suits.ideas.holdings import (
    honours,
    is_a_bad_break,
    is_a_void,
    length_in,
    short_honour,
    tenace_in,
    written,
)
from trainer.explain.suits.ideas.point import Point, Topic

_SURE = 0.999


def as_a_safety_play(finesse: Finesse) -> Point | None:
    study, cashing, through = finesse.study, finesse.cashing, finesse.through
    if not (cashing and study.target and is_safety_play(study.solver, study.target)):
        return None
    if cashing.losses.chance > SELDOM * cashing.gains.chance + TEMPTING:
        return None  # It is a close choice, and no precaution.
    bolder = opened(study.solver, study.target + 1, Opening(tuple(study.steps[: finesse.place + 1])))
    if bolder.best(study.solver.value(study.target + 1)) is not None:
        return None  # One more trick would be played for in the same way.
    only = f"You need only {NUMBERS[study.target]} trick{'s' * (study.target > 1)}, so {finesse.play}"
    if cashing.gains.mostly(through.is_long) and study.works.chance > USUALLY:
        return Point(f"{only}, {_guarding(finesse, cashing.gains)}", Topic.FINESSE_OR_DROP)
    if not study.line.heeds_a_show_out or not cashing.gains.mostly(_is_a_singleton):
        return None
    if study.always_works(_is_a_singleton) and not finesse.next:
        return Point(f"{only}. {_either_way(finesse)}", Topic.FINESSE_OR_DROP | Topic.TENACE)
    if not cashing.gains.mostly(lambda lie: len(lie[through.seat]) == 1):
        return None
    danger = f"{length_in(study, cashing.gains, through.other_seat)} with {through.offside}"
    tenace = tenace_in(finesse.turn, finesse.step.leader)
    kept = (
        f": if the {finesse.name} loses, you still have the {written(tenace)} over him" if tenace[1:] else ""
    )
    return Point(f"{only}, as a guard against {danger}{kept}.", Topic.FINESSE_OR_DROP)


def _guarding(finesse: Finesse, lies: Lies) -> str:
    through = finesse.through
    is_lone = finesse.step.kind is Kind.TOWARDS and len(through.higher) == 1 and not finesse.next
    either = ": either it wins, or he goes up and it is a winner later" * is_lone
    return f"in case {through.onside} has {through.length_in(lies)}{either}.{_if_he_is_void(finesse, lies)}"


def _if_he_is_void(finesse: Finesse, lies: Lies) -> str:
    """A line that copes with a void on either side is not said to guard against only one."""
    copes = lies.mostly(is_a_void, 1) and len(finesse.study.works.where(is_a_void).members) == 2
    through = finesse.through
    return (
        f" If {through.onside} shows out instead, you are still in time to pick up {through.offside}'s "
        "holding." * copes
    )


def _either_way(finesse: Finesse) -> str:
    through, tenace = finesse.through, written(tenace_in(finesse.turn, finesse.step.leader))
    return (
        f"If {through.onside} is long the {finesse.name} makes a trick, and if he shows out you still have "
        f"the {tenace} over {through.offside}."
    )


def keeping_a_winner_back(finesse: Finesse) -> Point | None:
    study, cashing, through = finesse.study, finesse.cashing, finesse.through
    if not (cashing and study.target and cashing.gains.mostly(lambda lie: len(lie[through.seat]) < 2)):
        return None
    if not study.always_works(lambda lie: not is_a_bad_break(lie)) or finesse.step.kind is Kind.RUN:
        return None
    tenace = tenace_in(finesse.turn, finesse.step.leader)
    kept = written(tenace) if tenace[1:] else card_name(cashing.step.card)
    copes = study.works.chance > _SURE and study.works.where(through.is_long).members
    either = f" That copes with length in {through.onside} too." * bool(copes)
    is_known = study.every_lie.mostly(is_a_bad_break, 1)
    play = finesse.play.capitalize() if is_known else f"The danger is a bad break, so {finesse.play}"
    return Point(
        f"{play}, keeping the {kept} over {through.offside} "
        f"in case he has {length_in(study, cashing.gains, through.other_seat)}.{either}",
        Topic.TENACE,
        covers_the_next=not finesse.goes_through_him_again,
    )


def against_length(finesse: Finesse) -> Point | None:
    """Where cashing would do on a good break, and the finesse gives up no extra trick."""
    study, cashing, through = finesse.study, finesse.cashing, finesse.through
    if not (cashing and study.target and study.target < study.solver.holding.rounds):
        return None
    if not cashing.gains.mostly(through.is_long):
        return None
    out, held = len(study.solver.holding.missing), through.holding_in(cashing.gains)
    fails = [lie for lie, chance in study.every_lie.members if (lie, chance) not in study.works.members]
    later = finesse.cashing_next.gains.members if finesse.cashing_next else ()
    gains = Lies(cashing.gains.members + later)
    safe = min(max(map(len, lie.values())) for lie in [*fails, *(lie for lie, _ in gains.members)]) - 1
    if out - safe < 3 and 2 * safe >= out and study.works.chance > USUALLY:
        short = short_honour(study, gains, through.other_seat, honours(study), 1)
        if finesse.place == 1 and short and study.always_works(short.claim):
            return Point(
                f"{in_ing(finesse.step).capitalize()} on the second round costs nothing on a "
                f"{safe}-{out - safe} break, and gains when the {card_name(study.steps[0].card)} has "
                f"dropped {short.words} from {through.offside}.",
                Topic.FINESSE_OR_DROP,
                covers_the_winners=True,
            )
        danger = f"in case {through.onside} has {through.length_in(cashing.gains)}"
        over = finesse.turn.hand(PARTNER[finesse.step.leader])
        is_over_him = [card for card in over if is_winner(finesse.turn, card)] == [cashing.step.card]
        is_solid = len(finesse.turn.equals(finesse.step.card)) > 2
        kept = f", keeping the {card_name(cashing.step.card)} over him" * (
            is_over_him and not later and not is_solid
        )
        words = (
            f"{finesse.play.capitalize()}, {danger}{kept}.{_its_price(finesse)}"
            f"{_again(finesse, Lies(later))}{_if_he_is_void(finesse, gains)}"
        )
        premise = _the_danger(finesse.study, safe + 1)
        return Point(words, Topic.FINESSE_OR_DROP, covers_the_next=bool(later), premise=premise)
    uneven = study.works.where(lambda lie: max(map(len, lie.values())) > safe)
    if held and 2 * safe == out and uneven.mostly(held.claim):
        return Point(
            f"A {safe}-{safe} break is enough. Your best extra chance is that {through.onside} has "
            f"{held.words}, so {finesse.play}."
        )
    return None


def _again(finesse: Finesse, gains: Lies) -> str:
    """What a second finesse guards against. It is seldom what the first did, which may be ruled out."""
    through = finesse.through
    if not gains.members:
        return ""
    if bare := short_honour(finesse.study, gains, through.other_seat, through.higher, 1):
        return f" If it loses, finesse again, in case {through.offside} has won with {bare.words}."
    if finesse.cashing and through.length_in(gains) in through.length_in(finesse.cashing.gains):
        return " To pick that up you must finesse twice."
    return f" Be ready to finesse again, in case {through.onside} began with {through.length_in(gains)}."


def _the_danger(study: Study, length: int) -> str:
    """Where no break can beat the line but one that gives a defender this length."""
    rest = len(study.solver.holding.missing) - length
    return f"The danger is a {length}-{rest} break{' or worse' * bool(rest)}."


def _its_price(finesse: Finesse) -> str:
    """Of a guard against length that only a count has made worth while."""
    through, study, losses = finesse.through, finesse.study, finesse.cashing and finesse.cashing.losses
    short = losses and short_honour(study, losses, through.other_seat, honours(study), 1)
    if not short or study.solver.holding.vacant == NOTHING_KNOWN:
        return ""
    return f" That holding is likelier than {short.words} with {through.offside}, to which the finesse loses."


def _is_a_singleton(lie: Lie) -> bool:
    return min(map(len, lie.values())) == 1
