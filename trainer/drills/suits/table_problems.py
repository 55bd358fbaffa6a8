"""Suits as they come at the table: with a contract, a danger hand, or what the bidding has told."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from operator import eq
from random import Random
from typing import NamedTuple

from trainer.bridge.odds.cards import SUITS, Suit
from trainer.bridge.suits.cards import EAST, PARTNER, SEAT_NAMES, WEST
from trainer.bridge.suits.comparison import best_against, matchpoint_score
from trainer.bridge.suits.conditions import Conditions, Known, points_of
from trainer.bridge.suits.contract import Contract, best_for_imps
from trainer.bridge.suits.holding import HAND_SIZE, Holding, rank_name
from trainer.bridge.suits.lines.classify import motif_of
from trainer.bridge.suits.lines.line import best_line
from trainer.bridge.suits.lines.steps import Kind
from trainer.bridge.suits.solver import Solver
from trainer.drills.suits.answer_key import AnswerKey, quick_solver
from trainer.drills.suits.conditioned import Usual, key_with_rivals
from trainer.drills.suits.generate import (
    NOTHING_IS_KNOWN,
    MotifFilter,
    deal_holding,
    deal_keys,
    is_worth_playing_for,
    key_worth_asking,
)
from trainer.drills.suits.teachable import has_a_reason, is_natural, with_natural_rivals
from trainer.english import count_of, percent
from trainer.explain.odds.words import NUMBERS
from trainer.explain.suits.goal import MOST_TRICKS, Goal

_SHARE_WITH_CONDITIONS = 0.3
_SHARE_WITH_A_CONTRACT = 0.2
"""Of the holdings dealt. Fewer of these set a problem."""
_SHARE_OF_IRRELEVANT_CONDITIONS_KEPT = 0.25
_LEAST_CHANCE_AT_TEAMS = Fraction(3, 5)
_RIVALS = 4
_OPENING_POINTS = 12
_ONLY_THAT = "Take nothing else from the bidding."


class Scene(NamedTuple):
    conditions: Conditions
    story: str
    otherwise: str
    """Begins the remark on what the line would be without it."""
    fewest_losers: int = 0
    """A target that leaves fewer tricks to lose would make the story pointless."""


def deal_any_keys(rng: Random, is_wanted: MotifFilter) -> Iterator[AnswerKey]:
    """The problems that one fresh holding sets, as a book gives it or as it comes at the table."""
    kind = rng.random()
    if kind < _SHARE_WITH_CONDITIONS:
        return keys_with_conditions(deal_holding(rng), rng, is_wanted)
    if kind < _SHARE_WITH_CONDITIONS + _SHARE_WITH_A_CONTRACT:
        return keys_with_a_contract(deal_holding(rng), rng, is_wanted)
    return deal_keys(rng, is_wanted)


def keys_with_conditions(holding: Holding, rng: Random, is_wanted: MotifFilter) -> Iterator[AnswerKey]:
    suit = rng.choice(SUITS)
    scene = rng.choice(list(_scenes(holding, suit, rng.choice((WEST, EAST)), rng)))
    solver = quick_solver(holding, scene.conditions)
    if solver is None:
        return
    most = holding.rounds - scene.fewest_losers
    targets = [tricks for tricks in range(1, most + 1) if is_worth_playing_for(solver, tricks)]
    for goal in map(Goal, rng.sample(targets, len(targets))):
        if scene.conditions.may_lose and solver.value(goal.target) == solver.value((goal.target or 0) + 1):
            continue  # It would be the play for one loser, in disguise.
        best = best_line(solver, goal.target)
        if not (is_natural(best) and is_wanted(motif_of(solver, goal.target, best.plan))):
            continue
        # With a card marked, a late duck is only the solver's way of saying that any low card will do.
        ducks_late = scene.conditions.facts and any(step.kind is Kind.DUCK for step in best.steps[1:])
        if ducks_late or not has_a_reason(solver, goal.target, best):
            continue
        usual = Usual.of(solver, goal)
        may_be_idle = scene.conditions.facts and rng.random() < _SHARE_OF_IRRELEVANT_CONDITIONS_KEPT
        # A clue that only adds a second line as good as the usual one teaches nothing.
        is_dull = not (usual.loses or (may_be_idle and usual.line.brief == best.brief))
        if (
            not is_dull
            and (is_natural(usual.line) or not usual.line.plan)
            and (key := key_with_rivals(solver, goal, best, usual.here, _RIVALS))
            and (key := with_natural_rivals(key))
        ):
            remarks = (usual.remark(scene.otherwise, best),)
            yield replace(key, story=scene.story, suit=suit, remarks=remarks)


def _scenes(holding: Holding, suit: Suit, seat: str, rng: Random) -> Iterator[Scene]:
    name, other = SEAT_NAMES[seat], SEAT_NAMES[PARTNER[seat]]

    def known(story: str, fact: Known) -> Scene:
        conditions = Conditions(west=fact) if seat == WEST else Conditions(east=fact)
        return Scene(conditions, f"{story} {_ONLY_THAT}", NOTHING_IS_KNOWN)

    danger = f"{name} has winners to cash in another suit, and must not get in. {other} may."
    yield Scene(Conditions(danger=seat), danger, "With no danger hand", fewest_losers=1)
    yield Scene(
        Conditions(may_lose=1),
        "You have one stopper left in the defenders' suit, so you can give up the lead here only once.",
        "If you could give up the lead freely",
        fewest_losers=2,
    )
    honours = [rank for rank in holding.missing if rank in "AKQ"]
    if honours:
        card = rank_name(honours[0])
        yield known(f"{name}'s opening bid marks him with the {card} of {suit}.", Known(honours[0]))
    if len(honours) > 1:
        most = rng.randrange(points_of(honours[-1]), points_of("".join(honours)))
        shown, left = _OPENING_POINTS - 1 - most, count_of(most, "point")
        story = f"{name} failed to open and has shown {shown} points, so he has at most {left} in {suit}."
        if shown > 0:
            yield known(story, Known(points=(0, most)))
    if len(holding.missing) >= 4:
        story = f"{name} made a takeout double, which promises at least three {suit}."
        yield known(story, Known(length=(3, HAND_SIZE)))


def keys_with_a_contract(holding: Holding, rng: Random, is_wanted: MotifFilter) -> Iterator[AnswerKey]:
    """In a minor, or declarer would not be in notrumps."""
    solver, suit = quick_solver(holding), rng.choice((Suit.DIAMONDS, Suit.CLUBS))
    if solver is None:
        return
    for need in range(2, solver.holding.rounds):
        contract = Contract(3, "NT", need, vulnerable=rng.random() < 0.7)
        if _scoring_changes_the_line(solver, contract):
            goal = rng.choice((Goal(need), MOST_TRICKS))
            key = _key_at_its_scoring(solver, contract, goal, is_wanted)
            if key and at_the_other_scoring(key):
                yield replace(key, suit=suit)


def at_the_other_scoring(key: AnswerKey) -> AnswerKey | None:
    """A problem of teams at pairs, or one of pairs at teams."""
    if not (key.contract and key.story and _scoring_changes_the_line(key.solver, key.contract)):
        return None
    goal = MOST_TRICKS if key.goal.target else Goal(key.contract.need)
    other = _key_at_its_scoring(key.solver, key.contract, goal, lambda _: True)
    return other and replace(other, suit=key.suit)


def _scoring_changes_the_line(solver: Solver, contract: Contract) -> bool:
    """Whether the safest line is best at IMPs, and a riskier one for most tricks is best at matchpoints."""
    layouts, need = solver.layouts, contract.need
    greedy = solver.best_line(None)
    risk = solver.value(need) - layouts.value(greedy & solver.wanted(need))
    return (
        solver.value(need) >= _LEAST_CHANCE_AT_TEAMS
        and risk >= Fraction(2, 100)
        and solver.value(None) - layouts.value(solver.best_line(need)) >= Fraction(2, 100)
        and matchpoint_score(layouts, solver.best_line(need), greedy) < Fraction(1, 2)
        and matchpoint_score(layouts, best_against(solver, greedy), greedy) <= Fraction(1, 2)
        and not best_for_imps(solver, contract).mean
    )


def _key_at_its_scoring(
    solver: Solver, contract: Contract, goal: Goal, is_wanted: MotifFilter
) -> AnswerKey | None:
    other = best_line(solver, None if goal.target else contract.need)
    key = key_worth_asking(solver, goal, is_wanted) if is_natural(other) else None
    # The words must show where the two lines part.
    if key is None or all(map(eq, key.best.line.steps, other.steps)):
        return None
    vulnerable, need = "vulnerable" if contract.vulnerable else "not vulnerable", NUMBERS[contract.need]
    if goal.target:
        story = f"Teams. You are in {contract.name}, {vulnerable}, and need {need} tricks here."
        remark = f"At pairs, where the overtrick counts, the line would be: {other.brief}"
    else:
        story = f"Pairs. Everybody is in {contract.name}, {vulnerable}, and {need} tricks here will make it."
        safe, greedy = (
            percent(solver.layouts.value(line.results & solver.wanted(contract.need)))
            for line in (other, key.best.line)
        )
        remark = f"At teams you would play safe for {need} tricks ({safe} against {greedy}): {other.words}"
    return replace(key, story=story, contract=contract, remarks=(remark,))
