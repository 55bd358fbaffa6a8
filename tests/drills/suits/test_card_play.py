"""An attempt stands alone: it reopens as it was played, whatever the defenders would do now."""

import gzip
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from trainer.bridge.suits.defence import cards_held
from trainer.bridge.suits.holding import Holding
from trainer.drills.catalogue import read_problem
from trainer.drills.solvers import Solvers
from trainer.drills.suits import card_play
from trainer.drills.suits.analyse import problem_for
from trainer.drills.suits.suit_play import SUIT_PLAY
from trainer.errors import InputError
from trainer.explain.suits.goal import Goal
from trainer.learning.events import Attempt
from trainer.practice.exchange.export import export
from trainer.practice.exchange.restore import restore
from trainer.practice.record import Record
from trainer.practice.session.plan import Plan
from trainer.practice.worker.supply import Supply

SOLVERS = Solvers(bank_only=True)
FORMAT_1 = Path(__file__).parents[2] / "reference" / "format-1-every-skill.jsonl.gz"


def reopened(record):
    """Each suit that was played, with its grade and the table as they are shown now."""
    for attempt in record.log.events():
        if isinstance(attempt, Attempt) and attempt.drill == SUIT_PLAY.key:
            problem = read_problem(attempt.problem)
            grade = SUIT_PLAY.step(problem, attempt.answers, SOLVERS)
            assert (grade.verdict, grade.step_costs) == (attempt.verdict, attempt.step_costs)
            yield attempt, SUIT_PLAY.explain(problem, attempt.answers, SOLVERS).scene


def restricted_choice():
    problem = problem_for(SOLVERS, Holding("AKT96", "5432"), Goal(5))
    return replace(problem, data=replace(problem.data, west="87", east="QJ"))


def test_old_and_new_attempts_restore_and_reopen_after_the_defenders_change_their_ways(tmp_path, monkeypatch):
    rng, first, both = Random(8), tmp_path / "first.jsonl", tmp_path / "both.jsonl"
    first.write_bytes(gzip.decompress(FORMAT_1.read_bytes()))
    restore(tmp_path / "before", first)
    with Record.open(tmp_path / "before", rng=rng) as record:
        session = record.start(Plan(drills=(SUIT_PLAY.key,), problems=20), Supply(None, rng))
        while turn := session.next():
            while turn.grade is None:
                turn = session.answer(rng.choice(turn.question.reply.playable))
        before = list(reopened(record))
        export(record.folder, both)
    assert {"played" in attempt.problem["data"] for attempt, _ in before} == {False, True}
    monkeypatch.setattr(card_play, "defend", lambda solver, *rest: cards_held(solver.layouts, *rest)[-1])
    restore(tmp_path / "after", both)
    with Record.open(tmp_path / "after") as record:
        assert list(reopened(record)) == before


def test_other_answers_to_a_stored_attempt_meet_a_live_defence():
    problem = restricted_choice()
    stored = SUIT_PLAY.as_answered(problem, "A3K")
    assert stored.data.played == ("AQ28", "37", "KJ")
    assert SUIT_PLAY.step(stored, "2A3T", SOLVERS) == SUIT_PLAY.step(problem, "2A3T", SOLVERS)


def test_a_stored_card_that_the_defender_never_held_is_refused():
    problem = restricted_choice()
    with pytest.raises(InputError, match="could not have been played"):
        SUIT_PLAY.step(replace(problem, data=replace(problem.data, played=("A82Q",))), "A", SOLVERS)


def test_another_thread_gives_the_same_explanation_with_a_solver_of_its_own():
    problem = restricted_choice()
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(lambda: problem.data.key.solver).result() is not problem.data.key.solver
        explained = thread.submit(SUIT_PLAY.explain, problem, "A3K", SOLVERS).result()
    assert explained == SUIT_PLAY.explain(problem, "A3K", SOLVERS)
