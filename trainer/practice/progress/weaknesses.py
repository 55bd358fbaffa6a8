"""What the player misses more than his own usual rate: beyond doubt, or only as a hunch."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from trainer.drills.catalogue import CATALOGUE
from trainer.drills.contract import Game
from trainer.learning.counts import SKILL, Trait
from trainer.practice.progress.leaks import aimed_at, tag_title
from trainer.practice.progress.tallies import Tally
from trainer.practice.progress.traits import counted, skill_trait
from trainer.practice.session.plan import Plan
from trainer.store import first_attempts
from trainer.store.log import Log

LATEST = 600
"""First attempts in a game. Older ones say little about the player of today."""
BEYOND_DOUBT = 2.6
"""In standard errors. Scores of skills and tags are judged again every day, so 2 would name far too many."""
EARLY_CAUTION = 0.6
"""Added for a skill, and gone by LATEST attempts: probing prolongs any run of bad luck, but it does end."""
FEWEST_ERRORS = 5
MENDED_AFTER = 20
"""Answers in a row that are missed no more often than the rest."""
MOST_NAMED = 3
TOO_EASY = 0.2
"""An error rate."""
_PERIODS = 3
_TAG_NAMES = {"score": "Score", "position_type": "Position type", "motif": "Suit motif"}


class Weakness(NamedTuple):
    title: str
    group: str
    """What kind of thing it is: its drill, or "Position type"."""
    tally: Tally
    others: Tally
    """The player's other answers in that game."""
    plan: Plan
    """The session that drills it."""
    excess: float


class Findings(NamedTuple):
    named: tuple[Weakness, ...]
    """The most certain first."""
    suspicions: Mapping[Trait, float]
    testing_levels: Mapping[Game, int]
    """The easiest level that the player misses often enough for a weak skill to show."""

    def suspicion(self, drill: str, skill: str) -> float:
        """The log of the odds on its being a weakness, against those of a skill that he has not met."""
        return self.suspicions.get(skill_trait(drill, skill), 0.0)


def find_weaknesses(log: Log, games: Iterable[Game], today: date) -> Findings:
    named: list[Weakness] = []
    suspicions: dict[Trait, float] = {}
    levels: dict[Game, int] = {}
    for game in games:
        found = _in_game(log, game, today)
        named += found.named
        suspicions |= found.suspicions
        levels |= found.testing_levels
    return Findings(tuple(sorted(named, key=lambda weak: -weak.excess)[:MOST_NAMED]), suspicions, levels)


def _in_game(log: Log, game: Game, today: date) -> Findings:
    answers = first_attempts.latest(log.database, game, today, LATEST)
    if not answers:
        return Findings((), {}, {})
    # It loads numpy, which the first picture does without.
    from trainer.learning.ability import Ability

    counts = [counted(each, _PERIODS * at // len(answers)) for at, each in enumerate(answers)]
    ability = Ability(counts)
    excess = ability.excesses()
    having: dict[Trait, set[int]] = defaultdict(set)
    for at, count in enumerate(counts):
        for trait in count.traits:
            having[trait].add(at)

    def tally(some: set[int]) -> Tally:
        return Tally(len(some), sum(counts[at].errors for at in some))

    caution = EARLY_CAUTION * (1 - len(answers) / LATEST)
    suspended = log.suspended()
    named: list[Weakness] = []
    explained: set[int] = set()
    # A skill comes before its tags: "Ducking" in one drill says more than the motif that it shares.
    for trait in sorted(excess, key=lambda trait: -excess[trait] - (trait.kind == SKILL) / 2):
        if excess[trait] < BEYOND_DOUBT + caution * (trait.kind == SKILL):
            continue
        mine = having[trait]
        own, others = tally(mine), tally(set(range(len(counts))) - mine)
        lately = tally(set(sorted(mine)[-MENDED_AFTER:]))
        stands_out = own.errors >= FEWEST_ERRORS and min(own.rate, lately.rate) > others.rate
        if stands_out and 2 * tally(mine & explained).errors < own.errors:
            explained |= mine
            if trait.value not in suspended and (described := _described(trait, answers[min(mine)])):
                title, group, plan = described
                named.append(Weakness(title, group, own, others, plan, excess[trait]))
    too_easy = int((ability.usual_rates()[:-1] < TOO_EASY).sum())
    return Findings(tuple(named), ability.suspicions(), {game: 1 + too_easy})


def _described(trait: Trait, example: first_attempts.Answers) -> tuple[str, str, Plan] | None:
    """Its title, group and session; None if this version cannot drill it."""
    if trait.kind != SKILL:
        value = example.tags[trait.kind]
        plan = aimed_at(trait.kind, value)
        return (tag_title(trait.kind, value), _TAG_NAMES[trait.kind], plan) if plan else None
    drill = CATALOGUE.get(example.drill)
    if drill and drill.is_facts:
        return drill.title, "Flashcards", Plan(drills=(drill.key,))
    if drill and any(skill.key == example.skill for skill in drill.skills):
        return drill.skill_title(example.skill), drill.title, Plan(drills=(drill.key,), skill=example.skill)
    return None
