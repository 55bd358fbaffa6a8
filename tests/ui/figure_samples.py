"""One of every figure."""

from trainer.backgammon.analysis import Action, Chances
from trainer.backgammon.cube_model import estimate
from trainer.backgammon.position import Board, Owner, Position, Score, side
from trainer.explain import figures
from trainer.explain.figures import ScoreMap


def trick(text):
    """trick("S2 W5 NJ E-"), a dash for a hand that shows out."""
    return tuple(figures.PlayedCard(seat, rank.strip("-") or None) for seat, rank in text.split())


BLITZ = Position(
    Board(side({24: 1, 13: 2, 8: 1, 6: 7, 5: 2, 4: 2}), side({25: 2, 13: 3, 6: 4, 5: 2, 3: 1})),
    Score(3, 6),
    2,
    Owner.ROLLER,
    match_length=15,
)
BEAR_OFF = Position(Board(side({6: 1}), side({1: 1})), Score(4, 5))
SUIT = figures.SuitDiagram(
    "AJ9", "43", "KQT876", "Make 2 tricks", (trick("S2 W5"),), facts=("West has shown six hearts.",)
)
REPLAY = figures.Replay(
    figures.SuitDiagram("AQ", "32", "KJT987654"),
    ("Finesse the queen", "Cash the ace"),
    (
        figures.ReplayLayout(
            "Kxxx – xxxxx",
            "K987",
            "JT654",
            0.11,
            (
                figures.Playthrough((trick("S2 W7 NQ E4"), trick("NA E5 S3 W8")), (True, True)),
                figures.Playthrough((trick("NA E4 S2 W7"), trick("S3 WK NQ E5")), (True, False)),
            ),
        ),
        figures.ReplayLayout(
            "xxxxxxxx – K",
            "JT987654",
            "K",
            0.001,
            (
                figures.Playthrough((trick("S2 W4 NQ EK"), trick("NA E- S3 W5")), (False, True)),
                figures.Playthrough((trick("NA EK S2 W4"), trick("S3 W5 NQ E-")), (True, True)),
            ),
        ),
    ),
)
TABLE = figures.Table(
    "Layouts",
    ("West – East", "Chance", "Finesse", "Drop"),
    (("Qx – xx", "20.3%", "6", "6"), ("Qxx – x", "18.7%", "6", "5"), ("x – <b>Qxx</b>", "18.7%", "5", "5")),
    marked=(1,),
    note="Tricks made on each layout.",
)
OVERLAY = figures.Overlay(
    (figures.Mark(True, (6,), "builders"), figures.Mark(True, (4, 5), "open", whole_points=True)),
    (figures.Arrow(True, 6, 5),),
    "61: 6/5",
)
EVERY_FIGURE = (
    figures.BoardDiagram(BLITZ),
    SUIT,
    REPLAY,
    TABLE,
    figures.Paragraph("The shortcut fails here.", warning=True),
    figures.BarChart(
        "Breaks", (figures.Bar("2–2", 0.407, "40.7%"), figures.Bar("3–1", 0.497, "49.7%", True))
    ),
    figures.Placard("Match equity", "3-away, 5-away", (("Cube", "2, yours"), ("Table", "Kazaross-XG2"))),
    figures.DoublingWindow(
        "Doubling window",
        (
            figures.Zone(Action.NO_DOUBLE_TAKE, "No double", 0, 0.68),
            figures.Zone(Action.DOUBLE_TAKE, "Double, take", 0.68, 0.78),
            figures.Zone(Action.DOUBLE_PASS, "Double, pass", 0.78, 1),
        ),
        0.72,
    ),
    ScoreMap(estimate(BLITZ, Chances(0.78, 0.3, 0.01, 0.04))),
    figures.BoardNotes("Blitz", (figures.BoardNote("Race", "You lead 136 to 157.", OVERLAY),)),
    figures.RollGrid("Rolls", (figures.RollCell((6, 1), 20, "Better.", OVERLAY),), "Replies.", True),
    figures.BoardDiagram(BLITZ, overlay=OVERLAY),
    figures.DealDiagram(
        figures.Seat((("♠", "A J 10 5 2"), ("♥", "K 4"))),
        figures.Seat(notes=("Two hearts", "11 vacant places")),
        figures.Seat((("♠", "K 9 6 3"), ("♥", "Q 7 2"))),
        figures.Seat(notes=("Opened a weak two with six hearts", "7 vacant places")),
        ("Missing", "♠ Q 8 7 4"),
    ),
    figures.Doors(4, 0, (2,), ("25%", "37.5%", "0%", "37.5%")),
)
