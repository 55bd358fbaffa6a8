from random import Random

from trainer.drills.catalogue import drill_for
from trainer.drills.solvers import Solvers


def test_the_reason_speaks_to_the_half_that_was_missed():
    drill, solvers = drill_for("cube-action"), Solvers(bank_only=True)
    problems = (drill.make(drill.listing.skills[0].key, 1, Random(seed), solvers) for seed in range(40))
    takes = [problem for problem in problems if drill.best_answer(problem, (), solvers) == "double_take"]
    assert takes
    for problem in takes:
        assert "take" in drill.explain(problem, ["double_pass"], solvers).reason.split(":")[-1]
        assert "double" in drill.explain(problem, ["no_double_take"], solvers).reason.split(":")[-1]


def test_one_who_takes_a_pass_hears_about_the_pass_and_not_about_playing_on():
    drill, solvers = drill_for("cube-action"), Solvers(bank_only=True)
    problems = (drill.make(drill.listing.skills[0].key, 1, Random(seed), solvers) for seed in range(40))
    passes = [problem for problem in problems if drill.best_answer(problem, (), solvers) == "double_pass"]
    assert passes
    for problem in passes:
        assert "pass" in drill.explain(problem, ["no_double_take"], solvers).reason.split(":")[-1]
