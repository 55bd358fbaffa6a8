from dataclasses import replace
from random import Random

import pytest

from tests.reference.analyses import analyses, banked
from trainer.backgammon.analysis import Chances
from trainer.backgammon.contrasts import Feature, find_contrasts
from trainer.backgammon.position import BAR, pips
from trainer.drills.solvers import Solvers

SOLVERS = Solvers(use_engine=True)


def by_the_race(boards):
    return [Chances(0.5 + (pips(board.opponent) - pips(board.roller)) / 400) for board in boards]


def test_a_changed_board_keeps_its_checkers_its_contact_and_the_other_side():
    seen = set()
    for analysis in analyses("contact.tsv"):
        board = analysis.position.board
        for contrast in find_contrasts(board, Chances(0.5), by_the_race) if board.has_contact else ():
            changed = contrast.applied(board)
            assert changed.has_contact
            assert (changed.roller == board.roller) != (changed.opponent == board.opponent)
            assert not any(changed.roller[point] and changed.opponent[BAR - point] for point in range(1, BAR))
            seen.add(contrast.feature)
    assert {Feature.FREED, Feature.POINT_MADE, Feature.CLEARED} <= seen


@pytest.mark.skipif(SOLVERS.engine_problem() is not None, reason="needs the engine")
def test_the_first_impression_of_a_change_is_near_the_look_ahead():
    stored = [(p.data.analysis, each) for p in banked("cube-take") for each in p.data.evidence.contrasts]
    errors = []
    for analysis, contrast in Random(1).sample(stored, 25):
        changed = replace(analysis.position, board=contrast.applied(analysis.position.board))
        errors.append(abs(SOLVERS.cube(changed).chances.win - contrast.win))
    assert sum(errors) / len(errors) < 0.02
