from random import Random

from tests.practice.histories import events_in
from trainer.drills.catalogue import CATALOGUE
from trainer.drills.solvers import Solvers
from trainer.practice.exchange.export import export
from trainer.practice.exchange.restore import restore
from trainer.practice.record import Record
from trainer.practice.session.plan import Plan
from trainer.practice.worker.supply import Supply


def test_an_attempt_and_a_card_of_every_drill_come_back_from_an_export(home, tmp_path):
    with Record.open(home, rng=Random(1)) as record:
        for key in CATALOGUE:
            session = record.start(Plan(drills=(key,)), Supply(None, Random(1)))
            turn = session.next()
            while turn.grade is None:
                turn = session.answer(
                    turn.drill.best_answer(turn.problem, turn.answers, Solvers(bank_only=True))
                )
            record.add_card(turn.problem)
    export(home, tmp_path / "all.jsonl")
    assert restore(tmp_path / "new", tmp_path / "all.jsonl").added == 2 * len(CATALOGUE)
    assert events_in(tmp_path / "new") == events_in(home)
