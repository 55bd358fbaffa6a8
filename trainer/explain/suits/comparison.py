"""Why one line beats another: the lines side by side, the layouts that part them, and a replay."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from trainer.bridge.suits.cards import Card
from trainer.bridge.suits.comparison import Case, cases
from trainer.bridge.suits.holding import local_ranks
from trainer.bridge.suits.layouts import Results
from trainer.bridge.suits.lines.plan import Plan
from trainer.bridge.suits.lines.playout import Declarer
from trainer.bridge.suits.solver import Solver
from trainer.bridge.suits.turn import Turn
from trainer.english import listed, percent
from trainer.explain.figures import Replay, ReplayLayout, Section, SuitDiagram, Table
from trainer.explain.suits.display_cards import playthrough, tricks_shown
from trainer.explain.suits.goal import Goal


@dataclass(frozen=True, slots=True)
class Contender:
    """A line under the name that the explanation gives it."""

    name: str
    """One word, for the head of a column."""
    results: Results
    plan: Plan | None = None
    chosen: Mapping[Turn, Card] = field(default_factory=dict)


class Comparison:
    """The best line, alone or beside one other."""

    def __init__(
        self, solver: Solver, goal: Goal, contenders: Sequence[Contender], language: str, setting: SuitDiagram
    ) -> None:
        self._setting = setting
        self._solver = solver
        self._goal = goal
        self._contenders = contenders
        self._language = language
        wanted = solver.wanted(goal.target)
        self._cases = cases(solver.layouts, [line.results & wanted for line in contenders])
        self._gains = [case for case in self._cases if case.outcomes[0] > case.outcomes[-1]]
        self._losses = [case for case in self._cases if case.outcomes[0] < case.outcomes[-1]]

    def all_layouts(self) -> Section:
        """Those on which the lines differ come first."""
        differing = self._gains + self._losses
        others = [case for case in self._cases if case not in differing]
        ordered = differing + sorted(others, key=lambda case: (-len(case.west), -case.chance))
        return Section(
            "Layouts", (self._table("Every layout", ordered, tuple(range(len(differing)))),), detail=True
        )

    def replay(self, dealt: tuple[str, str] | None = None) -> Section:
        names = tuple(_title(line) for line in self._contenders)
        return Section(
            "Replay",
            (DeferredReplay(self._setting, names, lambda: self._played(dealt)),),
            detail=True,
        )

    def _played(self, dealt: tuple[str, str] | None) -> Iterator[ReplayLayout]:
        """The layouts on which the lines differ come first, after the one that was dealt."""
        solver, target = self._solver, self._goal.target
        layouts = solver.layouts
        declarers = [
            Declarer(solver, target, line.results, line.plan, line.chosen) for line in self._contenders
        ]

        def replayed(label: str, chance: float, west: str, east: str) -> ReplayLayout:
            played = (declarer.against_best_defence(layouts.layout_of(west)) for declarer in declarers)
            plays = tuple(
                playthrough(tricks_shown(layouts, cards, west[::-1], east[::-1])) for cards in played
            )
            return ReplayLayout(label, west, east, chance, plays)

        if dealt:
            chance = layouts.weights[layouts.layout_of(dealt[0])] / layouts.total
            yield replayed(f"As dealt: {self._label(*dealt)}", chance, *dealt)
        for case in dict.fromkeys(self._gains + self._losses + self._cases):
            yield replayed(self._label(case.west, case.east), float(case.chance), *layouts.hands(case.layout))

    def _label(self, west: str, east: str) -> str:
        return " – ".join(local_ranks(hand, self._language) or "void" for hand in (west, east))

    def _table(self, title: str, found: Sequence[Case], marked: tuple[int, ...]) -> Table:
        headers = ("West – East", "Chance", *(line.name for line in self._contenders))
        rows = tuple(
            (self._label(case.west, case.east), percent(case.chance), *map(self._outcome, case.outcomes))
            for case in found
        )
        return Table(title, headers, rows, marked, self._note(found))

    def _outcome(self, outcome: int) -> str:
        return str(outcome) if self._goal.target is None else ("fails", "makes")[outcome]

    def _note(self, found: Sequence[Case]) -> str:
        written = "".join(case.west + case.east for case in found[:1])
        equals = [
            listed(local_ranks(group.ranks, self._language))
            for group in self._solver.layouts.groups
            if len(group.ranks) > 1 and group.ranks[0] in written
        ]
        notes = ["Tricks against best defence."] if self._goal.target is None else []
        if equals:
            notes.append(f"Equal cards ({'; '.join(equals)}) can change places, and a row counts every way.")
        return " ".join(notes)


def _title(line: Contender) -> str:
    return "Your line" if line.name == "Yours" else f"{line.name} line"


class DeferredReplay(Replay):
    """Playing every layout takes far longer than the rest of an explanation, and the verdict must not wait.

    Pickling reads the fields, so a replay that the worker sends arrives complete.
    """

    _play: Callable[[], Iterable[ReplayLayout]]

    def __init__(
        self, setting: SuitDiagram, lines: tuple[str, ...], play: Callable[[], Iterable[ReplayLayout]]
    ) -> None:
        for name, value in {"setting": setting, "lines": lines, "_play": play}.items():
            object.__setattr__(self, name, value)

    @cached_property
    def layouts(self) -> tuple[ReplayLayout, ...]:
        return tuple(self._play())
