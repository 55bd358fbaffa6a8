"""The grade and the explanation of a suit played card by card."""

from itertools import takewhile

from trainer.bridge.suits.cards import SEAT_NAMES, Card, rank_of
from trainer.bridge.suits.holding import in_order, local_ranks
from trainer.bridge.suits.words import card_name, steps_in_words
from trainer.drills.contract import Grade
from trainer.drills.suits.card_play import Decision, Table
from trainer.drills.suits.explaining import (
    Comparison,
    Contender,
    background,
    best_line_and_worth,
    side_by_side,
)
from trainer.drills.suits.grading import CLOSE_COST, verdict_for
from trainer.explain import figures
from trainer.explain.figures import Explanation, Paragraph, Section

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"


def grade(table: Table) -> Grade:
    study, cost = table.study, float(table.cost)
    goal = study.goal
    verdict = verdict_for(cost, 0 < cost < CLOSE_COST and table.play.is_dominated())
    figures = f"{goal.figure(float(table.play.value))} against {goal.figure(study.best.value)}"
    headline = f"your line costs {goal.loss(cost)}: {figures}" if cost else ""
    step_costs = tuple(float(decision.cost) for decision in table.decisions)
    return Grade(verdict, cost, goal.unit, headline, study.best.words, step_costs)


def explain(table: Table, language: str) -> Explanation:
    study = table.study
    contenders = [Contender.of("Best", study.best)]
    if table.cost:
        contenders.append(_your_line(table))
    elif study.lines[1:]:
        contenders.append(Contender.of("Other", study.lines[1]))
    comparison = Comparison(table.solver, study.goal, contenders, language)
    against = comparison.in_a_sentence("yours" if table.cost else "the other line", subject="The best line")
    reason = [best_line_and_worth(study, is_named_already=bool(table.cost))]
    reason.append(_departure(table) if table.cost else _other_way(table))
    why = (
        *_gifts_spurned(table),
        *side_by_side(study.goal, contenders),
        *([Paragraph(against)] if against else []),
        *comparison.differences(),
        *background(study),
    )
    sections = (
        Section("Why", why),
        Section("Your cards", (_prices(table, language),)),
        comparison.all_layouts(),
        comparison.replay((in_order(table.west), in_order(table.east))),
    )
    return Explanation(" ".join(filter(None, reason)), sections, table.diagram(all_hands=True))


def _your_line(table: Table) -> Contender:
    played = steps_in_words(table.steps())
    words = f"{played[0].upper()}{played[1:]}. (The figure assumes best play against other cards.)"
    chosen = {decision.before.turn: decision.card for decision in table.decisions}
    return Contender("Yours", words, float(table.play.value), table.play.results, chosen=chosen)


def _departure(table: Table) -> str:
    """The first card that cost anything."""
    decision = next(decision for decision in table.decisions if decision.cost)
    goal = table.study.goal
    better = _playing(decision, decision.best_card).partition(" ")[2]
    sentence = (
        f"You left it on the {_round(decision)} round by {_playing(decision, decision.card)} instead of "
        f"{better}, which cost {goal.loss(float(decision.cost))}"
    )
    if decision.before.chance_of_cards_seen < 0.9:
        sentence += f" ({goal.loss(_cost_given_the_cards_seen(decision))} given the cards you had seen)"
    later = table.cost - decision.cost
    return f"{sentence}. Later cards cost {goal.loss(float(later))} more." if later else f"{sentence}."


def _other_way(table: Table) -> str:
    start = table.solver.start
    played, planned = (
        (step.leader, start.unseen.levels[step.card])
        for step in (table.steps()[0], table.study.best.line.plan.step)
    )
    return "Your way does just as well." if played != planned else ""


def _gifts_spurned(table: Table) -> list[Paragraph]:
    """Cards that cost nothing only because a better defence would have beaten every line."""
    return [
        Paragraph(
            f"On the {_round(decision)} round a defender's error gave you a chance: "
            f"{_playing(decision, safe)} was right however the cards lay, and "
            f"{_playing(decision, decision.card)} was not. It is not charged, because your line would have "
            "lost those layouts to best defence.",
            warning=True,
        )
        for decision in takewhile(lambda decision: not decision.cost, table.decisions)
        if (safe := decision.before.card_without_risk(decision.card))
    ][:1]


def _prices(table: Table, language: str) -> figures.Table:
    goal = table.study.goal

    def card(decision: Decision, card: Card) -> str:
        return f"{SEAT_NAMES[decision.before.turn.seat_of(card)]} {local_ranks(rank_of(card), language)}"

    def price(cost: float) -> str:
        return goal.loss(cost).rpartition(" ")[0] if cost else "–"

    rows = tuple(
        (
            str(decision.round),
            card(decision, decision.card),
            card(decision, decision.best_card) if decision.cost else "–",
            price(float(decision.cost)),
            price(_cost_given_the_cards_seen(decision)),
        )
        for decision in table.decisions
    )
    unit = "tricks" if goal.target is None else "percentage points"
    note = (
        f"Costs are in {unit}. They add up to your line's loss, whichever way the cards lay this time. "
        '"Here" counts only the layouts that fitted the cards you had seen.'
    )
    marked = tuple(row for row, decision in enumerate(table.decisions) if decision.cost)
    return figures.Table("", ("Trick", "You", "Better", "Cost", "Here"), rows, marked, note)


def _cost_given_the_cards_seen(decision: Decision) -> float:
    return float(decision.cost / decision.before.chance_of_cards_seen)


def _round(decision: Decision) -> str:
    return _ORDINALS.split()[decision.round - 1]


def _playing(decision: Decision, card: Card) -> str:
    turn = decision.before.turn
    if turn.trick:
        return f"playing the {card_name(card)}"
    return f"leading {SEAT_NAMES[turn.seat_of(card)]}'s {card_name(card)}"
