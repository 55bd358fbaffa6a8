"""The list of the player's matches. It loads no solver, so that any screen can show it at once."""

from __future__ import annotations

from dataclasses import dataclass

from trainer.backgammon.formats.xgid import from_xgid
from trainer.backgammon.match_play.cube_pr import CubePR
from trainer.backgammon.position import OPENING_BOARD, Position
from trainer.explain.figures import BoardDiagram
from trainer.practice.own_games.match_heading import Heading
from trainer.store import matches
from trainer.store.database import Database


@dataclass(frozen=True, slots=True)
class ListedMatch:
    heading: Heading
    decisions: int
    """Every turn at which the player could double, and every double that he answered."""
    mistakes: int
    cube_pr: CubePR
    xgid: str | None
    """Of the decision that cost most."""

    @property
    def thumbnail(self) -> BoardDiagram:
        position = from_xgid(self.xgid) if self.xgid else Position(OPENING_BOARD, None)
        return BoardDiagram(position, position.bottom_on_roll, not position.bottom_on_roll)


def listed_matches(database: Database, removed: bool = False) -> list[ListedMatch]:
    """Newest first: those that are kept, or else those that were removed."""
    return [
        ListedMatch(
            Heading.read(row),
            row["decisions"],
            row["mistakes"],
            CubePR(row["counted"], row["cost"]),
            row["xgid"],
        )
        for row in matches.listed(database, removed)
    ]


def unfinished_match(database: Database) -> Heading | None:
    """The last cube match, if it can be resumed."""
    row = matches.last_played(database)
    return Heading.read(row) if row and not row["finished"] else None
