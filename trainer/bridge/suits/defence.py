"""Defenders who see all the cards and leave declarer as much to guess as they can."""

from functools import partial, reduce
from operator import and_

from trainer.bridge.suits.cards import NO_CARD, WEST, Card
from trainer.bridge.suits.fronts import ceiling_of
from trainer.bridge.suits.layouts import Layouts
from trainer.bridge.suits.solver import Solver
from trainer.bridge.suits.turn import Turn


def cards_held(layouts: Layouts, turn: Turn, layout: int) -> list[Card]:
    """The groups from which the defender to play still has a card, lowest first."""
    with_west = layouts.west_cards[layout - turn.west_played]
    if turn.seat == WEST:
        held = [card for card in turn.unseen.groups if card in with_west]
    else:
        held = [card for card in turn.unseen.groups if turn.unseen.cards.count(card) > with_west.count(card)]
    return held or [NO_CARD]


def defend(solver: Solver, turn: Turn, layout: int) -> Card:
    """The card that holds a declarer who guesses right to fewest tricks, then one who guesses wrong."""
    cards = cards_held(solver.layouts, turn, layout)
    return min(cards, key=partial(_tricks_after, solver, turn, layout)) if len(cards) > 1 else cards[0]


def defend_in_format_1(solver: Solver, turn: Turn, layout: int) -> Card:
    """Never change this: an attempt of format 1 holds only declarer's cards, and reopens by this rule."""
    cards = cards_held(solver.layouts, turn, layout)
    return min(cards, key=lambda card: (_tricks_after(solver, turn, layout, card), card))


def _tricks_after(solver: Solver, turn: Turn, layout: int, card: Card) -> tuple[int, int]:
    """The most and the fewest that declarer takes in this layout, over all his sensible lines."""
    options = solver.branch(turn.after(card))
    best = ceiling_of([option.ceiling for option in options])
    lines = [line for option in options for front in ([option.ceiling], *option.fronts) for line in front]
    return solver.layouts.tricks(best, layout), solver.layouts.tricks(reduce(and_, lines), layout)
