from random import Random

import pytest

from tests.practice.simulation import Clock
from trainer.drills.catalogue import CATALOGUE, read_problem
from trainer.drills.contract import Game
from trainer.drills.cube.drill import CUBE_ACTION, CUBE_TAKE
from trainer.drills.questions import Choices
from trainer.folders import resource
from trainer.learning.events import Role, UnitState
from trainer.practice.course.bear_offs import DOUBLES, TAKES, bear_offs
from trainer.practice.course.diagrams import diagram_of
from trainer.practice.course.problems import SOLVERS, example_of, plan_of
from trainer.practice.course.standing import Hold, mark, next_units, standings
from trainer.practice.course.units import UNITS, lessons_of, path_of
from trainer.practice.record import Record
from trainer.practice.session.plan import Plan
from trainer.practice.worker.supply import Supply


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def record(home, clock):
    with Record.open(home, clock, Random(1)) as opened:
        yield opened


def play(record, plan, rightly=True):
    session, turns = record.start(plan, Supply(None, Random(record.day.toordinal()))), []
    while turn := session.next():
        while turn.grade is None:
            answer, reply = turn.drill.best_answer(turn.problem, turn.answers, SOLVERS), turn.question.reply
            if not rightly and isinstance(reply, Choices):
                answer = next(option.key for option in reply.options if option.key != answer)
            turn = session.answer(answer)
        turns.append(turn)
    return turns


def play_unit(record, key, rightly=True):
    return play(record, plan_of(UNITS[key], record.log, Random(1)), rightly)


def hold(record, key):
    return standings(record, [UNITS[key]])[0].hold


def test_the_course_teaches_every_skill_of_every_drill_and_no_other():
    taught = {skill for unit in UNITS.values() for skill in unit.skills}
    assert taught == {(drill.key, skill.key) for drill in CATALOGUE.values() for skill in drill.skills}


def test_every_lesson_is_a_unit_and_every_drill_opens_one():
    assert {file.name for file in resource("lessons").iterdir()} == {f"{key}.md" for key in UNITS}
    assert all(UNITS[drill.lesson] in lessons_of(drill.key) for drill in CATALOGUE.values())


@pytest.mark.parametrize("unit", UNITS.values(), ids=UNITS)
def test_a_unit_has_a_short_lesson_a_diagram_an_example_and_problems_on_just_that(unit, record):
    assert len(unit.lesson.split()) < 300
    assert diagram_of(unit)
    example = example_of(unit)
    assert example.skill in {skill for _, skill in unit.skills}
    turns = play_unit(record, unit.key)
    asked = {(turn.drill.key, turn.problem.skill) for turn in turns}
    assert 4 <= len(turns) <= 8
    assert asked <= set(unit.skills)
    assert asked >= {(drill, skill) for drill, skill in unit.skills if not CATALOGUE[drill].is_facts}
    assert example not in [turn.problem for turn in turns]
    assert {
        (each.drill, each.skill) for each in record.log.schedules(record.day).values() if each.due
    } == asked


def test_woolseys_four_examples_are_played_on_his_table_and_rated_only_once(record):
    turns = play_unit(record, "woolsey-examples")
    assert [turn.grade.right_answer for turn in turns] == ["Take", "Redouble", "No redouble", "Redouble"]
    three_away = turns[0].question.scene.rows[2]
    assert (three_away[2], three_away[4]) == ("41", "60")
    assert "12-away, 3-away to be 7%" in turns[3].question.story
    assert [read_problem(record.attempt(turn.attempt_id).problem) for turn in turns] == [
        turn.problem for turn in turns
    ]
    assert {turn.role for turn in play_unit(record, "woolsey-examples")} == {Role.REDO}


def test_the_first_problems_are_last_rolls_that_can_be_counted(record):
    first = play_unit(record, "what-is-a-take-point")
    assert [turn.grade.right_answer for turn in first] == ["Take", "Pass", "Take", "Take", "Pass"]
    later = [turn for _ in range(2) for turn in play_unit(record, "what-is-a-take-point")]
    assert len({turn.drill.fingerprint(turn.problem) for turn in first + later}) == 15


@pytest.mark.parametrize(("drill", "listed"), [(CUBE_TAKE, TAKES), (CUBE_ACTION, DOUBLES)])
def test_the_first_units_never_run_out_of_bear_offs(drill, listed):
    assert len(set(listed)) == 60
    again = list(bear_offs(drill, listed[-3:], lambda _: False, Random(1)))
    assert {problem.data.analysis.method.value for problem in again} == {"exact"}
    assert len({problem.data.xgid for problem in again}) == 3


def test_a_unit_that_takes_a_skill_further_is_new_until_it_is_played(record):
    play_unit(record, "what-is-a-take-point", rightly=False)
    assert (hold(record, "what-is-a-take-point"), hold(record, "reading-the-board")) == (Hold.SHAKY, Hold.NEW)


def test_a_unit_is_held_only_once_it_has_lasted(record, clock):
    assert hold(record, "woolsey-method") is Hold.NEW
    play_unit(record, "woolsey-method")
    assert hold(record, "woolsey-method") is Hold.LEARNT
    clock.advance(days=3)
    play_unit(record, "woolsey-method")
    assert hold(record, "woolsey-method") is Hold.HELD
    play_unit(record, "woolsey-method", rightly=False)
    assert hold(record, "woolsey-method") is Hold.SHAKY


def test_what_a_unit_taught_is_due_in_the_daily_reviews_and_its_misses_return(record, clock):
    missed = {turn.attempt_id for turn in play_unit(record, "woolsey-method", rightly=False)}
    clock.advance(days=1)
    assert record.today().due == 2
    record.change_settings(bridge=False)
    turns = play(record, Plan(problems=12))
    assert missed & {record.attempt(turn.attempt_id).origin for turn in turns}


def test_a_skip_moves_the_next_unit_and_merges_between_computers(record, clock, tmp_path):
    first, second, third = path_of(Game.BRIDGE)[:3]
    mark(record, first, UnitState.SKIPPED)
    assert next_units(record, [Game.BRIDGE])[0] is second
    with Record.open(tmp_path / "other", clock) as other:
        mark(other, second, UnitState.FINISHED)
        record.log.merge(other.log.events())
    assert next_units(record, [Game.BRIDGE])[0] is third
    mark(record, first, UnitState.OPEN)
    assert next_units(record, [Game.BRIDGE])[0] is first
