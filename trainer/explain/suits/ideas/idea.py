"""The idea of a best line: a few points in the order of play, chosen to answer its rival."""

from typing import NamedTuple

from trainer.bridge.suits.cards import EAST, NEXT_SEAT, PARTNER, SEAT_NAMES, WEST
from trainer.bridge.suits.lines.contrast import Study
from trainer.bridge.suits.lines.line import Line
from trainer.bridge.suits.lines.phrases import card_name
from trainer.bridge.suits.lines.steps import FINESSES, WINNERS, Kind, steps_from_the_top
from trainer.bridge.suits.solver import Solver, Target
from trainer.explain.suits.goal import Goal
from trainer.explain.suits.ideas.choices import a_second_finesse, choices_of_card, next_round
from trainer.explain.suits.ideas.finesse import Finesse
from trainer.explain.suits.ideas.holdings import Through, all_of, honours, marked, whose_short_honour
from trainer.explain.suits.ideas.point import Point, Rival
from trainer.explain.suits.ideas.purposes import an_even_break, purposes
from trainer.explain.suits.ideas.restricted import restricted_choice
from trainer.explain.suits.ideas.winners import (
    cashing_first,
    keeping_a_tenace,
    keeping_the_finesse,
    the_drop,
)

BY_VACANT_PLACES = "By vacant places"


class Idea(NamedTuple):
    words: str = ""
    is_whole: bool = False
    """Whether it explains the first two plays that are not winners, and answers the rival if there is one."""


def idea_of(solver: Solver, target: Target, line: Line, rival: Line | None = None) -> Idea:
    """Empty where nothing is borne out, and where entries are counted."""
    return Idea() if solver.conditions.limits.counts_entries else usual_idea(solver, target, line, rival)


def usual_idea(solver: Solver, target: Target, line: Line, rival: Line | None) -> Idea:
    """For a line that no shortage of entries has changed."""
    if not line.plan:
        return Idea()
    study = Study(solver, target, line)
    other = Rival.of(study, rival) if rival else None
    found, is_whole = _points(study, other)
    if not (points := [point for point in found if point]):
        return Idea()
    is_answered = not other or any(point.answers(other) for point in points)
    words = " ".join(point.words for point in points)
    if "break" not in words and "need only" not in words:
        words += an_even_break(study)
    known = (fact for fact in _known(study) if fact.removesuffix(".") not in words)
    return Idea(" ".join([*known, words]), is_whole and is_answered)


def _known(study: Study) -> list[str]:
    known = []
    if study.solver.conditions.may_lose == 1 and study.target:
        known.append(f"With one stopper, you must take {Goal(study.target).title} before you lose two.")
    places = dict(zip((WEST, EAST), study.solver.holding.vacant, strict=True))
    for step in [step for step in study.steps if step.kind in (Kind.FINESSE, Kind.RUN)][:1]:
        through = Through(study, step)
        more, fewer = places[through.seat], places[through.other_seat]
        if more > fewer + 1 and len(through.higher.lstrip("A")) == 1 and through.against in honours(study):
            likelier = f"{all_of(through.against)} is more likely to be with {through.onside}"
            known.append(f"{BY_VACANT_PLACES}, {more} to {fewer}, {likelier}.")
        is_long = all(len(lie[through.seat]) > 2 for lie, _ in study.every_lie.members)
        if is_long and study.solver.conditions.facts:
            known.append(f"{through.onside} is marked with at least three cards.")
    for seat in (WEST, EAST):
        if ranks := marked(study, seat):
            known.append(f"{SEAT_NAMES[seat]} is marked with {all_of(ranks)}.")
    return known


def _points(study: Study, rival: Rival | None) -> tuple[list[Point | None], bool]:
    """And whether they leave no play unexplained."""
    if study.solver.conditions.danger:
        return _avoidance(study, rival), True
    if choice := restricted_choice(study, rival):
        return [choice], True
    place = next((place for place, step in enumerate(study.steps) if step.kind not in WINNERS), None)
    if place is None:
        drop, tenace = the_drop(study, rival), keeping_a_tenace(study)
        return [
            None if drop and drop.is_a_reply and tenace and not (rival and drop.answers(rival)) else drop,
            tenace,
        ], True
    first, step, turn = cashing_first(study, place, rival), study.steps[place], study.turn_before(place)
    if step.kind is Kind.DUCK:
        return [first, duck := _ducking(study, place)], bool(duck)
    if not turn or step.kind not in FINESSES:
        return [first], False
    if place and not (first and rival and first.answers(rival)):
        wrong_winner = rival and (rival.place, rival.kind) == (0, Kind.CASH)
        first = (
            keeping_a_tenace(study) or (keeping_the_finesse(study, place) if wrong_winner else None) or first
        )
    return _of_a_finesse(study, Finesse(study, place, turn, rival.step if rival else None), first, rival)


def _of_a_finesse(
    study: Study, finesse: Finesse, first: Point | None, rival: Rival | None
) -> tuple[list[Point | None], bool]:
    def answers(point: Point | None) -> bool:
        return bool(point and rival and point.answers(rival))

    found = purposes(finesse)
    purpose = next(filter(answers, found), next(iter(found), None))
    tenace = None if study.steps[0].kind in WINNERS else keeping_a_tenace(study)
    cards = [tenace] if answers(tenace) else [*filter(None, [tenace]), *choices_of_card(finesse)]
    card = next(filter(answers, cards), next(iter(cards), None))
    if card and card.is_a_reply and answers(purpose) and card.against is WINNERS:
        card = None
    is_a_reply = card and card.is_a_reply
    is_covered = any(point and point.covers_the_next for point in (purpose, card))
    after = None if purpose and purpose.covers_the_next else next_round(finesse)
    if finesse.is_repeated and finesse.step.kind is not Kind.TOWARDS and not answers(after):
        after = None
    if after and after.is_a_reply and is_a_reply and answers(card):
        after = None
    # Three points are too many to take away, and one that is beside the question distracts.
    if (
        answers(card)
        and not answers(purpose)
        and (first or after or (purpose and Kind.CASH not in purpose.against))
        and not (purpose and purpose.covers_the_next)
    ):
        purpose = None
    elif not answers(card) and (study.steps[0].kind in WINNERS or after or (purpose and is_a_reply)):
        card = None
    if not (purpose or card):
        return [first], False
    is_whole = is_covered or bool(after) or not finesse.leads_to_another_play
    if after and purpose and after.words.endswith(purpose.words.rpartition(" against ")[2]):
        after = None
    if rival and rival.finesses_only_once and not after and not (purpose and "twice" in purpose.words):
        after = a_second_finesse(finesse)
    return [None if purpose and purpose.covers_the_winners else first, purpose, card, after], is_whole


def _avoidance(study: Study, rival: Rival | None) -> list[Point | None]:
    """Where every card that is tried can lose only to the safe hand."""
    danger = study.solver.conditions.danger
    tries = {place: step for place, step in enumerate(study.steps) if step.kind not in WINNERS}
    if not tries or any(s.kind not in FINESSES or NEXT_SEAT[s.leader] != danger for s in tries.values()):
        return []
    goes_the_same_way = rival and rival.step and NEXT_SEAT[rival.step.leader] == danger
    avoidance = Point(
        f"This is an avoidance play: lead through {SEAT_NAMES[danger]}, the danger hand, so that a finesse "
        f"which loses gives the trick to {SEAT_NAMES[PARTNER[danger]]}.",
        () if rival and rival.place > min(tries) else WINNERS if goes_the_same_way else tuple(Kind),
        lambda lie: bool(set(lie[danger]) & set(honours(study))),
    )
    return [cashing_first(study, min(tries), rival), avoidance]


def _ducking(study: Study, place: int) -> Point | None:
    turn = study.turn_before(place)
    contrast = turn and study.worse(place, study.steps[place + 1 :][:1] or steps_from_the_top(turn))
    short = contrast and whose_short_honour(study, contrast.gains, place + 1)
    if not short:
        return None
    honour = "".join(f"your {card_name(step.card)}" for step in study.steps[place + 1 :][:1] if step.card)
    words = (
        f"The duck gives up a trick that you can spare, and {short.words} then falls on small cards "
        f"instead of capturing {honour or 'an honour'}."
    )
    duck = study.steps[place]
    other = PARTNER[duck.leader]
    if turn and turn.limits.costs_an_entry(other) and study.worse(place, [duck._replace(leader=other)]):
        words += f" Lead that round from {SEAT_NAMES[duck.leader]}, to save {SEAT_NAMES[other]}'s entry."
    return Point(words, claim=short.claim)
