"""The explanation of a suit played card by card: its reason, each card's price, and the part of luck."""

from itertools import takewhile

from trainer.bridge.suits.cards import SEAT_NAMES, TEN, Card, card_of, rank_of
from trainer.bridge.suits.holding import in_order, local_ranks, rank_name
from trainer.bridge.suits.lines.phrases import sentence
from trainer.bridge.suits.lines.steps import EIGHT, is_honour
from trainer.drills.suits.answer_key import Candidate
from trainer.drills.suits.card_play import CardPlay, Decision
from trainer.drills.suits.card_words import on_its_round, playing
from trainer.drills.suits.clues import bears_on_the_clues, clues, scoring
from trainer.drills.suits.explain import (
    background,
    for_goal,
    idea_and_worth,
    tempting_line,
    why_it_works,
)
from trainer.drills.suits.mistake import the_mistake
from trainer.explain.figures import Explanation, Paragraph, Section, Table
from trainer.explain.suits.comparison import Comparison, Contender


def explain_play(attempt: CardPlay, language: str, names_the_goal: bool = False) -> Explanation:
    """The goal is named where the verdict gives a line for each of two."""
    key, best = attempt.key, attempt.nearest_best()
    contenders = [best.named("Best")]

    def of_this_goal(*sentences: str) -> str:
        text = " ".join(filter(None, sentences))
        return for_goal(key, text) if names_the_goal else text

    if attempt.cost:
        contenders.append(your_line(attempt))
        mistake, yours = the_mistake(attempt), contenders[-1].results
        now, later = (clues(key), []) if bears_on_the_clues(key, mistake, yours) else ([], clues(key))
        reason = of_this_goal(*now, scoring(key, yours), mistake.words, _luck_in_error(attempt))
        why = [Paragraph(of_this_goal(*later, idea_and_worth(key, best, fault=mistake)))]
    else:
        contenders += [rival.named("Other") for rival in key.lines[1:2]]
        own_way = _own_way(attempt, best)
        idea = why_it_works(key, best, "The line given" if own_way else "The line")
        reason = of_this_goal(idea, own_way, _bad_luck(attempt))
        # A line that begins like the rival can still be best. Faulting the rival would seem to fault you.
        fits_rival = any(_reads_as_played(attempt, rival) for rival in key.lines[1:2])
        why = [] if own_way or fits_rival else tempting_line(key, names_the_goal)
    comparison = Comparison(attempt.solver, key.goal, contenders, language, key.diagram())
    sections = (
        Section("Why", (*why, *background(key, best, names_the_goal))),
        Section("Your cards", (_prices(attempt, language), *_missed_chances(attempt)), detail=True),
        comparison.all_layouts(),
        comparison.replay((in_order(attempt.west), in_order(attempt.east))),
    )
    sections_said = tuple(section for section in sections if section.figures)
    return Explanation(reason, sections_said, attempt.diagram(all_hands=True))


def _own_way(attempt: CardPlay, best: Candidate) -> str:
    """Where you left the line at no cost."""
    if (decision := attempt.other_way(best)) is None:
        return ""
    turn = decision.before.turn
    if turn.trick and (not turn.trick[1] or is_honour(attempt.solver.layouts, turn.trick[1])):
        return ""  # Second hand's card had changed the trick.
    yours = f"{playing(decision, decision.card)} {on_its_round(decision)}"
    if decision.card in best.line.first_winners:
        return ""  # The same winners, in another order.
    if not attempt.step_taken(decision) and decision.card < EIGHT:
        return ""  # A discard or an honour hid what the low lead was meant for.
    if attempt.key.goal.target and not attempt.solver.fitting(turn, decision.before.results):
        return ""  # The goal was already out of reach, so no card could cost.
    if news := _news(attempt, decision):
        return sentence(f"once {news}, {yours} did no harm")
    if decision.round > 1:
        yours = f"given the cards seen, {yours}"
    return sentence(f"{yours} cost nothing, but the line given is the one to learn")


def _news(attempt: CardPlay, decision: Decision) -> str:
    """A show-out or a fallen honour before this trick, after which the line's next step may not matter."""
    for trick in attempt.tricks()[: decision.round - 1][::-1]:
        for card in trick[1::2]:
            if not card.rank:
                return f"{SEAT_NAMES[card.seat]} had shown out"
            if card_of(card.rank) >= TEN:
                return f"the {rank_name(card.rank)} had gone"
    return ""


def _reads_as_played(attempt: CardPlay, line: Candidate) -> bool:
    """Whether its steps name your cards. A defender's card can make a worse line's next step right."""
    return all(
        step.card in attempt.cards[start : start + 4]
        for step, start in zip(line.line.steps, range(0, len(attempt.cards), 4), strict=False)
    )


def your_line(attempt: CardPlay) -> Contender:
    """Your cards, and the best play against whatever else the defenders might have done."""
    chosen = {decision.before.turn: decision.card for decision in attempt.decisions}
    return Contender("Yours", attempt.play.nearest(attempt.nearest_best().line.results), chosen=chosen)


def _luck_in_error(attempt: CardPlay) -> str:
    yours, best = attempt.outcome, _best_outcome(attempt)
    if yours < best:
        return ""
    # After an equally good start, the play advised may fare differently from the line given.
    advice = attempt.advice(next(each for each in attempt.decisions if each.cost))
    advised = attempt.solver.layouts.tricks(advice.results, attempt.layout)
    if attempt.key.goal.target and not yours:
        return "" if advised else "This time the best line would have failed too."
    if attempt.solver.layouts.tricks(your_line(attempt).results, attempt.layout) < yours:
        punished = "both lines" if attempt.key.goal.target and not best else "your line"
        return f"You were lucky: a better defence would have beaten {punished} on these very cards."
    if yours > min(best, advised):
        return "You were lucky: this time your way did better."
    return "This time it happened to cost nothing."


def _bad_luck(attempt: CardPlay) -> str:
    if not attempt.key.goal.target or attempt.outcome:
        return ""
    if _best_outcome(attempt):
        return "You were unlucky: the line given is no better, but it would have worked this time."
    return "You were unlucky this time." if attempt.key.best.value > 0.5 else "This time the cards lay wrong."


def _best_outcome(attempt: CardPlay) -> int:
    """Of the line given, on the cards dealt and against best defence."""
    results = attempt.nearest_best().line.results & attempt.solver.wanted(attempt.key.goal.target)
    return attempt.solver.layouts.tricks(results, attempt.layout)


def _missed_chances(attempt: CardPlay) -> list[Paragraph]:
    """Cards that cost nothing only because a better defence would have beaten every line."""
    return [
        Paragraph(
            f"A defender's error gave you a chance {on_its_round(decision)}: "
            f"{playing(decision, safe)} was right however the cards lay, and "
            f"{playing(decision, decision.card)} was not. It is not charged, because your line would have "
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
        return goal.loss(cost).removesuffix(" tricks") if cost else "–"

    rows = tuple(
        (
            str(decision.round),
            card(decision, decision.card),
            card(decision, attempt.advice(decision).card) if decision.cost else "–",
            price(float(decision.cost)),
            price(float(decision.cost / decision.before.chance_of_cards_seen)),
        )
        for decision in attempt.decisions
    )
    unit = "tricks" if goal.target is None else "chance of success"
    note = f"Costs are in {unit}. They add up to your line's loss, whichever way the cards lay this time."
    note += " A card is charged only as a reply to the very cards that the defenders had played."
    headers: tuple[str, ...] = "Trick", "You", "Better", "Cost"
    if any(row[-1] != row[-2] for row in rows):
        headers += ("Here",)
        note += ' "Here" counts only the layouts that fitted the cards you had seen.'
    marked = tuple(row for row, decision in enumerate(attempt.decisions) if decision.cost)
    return Table("", headers, tuple(row[: len(headers)] for row in rows), marked, note)
