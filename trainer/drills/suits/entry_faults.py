"""What went wrong where entries are counted. They are blamed only if one more would have saved the play."""

from itertools import accumulate

from trainer.bridge.suits.cards import NORTH, PARTNER, SEAT_NAMES, SOUTH, TEN
from trainer.bridge.suits.lines.phrases import card_name
from trainer.bridge.suits.lines.steps import Kind
from trainer.bridge.suits.pricing import Play
from trainer.bridge.suits.solver import Solver
from trainer.drills.suits.card_play import CardPlay, Decision
from trainer.english import listed
from trainer.explain.suits.faults.leads import crashes


class OneMoreEntry:
    """The same cards, played with one more entry to either hand."""

    def __init__(self, attempt: CardPlay, last: Decision) -> None:
        self._attempt, key = attempt, attempt.key
        self._plays: dict[str, list[Play]] = {}
        """By hand: before each card, and after the last."""
        for seat in (NORTH, SOUTH):
            if (entries := key.conditions.entries(seat)) is not None:
                solver = Solver(key.holding, key.conditions.with_entries(seat, entries + 1))
                start = Play.begin(solver, key.goal.target, solver.best_line(key.goal.target))
                self._plays[seat] = list(
                    accumulate(attempt.cards[: last.place + 1], Play.after, initial=start)
                )

    def would_save(self, last: Decision) -> list[str]:
        """The hands with which the trick, up to this card, would have cost less than half as much."""
        start = self._attempt.lead_of(last).place
        cost = sum(each.cost for each in self._attempt.decisions if start <= each.place <= last.place)
        return [
            seat
            for seat, plays in self._plays.items()
            if 2 * (plays[start].value - plays[last.place + 1].value) < cost
        ]


def wasted_entry(attempt: CardPlay, decision: Decision, one_more: OneMoreEntry) -> str:
    """The hand that was crossed to, when the lead should have come from the other."""
    turn = decision.before.turn
    seat = turn.seat_of(decision.card)
    if (
        turn.trick
        or not turn.limits.costs_an_entry(seat)
        or turn.seat_of(attempt.advice(decision).card) == seat
    ):
        return ""
    return SEAT_NAMES[seat] * (seat in one_more.would_save(decision))


def entry_fault(attempt: CardPlay, first: Decision, lacking: list[str]) -> str:
    """Of this decision's trick."""
    lead = attempt.lead_of(first)
    before, (led, second, third, fourth) = lead.before.turn, attempt.cards[lead.place :][:4]
    long = max((NORTH, SOUTH), key=lambda seat: len(before.hand(seat)))
    owner, short, best = SEAT_NAMES[long], SEAT_NAMES[PARTNER[long]], max(led, second, third, fourth)
    advice = attempt.advice(first)
    if advice.step and advice.step.kind is Kind.RUN and before.seat_of(led) in lacking and third >= TEN:
        leader = SEAT_NAMES[advice.step.leader]
        return f"If the {card_name(third)} holds, you have no entry to {leader} for another lead."
    if long not in lacking:
        is_crashed = min(led, third) >= TEN and max(second, fourth) < min(led, third)
        return crashes(led, third).words if is_crashed and before.limits.counts_entries else ""
    left = [card for card in before.hand(PARTNER[long]) if card not in (led, third)]
    if best in before.hand(long) and left and all(card >= TEN for card in left):
        blocking = f"{listed(map(card_name, reversed(left)))} block{'s' * (len(left) == 1)}"
        return f"{short}'s {blocking} the suit now, and you are an entry short to get back to {owner}."
    if best in before.hand(PARTNER[long]) and not left:
        return f"That leaves the lead in {short} with no card to reach {owner}'s suit."
    is_a_duck = (
        advice.step.kind is Kind.DUCK
        if advice.step
        else advice.card < max(first.before.turn.trick, default=0)
    )
    return (
        f"You have a trick to lose, and must lose it while {short} still has a card to reach {owner}."
    ) * (is_a_duck and max(led, third) >= TEN)
