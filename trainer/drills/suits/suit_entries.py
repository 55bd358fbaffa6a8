"""Play a suit with few entries. About half the time they change the line."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from trainer.bridge.odds.cards import SUITS
from trainer.bridge.suits.motifs import EntryPlay
from trainer.drills.contract import NO_FOCUS, Problem, Tags
from trainer.drills.solvers import Solvers
from trainer.drills.suits import listing
from trainer.drills.suits.answer_key import AnswerKey
from trainer.drills.suits.bank import entry_keys
from trainer.drills.suits.data import PlayData
from trainer.drills.suits.entry_problems import entry_problems, with_one_card_changed
from trainer.drills.suits.suit_play import SUIT_PLAY, SuitPlay
from trainer.errors import InputError

_VARIANTS_TRIED = 4
_LEVEL_LOSSES = (0.25, 0.08)
"""The least that the chief rival loses at levels 1 and 2. Mistakes with entries are dear."""
_LOOKS_LIKE = {EntryPlay.RUNNING: EntryPlay.ONE_ENTRY, EntryPlay.UNBLOCKING: EntryPlay.OVERTAKING}
"""These two plays seldom cost, so they borrow problems in which the usual line is right."""
_WEIGHT_AT_THE_LEVEL = 6
"""Against 1 for a problem of another level: some plays are never close."""


class SuitEntries(SuitPlay):
    def make(
        self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS
    ) -> Problem[PlayData]:
        """Such suits are too rare to deal afresh, so a fresh one is a banked one with a card changed."""
        if skill not in list(EntryPlay):
            raise InputError(f"the drill {self.key} has no skill {skill!r}")
        play, is_needed = EntryPlay(skill), rng.random() < 0.5
        tries = range(0 if solvers.bank_only else _VARIANTS_TRIED)
        variants = (_variant(_draw(play, True, level, rng), play, is_needed, rng) for _ in tries)
        key = next(filter(None, variants), None) or _draw(play, is_needed, level, rng)
        key = replace(key.mirrored() if rng.random() < 0.5 else key, suit=rng.choice(SUITS))
        return replace(self.pose(key, rng), skill=skill, level=level, tags={})

    def twin(self, problem: Problem[PlayData], rng: Random, solvers: Solvers) -> Problem[PlayData]:
        """The same cards with other entries or another target, where there is such a problem."""
        key, play = problem.data.key, problem.skill
        hands = {key.holding.north, key.holding.south}
        others = [
            other
            for is_needed in (False, True)
            for other in entry_keys(play, is_needed)
            if {other.holding.north, other.holding.south} == hands
            and (other.goal, other.best.value) != (key.goal, key.best.value)
        ]
        if others and rng.random() < 0.5:
            return replace(problem, data=self.pose(replace(rng.choice(others), suit=key.suit), rng).data)
        return self.make(problem.skill, problem.level, rng, solvers)

    def vary(self, problem: Problem[PlayData], rng: Random) -> Problem[PlayData]:
        return replace(problem, data=super().vary(problem, rng).data)

    def deal_again(self, problem: Problem[PlayData], answers: Sequence[str]) -> Problem[PlayData] | None:
        again = SUIT_PLAY.deal_again(problem, answers)
        return again and replace(problem, data=again.data)


def _draw(play: EntryPlay, is_needed: bool, level: int, rng: Random) -> AnswerKey:
    keys = entry_keys(play, is_needed)
    if not is_needed and play in _LOOKS_LIKE:
        keys = keys + entry_keys(_LOOKS_LIKE[play], False)
    levels = (1 + sum(key.best.value - key.lines[1].value < least for least in _LEVEL_LOSSES) for key in keys)
    return rng.choices(keys, [_WEIGHT_AT_THE_LEVEL if each == level else 1 for each in levels])[0]


def _variant(key: AnswerKey, play: EntryPlay, is_needed: bool, rng: Random) -> AnswerKey | None:
    holding = with_one_card_changed(key.holding, rng)
    problems = entry_problems(holding, key.conditions, rng, lambda *kind: kind == (play, is_needed))
    return next((each.key for each in problems), None)


SUIT_ENTRIES = SuitEntries(listing.SUIT_ENTRIES)
