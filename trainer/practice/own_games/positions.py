"""A position from Analyse as one of the player's cards, with the best key there is and the player's note."""

from dataclasses import replace
from enum import Enum

from trainer.backgammon.analysis import CubeAnalysis
from trainer.backgammon.outside_analysis import OutsideAnalysis
from trainer.drills.catalogue import drill_for, read_problem
from trainer.drills.contract import Problem
from trainer.drills.cube.data import OneDecision, as_stored
from trainer.drills.cube.drill import CUBE_ACTION, CUBE_TAKE
from trainer.explain.cube.evidence import Evidence
from trainer.learning.event_json import whole_text
from trainer.practice.record import LONGEST_NOTE, Record


class Kept(Enum):
    ADDED = "Added to your cards"
    REVISED = "Updated among your cards"
    UNCHANGED = "Already among your cards"


def card_for(ours: CubeAnalysis, evidence: Evidence, pasted: OutsideAnalysis | None) -> Problem[OneDecision]:
    """Asked from the bottom player's seat, and graded by the pasted figures if they are given."""
    drill = CUBE_ACTION if ours.position.bottom_on_roll else CUBE_TAKE
    if pasted is None:
        return drill.problem_for(ours, evidence)
    problem = drill.problem_for(pasted.in_place_of(ours), evidence)
    return replace(problem, data=replace(problem.data, ours=as_stored(ours)))


def keep_position(
    record: Record, problem: Problem[OneDecision], note: str, is_deeper: bool
) -> tuple[Kept, str]:
    """What happened, and the card's caption.

    A card that exists takes the new key only if that `is_deeper` than the usual analysis, and never
    loses its note to an empty one.
    """
    note, caption = whole_text(note.strip()[:LONGEST_NOTE]), drill_for(problem.drill).caption(problem)
    card = record.own_card(problem)
    if card is None:
        record.add_card(replace(problem, data=replace(problem.data, note=note)))
        return Kept.ADDED, caption
    before = read_problem(card.problem)
    assert isinstance(before.data, OneDecision)
    note = note or before.data.note
    if not is_deeper:
        problem = replace(problem, solver=before.solver, level=before.level, data=before.data)
    problem = replace(problem, data=replace(problem.data, note=note))
    if problem == before:
        return Kept.UNCHANGED, caption
    record.revise_card(card, problem)
    return Kept.REVISED, caption
