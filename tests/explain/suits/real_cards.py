"""A suit's English lines played against real cards, with no solver."""

import re
from collections import Counter

from tests.bridge.suits.class_reader import is_small
from tests.bridge.suits.reader import Reader, named, read, tables
from trainer.bridge.suits.cards import card_of, rank_of

OTHER = {"West": "East", "East": "West"}
WHO = "(West|East)"
SHORT = r"a (singleton or doubleton|singleton|doubleton) ([a-z ]+?)"


class Suit:
    def __init__(self, solver, target, words):
        self.layouts, self.target, self.words = solver.layouts, target, words
        self.weights = {table: weight for weight, table in tables(solver.layouts, solver.conditions)}
        missing = [card_of(rank) for rank in solver.holding.missing]
        self.honours = [rank_of(card) for card in missing if not is_small(card, set(missing))]
        self.reader = Reader()
        self.wins = self.won_by(words)

    def won_by(self, words):
        first = read(words)
        return {table for table in self.weights if self.reader.makes(first, table, self.target)}

    def gains_on(self, words):
        """A line that is no worse would make the idea false."""
        other = self.won_by(words)
        assert self.weigh(other) < self.weigh(self.wins), words
        return self.wins - other

    def weigh(self, some):
        return sum(self.weights[table] for table in some)

    def holding(self, who, cards):
        """Where he has "both the jack and ten", "the king or queen" or "the length"."""
        hands = {table: table.hand(who.lower()) for table in self.weights}
        if cards == "the length":
            return {t for t, hand in hands.items() if len(hand) > len(t.hand(OTHER[who].lower())) + 1}
        wanted = Counter(self.layouts.group_of(card).card for card in named(cards))
        test = any if " or " in cards else all
        needed = dict.fromkeys(wanted, 1) if test is any else wanted
        return {t for t, hand in hands.items() if test(hand.count(c) >= n for c, n in needed.items())}

    def short(self, who, length, cards):
        lengths = [n for n, word in ((1, "singleton"), (2, "doubleton")) if word in length]
        honours = [group.card for group in self.layouts.groups if group.card >= 10]
        wanted = {self.layouts.group_of(card).card for card in named(cards)} or set(honours)
        seats = [who.lower()] if who else ["west", "east"]
        return {
            table
            for table in self.weights
            if any(len(table.hand(seat)) in lengths and wanted & set(table.hand(seat)) for seat in seats)
        }

    def each_short(self, words):
        """For each of "a singleton king with West or a singleton jack in either hand", its deals."""
        found = re.findall(rf"{SHORT} (?:with {WHO}|in either hand)", words)
        assert found
        return [self.short(who, length, cards) for length, cards, who in found]

    def long(self, who, length):
        """Where he has "all four", "five cards", "Q10xx or longer" or "length"."""
        if length == "length":
            return self.holding(who, "the length")
        hands = {table: table.hand(who.lower()) for table in self.weights}
        if not re.search("[AKQJx]", length):
            return {table for table, hand in hands.items() if len(hand) in named(length)}
        ranks = self.layouts.holding.missing
        written = {
            table: "".join(rank if rank in self.honours else "x" for rank in self.ranks_of(hand))
            for table, hand in hands.items()
        }
        forms = re.findall(r"[AKQJT]+x*", length.replace("10", "T"))
        forms += [forms[0] + "x" * more for more in range(len(ranks)) if "longer" in length]
        return {table for table in hands if written[table] in forms}

    def ranks_of(self, hand):
        groups = sorted(Counter(hand).items(), reverse=True)
        return "".join(self.layouts.group_of(card).ranks[:count] for card, count in groups)

    def most_of(self, some, within):
        return self.weigh(some & within) >= self.weigh(some) / 2

    def without_the_winners(self):
        steps = re.split(r"[.;]", self.words)[0].split(", ")
        rest = [step.removeprefix("then ") for step in steps if not re.match("Cash|[Ll]ead low to", step)]
        return f"{', then '.join(rest) or 'Duck a round'}."
