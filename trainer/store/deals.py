"""The table of the player's bridge deals."""

from trainer.learning.events import DealAdded
from trainer.store.database import Database, Row

_COLUMNS = (
    "deal", "id", "at", "date", "file", "board",
    "hands", "vulnerable", "declarer", "contract", "opening_lead",
)  # fmt: skip


def apply(database: Database, added: DealAdded) -> None:
    """For the latest event of its subject."""
    database.put("deals", {name: getattr(added, name) for name in _COLUMNS})


def listed(database: Database, removed: bool = False) -> list[Row]:
    """The latest day first, and each file's boards in order."""
    where = "('deal:' || deal IN (SELECT item FROM removals)) = ?"
    return database.find("deals", where, [removed], order_by="date DESC, file, board, at, id")
