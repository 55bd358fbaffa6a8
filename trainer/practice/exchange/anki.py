"""The player's own positions and latest mistakes as an Anki deck."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from trainer.atomic import replacing
from trainer.drills.catalogue import drill_for, listing_for, read_problem
from trainer.drills.contract import Preferences, Problem
from trainer.drills.questions import Choices, Question
from trainer.drills.solvers import Solvers
from trainer.explain import figures
from trainer.explain.figures import Figure
from trainer.folders import resource
from trainer.job import UNWATCHED, Job
from trainer.learning.events import CardKind, Note
from trainer.practice.record import Record
from trainer.store import lookups
from trainer.store.faults import explained

Render = Callable[[Figure], bytes]
"""Draws a figure as a PNG image."""

NAME = "Cube & Suit Trainer"
# Anki knows the deck and the note type by these numbers, and a note by its key. None may ever change.
_DECK_ID = 1_764_203_911
_NOTE_TYPE_ID = 1_764_203_912
# Anki replaces a note or a note type whose time is later than its own copy's, with the edits and tags made
# there. So a note carries the time of its last real change, and the note type this constant, in seconds.
# Raise it only with a change to the fields, the templates or the style.
_NOTE_TYPE_CHANGED = 1_760_000_000
_FIELDS = ("Position", "Diagram", "Question", "Answer", "Explanation", "Notes")
_FRONT = '<div class="diagram">{{Diagram}}</div>{{Question}}'
_BACK = '{{FrontSide}}<hr id="answer"><p class="answer">{{Answer}}</p>{{Explanation}}{{Notes}}'


@dataclass(slots=True)
class _Entry:
    problem: Problem
    notes: list[str]
    """Where it came from, and what the player wrote of it."""
    changed: int
    """When it became a card or a miss, or a note on it was last written, in milliseconds."""


def export_deck(
    record: Record, path: Path, render: Render, job: Job = UNWATCHED, only: Container[str] | None = None
) -> int:
    """Writes all cards, or `only` these, and counts them. An earlier file stays until this one is whole."""
    import genanki

    class DatedNote(genanki.Note):  # type: ignore[misc]
        changed = 0

        def write_to_db(self, cursor: Any, _: float, *arguments: Any) -> None:
            super().write_to_db(cursor, self.changed, *arguments)

    note_type = genanki.Model(
        _NOTE_TYPE_ID,
        NAME,
        fields=[{"name": name} for name in _FIELDS],
        templates=[{"name": "Decision", "qfmt": _FRONT, "afmt": _BACK}],
        css=resource("anki.css").read_text(encoding="utf-8"),
    )
    deck = genanki.Deck(_DECK_ID, NAME)
    with explained(path), TemporaryDirectory() as scratch:
        writer = _NoteWriter(render, Path(scratch), Preferences(language=record.settings.language))
        entries = {key: entry for key, entry in _entries(record).items() if only is None or key in only}
        for key, entry in job.track(entries.items(), "drawing the cards", len(entries)):
            tags = [listing_for(entry.problem.drill).game.value, entry.problem.drill]
            note = DatedNote(note_type, writer.fields(entry), tags=tags, guid=genanki.guid_for(key))
            note.changed = entry.changed // 1000
            deck.add_note(note)
        _write(deck, sorted(Path(scratch).iterdir()), path)
    return len(deck.notes)


def _write(deck: Any, pictures: list[Path], path: Path) -> None:
    import genanki

    leftovers: list[Path] = []

    class Package(genanki.Package):  # type: ignore[misc]
        def write_to_db(self, cursor: Any, _: float, *arguments: Any) -> None:
            # genanki builds the deck in a temporary file, which it neither names nor removes.
            leftovers.append(Path(cursor.execute("PRAGMA database_list").fetchone()[2]))
            super().write_to_db(cursor, _NOTE_TYPE_CHANGED, *arguments)

    try:
        with replacing(path) as partial:
            Package(deck, pictures).write_to_file(partial)
    finally:
        for leftover in leftovers:
            leftover.unlink(missing_ok=True)


def _entries(record: Record) -> dict[str, _Entry]:
    """By the key that the position has as an own card, so that one missed and then added is one note."""
    database = record.log.database
    entries: dict[str, _Entry] = {}
    for card, _, _ in lookups.own_cards(database):
        if added := record.log.own_card(card):
            entries[card] = _Entry(read_problem(added.problem), [*_origin(added.source)], added.at)
    for miss in lookups.latest_misses(database):
        key = miss.card if miss.card in entries else CardKind.OWN.card(miss.drill, miss.fingerprint)
        if key not in entries:
            # Missing it again changes nothing on the card, so the first miss stands for all.
            first = record.attempt(lookups.attempts_at(database, miss.fingerprint, only_misses=True)[0])
            entries[key] = _Entry(read_problem(first.problem), [], first.at)
    for key, entry in entries.items():
        for attempt in lookups.attempts_at(database, key.rpartition(":")[2]):
            if note := record.log.latest(Note, attempt):
                entry.changed = max(entry.changed, note.at)
                entry.notes += [note.text] if note.text and note.text not in entry.notes else []
    return entries


def _origin(source: Mapping[str, Any] | None) -> Iterator[str]:
    if source and source.keys() >= {"file", "game", "move"}:
        yield f"From {source['file']}, game {source['game']}, move {source['move']}."


class _NoteWriter:
    """Makes a note's fields as HTML, and its pictures as files in a folder."""

    def __init__(self, render: Render, folder: Path, preferences: Preferences) -> None:
        self._render = render
        self._folder = folder
        self._preferences = preferences
        self._solvers = Solvers()

    def fields(self, entry: _Entry) -> list[str]:
        drill = drill_for(entry.problem.drill)
        problem = drill.tailor(entry.problem, self._preferences)
        (question, *_), answer, explanation = drill.solution(problem, self._solvers)
        position = drill.clipboard(problem)
        sections = tuple(section for section in explanation.sections if not section.detail)
        return [
            _text(position),
            self._picture(question.scene),
            self._question(question),
            _text(answer),
            self._explanation(explanation, sections),
            "".join(_paragraph(note, "note") for note in (*entry.notes, position)),
        ]

    def _question(self, question: Question) -> str:
        options = question.reply.options if isinstance(question.reply, Choices) else ()
        choices = "".join(f"<li>{_text(option.label)}</li>" for option in options)
        return "".join(
            [
                _paragraph(question.story),
                _paragraph(question.prompt, "prompt"),
                f"<ol>{choices}</ol>" if choices else "",
            ]
        )

    def _explanation(self, explanation: figures.Explanation, sections: tuple[figures.Section, ...]) -> str:
        shown = [figure for section in sections for figure in section.figures]
        if isinstance(scene := explanation.scene, figures.BoardDiagram) and scene.overlay.marks:
            shown.insert(0, scene)
        return _paragraph(explanation.reason) + "".join(map(self._figure, shown))

    def _figure(self, figure: Figure) -> str:
        match figure:
            case figures.Paragraph():
                return _paragraph(figure.text)
            case figures.Table():
                return _table(figure)
            case figures.BoardNotes():
                notes = (f"<p><b>{_text(note.label)}:</b> {_text(note.text)}</p>" for note in figure.notes)
                return _paragraph(figure.title, "prompt") + "".join(notes)
            case figures.ScoreMap() | figures.Replay():
                # One needs the engine, and the other has to be played.
                return ""
        return self._picture(figure)

    def _picture(self, figure: Figure) -> str:
        image = self._render(figure)
        # Anki keeps the pictures of all decks in one folder, and never replaces one.
        name = f"cube-suit-{hashlib.blake2b(image, digest_size=10).hexdigest()}.png"
        (self._folder / name).write_bytes(image)
        return f'<img src="{name}" alt="Diagram">'


def _table(table: figures.Table) -> str:
    def row(cells: tuple[str, ...], tag: str, kind: str = "") -> str:
        return f'<tr class="{kind}">' + "".join(f"<{tag}>{_text(cell)}</{tag}>" for cell in cells) + "</tr>"

    rows = (row(cells, "td", "marked" if at in table.marked else "") for at, cells in enumerate(table.rows))
    body = f"<caption>{_text(table.title)}</caption>{row(table.headers, 'th')}{''.join(rows)}"
    return f"<table>{body}</table>{_paragraph(table.note, 'note')}"


def _paragraph(text: str, kind: str = "") -> str:
    return f'<p class="{kind}">{_text(text)}</p>' if text else ""


def _text(text: str) -> str:
    """Anki parts fields with a control character, and reads [sound:...] and [latex] as commands."""
    printable = "".join(mark if mark >= " " or mark == "\n" else " " for mark in text)
    return escape(printable).replace("[", "[&#8288;").replace("\n", "<br>").replace("    ", "&emsp;")
