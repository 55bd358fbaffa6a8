"""The diagram beside each lesson. A table's figures are worked out, never typed."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from trainer.backgammon.cube_model import CubeModel
from trainer.backgammon.equity_table import equity_table
from trainer.backgammon.match_equity import Stakes, gammon_value, gin_gammon_share
from trainer.backgammon.position import BAR, Board, Position, Score, side
from trainer.bridge.odds.cards import SUITS
from trainer.bridge.odds.leads import LeadRule, OpeningLead
from trainer.bridge.odds.shapes import Sides
from trainer.bridge.odds.vacant import Vacant, breaks
from trainer.bridge.suits.cards import SOUTH
from trainer.bridge.suits.conditions import Conditions
from trainer.bridge.suits.holding import parse_holding
from trainer.drills.odds.deal import suit_row
from trainer.english import percent
from trainer.explain.cube.equity_grid import equities_from
from trainer.explain.figures import (
    Bar,
    BarChart,
    BoardDiagram,
    DealDiagram,
    Doors,
    Figure,
    Mark,
    Overlay,
    PlayedCard,
    Seat,
    SuitDiagram,
    Table,
)
from trainer.practice.course.units import Unit

BLITZ = Board(side({24: 2, 13: 5, 8: 1, 6: 3, 3: 2, 1: 2}), side({BAR: 1, 18: 1, 13: 4, 11: 1, 8: 3, 6: 5}))
"""After 62 split, 55 pointing, and no entry."""
_BLITZ_MARKS = (Mark(True, (8, 6, 3, 1), "8 in the zone"), Mark(False, (18,), "blot"))
_CLUSTERS = (Mark(True, (24,), "48"), Mark(True, (13,), "39"), Mark(True, (8, 7, 6, 5, 4), "60"))
_HOME = {6: 5, 5: 4, 4: 3, 3: 1}
_AWAYS = range(2, 8)
_LEAD = OpeningLead(Sides((8, 7, 6, 5)), SUITS[0], LeadRule.LONGEST)


def _board(
    roller: Mapping[int, int],
    opponent: Mapping[int, int],
    caption: str = "",
    marks: tuple[Mark, ...] = (),
    score: Score | None = None,
) -> BoardDiagram:
    position = Position(Board(side(roller), side(opponent)), score)
    return BoardDiagram(position, overlay=Overlay(marks, caption=caption))


def _doubled(diagram: BoardDiagram) -> BoardDiagram:
    return replace(diagram, player_on_roll=False, cube_offered=True)


def _blitz(score: Score | None, marks: tuple[Mark, ...] = ()) -> BoardDiagram:
    return BoardDiagram(Position(BLITZ, score), overlay=Overlay(marks))


def _by_score(title: str, cell: Callable[[Stakes], str], note: str = "", nearest: int = 2) -> Table:
    columns = range(nearest, _AWAYS.stop)
    rows = tuple((str(away), *(cell(Stakes(Score(away, other))) for other in columns)) for away in _AWAYS)
    headers = ("You need", *(f"v {away}" for away in columns))
    return Table(title, headers, rows, note=f"Columns are what your opponent needs. {note}".strip())


def _take_points(cube: int) -> Table:
    return _by_score(
        f"Your take point, {'doubled' if cube == 1 else 'redoubled'} to {2 * cube}",
        lambda stakes: percent(CubeModel(stakes).take_point(cube), 0),
        "No gammons; your redouble is counted.",
        nearest=cube + 1,
    )


def _suit(
    holding: str,
    goal: str,
    *facts: str,
    played: str = "",
    entries: tuple[int | None, int | None] | None = None,
) -> SuitDiagram:
    """`played` is the cards of the first trick, from South's lead. `entries` are North's and South's."""
    held = parse_holding(holding)
    trick = tuple(PlayedCard(seat, rank) for seat, rank in zip("SWNE", played, strict=False))
    north, south, missing = (
        "".join(rank for rank in cards if rank not in played)
        for cards in (held.north, held.south, held.missing)
    )
    won = len(trick) == 4
    diagram = SuitDiagram(north, south, missing, goal, (trick,) if trick else (), int(won), facts=facts)
    if entries is None:
        return diagram
    return replace(
        diagram, conditions=Conditions(north_entries=entries[0], south_entries=entries[1], lead=SOUTH)
    )


def _breaks() -> Table:
    def cells(missing: int) -> list[str]:
        spread = breaks(missing, Vacant()).spread()
        return [
            f"{longer}–{missing - longer}  {percent(sum(spread[n] for n in {longer, missing - longer}), 0)}"
            if longer <= missing
            else ""
            for longer in range((missing + 1) // 2, (missing + 1) // 2 + 3)
        ]

    rows = tuple((str(missing), *cells(missing)) for missing in range(2, 9))
    return Table("How the missing cards break", ("Missing", "Most even", "Next", "Next"), rows)


def _seats(north: str, south: str, west: tuple[str, ...], east: tuple[str, ...], *centre: str) -> DealDiagram:
    """Declarer's and dummy's cards, spades first with a dot between suits, and notes on the defenders."""
    hands = [Seat(tuple(map(suit_row, SUITS, hand.split(".")))) for hand in (north, south)]
    return DealDiagram(hands[0], Seat(notes=east), hands[1], Seat(notes=west), centre)


def _queen_after_the_lead() -> BarChart:
    chances = {suit: _LEAD.card_with_east(suit) for suit in SUITS[1:]}
    bars = (Bar(f"In {suit}", float(chance), percent(chance)) for suit, chance in chances.items())
    return BarChart("A spade led, sides 8=7=6=5: a queen is with East", tuple(bars))


_DIAGRAMS: dict[str, Callable[[], Figure]] = {
    "what-is-a-take-point": lambda: _doubled(_board({3: 1, 2: 1}, {1: 1})),
    "cube-decisions": partial(_board, {5: 1, 2: 1}, {1: 1}),
    "reading-the-board": partial(_blitz, None, _BLITZ_MARKS),
    "pip-count": partial(
        _board,
        {24: 2, 13: 3, **dict.fromkeys(range(4, 9), 2)},
        {24: 2, 13: 5, 8: 3, 6: 5},
        "48 + 39 + 60 = 147",
        _CLUSTERS,
    ),
    "races": partial(_board, {8: 1, 7: 1, **_HOME}, {11: 1, 10: 1, **_HOME}, "A count of 80, and 6 ahead"),
    "counting-rolls": partial(_board, {1: 8}, {1: 8}, "Four rolls each"),
    "reference-positions": partial(_board, {1: 6}, {1: 6}, "Three rolls each"),
    "match-equity": partial(equities_from, Score(3, 5)),
    "take-points": partial(_take_points, 1),
    "gammon-values": partial(
        _by_score, "Your gammon value, cube on 2", lambda stakes: f"{gammon_value(stakes, 2):.2f}"
    ),
    "woolsey-method": partial(equities_from, Score(3, 5)),
    "woolsey-examples": lambda: equities_from(Score(3, 6), equity_table("woolsey-1982")),
    "trailing": partial(_blitz, Score(4, 2)),
    "leading": partial(_blitz, Score(2, 4)),
    "two-away": lambda: replace(_take_points(1), marked=(0,)),
    "after-crawford": lambda: _doubled(
        _board({24: 2, 13: 5, 8: 2, 6: 4, 5: 2}, {24: 1, 23: 1, 13: 4, 9: 1, 8: 3, 6: 5}, score=Score(4, 1))
    ),
    "redoubles": partial(_take_points, 2),
    "score-flip": partial(_board, {1: 8}, {1: 8}, score=Score(2, 2)),
    "bluffing": partial(
        _board,
        {6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 2},
        {BAR: 1, 3: 2, 2: 3, 1: 3},
        "Six off: too early to double",
    ),
    "bluffing-at-a-score": partial(
        _by_score,
        "Wrong takes needed to double a certain gammon",
        lambda stakes: percent(gin_gammon_share(stakes, 1), 0),
    ),
    "what-is-a-finesse": lambda: replace(_suit("AQ 32", "2 tricks"), west="K9764", east="JT85"),
    "suit-breaks": _breaks,
    "suit-combinations": partial(_suit, "AKJxx xxx", "5 tricks"),
    "double-finesses": partial(_suit, "AJ9 xxx", "2 tricks"),
    "safety-plays": partial(_suit, "AQxxx xxxx", "4 tricks, or 5"),
    "suit-chances": partial(_suit, "AKJxx xxx", "5 tricks"),
    "classics-one-honour": partial(_suit, "AQJTxx xxxxx", "6 tricks"),
    "classics-two-honours": partial(_suit, "AJTxx xxxx", "4 tricks"),
    "entries": partial(_suit, "AKQxx xx", "4 tricks", entries=(0, None)),
    "entries-for-finesses": partial(_suit, "AQT2 J93", "4 tricks", entries=(None, 0)),
    "vacant-places": partial(
        _seats,
        "AJ3.T74",
        "KT2.A5",
        ("6 hearts", "7 vacant places"),
        ("2 hearts", "11 vacant places"),
        "Who has the ♠Q?",
    ),
    "eight-ever": partial(_suit, "AKJ65 T432", "5 tricks", played="27A8"),
    "doors": partial(Doors, 3, 0, (1,), ("1 in 3", "", "2 in 3")),
    "restricted-choice": partial(_suit, "AKT96 5432", "5 tricks", played="27AJ"),
    "reading-every-card": partial(_suit, "AKQ8 432", "4 tricks", played="25AT"),
    "honour-odds": partial(
        _seats, "T74.AJ3", "932.KT2", ("passed as dealer", "has shown 10 points"), (), "Who has the ♥Q?"
    ),
    "king-or-jack": partial(_suit, "KJ 32", "1 trick", played="25"),
    "opening-lead": partial(
        _seats, "K4.Q73.AJ62.KT85", "A72.K84.K53.AQ63", ("leads a spade",), (), "Defenders", "8=7=6=5"
    ),
    "virtual-places": _queen_after_the_lead,
}


def diagram_of(unit: Unit) -> Figure:
    return _DIAGRAMS[unit.key]()
