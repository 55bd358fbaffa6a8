"""Naming, tagging, collecting and removing. Each change is some events, and knows those that undo it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from trainer.errors import InputError
from trainer.job import UNWATCHED, Job
from trainer.learning.event_json import whole_text
from trainer.learning.events import CardAdded, Facet, Label, Removal, Stamp, Stamper
from trainer.practice.library.items import Item
from trainer.store.database import Database
from trainer.store.log import Log

LONGEST_LABEL = 120
_UNSTAMPED = Stamp(id="", at=0, offset=0)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


@dataclass(frozen=True, slots=True)
class Change:
    """Its events get their ids and times when they are written."""

    events: tuple[Label | Removal, ...] = ()
    undoing: tuple[Label | Removal, ...] = ()

    def __add__(self, later: Change) -> Change:
        return Change(self.events + later.events, later.undoing + self.undoing)

    def undo(self) -> Change:
        return Change(self.undoing, self.events)

    def write(self, log: Log, stamper: Stamper, job: Job = UNWATCHED) -> None:
        """All of it, or none."""
        log.merge(job.track(self._stamped(log, stamper), "writing", len(self.events)))

    def write_apart(self, folder: Path, stamper: Stamper, job: Job) -> None:
        """On a connection of its own, for another thread."""
        with Database.open(folder) as database:
            self.write(Log(database), stamper, job)

    def _stamped(self, log: Log, stamper: Stamper) -> Iterator[Label | Removal]:
        """Each follows whatever it overrules, even if that came from a computer whose clock is ahead."""
        for event in self.events:
            kinds = (Removal, CardAdded) if isinstance(event, Removal) else (Label,)
            earlier = filter(None, (log.latest(kind, event.subject) for kind in kinds))
            yield replace(event, **stamper.stamp(after=max(earlier, key=lambda each: each.at, default=None)))


def tidy_label(facet: Facet, text: str) -> str:
    text = " ".join(_CONTROL.sub(" ", whole_text(text)).split())
    if len(text) > LONGEST_LABEL:
        raise InputError(f"a {facet} can have {LONGEST_LABEL} characters, and this has {len(text):,}")
    if facet is not Facet.NAME and "," in text:
        raise InputError(f"a comma parts one {facet} from the next, so it cannot be in one")
    return text


def read_labels(facet: Facet, text: str) -> list[str]:
    """Tags or collections as they are typed, with commas between them."""
    labels = (tidy_label(facet, part) for part in text.split(","))
    return list({label.casefold(): label for label in labels if label}.values())


def shared_labels(items: Sequence[Item], facet: Facet) -> list[str]:
    return [label for label in items[0].labels(facet) if all(item.has(facet, label) for item in items)]


def naming(item: Item, name: str) -> Change:
    """An empty name brings back the caption."""
    before, after = (
        Label(**_UNSTAMPED, item=item.key, facet=Facet.NAME, text=text, applies=bool(text))
        for text in (item.name, tidy_label(Facet.NAME, name))
    )
    return Change() if before == after else Change((after,), (before,))


def labelling(keys: Iterable[str], facet: Facet, text: str, applies: bool = True) -> Change:
    events = tuple(Label(**_UNSTAMPED, item=key, facet=facet, text=text, applies=applies) for key in keys)
    return Change(events, tuple(replace(event, applies=not applies) for event in events))


def relabelling(items: Sequence[Item], facet: Facet, typed: str) -> Change:
    """What is typed takes the place of the labels that all the items share. They keep their others."""
    wanted, change = read_labels(facet, typed), Change()
    for label in shared_labels(items, facet):
        if label.casefold() not in map(str.casefold, wanted):
            change += labelling((item.key for item in items), facet, label, applies=False)
    for label in wanted:
        change += labelling((item.key for item in items if not item.has(facet, label)), facet, label)
    return change


def renaming(items: Sequence[Item], facet: Facet, old: str, new: str) -> Change:
    """A tag or a collection, on all its items. With no new name it is given up, and the items stay."""
    new = tidy_label(facet, new)
    members = [item for item in items if item.has(facet, old)]
    if new.casefold() == old.casefold():
        before, after = (labelling((item.key for item in members), facet, text).events for text in (old, new))
        return Change() if new == old else Change(after, before)
    joining = (item.key for item in members if new and not item.has(facet, new))
    return labelling((item.key for item in members), facet, old, False) + labelling(joining, facet, new)


def removing(items: Iterable[Item]) -> Change:
    events = tuple(Removal(**_UNSTAMPED, item=item.key, removed=True) for item in items)
    return Change(events, tuple(replace(event, removed=False) for event in events))
