"""An import as the window runs it: one small job at a time, so that Cancel works at any moment."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from trainer.backgammon.formats.match import Match
from trainer.bridge.deals.deal import Deal
from trainer.bridge.deals.files import Deals, read_deals
from trainer.errors import InputError, SetupError
from trainer.job import Job
from trainer.practice.own_games.game_files import game_files, read_games
from trainer.practice.own_games.importing import MatchCheck, find_player, names_with
from trainer.practice.own_games.kept_deals import keep_deals
from trainer.practice.own_games.match_mistakes import Checked, check_turns
from trainer.practice.worker.jobs import Priority, WorkerLostError
from trainer.textfile import tidy
from trainer.ui.context import Context, sentence

DEALS_AT_A_TIME = 50
PASTED = Path("Pasted")
"""In the place of a file's name."""


class GameImport(QObject):
    """Files are found and read on a thread; positions go to the worker; cards and deals are kept here."""

    progressed = Signal(str, float)
    """What is being done, and the share of the whole that is."""
    asked = Signal(object, object)
    """A Path and its Match, in which the user's name is not known. Reply with `choose`."""
    reported = Signal(str)
    """A bad file, a skipped game or a warning."""
    checked = Signal(object, int)
    """A finished MatchCheck, and the number of new cards that it gave."""
    deals_kept = Signal(object, int)
    """Some of a file's deals, and the number of them that were new."""
    ended = Signal(str)
    """Why it stopped early, or nothing."""

    def __init__(self, context: Context, parent: QObject) -> None:
        super().__init__(parent)
        self._context = context
        self._dropped: deque[Path] = deque()
        self._files: deque[Path] = deque()
        self._pastes: deque[str] = deque()
        self._files_begun = 0
        self._job: Future[Any] | None = None
        self._question: tuple[Path, Match] | None = None
        self._may_ask = True
        self._whole_import = Job()
        self.running = False

    def add(self, paths: Iterable[Path]) -> None:
        self._dropped += paths
        self._start()

    def add_text(self, text: str) -> None:
        """Pasted deals."""
        self._pastes.append(text)
        self._start()

    def _start(self) -> None:
        if not self.running:
            self.running, self._may_ask, self._files_begun = True, True, 0
            self._whole_import = self._context.jobs.begin("Importing your games")
            self._next_file()

    def choose(self, player: str | None) -> None:
        """None means neither, and skips without asking every other match of strangers too."""
        if self._question is None:
            return
        (path, match), self._question = self._question, None
        if player is None:
            self._may_ask = False
        else:
            self._context.change_settings(
                player_names=names_with(player, self._context.settings.player_names)
            )
        self._begin_check(path, match, player)

    def cancel(self) -> None:
        if self.running:
            self._end("Cancelled.")

    def _end(self, why: str) -> None:
        if self._job:
            self._context.cancel(self._job)
        self._dropped.clear()
        self._files.clear()
        self._pastes.clear()
        self._job = self._question = None
        self.running = False
        self._context.jobs.end(self._whole_import, succeeded=not why)
        self.ended.emit(why)

    def _next_file(self) -> None:
        if self._pastes:
            text = self._pastes.popleft()
            self.progressed.emit("Reading the paste", self._share_done(1))
            self._job = self._context.in_background(
                lambda: read_deals(tidy(text)),
                lambda found: self._take(PASTED, found),
                lambda error: self._fail(PASTED, error),
            )
        elif self._dropped:
            path = self._dropped.popleft()
            self.progressed.emit(f"Looking at {path.name}", self._share_done(1))
            self._job = self._context.in_background(
                lambda: game_files(path), self._queue, lambda error: self._fail(path, error)
            )
        elif self._files:
            path = self._files.popleft()
            self._files_begun += 1
            self._progress(path, 0)
            self._job = self._context.in_background(
                lambda: read_games(path),
                lambda found: self._take(path, found),
                lambda error: self._fail(path, error),
            )
        else:
            self._end("")

    def _queue(self, files: list[Path]) -> None:
        self._files += files
        self._next_file()

    def _take(self, path: Path, found: Match | Deals) -> None:
        if isinstance(found, Match):
            self._identify(path, found)
            return
        for reason in found.skipped:
            self.reported.emit(f"{path.name}: skipped {reason}")
        self._keep_deals(path, found.deals, 0)

    def _keep_deals(self, path: Path, deals: Sequence[Deal], start: int) -> None:
        if not (some := deals[start : start + DEALS_AT_A_TIME]):
            self._next_file()
            return
        try:
            added = keep_deals(self._context.record, some, path.name)
        except SetupError as error:
            self._fail(path, error)
            return
        self._context.record_changed.emit()
        self.deals_kept.emit(some, added)
        kept = start + len(some)
        self._progress(path, kept / len(deals))
        # Going on as a job lets the window paint, and Cancel work, between the writes.
        self._job = self._context.in_background(lambda: kept, partial(self._keep_deals, path, deals))

    def _identify(self, path: Path, match: Match) -> None:
        player = find_player(match, self._context.settings.player_names)
        if player is None and self._may_ask:
            self._question = path, match
            self.asked.emit(path, match)
        else:
            self._begin_check(path, match, player)

    def _begin_check(self, path: Path, match: Match, player: str | None) -> None:
        if player is None:
            self._fail(path, InputError(f"left out, as you are not {' or '.join(match.players)}"))
            return
        for line in (*(f"skipped {reason}" for reason in match.skipped), *match.warnings):
            self.reported.emit(f"{path.name}: {line}")
        self._go_on(MatchCheck(path, match, player, self._context.record.day))

    def _go_on(self, check: MatchCheck) -> None:
        def accept(result: list[Checked]) -> None:
            check.accept(result)
            self._go_on(check)

        if turns := check.next_turns():
            self._progress(check.path, check.settled / check.decisions)
            self._job = self._context.run(
                check_turns,
                turns,
                done=accept,
                failed=lambda error: self._fail(check.path, error),
                priority=Priority.BACKGROUND,
            )
        else:
            self._keep(check)

    def _keep(self, check: MatchCheck) -> None:
        try:
            added = check.keep(self._context.record)
        except SetupError as error:
            self._fail(check.path, error)
            return
        self._context.record_changed.emit()
        self.checked.emit(check, added)
        self._next_file()

    def _fail(self, path: Path, error: Exception) -> None:
        if isinstance(error, SetupError) and not isinstance(error, WorkerLostError):
            # No engine or no room on the disk: every other file would fail in the same way.
            self._end(sentence(error))
        else:
            self.reported.emit(f"{path.name}: {error}")
            self._next_file()

    def _progress(self, path: Path, share_of_file: float) -> None:
        total = self._files_begun + len(self._files)
        count = f" ({self._files_begun} of {total})" if total > 1 else ""
        self.progressed.emit(f"Checking {path.name}{count}", self._share_done(share_of_file))

    def _share_done(self, share_of_file: float) -> float:
        if not self._files_begun:
            return 0
        return (self._files_begun - 1 + share_of_file) / (self._files_begun + len(self._files))
