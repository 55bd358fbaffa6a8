"""Legal boards of every shape, most of them stranger than any game would reach."""

from collections import Counter

from trainer.backgammon.position import BAR, Board, IllegalBoardError, side


def random_board(rng):
    while True:
        roller = _checkers(rng, range(1, BAR + 1))
        free = [point for point in range(1, BAR + 1) if BAR - point not in roller]
        try:
            return Board(side(roller), side(_checkers(rng, free)))
        except IllegalBoardError:
            continue


def _checkers(rng, free):
    reach = rng.choice((6, 8, BAR, BAR))
    points = [point for point in free if point <= reach] or free
    held = rng.sample(points, min(len(points), rng.randint(1, 8)))
    return Counter(rng.choices(held, k=rng.choice((2, 7, 15, 15))))
