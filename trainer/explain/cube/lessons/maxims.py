"""Choosing the principle that a board illustrates best."""

from __future__ import annotations

from trainer.backgammon.analysis import Action
from trainer.explain.cube.board.assets import GAMMON_SOURCES
from trainer.explain.cube.board.themes import Maxim
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.lessons.anchor_maxims import anchor_maxims
from trainer.explain.cube.lessons.attack_maxims import attack_maxims
from trainer.explain.cube.lessons.priced_maxims import priced_maxims
from trainer.explain.cube.lessons.prime_maxims import prime_maxims
from trainer.explain.cube.wording import YOU

_WORTH_TEACHING = 0.03


def maxim_for(decision: Decision) -> Maxim | None:
    """One that argues for the right action: for a double or a pass, or for waiting or a take."""
    action = decision.analysis.action
    is_for = action.passes or (decision.doubler.voice == YOU and action is not Action.NO_DOUBLE_TAKE)
    sources = (priced_maxims, anchor_maxims, prime_maxims, attack_maxims)
    found = [each for source in sources for each in source(decision) if each.weight >= _WORTH_TEACHING]
    if decision.plays_on:
        found = [each for each in found if set(each.themes) & set(GAMMON_SOURCES)]
    fitting = [each for each in found if each.for_the_doubler == is_for]
    # A double that is taken has two sides to it.
    if not fitting and action is Action.DOUBLE_TAKE and (is_for or decision.money.action.doubles):
        why = "Why it is still a take" if is_for else "Why it is a double"
        fitting = [
            each._replace(weight=each.weight / 2, words=f"{why}: {each.words[0].lower()}{each.words[1:]}")
            for each in found
        ]
    return max(fitting, key=lambda each: each.weight, default=None)
