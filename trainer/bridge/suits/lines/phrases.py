"""The words for one step, for a few in a row, and for the cards that a defender may play."""

import re
from collections.abc import Collection, Sequence

from trainer.bridge.suits.cards import NEXT_SEAT, SEAT_NAMES, TEN, Card, card_of, rank_of
from trainer.bridge.suits.holding import rank_name
from trainer.bridge.suits.layouts import Layouts
from trainer.bridge.suits.lines.steps import Kind, Step
from trainer.english import listed

ROUNDS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh"),
    *("eighth", "ninth", "tenth", "eleventh", "twelfth", "thirteenth"),
)
FROM_THE_TOP = "play from the top"
TOP_HONOURS = "cash the top honours"
DUCK_A_ROUND = "duck a round"

_CASH = "cash the "
_STEPS = {
    Kind.CASH: _CASH + "{card}",
    Kind.TO_WINNER: "lead low to the {card}",
    Kind.FINESSE: "finesse the {card}",
    Kind.TOWARDS: "lead towards the {card}",
    Kind.RUN: "run the {card}",
    Kind.FORCE: "lead the {card}",
    Kind.DUCK: "lead low from {leader} and duck",
    Kind.COVER: "lead low from {leader} and just cover {second}'s card",
    Kind.LEAD_LOW: "lead low",
    Kind.OVERTAKE: "lead the {lead} to the {card}",
    Kind.OVERTAKE_HONOUR: "lead the {lead} and overtake with the {card}",
}


def card_name(card: Card) -> str:
    return rank_name(rank_of(card))


def step_in_words(step: Step) -> str:
    lead, card = (card_name(card) if card else "" for card in (step.lead, step.card))
    leader, second = SEAT_NAMES[step.leader], SEAT_NAMES[NEXT_SEAT[step.leader]]
    words = _STEPS[step.kind].format(lead=lead, card=card, leader=leader, second=second)
    return f"{words} (unblock the {card_name(step.third)})" if step.unblocks else words


def in_ing(step: Step) -> str:
    """Such as "running the jack"."""
    verb, rest = (DUCK_A_ROUND if step.kind is Kind.DUCK else step_in_words(step)).split(" ", 1)
    return f"{ {'finesse': 'finess', 'run': 'runn'}.get(verb, verb) }ing {rest}"


def with_crossing(words: str, seat: str, is_back: bool) -> str:
    """A step for which an entry is spent."""
    name = SEAT_NAMES[seat]
    words = words.replace(f"lead low from {name} and duck", DUCK_A_ROUND).replace(f" from {name}", "")
    return f"cross {'back ' if is_back else ''}to {name} and {words}"


def in_turn(phrases: Sequence[str]) -> str:
    """Steps one after another: "cash the ace and king, then finesse the ten"."""
    parts: list[str] = []
    winners: list[str] = []
    for before, phrase in zip(("", *phrases), phrases, strict=False):
        if phrase.startswith(_CASH) and "(" not in phrase:
            winners.append(phrase.removeprefix(_CASH))
            parts[len(parts) - (len(winners) > 1) :] = [_CASH + listed(winners)]
            continue
        winners = []
        if phrase == before:
            phrase = "duck another" if phrase == DUCK_A_ROUND else f"{phrase} again"
        parts.append(phrase)
    *first, last = parts
    return f"{', '.join(first)}, then {last}" if first else last


def in_order_cashed(winners: str) -> str:
    """Where the winners are in different hands, their order is the point: "cash the king, then the ace"."""
    return re.sub(
        rf"^({_CASH}\w+(?:, \w+)*) and (\w+)$",
        lambda m: f"{m[1].replace(', ', ' and ')}, then the {m[2]}",
        winners,
    )


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def cards_in_words(layouts: Layouts, cards: Collection[Card], among: Collection[Card]) -> str:
    """Some of the cards that a defender might play: "the queen or jack", "an honour"."""
    ranks, possible = (
        "".join(group.ranks for group in layouts.groups if group.card in some) for some in (cards, among)
    )
    names = [rank_name(rank) for rank in ranks]
    if len(ranks) > 2 and list(ranks) == [rank for rank in possible if card_of(rank) >= TEN]:
        return "an honour"
    if len(ranks) > 2 and possible.endswith(ranks):
        return f"the {names[0]} or lower"
    if len(ranks) > 3 and possible.startswith(ranks):
        return f"the {names[-1]} or higher"
    return f"the {listed(names, 'or')}"
