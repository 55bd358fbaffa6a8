"""What the bidding, a count or the scoring has to do with the best line."""

from dataclasses import replace

from trainer.bridge.suits.classes.when import layouts_gained, when_it_gains
from trainer.bridge.suits.holding import NOTHING_KNOWN
from trainer.bridge.suits.layouts import Results
from trainer.bridge.suits.solver import Solver
from trainer.drills.suits.answer_key import AnswerKey, solver_for
from trainer.drills.suits.conditioned import Usual
from trainer.drills.suits.generate import NO_CHANGE, places_change_the_line
from trainer.english import percent
from trainer.explain.suits.goal import Goal
from trainer.explain.suits.ideas.known import (
    honour_placed,
    marked_cards,
    other_conditions,
    the_count,
    vacant_places,
)
from trainer.explain.suits.ideas.point import Point, Topic


def clues(key: AnswerKey) -> list[str]:
    """What is known besides the cards, where it bears on the play."""
    said = marked_cards(key.solver)
    said += [f"{each}." for each in other_conditions(key.solver) if _conditions_matter(key)]
    if without := _line_without_the_count(key):
        said.append(vacant_places(key.solver, key.best.line, _best(key) & ~without))
    return said


def bears_on_the_clues(key: AnswerKey, fault: Point, yours: Results) -> bool:
    """A play that was only hasty, wasted a card, or is wrong with any count, may have read them rightly."""
    if _line_without_the_count(key):
        value = _blind(key).layouts.value
        return value(yours & key.solver.wanted(key.goal.target)) >= value(_best(key))
    return not fault.topic & (Topic.HURRY | Topic.LOW_LEAD | Topic.RUN | Topic.GUARD | Topic.TWO_LEADS)


def what_the_count_weighs(key: AnswerKey) -> str:
    """The holding that the best line plays for, against the one that it gives up, where each is one class."""
    if not (without := _line_without_the_count(key)):
        return ""
    pair = _best(key), without
    # Of one honour, or of the same holding in either hand, the count has said it all.
    if (
        honour_placed(key.solver, key.best.line, pair[0] & ~without)
        or key.solver.layouts.mirrored(without) == pair[0]
    ):
        return ""
    sides = [when_it_gains(key.solver.layouts, *each) for each in (pair, pair[::-1])]
    parts = [side.parts[0] for side in sides if side and side.is_whole and len(side.parts) == 1]
    if len(parts) < len(sides):
        return ""
    gain, loss = (f"{part.words} ({percent(part.chance, 0)})" for part in parts)
    return f"But with this count it is likelier that {gain} than that {loss}."


def idle_clue(key: AnswerKey) -> str:
    """What is known besides the cards, where the play is the same without it."""
    if other_conditions(key.solver) and not _conditions_matter(key):
        return "What you know of the defenders' hands does not change the play."
    if NO_CHANGE not in key.remarks or _line_without_the_count(key):
        return ""
    return f"{the_count(key.solver)}, but that does not change the play."


def scoring(key: AnswerKey, yours: Results | None = None) -> str:
    """Beside a line of yours, only if that is what the other form of scoring would call for."""
    if not key.contract:
        return ""
    solver, layouts, best = key.solver, key.solver.layouts, key.best.line.results
    contract, safe = solver.wanted(key.contract.need), solver.best_line(key.contract.need)
    if key.goal.target:
        is_greedy = solver.value(None) > layouts.value(safe) and (yours is None or yours & ~contract & ~safe)
        return "At teams the contract comes before an overtrick." * bool(is_greedy)
    gains, losses = (layouts.value(layouts_gained(layouts, *each)) for each in ((best, safe), (safe, best)))
    if layouts.value(best & contract) == layouts.value(safe & contract) or gains <= losses:
        return ""
    if yours is None:
        return (
            f"At pairs, play for the overtrick: that beats the safest line on {percent(gains, 0)} of deals, "
            f"and loses to it on {percent(losses, 0)}."
        )
    is_safe = layouts.value(yours & contract) == layouts.value(safe & contract)
    return "Yours is the safe line, right at teams, but at pairs the overtrick is worth a risk." * is_safe


def _conditions_matter(key: AnswerKey) -> bool:
    return bool(Usual.of(key.solver, Goal(key.goal.target)).loses)


def _best(key: AnswerKey) -> Results:
    return key.best.line.results & key.solver.wanted(key.goal.target)


def _blind(key: AnswerKey) -> Solver:
    return solver_for(replace(key.holding, vacant=NOTHING_KNOWN), key.solver.conditions)


def _line_without_the_count(key: AnswerKey) -> Results:
    """A worse line that would be best with nothing known, or else as good by a guess. 0 if there is none."""
    solver, target, layouts = key.solver, key.goal.target, key.solver.layouts
    if key.holding.vacant == NOTHING_KNOWN:
        return 0
    if places_change_the_line(solver, target):
        return _blind(key).best_line(target) & solver.wanted(target)
    mirror = layouts.mirrored(_best(key))
    is_worse = layouts.value(mirror) < layouts.value(_best(key))
    return mirror if is_worse and not mirror & ~solver.best_keeping(mirror, mirror) else 0
