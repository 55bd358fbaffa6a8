"""A player who follows the English of a line card by card, against defenders who see everything.

He knows three rules and nothing of the solver: third hand covers cheaply; when the words stop, he plays
from the top; after a show-out every card is known. Wherever the words leave him a choice he takes the
worst, and a step that names a card already played loses the layout.

Where entries are counted he keeps the count, and a step from a hand that he cannot reach loses the layout.
Playing from the top, he leads low to a card rather than spend an entry.
"""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import inf
from typing import NamedTuple

NAMES = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
CARDS = {name: card for card, name in enumerate(NAMES, 2)}
ROUNDS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"]
NAME = f"(?:{'|'.join(NAMES)})"
REPLY = f"cover it|cover if you can|play low|(?:win with|cover with|play) the {NAME}"
STEP = re.compile(
    rf"(?P<cross>cross (?:back )?to \w+ and )?"
    rf"(?P<words>cash the {NAME}(?:(?:, then the |, | and ){NAME})*|duck a round|duck another"
    rf"|lead the {NAME} (?:to|and overtake with) the {NAME}"
    rf"|(?:finesse|run|lead|lead towards|lead low to) the {NAME}|play from the top|cash the top honours"
    rf"|lead low(?: from \w+)?(?: and (?:duck|just cover \w+'s card))?)"
    rf"(?P<unblock> \(unblock the {NAME}\))?(?: \(but (?P<but>[^)]*)\))?(?: again| next)?(?:, then |, |$)"
)
CLAUSE = re.compile(
    r"if (.*?)(?: on the ([a-z, ]+) round)?[,:] "
    r"((?:play|win|take|cover|cash|lead|run|finesse|duck|cross)\b.*)"
)
OTHER = {"north": "south", "south": "north"}
DEFENDERS = {"south": ("west", "east"), "north": ("east", "west")}


@dataclass(eq=False)
class Step:
    words: str
    replies: list = field(default_factory=list)
    """Pairs of a condition and third hand's play."""
    branches: list = field(default_factory=list)
    """Pairs of a condition and the next step."""
    then: "Step | None" = None


def read(text):
    """The first step, or None for playing from the top."""
    first, *rest = text.lower().removesuffix(".").split(".\n" if "\n" in text else ". ")
    if first == "there is no trick to be had":
        return None
    first, *clauses = split_clauses(first)
    spine = read_steps(first)
    if "\n" in text:
        open_steps = spine[-1:]
        for row in rest:
            depth = (len(row) - len(row.lstrip())) // 4
            open_steps[depth:] = attach([open_steps[depth - 1]], row.strip())[-1:]
    else:
        for clause in clauses + [clause for sentence in rest for clause in split_clauses(sentence)]:
            steps = attach(spine, clause)
            spine += steps if clause.startswith("otherwise") else []
    return spine[0] if spine else None


def split_clauses(sentence):
    return re.split(r"; (?=if|otherwise)", sentence)


def read_steps(text):
    steps = []
    while text:
        found = STEP.match(text)
        assert found, f"cannot read {text!r}"
        words, text = found["words"], text[found.end() :]
        if found["cross"] or found["unblock"]:
            crossed = f" from {found['cross'].split()[-2]}, crossing" if found["cross"] else ""
            steps.append(Step(words + (found["unblock"] or "") + crossed))
        elif words.startswith("cash"):
            steps += [Step(f"cash the {name}") for name in re.findall(NAME, words)]
        elif words != "play from the top":
            steps.append(Step(words))
        for exception in found["but"].split("; ") if found["but"] else ():
            steps[-1].replies.append(exception.split(" if ")[::-1])
    for step, following in pairwise(steps):
        step.then = following
    return steps


def attach(spine, clause):
    """Hang a clause on the step that it speaks of, and return its own steps."""
    if clause.startswith("otherwise"):
        steps = read_steps(clause.removeprefix("otherwise").lstrip(": "))
        spine[-1].then = steps[0] if steps else None
        return steps
    condition, rounds, action = CLAUSE.fullmatch(clause).groups()
    if action == "take the marked finesse":
        return []
    action, inner = re.fullmatch(r"(.*?)(?: \((if .*)\))?", action).groups()
    reply, action = re.fullmatch(f"(?:({REPLY})(?:, then |, |$))?(.*)", action).groups()
    steps = read_steps(action)
    if inner:
        attach(steps, inner)
    if " has dropped " in condition:
        condition = condition.replace("has dropped", "drops")
        spine[0].branches.append((condition, Step(spine[1].words, then=steps[0] if steps else None)))
    for step in [spine[n] for n, word in enumerate(ROUNDS) if word in rounds] if rounds else spine[-1:]:
        step.branches.append((condition, steps[0] if steps else None))
        step.replies += [(condition, reply)] if reply else []
    return steps


def named(text):
    return [CARDS[name] for name in re.findall(rf"\b{NAME}\b", text)]


def is_among(card, text):
    if "or lower" in text:
        return 0 < card <= named(text)[0]
    if "or higher" in text:
        return card >= named(text)[0]
    return card >= 10 if "an honour" in text else card in named(text)


def is_met(condition, played, led, fate=None, last=0):
    """`played` has the defenders' cards so far. `fate` is "holds" or "loses" if the named card was tried."""

    def is_true(test):
        who, verb, *_ = test.replace("either defender", "either").split()
        if who == "it":
            return fate == verb and (" to " not in test or is_among(last, test))
        cards = [card for seat, card in played.items() if who in (seat, "either")]
        if verb == "shows":
            return 0 in cards
        return any(card > led if verb == "covers" else is_among(card, test) for card in cards)

    return any(all(map(is_true, tests.split(" and "))) for tests in condition.split(", or "))


class Table(NamedTuple):
    """Hands are tuples of cards, lowest first. The defenders' equal cards are named by the highest."""

    north: tuple
    south: tuple
    west: tuple
    east: tuple
    on_lead: str = ""
    entries: tuple = (inf, inf)
    """North's and South's."""
    may_lose: float = inf
    danger: str = ""

    def crosses_to(self, seat):
        return seat != self.on_lead and self.entries[seat == "south"] < inf

    def can_lead(self, seat):
        is_reached = seat == self.on_lead or self.entries[seat == "south"] > 0
        return bool(self.hand(seat)) and is_reached and self.may_lose >= 0

    def leading(self, seat, card):
        entries = tuple(
            n - (side == seat != self.on_lead) for side, n in zip(OTHER, self.entries, strict=True)
        )
        return self.without(seat, card)._replace(entries=entries, on_lead="")

    def after_trick(self, leader, *cards):
        """Fourth hand's card is still to be taken from his hand."""
        before, after = DEFENDERS[leader]
        table, winner = (
            self.without(after, cards[3]),
            (leader, before, OTHER[leader], after)[cards.index(max(cards))],
        )
        if winner in OTHER:
            return table._replace(on_lead=winner) if table.crosses_to(winner) else table
        return table._replace(may_lose=-1 if winner == self.danger else self.may_lose - 1)

    def hand(self, seat):
        return getattr(self, seat)

    def choices(self, seat):
        return sorted(set(self.hand(seat))) or [0]

    def without(self, seat, card):
        hand = self.hand(seat)
        place = hand.index(card) if card else 0
        return self._replace(**{seat: hand[:place] + hand[place + 1 :]})


@cache
def makes_seeing_the_cards(table, need):
    if need <= 0 or need > max(len(table.north), len(table.south)):
        return need <= 0
    if not (table.west or table.east) and table.entries == (inf, inf) and table.may_lose >= 0:
        return True
    return any(
        all(
            third_hand_sees_the_cards(table.leading(leader, led), leader, led, second, need)
            for second in table.choices(DEFENDERS[leader][0])
        )
        for leader in filter(table.can_lead, OTHER)
        for led in reversed(table.hand(leader))
    )


def third_hand_sees_the_cards(table, leader, led, second, need):
    (before, after), partner = DEFENDERS[leader], OTHER[leader]
    table = table.without(before, second)
    return any(
        all(
            makes_seeing_the_cards(
                table.without(partner, third).after_trick(leader, led, second, third, fourth),
                need - (max(led, third) > max(second, fourth)),
            )
            for fourth in table.choices(after)
        )
        for third in table.choices(partner)
    )


def from_the_top(table):
    """The highest card or its equal in the other hand; but a bare card is led, not crashed."""
    tops = {hand[-1]: len(hand) for hand in (table.north, table.south) if hand}
    equals = [top for top in tops if not any(top < card < max(tops) for card in table.west + table.east)]
    equals = [top for top in equals if tops[top] == 1] or equals
    seats = list(filter(table.can_lead, OTHER))
    free = [card for seat in seats if not table.crosses_to(seat) for card in table.hand(seat)]
    to_hand = free or [card for seat in seats for card in table.hand(seat)]
    return [top_step(card, card in to_hand) for card in [top for top in equals if top in free] or equals]


@cache
def top_step(card, is_led):
    return Step(f"lead {'the' if is_led else 'low to the'} {NAMES[card - 2]}")


@cache
def cards_of(words):
    """The card to lead and the one for third hand, each 0 where the step does not name it."""
    cards = named(words)
    return (0, cards[0]) if re.match("finesse|lead towards|lead low to", words) else (*cards, 0, 0)[:2]


def leaders(step, table):
    lead, third = cards_of(step.words)
    seat = re.search("from (north|south)", step.words)
    return [
        leader
        for leader in ([seat[1]] if seat else OTHER)
        if table.can_lead(leader)
        and (table.crosses_to(leader) or "crossing" not in step.words)
        and (not lead or lead in table.hand(leader))
        and (not third or third in table.hand(OTHER[leader]))
    ]


class Reader:
    def __init__(self, notices_show_outs=True):
        self.notices_show_outs = notices_show_outs
        self.makes = cache(self.makes)

    def makes(self, step, table, need, is_marked=False):
        if need <= 0 or need > max(len(table.north), len(table.south)):
            return need <= 0
        if step is None and is_marked:
            return makes_seeing_the_cards(table, need)
        if step is None:
            return all(self.makes(top, table, need) for top in from_the_top(table))
        seats = leaders(step, table)
        return bool(seats) and all(
            self.after_second_hand(step, table, leader, second, need, is_marked)
            for leader in seats
            for second in table.choices(DEFENDERS[leader][0])
        )

    def after_second_hand(self, step, table, leader, second, need, is_marked):
        (before, after), partner = DEFENDERS[leader], OTHER[leader]
        lead, meant = cards_of(step.words)
        led = lead or table.hand(leader)[0]
        table = table.leading(leader, led)
        is_told = any(condition == f"{before} shows out" for condition, _ in step.branches)
        if not second and self.notices_show_outs and not is_marked and not is_told:
            return third_hand_sees_the_cards(table, leader, led, second, need)
        hand = table.choices(partner)
        third = (
            hand[0]
            if led > second or "duck" in step.words
            else next((c for c in hand if c > second), hand[0])
        )
        third = meant if meant > second or (meant and lead > max(meant, second)) else third
        is_tried = second < max(lead, meant)
        for condition, reply in step.replies:
            if is_met(condition, {before: second}, led) and reply not in ("cover it", "cover if you can"):
                third, is_tried = hand[0] if reply == "play low" else named(reply)[0], False
        if third not in hand:
            return False
        table = table.without(before, second).without(partner, third)
        for fourth in table.choices(after):
            won = max(led, third) > max(second, fourth)
            marked = self.notices_show_outs and (is_marked or 0 in (second, fourth))
            fate = is_tried and ("holds" if won else "loses")
            for following in next_steps(step, {before: second, after: fourth}, led, fate, fourth, marked):
                if not self.makes(
                    following, table.after_trick(leader, led, second, third, fourth), need - won, marked
                ):
                    return False
        return True


def next_steps(step, played, led, fate, last, is_marked):
    """A condition that names a card overrides "if it holds" and "if it loses"."""
    met = [
        (condition in ("it holds", "it loses"), following)
        for condition, following in step.branches
        if ("shows out" in condition) == is_marked and is_met(condition, played, led, fate, last)
    ]
    by_card = [following for is_general, following in met if not is_general]
    return by_card or [following for _, following in met] or [None if is_marked else step.then]


def tables(layouts, conditions=None):
    """Each layout's weight and cards."""
    holding = layouts.holding
    rank = {letter: card for card, letter in enumerate("23456789TJQKA", 2)}
    rank |= {letter: group.card for group in layouts.groups for letter in group.ranks}
    seats = {"N": "north", "S": "south", "W": "west", "E": "east", "": ""}
    rules = ()
    if conditions:
        counts = conditions.north_entries, conditions.south_entries, conditions.may_lose
        north, south, may_lose = (inf if count is None else count for count in counts)
        rules = seats[conditions.lead], (north, south), may_lose, seats[conditions.danger]
    for layout in layouts.all_possible():
        hands = holding.north, holding.south, *layouts.hands(layout)
        yield layouts.weights[layout], Table(*(tuple(sorted(map(rank.get, hand))) for hand in hands), *rules)


def value_of_words(layouts, target, words, notices_show_outs=True, conditions=None):
    """The chance of the target, or for None the tricks to be expected."""
    first, reader = read(words), Reader(notices_show_outs)
    total = 0
    for weight, table in tables(layouts, conditions):
        for need in [target] if target else range(1, layouts.holding.rounds + 1):
            if not reader.makes(first, table, need):
                break
            total += weight
    return Fraction(total, layouts.total)
