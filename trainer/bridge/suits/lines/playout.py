"""A line played card by card."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from trainer.bridge.suits.cards import NO_CARD, Card
from trainer.bridge.suits.defence import cards_held
from trainer.bridge.suits.fronts import winning_card
from trainer.bridge.suits.layouts import Results
from trainer.bridge.suits.lines.plan import Plan
from trainer.bridge.suits.lines.steps import Step, all_steps, as_played, steps_from_the_top
from trainer.bridge.suits.solver import Solver, Target
from trainer.bridge.suits.turn import Turn


class Moment(NamedTuple):
    turn: Turn
    plan: Plan | None
    """What is left of it."""


class Declarer:
    """Plays for a line's results: by its plan where that is enough, and elsewhere as the solver would."""

    def __init__(
        self,
        solver: Solver,
        target: Target,
        results: Results,
        plan: Plan | None = None,
        chosen: Mapping[Turn, Card] | None = None,
    ) -> None:
        """`chosen` holds cards that a player has really played, and the turns at which he played them."""
        self.start = Moment(solver.start, plan)
        self._solver = solver
        self._target = target
        self._need = results & solver.wanted(target)
        self._chosen = chosen or {}
        self._known: dict[Moment, tuple[Card, Moment]] = {}

    def play(self, moment: Moment) -> tuple[Card, Moment]:
        if moment not in self._known:
            turn = moment.turn
            card, plan = self._intended(moment)
            if card is None or not self._solver.can_achieve(turn.after(card), self._need):
                card, plan = sound_card(self._solver, turn, self._need), None
            self._known[moment] = card, Moment(turn.after(card), plan)
        return self._known[moment]

    def see(self, moment: Moment, card: Card) -> Moment:
        """A defender plays this card."""
        turn, plan = moment
        if plan and len(turn.trick) == 3:
            plan = plan.after((turn.trick[1], card))[0]
        return Moment(turn.after(card), plan if card != NO_CARD else None)

    def against_best_defence(self, layout: int) -> list[Card]:
        """Every card of the suit. The defenders play naturally unless a false card does better."""
        layouts = self._solver.layouts
        enough = layouts.tricks(self._need, layout)
        if self._target is not None:
            enough = layouts.holding.rounds if enough else self._target - 1
        return self._defend(self.start, layout, enough)[1]

    def _defend(self, moment: Moment, layout: int, enough: int) -> tuple[int, list[Card]]:
        """The fewest tricks, or as soon as they are few enough, and the cards that lead to them."""
        turn = moment.turn
        if turn.is_over:
            return turn.won, []
        if turn.is_declarers:
            card, after = self.play(moment)
            tricks, cards = self._defend(after, layout, enough)
            return tricks, [card, *cards]
        outcomes = []
        for card in _natural_order(turn, cards_held(self._solver.layouts, turn, layout)):
            tricks, cards = self._defend(self.see(moment, card), layout, enough)
            outcomes.append((tricks, [card, *cards]))
            if tricks <= enough:
                break
        return min(outcomes, key=lambda outcome: outcome[0])

    def _intended(self, moment: Moment) -> tuple[Card | None, Plan | None]:
        turn, plan = moment
        if turn in self._chosen or plan is None:
            return self._chosen.get(turn), None
        if turn.trick:
            return plan.reply(turn), plan
        led = plan.step.lead_at(turn)
        return (led, plan) if led in turn.legal_cards() else (None, None)


def sound_card(solver: Solver, turn: Turn, need: Results) -> Card:
    """A card that keeps what is needed and as much besides as it can: a top winner, or else the lowest."""
    cards = solver.choices(turn)
    top = max(turn.north + turn.south, default=NO_CARD)
    if not turn.trick and top > max(turn.unseen.cards, default=NO_CARD):
        cards.insert(0, top if turn.limits.is_free else steps_from_the_top(turn)[0].lead_at(turn))
    if len(cards) == 1 or (turn.limits.is_free and not (turn.unseen.cards or turn.trick)):
        return cards[0]
    aim = solver.most_keeping(turn, need)
    return next(card for card in cards if solver.can_achieve(turn.after(card), aim))


def sound_step(solver: Solver, turn: Turn, need: Results, led: Card, plan: Plan | None) -> Step | None:
    """The plan's step, or else the most natural one with this lead that keeps what is needed."""
    if plan:
        return as_played(plan.step, [turn])
    for step in all_steps(turn):
        if (lead := step.lead_at(turn)) in turn.equals(led):
            played = turn.after(lead)
            played = played.after(played.legal_cards()[0])
            if solver.can_achieve(played.after(Plan(step).reply(played)), need):
                return step
    return None


def _natural_order(turn: Turn, cards: list[Card]) -> list[Card]:
    """Second hand low; fourth hand wins as cheaply as he can."""
    winning = winning_card(*turn.trick) if len(turn.trick) == 3 else NO_CARD
    return sorted(cards, key=lambda card: card < winning)
