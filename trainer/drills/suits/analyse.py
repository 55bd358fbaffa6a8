"""Any holding that the player brings: its goals, its explanation, and a card made from it.

These may take a second or two, so they are for the worker.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random

from trainer.bridge.odds.cards import Suit
from trainer.bridge.suits.cards import SOUTH
from trainer.bridge.suits.comparison import best_against, matchpoint_score
from trainer.bridge.suits.conditions import NO_CONDITIONS, Conditions
from trainer.bridge.suits.contract import Contract
from trainer.bridge.suits.holding import Holding, in_order
from trainer.bridge.suits.lines.alternatives import alternatives
from trainer.bridge.suits.lines.line import Line, best_line, line_for
from trainer.bridge.suits.lines.steps import Kind
from trainer.bridge.suits.solver import Solver
from trainer.bridge.suits.summary import TIME_LIMIT, summarise
from trainer.drills.contract import Grade, Problem
from trainer.drills.questions import Question
from trainer.drills.solvers import Solvers
from trainer.drills.suits.answer_key import AnswerKey, quick_solver, solver_for
from trainer.drills.suits.card_play import CardPlay
from trainer.drills.suits.conditioned import Usual
from trainer.drills.suits.data import LineData, PlayData
from trainer.drills.suits.explain import background, gains_on, why_it_works, worse_lines
from trainer.drills.suits.generate import bidding_remarks
from trainer.drills.suits.suit_line import SUIT_LINE
from trainer.drills.suits.suit_play import SUIT_PLAY
from trainer.english import percent
from trainer.errors import InputError
from trainer.explain.figures import Explanation, Figure, Paragraph, Section, Table
from trainer.explain.suits.comparison import Comparison
from trainer.explain.suits.goal import MATCHPOINTS, MOST_TRICKS, Goal
from trainer.explain.suits.reasons import after_a_line
from trainer.explain.suits.scoring import score_of_play, scores

_RIVALS = 3
_LETTERS = "ABCD"


def goals_of(
    solvers: Solvers,
    holding: Holding,
    conditions: Conditions = NO_CONDITIONS,
    contract: Contract | None = None,
) -> list[Goal]:
    """Most tricks, each target from the highest possible to the highest sure, and matchpoints."""
    solver = solver_for(holding, conditions)
    summary = summarise(solver, with_lines=False)
    if summary.unfinished:
        raise InputError(f"this suit was not solved within {TIME_LIMIT:g} seconds: try stating less about it")
    targets = set(summary.targets)
    if contract:
        solver.require(contract.need)
        targets.add(contract.need)
    return [MOST_TRICKS, *map(Goal, sorted(targets, reverse=True)), MATCHPOINTS]


def explain_holding(
    solvers: Solvers,
    holding: Holding,
    goal: Goal,
    language: str = "en",
    conditions: Conditions = NO_CONDITIONS,
    contract: Contract | None = None,
    suit: Suit = Suit.SPADES,
) -> Explanation:
    solver = solver_for(holding, conditions)
    key = replace(_answer_key(solver, goal, contract), suit=suit)
    rival = key.lines[key.field :][:1] if key.field else key.lines[1:2]
    contenders = [
        key.best.named("Best"),
        *(line.named("Field" if key.field else "Other") for line in rival),
    ]
    comparison = Comparison(solver, goal, contenders, language, key.diagram())
    reason = [key.best.words, why_it_works(key)]
    if goal.matchpoints:
        lines = _head_to_head(solver, key)
        reason += [gains_on(key, rival[0], "Against the field it", "The field")] if key.field else []
    else:
        lines = [*worse_lines(key)]
    sections = (
        Section("Why", (*lines, *background(key))),
        Section("Score", scores(solver, contract) if contract else ()),
        Section("Goals", _all_goals(solver)),
        comparison.all_layouts(),
        comparison.replay(),
    )
    return Explanation(after_a_line(*reason), tuple(each for each in sections if each.figures), key.diagram())


def own_line_for(
    solvers: Solvers,
    holding: Holding,
    goal: Goal,
    language: str,
    conditions: Conditions = NO_CONDITIONS,
    contract: Contract | None = None,
    west: str | None = None,
    suit: Suit = Suit.SPADES,
) -> Problem[PlayData]:
    """The suit to play, with West's cards as given if the conditions allow. Matchpoints is most tricks."""
    solver = solver_for(holding, conditions)
    key = replace(_answer_key(solver, Goal(goal.target), contract), suit=suit)
    data = SUIT_PLAY.pose(key, Random()).data
    layouts = solver.layouts
    if west is not None and set(west) <= set(holding.missing) and layouts.weights[layouts.layout_of(west)]:
        east = "".join(rank for rank in holding.missing if rank not in west)
        data = replace(data, west=in_order(west)[::-1], east=east[::-1])
    return SUIT_PLAY.problem(replace(data, language=language))


def play_on(
    solvers: Solvers, problem: Problem[PlayData], answers: Sequence[str]
) -> Question | tuple[Grade, Explanation]:
    """The next card to choose, or the verdict."""
    outcome = SUIT_PLAY.step(problem, answers, solvers)
    if isinstance(outcome, Question):
        return outcome
    explanation, key = SUIT_PLAY.explain(problem, answers, solvers), problem.data.key
    if key.contract:
        yours = score_of_play(CardPlay(problem.data, answers).play, key.contract)
        score = Section("Score", (yours, *scores(key.solver, key.contract)))
        explanation = replace(
            explanation, sections=(*explanation.sections[:1], score, *explanation.sections[1:])
        )
    return outcome, explanation


def problem_for(
    solvers: Solvers,
    holding: Holding,
    goal: Goal,
    conditions: Conditions = NO_CONDITIONS,
    contract: Contract | None = None,
    suit: Suit = Suit.SPADES,
    occasion: str = "",
) -> Problem[PlayData] | Problem[LineData]:
    """To be played card by card; at matchpoints, or where pricing a card would be slow, a choice of lines."""
    key = _answer_key(solver_for(holding, conditions), goal, contract)
    came_up = [f"This came up on {occasion}."] if occasion else []
    key = replace(key, suit=suit, remarks=(*key.remarks, *came_up))
    only_cashes = all(step.kind is Kind.CASH for step in key.best.line.steps)
    if key.best.line.plan is None or (only_cashes and len(key.lines) < 2):
        raise InputError(f"there is no card to make: {holding} leaves nothing to decide for this goal")
    rng = Random(f"{holding} {holding.vacant} {goal.title}")
    if key.is_quick and not goal.matchpoints:
        return SUIT_PLAY.pose(key, rng)
    if len(key.lines) < 2:
        raise InputError("there is no card to make: no other natural line does worse here")
    return SUIT_LINE.shuffled(key, rng)


def _answer_key(solver: Solver, goal: Goal, contract: Contract | None) -> AnswerKey:
    solver.require(goal.target or 0)
    best = best_line(solver, goal.target)
    equals, rivals = alternatives(solver, goal.target, best, _RIVALS) if best.plan else ([], [])
    lines = [best, *rivals[:1], *(line for line in rivals[1:] if line.is_short)]
    is_quick = quick_solver(solver.holding, solver.conditions) is not None
    if goal.matchpoints:
        key = AnswerKey.of(solver, MOST_TRICKS, _with_counter(solver, lines), is_quick)
        return replace(key.at_matchpoints(field=key.best), contract=contract)
    if solver.conditions == NO_CONDITIONS:
        remarks = bidding_remarks(solver, goal)
    else:
        usual = Usual.of(solver, goal)
        only_entries = (
            replace(solver.conditions, north_entries=None, south_entries=None, lead=SOUTH) == NO_CONDITIONS
        )
        remarks = (usual.remark("With enough entries" if only_entries else "Without these conditions", best),)
        if usual.here and usual.loses:
            lines = [best, usual.here, *(line for line in lines[1:] if line.results != usual.here.results)]
    return replace(AnswerKey.of(solver, goal, lines, is_quick, equals), remarks=remarks, contract=contract)


def _with_counter(solver: Solver, lines: list[Line]) -> list[Line]:
    """With the line that does best against the first, if that is a new one and beats it."""
    field = lines[0].results
    counter = best_against(solver, field)
    scores = [matchpoint_score(solver.layouts, line.results, field) for line in lines]
    if matchpoint_score(solver.layouts, counter, field) <= max(Fraction(1, 2), *scores):
        return lines
    return [*lines[:_RIVALS], line_for(solver, None, counter)]


def _head_to_head(solver: Solver, key: AnswerKey) -> list[Figure]:
    lines = dict(zip(_LETTERS, key.lines, strict=False))
    field = _LETTERS[key.field or 0]
    rows = tuple(
        (
            letter,
            *(
                percent(matchpoint_score(solver.layouts, line.line.results, other.line.results))
                for other in lines.values()
            ),
        )
        for letter, line in lines.items()
    )
    note = "Each row's share of a top against each column. Lines can beat one another in a circle."
    return [
        Paragraph(f"The field is taken to play line {field}, which takes most tricks on average."),
        *(Paragraph(f"{letter}: {line.words}") for letter, line in lines.items()),
        Table("One line against another", ("Line", *(f"v {letter}" for letter in lines)), rows, (0,), note),
    ]


def _all_goals(solver: Solver) -> tuple[Figure, ...]:
    summary = summarise(solver)
    goals = [*map(Goal, reversed(summary.targets)), MOST_TRICKS]
    paragraphs = []
    for goal in goals:
        if line := summary.lines.get(goal.target):
            value, when = summary.values[goal.target], summary.when.get(goal.target)
            text = f"{goal.title}, {goal.figure(float(value), 3)}: {line.words}"
            paragraphs.append(Paragraph(after_a_line(text, when.sentence()) if when and value < 1 else text))
    return tuple(paragraphs)
