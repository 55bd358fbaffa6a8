from random import Random

from tests.practice.histories import events_in
from trainer.drills.registry import KEYS
from trainer.drills.solvers import Solvers
from trainer.practice.coach import Coach
from trainer.practice.export import export
from trainer.practice.plan import Plan
from trainer.practice.restore import restore
from trainer.practice.supply import Supply


def test_an_attempt_and_a_card_of_every_drill_come_back_from_an_export(home, tmp_path):
    with Coach.open(home, rng=Random(1)) as coach:
        for key in KEYS:
            session = coach.start(Plan(drills=(key,)), Supply(None, Random(1)))
            turn = session.next()
            while turn.grade is None:
                turn = session.answer(
                    turn.drill.best_answer(turn.problem, turn.answers, Solvers(hurried=True))
                )
            coach.add_card(turn.problem)
    export(home, tmp_path / "all.jsonl")
    assert restore(tmp_path / "new", tmp_path / "all.jsonl").added == 2 * len(KEYS)
    assert events_in(tmp_path / "new") == events_in(home)
