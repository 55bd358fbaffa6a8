from random import Random

from tests.bridge.suits.holdings import classic_keys, solved
from trainer.drills.contract import Grade
from trainer.drills.solvers import Solvers
from trainer.drills.suits.bank import classics
from trainer.drills.suits.suit_classic import SUIT_CLASSIC
from trainer.learning.verdict import Verdict

SOLVERS = Solvers(bank_only=True)


def with_two_goals():
    made = (SUIT_CLASSIC.make("missing-kj", 1, Random(seed), SOLVERS) for seed in range(100))
    return next(problem for problem in made if len(problem.data.parts) == 2)


def test_about_150_combinations_stand_under_the_honours_that_they_miss():
    count = 0
    for skill in SUIT_CLASSIC.listing.skills:
        for first, *_ in classics(skill.key):
            missing = "".join(rank for rank in first.holding.missing if rank in "AKQJ").lower()
            assert skill.key == f"missing-{missing if len(missing) < 3 else 'three'}"
            count += 1
    assert 140 <= count <= 170


def test_each_key_has_the_solvers_figure_and_a_rival_that_loses_a_point():
    for key in classic_keys():
        assert key.best.value == float(solved(key.holding.north, key.holding.south).value(key.goal.target))
        assert key.best.value - key.lines[1].value >= 0.01


def test_two_goals_are_asked_only_where_the_line_for_one_will_not_do_for_the_other():
    pairs = [keys for skill in SUIT_CLASSIC.listing.skills for keys in classics(skill.key) if len(keys) == 2]
    assert len(pairs) >= 20
    assert all(
        more.goal.target > fewer.goal.target and more.best.words != fewer.best.words for more, fewer in pairs
    )


def test_the_second_goal_follows_the_first_and_a_slip_in_either_fails_the_problem():
    problem, answers, goals = with_two_goals(), [], []
    while not isinstance(step := SUIT_CLASSIC.step(problem, answers, SOLVERS), Grade):
        goals.append(step.scene.goal)
        answers.append(SUIT_CLASSIC.best_answer(problem, answers, SOLVERS))
    assert list(dict.fromkeys(goals)) == [part.key.goal.title for part in problem.data.parts]
    assert step.verdict is Verdict.RIGHT
    assert step.right_answer.count("For ") == 2

    rng, right = Random(1), answers[: goals.count(goals[0])]
    for _ in range(50):
        answers = list(right)
        while not isinstance(step := SUIT_CLASSIC.step(problem, answers, SOLVERS), Grade):
            answers.append(rng.choice(step.reply.playable))
        if not step.verdict.passed:
            break
    assert step.headline.startswith(f"for {goals[-1]} your line costs")
    assert SUIT_CLASSIC.deal_again(problem, answers).data.key.goal.title == goals[-1]
    stored = SUIT_CLASSIC.read(SUIT_CLASSIC.as_answered(problem, answers).to_json())
    assert SUIT_CLASSIC.step(stored, answers, SOLVERS) == step
