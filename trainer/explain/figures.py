"""What a question or an explanation shows, as data. All text is plain text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from trainer.backgammon.analysis import Action, CubeAnalysis
from trainer.backgammon.position import Owner, Position, Score
from trainer.bridge.odds.cards import Suit
from trainer.bridge.suits.cards import NO_CARD, NORTH, SOUTH, card_of
from trainer.bridge.suits.conditions import NO_CONDITIONS, Conditions
from trainer.bridge.suits.holding import NOTHING_KNOWN

MAP_SCORES = tuple(Score(away, opponent_away) for away in range(2, 8) for opponent_away in range(2, 8))


class Paragraph(NamedTuple):
    text: str
    warning: bool = False


@dataclass(frozen=True, slots=True)
class Table:
    """Shown in a column some 400 pixels wide: keep to about five short columns."""

    title: str
    headers: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    marked: tuple[int, ...] = ()
    """The rows that stand out, such as the best action."""
    note: str = ""


class Bar(NamedTuple):
    label: str
    value: float
    text: str
    marked: bool = False


class BarChart(NamedTuple):
    title: str
    bars: tuple[Bar, ...]


class Placard(NamedTuple):
    """The scene of a problem with no board or cards: a caption, a few large words, and labelled facts."""

    caption: str
    headline: str
    facts: tuple[tuple[str, str], ...] = ()


class Mark(NamedTuple):
    """One player's checkers that a sentence names, by that player's point numbers."""

    of_roller: bool
    points: tuple[int, ...]
    label: str
    whole_points: bool = False
    """Whether it is the points that are meant, empty or not, as for a prime."""


class Arrow(NamedTuple):
    """One checker's move, by its owner's point numbers."""

    of_roller: bool
    source: int
    target: int


@dataclass(frozen=True, slots=True)
class Overlay:
    """What an explanation draws over a board."""

    marks: tuple[Mark, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    caption: str = ""


@dataclass(frozen=True, slots=True)
class BoardDiagram:
    """A board with the player at the bottom, whether he is on roll or is the one doubled."""

    position: Position
    player_on_roll: bool = True
    cube_offered: bool = False
    colours_swapped: bool = False
    overlay: Overlay = Overlay()
    pips_shown: bool | None = None
    """None leaves it to the player's setting."""


class BoardNote(NamedTuple):
    label: str
    text: str
    overlay: Overlay = Overlay()


class BoardNotes(NamedTuple):
    """Remarks on the explanation's board. Choosing one draws its overlay there."""

    title: str
    notes: tuple[BoardNote, ...]


class RollCell(NamedTuple):
    dice: tuple[int, int]
    replies: int
    """How many of the 36 replies to this roll have the outcome that the grid counts."""
    detail: str
    overlay: Overlay
    """The roll's play."""


class RollGrid(NamedTuple):
    """The 21 rolls. Choosing one draws its play on the explanation's board."""

    title: str
    cells: tuple[RollCell, ...]
    note: str
    are_welcome: bool
    """Whether the rolls that it counts are good for the player."""


class Zone(NamedTuple):
    action: Action
    label: str
    start: float
    end: float


class DoublingWindow(NamedTuple):
    """Winning chances from 0 to 1 as a bar of zones, with this position on it."""

    title: str
    zones: tuple[Zone, ...]
    chance: float
    note: str = ""


class ScoreMap(NamedTuple):
    """One board at its own score, at every score from 2- to 7-away, and for money. A view has it analysed."""

    analysis: CubeAnalysis
    player_on_roll: bool = True

    def positions(self, owner: Owner) -> list[Position]:
        """With the cube in the centre or the roller's: as it really stands, or else on 1 or on 2."""
        here = self.analysis.position
        # For money a centred cube may stand above 1; in a match it cannot.
        cube = 1 if owner is Owner.CENTRE else here.cube if owner is here.owner else 2
        scores = dict.fromkeys((*MAP_SCORES, None, here.score))
        return [
            here
            if (score, owner) == (here.score, here.owner)
            else replace(here, score=score, cube=cube, owner=owner, match_length=None, rolled=None)
            for score in scores
            if not (score and score.crawford and cube > 1)
        ]


class PlayedCard(NamedTuple):
    seat: str
    """N, E, S or W."""
    rank: str | None
    """None for a hand that has no card of the suit left."""


def winner(trick: Sequence[PlayedCard]) -> PlayedCard:
    return max(trick, key=lambda card: card_of(card.rank) if card.rank else NO_CARD)


@dataclass(frozen=True, slots=True)
class SuitDiagram:
    """One suit. Ranks are concrete, highest first, T for the ten; hands hold what is not yet played."""

    north: str
    south: str
    missing: str
    goal: str = ""
    tricks: tuple[tuple[PlayedCard, ...], ...] = ()
    """In order of play; the last may be unfinished."""
    tricks_won: int = 0
    west: str | None = None
    east: str | None = None
    """The defenders' hands, once they may be shown."""
    facts: tuple[str, ...] = ()
    """What is known from the bidding and the other suits."""
    conditions: Conditions = NO_CONDITIONS
    """As they were before the first trick."""
    suit: Suit = Suit.SPADES
    contract: str = ""
    """Such as "4♠, vulnerable"."""
    vacant: tuple[int, int] = NOTHING_KNOWN
    """West's and East's vacant places."""

    @property
    def known(self) -> list[str]:
        """All that is known of the defenders' hands, in sentences."""
        places = ["Vacant places: West {}, East {}".format(*self.vacant)] * (self.vacant != NOTHING_KNOWN)
        return [*self.facts, *places, *map(str, self.conditions.facts)]

    @property
    def entries(self) -> tuple[str, Conditions]:
        """The hand that is on lead now, if either is, and the conditions with the entries that are left."""
        on_lead, left = self.conditions.lead, self.conditions
        for trick in self.tricks:
            if trick[0].seat != on_lead:
                left = left.after_crossing_to(trick[0].seat)
            on_lead = winner(trick).seat if len(trick) == 4 else trick[0].seat
        return on_lead if on_lead in (NORTH, SOUTH) else "", left


class Playthrough(NamedTuple):
    """One line played out on one layout."""

    tricks: tuple[tuple[PlayedCard, ...], ...]
    won: tuple[bool, ...]


class ReplayLayout(NamedTuple):
    label: str
    west: str
    east: str
    chance: float
    plays: tuple[Playthrough, ...]
    """One for each line of the replay."""


@dataclass(frozen=True, slots=True)
class Replay:
    """Any of a few lines on any layout, card by card. The first layout is the one shown first."""

    setting: SuitDiagram
    """Before the first card."""
    lines: tuple[str, ...]
    layouts: tuple[ReplayLayout, ...]

    def after(self, cards: int, line: int = 0, layout: int = 0) -> SuitDiagram:
        """The table once this many cards have been played, all four hands showing."""
        lie = self.layouts[layout]
        play = lie.plays[line]
        tricks, won = [], 0
        for trick, ours in zip(play.tricks, play.won, strict=True):
            if cards > 0:
                tricks.append(trick[:cards])
                won += ours and cards >= len(trick)
            cards -= len(trick)
        gone = {card.rank for trick in tricks for card in trick}
        north, south, west, east = (
            "".join(rank for rank in hand if rank not in gone)
            for hand in (self.setting.north, self.setting.south, lie.west, lie.east)
        )
        hands = replace(self.setting, north=north, south=south, missing=west + east, west=west, east=east)
        return replace(hands, goal=self.lines[line], tricks=tuple(tricks), tricks_won=won)


class Seat(NamedTuple):
    """What is known of one hand: (suit symbol, ranks) rows of cards, and short notes."""

    suits: tuple[tuple[str, str], ...] = ()
    notes: tuple[str, ...] = ()


class TrickRow(NamedTuple):
    """Seats are numbered in the order West, North, East, South."""

    cards: tuple[str, ...]
    """By seat, such as "♠10". Empty for a seat that has yet to play."""
    leader: int
    marked: tuple[int, ...] = ()


class DealDiagram(NamedTuple):
    """The four seats round the table. Between them are a few lines of text, or the tricks played."""

    north: Seat
    east: Seat
    south: Seat
    west: Seat
    centre: tuple[str, ...] = ()
    tricks: tuple[TrickRow, ...] = ()


@dataclass(frozen=True, slots=True)
class Doors:
    """A row of doors lettered from A; `opened` is in the order of opening."""

    count: int
    held: int
    opened: tuple[int, ...]
    captions: tuple[str, ...] = ()
    """Under each door, such as its chance once the answer is known."""


Figure = (
    Paragraph
    | Table
    | BarChart
    | Placard
    | BoardDiagram
    | BoardNotes
    | RollGrid
    | DoublingWindow
    | ScoreMap
    | SuitDiagram
    | Replay
    | DealDiagram
    | Doors
)


@dataclass(frozen=True, slots=True)
class Section:
    """One tab of an explanation, with a title of a word or two."""

    title: str
    figures: tuple[Figure, ...]
    detail: bool = False
    """Left off an Anki card: too long to read at a glance, or about one attempt's answers."""


@dataclass(frozen=True, slots=True)
class Explanation:
    reason: str
    """The deciding reason, in a few sentences."""
    sections: tuple[Section, ...] = ()
    scene: Figure | None = None
    """The diagram to show once the answer is known."""

    def with_table_as_scene(self) -> Explanation:
        """For a problem with no diagram: the table that ends the first section takes the diagram's place."""
        if self.scene or not self.sections or not isinstance(table := self.sections[0].figures[-1], Table):
            return self
        first, *others = self.sections
        left = [replace(first, figures=first.figures[:-1])] if len(first.figures) > 1 else []
        return Explanation(self.reason, (*left, *others), table)
