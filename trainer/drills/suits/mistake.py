"""The first play that cost: what should have been played instead, and why."""

from trainer.bridge.suits.cards import NO_CARD, PARTNER, SEAT_NAMES, card_of, rank_of
from trainer.bridge.suits.holding import rank_name
from trainer.bridge.suits.lines.phrases import sentence
from trainer.bridge.suits.lines.steps import Kind, is_honour, is_winner
from trainer.drills.suits.card_play import CardPlay, Decision
from trainer.drills.suits.card_words import better_play, on_its_round, playing, playing_the_trick
from trainer.drills.suits.entry_faults import OneMoreEntry, entry_fault, wasted_entry
from trainer.drills.suits.gains import Gains
from trainer.drills.suits.grading import grade_play
from trainer.explain.figures import winner
from trainer.explain.suits.ideas.point import Point
from trainer.learning.verdict import Verdict


def the_mistake(attempt: CardPlay) -> Point:
    first, *later = (decision for decision in attempt.decisions if decision.cost)
    if (departure := _earlier_departure(attempt, first)) and departure.round == first.round:
        first = departure if attempt.step_taken(first) else first
    # A lead and the card that it was led towards are one play.
    trick = [each for each in attempt.decisions if each.round == first.round]
    last = trick[-1] if attempt.step_taken(first) else first
    later = [each for each in later if each.place > last.place]
    one_more = OneMoreEntry(attempt, last)
    wasted = wasted_entry(attempt, first, one_more)
    play = playing_the_trick(attempt, first)
    play = f"crossing to {wasted} and {play.removesuffix(f' from {wasted}')}" if wasted else play
    verdict = (
        "not quite best"
        if grade_play(attempt).verdict is Verdict.CLOSE
        else f"the {'first ' * bool(later)}mistake"
    )
    lacking = one_more.would_save(last)
    gains = Gains(attempt, first, last, is_of_entries=bool(wasted or lacking))
    why = gains.why("" if wasted else entry_fault(attempt, first, lacking))
    seen = _what_was_seen(attempt, first)
    play = f"once {seen}, {play}" if seen else play
    sentences = [
        sentence(
            f"{play} {on_its_round(first)} was {verdict}" + ": you need that entry later" * bool(wasted)
        ),
        *why,
        sentence(_correction(attempt, first)),
        "" if wasted else gains.ledger(),
    ]
    if worst := max(later, key=lambda decision: decision.cost, default=None):
        more = attempt.key.goal.loss(float(worst.cost))
        play = f"after that, {playing(worst, worst.card)} {on_its_round(worst)}"
        if worst.round == first.round:
            play = f"playing the {rank_name(rank_of(worst.card))} to the same trick"
        sentences.append(sentence(f"{play} cost a further {more}"))
    return (gains.fault or Point(""))._replace(words=" ".join(filter(None, sentences)))


def _correction(attempt: CardPlay, decision: Decision) -> str:
    better = better_play(attempt, decision)
    if departure := _earlier_departure(attempt, decision):
        return f"after {playing(departure, departure.card)}, {better}: that is as good as the line given"
    for step in attempt.nearest_best().line.steps[decision.round - 1 :][:1]:
        if step.kind is Kind.CASH and step.card == attempt.advice(decision).card:
            better = better.replace("go up with", "cash")
    return f"{better} instead"


def _earlier_departure(attempt: CardPlay, decision: Decision) -> Decision | None:
    """Where you left the line at no cost, if the right card is therefore not the one that it names."""
    best, turn, advice = attempt.nearest_best(), decision.before.turn, attempt.advice(decision)
    departure = attempt.departure(best)
    if not departure or departure.place >= decision.place:
        return None
    if {departure.card, advice.card} <= best.line.first_winners:
        return None  # The same winners, in another order.
    for step in best.line.steps[decision.round - 1 :][:1]:
        if step.kind is Kind.DUCK and advice.card < max(turn.trick, default=NO_CARD):
            return None
        if step.card == (advice.step.card if advice.step else advice.card):
            return None
    return departure if departure.round == decision.round else attempt.other_way(best)


def _what_was_seen(attempt: CardPlay, decision: Decision) -> str:
    """The defender's play that should have guided the card."""
    turn, layouts, advice = decision.before.turn, attempt.solver.layouts, attempt.advice(decision)
    *earlier, this = attempt.tricks()[: decision.round]
    second = turn.trick[1] if turn.trick else NO_CARD
    if second > min(decision.card, advice.card) and is_honour(layouts, second) and this[1].rank:
        return f"{SEAT_NAMES[this[1].seat]} had played the {rank_name(this[1].rank)}"
    if turn.void and turn.unseen.cards:
        return (
            f"{SEAT_NAMES[turn.void]} had shown out and marked {SEAT_NAMES[PARTNER[turn.void]]} with the rest"
        )
    is_changed = advice.is_exception and not is_winner(turn, advice.card)
    for card in earlier[-1][1::2] if earlier and is_changed else ():
        is_an_honour = card.rank and is_honour(layouts, layouts.group_of(card_of(card.rank)).card)
        if card.rank and is_an_honour and card != winner(earlier[-1]):
            who, name = SEAT_NAMES[card.seat], rank_name(card.rank)
            is_split = card == earlier[-1][1] and earlier[-1][0] != winner(earlier[-1])
            return f"{who} had played the {name}" if is_split else f"{who}'s {name} had fallen"
    return ""
