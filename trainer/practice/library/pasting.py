"""A pasted list of position IDs and holdings, made into cards."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from trainer import textfile
from trainer.backgammon.analysis import Depth
from trainer.backgammon.formats.ids import Entry, find_entries
from trainer.backgammon.formats.pasted import Pasted, read_entry
from trainer.bridge.suits.holding import NOTHING_KNOWN, Holding
from trainer.bridge.suits.holding_list import find_rows, is_holding
from trainer.drills.contract import Problem
from trainer.drills.solvers import Solvers
from trainer.drills.suits.analyse import problem_for
from trainer.english import count_of
from trainer.errors import InputError, SetupError
from trainer.explain.suits.goal import MATCHPOINTS, MOST_TRICKS, Goal
from trainer.job import UNWATCHED, Job
from trainer.learning.event_json import whole_text
from trainer.learning.events import Facet
from trainer.practice.library.changes import labelling
from trainer.practice.own_games.positions import card_for
from trainer.practice.record import LONGEST_NOTE, Record, card_key
from trainer.practice.worker.jobs import Worker

MOST_INPUTS = 1000
SECONDS_FOR_ONE = 60

_LONGEST_HOLDING = 200
_GOAL = re.compile(r"[,;\t] *(?:(\d\d?) tricks?|(most tricks)|matchpoints)\W{0,3}$", re.IGNORECASE)
_LIKE_AN_ID = re.compile(r"(?i:xgid|ogid)|[\w+/-]{12}:|[A-Za-z0-9+/]{14}")
_LIKE_A_HOLDING = re.compile(r"\w (?i:opposite|opp\.?) \S+$|^[AKQJT\dx]+[\s/]+[AKQJT\dx]+$")


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    given: str
    read: Pasted | tuple[Holding, Goal] | InputError


@dataclass(slots=True)
class MadeCards:
    problems: list[Problem] = field(default_factory=list)
    faults: list[tuple[Line, str]] = field(default_factory=list)

    def complaints(self) -> list[str]:
        return [
            f"Line {line.number}, {line.given[:60]}{'…' * (len(line.given) > 60)}: {cause}"
            for line, cause in self.faults
        ]


def read_list(text: str, language: str) -> list[Line]:
    """Each input, good or bad, as `trainer cube` and `trainer suit` read a file. The games may be mixed."""
    lines = textfile.tidy(whole_text(text)).split("\n")
    entries = find_entries("\n".join(lines))
    if len(entries) > MOST_INPUTS or (not entries and sum(map(bool, lines)) > 2 * MOST_INPUTS):
        raise _too_many()
    if any(_LIKE_AN_ID.search(entry.given) for entry in entries):
        is_bridge = [_is_meant_as_holding(line, language) for line in lines]
    else:
        is_bridge = [True] * len(lines)
    holdings = [line if bridge else "" for line, bridge in zip(lines, is_bridge, strict=True)]
    ids = ["" if bridge else line for line, bridge in zip(lines, is_bridge, strict=True)]
    found = [*_positions(ids), *_holdings(holdings, language)]
    if len(found) > MOST_INPUTS:
        raise _too_many()
    if not found:
        raise InputError("there is no position ID or holding in this text")
    return sorted(found, key=lambda line: line.number)


def make_cards(worker: Worker, lines: Sequence[Line], job: Job = UNWATCHED) -> MadeCards:
    made = MadeCards()
    for line in job.track(lines, "solving", len(lines)):
        if isinstance(line.read, InputError):
            made.faults.append((line, str(line.read)))
            continue
        try:
            made.problems.append(worker.run_for(job, _card, line.read, timeout=SECONDS_FOR_ONE))
        except (InputError, SetupError) as error:
            made.faults.append((line, str(error)))
    return made


def keep_cards(record: Record, problems: Sequence[Problem], collection: str) -> str:
    """Says what happened. A card that the player has already joins the collection as it is."""
    keys = dict.fromkeys(map(card_key, problems))
    added = record.add_cards((problem, None) for problem in problems)
    if collection:
        labelling(keys, Facet.COLLECTION, collection).write(record.log, record.stamper)
    known = f" You had {len(keys) - added:,} of them already." if added < len(keys) else ""
    where = f"“{collection}”" if collection else "your cards"
    return f"Put {count_of(len(keys), 'card')} in {where}.{known}" if keys else "No card was added."


def _too_many() -> InputError:
    return InputError(f"this is more than the limit of {MOST_INPUTS:,} positions and holdings at a time")


def _is_meant_as_holding(line: str, language: str) -> bool:
    if len(line) > _LONGEST_HOLDING:
        return False
    cards = _GOAL.sub("", line).strip()
    cells = cards.split("\t")
    hands = cells[0], " ".join(cells[:2])
    return bool(_LIKE_A_HOLDING.search(cards)) or any(is_holding(text, language) for text in hands)


def _positions(lines: list[str]) -> Iterator[Line]:
    at = 0
    for entry in find_entries("\n".join(lines)):
        at = _place_of(entry.given[:14] if entry.given[14:15] == ":" else entry.given, lines, at)
        yield Line(at, entry.given, _position(entry))


def _position(entry: Entry) -> Pasted | InputError:
    try:
        return read_entry(entry)
    except InputError as fault:
        return fault


def _holdings(lines: list[str], language: str) -> Iterator[Line]:
    """A line that ends in a goal is read alone. The others may be a table, or two lines to a holding."""
    at = 0
    for goal, together in groupby(lines, key=_goal_of):
        for row in find_rows("\n".join(_GOAL.sub("", line) for line in together), language):
            at = _place_of(row.given.partition("\n")[0], lines, at)
            given = row.given if "\n" in row.given else lines[at - 1].strip()
            try:
                yield Line(at, given, (row.holding(language, NOTHING_KNOWN), goal or MOST_TRICKS))
            except InputError as fault:
                yield Line(at, given, fault)


def _goal_of(line: str) -> Goal | None:
    if not (named := _GOAL.search(line[-_LONGEST_HOLDING:])):
        return None
    return Goal(int(named[1])) if named[1] else MOST_TRICKS if named[2] else MATCHPOINTS


def _place_of(given: str, lines: list[str], last: int) -> int:
    """The number, from 1, of the next line that holds it; a line may hold two IDs."""
    return next((at + 1 for at in range(last, len(lines)) if given in lines[at]), max(last, 1))


def _card(solvers: Solvers, read: Pasted | tuple[Holding, Goal]) -> Problem:
    if not isinstance(read, Pasted):
        return problem_for(solvers, *read)
    ours, evidence = solvers.explained(read.position, reply_only=not read.position.bottom_on_roll)
    deeper = read.analysis if read.analysis and read.analysis.is_deeper(ours, Depth.STANDARD) else None
    problem = card_for(ours, evidence, deeper)
    return replace(problem, data=replace(problem.data, note=read.note.strip()[:LONGEST_NOTE]))
