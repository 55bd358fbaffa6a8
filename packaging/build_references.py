"""Construct the reference positions, series by series, and compute their figures into resources/bank/.

python packaging/build_references.py
"""

import csv
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from trainer.backgammon.analysis import Depth
from trainer.backgammon.formats.ids import to_xgid
from trainer.backgammon.position import BAR, OPENING_BOARD, Board, Position, Side, pips, side
from trainer.backgammon.reference import Series
from trainer.backgammon.reference_file import FILE
from trainer.drills.solvers import Solvers

CLOSED_BOARD = side({6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 2})
# The closed-out side's home board from its ace point up, as it stands after bearing off 0 to 14 checkers.
HOME_BY_OFF = (
    *("332222", "4333", "3333", "3332", "433", "333", "332", "43"),
    *("33", "32", "22", "3", "2", "1", ""),
)
HOLDING_GAMES = {
    Series.FIVE_POINT: (20, {13: 3, 8: 3, 6: 4, 4: 3, 3: 2}),
    Series.FOUR_POINT: (21, {13: 3, 8: 3, 6: 4, 5: 3, 3: 2}),
    Series.BAR_POINT: (18, {13: 3, 8: 3, 6: 4, 5: 3, 4: 2}),
}
# The holder's moves while he waits, in order: he builds his board and keeps the midpoint as long as he can.
WAITING_MOVES = (
    *((13, 8), (8, 5), (6, 5), (13, 8), (8, 4), (6, 4), (13, 8), (8, 3), (6, 3)),
    *((8, 2), (8, 2), (13, 8), (13, 7), (8, 5), (8, 4), (7, 3)),
)
LEADERS_MIDPOINT = 12
LOW_ANCHORS = {
    "Ace": (24, {6: 3, 5: 4, 4: 4, 3: 2, 2: 2}),
    "Deuce": (23, {6: 4, 5: 4, 4: 4, 3: 3}),
    "Three": (22, {6: 5, 5: 5, 4: 5}),
}
# By the two points held: the leader's checkers at each stage.
BACKGAMES = {
    (1, 2): ({8: 3, 7: 2, 6: 3, 5: 3, 4: 2, 3: 2}, {6: 4, 5: 4, 4: 4, 3: 3}),
    (1, 3): ({8: 3, 7: 2, 6: 3, 5: 3, 4: 2, 2: 2}, {6: 4, 5: 4, 4: 4, 2: 3}),
    (2, 3): ({8: 3, 7: 2, 6: 4, 5: 3, 4: 3}, {6: 5, 5: 4, 4: 4, 1: 2}),
}
# The leader's two stages, each with the front checkers of a holder whose timing is good.
BACKGAME_STAGES = {
    "bearing in": {13: 3, 8: 2, 7: 2, 6: 2, 5: 2},
    "all home": {10: 1, 8: 2, 7: 2, 6: 2, 5: 2, 4: 2},
}
# The opponent's checkers that have moved, after each opening split and the 55 that attacks it.
BLITZES = {
    "62": {BAR: 1, 18: 1, 13: 4, 11: 1},
    "63": {BAR: 1, 18: 1, 13: 4, 10: 1},
    "43": {BAR: 1, 20: 1, 13: 4, 10: 1},
    "52": {BAR: 2, 13: 4, 8: 1},
    "32": {BAR: 1, 21: 1, 13: 4, 11: 1},
    "21": {BAR: 1, 23: 1, 13: 4, 11: 1},
}


class Constructed(NamedTuple):
    series: Series
    name: str
    label: str
    commonness: float
    board: Board
    jacoby: bool = False


def roll_positions() -> Iterator[Constructed]:
    for own, other in (*((n, n) for n in range(2, 8)), (3, 4), (4, 5), (5, 6), (6, 7)):
        label = f"{own} rolls each" if own == other else f"{own} rolls against {other}"
        board = Board(side({1: 2 * own}), side({1: 2 * other}))
        yield Constructed(Series.ROLLS, "Bear-off", label, 0.9 if own == other else 0.4, board)


def close_outs() -> Iterator[Constructed]:
    for off, home in enumerate(HOME_BY_OFF):
        other = side({BAR: 1, **{point: int(count) for point, count in enumerate(home, 1)}})
        commonness = 0.9 if off % 5 == 0 else 0.45
        yield Constructed(Series.CLOSE_OUT, "Close-out", f"{off} off", commonness, Board(CLOSED_BOARD, other))
    for on_bar, on_ace in ((2, 3), (3, 2)):
        other = side({BAR: on_bar, **dict.fromkeys(range(2, 7), 2), 1: on_ace})
        yield Constructed(
            Series.ON_THE_BAR, "Close-out", f"{on_bar} on the bar", 0.7, Board(CLOSED_BOARD, other)
        )


def holding_games() -> Iterator[Constructed]:
    for series, (anchor, own) in HOLDING_GAMES.items():
        for lead in range(10, 41, 5):
            board = Board(side(own), holder(anchor, pips(side(own)) + lead))
            name, commonness = f"{series.capitalize()} holding game", 0.8 if lead in (10, 20) else 0.35
            yield Constructed(series, name, f"{lead} pips ahead", commonness, board)


def holder(anchor: int, wanted_pips: int) -> Side:
    """The last move is cut short, so that the race comes out exactly."""
    checkers = Counter({anchor: 2, 13: 5, 8: 3, 6: 5})
    for source, target in WAITING_MOVES:
        target = max(target, source - (pips(side(checkers)) - wanted_pips))
        if target != LEADERS_MIDPOINT:
            checkers[source] -= 1
            checkers[target] += 1
    return side(checkers)


def low_anchors() -> Iterator[Constructed]:
    for name, (anchor, home) in LOW_ANCHORS.items():
        other = side({anchor: 2, 13: 1, **dict.fromkeys(range(3, 9), 2)})
        yield Constructed(Series.LOW_ANCHOR, "", f"{name}-point game", 0.8, Board(side(home), other))


def backgames() -> Iterator[Constructed]:
    for (rear, front), leaders in BACKGAMES.items():
        for own, (stage, waiting) in zip(leaders, BACKGAME_STAGES.items(), strict=True):
            board = Board(side(own), side({BAR - rear: 2, BAR - front: 2, **waiting}))
            yield Constructed(Series.BACKGAME, "Backgame", f"{rear}-{front}, {stage}", 0.4, board)


def blitzes() -> Iterator[Constructed]:
    own = side({24: 2, 13: 5, 8: 1, 6: 3, 3: 2, 1: 2})
    for split, moved in BLITZES.items():
        other = Counter(moved) + Counter({point: OPENING_BOARD.opponent[point] for point in (8, 6)})
        yield Constructed(
            Series.BLITZ, "Opening 55 blitz", f"after a {split} split", 0.5, Board(own, side(other)), True
        )


def main() -> None:
    solvers, rows = Solvers(use_engine=True), []
    for series in (roll_positions, close_outs, holding_games, low_anchors, backgames, blitzes):
        for each in series():
            analysis = solvers.cube(Position(each.board, None, jacoby=each.jacoby), Depth.DEEP)
            title = ", ".join(filter(None, (each.name, each.label)))
            rows.append(
                {
                    "key": "-".join(title.lower().replace(",", "").split()),
                    "series": each.series,
                    "title": title,
                    "label": each.label,
                    "commonness": each.commonness,
                    "xgid": to_xgid(analysis.position),
                    "chances": " ".join(f"{chance:.4f}" for chance in analysis.chances.as_list()),
                    "no_double": f"{analysis.no_double:.4f}",
                    "double_take": f"{analysis.double_take:.4f}",
                    "method": analysis.method,
                    "solver": analysis.solver,
                }
            )
    with FILE.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter="\t", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    main()
