from collections import Counter, defaultdict
from itertools import product
from random import Random

import pytest

from tests.reference.analyses import banked
from trainer.backgammon.engine import obstacle
from trainer.backgammon.position import Score, pips
from trainer.backgammon.position_types import PositionType
from trainer.drills.catalogue import drill_for, read_problem
from trainer.drills.contract import LEVELS
from trainer.drills.cube.answers import margin_of
from trainer.drills.cube.situations import Situation, draw_terms
from trainer.drills.solvers import Solvers
from trainer.errors import InputError

ENGINE, HURRIED = Solvers(use_engine=True), Solvers(bank_only=True)
needs_engine = pytest.mark.skipif(obstacle() is not None, reason="the engine cannot run here")


def analysis_of(problem):
    return problem.data.analysis


def test_the_bank_has_six_hundred_different_decisions_of_every_type():
    problems = banked("cube-action")
    assert len({problem.data.xgid for problem in problems}) >= 600
    assert {problem.tags["position_type"] for problem in problems} == set(PositionType)


@pytest.mark.parametrize("key", ["cube-action", "cube-take"])
def test_every_banked_problem_could_arise_and_has_a_clear_point(key):
    for problem in banked(key):
        analysis = analysis_of(problem)
        position, score = analysis.position, analysis.position.score
        assert position.has_decision
        assert score is None or position.cube == 1 or score.opponent_away > position.cube
        if score == Score(2, 2):
            assert min(pips(position.board.roller), pips(position.board.opponent)) > 105
        reply = abs(analysis.double_take - 1)
        doubling = abs(min(analysis.double_take, 1) - analysis.no_double)
        assert (reply if key == "cube-take" else max(reply, doubling)) >= 0.05
        assert key == "cube-take" or (score and score.post_crawford) or min(reply, doubling) >= 0.03


@pytest.mark.parametrize(("key", "most"), [("cube-action", 0.4), ("cube-take", 0.6)])
def test_no_answer_is_a_safe_guess_in_any_skill_at_any_level(key, most):
    drill, rng = drill_for(key), Random(1)
    answers = defaultdict(Counter)
    for skill, level in product(drill.listing.skills, LEVELS):
        problems = [drill.make(skill.key, level, rng, HURRIED) for _ in range(120)]
        assert {(problem.skill, problem.level) for problem in problems} == {(skill.key, level)}
        drawn = Counter(problem.data.answer for problem in problems)
        # Too good is the rarest answer, and a corner of the bank may lack it.
        assert {answer.key for answer in drill.answers.answers} - set(drawn) <= {"too_good_pass"}
        answers[skill] += drawn
        answers[level] += drawn
    assert all(max(drawn.values()) <= most * drawn.total() for drawn in answers.values())


@pytest.mark.parametrize("key", ["cube-action", "cube-take"])
def test_the_bank_deals_where_players_lose(key):
    problems = [problem for problem in banked(key) if "score" in problem.tags]
    short = sum(set(problem.tags["score"].split("-")) <= set("345") for problem in problems)
    assert short >= 0.4 * len(problems)
    margins = [margin_of(drill_for(key).answers, each.data.analysis) for each in problems if each.level == 1]
    assert sum(0.35 < margin < 0.62 for margin in margins) >= 10
    assert all(problem.data.evidence.market for problem in banked(key))


def test_every_score_flip_has_a_score_that_changes_the_money_answer():
    for problem in banked("score-flip"):
        money = problem.data.money
        scores = [asked.analysis for asked in problem.data.scores]
        assert {found.position.board for found in scores} == {money.position.board}
        assert len({found.position.score for found in scores}) == 4
        assert len({found.action for found in scores}) > 1


def test_who_leads_does_not_answer_a_score_flip():
    leading, others = Counter(), Counter()
    for asked in (each for problem in banked("score-flip") for each in problem.data.scores):
        score = asked.analysis.position.score
        (leading if score.away < score.opponent_away else others)[asked.answer] += 1
    every = leading + others
    assert max(leading.values()) + max(others.values()) - max(every.values()) <= 0.12 * every.total()


@pytest.mark.parametrize("key", ["cube-action", "cube-take"])
def test_the_bank_serves_a_focus_where_it_can_and_never_fails(key):
    drill, rng = drill_for(key), Random(1)
    for focus in ({"score": "4-2"}, {"position_type": "backgame"}, {"stakes": "money"}):
        assert focus.items() <= drill.make("leading", 1, rng, HURRIED, focus).tags.items()
    assert drill.make("leading", 1, rng, HURRIED, {"score": "25-3"}).drill == key


@needs_engine
@pytest.mark.parametrize(
    ("key", "skill", "focus"),
    [
        ("cube-action", "leading", {"score": "5-2"}),
        ("cube-action", "leading", {"score": "3-1"}),
        ("cube-take", "level", {"score": "3-6", "position_type": "holding"}),
        ("score-flip", "quiet", {"score": "4-2", "position_type": "blitz"}),
    ],
)
def test_a_focus_outranks_the_skill(key, skill, focus):
    problem = drill_for(key).deal(skill, 2, Random(1), ENGINE, focus)
    assert focus.items() <= problem.tags.items()
    assert problem.skill != skill


@needs_engine
def test_the_same_seed_deals_the_same_fresh_board():
    drill = drill_for("cube-take")
    first, again = (drill.make("leading", 1, Random(5), ENGINE) for _ in range(2))
    assert first == again
    assert first.data.xgid not in {problem.data.xgid for problem in banked("cube-take")}


@needs_engine
def test_a_twin_is_the_same_board_at_another_score_and_its_answer_may_go_either_way():
    drill, rng = drill_for("cube-action"), Random(1)
    changes = Counter()
    for problem in rng.sample(banked("cube-action"), 12):
        if twin := drill.deal_twin(problem, rng, ENGINE):
            first, second = analysis_of(problem).position, analysis_of(twin).position
            assert (first.board, first.cube) == (second.board, second.cube)
            assert first.score != second.score
            changes[twin.data.answer != problem.data.answer] += 1
    assert min(changes[True], changes[False]) >= 2


@needs_engine
def test_a_focus_that_is_no_score_is_refused():
    with pytest.raises(InputError, match="not a score"):
        drill_for("cube-action").make("leading", 1, Random(1), ENGINE, {"score": "many"})


@pytest.mark.parametrize("key", ["cube-action", "cube-take", "score-flip"])
def test_a_problem_is_written_back_as_it_was_read(key):
    assert [problem.to_json() for problem in banked(key)] == drill_for(key).bank


@pytest.mark.parametrize("key", ["cube-action", "cube-take", "score-flip", "race-cube"])
def test_an_outline_agrees_with_its_problem_and_leaves_the_evidence_unread(key):
    drill = drill_for(key)
    for outline, whole in zip(drill.outlines, drill.bank, strict=True):
        assert {"xgid", "answer", "no_double", "double_take"} <= outline["data"].keys()
        assert outline["data"].items() <= whole["data"].items()
        assert not outline["data"].keys() & {"evidence", "scores"}
        assert all(outline[name] == whole[name] for name in ("skill", "level", "tags"))


@pytest.mark.parametrize("key", ["cube-action", "cube-take"])
def test_by_default_two_problems_in_five_have_both_players_three_to_five_away(key):
    drill, rng = drill_for(key), Random(1)
    situations = [Situation(skill.key) for skill in drill.listing.skills if skill.key != Situation.FREE_DROP]
    drawn = [draw_terms(each, drill.answers.player_on_roll, (), rng).score for each in situations * 100]
    short = sum({score.away, score.opponent_away} <= {3, 4, 5} for score in drawn)
    assert short >= 0.4 * 100 * len(drill.listing.skills)


def test_scores_come_from_the_lengths_that_the_player_plays_or_the_shortest_that_has_the_skill():
    rng = Random(1)

    def longest(situation, lengths):
        scores = [draw_terms(situation, True, lengths, rng).score for _ in range(300)]
        return max(max(score.away, score.opponent_away) for score in scores)

    assert longest(Situation.LEVEL, (3,)) == 3
    assert longest(Situation.LEVEL, (5, 11)) == 11
    assert longest(Situation.LEADING, (3,)) == 5


@pytest.mark.parametrize("solvers", [HURRIED, pytest.param(ENGINE, marks=needs_engine)])
def test_a_player_of_three_point_matches_gets_their_scores(solvers):
    rng = Random(1)
    for skill, score in (("level", "3-3"), ("two-away", "2-3")):
        assert (
            drill_for("cube-action").make(skill, 2, rng, solvers, {"match_lengths": "3"}).tags["score"]
            == score
        )


@pytest.mark.parametrize("solvers", [HURRIED, pytest.param(ENGINE, marks=needs_engine)])
def test_asked_only_the_double_a_player_pays_only_for_the_double(solvers):
    drill = drill_for("cube-action")
    problem = read_problem(drill.make("trailing", 1, Random(1), solvers, {"ask": "double"}).to_json())
    analysis = problem.data.analysis
    assert [option.key for option in drill.step(problem, [], solvers).reply.options] == [
        "no_double",
        "double",
    ]
    right, wrong = ("double", "no_double") if analysis.action.doubles else ("no_double", "double")
    assert drill.best_answer(problem, [], solvers) == right
    assert drill.step(problem, [right], solvers).cost == 0
    cost = abs(min(analysis.double_take, 1) - analysis.no_double)
    assert drill.step(problem, [wrong], solvers).cost == pytest.approx(cost)
    assert cost >= 0.05
    assert drill.explain(problem, [wrong], HURRIED).reason
    assert drill.twin(problem, Random(1), solvers).data.double_only


@needs_engine
@pytest.mark.parametrize("key", ["cube-action", "cube-take"])
def test_money_play_has_no_score(key):
    problem = drill_for(key).make("leading", 1, Random(1), ENGINE, {"stakes": "money"})
    assert (problem.data.analysis.position.score, problem.tags["stakes"]) == (None, "money")


def test_a_stored_beaver_is_graded_as_the_first_format_graded_it():
    xgid = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:2:0:10"
    data = {
        "xgid": xgid,
        "chances": [0.5, 0, 0, 0, 0],
        "no_double": 0.1,
        "double_take": -0.4,
        "method": "engine",
    }
    drill = drill_for("cube-action")
    stored = {"drill": drill.key, "skill": "level", "level": 1, "solver": "", "tags": {}}
    problem = read_problem({**stored, "data": {**data, "answer": "no_double_take"}})
    assert problem.data.analysis.double_take == -0.2
    assert problem.to_json()["data"]["double_take"] == -0.4
    assert drill.step(problem, ["double_pass"], HURRIED).cost == pytest.approx(0.5 + 1.4)
