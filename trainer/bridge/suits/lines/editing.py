"""A plan made fit to print: it says nothing needless, and all that a book would say."""

from trainer.bridge.suits.cards import TEN
from trainer.bridge.suits.lines.follower import Follower, loudness, most_ordinary, outcomes
from trainer.bridge.suits.lines.plan import Case, Plan
from trainer.bridge.suits.lines.steps import WINNERS, Kind, Step, all_steps, could_finesse, steps_from_the_top
from trainer.bridge.suits.turn import Turn

_MOST_ROUNDS_SPELT_OUT = 3


def trimmed(follower: Follower, plan: Plan | None, turns: frozenset[Turn]) -> Plan | None:
    """A plan that was found for other positions may say things that these never need."""
    if plan is None or follower.works_in(None, turns):
        return None
    for case in plan.cases:
        shorter = plan._replace(cases=tuple(other for other in plan.cases if other != case))
        plan = shorter if follower.works_in(shorter, turns) else plan
    for reply in plan.replies:
        shorter = plan._replace(replies=tuple(other for other in plan.replies if other != reply))
        plan = shorter if follower.works_in(shorter, turns) else plan
    reached = outcomes(plan, turns)

    def where(plays: list[tuple[int, int]], rest: Plan | None) -> Plan | None:
        return trimmed(follower, rest, follower.live(turn for seen in plays for turn in reached[seen]))

    usual = [seen for seen in reached if not any(case.matches(seen) for case in plan.cases)]
    cases = (
        Case(case.conditions, where(list(filter(case.matches, reached)), case.plan)) for case in plan.cases
    )
    shorter = Plan(
        plan.step,
        plan.replies,
        tuple(cases),
        *(
            where([seen for seen in usual if plan.by_default(seen) == rest], rest)
            for rest in (plan.then, plan.held, plan.lost)
        ),
    )
    return plan if shorter == plan else trimmed(follower, shorter, turns)


def spelt_out(follower: Follower, plan: Plan | None) -> Plan | None:
    """Where the main line is only to play from the top, a book still says "cash the ace and king"."""
    start = follower.solver.start
    is_sure = follower.solver.layouts.value(follower.need).denominator == 1
    if (
        plan is None
        and is_sure
        and not start.limits.counts_entries
        and follower.works_regardless(None, start)
    ):
        return None
    return _spelt_out(follower, plan, frozenset([start]), start, 0)


def _spelt_out(
    follower: Follower, plan: Plan | None, turns: frozenset[Turn], expected: Turn, number: int
) -> Plan | None:
    if plan is None and number < _MOST_ROUNDS_SPELT_OUT and expected in turns:
        steps = (Plan(step) for step in _worth_naming(follower, expected, number))
        plan = next((step for step in steps if follower.works_in(step, turns)), None)
    if plan is None or plan.held or plan.lost:
        return plan
    if plan.step.kind not in WINNERS:
        return _with_second_round(follower, plan, turns) if number == 0 else plan
    reached, from_expected = outcomes(plan, turns), outcomes(plan, [expected])
    usual = [seen for seen in reached if not any(case.matches(seen) for case in plan.cases)]
    plays = [seen for seen in usual if seen in from_expected]
    if not plays:
        return plan
    quietest = min(map(loudness, plays))
    expected = most_ordinary(from_expected[seen][0] for seen in plays if loudness(seen) == quietest)
    turns = follower.live(turn for seen in usual for turn in reached[seen])
    return plan._replace(then=_spelt_out(follower, plan.then, turns, expected, number + 1))


def _with_second_round(follower: Follower, plan: Plan, turns: frozenset[Turn]) -> Plan:
    """Playing from the top would do, but a book leads towards KQJxx again, and names a card to unblock."""
    reached = follower.routes(plan, turns).get(None)
    if plan != Plan(plan.step) or not reached:
        return plan
    turn = most_ordinary(reached)
    steps = [step for step in all_steps(turn) if step[:2] == plan.step[:2] and step.kind is Kind.TOWARDS]
    steps += [] if turn.is_over else [step for step in steps_from_the_top(turn) if _is_an_unblock(turn, step)]
    longer = (plan._replace(then=Plan(step)) for step in steps)
    return next((each for each in longer if follower.works_in(each, turns)), plan)


def _is_an_unblock(turn: Turn, step: Step) -> bool:
    return len(turn.hand(step.leader)) == 1 and TEN <= step.lead < max(turn.north + turn.south)


def _worth_naming(follower: Follower, turn: Turn, number: int) -> list[Step]:
    """The second round, a refusal to finesse, and a round on which a show-out would matter."""
    top, steps = steps_from_the_top(turn)[0], all_steps(turn)
    show_out_matters = not follower.works_regardless(None, turn)
    if turn.limits.counts_entries and (top.kind in WINNERS or not number):
        # With entries to count, it must be clear which hand leads, until only the one on lead has cards.
        is_running = number and not (turn.north and turn.south) and not turn.limits.costs_an_entry(top.leader)
        return [] if is_running else [top]
    if number < 2 and _is_an_unblock(turn, top):
        return [top]
    if top.kind in WINNERS:
        return [top] if number == 1 or could_finesse(turn) or show_out_matters else []
    towards = [step for step in steps if step.kind is Kind.TOWARDS and step.card >= TEN]
    return towards if number == 1 or show_out_matters else []
