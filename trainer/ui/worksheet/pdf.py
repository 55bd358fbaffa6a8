"""A worksheet as a PDF: the problems, and then from a new page the answers. It needs no window."""

import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from string import ascii_lowercase

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QRectF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from trainer.english import count_of
from trainer.explain.figures import Figure, Paragraph, Placard, SuitDiagram, Table
from trainer.job import UNWATCHED, Job
from trainer.practice.exchange.export import write_bytes
from trainer.practice.library.worksheet import Exercise, Part, Worksheet
from trainer.practice.settings import Settings
from trainer.ui.figures.drawing import RIGHT, Drawing, Look, Type, smooth, write
from trainer.ui.figures.drawings import drawing_of
from trainer.ui.figures.render import ensure_application
from trainer.ui.theme import PRINT, on_paper
from trainer.ui.worksheet.blocks import (
    BODY,
    SMALL,
    STRONG,
    BookSuit,
    Group,
    Rule,
    Shrunk,
    Text,
    TickBox,
    beside,
    stacked,
)

UNITS_AN_INCH = 96
MARGIN = 48.0
INDENT = 34.0
"""The problem's number stands in it."""
GUTTER = 20.0
SPACING = 18.0
PICTURE_WIDTH, PICTURE_HEIGHT = 320.0, 290.0
"""Three boards then fit a page of either size."""
WORDS_WIDTH = 210.0
"""Of a scene that is only words."""
TABLE_SCALE = 0.85
LONGEST_BLOCK = 1200
"""Characters. A longer note is cut into blocks, so that it can run over a page."""
HEADING, NUMBER = Type(17, bold=True), Type(15, bold=True)


@dataclass(frozen=True, slots=True)
class Printed:
    target: Path
    problems: int
    pages: int

    @property
    def summary(self) -> str:
        problems = count_of(self.problems, "problem")
        return f"Wrote {problems} with the answers, on {self.pages} pages, to {self.target}."


def paper_size() -> QPageSize:
    on_letter = QLocale.system().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    return QPageSize(QPageSize.PageSizeId.Letter if on_letter else QPageSize.PageSizeId.A4)


@on_paper(PRINT)
def write_pdf(worksheet: Worksheet, target: Path, settings: Settings, job: Job = UNWATCHED) -> Printed:
    """An earlier file stays until this one is whole."""
    ensure_application()
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(worksheet.title)
    writer.setCreator("Cube & Suit Trainer")
    writer.setResolution(UNITS_AN_INCH)
    writer.setPageSize(paper_size())
    writer.setPageMargins(QMarginsF())
    pages = lay_out(worksheet, Look.of(settings), writer.width() - 2 * MARGIN, writer.height() - 2 * MARGIN)
    with QPainter(writer) as painter:
        smooth(painter)
        for number, page in enumerate(job.track(pages, "drawing the pages", len(pages)), 1):
            if number > 1:
                writer.newPage()
            Group([(MARGIN, MARGIN, page)]).paint(painter)
            foot = QRectF(MARGIN, writer.height() - MARGIN + 4, writer.width() - 2 * MARGIN, 16)
            write(painter, foot, f"Page {number} of {len(pages)}", SMALL, PRINT.muted, RIGHT)
    write_bytes(target, bytes(buffer.data().data()))
    return Printed(target, len(worksheet.exercises), len(pages))


def lay_out(worksheet: Worksheet, look: Look, width: float, height: float) -> list[Drawing]:
    numbered = list(enumerate(worksheet.exercises, 1))
    problems = (_numbered(number, _problem(each, look, width - INDENT), width) for number, each in numbered)
    answers = (block for number, each in numbered for block in _answer(number, each, look, width))
    return [
        *_pages(worksheet.title, problems, width, height),
        *_pages(f"Answers: {worksheet.title}", answers, width, height),
    ]


def _pages(title: str, blocks: Iterable[Drawing], width: float, height: float) -> Iterator[Drawing]:
    """A block is never split. One that is taller than a page is made smaller."""
    heading = Text(title, width, HEADING)
    page: list[Drawing] = [heading]
    for block in blocks:
        block = Shrunk(block, width, height - heading.height - SPACING / 2)
        if len(page) > 1 and stacked([*page, block], SPACING / 2).height > height:
            yield stacked(page, SPACING / 2)
            page = [heading]
        page.append(block)
    yield stacked(page, SPACING / 2)


def _numbered(number: int, body: Drawing, width: float) -> Drawing:
    row = beside(Text(str(number), INDENT + GUTTER, NUMBER), body, INDENT)
    return stacked([Rule(width, 1, PRINT.border), row], SPACING / 2)


def _problem(exercise: Exercise, look: Look, width: float) -> Drawing:
    is_words = isinstance(exercise.scene, Placard | SuitDiagram)
    scene_width = WORDS_WIDTH if is_words else PICTURE_WIDTH
    rest = width - scene_width - GUTTER
    letters = [f"({letter}) " for letter in ascii_lowercase] if len(exercise.parts) > 1 else [""]
    words = [
        Text(exercise.story, rest),
        *(_part(letter, part, rest) for letter, part in zip(letters, exercise.parts, strict=False)),
    ]
    return beside(_figure(exercise.scene, look, scene_width), stacked(words, 10), scene_width + GUTTER)


def _part(letter: str, part: Part, width: float) -> Drawing:
    asked = [Text(f"{letter}{part.story}", width), Text(part.prompt, width, STRONG)]
    if not part.story:
        asked = [Text(f"{letter}{part.prompt}", width, STRONG)]
    if part.choices:
        return stacked([*asked, *_choices(part.choices, width)], 4)
    if part.unit is None:
        return stacked([*asked, *(Rule(width, 20) for _ in range(3))], 4)
    after = Text(f"{part.unit}   {f'({part.hint})' if part.hint else ''}", width - 76)
    return stacked([*asked, Group([(0, 0, Rule(70, 22)), (76, 8, after)])], 4)


def _choices(labels: tuple[str, ...], width: float) -> Iterator[Drawing]:
    """Short ones stand two to a line."""
    across = 2 if all(BODY.width(label) < width / 2 - 24 for label in labels) else 1
    room = width / across
    for first in range(0, len(labels), across):
        boxes = (beside(TickBox(), Text(label, room - 20), 20) for label in labels[first : first + across])
        yield Group((place * room, 0, box) for place, box in enumerate(boxes))


def _answer(number: int, exercise: Exercise, look: Look, width: float) -> Iterator[Drawing]:
    room = width - INDENT
    tables = [figure for figure in exercise.working if isinstance(figure, Table)]
    column = (room - GUTTER) / 2 if tables else room
    reason, *notes = [
        block for line in exercise.reason.splitlines() for block in textwrap.wrap(line, LONGEST_BLOCK)
    ] or [""]
    remarks = (figure.text for figure in exercise.working if isinstance(figure, Paragraph))
    words = [
        Text(exercise.answer, column, STRONG),
        Text("   ".join(map("({})\u00a0{}".format, ascii_lowercase, exercise.figures)), column),
        Text(reason, column),
        *(Text(remark, column, Type(12)) for remark in remarks),
        Text(exercise.reference, column, SMALL.within(exercise.reference, column - 8)),
    ]
    working = stacked((_figure(table, look, column) for table in tables), 10)
    yield _numbered(number, beside(stacked(words), working, room - column), width)
    for note in notes:
        yield Group([(INDENT, 0, Text(note, room))])


def _figure(figure: Figure, look: Look, width: float) -> Drawing:
    match figure:
        case SuitDiagram():
            return BookSuit(figure, look.language, width)
        case Placard():
            facts = (Text(f"{name}: {value}", width) for name, value in figure.facts)
            caption = Text(figure.caption, width)
            return stacked([caption, Text(figure.headline, width, HEADING), *facts], 3)
        case Table():
            return Shrunk(drawing_of(figure, look, width / TABLE_SCALE), width, 1e6)
    return Shrunk(drawing_of(figure, look, width), width, PICTURE_HEIGHT)
