"""Importing a player's own matches: finding him in them, checking them, and keeping the cards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from trainer.backgammon.formats.match import UNNAMED, Match, tidy_name
from trainer.drills.cube import data as stored
from trainer.english import count_of
from trainer.practice.own_games.match_mistakes import (
    DIRECTIONS,
    Mistake,
    Turn,
    check_next,
    mistake_in,
    turns_of,
)
from trainer.practice.record import Record
from trainer.practice.worker.jobs import Worker
from trainer.store import lookups

TURNS_IN_A_JOB = 30
CARDS_RECALLED = 200


def find_player(match: Match, names: Iterable[str]) -> str | None:
    """The first of these names that played, as the match spells it. No name finds an unnamed player."""
    for name in names:
        for player in match.players:
            if _plain(player) == _plain(name) or (not name and player in UNNAMED):
                return player
    return None


def names_with(player: str, known: Sequence[str]) -> tuple[str, ...]:
    """The user's names, this one first. "The left player" is nobody's name in the next file."""
    if player in UNNAMED:
        return tuple(known)
    return (player, *(name for name in known if _plain(name) != _plain(player)))


def _plain(name: str) -> str:
    """BGBlitz writes a space in a name as an underscore."""
    return tidy_name(name.replace("_", " ")).casefold()


def earlier_mistakes(record: Record) -> Iterator[tuple[Mistake, str]]:
    """The costliest of those imported before, each with its file's name."""

    cards = (record.log.own_card(card) for card, _, _ in lookups.own_cards(record.log.database))
    imported = ((added.problem, added.source) for added in cards if added and added.source)
    for problem, source in islice(imported, CARDS_RECALLED):
        if source.keys() >= {"file", "game", "move"} and source.get("direction") in DIRECTIONS:
            analysis = stored.from_data(problem["data"], problem["solver"])
            turn = Turn(source["game"], source["move"], analysis.position, DIRECTIONS[source["direction"]][0])
            if mistake := mistake_in(turn, analysis):
                yield mistake, source["file"]


def findings(decisions: int, mistakes: int, cards: int) -> str:
    counts = (decisions, "cube decision"), (mistakes, "mistake"), (cards, "new card")
    return ", ".join(count_of(number, noun) for number, noun in counts)


class MatchCheck:
    """One match on its way through the worker: `next_turns` go to `check_next`, its result to `accept`."""

    def __init__(self, path: Path, match: Match, player: str) -> None:
        self.path = path
        self.turns = tuple(turns_of(match, player))
        self.settled = 0
        self.mistakes: list[Mistake] = []
        """Costliest first."""

    def next_turns(self) -> Sequence[Turn]:
        """Empty once all are settled."""
        return self.turns[self.settled : self.settled + TURNS_IN_A_JOB]

    def accept(self, result: tuple[int, Mistake | None]) -> None:
        settled, mistake = result
        self.settled += settled
        if mistake:
            self.mistakes.append(mistake)
            self.mistakes.sort(key=lambda found: -found.cost)

    def run(self, worker: Worker) -> None:
        while turns := self.next_turns():
            self.accept(worker.run(check_next, turns))

    def add_cards(self, record: Record) -> int:
        """The number of mistakes that the player did not have as cards already."""
        return record.add_cards((mistake.problem, self._source(mistake)) for mistake in self.mistakes)

    def _source(self, mistake: Mistake) -> dict[str, object]:
        return {
            # A file's name need not be valid text.
            "file": self.path.name.encode(errors="replace").decode(),
            "game": mistake.turn.game,
            "move": mistake.turn.move,
            "cost": mistake.cost,
            "direction": mistake.direction,
        }
