"""Reads a class such as "West has the ten with the king or queen" back into deals, card by card."""

import re
from fractions import Fraction
from itertools import combinations
from math import comb

from tests.bridge.suits.reader import CARDS, NAMES, named

NUMBERS = ["no", "one", *NAMES[:9], "eleven", "twelve", "thirteen"]
LETTERS = {letter: card for card, letter in enumerate("23456789TJQKA", 2)}


def deals(holding):
    """Every division of the missing cards that can occur: West's cards, East's, and the chance."""
    missing = frozenset(LETTERS[letter] for letter in holding.missing)
    west_places, places = holding.vacant[0], sum(holding.vacant)
    for length in range(min(len(missing), west_places) + 1):
        chance = Fraction(comb(places - len(missing), west_places - length), comb(places, west_places))
        for west in map(frozenset, combinations(missing, length) if chance else ()):
            yield west, missing - west, chance


def describes(words, west, east):
    if words == "the cards lie any way":
        return True
    if " does not have " in words:
        rule, exception = (
            describes(each, west, east) for each in words.replace("does not have", "has").split(" and ", 1)
        )
        return rule and not exception
    words, _, division = words.partition("the suit breaks ")
    if division and not breaks(division, max(len(west), len(east))):
        return False
    if not (words := words.removesuffix(" and ")):
        return True
    if words.endswith(" are split"):
        return len(west & set(named(words))) == 1
    words = re.sub(
        r"^(the .*) falls in (\w+) rounds", r"either defender has at most \2 cards including \1", words
    )
    words = re.sub(r"^(the .*) (?:is|are) ", r"either defender has \1 ", words)
    who, fact = re.fullmatch("(West|East|either defender) (.*)", words).groups()
    hands = {"West": [west], "East": [east], "either defender": [west, east]}[who]
    return any(holds(fact.removeprefix("has "), hand, west | east) for hand in hands)


def breaks(text, longer):
    stated = int(re.search(r"(\d+)-", text)[1])
    return (
        longer <= stated if "no worse" in text else longer >= stated if "worse" in text else longer == stated
    )


def holds(text, hand, missing):
    text = re.sub(r"^a ((?:singleton or )?doubleton|singleton) (?!or )(.*)", r"the \2 \1", text)
    text = re.sub(r"^([AKQJ\d][AKQJ\d, or]*) doubleton$", r"\1", text)
    text = re.sub(r"(.*) singleton, doubleton or tripleton", r"at most three cards including \1", text)
    text = re.sub(r"^a guarded (.*)", r"at least two cards including the \1", text)
    if headed := re.fullmatch("(.*) headed by (.*)", text):
        top = named(headed[2])
        return is_length(headed[1], len(hand)) and sorted(hand, reverse=True)[: len(top)] == top
    if bare := re.fullmatch(r"the bare ([a-z ]+?)(?:, | or )([AKQJ\d].*)", text):
        return (len(hand) == 1 and hand <= set(named(bare[1]))) or holds(bare[2], hand, missing)
    if " or longer" in text:
        shortest = re.findall(r"[AKQJT]+x+", text.replace("10", "T"))
        return any(is_written([each + "x" * more for each in shortest], hand, missing) for more in range(13))
    if re.fullmatch(r"(exactly )?[AKQJ\d]+x*((, | or )[AKQJ\d]+x*)*", text):
        return is_written(re.findall(r"[AKQJT2-9]+x*", text.replace("10", "T")), hand, missing)
    if " small " in text:
        return is_length(text.replace(" small", ""), len(hand)) and all(
            is_small(card, missing) for card in hand
        )
    if found := re.fullmatch("(.*) including (.*)", text):
        return is_length(found[1], len(hand)) and has_cards(found[2], hand)
    if not re.search(r"\bthe\b", text):
        return is_length(text, len(hand))
    cards, length = re.fullmatch("(.*?)(?: (singleton or doubleton|singleton|doubleton))?", text).groups()
    return has_cards(cards, hand) and (not length or is_length(length, len(hand)))


def is_length(text, length):
    short = {"void": 0, "singleton": 1, "doubleton": 2} | {word: count for count, word in enumerate(NUMBERS)}
    counts = [short[word] for word in re.findall(r"\w+", text) if word in short]
    return (
        length <= counts[0]
        if "at most" in text
        else length >= counts[0]
        if "at least" in text or "or more" in text
        else length in counts
    )


def has_cards(text, hand):
    if " but not " in text:
        held, lacking = text.split(" but not ")
        return has_cards(held, hand) and not has_cards(lacking, hand)
    if " with " in text:
        return all(has_cards(part, hand) for part in text.split(" with "))
    quantity, cards = re.fullmatch("(just one of |at least two of |)(.*)", text).groups()
    wanted = {CARDS[word] for word in re.findall(r"\w+", cards) if word in CARDS}
    count = len(hand & wanted)
    if quantity:
        return count == 1 if "one" in quantity else count >= 2
    return count > 0 if " or " in cards else count == len(wanted)


def is_small(card, missing):
    """Below the ten, or in an unbroken run down to the eight."""
    return card < 10 or missing >= set(range(8, card))


def is_written(holdings, hand, missing):
    lowest = min(LETTERS[letter] for holding in holdings for letter in holding.rstrip("x"))
    return any(
        hand >= (cards := {LETTERS[letter] for letter in holding.rstrip("x")})
        and len(hand) == len(holding)
        and all(card < lowest and is_small(card, missing) for card in hand - cards)
        for holding in holdings
    )
