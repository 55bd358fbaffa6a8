"""GNU Backgammon's .sgf files. The main line is followed; analysis and comments are passed over."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from string import ascii_lowercase

from trainer.backgammon.formats.match import (
    DEEPEST_NESTING,
    GAME_TOO_LONG,
    MOST_GAMES,
    MOST_TURNS,
    Match,
    MatchFileError,
    Rules,
    SavedPositionError,
    day_in,
)
from trainer.backgammon.formats.referee import GameReferee, MatchReferee
from trainer.backgammon.formats.xgid import to_xgid
from trainer.backgammon.match_play.turns import Seat
from trainer.backgammon.position import BAR, HIGHEST_CUBE, OFF, Position, side

MOST_ITEMS = 500_000

# A value that is never closed takes the rest of the file, so that nothing is scanned twice.
_VALUE = r"\[((?:[^\]\\]++|\\.?)*+)(?:\]|\Z)"
_TOKEN = re.compile(rf"\s*+(?:(?P<mark>[();])|(?P<name>[A-Za-z]++)(?P<values>(?:\s*+{_VALUE})++))", re.S)
_GAME_START = re.compile(r"\(\s*+;")
_SIGNATURE = re.compile(r"\(\s*+;\s*+[A-Z]{1,2}\s*+\[", re.I)
_PLAY = re.compile(r"([1-6])([1-6])((?:[a-z]{2}){0,4})")
_SEATS = {"W": Seat.LEFT, "B": Seat.RIGHT}
_NEEDED = {"GM", "MI", "PW", "PB", "RU", "W", "B", "AE", "AW", "AB", "CV", "CP", "PL", "DA", "DT", "RE"}
_SET_UP = {"AE", "AW", "AB"}
_BACKGAMMON = "6"


@dataclass(slots=True)
class _Node:
    line: int
    properties: dict[str, list[str]] = field(default_factory=dict)

    def value(self, name: str) -> str:
        return self.properties.get(name, [""])[0].strip()


@dataclass(slots=True)
class _MainLine:
    nodes: list[_Node] = field(default_factory=list)
    broken_at: int | None = None


def is_sgf(text: str) -> bool:
    return _SIGNATURE.search(text, 0, 2000) is not None


def read_sgf(text: str) -> Match:
    referee = MatchReferee()
    main_lines = list(islice(_Scanner(text).games(), MOST_GAMES + 1))
    if len(main_lines) == 1 and _is_saved_position(main_lines[0]):
        raise SavedPositionError(to_xgid(_saved_position(main_lines[0].nodes)))
    for main_line in main_lines:
        with referee.game(main_line.broken_at or main_line.nodes[0].line) as game:
            if main_line.broken_at:
                raise MatchFileError("the record is cut short or damaged here")
            _follow(main_line.nodes, game)
    return referee.match()


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0
        self._line = 1
        self._items = 0

    def games(self) -> Iterator[_MainLine]:
        start = _GAME_START.search(self._text)
        while start:
            self._advance(start.start())
            yield self._game()
            start = _GAME_START.search(self._text, self._at)

    def _game(self) -> _MainLine:
        game = _MainLine()
        depth = 0
        on_main_line = True
        while token := self._next_token():
            depth += {"(": 1, ")": -1}.get(token["mark"], 0)
            if depth > DEEPEST_NESTING:
                raise MatchFileError(f"variations are nested deeper than the limit of {DEEPEST_NESTING}")
            if depth == 0:
                return game
            # The main line is the first branch at every fork, so it ends at the first closing bracket.
            on_main_line = on_main_line and token["mark"] != ")"
            if on_main_line and token["mark"] == ";":
                game.nodes.append(_Node(self._line))
            elif on_main_line and (name := (token["name"] or "").upper()) in _NEEDED:
                values = [
                    re.sub(r"\\(.)", r"\1", value) for value in re.findall(_VALUE, token["values"], re.S)
                ]
                game.nodes[-1].properties[name] = values
        game.broken_at = self._line
        return game

    def _next_token(self) -> re.Match[str] | None:
        token = _TOKEN.match(self._text, self._at)
        if token:
            self._items += max(token[0].count("["), 1)
            if self._items > MOST_ITEMS:
                raise MatchFileError(f"the file has more than the limit of {MOST_ITEMS:,} nodes and values")
            self._advance(token.end())
        return token

    def _advance(self, to: int) -> None:
        self._line += self._text.count("\n", self._at, to)
        self._at = to


def _follow(nodes: list[_Node], game: GameReferee) -> None:
    if sum(len(values) for node in nodes for values in node.properties.values()) > 2 * MOST_TURNS:
        raise MatchFileError(GAME_TOO_LONG)
    _start(nodes[0], game)
    if not any(map(_mover, nodes)):
        raise MatchFileError("the game has no moves")
    for node in nodes:
        game.line = node.line
        _set_up(node, game)
        # GNU Backgammon keeps its analysis of the last position in a double that nobody made.
        if node is nodes[-1] and "DA" in node.properties and _move(node) == "double":
            break
        if colour := _mover(node):
            _act(_SEATS[colour], _move(node), game)
    game.day = day_in(nodes[0].value("DT"))
    if result := re.match(r"([WB])\+(\d{1,5})", nodes[0].value("RE").upper()):
        game.win(_SEATS[result[1]], int(result[2]))


def _mover(node: _Node) -> str:
    return next((colour for colour in _SEATS if colour in node.properties), "")


def _move(node: _Node) -> str:
    return "".join(node.value(_mover(node)).lower().split())


def _set_up(node: _Node, game: GameReferee) -> None:
    if node.properties.keys() & _SET_UP:
        _set_board(node, game)
    if "CV" in node.properties:
        game.cube = _number(node.value("CV"))
    if "CP" in node.properties:
        game.cube_owner = _SEATS.get(node.value("CP").upper())


def _is_saved_position(main_line: _MainLine) -> bool:
    """A board that was set up, with at most the one move that holds its analysis."""
    is_set_up = any(node.properties.keys() & _SET_UP for node in main_line.nodes)
    return is_set_up and not main_line.broken_at and sum(bool(_mover(node)) for node in main_line.nodes) <= 1


def _saved_position(nodes: list[_Node]) -> Position:
    game, seat = GameReferee(1, None), Seat.RIGHT
    _start(nodes[0], game)
    for node in nodes:
        _set_up(node, game)
        seat = _SEATS.get(_mover(node) or node.value("PL").upper(), seat)
    position = game.position(seat)
    if position.score and game.crawford_game:
        return replace(position, score=replace(position.score, crawford=True))
    return position


def _start(root: _Node, game: GameReferee) -> None:
    if root.value("GM") != _BACKGAMMON:
        raise MatchFileError("this is not a game of backgammon")
    entries = (entry.lower().partition(":") for entry in root.properties.get("MI", ()))
    facts = {name.strip(): value for name, _, value in entries}
    length, left, right = (_number(facts.get(name, "0")) for name in ("length", "ws", "bs"))
    stated = root.value("RU").lower().split(":")
    rules = Rules(
        length,
        # GNU Backgammon leaves RU out when no rule is in force; other programs leave it out anyway.
        crawford="crawford" in stated or "RU" not in root.properties,
        jacoby="jacoby" in stated,
        cube_limit=1 if "nocube" in stated else HIGHEST_CUBE,
    )
    variation = next((rule.capitalize() for rule in stated if "gammon" in rule), "")
    game.start(rules, (root.value("PW"), root.value("PB")), (left, right), variation)
    if "crawford" in stated:
        game.crawford_game = "crawfordgame" in stated


def _act(seat: Seat, move: str, game: GameReferee) -> None:
    if move in ("double", "beaver", "raccoon"):
        game.double(seat)
    elif move == "take":
        game.take(seat)
    elif move == "drop":
        game.drop(seat)
    elif found := _PLAY.fullmatch(move):
        points = [_point(letter, seat) for letter in found[3]]
        game.play(seat, (int(found[1]), int(found[2])), list(zip(points[::2], points[1::2], strict=True)))
    elif not move.startswith(("resign", "accept", "reject", "decline")):
        raise MatchFileError(f"cannot read the move “{move[:30]}”")


def _set_board(node: _Node, game: GameReferee) -> None:
    cleared = {letter for value in node.properties.get("AE", ()) for letter in _letters(value)}
    sides = []
    for colour, seat in _SEATS.items():
        checkers = dict(enumerate(game.sides[seat]))
        checkers.update((_point(letter, seat), 0) for letter in cleared)
        for value in node.properties.get(f"A{colour}", ()):
            for letter in _letters(value):
                checkers[_point(letter, seat)] += 1
        sides.append(side(checkers))
    game.set_board(*sides)


def _letters(value: str) -> str:
    """One point, or a range such as "a:y"."""
    found = re.fullmatch("([a-z])(?::([a-z]))?", value.strip().lower())
    if found is None:
        raise MatchFileError(f"“{value[:30]}” is not a point")
    return ascii_lowercase[ascii_lowercase.index(found[1]) : ascii_lowercase.index(found[2] or found[1]) + 1]


def _point(letter: str, seat: Seat) -> int:
    """The letters a to x run from White's ace point to Black's; y is the bar and z is off."""
    if letter in "yz":
        return BAR if letter == "y" else OFF
    point = ascii_lowercase.index(letter) + 1
    return point if seat is Seat.LEFT else BAR - point


def _number(text: str) -> int:
    if not re.fullmatch(r"\s*-?\d{1,6}\s*", text):
        raise MatchFileError(f"“{text[:30]}” is not a number")
    return int(text)
