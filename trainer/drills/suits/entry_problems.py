"""Finding suits in which the entries change the line, and their near twins in which they do not."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from trainer.bridge.suits.cards import NORTH, PARTNER, SEAT_NAMES, SOUTH
from trainer.bridge.suits.conditions import NO_CONDITIONS, Conditions, entries_in_words
from trainer.bridge.suits.holding import RANKS, Holding
from trainer.bridge.suits.lines.contrast import Study
from trainer.bridge.suits.lines.follower import Follower
from trainer.bridge.suits.lines.line import Line, best_line
from trainer.bridge.suits.lines.steps import FINESSES, WINNERS, Kind, Step
from trainer.bridge.suits.lines.usual import line_opening_with, within_reach
from trainer.bridge.suits.motifs import EntryPlay
from trainer.bridge.suits.solver import Solver, Target
from trainer.drills.suits.answer_key import AnswerKey, quick_solver, solver_for
from trainer.drills.suits.conditioned import Usual, key_with_rivals, reads_well
from trainer.drills.suits.generate import is_worth_playing_for, with_lowest_spots
from trainer.drills.suits.teachable import is_natural, is_plainly_told
from trainer.explain.suits.goal import Goal
from trainer.explain.suits.ideas.entries import entry_idea, short_hand_first
from trainer.explain.suits.ideas.idea import usual_idea

_LEAST_LOSS = Fraction(2, 100)
_PLAIN_BLOCKAGE = Fraction(3, 4)
_ENOUGH = "With enough entries"
_NO_NEED = {EntryPlay.DUCKING: "duck", EntryPlay.OVERTAKING: "overtake, which would waste a winner"}
"""Where the play itself is what tempts."""
_LENGTHS = (
    *[(5, 2), (5, 3)] * 3,
    *[(6, 2), (4, 3), (5, 4)] * 2,
    *((6, 1), (5, 1), (6, 3), (4, 2), (4, 4), (3, 3)),
)
_ODDS_OF_HOLDING = (5, 4, 4, 3, 2.5, 2, 1.5, *[1] * 6)
"""For each rank from the ace down. Entries matter in suits that are worth running."""

Filter = Callable[[EntryPlay, bool], bool]


class EntryProblem(NamedTuple):
    play: EntryPlay
    is_needed: bool
    """Whether the entries call for that play. If not, they only make it tempting."""
    key: AnswerKey


def deal_entry_problems(rng: Random, is_wanted: Filter) -> Iterator[EntryProblem]:
    """Those that one fresh holding sets. Usually there are none."""
    long, short = rng.choice(_LENGTHS)
    draws = {rank: rng.expovariate(odds) for rank, odds in zip(RANKS, _ODDS_OF_HOLDING, strict=True)}
    cards = "".join(rng.sample(sorted(RANKS, key=draws.__getitem__)[: long + short], long + short))
    count = rng.choice((0, 0, 1))
    # North is the long hand. A hand with no entry is cut off, unless it starts on lead.
    scarce = NORTH if rng.random() < (0.7 if long > short + 1 else 0.3) else SOUTH
    conditions = NO_CONDITIONS.with_entries(scarce, count)
    if count and scarce == SOUTH and rng.random() < 0.5:
        conditions = replace(conditions, lead=NORTH)
    return entry_problems(with_lowest_spots(Holding(cards[:long], cards[long:])), conditions, rng, is_wanted)


def with_one_card_changed(holding: Holding, rng: Random) -> Holding:
    """Exchanged for a card of nearly its rank, from the other hand or from the defenders."""
    ours = rng.choice(holding.north + holding.south)
    hand = holding.north if ours in holding.north else holding.south
    others = sorted(
        set(RANKS) - set(hand), key=lambda rank: (abs(RANKS.index(rank) - RANKS.index(ours)), rank)
    )
    theirs = rng.choice(others[:3])
    swap = str.maketrans(ours + theirs, theirs + ours)
    return with_lowest_spots(Holding(holding.north.translate(swap), holding.south.translate(swap)))


def entry_problems(
    holding: Holding, conditions: Conditions, rng: Random, is_wanted: Filter
) -> Iterator[EntryProblem]:
    """For each target that the entries change the line for: that problem, and a twin where they do not."""
    solver = quick_solver(holding, conditions)
    if solver is None:
        return
    targets = [tricks for tricks in range(2, holding.rounds + 1) if is_worth_playing_for(solver, tricks)]
    for goal in map(Goal, rng.sample(targets, len(targets))):
        best = best_line(solver, goal.target)
        if not (reads_well(best) and _is_told_in_full(solver, goal.target, best)):
            continue
        if not (usual := Usual.of(solver, goal)).here:
            continue
        loss = solver.value(goal.target) - solver.layouts.value(usual.here.results)
        is_clear = loss >= _LEAST_LOSS and reads_well(usual.line) and reads_well(usual.here)
        is_clear &= usual.is_from_the_top or is_natural(usual.line) or usual.line.steps[0] != best.steps[0]
        # A blocked suit is blocked on every break. Its figure would rest on being warned by a discard.
        is_only_blocked = (
            all(step.kind in WINNERS for step in usual.steps) and usual.plain.value(goal.target) == 1
        )
        is_clear &= not (is_only_blocked and loss < _PLAIN_BLOCKAGE)
        if not is_clear or not (found := _play_called_for(solver, goal.target, best, usual)):
            continue
        play, steps, moral = found
        key = key_with_rivals(solver, goal, best, usual.here, 1) if is_wanted(play, True) else None
        # With another line as good, the moral would not be the point of the problem.
        if key and not key.equals:
            yield EntryProblem(play, True, replace(key, idea=moral, remarks=(usual.remark(_ENOUGH, best),)))
        if is_wanted(play, False) and (twin := _where_it_only_tempts(solver, goal, best, play, steps)):
            yield EntryProblem(play, False, twin)


def _is_told_in_full(solver: Solver, target: Target, line: Line) -> bool:
    """With few entries, the right play after a show-out is not to be left to the reader."""
    needs_no_word = Follower(solver, line.results).works_regardless(line.plan, solver.start)
    return (needs_no_word or line.heeds_a_show_out) and is_plainly_told(solver, target, line)


def _scarce_hand(conditions: Conditions) -> str:
    return SOUTH if conditions.north_entries is None else NORTH


def _play_called_for(
    solver: Solver, target: Target, best: Line, usual: Usual
) -> tuple[EntryPlay, list[Step], str] | None:
    """By the first trick that differs from the usual line: the play, the steps up to it, and its moral."""
    pairs = enumerate(zip_longest(best.steps, usual.steps))
    place = next((place for place, (ours, theirs) in pairs if ours and ours[1:] != (theirs or ())[1:]), None)
    if place is None:
        return None
    step, scarce = best.steps[place], _scarce_hand(solver.conditions)
    special = [each for each in best.steps if each.unblocks or each.kind is Kind.OVERTAKE_HONOUR]
    if special and step.kind in WINNERS:
        step, place = special[0], best.steps.index(special[0])
    if step.unblocks or step.kind is Kind.OVERTAKE:
        play = EntryPlay.UNBLOCKING
    elif step.kind is Kind.OVERTAKE_HONOUR and step.leader != scarce:
        play = EntryPlay.OVERTAKING
    elif step.kind is Kind.DUCK and len(solver.start.hand(scarce)) > len(solver.start.hand(PARTNER[scarce])):
        play = EntryPlay.DUCKING
    elif step.kind is Kind.RUN and step.leader == scarce:
        play = EntryPlay.RUNNING
    elif step.kind in FINESSES and step.leader == scarce:
        play = EntryPlay.ONE_ENTRY
    elif step.kind in WINNERS and all(each.kind in WINNERS for each in usual.steps[: place + 1]):
        play = EntryPlay.UNBLOCKING
    else:
        return None
    moral = entry_idea(Study(solver, target, best), place, scarce, usual.steps[place : place + 1])
    return (play, best.steps[: place + 1], moral) if moral else None


def _where_it_only_tempts(
    short: Solver, goal: Goal, line: Line, play: EntryPlay, steps: list[Step]
) -> AnswerKey | None:
    """The same cards with more entries or another target, so that the usual line is right after all.

    Best is a problem in which these steps now cost. Otherwise another first trick must tempt.
    """
    holding, scarce, target = short.holding, _scarce_hand(short.conditions), goal.target or 0
    count, second_best = short.conditions.entries(scarce) or 0, None
    for entries, tricks in (count + 1, target), (count, target + 1), (count + 2, target):
        solver = quick_solver(holding, short.conditions.with_entries(scarce, entries))
        if not solver or tricks > holding.rounds or not is_worth_playing_for(solver, tricks):
            continue
        best = best_line(solver, tricks)
        is_ordinary = (
            best.is_plain and "eight" not in best.words and not any(step.unblocks for step in best.steps)
        )
        is_ordinary &= _is_told_in_full(solver, tricks, best)
        if best.steps[: len(steps)] == steps or not is_ordinary or Usual.of(solver, Goal(tricks)).loses:
            continue
        tempting = line_opening_with(solver, tricks, steps)
        if (key := key_with_rivals(solver, Goal(tricks), best, tempting, 1)) is None:
            continue
        rival, hand = key.lines[1], SEAT_NAMES[scarce]
        has_more, tempts = entries > count, rival.line is tempting
        reason = _idea_with_enough(solver, tricks, best, has_more)
        if not reason or key.best.value - rival.value < _LEAST_LOSS:
            continue
        taught = line_opening_with(short, target, list(within_reach(short, best.steps)))
        if short.layouts.value(taught.results) == short.value(target):
            continue  # The remark would teach a difference that is not there.
        other = f"{hand} had {'only ' * bool(count)}{entries_in_words(count)}"
        remark = f"If {other if has_more else f'{goal.title} were enough'}, the line would be: {line.brief}"
        if entries == count + 1 and tempts and play in _NO_NEED:
            reason += f" With {entries_in_words(entries)} to {hand} there is no need to {_NO_NEED[play]}."
        key = replace(key, idea=reason, remarks=(remark,))
        if tempts:
            return key
        if rival.line.steps[:1] != best.steps[:1] and not key.equals:
            second_best = second_best or key
    return second_best


def _idea_with_enough(solver: Solver, target: int, best: Line, has_more: bool) -> str:
    """Empty unless it explains the whole line. An order of winners is explained only as an unblock."""
    unblock = short_hand_first(Study(solver, target, best), _scarce_hand(solver.conditions))
    if unblock or (has_more and all(step.kind in WINNERS for step in best.steps)):
        return unblock
    ideas = [usual_idea(solver, target, best)]
    plain = solver_for(solver.holding)
    if (usual := best_line(plain, target)).results == best.results and usual.steps == best.steps:
        ideas.append(usual_idea(plain, target, usual))
    return next((idea.words for idea in ideas if idea.is_whole), "")
