"""Finding holdings that are worth asking about."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from random import Random

from trainer.bridge.odds.cards import SUITS, Suit
from trainer.bridge.suits.holding import HAND_SIZE, NOTHING_KNOWN, RANKS, Holding, rank_name
from trainer.bridge.suits.lines.alternatives import alternatives, method
from trainer.bridge.suits.lines.classify import ONE_POINT, motif_of
from trainer.bridge.suits.lines.line import best_line
from trainer.bridge.suits.motifs import Motif
from trainer.bridge.suits.solver import Solver, Target
from trainer.drills.suits.answer_key import AnswerKey, quick_solver, solver_for
from trainer.drills.suits.teachable import has_a_reason, is_natural, with_natural_rivals
from trainer.explain.odds.words import NUMBERS
from trainer.explain.suits.goal import MOST_TRICKS, Goal

_SHARE_WITH_A_STORY = 0.45
_SHARE_OF_IRRELEVANT_STORIES_KEPT = 0.2
"""Most side suits change nothing. Keeping few of those makes it an open question whether this one does."""
NO_CHANGE = "This line would also be best with nothing known about the other suits."
NOTHING_IS_KNOWN = "With nothing known"
_SHARE_FOR_MOST_TRICKS = 0.3
"""Of the holdings; each also offers all its targets."""
_LEAST_CHANCE = Fraction(1, 5)
_MOST_LOSERS = 2
_RIVALS = 5
_SHARES_KEPT = {6: 0.1, 7: 0.15, 8: 0.3, 9: 0.75, 10: 1.0}
"""By the cards held. Declarer plays his long suits far more often than they are dealt."""
_LENGTHS_OF_A_HAND = range(2, 7)
_LEAST_POINTS = 4
_SPOTS = "234567"
_TWIN_RANKS = "QJT98"
_ONLY_LENGTH = "Take nothing else from the bidding."
# What is told, the long hand's length, and the lengths that declarer's side may have.
_SCENES = (
    ("{long} opened a weak two with six {suit}; {count} " + _ONLY_LENGTH, 6, (4, 5, 6)),
    ("{long} opened at the three level with seven {suit}; {count} " + _ONLY_LENGTH, 7, (3, 4, 5)),
    ("{long} overcalled and has shown exactly five {suit}; {count} " + _ONLY_LENGTH, 5, (5, 6)),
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
        is_shapely = len(north) in _LENGTHS_OF_A_HAND and len(south) in _LENGTHS_OF_A_HAND
        if is_shapely and points >= _LEAST_POINTS and rng.random() < _SHARES_KEPT.get(len(north + south), 0):
            return with_lowest_spots(Holding(north, south))


def with_lowest_spots(holding: Holding) -> Holding:
    """Declarer's cards below the eight become the lowest, so that the defenders' are all equals.

    A card is priced as a reply to the very cards played. With low cards of two kinds, a mistake that is one
    against any low card would be charged only in part.
    """
    spots = [rank for rank in _SPOTS if rank in holding.north + holding.south]
    lowered = str.maketrans(dict(zip(spots, _SPOTS, strict=False)))
    return replace(holding, north=holding.north.translate(lowered), south=holding.south.translate(lowered))


def _might_show(motif: Motif, holding: Holding) -> bool:
    """A glance that saves solving most of the holdings which cannot have a rare motif."""
    held, missing = holding.north + holding.south, holding.missing
    if motif is Motif.DUCKING:
        return set("T98") <= set(missing) and len(set("AKQJ") & set(held)) == 2 and not set("AK") <= set(held)
    if motif is Motif.RESTRICTED_CHOICE:
        pairs = ("AKQJ", "KQJT", "QJT9")
        return "A" in held and any(
            [rank in held for rank in run] == [True, False, False, True] for run in pairs
        )
    if motif is Motif.DEEP_FINESSE:
        return len(held) <= 8 and "A" in held and not {"9", "8"} <= set(missing)
    return True


def tell_story(rng: Random, played: Suit) -> tuple[str, tuple[int, int]]:
    """How one side suit came to be counted, and the vacant places that this leaves."""
    scene, length, our_lengths = rng.choice(_SCENES)
    ours = rng.choice(our_lengths)
    rest = HAND_SIZE - length - ours
    long, short = rng.sample(("West", "East"), 2)
    count = f"your side has {NUMBERS[ours]}, so {short} has {NUMBERS[rest]}."
    # Two clubs is no weak two.
    suit = rng.choice([suit for suit in SUITS if suit != played and (suit, length) != (Suit.CLUBS, 6)])
    text = scene.format(
        suit=suit, long=long, short=short, count=count, length=NUMBERS[length], rest=NUMBERS[rest]
    )
    places = {long: HAND_SIZE - length, short: HAND_SIZE - rest}
    return text, (places["West"], places["East"])


def deal_keys(rng: Random, is_wanted: MotifFilter) -> Iterator[AnswerKey]:
    """The problems that one fresh holding sets, for the motifs wanted. Often there are none."""
    holding = deal_holding(rng)
    while not any(is_wanted(motif) and _might_show(motif, holding) for motif in Motif):
        holding = deal_holding(rng)
    return keys_of(holding, rng, is_wanted)


def keys_of(holding: Holding, rng: Random, is_wanted: MotifFilter) -> Iterator[AnswerKey]:
    """In any suit, and sometimes with a side suit counted."""
    suit, story = rng.choice(SUITS), ""
    if rng.random() < _SHARE_WITH_A_STORY:
        story, vacant = tell_story(rng, suit)
        holding = replace(holding, vacant=vacant)
    solver = quick_solver(holding)
    if solver is None:
        return
    goals = [Goal(tricks) for tricks in range(1, holding.rounds + 1) if is_worth_playing_for(solver, tricks)]
    if rng.random() < _SHARE_FOR_MOST_TRICKS and solver.value(None) > max(holding.rounds - _MOST_LOSERS, 1.3):
        goals.append(MOST_TRICKS)
    for goal in rng.sample(goals, len(goals)):
        remarks = bidding_remarks(solver, goal, to_be_set=True)
        is_dull = NO_CHANGE in remarks and rng.random() > _SHARE_OF_IRRELEVANT_STORIES_KEPT
        is_unexplained = story and not remarks
        if not (is_dull or is_unexplained) and (key := key_worth_asking(solver, goal, is_wanted)):
            yield replace(key, story=story, remarks=remarks, suit=suit)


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
        solver = quick_solver(with_lowest_spots(Holding(north, south, holding.vacant)))
        if solver and (twin := key_worth_asking(solver, goal, lambda _: True)):
            change = f"With the {rank_name(ours)} in place of the {rank_name(theirs)}"
            remark = f"{change} the best line is the same."
            if twin.best.words != key.best.words:
                remark = f"{change} it would be: {key.best.words}"
            yield replace(
                twin, story=key.story, suit=key.suit, remarks=(remark, *bidding_remarks(solver, goal))
            )


def places_change_the_line(solver: Solver, target: Target) -> bool:
    if solver.holding.vacant == NOTHING_KNOWN:
        return False
    blind = solver_for(replace(solver.holding, vacant=NOTHING_KNOWN), solver.conditions)
    same = blind.best_keeping(solver.best_line(target) & solver.wanted(target), blind.wanted(target))
    return blind.layouts.value(same) < blind.value(target)


def bidding_remarks(solver: Solver, goal: Goal, to_be_set: bool = False) -> tuple[str, ...]:
    """What the line would be without the vacant places.

    A problem `to_be_set` has none if they change only a later play, since its clue is of the first finesse.
    """
    if solver.holding.vacant == NOTHING_KNOWN:
        return ()
    if not places_change_the_line(solver, goal.target):
        return (NO_CHANGE,)
    blind = solver_for(replace(solver.holding, vacant=NOTHING_KNOWN))
    usual, best = best_line(blind, goal.target), best_line(solver, goal.target)
    if method(solver, usual.steps[:2]) == method(solver, best.steps[:2]) or not is_natural(usual):
        return ()  # The lines part too late, or too rarely, for the words to show it.
    tries = (method(solver, [line.first_try] if line.first_try else []) for line in (usual, best))
    if to_be_set and len(set(tries)) == 1:
        return ()
    return (f"{NOTHING_IS_KNOWN} about the other suits, the line would be: {usual.brief}",)


def reworded(key: AnswerKey) -> AnswerKey:
    """A key of format 1 with its lines put into today's words."""
    solver, target = key.solver, key.goal.target
    best = best_line(solver, target)
    equals, rivals = alternatives(solver, target, best, 1)
    fresh = AnswerKey.of(solver, key.goal, [best, *rivals], key.is_quick, equals)
    return replace(key, lines=fresh.lines, equals=fresh.equals, remarks=())


def is_worth_playing_for(solver: Solver, tricks: int) -> bool:
    """Nobody plans a long suit for one trick."""
    rounds = solver.holding.rounds
    next_is_sure = tricks < rounds and solver.value(tricks + 1) == 1
    return solver.value(tricks) >= _LEAST_CHANCE and not next_is_sure and tricks >= rounds - _MOST_LOSERS


def key_worth_asking(solver: Solver, goal: Goal, is_wanted: MotifFilter) -> AnswerKey | None:
    """Only where the line and its reason are plain to say, and a natural alternative loses over a point."""
    best = best_line(solver, goal.target)
    if not is_natural(best) or not is_wanted(motif_of(solver, goal.target, best.plan)):
        return None
    if not has_a_reason(solver, goal.target, best):
        return None
    equals, others = alternatives(solver, goal.target, best, _RIVALS + 1)
    least = solver.value(goal.target) - ONE_POINT
    rivals = [line for line in others if solver.layouts.value(line.results) < least][:_RIVALS]
    # A line that is all but as good, and wins elsewhere, makes the problem a guess.
    close = (line for line in others if line.is_plain and solver.layouts.value(line.results) >= least)
    if any(line.results & ~best.results for line in close):
        return None
    return with_natural_rivals(AnswerKey.of(solver, goal, [best, *rivals], True, equals))
