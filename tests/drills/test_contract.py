"""What holds for every drill."""

import json
from functools import cache
from random import Random

import pytest

from trainer.drills.catalogue import CATALOGUE, drill_for, read_problem
from trainer.drills.contract import LEVELS, Grade, Preferences
from trainer.drills.questions import Cards, Choices
from trainer.drills.solvers import Solvers
from trainer.errors import InputError
from trainer.folders import resource
from trainer.learning.verdict import Verdict

SOLVERS = Solvers(bank_only=True)
SEEDS = range(9)
pytestmark = pytest.mark.parametrize("key", CATALOGUE)


def make(key, seed):
    drill, rng = drill_for(key), Random(seed)
    return drill.make(rng.choice(drill.listing.skills).key, LEVELS[seed % 3], rng, SOLVERS)


@cache
def problems(key):
    return [make(key, seed) for seed in SEEDS]


def play(problem, choose):
    drill, answers = drill_for(problem.drill), []
    while not isinstance(step := drill.step(problem, answers, SOLVERS), Grade):
        answers.append(choose(step, answers))
    return answers, step


def play_the_key(problem):
    return play(problem, lambda _, answers: drill_for(problem.drill).best_answer(problem, answers, SOLVERS))


def play_at_random(problem, rng):
    def choose(question, _):
        reply = question.reply
        if isinstance(reply, Choices):
            return rng.choice(reply.options).key
        if isinstance(reply, Cards):
            return rng.choice(reply.playable)
        return f"{rng.uniform(reply.lowest, reply.highest):.1f}"

    return play(problem, choose)


def test_the_same_seed_gives_the_same_problem(key):
    assert [make(key, seed) for seed in SEEDS] == problems(key)


def test_the_key_is_right(key):
    for problem in problems(key):
        answers, grade = play_the_key(problem)
        assert grade.verdict is Verdict.RIGHT
        assert len(grade.step_costs) == len(answers)
        assert grade.right_answer


def test_every_problem_can_be_failed_and_is_then_explained(key):
    rng = Random(1)
    for problem in problems(key):
        plays = (play_at_random(problem, rng) for _ in range(200))
        answers, grade = next(each for each in plays if not each[1].verdict.passed)
        assert grade.cost > 0
        assert grade.headline
        assert drill_for(key).explain(problem, answers, SOLVERS).reason


def test_a_stored_attempt_reopens_as_it_was(key):
    drill, rng = drill_for(key), Random(2)
    for problem in problems(key):
        answers, grade = play_at_random(problem, rng)
        stored = read_problem(json.loads(json.dumps(problem.to_json(), allow_nan=False)))
        assert stored == problem
        assert drill.step(stored, tuple(answers), SOLVERS) == grade
        assert drill.explain(stored, answers, SOLVERS) == drill.explain(problem, answers, SOLVERS)


def test_twins_and_other_dresses_keep_a_key_that_passes(key):
    drill, rng = drill_for(key), Random(3)
    for problem in problems(key)[:3]:
        tailored = drill.tailor(problem, Preferences(estimate_first=True, language="fr"))
        for other in (drill.twin(problem, rng, SOLVERS), drill.vary(problem, rng), tailored):
            assert play_the_key(other)[1].verdict is Verdict.RIGHT
        assert drill.fingerprint(tailored) == drill.fingerprint(problem)


def test_a_senseless_answer_is_refused(key):
    with pytest.raises(InputError):
        drill_for(key).step(problems(key)[0], ["what?"], SOLVERS)


def test_a_drill_names_itself_and_has_a_lesson(key):
    drill = drill_for(key)
    skills = [skill.key for skill in drill.listing.skills]
    assert drill.key == key
    assert len(set(skills)) == len(skills)
    assert resource("lessons", f"{drill.listing.lesson}.md").read_text(encoding="utf-8").startswith("# ")
    for problem in problems(key):
        assert (problem.drill, problem.skill in skills) == (key, True)
        assert {"question", "answer"} <= drill.describe(problem, SOLVERS).keys()
        assert drill.caption(problem)
