"""Finding holdings that are worth asking about."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from random import Random

from trainer.bridge.suits.classify import ONE_POINT, motif_of
from trainer.bridge.suits.holding import HAND_SIZE, NOTHING_KNOWN, RANKS, Holding, rank_name
from trainer.bridge.suits.motifs import Motif
from trainer.bridge.suits.planning import Line, best_line
from trainer.bridge.suits.rivals import rival_lines
from trainer.bridge.suits.solver import Solver
from trainer.bridge.suits.trivial import plain_words
from trainer.bridge.suits.words import line_in_words
from trainer.drills.suits.answer_key import AnswerKey, quick_solver, solver_for
from trainer.explain.odds.words import NUMBERS
from trainer.explain.suits.goal import MOST_TRICKS, Goal

_SHARE_WITH_A_STORY = 0.45
_SHARE_OF_IRRELEVANT_STORIES_KEPT = 0.2
"""Most side suits change nothing. Keeping few of those makes it an open question whether this one does."""
_NO_CHANGE = "This line would also be best with nothing known about the other suits."
_SHARE_FOR_MOST_TRICKS = 0.5
"""Of the holdings; each also offers all its targets."""
_LEAST_CHANCE = Fraction(12, 100)
_LONGEST_WORDS = 190
_RIVALS = 5
_CARDS_HELD = range(5, 11)
_LEAST_POINTS = 3
_TWIN_RANKS = "QJT987"
_ONLY_LENGTH = "Take nothing else from the bidding."
# What is told, the long hand's length, and the lengths that declarer's side may have.
_SCENES = (
    ("{long} opened a weak two with six hearts; {count} " + _ONLY_LENGTH, 6, (4, 5, 6)),
    ("{long} opened at the three level with seven diamonds; {count} " + _ONLY_LENGTH, 7, (3, 4, 5)),
    ("{long} overcalled and has shown exactly five clubs; {count} " + _ONLY_LENGTH, 5, (5, 6)),
    ("You have drawn trumps, and {long} had {length} of them; {short} had {rest}.", 4, (8, 9)),
    ("You have drawn trumps, and {long} had {length} of them; {short} had {rest}.", 3, (9, 10)),
)

MotifFilter = Callable[[Motif], bool]


def deal_holding(rng: Random) -> Holding:
    """One suit of a real deal, among those that declarer might try to develop."""
    while True:
        places = rng.sample(range(4 * HAND_SIZE), len(RANKS))
        north, south = (
            "".join(rank for rank, place in zip(RANKS, places, strict=True) if place // HAND_SIZE == seat)
            for seat in (0, 1)
        )
        points = sum(4 - RANKS.index(rank) for rank in north + south if rank in RANKS[:4])
        if len(north + south) in _CARDS_HELD and points >= _LEAST_POINTS and north and south:
            return Holding(north, south)


def tell_story(rng: Random) -> tuple[str, tuple[int, int]]:
    """How one side suit came to be counted, and the vacant places that this leaves."""
    scene, length, our_lengths = rng.choice(_SCENES)
    ours = rng.choice(our_lengths)
    rest = HAND_SIZE - length - ours
    long, short = rng.sample(("West", "East"), 2)
    count = f"your side has {NUMBERS[ours]}, so {short} has {NUMBERS[rest]}."
    text = scene.format(long=long, short=short, count=count, length=NUMBERS[length], rest=NUMBERS[rest])
    places = {long: HAND_SIZE - length, short: HAND_SIZE - rest}
    return text, (places["West"], places["East"])


def deal_keys(rng: Random, is_wanted: MotifFilter) -> Iterator[AnswerKey]:
    """The problems that one fresh holding sets, for the motifs wanted. Often there are none."""
    holding, story = deal_holding(rng), ""
    if rng.random() < _SHARE_WITH_A_STORY:
        story, vacant = tell_story(rng)
        holding = replace(holding, vacant=vacant)
    solver = quick_solver(holding)
    if solver is None:
        return
    goals = [Goal(tricks) for tricks in range(1, holding.rounds + 1) if _is_worth_playing_for(solver, tricks)]
    if rng.random() < _SHARE_FOR_MOST_TRICKS:
        goals.append(MOST_TRICKS)
    for goal in rng.sample(goals, len(goals)):
        remarks = bidding_remarks(solver, goal)
        is_dull = _NO_CHANGE in remarks and rng.random() > _SHARE_OF_IRRELEVANT_STORIES_KEPT
        if not is_dull and (key := _key_worth_asking(solver, goal, is_wanted)):
            yield replace(key, story=story, remarks=remarks)


def near_twins(key: AnswerKey, rng: Random) -> Iterator[AnswerKey]:
    """The same goal with one of declarer's cards exchanged for the next missing one, up or down."""
    holding = key.holding
    swaps = [
        (ours, theirs)
        for ours in holding.north + holding.south
        for theirs in holding.missing
        if ours in _TWIN_RANKS and abs(RANKS.index(ours) - RANKS.index(theirs)) == 1
    ]
    goal = key.goal
    for ours, theirs in rng.sample(swaps, len(swaps)):
        north, south = (hand.replace(ours, theirs) for hand in (holding.north, holding.south))
        solver = quick_solver(Holding(north, south, holding.vacant))
        if solver and (twin := _key_worth_asking(solver, goal, lambda _: True)):
            change = f"With the {rank_name(ours)} in place of the {rank_name(theirs)}"
            remark = f"{change} the best line is the same."
            if twin.best.words != key.best.words:
                remark = f"{change} it would be: {key.best.words}"
            yield replace(twin, story=key.story, remarks=(remark, *bidding_remarks(solver, goal)))


def bidding_remarks(solver: Solver, goal: Goal) -> tuple[str, ...]:
    """Whether the vacant places change the line."""
    if solver.holding.vacant == NOTHING_KNOWN:
        return ()
    blind = solver_for(replace(solver.holding, vacant=NOTHING_KNOWN))
    here = solver.best_line(goal.target) & solver.wanted(goal.target)
    same = blind.best_keeping(here, blind.wanted(goal.target))
    if blind.layouts.value(same) == blind.value(goal.target):
        return (_NO_CHANGE,)
    usual = line_in_words(blind, goal.target, best_line(blind, goal.target))
    return (f"The vacant places change the line. With nothing known it would be: {usual}",)


def _is_worth_playing_for(solver: Solver, tricks: int) -> bool:
    next_is_sure = tricks < solver.holding.rounds and solver.value(tricks + 1) == 1
    return solver.value(tricks) >= _LEAST_CHANCE and not next_is_sure


def _key_worth_asking(solver: Solver, goal: Goal, is_wanted: MotifFilter) -> AnswerKey | None:
    """Only where short words say the whole line, and a natural alternative loses more than a point."""

    def is_short(line: Line) -> bool:
        return len(line_in_words(solver, goal.target, line)) <= _LONGEST_WORDS

    if plain_words(solver, goal.target):
        return None
    best = best_line(solver, goal.target)
    motif = motif_of(solver, goal.target, best.plan)
    if best.left_out or not is_short(best) or not is_wanted(motif):
        return None
    rivals = list(filter(is_short, rival_lines(solver, goal.target, best, _RIVALS, ONE_POINT)))
    if motif is Motif.RESTRICTED_CHOICE:
        # The chief rival is the line that takes no notice of the falling honour.
        rivals.sort(key=lambda rival: rival.plan.steps[:2] != best.plan.steps[:2])
    return AnswerKey.of(solver, goal, [best, *rivals], is_quick=True) if rivals else None
