"""The explanation of a suit played card by card."""

from itertools import takewhile

from trainer.bridge.suits.cards import SEAT_NAMES, Card, rank_of
from trainer.bridge.suits.holding import in_order, local_ranks
from trainer.bridge.suits.words import card_name, steps_in_words
from trainer.drills.suits.card_play import CardPlay, Decision
from trainer.drills.suits.explain import background, best_line_and_worth
from trainer.explain.figures import Explanation, Paragraph, Section, Table
from trainer.explain.suits.comparison import Comparison, Contender, side_by_side

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"


def explain_play(attempt: CardPlay, language: str) -> Explanation:
    key = attempt.key
    contenders = [key.best.named("Best")]
    if attempt.cost:
        contenders.append(_your_line(attempt))
    elif key.lines[1:]:
        contenders.append(key.lines[1].named("Other"))
    comparison = Comparison(attempt.solver, key.goal, contenders, language)
    against = comparison.in_a_sentence("yours" if attempt.cost else "the other line", subject="The best line")
    reason = [best_line_and_worth(key, is_named_already=bool(attempt.cost))]
    reason.append(_departure(attempt) if attempt.cost else _other_way(attempt))
    why = (
        *_missed_chances(attempt),
        *side_by_side(key.goal, contenders),
        *([Paragraph(against)] if against else []),
        *comparison.differences(),
        *background(key),
    )
    sections = (
        Section("Why", why),
        Section("Your cards", (_prices(attempt, language),), detail=True),
        comparison.all_layouts(),
        comparison.replay((in_order(attempt.west), in_order(attempt.east))),
    )
    return Explanation(" ".join(filter(None, reason)), sections, attempt.diagram(all_hands=True))


def _your_line(attempt: CardPlay) -> Contender:
    played = steps_in_words(attempt.steps())
    words = f"{played[0].upper()}{played[1:]}. (The figure assumes best play against other cards.)"
    chosen = {decision.before.turn: decision.card for decision in attempt.decisions}
    return Contender("Yours", words, float(attempt.play.value), attempt.play.results, chosen=chosen)


def _departure(attempt: CardPlay) -> str:
    """The first card that cost anything."""
    decision = next(decision for decision in attempt.decisions if decision.cost)
    goal = attempt.key.goal
    better = _playing(decision, decision.best_card).partition(" ")[2]
    sentence = (
        f"You left it on the {_round(decision)} round by {_playing(decision, decision.card)} instead of "
        f"{better}, which cost {goal.loss(float(decision.cost))}"
    )
    if decision.before.chance_of_cards_seen < 0.9:
        sentence += f" ({goal.loss(_cost_given_the_cards_seen(decision))} given the cards you had seen)"
    later = attempt.cost - decision.cost
    return f"{sentence}. Later cards cost {goal.loss(float(later))} more." if later else f"{sentence}."


def _other_way(attempt: CardPlay) -> str:
    start = attempt.solver.start
    played, planned = (
        (step.leader, start.unseen.levels[step.card])
        for step in (attempt.steps()[0], attempt.key.best.line.plan.step)
    )
    return "Your way does just as well." if played != planned else ""


def _missed_chances(attempt: CardPlay) -> list[Paragraph]:
    """Cards that cost nothing only because a better defence would have beaten every line."""
    return [
        Paragraph(
            f"On the {_round(decision)} round a defender's error gave you a chance: "
            f"{_playing(decision, safe)} was right however the cards lay, and "
            f"{_playing(decision, decision.card)} was not. It is not charged, because your line would have "
            "lost those layouts to best defence.",
            warning=True,
        )
        for decision in takewhile(lambda decision: not decision.cost, attempt.decisions)
        if (safe := decision.before.card_without_risk(decision.card))
    ][:1]


def _prices(attempt: CardPlay, language: str) -> Table:
    goal = attempt.key.goal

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
        for decision in attempt.decisions
    )
    unit = "tricks" if goal.target is None else "percentage points"
    note = (
        f"Costs are in {unit}. They add up to your line's loss, whichever way the cards lay this time. "
        '"Here" counts only the layouts that fitted the cards you had seen.'
    )
    marked = tuple(row for row, decision in enumerate(attempt.decisions) if decision.cost)
    return Table("", ("Trick", "You", "Better", "Cost", "Here"), rows, marked, note)


def _cost_given_the_cards_seen(decision: Decision) -> float:
    return float(decision.cost / decision.before.chance_of_cards_seen)


def _round(decision: Decision) -> str:
    return _ORDINALS.split()[decision.round - 1]


def _playing(decision: Decision, card: Card) -> str:
    turn = decision.before.turn
    if turn.trick:
        return f"playing the {card_name(card)}"
    return f"leading {SEAT_NAMES[turn.seat_of(card)]}'s {card_name(card)}"
