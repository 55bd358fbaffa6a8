"""What the model of ability is told about each answer."""

from trainer.drills.catalogue import CATALOGUE
from trainer.learning.counts import SKILL, Count, Trait
from trainer.store.first_attempts import Answers


def skill_trait(drill: str, skill: str) -> Trait:
    """All the facts of one drill are one skill: a single fact is asked too seldom to judge."""
    return Trait(SKILL, (drill, "" if _is_facts(drill) else skill))


def counted(answers: Answers, period: int) -> Count:
    skill = skill_trait(answers.drill, answers.skill)
    if _is_facts(answers.drill):
        return Count(period, None, (skill,), answers.attempts, answers.errors)
    tags = (Trait(*tag) for tag in answers.tags.items())
    return Count(period, answers.level, (skill, *tags), answers.attempts, answers.errors)


def _is_facts(drill: str) -> bool:
    """A merged history may hold a drill that this version lacks."""
    return drill in CATALOGUE and CATALOGUE[drill].is_facts
