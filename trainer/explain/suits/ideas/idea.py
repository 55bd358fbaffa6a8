"""The idea of a best line: a few points in the order of play."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import NamedTuple

from trainer.bridge.suits.cards import ACE, NEXT_SEAT, PARTNER, SEAT_NAMES
from trainer.bridge.suits.lines.contrast import Study
from trainer.bridge.suits.lines.line import Line
from trainer.bridge.suits.lines.phrases import card_name
from trainer.bridge.suits.lines.steps import FINESSES, WINNERS, Kind, steps_from_the_top
from trainer.bridge.suits.solver import Solver, Target
from trainer.explain.suits.ideas.choices import choice_of_card, next_round, pinning_too, rather_than_a_finesse
from trainer.explain.suits.ideas.finesse import Finesse
from trainer.explain.suits.ideas.holdings import above, any_of, whose_short_honour
from trainer.explain.suits.ideas.point import Point, Topic
from trainer.explain.suits.ideas.purposes import purpose_of
from trainer.explain.suits.ideas.restricted import restricted_choice
from trainer.explain.suits.ideas.winners import cashing_first, keeping_a_tenace, keeping_the_finesse, the_drop

_NEARLY_SURE = 0.9


class Idea(NamedTuple):
    points: tuple[Point, ...] = ()
    is_whole: bool = False
    """Whether it explains the first two plays that are not winners."""

    @property
    def words(self) -> str:
        return self.beside(None)

    @property
    def topics(self) -> Topic:
        return _topics(self.points)

    def beside(self, fault: Point | None) -> str:
        """Without what the fault has said."""
        points = [point for point in self.points if not fault or point.words not in fault.words]
        return " ".join(filter(None, [*(each.premise for each in points), *(each.words for each in points)]))


def idea_of(solver: Solver, target: Target, line: Line) -> Idea:
    """Empty where nothing is borne out, and where entries are counted."""
    return Idea() if solver.conditions.limits.counts_entries else usual_idea(solver, target, line)


def usual_idea(solver: Solver, target: Target, line: Line) -> Idea:
    """For a line that no shortage of entries has changed."""
    found, is_whole = _points(Study(solver, target, line)) if line.plan else ([], False)
    points = tuple(filter(None, found))
    return Idea(points, is_whole and bool(points))


def _points(study: Study) -> tuple[list[Point | None], bool]:
    """And whether they leave no play unexplained."""
    if study.solver.conditions.danger:
        return _avoidance(study), True
    if choice := restricted_choice(study):
        return [choice], True
    place = next((place for place, step in enumerate(study.steps) if step.kind not in WINNERS), None)
    if place is None:
        return [the_drop(study), keeping_a_tenace(study)], True
    first, step, turn = cashing_first(study, place), study.steps[place], study.turn_before(place)
    if step.kind is Kind.DUCK:
        return [first, duck := _ducking(study, place)], bool(duck)
    if not turn or step.kind not in FINESSES:
        return [first], False
    return _of_a_finesse(Finesse(study, place, turn), first)


def _of_a_finesse(finesse: Finesse, first: Point | None) -> tuple[list[Point | None], bool]:
    """Three points at most, and none that another has made."""
    study, purpose = finesse.study, purpose_of(finesse)
    card = None if finesse.place and purpose else choice_of_card(finesse)
    if finesse.place and purpose and finesse.step.kind is Kind.TOWARDS and study.solver.conditions.facts:
        card = rather_than_a_finesse(finesse)  # Any finesse would go through the card that is marked.
    if not (purpose or card):
        return [first], False
    if card and (not purpose or purpose.topic is Topic.LOW_LEAD):
        # Where the choice of card is the decision, the low lead is taken for granted.
        if card.topic is Topic.TENACE:
            purpose, card = card, rather_than_a_finesse(finesse)
        elif Topic.HIGHER_CARD in card.topic:
            purpose = None
    if purpose and card and purpose.topic & card.topic & Topic.TENACE:
        card = None
    told = _topics([purpose, card])
    if finesse.place and Topic.TENACE not in told:
        first = keeping_a_tenace(study) or first or keeping_the_finesse(study, finesse.place)
    after = None if purpose and purpose.covers_the_next else next_round(finesse)
    is_whole = any(point and point.covers_the_next for point in (purpose, card)) or bool(after)
    if after and after.topic & told & (Topic.HIGHER_CARD | Topic.FINESSE_OR_DROP):
        after = None
    points = [None if purpose and purpose.covers_the_winners else first, purpose, card, after]
    # A line that is all but sure needs no reason for beginning with a winner.
    needs_a_first = finesse.place and not any(points[:1]) and not (purpose and purpose.covers_the_winners)
    if needs_a_first and study.works.chance < _NEARLY_SURE and study.worse(finesse.place - 1, [finesse.step]):
        return points, False
    return points, is_whole or not finesse.leads_to_another_play


def _topics(points: Iterable[Point | None]) -> Topic:
    return reduce(or_, (point.topic for point in points if point), Topic.NONE)


def _avoidance(study: Study) -> list[Point | None]:
    """Where every card tried is a finesse into the safe hand. Without a tenace, the other can go up."""
    danger = study.solver.conditions.danger
    tries = {place: step for place, step in enumerate(study.steps) if step.kind not in WINNERS}
    if not tries or any(
        s.kind not in (Kind.FINESSE, Kind.RUN) or NEXT_SEAT[s.leader] != danger for s in tries.values()
    ):
        return []
    card = tries[min(tries)].card
    avoidance = Point(
        f"This is an avoidance play: lead through {SEAT_NAMES[danger]}, the danger hand, so that if the "
        f"{card_name(card)} loses, it loses to {SEAT_NAMES[PARTNER[danger]]}.",
        Topic.DANGER,
    )
    turn = study.turn_before(min(tries))
    top = max(turn.hand(PARTNER[tries[min(tries)].leader])) if turn else ACE
    if len(unbeaten := above(study.solver.holding.missing, top)) == 1 and study.works.mostly(
        lambda lie: unbeaten not in lie[danger]
    ):
        hope = (
            f" You cannot shut out {any_of(unbeaten)}, so assume that {SEAT_NAMES[PARTNER[danger]]} has it."
        )
        avoidance = avoidance._replace(words=avoidance.words + hope)
    pin = pinning_too(Finesse(study, min(tries), turn)) if turn else None
    return [cashing_first(study, min(tries)), avoidance, pin]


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
    then = study.steps[place + 1 :]
    if len(then) == 1 and then[0].kind is Kind.TOWARDS and len(study.solver.start.equals(then[0].card)) == 2:
        words += " After that, lead up to the honours as often as you need."
    duck = study.steps[place]
    other = PARTNER[duck.leader]
    if turn and turn.limits.costs_an_entry(other) and study.worse(place, [duck._replace(leader=other)]):
        words += f" Lead that round from {SEAT_NAMES[duck.leader]}, to save {SEAT_NAMES[other]}'s entry."
    return Point(words, Topic.DUCK | Topic.HURRY)
