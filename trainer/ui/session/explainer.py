"""Explanations worked out on a second thread while the player thinks, so that no key waits for one."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QTimer

from trainer.drills.contract import Drill, Grade, Problem
from trainer.drills.questions import Choices, Question
from trainer.drills.solvers import Solvers
from trainer.explain.figures import Explanation
from trainer.ui.context import Context

T = TypeVar("T")

_SOLVERS = Solvers(bank_only=True)


class Explainer:
    def __init__(self, context: Context, on_first: Callable[[Explanation], None]) -> None:
        """`on_first` gets the first explanation that is prepared for each question."""
        self._context = context
        self._on_first = on_first
        self._working: list[Future[Any]] = []
        self._slow: Callable[[], object] | None = None
        self._problem: Problem | None = None
        self._ready: dict[tuple[str, ...], Explanation | None] = {}
        """For that problem, by the answers."""

    def prepare(self, drill: Drill, problem: Problem, answers: Sequence[str], question: Question) -> None:
        """For each choice that would end the problem. Without choices, only its solver can be warmed up."""
        is_new, self._problem, self._ready = problem is not self._problem, problem, {}
        if isinstance(question.reply, Choices):
            for option in question.reply.options:
                given = (*answers, option.key)
                self._start(partial(_quietly, _if_last, drill, problem, given), partial(self._keep, given))
        elif drill.is_slow_to_explain and is_new:
            self._start(partial(_quietly, drill.solution, problem, _SOLVERS), lambda _: None)

    def explain(
        self, drill: Drill, problem: Problem, answers: Sequence[str], show: Callable[[Explanation], None]
    ) -> bool:
        """Whether `show` has been called. If not, it is called later, unless `stop` comes first."""
        explain = partial(drill.explain, problem, answers, _SOLVERS)
        ready = self._ready.get(tuple(answers)) if problem is self._problem else None
        if ready or not drill.is_slow_to_explain:
            show(ready or explain())
            return True
        self._slow = partial(self._start, explain, show)
        # After the verdict has been painted, which two threads taking turns would slow.
        QTimer.singleShot(0, self._context, self._start_slow)
        return False

    def _keep(self, answers: tuple[str, ...], explanation: Explanation | None) -> None:
        is_first, self._ready[answers] = not any(self._ready.values()), explanation
        if explanation and is_first:
            self._on_first(explanation)

    def _start_slow(self) -> None:
        start, self._slow = self._slow, None
        if start:
            start()

    def stop(self) -> None:
        self._slow = None
        while self._working:
            self._context.cancel(self._working.pop())

    def _start(self, work: Callable[[], Any], done: Callable[[Any], object]) -> None:
        self._working.append(self._context.meanwhile(work, done))


def _quietly(work: Callable[..., T], *arguments: Any) -> T | None:
    """The player is told of a fault only if it recurs for the answer that is really given."""
    try:
        return work(*arguments)
    except Exception:
        logging.getLogger(__name__).exception("An explanation could not be prepared")
        return None


def _if_last(drill: Drill, problem: Problem, answers: tuple[str, ...]) -> Explanation | None:
    is_last = isinstance(drill.step(problem, answers, _SOLVERS), Grade)
    return drill.explain(problem, answers, _SOLVERS) if is_last else None
