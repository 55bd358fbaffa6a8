"""Each sentence of an idea is checked by playing English lines against real cards, with no solver."""

import re
from collections import Counter

import pytest

from tests.bridge.suits.class_reader import is_small
from tests.bridge.suits.holdings import classic_keys, line_of, solved
from tests.bridge.suits.reader import CARDS, NAME, Reader, named, read, tables
from trainer.bridge.suits.cards import card_of, rank_of
from trainer.bridge.suits.conditions import NO_CONDITIONS, Conditions, Known
from trainer.bridge.suits.holding import rank_name
from trainer.bridge.suits.lines.alternatives import alternatives
from trainer.bridge.suits.lines.steps import LOW, Kind, Step
from trainer.bridge.suits.lines.usual import line_opening_with
from trainer.bridge.suits.motifs import EntryPlay
from trainer.drills.suits.bank import entry_keys
from trainer.explain.suits.ideas.idea import idea_of
from trainer.explain.suits.reasons import gains_and_losses

TOP = "Play from the top."
OTHER = {"West": "East", "East": "West"}
WHO = "(West|East)"
SHORT = r"a (singleton or doubleton|singleton|doubleton) ([a-z ]+?)"
PLAYS = "Finesse", "Run"
CHECKS = {}


def check(pattern):
    return lambda function: CHECKS.setdefault(pattern, function)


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


@check(r"(?:Cash|Play) the .* first, to guard against (.*)")
def a_winner_catches_the_short_honour(suit, holdings):
    shorts = suit.each_short(holdings)
    assert all(short <= suit.wins for short in shorts)
    assert suit.gains_on(suit.without_the_winners()) & set().union(*shorts)


@check(rf"Playing {WHO} for (.*) is a better chance than the drop")
@check(
    rf"Play {WHO} for (.*), and do not cash the \w+ first: you may need both of \w+'s cards to finesse twice"
)
@check(rf"On the [\w ]+, in case {WHO} has (?!a )(.*)")
@check(rf"On the [\w ]+, playing {WHO} for (.*)")
@check(rf"Play {WHO} for (.*): on average that takes more tricks than cashing the \w+")
@check(rf"After that, play {WHO} for (.*)")
def the_finesse_gains_when_he_has_the_cards(suit, who, cards):
    assert suit.gains_on(TOP) & suit.holding(who, cards)


@check(rf"Your best chance is to find {WHO} with (?!a )(.*), so lead through him")
def most_wins_need_the_cards_onside(suit, who, cards):
    assert suit.most_of(suit.wins, suit.holding(who, cards))


@check(rf"Your best chance is to find {WHO} with {SHORT}, so lead through him")
def most_wins_need_the_short_honour_onside(suit, who, length, cards):
    assert suit.most_of(suit.wins, suit.short(who, length, cards))
    assert suit.short(who, length, cards) <= suit.wins


@check(rf"If the ({NAME}) loses, finessing the ({NAME}) is better than cashing the ({NAME})")
def another_card_finessed_beats_the_drop(suit, first, second, winner):
    assert suit.words.startswith(f"Finesse the {first}")
    assert suit.gains_on(suit.words.replace(f"finesse the {second}", f"cash the {winner}", 1))


@check(r"On a (\d)-\d break that costs nothing")
@check(r"The best line also copes with any (\d)-\d break")
@check(r"A (\d)-\d break is enough")
def the_even_break_wins(suit, length):
    assert {t for t in suit.weights if max(len(t.west), len(t.east)) == int(length)} <= suit.wins


@check(rf"Your best extra chance is that {WHO} has (.*), so .*")
def most_other_wins_need_the_cards_onside(suit, who, cards):
    uneven = {table for table in suit.wins if len(table.west) != len(table.east)}
    assert suit.most_of(uneven, suit.holding(who, cards))


@check(rf"(?:You need only|Then) .*, as a guard against ([\w ,]+) with {WHO}")
@check(rf"(?:Finesse|Lead|Run) [\w ,]+: that guards against (all \w+) with {WHO}")
def the_safety_play_copes_with_the_length_named(suit, length, who):
    assert suit.target < suit.layouts.holding.rounds
    assert suit.gains_on(TOP) & suit.long(who, length)
    assert length == "length" or suit.long(who, length) <= suit.wins


@check(r"(?:You need only|Only a|Finesse|Lead|Run) .* against (all \w+) with \w+, and you can still cope .*")
def the_safety_play_copes_with_a_void_on_either_side(suit, length):
    voids = suit.long("West", length) | suit.long("East", length)
    assert voids <= suit.wins
    assert suit.gains_on(TOP) & voids


def only_these_breaks_hurt(suit, long):
    lost = set(suit.weights) - suit.wins
    assert all(max(len(table.west), len(table.east)) >= int(long) for table in lost)


@check(rf"Only a (\d)-[^,]* break can hurt, so .*: that guards against (.*) with {WHO}")
def the_finesse_is_for_a_bad_break(suit, long, length, who):
    only_these_breaks_hurt(suit, long)
    the_safety_play_copes_with_the_length_named(suit, length, who)


@check(rf"If the \w+ drops {SHORT} from {WHO}, \w+ has the length, so .*")
def the_finesse_is_for_a_bare_honour_offside(suit, length, cards, who):
    assert suit.short(who, length, cards) <= suit.wins
    assert suit.gains_on(TOP) & suit.short(who, length, cards)


@check(r"You need only \w+ tricks?, so .*, as a guard against a \d-1 break")
def the_safety_play_gains_against_a_bad_break(suit):
    assert suit.most_of(suit.gains_on(TOP), set().union(*(suit.holding(who, "the length") for who in OTHER)))


@check(r"Eight ever, nine never: with (?:only )?(four|five) cards out.*")
def the_count_decides(suit, count):
    assert len(suit.layouts.holding.missing) == CARDS[count]
    assert "Q" in suit.layouts.holding.missing
    assert suit.gains_on(TOP if count == "five" else "Cash the ace, then finesse the jack.")


@check(rf"Playing for .* is a better chance than [\w ]+ the ({NAME})")
@check(rf"If the \w+ loses, play for the drop rather than finesse the ({NAME}): .*")
def the_finesse_is_worse(suit, card):
    first = re.split("[,.;]| and ", suit.words)[0]
    is_sure_next = len(suit.layouts.holding.missing) < 4
    assert suit.gains_on(f"Finesse the {card}." if is_sure_next else f"{first}, then finesse the {card}.")


@check(rf"Playing from the top catches (.*), which is worth more than (finess|runn)ing the ({NAME})")
def the_top_cards_fell_the_short_honour(suit, holdings, verb, card):
    assert suit.gains_on(f"{PLAYS[verb == 'runn']} the {card}.") & set().union(*suit.each_short(holdings))


@check("A finesse is well against the odds[-\\w ]*, so play .*")
def the_nine_loses_far_more(suit):
    assert all(suit.weigh(suit.won_by(f"{play} the nine.")) < 0.85 * suit.weigh(suit.wins) for play in PLAYS)


@check(rf"(?!On )[\w ]+: (finess|runn)ing the ({NAME}) could lose to ([AKQJ\d]+) doubleton with {WHO}")
def the_lower_card_loses_to_both_honours(suit, verb, low, cards, who):
    hands = {suit.ranks_of(t.hand(who.lower())) for t in suit.gains_on(f"{PLAYS[verb == 'runn']} the {low}.")}
    assert cards.replace("10", "T") in hands


@check(r"No finesse can gain(?: with these spot cards)?, so play .*")
@check(r"\w+ is marked with [\w ]+, so a finesse cannot gain: play .*")
@check(r"(?:Play for .*: t|T)he finesse gains nothing until a show-out marks it")
def no_finesse_wins_a_layout_more(suit):
    for card in ("queen", "jack", "ten", "nine"):
        assert all(suit.won_by(f"{play} the {card}.") <= suit.wins for play in PLAYS)


@check(rf"Start [\w ]+, keeping the ([-\w]+) over {WHO}[:,] .*")
def the_tenace_sits_over_him_and_catches_his_length(suit, tenace, who):
    holding = suit.layouts.holding
    assert set(tenace.replace("10", "T").split("-")) <= set(holding.north if who == "West" else holding.south)
    long = {table for table in suit.wins if len(table.hand(OTHER[who].lower())) < 2}
    first, unwary = read(re.sub(r" If \w+ shows out.*", "", suit.words)), Reader(notices_show_outs=False)
    assert any(not unwary.makes(first, table, suit.target) for table in long)


@check(rf"Only a bad break can hurt, so .*, keeping the ([-\w]+) over {WHO} in case he has (.*)")
def the_winner_would_lose_to_length(suit, kept, who, length):
    winner = rank_name(kept[0]) if "-" in kept else kept
    assert CARDS[winner] in getattr(next(iter(suit.weights)), "north" if who == "West" else "south")
    assert all(min(len(table.west), len(table.east)) < 2 for table in set(suit.weights) - suit.wins)
    assert suit.gains_on(f"Cash the {winner}.") & suit.long(who, length)
    assert length == "length" or suit.long(who, length) <= suit.wins


@check(rf"Finesse first and cash the (\w+) next: that catches {SHORT} with {WHO}")
def the_winner_comes_second(suit, winner, length, cards, who):
    assert suit.gains_on(f"Cash the {winner}.") & suit.short(who, length, cards)


@check(rf"Lead (?:twice towards|up to) the [^:]*: {SHORT} with {WHO} then falls on small cards")
def a_short_honour_onside_takes_nothing(suit, length, cards, who):
    honour = re.search(NAME, suit.words)[0]
    assert suit.gains_on(f"Lead the {honour}.") & suit.short(who, length, cards)


@check(rf"{WHO} is marked with at least three cards")
def he_always_has_three(suit, who):
    assert all(len(table.hand(who.lower())) > 2 for table in suit.weights)


@check(r"Start [\w ]+, not the \w+: you can then cope with length in either hand")
def length_is_caught_on_both_sides(suit):
    assert all(suit.wins & suit.holding(who, "the length") for who in OTHER)


@check(rf"If {WHO} drops an honour, restricted choice says to finesse(.*): with both (.*) he might .*")
def two_equals_are_missing_and_the_drop_is_worse(suit, who, odds, cards):
    assert f"If {who} " in suit.words or "either defender" in suit.words
    (pair,) = {suit.layouts.group_of(card).card for card in named(cards)}
    assert suit.gains_on(TOP)
    low = "has dropped" in suit.words
    hands = {table: table.hand(who.lower()) for table in suit.weights}
    one, both = (
        suit.weigh(table for table, hand in hands.items() if (hand.count(pair), len(hand)) == (n, n + low))
        for n in (1, 2)
    )
    assert float(odds.split()[-3]) == pytest.approx(one / both, abs=0.05)


@check(r"If none falls, play for a (\d)-\d break")
def most_even_breaks_win(suit, length):
    assert suit.most_of({table for table in suit.weights if len(table.west) == int(length)}, suit.wins)


@check(rf"Try the ({NAME}) before the ({NAME})\. If {WHO} has (.*?), the .* force out (.*), and .*")
def the_lower_card_gains_when_he_has_the_next_one(suit, low, high, who, cards, forced):
    higher = {card_of(rank) for rank in suit.layouts.holding.missing if card_of(rank) > CARDS[low]}
    assert higher == {*named(cards), *named(forced)}
    assert suit.gains_on(f"Finesse the {high}, then finesse the {low}.") & suit.holding(who, cards)


@check(rf"(?!On )[\w ]+: (finess|runn)ing the ({NAME}) could lose to {SHORT} with {WHO}")
def the_lower_card_loses_to_a_short_honour(suit, verb, low, length, cards, who):
    assert suit.gains_on(f"{'Run' if verb == 'runn' else 'Finesse'} the {low}.") & suit.short(
        who, length, cards
    )


@check(rf"Try the \w+ before the ({NAME}), so as to lose to neither honour when {WHO} has (.*)")
def the_lower_card_gains_when_he_has_both(suit, high, who, cards):
    assert suit.most_of(suit.gains_on(f"Finesse the {high}."), suit.holding(who, cards))


@check(rf"Try the ({NAME}) before the ({NAME}), in case {WHO} has all \w+")
def the_lower_card_gains_only_against_a_void(suit, low, high, who):
    voids = {table for table in suit.weights if not table.hand(OTHER[who].lower())}
    assert voids <= suit.wins
    assert voids & suit.gains_on(f"Finesse the {high}; if it loses, finesse the {low}.")


@check(rf"If it drops {SHORT} from {WHO}, the next finesse is marked")
def one_finesse_would_lose_only_that(suit, length, cards, who):
    assert suit.short(who, length, cards) <= suit.wins
    assert suit.wins - suit.won_by(re.split("[,.;]", suit.words)[0] + ".") <= suit.short(who, length, cards)


@check(rf"You have two chances: {WHO} may have (.*), and if not, (\w+) may have (.*)")
def either_card_is_enough(suit, who, card, other, other_card):
    for chance in (suit.holding(who, card), suit.holding(who if other == "he" else other, other_card)):
        assert suit.weigh(chance & suit.wins) >= 0.9 * suit.weigh(chance)


@check(rf"Finesse twice, playing {WHO} for at least one of the ({NAME}) and ({NAME})")
def the_second_finesse_beats_the_drop(suit, who, one, other):
    once = re.split("[,.;]", suit.words)[0] if suit.words.startswith(("Finesse", "Run")) else TOP[:-1]
    assert suit.most_of(suit.gains_on(f"{once}."), suit.holding(who, f"the {one} or {other}"))


@check(rf"Lead up to the [\w ]+: if {WHO} rises with (.*), it .*")
def leading_the_honour_loses_it_to_him(suit, who, cards):
    honour = re.search(NAME, suit.words)[0]
    assert suit.gains_on(f"Lead the {honour}.") & suit.holding(who, cards)


@check(rf"Make the \w+ lead a low one: the ({NAME}) would be wasted on {SHORT} with {WHO}")
def running_the_honour_loses_to_a_short_one_onside(suit, honour, length, cards, who):
    assert suit.gains_on(f"Run the {honour}.") & suit.short(who, length, cards)


@check(rf"On the second round [\w ]+: finessing the ({NAME}) could lose to {SHORT} with {WHO}")
def the_deeper_finesse_loses_to_a_short_honour(suit, low, length, cards, who):
    first = re.split("[,.;]", suit.words)[0]
    assert suit.gains_on(f"{first}, then finesse the {low}.") & suit.short(who, length, cards)


@check(rf"([\w ]+): (finess|runn)ing the ({NAME}) loses to (.*) with {WHO} (.*)% of the time, .* only (.*)%")
def the_short_honour_is_the_greater_risk(suit, play, verb, low, holding, who, loses, gains):
    assert float(loses) > float(gains)
    if not (short := re.fullmatch(SHORT, holding)):
        the_lower_card_loses_to_both_honours(suit, verb, low, holding.split()[-2], who)
    elif play.startswith("On the second"):
        the_deeper_finesse_loses_to_a_short_honour(suit, low, *short.groups(), who)
    else:
        the_lower_card_loses_to_a_short_honour(suit, verb, low, *short.groups(), who)
        assert (
            float(loses)
            <= 100 * suit.weigh(suit.short(who, *short.groups())) / suit.weigh(suit.weights) + 0.05
        )


@check(rf"(?:Run the \w+, which may|After that, run the \w+, to) pin {SHORT} with {WHO}")
@check(rf"Leading the \w+ also pins {SHORT} with {WHO}")
def the_pin_works(suit, length, cards, who):
    assert suit.gains_on(TOP) & suit.short(who, length, cards)


@check(rf"Do not cash the (\w+) first: if {WHO} has {SHORT}, you will need the ([-\w]+) over {WHO}")
def the_winner_is_part_of_a_tenace(suit, winner, who, length, cards, tenace, over):
    holding = suit.layouts.holding
    assert set(tenace.replace("10", "T").split("-")) <= set(
        holding.north if over == "West" else holding.south
    )
    finesse = re.split("[,.;]", suit.words)[0].lower()
    assert suit.gains_on(f"Cash the {winner}, then {finesse}.") & suit.short(who, length, cards)


@check("Then duck a round, to catch (.*)")
def the_later_duck_catches_the_short_honour(suit, holdings):
    (short,) = suit.each_short(holdings)
    assert short <= suit.wins
    assert suit.gains_on(re.split("[,.;]", suit.words)[0] + ".") & short


@check(rf"Lead the \w+ rather than a low card: that keeps the ([-\w]+) over {WHO}, in case he has .*")
def a_low_lead_loses_to_length(suit, tenace, who):
    finesses = (f"Finesse the {rank_name(rank)}." for rank in tenace.replace("10", "T").split("-")[1:])
    assert all(
        (suit.wins - suit.won_by(words)) & suit.holding(who, "the length")
        for words in finesses
        if "nine" not in words
    )


@check(r"The duck gives up a trick that you can spare, and (.*) then falls on small cards .*")
def the_duck_gains_against_the_short_honour(suit, holdings):
    at_once = re.sub("[Dd]uck a round, then ", "", suit.words).replace(", lead", ", then lead")
    assert suit.gains_on(at_once) & set().union(*suit.each_short(holdings))


@check(rf"{WHO} is marked with ((?:the|both) [\w ]+)(?:, so (?!a finesse).*)?")
def he_has_it_in_every_deal(suit, who, cards):
    assert suit.holding(who, cards) == set(suit.weights)


@check(rf"This is an avoidance play: lead through {WHO}, the danger hand, so that .* to {WHO}")
def the_danger_hand_plays_second(suit, danger, safe):
    table = next(iter(suit.weights))
    verb, card = re.search(rf"(finesse|towards|run) the ({NAME})", suit.words.lower()).groups()
    assert (table.danger, safe) == (danger.lower(), OTHER[danger])
    assert (CARDS[card] in table.north) == ((danger == "West") != (verb == "run"))


@check(rf"Start with the [\w ]+, so that the ([-\w]+) still sits over {WHO}")
def the_other_winner_would_spoil_the_finesse(suit, tenace, who):
    holding = suit.layouts.holding
    assert set(tenace.replace("10", "T").split("-")) <= set(holding.north if who == "West" else holding.south)
    top = rank_name(tenace[0])
    assert suit.gains_on(re.sub(NAME, top, suit.words.split(".")[0], count=1) + ".")


@check(rf"By vacant places, (\d+) to (\d+), (.*) is more likely to be with {WHO}")
def the_odds_are_those_of_the_deals(suit, more, fewer, card, who):
    held = suit.weigh(suit.holding(who, card))
    assert held * int(fewer) == (suit.weigh(suit.weights) - held) * int(more)


@check(r"With one stopper, you must take (\d) tricks before you lose two")
def one_may_be_lost(suit, tricks):
    assert (next(iter(suit.weights)).may_lose, suit.target) == (1, int(tricks))


@check(rf"On the [\w ]+, in case {WHO} has {SHORT}")
@check(rf"Lead towards the \w+ first, in case {WHO} has {SHORT}")
def the_line_beats_that_short_honour(suit, who, length, cards):
    assert suit.most_of(suit.short(who, length, cards), suit.wins)


@check(rf"Lead towards the \w+ first, in case {WHO} has (?:{SHORT} or )?([AKQJ\d]+) doubleton")
def the_line_beats_both_honours(suit, who, length, cards, pair):
    assert suit.long(who, pair) <= suit.wins
    assert not length or suit.short(who, length, cards) <= suit.wins


@check(rf"(On )?[\w ]+: finessing the ({NAME}) could lose to a singleton \w+ or (\w+) doubleton with {WHO}")
@check(rf"(On )[\w ]+: finessing the ({NAME}) could lose to ([AKQJ\d]+) doubleton with {WHO}")
def the_finesse_loses_to_both_honours(suit, later, low, pair, who):
    first = re.split("[,.;]", suit.words)[0] + ", then f" if later else "F"
    assert suit.gains_on(f"{first}inesse the {low}.") & suit.long(who, pair)


@check(r"Do not cash the (\w+) first: that leaves (North|South) one card to lead, and you may need two")
def the_short_hand_has_two_cards(suit, winner, hand):
    assert len(getattr(suit.layouts.holding, hand.lower())) == 2
    assert suit.gains_on(f"Cash the {winner}, then {re.split('[,.;]', suit.words)[0].lower()}.")


@check(r"A first-round finesse throws away too many (\d)-\d breaks")
def a_finesse_at_once_loses_even_breaks(suit, length):
    finesse = re.search(rf"(finesse|run) the {NAME}", suit.words)[0].capitalize()
    assert any(len(table.west) == int(length) for table in suit.gains_on(f"{finesse}."))


def check_idea(solver, target, rival=None):
    line = line_of(solver, target)
    idea, suit = idea_of(solver, target, line, rival).words, Suit(solver, target, line.words)
    said = re.sub(r" If the first finesse loses[^.]*\.", "", idea).removesuffix(".")
    for sentence in re.split(r"\. (?!If West has|If East has)", said):
        found = [
            (function, each)
            for pattern, function in CHECKS.items()
            if (each := re.fullmatch(pattern, sentence))
        ]
        assert len(found) == 1, (solver.holding, sentence)
        found[0][0](suit, *found[0][1].groups())
    return idea


def test_every_classic_has_an_idea_and_a_few_of_each_kind_are_borne_out():
    """The `suits` benchmark checks them all."""
    seen = Counter()
    for key in classic_keys():
        solver, target = solved(key.holding.north, key.holding.south, (13, 13)), key.goal.target
        idea = idea_of(solver, target, line_of(solver, target), key.lines[1].line).words
        assert idea, key.holding
        kinds = [pattern for pattern in CHECKS if re.search(pattern, idea)]
        if any(seen[kind] < 2 for kind in kinds):
            check_idea(solver, target, key.lines[1].line)
            seen.update(kinds)


@pytest.mark.parametrize(
    ("north", "south", "target", "conditions", "words"),
    [
        ("AKT96", "5432", 5, NO_CONDITIONS, "restricted choice says to finesse, at odds of 1.8 to 1"),
        ("AT54", "KJ32", 4, NO_CONDITIONS, "singleton queen with West. Eight ever"),
        ("AJ9", "432", 2, NO_CONDITIONS, "Try the nine before the jack. If West has the ten,"),
        ("AQ9843", "52", 4, NO_CONDITIONS, "Try the nine before the queen, in case West has all five."),
        ("AK965", "Q432", 5, NO_CONDITIONS, "keeping the A-K-9 over West, in case he has all four"),
        ("KQT872", "A94", 6, NO_CONDITIONS, "length in either hand"),
        ("AQ765", "J432", 5, NO_CONDITIONS, "the jack would be wasted on a singleton king with West"),
        ("AQ65", "432", 2, NO_CONDITIONS, "a doubleton king with East then falls on small cards"),
        ("AQJ65", "T432", 5, Conditions(east=Known("K")), "marked with the king, so a finesse cannot"),
        ("A9654", "QJ32", 5, NO_CONDITIONS, "also pins a singleton ten with East"),
        ("A765", "J432", 2, NO_CONDITIONS, "against a singleton king or queen with West"),
        ("AJ65", "T432", 2, NO_CONDITIONS, "against a singleton king or queen with East"),
        ("AT65", "K432", 3, NO_CONDITIONS, "Only a 4-1 or 5-0 break can hurt"),
        ("AJ54", "K932", 4, NO_CONDITIONS, "you will need the K-9 over East"),
        ("Q765", "J432", 2, NO_CONDITIONS, "Then duck a round, to catch a doubleton ace or king with"),
        ("QT7", "A82", 2, Conditions(east=Known("K")), "to pin a singleton or doubleton nine with West"),
        ("K976", "AJ852", 3, Conditions(danger="W"), "lead through West, the danger hand"),
    ],
)
def test_standard_combinations_have_the_idea_that_the_books_give(north, south, target, conditions, words):
    assert words in check_idea(solved(north, south, conditions=conditions), target)


@pytest.mark.parametrize(
    ("north", "south", "target", "words"),
    [("AKT96", "5432", 4, "restricted"), ("AKJ65", "432", 4, "nine never")],
)
def test_a_maxim_is_left_out_where_it_is_not_the_reason(north, south, target, words):
    solver = solved(north, south)
    assert words not in idea_of(solver, target, line_of(solver, target)).words


def test_length_in_either_hand_is_not_promised_where_one_side_cannot_be_caught():
    solver = solved("K72", "AJT853")
    assert "keeping the A-J over East" in idea_of(solver, None, line_of(solver, None)).words


def test_a_bare_ace_is_no_argument_where_it_would_beat_the_finesse_too():
    assert "bare ace" not in check_idea(solved("KQT654", "32"), 5)
    assert "bare ace" in check_idea(solved("KQT76", "5432"), 4)


def test_a_two_way_guess_is_not_said_to_lie_with_one_defender():
    solver = solved("AT54", "KJ32")
    rivals = alternatives(solver, 4, line := line_of(solver, 4), 5).rivals
    assert rivals
    assert not any("best chance" in idea_of(solver, 4, line, rival).words for rival in rivals)


@pytest.mark.parametrize(("north", "south", "target"), [("AK9", "T432", 3), ("AKJ942", "83", 5)])
def test_a_close_choice_or_the_play_for_every_trick_is_not_called_a_safety_play(north, south, target):
    solver = solved(north, south)
    assert "need only" not in idea_of(solver, target, line_of(solver, target)).words


def test_a_drop_is_not_the_hope_where_only_an_even_break_will_do():
    solver = solved("AKQ43", "T2")
    assert idea_of(solver, 5, line_of(solver, 5)).words.endswith("play for a 3-3 break.")


@pytest.mark.parametrize("play", EntryPlay)
def test_the_idea_of_a_problem_with_few_entries_speaks_of_its_own_line(play):
    for key in entry_keys(play, True):
        idea, words = key.idea, key.best.words.lower()
        assert all(
            name in words for name in re.findall(rf"(?:Unblock|Overtake|Run|finesse) the ({NAME})", idea)
        )
        if few := re.match(r"You can lead from (North|South) only once", idea):
            assert key.conditions.entries(few[1][0]) + (key.conditions.lead == few[1][0]) == 1
        if "long cards can then be reached in the suit itself" in idea:
            assert 0 in (key.conditions.north_entries, key.conditions.south_entries)


def test_a_player_who_would_finesse_only_once_is_told_to_finesse_again():
    solver = solved("AJ932", "654")
    rivals = {each.brief: each for each in alternatives(solver, 3, line_of(solver, 3), 8).rivals}
    again = "If the nine loses, finessing the jack is better than cashing the ace."
    assert again in check_idea(solver, 3, rivals["Finesse the jack; if it loses, cash the ace."])
    assert again not in check_idea(solver, 3)


def test_a_worse_line_that_wins_somewhere_is_said_to_even_where_no_class_is_plain():
    solver = solved("Q984", "A65")
    suit = Suit(solver, 2, (best := line_of(solver, 2)).words)
    texts = {
        gains_and_losses(solver.layouts, best, rival, ("The best line", "Yours")): rival
        for rival in alternatives(solver, 2, best, 6).rivals
    }
    assert any("Yours gains on other layouts" in text for text in texts)
    for text, rival in texts.items():
        assert not text or ("Yours gains" in text) == bool(suit.won_by(rival.words) - suit.wins)


def test_a_winner_is_not_credited_with_what_any_low_lead_would_catch():
    solver = solved("AQ765", "T432")
    running = line_opening_with(solver, 4, [Step(Kind.RUN, "S", card_of("T"), LOW)])
    assert "to guard against a singleton king with East." in check_idea(solver, 4, running)


def test_a_hold_up_is_the_reason_for_the_drop_only_where_the_odds_favour_the_finesse():
    """With KQJ94, A10 or A10x offside (8.7%) is likelier than Ax (6.5%). With KQ10, AJ (1.6%) is not."""
    assert "ducked" not in check_idea(solved("KQJ94", "32"), 4)
    assert "ducked (against one who never does, finesse)" in check_idea(solved("KQT", "5432"), 2)
