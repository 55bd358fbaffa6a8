import re
from collections import Counter
from random import Random

import pytest

from trainer.backgammon.position import pips
from trainer.drills.catalogue import drill_for
from trainer.drills.solvers import Solvers
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.wording import YOU
from trainer.learning.verdict import Verdict

SOLVERS = Solvers(bank_only=True)
PIPS, RACES = drill_for("pip-count"), drill_for("race-cube")


def counts(skill):
    return [PIPS.make(skill, 1 + seed % 3, Random(seed), SOLVERS) for seed in range(150)]


def counted_by_hand(xgid):
    """The roller's pips and the opponent's, from the letters of the ID."""
    letters = list(enumerate(xgid.removeprefix("XGID=")[:26]))
    own = sum(at * (ord(letter) - 64) for at, letter in letters if letter.isupper())
    return own, sum((25 - at) * (ord(letter) - 96) for at, letter in letters if letter.islower())


def worth(step):
    """The sum that a step's words spell out."""
    written = re.search(r": ([\d.×+ ]+)\.( |$)", re.sub("[()]", "", step.text))[1]
    if "×" in written:
        times, each = written.split("×")
        return float(times) * float(each)
    return sum(map(int, written.split("+")))


@pytest.mark.parametrize("skill", ["own", "lead"])
def test_the_quick_count_read_literally_gives_the_count(skill):
    for problem in counts(skill):
        own, theirs = counted_by_hand(PIPS.clipboard(problem))
        truth = own if skill == "own" else theirs - own
        assert PIPS.step(problem, [str(truth)], SOLVERS).verdict is Verdict.RIGHT
        sums = Counter()
        for section in PIPS.explain(problem, [str(truth)], SOLVERS).sections:
            for steps in section.figures:
                sums[steps.title.split()[0]] = sum(map(worth, steps.notes))
        assert (sums["Your"] if skill == "own" else sums["Their"] - sums["Your"]) == truth


def test_a_count_is_timed_hides_the_pips_and_is_close_within_two():
    problem = counts("own")[0]
    question, truth = PIPS.step(problem, [], SOLVERS), pips(problem.data.board.roller)
    assert (question.timed, question.scene.pips_shown) == (True, False)
    verdicts = [PIPS.step(problem, [str(truth + miss)], SOLVERS).verdict for miss in (-2, 3, 10)]
    assert verdicts == [Verdict.CLOSE, Verdict.ERROR, Verdict.BLUNDER]


def worked(problem):
    answers = []
    for _ in range(5):
        answers.append(RACES.best_answer(problem, answers, SOLVERS))
    return answers


def test_the_steps_of_every_banked_race_lead_to_its_reply():
    for problem in map(RACES.read, RACES.bank):
        *_, chance, needed, action = worked(problem)
        assert abs(int(chance) - 100 * problem.data.analysis.chances.win) <= 3.5
        spare = 100 - int(chance) - int(needed)
        assert spare <= 0 if action == "double_pass" else spare >= 0


def test_with_two_rolls_each_the_take_point_allows_for_no_redouble():
    """The taker wins at once or not at all, so it is risk ÷ (risk + gain)."""
    checked = 0
    for problem in map(RACES.read, RACES.bank):
        own, theirs, _, needed, _ = worked(problem)
        position = problem.data.analysis.position
        if problem.skill == "rolls" and own == theirs == "2" and position.score.away > 2 * position.cube:
            stakes, cube = Decision.of(problem.data.analysis, YOU).taker.model.stakes, position.cube
            lost, won = stakes.loss(2 * cube), stakes.win(2 * cube)
            assert int(needed) == pytest.approx(100 * (stakes.loss(cube) - lost) / (won - lost), abs=3)
            checked += 1
    assert checked


def test_a_bear_off_counted_in_rolls_shows_no_window_and_blames_no_lead_for_a_usable_cube():
    for problem in (RACES.make("rolls", 1 + seed % 3, Random(seed), SOLVERS) for seed in range(40)):
        position, said = problem.data.analysis.position, repr(RACES.explain(problem, [], SOLVERS))
        assert "DoublingWindow" not in said
        assert position.score.opponent_away <= 2 * position.cube or "Leading the match" not in said


def test_the_wastage_table_read_literally_gives_both_counts():
    for problem in (RACES.make("short-race", 1 + seed % 3, Random(seed), SOLVERS) for seed in range(20)):
        answers, board = worked(problem), problem.data.analysis.position.board
        (table,) = RACES.explain(problem, answers, SOLVERS).sections[1].figures
        for count, own, other in zip(
            answers, (board.roller, board.opponent), (board.opponent, board.roller), strict=False
        ):
            crossings = [sum(side[7:]) + sum(side[13:]) + sum(side[19:]) for side in (own, other)]
            gaps = sum(not own[point] and other[point] > 0 for point in (4, 5, 6))
            each = own[1] - 2, own[2] - 2, own[3] - 3, gaps, other[0] - own[0], crossings[0] - crossings[1]
            added = sum(max(times, 0) * int(row[1]) for times, row in zip(each, table.rows, strict=True))
            assert int(count) == pips(own) + added


@pytest.mark.parametrize("skill", ["long-race", "short-race", "rolls"])
def test_no_answer_is_a_safe_guess(skill):
    answers = Counter(entry["data"]["answer"] for entry in RACES.bank if entry["skill"] == skill)
    assert len(answers) == 3
    assert max(answers.values()) <= 0.55 * answers.total()


@pytest.mark.parametrize(
    ("step", "named"), [(0, "your count"), (1, "their count"), (2, "your chance"), (3, "their take point")]
)
def test_the_wrong_step_is_pointed_out(step, named):
    problem = RACES.make("long-race", 1, Random(1), SOLVERS)
    answers = worked(problem)
    right, answers[step] = answers[step], str(int(answers[step]) - 9)
    grade = RACES.step(problem, answers, SOLVERS)
    assert grade.verdict is Verdict.CLOSE
    assert f"{named} should be {right}" in grade.headline
    assert RACES.explain(problem, answers, SOLVERS).sections[0].figures[0].marked == (step,)


def test_the_chances_are_not_given_away_before_the_decision():
    problem = RACES.make("short-race", 2, Random(2), SOLVERS)
    last = RACES.step(problem, [*worked(problem)[:2], "1", "1"], SOLVERS)
    assert "%" not in last.feedback + last.story
