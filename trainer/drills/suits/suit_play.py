"""Play a suit card by card against defenders who false-card. Decisions are graded, never tricks won."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any

from trainer.bridge.suits.cards import NORTH, SEAT_NAMES, SOUTH, rank_of
from trainer.bridge.suits.holding import rank_name
from trainer.drills.contract import Grade, Problem
from trainer.drills.questions import Question
from trainer.drills.solvers import Solvers
from trainer.drills.suits import listing
from trainer.drills.suits.answer_key import Study
from trainer.drills.suits.card_play import Table, deal_defenders
from trainer.drills.suits.drill import MotifDrill, language_of, study_of
from trainer.drills.suits.mirror import mirrored
from trainer.drills.suits.review import explain, grade
from trainer.explain.figures import Explanation, PlayedCard
from trainer.explain.suits.display_cards import winner


class SuitPlay(MotifDrill):
    fewest_lines = 2

    def pose(self, study: Study, rng: Random) -> Problem:
        west, east = deal_defenders(study, rng)
        return study.with_lines(study.lines[:2]).problem(self.key, west=west, east=east)

    def vary(self, problem: Problem, rng: Random) -> Problem:
        """The defenders' cards are dealt again, so that remembering where they lay is no help."""
        study = study_of(problem)
        return self.pose(mirrored(study) if rng.random() < 0.5 else study, rng)

    def step(self, problem: Problem, answers: Sequence[str], solvers: Solvers) -> Question | Grade:
        table = _table(problem, answers)
        if table.is_finished:
            return grade(table)
        feedback = _narrate(table.tricks()[-1]) if answers else ""
        return Question(_prompt(table), table.playable, table.diagram(), table.study.setting, feedback)

    def explain(self, problem: Problem, answers: Sequence[str], solvers: Solvers) -> Explanation:
        return explain(_table(problem, answers), language_of(problem))

    def best_answer(self, problem: Problem, answers: Sequence[str], solvers: Solvers) -> str:
        return rank_of(_table(problem, answers).best_card())

    def describe(self, problem: Problem, solvers: Solvers) -> dict[str, Any]:
        study = study_of(problem)
        return {
            "question": f"{study.holding}. {study.setting} Play for {study.goal.title.lower()}.",
            "answer": study.best.words,
            "first_card": self.best_answer(problem, (), solvers),
            **self.fields(problem),
        }


def _table(problem: Problem, answers: Sequence[str]) -> Table:
    return Table(study_of(problem), problem.data["west"], problem.data["east"], answers)


def _prompt(table: Table) -> str:
    turn = table.play.turn
    action = "Lead from either hand."
    if turn.trick:
        action = f"Choose {SEAT_NAMES[turn.seat]}'s card."
    elif not (turn.north and turn.south):
        action = f"Lead from {SEAT_NAMES[NORTH if turn.north else SOUTH]}."
    return f"Play for {table.study.goal.title.lower()}. {action}"


def _narrate(trick: Sequence[PlayedCard]) -> str:
    plays = [
        f"{SEAT_NAMES[card.seat]} " + (f"plays the {rank_name(card.rank)}" if card.rank else "shows out")
        for card in trick[1::2]
    ]
    story = f"{' and '.join(plays)}."
    if len(trick) < 4:
        return story
    seat = winner(trick).seat
    return f"{story} {'You win' if seat in (NORTH, SOUTH) else f'{SEAT_NAMES[seat]} wins'} the trick."


SUIT_PLAY = SuitPlay(listing.SUIT_PLAY)
