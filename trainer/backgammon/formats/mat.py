"""Match transcripts in the two-column text that Jellyfish began and every site varies (.mat, .txt)."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from math import inf
from statistics import median
from typing import NamedTuple

from trainer.backgammon.formats.mat_rows import Act, Cell, cells_of, starts_with_cell
from trainer.backgammon.formats.match import (
    GAME_TOO_LONG,
    MOST_TURNS,
    XG_MONEY_LENGTH,
    Match,
    MatchFileError,
    Rules,
    day_in,
)
from trainer.backgammon.formats.referee import GameReferee, MatchReferee
from trainer.backgammon.match_play.turns import Seat
from trainer.backgammon.position import HIGHEST_CUBE, Side, sides_of

LONGEST_TRANSCRIPT = 5_000_000
MOST_LINES = 200_000
LONGEST_ROW = 1000
_LONGEST_SCORE_LINE = 200

_TAG = re.compile(r';? ?\[ ?(?P<name>[^"\]]+?) ?"(?P<value>.*)" ?\]')
_LENGTH = re.compile(
    r"(?P<length>\d{1,6})[ -]?(?:points?|pts?) match\b|(?:money|unlimited) ?(?:game|session|match|play|$)",
    re.I,
)
_GAME = re.compile(r"game ?#?(?P<number>\d{1,6})\b[^:]*:?", re.I)
_SCORES = re.compile(r"(.*?) ?: ?(-?\d{1,6}) (.*?) ?: ?(-?\d{1,6})")
_RATING = re.compile(r", ?\d{3,4}(\.\d+)?(/\d+)?$")
_ROW_NUMBER = re.compile(r"\s*(\d{1,6})\s?\)")
_SET_POSITION = re.compile(r"; ?set pos=(?P<board>[-a-o]{26})/(?P<cube>-?\d{1,2})", re.I)
_TAGS = ("crawford", "jacoby", "beaver", "cubelimit", "variation", "eventdate", "date")
_NO = ("off", "no", "false", "0")


class _Line(NamedTuple):
    number: int
    text: str

    @property
    def words(self) -> str:
        return " ".join(self.text[:LONGEST_ROW].split())


@dataclass(slots=True)
class _GameText:
    heading: _Line
    number: int
    length: int | None
    tags: Mapping[str, str]
    lines: list[_Line] = field(default_factory=list)


class _Row(NamedTuple):
    line: int
    cells: list[Cell]


class _Turn(NamedTuple):
    line: int
    seat: Seat
    cell: Cell


def read_mat(text: str) -> Match:
    if len(text) > LONGEST_TRANSCRIPT:
        raise MatchFileError(f"the text is longer than the limit of {LONGEST_TRANSCRIPT:,} characters")
    if text.count("\n") > MOST_LINES:
        raise MatchFileError(f"the text has more than the limit of {MOST_LINES:,} lines")
    referee = MatchReferee()
    beavers = re.search(r"\bbeavers\s*=+>", text, re.I) is not None
    written = None
    for written in _games(text):
        with referee.game(written.heading.number, written.number) as game:
            _follow(written, _rules(written, beavers), game)
        if written.length == 0 and "jacoby" not in written.tags:
            referee.warnings.append("the file does not mention the Jacoby rule, so it is taken to be off")
    if written is None:
        raise MatchFileError(_why_no_match(text))
    return referee.match()


def _why_no_match(text: str) -> str:
    if not text.strip():
        return "the file is empty"
    if re.search(r"Text Export|Move number \d", text) and len(re.findall("Position.ID", text, re.I)) > 1:
        return (
            "this is a game that GNU Backgammon exported as text, not a match file: "
            "export it as .mat or .sgf, or paste it under Analyse, Position for its positions"
        )
    if len(found := re.findall("XGID=", text, re.I)) > 1:
        return f"these are {len(found)} positions, not a match: paste them under Analyse, Position"
    if re.search("XGID=|Position.ID", text, re.I):
        return "this is a single position, not a match: paste it under Analyse, Position"
    return "this is not a match: no line begins a game, as “Game 1” does"


def _games(text: str) -> Iterator[_GameText]:
    """Each game with the heading above it. A file may hold several matches, one after another."""
    tags: dict[str, str] = {}
    length = None
    game = None
    for number, raw in enumerate(text.split("\n"), 1):
        if not raw or raw.isspace():
            continue
        line = _Line(number, raw.expandtabs())
        words = line.words
        if tag := _TAG.fullmatch(words):
            if (name := tag["name"].replace(" ", "").lower()) in _TAGS:
                tags = {**tags, name: tag["value"].strip()}
        elif (stated := _LENGTH.match(words)) and (game is None or game.lines):
            length = int(stated["length"] or 0) % XG_MONEY_LENGTH
        elif heading := _GAME.fullmatch(words):
            if game:
                yield game
            game = _GameText(line, int(heading["number"]), length, tags)
        elif game:
            game.lines.append(line)
    if game:
        yield game


def _rules(written: _GameText, beavers_seen: bool) -> Rules:
    if written.length is None:
        raise MatchFileError("no line above it gives the length of the match, as “7 point match” does")

    def is_on(tag: str, default: bool) -> bool:
        return written.tags[tag].lower() not in _NO if tag in written.tags else default

    limit = re.fullmatch(r"[1-9]\d{0,5}", written.tags.get("cubelimit", ""))
    return Rules(
        written.length,
        crawford=is_on("crawford", True),
        jacoby=is_on("jacoby", False),
        beavers=is_on("beaver", beavers_seen),
        cube_limit=int(limit[0]) if limit else HIGHEST_CUBE,
    )


def _follow(written: _GameText, rules: Rules, game: GameReferee) -> None:
    lines = [line for line in written.lines if line.words[:1] not in ";#" or _SET_POSITION.match(line.words)]
    if len(lines) > 2 * MOST_TURNS:
        raise MatchFileError(GAME_TOO_LONG)
    heading = takewhile(lambda line: not _ROW_NUMBER.match(line.text), lines)
    for at, line in enumerate(heading):
        if scores := _SCORES.fullmatch(line.words[:_LONGEST_SCORE_LINE]):
            del lines[at]
            break
    else:
        raise MatchFileError("the players and the score are missing")
    names = _RATING.sub("", scores[1]), _RATING.sub("", scores[3])
    game.start(rules, names, (int(scores[2]), int(scores[4])), written.tags.get("variation", ""))
    game.day = day_in(written.tags.get("eventdate") or written.tags.get("date", ""))
    turns = _turns(_rows(lines, game))
    if not turns:
        raise MatchFileError("the game has no moves")
    set_ups = [(line.number, found) for line in lines if (found := _SET_POSITION.match(line.words))]
    last_play = max((index for index, turn in enumerate(turns) if turn.cell.act is not Act.RESULT), default=0)
    for index, turn in enumerate(turns):
        while set_ups and set_ups[0][0] < turn.line:
            game.line, set_up = set_ups.pop(0)
            _set_position(set_up["board"], int(set_up["cube"]), game)
        game.line = turn.line
        _act(turn.seat, turn.cell, game, is_last=index >= last_play)
    if not game.is_over:
        game.warn("the record stops before the game ends")


def _rows(lines: list[_Line], game: GameReferee) -> list[_Row]:
    rows = []
    last_number = None
    for line in lines:
        game.line = line.number
        numbered = _ROW_NUMBER.match(line.text)
        if not numbered and not starts_with_cell(line.words):
            continue
        if len(line.text.rstrip()) > LONGEST_ROW:
            raise MatchFileError(f"the row is longer than the limit of {LONGEST_ROW} characters")
        if numbered:
            if last_number is not None and int(numbered[1]) > last_number + 1:
                game.warn(f"row {last_number + 1} is missing")
            last_number = int(numbered[1])
        cells = cells_of(line.text.rstrip(), numbered.end() if numbered else 0)
        if sum(cell.act is not Act.RESULT for cell in cells) > len(Seat):
            raise MatchFileError("the row has more than two turns")
        if cells:
            rows.append(_Row(line.number, cells))
    return rows


def _turns(rows: list[_Row]) -> list[_Turn]:
    """Whose each cell is. Spacing decides only for a cell alone in its row, by this game's own columns."""
    full = [row.cells for row in rows if len(row.cells) > 1]
    gutter = median((cells[0].column + cells[1].column) / 2 for cells in full) if full else inf
    turns = []
    for row in rows:
        # A lone opening roll is the right player's, or the row would go on.
        on_the_right = len(row.cells) == 1 and (row is rows[0] or row.cells[0].column > gutter)
        turns += [_Turn(row.line, Seat(on_the_right or at > 0), cell) for at, cell in enumerate(row.cells)]
    return turns


def _act(seat: Seat, cell: Cell, game: GameReferee, is_last: bool) -> None:
    match cell.act:
        case Act.ROLL:
            _roll(seat, cell, game, is_last)
        case Act.DOUBLE:
            game.double(seat)
        case Act.TAKE:
            game.take(seat)
        case Act.DROP:
            game.drop(seat)
        case Act.RESULT if is_last:
            if cell.points:
                game.win(seat if cell.points > 0 else seat.other, abs(cell.points))
            game.end("the result")


def _roll(seat: Seat, cell: Cell, game: GameReferee, is_last: bool) -> None:
    if cell.dice is None or (game.is_over and not cell.steps):
        return
    if cell.board is not None:
        game.roll(seat, cell.dice)
        game.set_board(*_snowie_sides(cell.board, seat, game))
    elif cell.hidden or (is_last and not cell.steps):
        game.roll(seat, cell.dice)
        if cell.hidden:
            game.end("a play that is not recorded")
    else:
        game.play(seat, cell.dice, cell.steps)


def _set_position(board: str, cube: int, game: GameReferee) -> None:
    """eXtreme Gammon's mark for a set-up board: an XGID's checkers, with the left player in capitals."""
    counts = [0 if mark == "-" else ord(mark.lower()) - ord("a") + 1 for mark in board]
    game.set_board(*sides_of([n if mark.isupper() else -n for n, mark in zip(counts, board, strict=True)]))
    # A plus is the right player's cube here, as GNU Backgammon reads it.
    game.set_cube(-cube)


def _snowie_sides(listing: str, mover: Seat, game: GameReferee) -> tuple[Side, Side]:
    """The fields are five settings, two names, five more, then the checkers as the first name sees them."""
    fields = [" ".join(entry.split()) for entry in listing.split(";")]
    if not all(re.fullmatch(r"-?\d{1,2}", count) for count in fields[12:38]) or len(fields) < 38:
        raise MatchFileError("cannot read the board after “Illegal play”")
    first, second = sides_of([int(count) for count in fields[12:38]])
    named = [name.casefold() for name in fields[5:7]]
    players = [name.casefold() for name in game.players]
    if named in (players, players[::-1]):
        return (first, second) if named == players else (second, first)

    def checkers_moved(sides: tuple[Side, Side]) -> int:
        return sum(abs(now - was) for now, was in zip(sum(sides, ()), sum(game.sides, ()), strict=True))

    # Where the board cannot tell either, the first side is the one now on roll.
    likeliest = (first, second) if mover is Seat.RIGHT else (second, first)
    return min(likeliest, (likeliest[1], likeliest[0]), key=checkers_moved)
