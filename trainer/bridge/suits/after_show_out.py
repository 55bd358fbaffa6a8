"""Play after a defender has shown out, when his partner is marked with every missing card.

`before` is declarer's hand that plays just before that defender, `after` the one that sits over him.
"""

from functools import lru_cache

from trainer.bridge.suits.cards import Card, Hand, levelling, plays_from, useful_plays


@lru_cache(maxsize=1 << 15)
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
