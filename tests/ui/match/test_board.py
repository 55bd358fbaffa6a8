from trainer.backgammon.checker_play import Move, Play
from trainer.backgammon.position import Board, Position, side
from trainer.explain.figures import BoardDiagram
from trainer.practice.own_games.match_words import Moment
from trainer.ui.match.board import MatchBoard


def diagram(checkers):
    return BoardDiagram(Position(Board(side(checkers), side({6: 3})), None))


def test_a_checker_that_has_moved_is_painted_where_it_landed(context, qtbot):
    board = MatchBoard(context)
    qtbot.addWidget(board)
    board.show_still(diagram({5: 1, 3: 1}))
    after = board.grab().toImage()
    board.show_moment(Moment(diagram({6: 1, 3: 1}), "", None, Play((Move(6, 5, False),))), 1000)
    assert board.grab().toImage() != after
    board.animation.setCurrentTime(999)
    assert board.grab().toImage() == after
