"""Play after a defender has shown out, when his partner is marked with every missing card.

`before` is declarer's hand that plays just before that defender, `after` the one that sits over him.
"""

from functools import lru_cache

from trainer.bridge.suits.cards import (
    NEXT_SEAT,
    NO_CARD,
    PARTNER,
    WEST,
    Card,
    Hand,
    levelling,
    plays_from,
    renumbered,
    useful_plays,
)
from trainer.bridge.suits.limits import FREE, Limits, that_matter


@lru_cache(maxsize=1 << 11)
def marked_tricks(before: Hand, after: Hand, missing: Hand) -> int:
    """Declarer's tricks from the start of a trick."""
    rounds = max(len(before), len(after))
    if not (before and after and missing):
        return rounds - _losers_of_one_hand(before or after, missing)
    levels = levelling(missing)
    levelled = before.translate(levels), after.translate(levels)
    if levelled != (before, after):
        return marked_tricks(*levelled, missing)
    # Leading through the defender is never worse than letting him play last.
    best = 0
    for led, rest in reversed(plays_from(before)):
        best = max(best, min([_after_cover(led, rest, after, *play) for play in plays_from(missing)]))
        if best == rounds:
            break
    return best


def top_tricks(north: Hand, south: Hand, missing: Hand) -> int:
    """What playing the highest card to every trick is sure to win, however the cards lie."""
    rounds = max(len(north), len(south))
    return rounds - _losers_of_one_hand(bytes(sorted(north + south, reverse=True)[:rounds][::-1]), missing)


def tricks_when_he_plays_last(before: Hand, after: Hand, missing: Hand, winning: Card) -> int:
    """Declarer's tricks, this one included, when both his cards are on the table."""
    if not missing or winning > missing[-1]:
        return 1 + marked_tricks(before, after, missing[1:])
    (lowest, rest), *winners = useful_plays(missing, winning)
    tricks = (winning > lowest) + marked_tricks(before, after, rest)
    return tricks if lowest > winning else min(tricks, marked_tricks(before, after, winners[0][1]))


def _after_cover(led: Card, before: Hand, after: Hand, second: Card, missing: Hand) -> int:
    """Third hand plays low, or wins as cheaply as he can."""
    if led > second:
        return 1 + marked_tricks(before, after[1:], missing)
    (lowest, rest), *winners = useful_plays(after, second)
    tricks = (lowest > second) + marked_tricks(before, rest, missing)
    if lowest > second or not winners:
        return tricks
    return max(tricks, 1 + marked_tricks(before, winners[0][1], missing))


def _losers_of_one_hand(hand: Hand, missing: Hand) -> int:
    """Declarer leads from the top until the defender runs out, and each card is beaten if it can be."""
    led = hand[-len(missing) :]
    beaten = 0
    for card in missing:
        if beaten < len(led) and card > led[beaten]:
            beaten += 1
    return beaten


# With limits none of the short cuts above is safe: declarer may have to lead from the wrong hand, unblock
# or overtake, and the defender may hold up. `holder` is the defender with the cards.


def limited_tricks(before: Hand, after: Hand, missing: Hand, holder: str, limits: Limits) -> int:
    """Declarer's tricks from the start of a trick."""
    if limits is FREE:
        return marked_tricks(before, after, missing)
    north, south = (after, before) if holder == WEST else (before, after)
    limits = that_matter(limits, len(north), len(south))
    return _best_lead(*renumbered(before, after, missing), holder, limits)


@lru_cache(maxsize=1 << 11)
def _best_lead(before: Hand, after: Hand, missing: Hand, holder: str, limits: Limits) -> int:
    if limits is FREE:
        return marked_tricks(before, after, missing)
    best, rounds = 0, max(len(before), len(after))
    over_him = NEXT_SEAT[holder]
    if before and limits.reaches(PARTNER[over_him]):
        paid = limits.after_lead(PARTNER[over_him])
        for led, rest in reversed(plays_from(before)):
            best = max(best, _lead_through(rest, after, missing, holder, paid, led, best))
            if best == rounds:
                return best
    if after and limits.reaches(over_him):
        paid = limits.after_lead(over_him)
        for led, rest in reversed(plays_from(after)):
            best = max(best, lead_up_to(before, rest, missing, holder, paid, led))
            if best == rounds:
                return best
    return best


def _lead_through(
    before: Hand, after: Hand, missing: Hand, holder: str, limits: Limits, led: Card, to_beat: int
) -> int:
    """Declarer's tricks when the defender plays second, or any number that shows it cannot pass `to_beat`."""
    leader = PARTNER[NEXT_SEAT[holder]]
    fewest = len(before) + len(after) + 1
    for second, left in plays_from(missing):
        most = 0
        for third, rest in third_hand_plays(after, max(led, second), leader, limits):
            winner = holder if second > max(led, third) else leader if led > third else PARTNER[leader]
            tricks = limited_tricks(before, rest, left, holder, limits.after_trick(winner))
            most = max(most, tricks + (winner != holder))
        fewest = min(fewest, most)
        if fewest <= to_beat:
            break
    return fewest


def lead_up_to(before: Hand, after: Hand, missing: Hand, holder: str, limits: Limits, led: Card) -> int:
    """Declarer's tricks, this one included, when the defender plays last: low, or his cheapest winner."""
    if limits is FREE:
        plays = useful_plays(before, led)
        return max([tricks_when_he_plays_last(rest, after, missing, max(led, card)) for card, rest in plays])
    leader, most = NEXT_SEAT[holder], 0
    for third, rest in third_hand_plays(before, led, leader, limits):
        winning, held = limits.after_third_hand(leader, led, NO_CARD, third)
        outcomes = [
            1 + limited_tricks(rest, after, left, holder, held)
            if winning > card
            else limited_tricks(rest, after, left, holder, limits.after_trick(holder))
            for card, left in useful_plays(missing, winning)[:2]
        ]
        most = max(most, min(outcomes))
    return most


def third_hand_plays(hand: Hand, to_beat: Card, leader: str, limits: Limits) -> tuple[tuple[Card, Hand], ...]:
    return plays_from(hand) if limits.may_need_any_card(leader) else useful_plays(hand, to_beat)
