"""The library's tables: what the player has named, tagged, collected and removed."""

from trainer.learning.events import Label, Removal
from trainer.store.database import Database, Row


def apply(database: Database, event: Label | Removal) -> list[str]:
    """For the latest event of its subject. Gives the cards whose schedules change."""
    if isinstance(event, Removal):
        settle_removal(database, event.item)
        return [event.item] if event.item.startswith("own:") else []
    if event.applies:
        row = {"subject": event.subject, "item": event.item, "facet": event.facet, "text": event.text}
        database.put("labels", row)
    else:
        database.delete("labels", "subject = ?", [event.subject])
    return []


def settle_removal(database: Database, item: str) -> None:
    """The last word holds: a removal, a putting back, or the card's being added again."""
    removed = database.value(
        """SELECT kind = 'removal' AND json_extract(body, '$.removed') FROM events
           WHERE kind IN ('removal', 'card') AND subject = ? ORDER BY at DESC, id DESC LIMIT 1""",
        [item],
    )
    if removed:
        database.put("removals", {"item": item})
    elif is_removed(database, item):
        database.delete("removals", "item = ?", [item])


def is_removed(database: Database, item: str) -> bool:
    return bool(database.value("SELECT 1 FROM removals WHERE item = ?", [item]))


def revision(database: Database) -> tuple[int, int]:
    """It changes with every write to the record, by this connection or another."""
    return database.value("PRAGMA data_version"), database.value("SELECT total_changes()")


def labels(database: Database) -> list[tuple[str, str, str]]:
    """The item, facet and text of each."""
    return database.execute("SELECT item, facet, text FROM labels ORDER BY subject")


def cards(database: Database, removed: bool) -> list[tuple[str, str, str, str, bool, str, str | None]]:
    """Each one's key, game, drill, caption, whether a match gave it, day and due day, newest first."""
    return database.execute(
        """SELECT card, game, own_cards.drill, caption, imported, day, due
           FROM own_cards LEFT JOIN schedules USING (card)
           WHERE card IN (SELECT item FROM removals) = ? ORDER BY at DESC, id DESC""",
        [removed],
    )


def card_details(database: Database) -> dict[str, Row]:
    """By card, its `match`, `file`, `note` and `xgid`, or None. Slower than `cards`: it reads the events."""
    rows = database.query(
        """SELECT card, json_extract(body, '$.source.match') AS match,
               json_extract(body, '$.source.file') AS file, json_extract(body, '$.problem.data.note') AS note,
               json_extract(body, '$.problem.data.xgid') AS xgid
           FROM own_cards JOIN events USING (id)"""
    )
    return {row.pop("card"): row for row in rows}
