"""Problems as they are set on paper: every step at once, and the answer kept for a later page."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from trainer.drills.catalogue import drill_for, listing_for, read_problem
from trainer.drills.contract import Drill, Json, Preferences, Problem
from trainer.drills.questions import Cards, Choices, Estimate, Question
from trainer.drills.solvers import Solvers
from trainer.errors import InputError
from trainer.explain.figures import (
    BoardDiagram,
    BoardNotes,
    Explanation,
    Figure,
    Paragraph,
    SuitDiagram,
    Table,
)
from trainer.job import UNWATCHED, Job
from trainer.practice.worker.jobs import Worker
from trainer.practice.worker.samples import sample_problems

MOST_EXERCISES = 500
USUAL_COUNT = 12


@dataclass(frozen=True, slots=True)
class Part:
    """One question of an exercise: choices to tick, a number to fill in, or else lines to write on."""

    story: str
    prompt: str
    choices: tuple[str, ...] = ()
    unit: str | None = None
    hint: str = ""


@dataclass(frozen=True, slots=True)
class Exercise:
    scene: Figure
    story: str
    parts: tuple[Part, ...]
    answer: str
    figures: tuple[str, ...]
    """The answers to its first parts, where several ask for a number."""
    reason: str
    working: tuple[Paragraph | Table, ...]
    reference: str
    """What finds the problem again: a position's ID, or a holding."""


@dataclass(frozen=True, slots=True)
class Worksheet:
    title: str
    exercises: tuple[Exercise, ...]


def worksheet_of(title: str, stored: Sequence[Json], language: str, job: Job = UNWATCHED) -> Worksheet:
    check_count(len(stored))
    solvers = Solvers(bank_only=True)
    solving = job.track(map(read_problem, stored), "working out the answers", len(stored))
    return Worksheet(title, tuple(exercise_for(solvers, problem, language) for problem in solving))


def fresh_worksheet(
    worker: Worker, drill: str, count: int, seed: int, language: str, job: Job = UNWATCHED
) -> Worksheet:
    """The problems that `trainer problems` gives for this seed. A drill of facts asks each at most once."""
    listing = listing_for(drill)
    check_count(count)
    count = min(count, len(listing.skills)) if listing.is_facts else count
    exercises = sample_problems(worker, partial(exercise_for, language=language), drill, count, seed, job=job)
    return Worksheet(listing.title, tuple(job.track(exercises, "finding problems", count)))


def exercise_for(solvers: Solvers, problem: Problem, language: str = "en") -> Exercise:
    """Only the first step's diagram is printed, and no step's feedback: both may hold an earlier answer."""
    drill = drill_for(problem.drill)
    problem = drill.tailor(problem, Preferences(language=language))
    questions, answer, explanation = drill.solution(problem, solvers)
    first = questions[0]
    stories = [_sentences(question.story) for question in questions]
    shared = [sentence for sentence in stories[0] if all(sentence in story for story in stories)]
    parts = tuple(
        _part(question, " ".join(sentence for sentence in story if sentence not in shared))
        for question, story in zip(questions, stories, strict=True)
    )
    if any(question.scene != first.scene for question in questions):
        shared.append("The diagram is drawn for the first question.")
    has_position = isinstance(first.scene, BoardDiagram | SuitDiagram)
    return Exercise(
        first.scene,
        " ".join(shared),
        parts,
        answer,
        _figures(drill, problem, questions, solvers),
        explanation.reason.removeprefix(f"{answer.rstrip('.')}.").strip(),
        _working(explanation),
        drill.clipboard(problem).partition("\n")[0] if has_position else "",
    )


def check_count(count: int) -> None:
    if count < 1:
        raise InputError("a worksheet needs at least one problem")
    if count > MOST_EXERCISES:
        raise InputError(f"a worksheet holds at most {MOST_EXERCISES} problems, not {count:,}")


def _sentences(story: str) -> list[str]:
    return re.split(r"(?<=\.) ", story) if story else []


def _part(question: Question, story: str) -> Part:
    reply = question.reply
    if isinstance(reply, Choices):
        return Part(story, question.prompt, tuple(option.label for option in reply.options))
    if isinstance(reply, Cards):
        return Part(story, question.prompt)
    return Part(story, question.prompt, unit=reply.unit, hint=reply.hint)


def _figures(drill: Drill, problem: Problem, questions: list[Question], solvers: Solvers) -> tuple[str, ...]:
    answers: list[str] = []
    figures = []
    for question in questions:
        if not isinstance(question.reply, Estimate):
            break
        answers.append(drill.best_answer(problem, answers, solvers))
        figures.append(question.reply.spelt(answers[-1]))
    return tuple(figures) if len(figures) > 1 else ()


def _working(explanation: Explanation) -> tuple[Paragraph | Table, ...]:
    """The first tab that reads without the screen: only words and tables, or else notes on the board."""
    for section in explanation.sections:
        printable = tuple(figure for figure in section.figures if isinstance(figure, Paragraph | Table))
        if printable and printable == section.figures and not section.detail:
            return printable
    return tuple(
        Table(figure.title, ("", ""), tuple((note.label, note.text) for note in figure.notes))
        for section in explanation.sections[:1]
        for figure in section.figures
        if isinstance(figure, BoardNotes)
    )
