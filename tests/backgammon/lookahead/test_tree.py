from dataclasses import replace
from random import Random

import pytest
from pytest import approx

from tests.reference.analyses import analyses
from trainer.backgammon.engine import Engine, obstacle
from trainer.backgammon.formats.ids import parse_position
from trainer.backgammon.position import OPENING_BOARD, Board, Owner, Position, Score, Terms, side

pytestmark = pytest.mark.skipif(obstacle() is not None, reason="the engine cannot run here")
BLITZ = parse_position("XGID=-aB-a-EBB---cBa--d-e--A-A-:0:0:1:00:1:2:0:9:10").board
TERMS = [
    Terms(None),
    Terms(None, jacoby=True, beavers=True),
    Terms(None, 4, Owner.ROLLER),
    Terms(Score(4, 2)),
    Terms(Score(25, 19)),
    Terms(Score(5, 3), 2, Owner.ROLLER),
    Terms(Score(5, 3), 2, Owner.OPPONENT),
    Terms(Score(2, 1, crawford=True)),
]


@pytest.fixture(scope="module")
def engine():
    return Engine()


def test_a_score_has_the_same_equities_alone_as_among_others(engine):
    together = Engine().analyse_all([terms.on(BLITZ) for terms in TERMS])
    for among_others in together:
        alone = engine.analyse(among_others.position)
        assert (alone.no_double, alone.double_take) == approx(
            (among_others.no_double, among_others.double_take)
        )
        assert alone.chances.as_list() == approx(among_others.chances.as_list())


def test_the_look_ahead_agrees_with_bgsages_search_under_every_kind_of_terms(engine):
    bgsage = pytest.importorskip("bgsage")
    theirs = bgsage.BgBotAnalyzer(eval_level="3ply")
    points = [0, -1, 2, 0, -1, 0, 5, 2, 2, 0, 0, 0, -3, 2, -1, 0, 0, -4, 0, -5, 0, 0, 1, 0, 1, 0]
    owners = {Owner.CENTRE: "centered", Owner.ROLLER: "player", Owner.OPPONENT: "opponent"}
    for terms in TERMS:
        score, ours = terms.score, engine.analyse(terms.on(BLITZ))
        aways = (
            {"away1": score.away, "away2": score.opponent_away, "is_crawford": score.crawford}
            if score
            else {}
        )
        found = theirs.cube_action(
            points, terms.cube, owners[terms.owner], jacoby=terms.jacoby, beaver=False, **aways
        )
        assert ours.no_double == approx(found.equity_nd, abs=0.025)
        assert ours.double_take in (None, approx(found.equity_dt, abs=0.025))


def test_a_double_that_risks_nothing_is_never_worse_than_waiting(engine):
    for row in analyses("contact.tsv")[::20]:
        board = row.position.board
        free = [Position(board, Score(away, 1)) for away in (2, 4)] + [
            Position(board, Score(5, 2), 2, Owner.ROLLER)
        ]
        assert all(found.double_take >= found.no_double - 1e-5 for found in engine.analyse_all(free))


@pytest.mark.parametrize(("dice", "play"), [((3, 1), "8/5 6/5"), ((5, 6), "24/13"), ((6, 1), "13/7 8/7")])
def test_the_opening_rolls_are_played_by_the_book(engine, dice, play):
    assert str(engine.best_play(Position(OPENING_BOARD, None), dice)) == play


def test_the_score_changes_some_checker_plays(engine):
    gammon_go, rng = Score(2, 1, crawford=True), Random(1)
    changed = 0
    for row in analyses("contact.tsv")[::8]:
        position, dice = Position(row.position.board, gammon_go), (rng.randint(1, 6), rng.randint(1, 6))
        changed += engine.best_play(position, dice) != engine.best_play(
            replace(position, score=gammon_go.swapped()), dice
        )
    assert changed


def test_the_last_checker_runs_from_a_backgammon(engine):
    board = Board(side({22: 1, 6: 5, 5: 5, 4: 4}), side({1: 2}))
    assert engine.best_play(Position(board, None), (3, 1)).after(board).roller[18] == 1


def test_static_equities_serve_any_mix_of_boards_and_scores(engine):
    rows = [row for row in analyses("contact.tsv") if row.double_take is not None]
    found = engine.static_equities([row.position for row in rows])
    misses = sorted(abs(ours.double_take - row.double_take) for ours, row in zip(found, rows, strict=True))
    assert misses[len(misses) // 2] < 0.05


@pytest.mark.parametrize(
    ("roller", "opponent", "chances"),
    [
        ({4: 2}, {5: 15}, (1, 0.532, 0, 0, 0)),
        ({12: 4, 20: 3}, {1: 2, 2: 1, 3: 2, 4: 2}, (0, 0, 0, 0, 0)),
        ({1: 1, 7: 1}, {17: 2, 22: 5}, (0.999, 0, 0, 0, 0)),
        ({2: 1, 4: 1}, {12: 6, 13: 5, 17: 4}, (1, 1, 0, 0, 0)),
        ({7: 2}, {1: 2, 2: 5, 3: 3, 5: 5}, (1, 0.097, 0, 0, 0)),
        ({1: 2}, {20: 1, 6: 14}, (1, 1, 1, 0, 0)),
    ],
)
def test_the_end_of_a_game_has_the_chances_that_gnu_backgammon_gives(engine, roller, opponent, chances):
    found = engine.analyse(Position(Board(side(roller), side(opponent)), None))
    assert found.chances.as_list() == approx(chances, abs=0.003)
