"""A drill on real boards: fresh from the engine where possible, and otherwise from the starter bank."""

from abc import abstractmethod
from random import Random

from trainer.drills.contract import NO_FOCUS, Drill, Problem, Tags
from trainer.drills.cube import bank
from trainer.drills.cube import data as stored
from trainer.drills.solvers import Solvers


class BoardDrill(Drill):
    @abstractmethod
    def deal(
        self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS
    ) -> Problem | None:
        """A fresh problem, or None if a bounded search finds none. Needs the engine."""

    @abstractmethod
    def deal_twin(self, problem: Problem, rng: Random, solvers: Solvers) -> Problem | None:
        """The same board at another score, if one makes a problem of it. Needs the engine."""

    def make(self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS) -> Problem:
        fresh = self.deal(skill, level, rng, solvers, focus) if solvers.can_deal else None
        return stored.recoloured(fresh or bank.draw(self, skill, level, rng, focus), rng)

    def twin(self, problem: Problem, rng: Random, solvers: Solvers) -> Problem:
        fresh = self.deal_twin(problem, rng, solvers) if solvers.can_deal else None
        twin = fresh or bank.draw(self, problem.skill, problem.level, rng, NO_FOCUS, unlike=problem)
        return stored.recoloured(twin, rng)

    def vary(self, problem: Problem, rng: Random) -> Problem:
        return stored.recoloured(problem, rng)
