"""Play a suit card by card against defenders who false-card. Decisions are graded, never tricks won."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from trainer.bridge.suits.cards import NORTH, SEAT_NAMES, SOUTH, rank_of
from trainer.bridge.suits.holding import rank_name
from trainer.bridge.suits.lines.steps import has_unequal_spots
from trainer.drills.contract import Grade, Json, Problem, Solution
from trainer.drills.questions import Question
from trainer.drills.solvers import Solvers
from trainer.drills.suits import listing
from trainer.drills.suits.answer_key import AnswerKey
from trainer.drills.suits.card_play import CardPlay
from trainer.drills.suits.data import PlayData, SuitData
from trainer.drills.suits.defenders import deal_against, deal_defenders
from trainer.drills.suits.drill import MotifDrill, described
from trainer.drills.suits.generate import reworded
from trainer.drills.suits.grading import grade_play
from trainer.drills.suits.review import explain_play, your_line
from trainer.drills.suits.solution import line_solution
from trainer.explain.figures import Explanation, PlayedCard, winner
from trainer.explain.suits.comparison import Contender


class SuitPlay(MotifDrill[PlayData]):
    fewest_lines = 2

    def read_data(self, stored: Json, skill: str, solver: str) -> PlayData:
        return PlayData.from_json(stored)

    def fitted(self, key: AnswerKey, rng: Random) -> AnswerKey | None:
        # A card is priced as a reply to the very cards seen, so a nine among the spots would split its cost.
        # With a danger hand every spot counts, and that is the problem's point.
        return None if has_unequal_spots(key.solver.layouts) and not key.conditions.danger else key

    def pose(self, key: AnswerKey, rng: Random) -> Problem[PlayData]:
        west, east = deal_defenders(key, rng)
        return self.problem(PlayData(key=key.with_lines(key.lines[:2]), west=west, east=east))

    def vary(self, problem: Problem[PlayData], rng: Random) -> Problem[PlayData]:
        """The defenders' cards are dealt again, so that remembering where they lay is no help."""
        is_format_1 = problem.data.played is None
        key = reworded(problem.data.key) if is_format_1 else problem.data.key
        return self.pose(key.mirrored() if rng.random() < 0.5 else key, rng)

    def can_deal_again(self, problem: Problem[PlayData], grade: Grade) -> bool:
        return grade.cost > 0

    def deal_again(self, problem: Problem[PlayData], answers: Sequence[str]) -> Problem[PlayData] | None:
        return self.punishing(CardPlay(problem.data, answers))

    def punishing(self, attempt: CardPlay) -> Problem[PlayData] | None:
        return self.against(attempt.data, attempt.nearest_best().named("Best"), your_line(attempt))

    def against(self, data: SuitData, best: Contender, yours: Contender) -> Problem[PlayData] | None:
        """The suit to play on cards where your line fails and the best one works."""
        hands = deal_against(data.key, best, yours, Random(yours.results))
        return hands and self.problem(
            PlayData(key=data.key, language=data.language, west=hands[0], east=hands[1])
        )

    def step(self, problem: Problem[PlayData], answers: Sequence[str], solvers: Solvers) -> Question | Grade:
        attempt = CardPlay(problem.data, answers)
        if attempt.is_finished:
            return grade_play(attempt)
        return next_card(attempt)

    def as_answered(self, problem: Problem[PlayData], answers: Sequence[str]) -> Problem[PlayData]:
        return replace(
            problem, data=replace(problem.data, played=tuple(CardPlay(problem.data, answers).played))
        )

    def explain(self, problem: Problem[PlayData], answers: Sequence[str], solvers: Solvers) -> Explanation:
        return explain_play(CardPlay(problem.data, answers), problem.data.language)

    def best_answer(self, problem: Problem[PlayData], answers: Sequence[str], solvers: Solvers) -> str:
        return rank_of(CardPlay(problem.data, answers).advice().card)

    def solution(self, problem: Problem[PlayData], solvers: Solvers) -> Solution:
        return line_solution([problem.data.key], problem.data.language)

    def describe(self, problem: Problem[PlayData], solvers: Solvers) -> dict[str, Any]:
        key = problem.data.key
        return {
            "question": f"{key.holding}. {key.setting} Play for {key.goal.title.lower()}.",
            "answer": key.best.words,
            "first_card": self.best_answer(problem, (), solvers),
            **described(key),
        }


def next_card(attempt: CardPlay) -> Question:
    feedback = _narrate(attempt.tricks()[-1]) if attempt.cards else ""
    story = attempt.key.setting
    if attempt.cards and attempt.key.conditions.limits.counts_entries:
        story = f"At the start: {story}"
    return Question(_prompt(attempt), attempt.playable, attempt.diagram(), story, feedback)


def _prompt(attempt: CardPlay) -> str:
    turn = attempt.play.turn
    free = [SEAT_NAMES[seat] for seat in turn.leaders if not turn.limits.costs_an_entry(seat)]
    dear = [SEAT_NAMES[seat] for seat in turn.leaders if turn.limits.costs_an_entry(seat)]
    if turn.trick:
        action = f"Choose {SEAT_NAMES[turn.seat]}'s card."
    elif free:
        crossing = f", or spend an entry to lead from {dear[0]}" if dear else ""
        action = f"Lead from {'either hand' if free[1:] else free[0]}{crossing}."
    else:
        action = f"Spend an entry to lead from {'either hand' if dear[1:] else dear[0]}."
    return f"Play for {attempt.key.goal.title.lower()}. {action}"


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
