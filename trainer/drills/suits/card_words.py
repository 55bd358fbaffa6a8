"""One of declarer's decisions in words: what he played, and what he should have."""

from trainer.bridge.suits.cards import SEAT_NAMES, TEN, Card
from trainer.bridge.suits.lines.phrases import ROUNDS, card_name, in_ing, step_in_words, with_crossing
from trainer.bridge.suits.lines.steps import (
    EIGHT,
    FINESSES,
    Kind,
    Step,
    is_honour,
    is_winner,
    only_honour_opposite,
)
from trainer.drills.suits.card_play import CardPlay, Decision


def on_its_round(decision: Decision) -> str:
    return f"on the {ROUNDS[decision.round - 1]} round"


def playing(decision: Decision, card: Card) -> str:
    """Such as "finessing the jack"."""
    turn = decision.before.turn
    seat, name = turn.seat_of(card), card_name(card)
    is_low = card <= EIGHT and turn.hand(seat)[0] in turn.equals(card) and not is_winner(turn, card)
    if not turn.trick:
        if is_low:
            return f"leading low from {SEAT_NAMES[seat]}"
        return f"{'cashing' if is_winner(turn, card) else 'leading'} the {name}"
    led, second = turn.trick
    if card > led > second and is_winner(turn, led):
        return f"overtaking with the {name}"
    is_lowest = turn.hand(seat)[0] in turn.equals(card)
    if led > max(second, card, EIGHT - 1) and is_lowest and not is_winner(turn, led):
        return f"letting the {card_name(led)} run"
    is_finesse = second and max(led, second, EIGHT) < card and not is_winner(turn, card)
    if is_finesse and turn.hand(seat)[-1] not in turn.equals(card):
        return f"finessing the {name}"
    return "playing low" if is_low and card < max(led, second) else f"playing the {name}"


def playing_the_trick(attempt: CardPlay, decision: Decision) -> str:
    """A lead is named by what it was for, where second hand left that plain."""
    step = None if decision.before.turn.trick else attempt.step_taken(decision)
    if step and step.kind is Kind.TO_WINNER:
        return f"leading low to the {card_name(step.card)}"
    if step and step.kind in FINESSES and step.card > EIGHT:
        return in_ing(step)
    turn = decision.before.turn
    is_a_low_lead = not (step or turn.trick) and decision.card <= EIGHT
    honour = only_honour_opposite(turn, turn.seat_of(decision.card)) if is_a_low_lead else None
    # A player who put in a lower card, when it was not beaten, would not know the play by that name.
    if honour and max(attempt.cards[decision.place + 1 :][:2]) >= honour:
        return f"leading low to the {card_name(honour)}"
    return playing(decision, decision.card)


def better_play(attempt: CardPlay, decision: Decision) -> str:
    """Such as "go up with the king"."""
    turn, advice = decision.before.turn, attempt.advice(decision)
    if advice.step:
        return _better_lead(decision, advice.step)
    if not turn.trick:
        return f"lead {SEAT_NAMES[turn.seat_of(advice.card)]}'s {card_name(advice.card)}"
    if advice.card < max(turn.trick):
        return _playing_under(decision, advice.card)
    (led, second), card, name = turn.trick, advice.card, card_name(advice.card)
    if turn.limits.counts_entries and card > led > second and led >= TEN:
        return f"overtake with the {name}"
    if second > max(led, decision.card) and is_honour(attempt.solver.layouts, second):
        cheapest = card_name(min(each for each in turn.equals(card) if each > second))
        return f"{'win' if is_winner(turn, card) else 'cover'} it with the {cheapest}"
    if second and EIGHT <= card < turn.legal_cards()[-1] and not is_winner(turn, card):
        return f"finesse the {name}"
    return f"{'go up with' if card > decision.card and card >= TEN and second else 'play'} the {name}"


def _better_lead(decision: Decision, step: Step) -> str:
    turn, words = decision.before.turn, step_in_words(step)
    is_an_honour_led = decision.card > EIGHT and step.kind in (Kind.FINESSE, Kind.TOWARDS)
    is_alike = step.card == decision.card or turn.seat_of(decision.card) == step.leader
    if (is_an_honour_led and is_alike) or step.kind is Kind.TO_WINNER:
        words = f"lead low from {SEAT_NAMES[step.leader]} to the {card_name(step.card)}"
    return with_crossing(words, step.leader, False) if turn.limits.costs_an_entry(step.leader) else words


def _playing_under(decision: Decision, card: Card) -> str:
    turn = decision.before.turn
    (led, second), hand = turn.trick, turn.legal_cards()
    if card != hand[0]:
        return f"{'unblock' if turn.limits.counts_entries else 'play'} the {card_name(card)}"
    if decision.card > led > second and is_winner(turn, led):
        return f"let the {card_name(led)} hold"
    if decision.card > led > second and led >= EIGHT:
        return f"let the {card_name(led)} run"
    return (
        "duck"
        if hand[-1] > second > 0 and max(second, EIGHT) > led
        else f"play low from {SEAT_NAMES[turn.seat]}"
    )
