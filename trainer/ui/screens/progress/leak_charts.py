"""Where do I leak? The map of scores, and ranked bars."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from trainer.english import count_of
from trainer.practice.progress.leaks import LONG_WAY, Leak, Score, score_map
from trainer.ui.screens.progress.chart import CENTRE, RIGHT, Chart, Spot, blend, block, write
from trainer.ui.theme import colours

LEGEND = "Equity lost per decision, with the number of {}s beneath. Choose a score to drill it."
ALWAYS_SHOWN = range(2, 8)
CELL_HEIGHT = 42
HEADING = 38
SIDE = 58
REAL_LEAK = 0.04
"""The worst cell is the darkest, if it costs at least this much a decision."""
FULL_WEIGHT = 5
"""With fewer answers a cell is paler, and a bar has only its count: one slip is not a leak."""

BAR_ROW = 30
COUNT_WIDTH = 150


class LeakMap(Chart):
    """Your away score down the side, the opponent's across the top."""

    def __init__(self, name: str = "Cost by score", noun: str = "answer") -> None:
        super().__init__(name, LEGEND.format(noun))
        self._noun = noun
        self.show_scores({})

    def show_scores(self, scores: Mapping[Score, Leak]) -> None:
        self._scores = scores = score_map(scores)
        self._worst = max([REAL_LEAK, *map(_heat, scores.values())])
        self._aways = sorted({*ALWAYS_SHOWN, *(away for score in scores for away in score)})
        self.redraw(HEADING + CELL_HEIGHT * len(self._aways))

    def first_spot(self) -> int:
        heats = [_heat(leak) for leak in self._scores.values()]
        return heats.index(max(heats)) if heats else 0

    def spots(self) -> list[Spot]:
        return [
            Spot(self._cell(score), _reading(leak, self._noun), leak.plan)
            for score, leak in self._scores.items()
        ]

    def draw(self, painter: QPainter) -> None:
        muted = colours().muted
        write(painter, QRectF(SIDE, 0, self.width() - SIDE, 16), "Opponent needs", muted, CENTRE)
        write(painter, QRectF(0, HEADING - 20, SIDE, 18), "You need", muted)
        for away in self._aways:
            diagonal = self._cell((away, away))
            above = QRectF(diagonal.left(), HEADING - 20, diagonal.width(), 18)
            beside = QRectF(0, diagonal.top(), SIDE - 10, diagonal.height())
            name = f"{away}+" if away == LONG_WAY else str(away)
            write(painter, above, name, colours().text, CENTRE, bold=True)
            write(painter, beside, name, colours().text, RIGHT, bold=True)
            for opponent_away in self._aways:
                self._draw_cell(painter, (away, opponent_away))

    def _draw_cell(self, painter: QPainter, score: Score) -> None:
        cell, leak, scheme = self._cell(score), self._scores.get(score), colours()
        if leak is None:
            block(painter, cell, blend(scheme.surface, scheme.sunken, 0.4))
            return
        # The shade stops short of full strength, so the figures stay readable on it.
        block(painter, cell, blend(scheme.sunken, scheme.bad, 0.5 * (_heat(leak) / self._worst) ** 2))
        write(painter, cell.adjusted(0, 3, 0, -17), f"{leak.costs.mean:.3f}", scheme.text, CENTRE, bold=True)
        write(painter, cell.adjusted(0, 20, 0, -3), f"{leak.tally.attempts}", scheme.text, CENTRE, 10)

    def _cell(self, score: Score) -> QRectF:
        width = (self.picture.width() - SIDE) / len(self._aways)
        down, across = map(self._aways.index, score)
        return QRectF(SIDE + across * width + 2, HEADING + down * CELL_HEIGHT, width - 3, CELL_HEIGHT - 3)


def _heat(leak: Leak) -> float:
    return leak.costs.total / max(FULL_WEIGHT, leak.costs.attempts)


def _reading(leak: Leak, noun: str) -> str:
    record = f"{count_of(leak.tally.errors, 'error')} in {count_of(leak.tally.attempts, noun)}"
    return f"{leak.title}: {record}, {leak.costs.mean:.3f} a decision"


class LeakBars(Chart):
    """One bar for each leak, as long as its share of `whole`: "answers" or "errors"."""

    fewest = FULL_WEIGHT

    def __init__(self, name: str, whole: str, footnote: str, when_empty: str) -> None:
        super().__init__(name)
        self._whole = whole
        self._footnotes = footnote, when_empty
        self.show_leaks(())

    def show_leaks(self, leaks: Sequence[Leak]) -> None:
        self._leaks = sorted(leaks, key=lambda leak: leak.tally.attempts < self.fewest)
        self.footnote = self._footnotes[not leaks]
        self.setEnabled(bool(leaks))
        self.redraw(BAR_ROW * len(leaks) + 2)

    def spots(self) -> list[Spot]:
        return [Spot(self._row(at), self._reading(leak), leak.plan) for at, leak in enumerate(self._leaks)]

    def draw(self, painter: QPainter) -> None:
        scheme = colours()
        for at, leak in enumerate(self._leaks):
            line, share = self._row(at).adjusted(4, 0, -4, 0), self.share(leak)
            words = QRectF(line.left(), line.top() + 1, line.width(), 18)
            write(painter, words.adjusted(0, 0, -COUNT_WIDTH, 0), leak.title, scheme.text, pixels=13)
            write(
                painter,
                words.adjusted(0, 0, -52, 0),
                self.count(leak),
                scheme.muted,
                RIGHT,
            )
            track = QRectF(line.left(), line.top() + 21, line.width(), 5)
            block(painter, track, scheme.sunken, 2.5)
            if leak.tally.attempts >= self.fewest:
                write(painter, words, f"{share:.0%}", scheme.text, RIGHT, 13, bold=True)
                track.setWidth(track.width() * share)
                block(painter, track, scheme.accent, 2.5)

    def share(self, leak: Leak) -> float:
        return leak.tally.rate

    def count(self, leak: Leak) -> str:
        return f"{leak.tally.errors:,} of {leak.tally.attempts:,}"

    def _row(self, at: int) -> QRectF:
        return QRectF(1, 1 + at * BAR_ROW, self.picture.width(), BAR_ROW - 0.5)

    def _reading(self, leak: Leak) -> str:
        low, rate, high = leak.tally.band
        return f"{leak.title}: {rate:.0%} of {self._whole} ({low:.0%} to {high:.0%})"
