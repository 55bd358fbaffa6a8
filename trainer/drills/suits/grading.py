"""From the cost of a line to its grade."""

from trainer.drills.contract import Grade, Unit
from trainer.drills.odds.grading import BLUNDER_COST
from trainer.drills.suits.answer_key import AnswerKey
from trainer.drills.suits.card_play import CardPlay
from trainer.explain.suits.goal import MOST_TRICKS, Goal, digits_for
from trainer.learning.verdict import Verdict

CLOSE_COST = 0.005


def grade_play(attempt: CardPlay) -> Grade:
    key, cost = attempt.key, float(attempt.cost)
    verdict = _verdict(cost, 0 < cost < CLOSE_COST and attempt.play.is_dominated())
    headline = _headline("your", key, cost, float(attempt.play.value))
    if attempt.is_priced_in_part:
        headline = f"your play costs {key.goal.loss(cost)}"
    step_costs = tuple(float(decision.cost) for decision in attempt.decisions)
    return Grade(verdict, cost, unit_of(key.goal), headline, attempt.nearest_best().words, step_costs)


def grade_choice(key: AnswerKey, place: int) -> Grade:
    best, chosen = key.best, key.lines[place]
    cost = best.value - chosen.value
    verdict = _verdict(cost, best.line.results | chosen.line.results == best.line.results)
    headline = _headline("that", key, cost, chosen.value)
    return Grade(verdict, cost, unit_of(key.goal), headline, best.words, (cost,))


def unit_of(goal: Goal) -> Unit:
    if goal.target is None:
        return Unit.MATCHPOINTS if goal.matchpoints else Unit.TRICKS
    return Unit.CHANCE


def _headline(whose: str, key: AnswerKey, cost: float, value: float) -> str:
    goal = key.goal
    digits, best = digits_for(cost), key.best.value
    if goal == MOST_TRICKS:
        value = round(best, digits) - round(cost, digits)  # Rounded apart, the three might not add up.
    figures = " against ".join(goal.figure(each, digits).removesuffix(" tricks") for each in (value, best))
    return f"{whose} line costs {goal.loss(cost)}: {figures}" if cost else ""


def _verdict(cost: float, is_dominated: bool) -> Verdict:
    """A line that gains in no layout is never close, however rare the layouts that it loses."""
    if not cost:
        return Verdict.RIGHT
    if cost < CLOSE_COST and not is_dominated:
        return Verdict.CLOSE
    return Verdict.BLUNDER if cost >= BLUNDER_COST else Verdict.ERROR
