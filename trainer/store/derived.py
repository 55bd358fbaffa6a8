"""What each kind of event does to the derived tables. Events may arrive in any order, as in a restore."""

from dataclasses import dataclass, field

from trainer.learning.events import (
    Attempt,
    CardAdded,
    DealAdded,
    Event,
    Label,
    MatchPart,
    Note,
    Removal,
    Void,
)
from trainer.store import deals, library, matches
from trainer.store.database import Database, Row
from trainer.store.schema import ATTEMPT_TAGS, CARD_TAGS


@dataclass(slots=True)
class Outdated:
    """What is worked out once, after all the events of a write."""

    cards: set[str] = field(default_factory=set)
    """Their schedules."""
    times: set[int] = field(default_factory=set)
    """The search index of the attempts made then."""


def apply(database: Database, event: Event, outdated: Outdated) -> None:
    match event:
        case Attempt() if not database.count("events", "kind = 'void' AND subject = ?", [event.id]):
            database.put("attempts", _attempt_row(event))
            outdated.cards.add(event.card)
            outdated.times.add(event.at)
        case Void():
            for row in database.find("attempts", "id = ?", [event.attempt]):
                database.delete("attempts", "id = ?", [event.attempt])
                outdated.cards.add(row["card"])
                outdated.times.add(row["at"])
        case Note() if _is_latest(database, event):
            database.delete("notes", "attempt = ?", [event.attempt])
            if event.text:
                database.put("notes", {"attempt": event.attempt, "text": event.text})
            outdated.times.update(row["at"] for row in database.find("attempts", "id = ?", [event.attempt]))
        case CardAdded() if _is_latest(database, event):
            database.put("own_cards", _own_card_row(event))
            library.settle_removal(database, event.card)
            outdated.cards.add(event.card)
        case MatchPart() if _is_latest(database, event):
            matches.apply(database, event)
        case DealAdded() if _is_latest(database, event):
            deals.apply(database, event)
        case Label() | Removal() if _is_latest(database, event):
            outdated.cards.update(library.apply(database, event))


def _is_latest(database: Database, event: Event) -> bool:
    later = "kind = ? AND subject = ? AND (at, id) > (?, ?)"
    return not database.count("events", later, [event.kind, event.subject, event.at, event.id])


def _problem_columns(event: Attempt | CardAdded, tags: tuple[str, ...]) -> Row:
    return {
        "id": event.id,
        "at": event.at,
        "day": event.day.isoformat(),
        "card": event.card,
        "game": event.game,
        "drill": event.drill,
        "skill": event.skill,
        "caption": event.caption,
    } | {tag: event.tags.get(tag) or None for tag in tags}


def _attempt_row(attempt: Attempt) -> Row:
    return _problem_columns(attempt, ATTEMPT_TAGS) | {
        "level": attempt.level,
        "role": attempt.role,
        "is_first": attempt.role.is_first,
        "origin": attempt.origin or None,
        "fingerprint": attempt.fingerprint,
        "verdict": attempt.verdict,
        "failed": not attempt.verdict.passed,
        "cost": attempt.cost,
        "unit": attempt.unit,
        "seconds": attempt.seconds,
    }


def _own_card_row(added: CardAdded) -> Row:
    source = added.source or {}
    return _problem_columns(added, CARD_TAGS) | {
        "imported": added.source is not None,
        "cost": source.get("cost"),
        "direction": source.get("direction") or None,
    }
