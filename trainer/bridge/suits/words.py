"""A plan in the words of a bridge book."""

from collections.abc import Sequence
from itertools import groupby

from trainer.bridge.suits.cards import NEXT_SEAT, NORTH, SEAT_NAMES, TEN, Card, card_of, hand_of, rank_of
from trainer.bridge.suits.holding import rank_name
from trainer.bridge.suits.layouts import Layouts
from trainer.bridge.suits.plan import Switch
from trainer.bridge.suits.planning import RARE, Line
from trainer.bridge.suits.solver import Solver, Target
from trainer.bridge.suits.steps import Kind, Step
from trainer.bridge.suits.trivial import plain_words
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
    Kind.COVER: "lead low from {leader} and cover cheaply",
    Kind.LEAD_LOW: "lead low",
    Kind.OVERTAKE: "lead the {lead} to the {card}",
}


def line_in_words(solver: Solver, target: Target, line: Line) -> str:
    """The main line, and its switches in at most two more sentences."""
    layouts = solver.layouts
    plain = plain_words(solver, target)
    if plain and layouts.value(line.results & solver.wanted(target)) == solver.value(target):
        return plain
    rounds = list(line.plan.rounds())
    switches = [(number, switch) for number, plan in enumerate(rounds) for switch in plan.switches]
    half = (len(switches) + 1) // 2
    sentences = [steps_in_words(line.plan.steps)]
    for together in filter(None, (switches[:half], switches[half:])):
        clauses: list[str] = []
        for number, switch in together:
            is_clear = len(rounds) == 1 or (clauses and number == together[0][0])
            when = "" if is_clear else f" on the {_ROUNDS[number]} round"
            step = rounds[number].step
            clauses.append(
                f"if {_condition(switch, step, layouts)}{when}, {_response(switch, step, layouts)}"
            )
        sentences.append("; ".join(clauses))
    if line.left_out:
        sentences[-1] += " (rare cases left out)" if line.left_out <= RARE else " (some cases left out)"
    elif not switches and len(rounds) == 1 and _stops_short(solver, target, line.plan.step):
        sentences[-1] += "; the rest plays itself"
    return " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences)


def steps_in_words(steps: Sequence[Step], first: str = "") -> str:
    phrases = [first] if first else []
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


def _stops_short(solver: Solver, target: Target, only_step: Step) -> bool:
    """Whether a reader would wonder where the other tricks are to come from."""
    return not only_step.card or (target != 1 and solver.holding.rounds > 2)


def _phrase(step: Step) -> str:
    lead, card = (card_name(card) if card else "" for card in (step.lead, step.card))
    return _PHRASES[step.kind].format(lead=lead, card=card, leader=SEAT_NAMES[step.leader])


def _repeat(step: Step, previous: Step) -> str:
    """A step of the same kind as the one before it."""
    if step == previous:
        return "duck again" if step.kind is Kind.DUCK else f"{_phrase(step)} again"
    return _phrase(step)


def _condition(switch: Switch, step: Step, layouts: Layouts) -> str:
    who = SEAT_NAMES[switch.seats] if len(switch.seats) == 1 else "either defender"
    ranks = [rank for group in layouts.groups if group.card in switch.cards for rank in group.ranks]
    verb = "drops" if step.kind is Kind.CASH and min(switch.cards) >= TEN else "plays"
    return f"{who} {verb} {_cards(ranks, layouts.holding.missing)}"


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
        return steps_in_words(steps, first=reply)
    is_covered = step.card < min(switch.cards) and max(switch.cards) < max(partner, default=0)
    if switch.seats == NEXT_SEAT[step.leader] and is_covered and step.kind is not Kind.DUCK:
        return steps_in_words(steps, first="cover")
    return steps_in_words(steps) + (" next" if len(steps) == 1 else "")
