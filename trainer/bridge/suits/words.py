"""A plan in the words of a bridge book."""

from collections.abc import Sequence
from itertools import groupby

from trainer.bridge.suits.cards import NEXT_SEAT, NORTH, SEAT_NAMES, TEN, Card, card_of, hand_of, rank_of
from trainer.bridge.suits.holding import rank_name
from trainer.bridge.suits.layouts import Layouts
from trainer.bridge.suits.plan import Switch
from trainer.bridge.suits.planning import RARE, Line
from trainer.bridge.suits.solver import Target
from trainer.bridge.suits.steps import Kind, Step
from trainer.english import count_of, listed

_ROUNDS = ("first", "second", "third", "fourth")
_PHRASES = {
    Kind.CASH: "cash the {card}",
    Kind.TO_WINNER: "lead low to the {card}",
    Kind.FINESSE: "finesse the {card}",
    Kind.TOWARDS: "lead towards the {card}",
    Kind.RUN: "run the {card}",
    Kind.FORCE: "lead the {card}",
    Kind.DUCK: "lead low from {leader} and duck",
    Kind.LEAD_LOW: "lead low",
    Kind.OVERTAKE: "lead the {lead} to the {card}",
}


def line_in_words(line: Line, layouts: Layouts) -> str:
    """The main line, and its switches in at most two more sentences."""
    rounds = list(line.plan.rounds())
    switches = [(number, switch) for number, plan in enumerate(rounds) for switch in plan.switches]
    half = (len(switches) + 1) // 2
    sentences = [steps_in_words(line.plan.steps)]
    for together in filter(None, (switches[:half], switches[half:])):
        clauses: list[str] = []
        for number, switch in together:
            is_clear = len(rounds) == 1 or (clauses and number == together[0][0])
            when = "" if is_clear else f" on the {_ROUNDS[number]} round"
            clauses.append(
                f"if {_condition(switch, layouts)}{when}, {_response(switch, rounds[number].step, layouts)}"
            )
        sentences.append("; ".join(clauses))
    if line.left_out:
        sentences[-1] += " (rare cases left out)" if line.left_out <= RARE else " (some cases left out)"
    return " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences)


def steps_in_words(steps: Sequence[Step]) -> str:
    phrases = []
    for kind, alike in groupby(steps, key=lambda step: step.kind):
        run = list(alike)
        if kind is Kind.CASH:
            phrases.append(f"cash the {listed(card_name(step.card) for step in run)}")
        else:
            phrases += [_phrase(run[0]), *map(_repeat, run[1:], run)]
    return ", then ".join(phrases) if len(phrases) < 3 else f"{', '.join(phrases[:-1])}, then {phrases[-1]}"


def tricks_in_words(target: Target) -> str:
    return "most tricks" if target is None else count_of(target, "trick")


def card_name(card: Card) -> str:
    return rank_name(rank_of(card))


def _phrase(step: Step) -> str:
    lead, card = (card_name(card) if card else "" for card in (step.lead, step.card))
    return _PHRASES[step.kind].format(lead=lead, card=card, leader=SEAT_NAMES[step.leader])


def _repeat(step: Step, previous: Step) -> str:
    """A step of the same kind as the one before it."""
    if step == previous:
        return "duck again" if step.kind is Kind.DUCK else f"{_phrase(step)} again"
    return _phrase(step)


def _condition(switch: Switch, layouts: Layouts) -> str:
    who = SEAT_NAMES[switch.seats] if len(switch.seats) == 1 else "either defender"
    ranks = [rank for group in layouts.groups if group.card in switch.cards for rank in group.ranks]
    return f"{who} plays {_cards(ranks, layouts.holding.missing)}"


def _cards(ranks: list[str], missing: str) -> str:
    names = [rank_name(rank) for rank in ranks]
    if len(ranks) > 2 and ranks == [rank for rank in missing if card_of(rank) >= TEN]:
        return "an honour"
    if len(ranks) > 2 and missing.endswith("".join(ranks)):
        return f"the {names[0]} or lower"
    if len(ranks) > 2 and missing.startswith("".join(ranks)):
        return f"the {names[-1]} or higher"
    return f"the {listed(names, 'or')}"


def _response(switch: Switch, step: Step, layouts: Layouts) -> str:
    """What third hand does, if that needs saying, and how the play goes on."""
    holding = layouts.holding
    partner = hand_of(holding.south if step.leader == NORTH else holding.north)
    steps = switch.plan.steps if switch.plan else []
    if switch.reply:
        ducks = switch.reply == partner[0] and switch.reply < min(switch.cards)
        reply = "play low" if ducks else f"play the {card_name(switch.reply)}"
        return f"{reply}, then {steps_in_words(steps)}" if steps else reply
    is_covered = step.card < min(switch.cards) and max(switch.cards) < max(partner, default=0)
    if switch.seats == NEXT_SEAT[step.leader] and is_covered and step.kind is not Kind.DUCK:
        return f"cover, then {steps_in_words(steps)}"
    return steps_in_words(steps) + (" next" if len(steps) == 1 else "")
