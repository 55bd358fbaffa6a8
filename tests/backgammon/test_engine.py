from dataclasses import replace

import pytest

from tests.reference.analyses import analyses
from trainer.backgammon import engine
from trainer.backgammon.analysis import Action, Depth
from trainer.backgammon.position import OPENING_BOARD, Board, Owner, Position, Score, pips, side
from trainer.drills.cube.answers import CUBE_ACTIONS
from trainer.drills.cube.grading import loss_of
from trainer.drills.solvers import Solvers
from trainer.errors import SetupError

SOLVERS = Solvers(use_engine=True)
needs_engine = pytest.mark.skipif(engine.obstacle() is not None, reason="the engine cannot run here")

# The roller bears off his last two checkers for certain, and the opponent has not brought one home.
CERTAIN_GAMMON = Board(side({1: 2}), side({12: 15}))


@needs_engine
def test_the_engine_agrees_with_gnu_backgammon():
    sample = analyses("contact.tsv")[::8]
    found = [SOLVERS.cube(theirs.position) for theirs in sample]
    pairs = list(zip(found, sample, strict=True))
    assert sum(loss_of(CUBE_ACTIONS.right(ours), theirs).total for ours, theirs in pairs) / len(pairs) < 0.002
    assert all(abs(ours.chances.win - theirs.chances.win) < 0.04 for ours, theirs in pairs)


@needs_engine
def test_first_impressions_are_from_the_rollers_side():
    misses = [
        abs(SOLVERS.chances(row.position.board).win - row.chances.win) for row in analyses("contact.tsv")
    ]
    assert sum(misses) / len(misses) < 0.015


@needs_engine
@pytest.mark.parametrize(
    ("position", "action", "no_double"),
    [
        (Position(CERTAIN_GAMMON, None), Action.TOO_GOOD_PASS, 2),
        (Position(CERTAIN_GAMMON, None, jacoby=True), Action.DOUBLE_PASS, 1),
        (Position(CERTAIN_GAMMON, None, 2, Owner.OPPONENT), Action.CANNOT_DOUBLE, 2),
        (Position(CERTAIN_GAMMON, Score(1, 5, crawford=True)), Action.CANNOT_DOUBLE, 1),
        (Position(CERTAIN_GAMMON, Score(2, 5), 2, Owner.ROLLER), Action.DEAD_CUBE, 1),
    ],
)
@pytest.mark.parametrize("depth", [Depth.QUICK, Depth.STANDARD])
def test_a_certain_gammon_is_worth_what_the_rules_say(position, action, no_double, depth):
    analysis = SOLVERS.cube(position, depth)
    assert (analysis.action, analysis.no_double) == (action, pytest.approx(no_double, abs=0.01))


@needs_engine
def test_the_trailer_doubles_at_once_after_the_crawford_game():
    for away in (2, 3, 4, 7):
        assert SOLVERS.cube(Position(OPENING_BOARD, Score(away, 1)), Depth.QUICK).action.doubles


@needs_engine
@pytest.mark.parametrize("depth", [Depth.QUICK, Depth.STANDARD])
def test_beavers_leave_the_takes_equity_alone(depth):
    plain, beavered = (SOLVERS.cube(Position(OPENING_BOARD, None, beavers=on), depth) for on in (False, True))
    assert (plain.beaver, beavered.beaver) == (False, True)
    assert beavered.double_take == pytest.approx(plain.double_take, abs=1e-3)


@needs_engine
def test_a_rollout_and_a_deeper_search_agree_with_gnu_backgammon_on_a_race():
    theirs = next(
        row for row in analyses("contact.tsv") if pips(row.position.board.roller) < 30 and row.action.doubles
    )
    for depth in (Depth.DEEP, Depth.ROLLOUT):
        ours = SOLVERS.engine().analyse(theirs.position, depth)
        assert ours.double_take == pytest.approx(theirs.double_take, abs=0.06)
        assert depth in ours.solver


def test_without_the_engine_short_bear_offs_are_still_exact():
    row = analyses("bearoff.tsv")[0]
    assert Solvers().cube(row.position).no_double == pytest.approx(row.no_double, abs=1e-6)
    with pytest.raises(SetupError, match="engine"):
        Solvers().cube(replace(row.position, board=OPENING_BOARD))


def test_a_missing_engine_is_named(monkeypatch):
    monkeypatch.setattr(engine, "find_spec", lambda _: None)
    assert "not installed" in engine.obstacle()


def test_an_old_processor_is_named_before_the_engine_can_crash(monkeypatch, tmp_path):
    (tmp_path / "cpuinfo").write_text("model name : old\nflags : sse2 avx\n")
    monkeypatch.setattr(engine, "CPU_DESCRIPTION", tmp_path / "cpuinfo")
    monkeypatch.setattr(engine, "find_spec", lambda _: True)
    monkeypatch.setattr(engine.platform, "machine", lambda: "x86_64")
    monkeypatch.setattr(engine.sys, "platform", "linux")
    assert "AVX2" in engine.obstacle()
