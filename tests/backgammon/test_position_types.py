import pytest

from tests.reference.analyses import analyses
from trainer.backgammon.position import OFF, OPENING_BOARD, Board, side
from trainer.backgammon.position_types import PositionType, position_type

CLOSED = {6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 2}
HOME_SAFE = {13: 2, 8: 3, 6: 4, 5: 2, 4: 2, 3: 2}
FIVE_PRIME = {8: 2, 7: 2, 6: 3, 5: 2, 4: 2}
TEXTBOOK = {
    "blitz": ({24: 2, 13: 5, 8: 1, 6: 3, 3: 2, 1: 2}, {25: 2, 13: 5, 8: 3, 6: 5}),
    "prime": ({24: 2, 13: 2, **FIVE_PRIME}, {24: 2, 13: 5, 8: 3, 6: 5}),
    "prime-v-prime": ({23: 2, 13: 2, **FIVE_PRIME}, {23: 2, 13: 2, **FIVE_PRIME}),
    "one-back": ({13: 4, 8: 3, 6: 4, 5: 2, 3: 2}, {24: 1, 13: 6, 8: 3, 6: 5}),
    "holding": ({13: 3, 8: 4, 6: 4, 4: 2, 3: 2}, {20: 2, 13: 4, 8: 3, 6: 4, 5: 2}),
    "low-anchor": ({6: 4, 5: 4, 4: 3, 3: 2, 2: 2}, {24: 2, 8: 3, 6: 4, 5: 3, 4: 3}),
    "backgame": ({13: 2, 8: 4, 7: 2, 6: 3, 5: 2, 4: 2}, {24: 2, 22: 2, 13: 3, 8: 3, 6: 3, 5: 2}),
    "containment": ({20: 2, 13: 2, **FIVE_PRIME}, {25: 1, 2: 4, 1: 5}),
    "contact-bearoff": ({5: 3, 4: 3, 3: 2, 2: 2, 1: 2}, {25: 1, 6: 4, 5: 4, 4: 3, 3: 3}),
    "closeout": (CLOSED, {25: 1, 6: 4, 5: 4, 4: 3, 3: 3}),
    "late-contact": (HOME_SAFE, HOME_SAFE),
    "race": ({8: 3, 6: 6, 5: 6}, CLOSED),
    "bearoff": (CLOSED, {3: 2}),
}


@pytest.mark.parametrize("kind", TEXTBOOK)
def test_a_textbook_position_gets_its_usual_name_whoever_is_on_roll(kind):
    board = Board(*map(side, TEXTBOOK[kind]))
    assert position_type(board) == position_type(board.swapped()) == kind


def test_the_opening_is_a_middle_game_and_every_type_has_an_example():
    assert {position_type(OPENING_BOARD), *TEXTBOOK} == set(PositionType)


def test_nobody_has_borne_off_in_a_blitz_or_a_prime():
    for board in (analysis.position.board for analysis in analyses("contact.tsv")):
        if position_type(board) in (PositionType.BLITZ, PositionType.PRIME):
            assert board.roller[OFF] == board.opponent[OFF] == 0
