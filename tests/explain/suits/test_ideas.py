"""Each sentence of an idea is checked by playing English lines against real cards, with no solver."""

import re
from collections import Counter

import pytest

from tests.bridge.suits.holdings import classic_keys, line_of, solved
from tests.bridge.suits.reader import CARDS, NAME, Reader, named, read
from tests.explain.suits.real_cards import OTHER, SHORT, WHO, Suit
from trainer.bridge.suits.cards import card_of
from trainer.bridge.suits.conditions import NO_CONDITIONS, Conditions, Known
from trainer.bridge.suits.holding import rank_name
from trainer.bridge.suits.lines.alternatives import alternatives
from trainer.bridge.suits.motifs import EntryPlay
from trainer.drills.suits.bank import entry_keys
from trainer.explain.suits.ideas.idea import idea_of
from trainer.explain.suits.reasons import gains_and_losses

TOP = "Play from the top."
PLAYS = "Finesse", "Run"
CHECKS = {}


def check(pattern):
    return lambda function: CHECKS.setdefault(pattern, function)


@check(r"(?:Cash|Play) the .* first, to guard against (.*)")
def a_winner_catches_the_short_honour(suit, holdings):
    shorts = suit.each_short(
        holdings if " with " in holdings or " hand" in holdings else f"{holdings} in either hand"
    )
    assert all(short <= suit.wins for short in shorts)
    assert suit.gains_on(suit.without_the_winners()) & set().union(*shorts)


@check(rf"Playing {WHO} for (.*) is a better chance than the drop")
@check(
    rf"Play {WHO} for (.*), and do not cash the \w+ first: you may need both of \w+'s cards to finesse twice"
)
@check(rf"On the [\w ]+, in case {WHO} has (?!a )(.*)")
@check(rf"On the [\w ]+, playing {WHO} for (.*)")
@check(rf"Play {WHO} for ((?:both )?the [\w ]+)")
@check(rf"After that, play {WHO} for (.*)")
def the_finesse_gains_when_he_has_the_cards(suit, who, cards):
    assert suit.gains_on(TOP) & suit.holding(who, cards)


@check(rf"You need {WHO} to have (?!a )(.*), so (?:finesse|run|lead) .*")
@check(rf"Your best chance is to find {WHO} with (?!a )(.*), so (?:finesse|run|lead) .*")
def most_wins_need_the_cards_onside(suit, who, cards):
    assert suit.most_of(suit.wins, suit.holding(who, cards))


@check(rf"You need {WHO} to have {SHORT}, so (?:finesse|run|lead) .*")
@check(rf"Your best chance is to find {WHO} with {SHORT}, so (?:finesse|run|lead) .*")
@check(
    rf"Play {WHO} for {SHORT}: lead up to the king, and on the next round the last two cards fall together"
)
def most_wins_need_the_short_honour_onside(suit, who, length, cards):
    assert suit.most_of(suit.wins, suit.short(who, length, cards))
    assert suit.short(who, length, cards) <= suit.wins


@check(rf"If it loses, finesse again, in case {WHO} has won with a singleton .*")
def the_second_finesse_is_for_a_bare_honour_offside(suit, who):
    first = re.match(r"[^;,.]+", suit.words)[0]
    gains = suit.gains_on(f"{first}, then play from the top.")
    assert suit.most_of(gains, {table for table in gains if len(table.hand(who.lower())) == 1})


@check(rf"Be ready to finesse again, in case {WHO} began with (.*)")
def the_second_finesse_is_for_length_onside(suit, who, length):
    the_safety_play_copes_with_the_length_named(suit, who, length)


@check(rf"If {WHO} shows out, you are still in time to finesse")
def a_show_out_is_followed_by_a_finesse_that_gains(suit, who):
    assert any(len(table.hand(who.lower())) < 2 for table in suit.wins)
    assert re.search(rf"If {who} shows out[^.]*(finesse|run) the", suit.words)


@check("To pick that up you must finesse twice")
def one_finesse_is_not_enough(suit):
    first = re.match(r"[^;,.]+", suit.words)[0]
    assert suit.gains_on(f"{first}, then play from the top.")


@check(r"Lead up to the honours each time: if the suit breaks badly, (\w+)'s high cards then beat only .*")
def leading_up_copes_with_length_onside(suit, who):
    assert suit.long(who, "length") & suit.wins


@check(r"If the finesse loses, a (\d)-\d break will still do")
def an_even_break_is_enough(suit, half):
    assert {table for table in suit.weights if len(table.west) == int(half)} <= suit.wins


@check(rf"Lead twice towards .*: that wins whenever {WHO} has (.*), or has {SHORT}")
def two_leads_pick_up_his_honour_and_a_short_top_card(suit, who, card, length, cards):
    assert suit.holding(who, card) | suit.short(who, length, cards) <= suit.wins


@check(rf"Take it through {WHO}: after one top honour .* pick up (\w+) in his hand, but not in {WHO}'s")
def only_one_defenders_length_can_be_picked_up(suit, who, holding, other):
    assert suit.long(who, holding) <= suit.wins
    assert not suit.long(other, holding) & suit.wins


@check(rf"That copes with length in {WHO} too")
def length_on_the_other_side_is_no_trouble(suit, who):
    assert suit.long(who, "length") <= suit.wins


@check(rf"You can finesse either way, so go with the odds and lead through {WHO}")
def the_finesse_goes_through_the_hand_with_more_room(suit, who):
    west, east = suit.layouts.holding.vacant
    assert (west > east) == (who == "West")


@check(rf"Cash the \w+ first, in case {WHO} has (\w+) doubleton")
def a_winner_catches_both_honours(suit, who, pair):
    assert suit.long(who, pair) <= suit.gains_on(suit.without_the_winners())


@check(rf"([\w ]+), and keep the ({NAME}) for the next round: (finess|runn)ing .* to (.*?) with {WHO}.*")
def the_card_kept_is_the_next_step(suit, play, card, verb, holding, who):
    assert re.search(rf", (then )?(finesse|lead towards) the {card}", suit.words)
    the_lower_card_loses_to_a_short_honour(suit, play, verb, card, holding, who)


@check("You need a good break as well")
def bad_breaks_mostly_fail(suit):
    bad = {table for table in suit.weights if abs(len(table.west) - len(table.east)) > 1}
    assert not suit.most_of(bad, suit.wins)


@check(r"A (\d)-\d break is enough")
def the_even_break_wins(suit, length):
    assert {t for t in suit.weights if max(len(t.west), len(t.east)) == int(length)} <= suit.wins


@check(rf"Your best extra chance is that {WHO} has (.*), so .*")
def most_other_wins_need_the_cards_onside(suit, who, cards):
    uneven = {table for table in suit.wins if len(table.west) != len(table.east)}
    assert suit.most_of(uneven, suit.holding(who, cards))


@check(rf"(?:You need only|Then) .*, in case {WHO} has ([\w ,]+)(?:: either it wins, .*)?")
def the_safety_play_copes_with_the_length_named(suit, who, length):
    assert suit.target < suit.layouts.holding.rounds
    assert suit.gains_on(TOP) & suit.long(who, length)
    assert length == "length" or suit.long(who, length) <= suit.wins


@check(r"If \w+ shows out instead, you are still in time to pick up \w+'s holding")
def the_safety_play_copes_with_a_void_on_either_side(suit):
    assert {table for table in suit.weights if not (table.west and table.east)} <= suit.wins


@check(rf"You need only .*, as a guard against ([\w ,]+) with {WHO}(?:: you keep .*)?")
def the_finesse_is_for_a_bad_break(suit, length, who):
    the_safety_play_copes_with_the_length_named(suit, who, length)


@check(r"The danger is a (\d)-\d break(?: or worse)?")
def every_better_break_will_do(suit, long):
    out = len(suit.layouts.holding.missing)
    for length in range((out + 1) // 2, int(long)):
        the_even_break_wins(suit, length)


@check(rf"(?:Finesse|Run|Lead towards) the [\w ,]+?, in case {WHO} has (?!a )([\w ]+)(?:, keeping .*)?")
def only_a_bad_break_needs_the_finesse(suit, who, length):
    the_safety_play_copes_with_the_length_named(suit, who, length)


@check(rf"[\w ]+ costs nothing on a (\d)-\d break, and gains when the \w+ has dropped {SHORT} from {WHO}")
def the_finesse_is_for_a_bare_honour_offside(suit, even, length, cards, who):
    the_even_break_wins(suit, even)
    assert suit.short(who, length, cards) <= suit.wins
    assert suit.gains_on(TOP) & suit.short(who, length, cards)


@check(r"You need only \w+ tricks?, so [\w ]+")
@check(r"If \w+ is long the \w+ makes a trick, and if he shows out you still have the [-\w]+ over \w+")
def the_safety_play_copes_with_a_singleton_on_either_side(suit):
    singletons = {table for table in suit.weights if min(len(table.west), len(table.east)) == 1}
    assert singletons <= suit.wins
    assert suit.gains_on(TOP) & singletons


@check("Playing for .* to drop is a better chance than (?:finessing|running) .*")
@check("Playing for .* is a better chance than any finesse")
def every_finesse_is_worse(suit):
    first = re.split("[,.;]| and ", suit.words)[0]
    for card in {"jack", "ten", "nine"} - set(suit.words.split(".")[0].replace(",", "").split()):
        for words in (f"Finesse the {card}.", f"Run the {card}."):
            assert suit.weigh(suit.won_by(words)) < suit.weigh(suit.wins)
        assert suit.weigh(suit.won_by(f"{first}, then finesse the {card}.")) <= suit.weigh(suit.wins)


@check(r"Eight ever, nine never: with (?:only )?(four|five) cards out.*")
def the_count_decides(suit, count):
    assert len(suit.layouts.holding.missing) == CARDS[count]
    assert "Q" in suit.layouts.holding.missing
    assert suit.gains_on(TOP if count == "five" else "Cash the ace, then finesse the jack.")


@check(rf"If the \w+ loses, play for the drop rather than finesse the ({NAME})")
def the_finesse_is_worse(suit, card):
    first = re.split("[,.;]| and ", suit.words)[0]
    is_sure_next = len(suit.layouts.holding.missing) < 4
    assert suit.gains_on(f"Finesse the {card}." if is_sure_next else f"{first}, then finesse the {card}.")


@check(rf"Playing from the top catches (.*), and is a better chance than (finess|runn)ing the ({NAME})")
def the_top_cards_fell_the_short_honour(suit, holdings, verb, card):
    assert suit.gains_on(f"{PLAYS[verb == 'runn']} the {card}.") & set().union(*suit.each_short(holdings))


@check("A finesse is well against the odds[-\\w ]*, so play .*")
def the_nine_loses_far_more(suit):
    assert all(suit.weigh(suit.won_by(f"{play} the nine.")) < 0.85 * suit.weigh(suit.wins) for play in PLAYS)


@check(
    r"(?:An early finesse can gain nothing|You have no real finesse|A finesse into him cannot gain), "
    r"so play .*"
)
def no_finesse_wins_a_layout_more(suit):
    for card in ("queen", "jack", "ten", "nine"):
        assert all(suit.won_by(f"{play} the {card}.") <= suit.wins for play in PLAYS)


@check(rf"Start [\w ]+, keeping the ([-\w]+) over {WHO}[:,] (?!you can then cope).*")
def the_tenace_sits_over_him_and_catches_his_length(suit, tenace, who):
    holding = suit.layouts.holding
    assert set(tenace.replace("10", "T").split("-")) <= set(holding.north if who == "West" else holding.south)
    long = {table for table in suit.wins if len(table.hand(OTHER[who].lower())) < 2}
    first, unwary = read(re.sub(r" If \w+ shows out.*", "", suit.words)), Reader(notices_show_outs=False)
    assert any(not unwary.makes(first, table, suit.target) for table in long)


@check(rf"The danger is a bad break, so .*, keeping the ([-\w]+) over {WHO} in case he has (.*)")
def the_winner_would_lose_to_length(suit, kept, who, length):
    winner = rank_name(kept[0]) if "-" in kept else kept
    assert CARDS[winner] in getattr(next(iter(suit.weights)), "north" if who == "West" else "south")
    assert all(min(len(table.west), len(table.east)) < 2 for table in set(suit.weights) - suit.wins)
    assert suit.gains_on(f"Cash the {winner}.") & suit.long(who, length)
    assert length == "length" or suit.long(who, length) <= suit.wins


@check(rf"Play {WHO} for {SHORT}: the \w+ loses to \w+'s honour, and the (\w+) then drops \w+'s")
def the_winner_comes_second(suit, who, length, cards, winner):
    assert suit.gains_on(f"Cash the {winner}.") & suit.short(who, length, cards)


@check(rf"Lead (?:twice towards|up to) the [^:]*: {SHORT} with {WHO} (?:then falls on|cannot then) .*")
def a_short_honour_onside_takes_nothing(suit, length, cards, who):
    honour = re.search(NAME, suit.words)[0]
    assert suit.gains_on(f"Lead the {honour}.") & suit.short(who, length, cards)


@check(r"Start [\w ]+, (?:not the|keeping the) [-\w ]+: you can then cope with length in either hand")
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


@check(
    rf"([\w ]+): (finess|runn)ing the ({NAME}) could lose to (.*?) with {WHO}(?:, and that costs more .*)?"
)
@check(rf"([\w ]+): (finess|runn)ing the ({NAME}) would cost against (.*?) (?:with {WHO}|in either hand)")
def the_lower_card_loses_to_a_short_honour(suit, play, verb, low, holding, who):
    other = f"{PLAYS[verb == 'runn']} the {low}."
    if play.startswith("On the second"):
        other = f"{re.split('[,.;]', suit.words)[0]}, then {other.lower()}"
    short, pair = re.fullmatch(SHORT, holding), re.search(r"([AKQJ\d]+) doubleton$", holding)
    assert suit.gains_on(other) & (suit.short(who, *short.groups()) if short else suit.long(who, pair[1]))


@check(rf"The ({NAME}) gains when {WHO}'s honours are (\w)-(\w+) or (\w)-\w+, and the ({NAME}) only .*")
def the_lower_card_has_two_chances_to_one(suit, low, who, first, next_up, second, high):
    one, other, below = (f"the {rank_name(rank.replace('10', 'T'))}" for rank in (first, second, next_up))
    has_next, both = suit.holding(who, below), suit.holding(who, f"both {one} and {other[4:]}")
    suits_the_lower = has_next & suit.holding(who, f"{one} or {other[4:]}") - both
    assert suit.weigh(suits_the_lower) == 2 * suit.weigh(both - has_next)
    assert suit.gains_on(f"Finesse the {high}, then finesse the {low}.") & suits_the_lower


@check(rf"Try the \w+ before the ({NAME})\. If {WHO} has (.*), the \w+ wins and you still have a tenace.*")
def the_lower_card_gains_when_he_has_both(suit, high, who, cards):
    assert suit.most_of(suit.gains_on(f"Finesse the {high}."), suit.holding(who, cards))


@check(rf"Take both your chances: {WHO} may have (.*), and if not, (\w+) may have (.*)")
def either_card_is_enough(suit, who, card, other, other_card):
    for chance in (suit.holding(who, card), suit.holding(who if other == "he" else other, other_card)):
        assert suit.weigh(chance & suit.wins) >= 0.9 * suit.weigh(chance)


@check(rf"Finesse twice, playing {WHO} for at least one of the ({NAME}) and ({NAME})")
def the_second_finesse_beats_the_drop(suit, who, one, other):
    once = re.split("[,.;]", suit.words)[0] if suit.words.startswith(("Finesse", "Run")) else TOP[:-1]
    assert suit.most_of(suit.gains_on(f"{once}."), suit.holding(who, f"the {one} or {other}"))


@check(rf"Lead up to the [\w ]+: if {WHO} rises with (.*), he .*")
def leading_the_honour_loses_it_to_him(suit, who, cards):
    honour = re.search(NAME, suit.words)[0]
    assert suit.gains_on(f"Lead the {honour}.") & suit.holding(who, cards)


@check(rf"Lead up to the honours each time: that wins whenever {WHO} has (.*)")
def leading_up_wins_with_the_card_onside(suit, who, cards):
    assert suit.holding(who, cards) <= suit.wins


@check(rf"That holding is likelier than {SHORT} with {WHO}, to which the finesse loses")
def the_guard_against_length_has_its_price(suit, length, cards, who):
    assert (suit.won_by(TOP) - suit.wins) & suit.short(who, length, cards)
    assert suit.gains_on(TOP)


@check(rf"If the \w+ loses, finessing the ({NAME}) next is as good as playing for the jack to drop")
def the_finesse_after_a_loser_ties_with_the_drop(suit, card):
    first = re.search(NAME, suit.words)[0]
    branching = f"{suit.words} If the {first} loses, finesse the {card}."
    assert suit.weigh(suit.won_by(branching)) == suit.weigh(suit.wins)


@check(rf"Run it on the next round, in case {WHO} began with {SHORT}")
def running_it_next_picks_up_a_short_card_offside(suit, who, length, cards):
    assert suit.short(who, length, cards) <= suit.wins


@check(rf"Make the \w+ lead a low one: the ({NAME}) would be wasted on {SHORT} with {WHO}")
def running_the_honour_loses_to_a_short_one_onside(suit, honour, length, cards, who):
    assert suit.gains_on(f"Run the {honour}.") & suit.short(who, length, cards)


@check(rf"(?:Run the \w+, which may|After that, run the \w+, to) pin {SHORT} with {WHO}")
@check(rf"Leading the \w+ (?:also pins|gains over cashing when it pins) {SHORT} with {WHO}")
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


@check(rf"Play {WHO} for {SHORT}: .* a duck (?:then )?brings .*")
def the_later_duck_catches_the_short_honour(suit, who, length, cards):
    short = suit.short(who, length, cards)
    assert short <= suit.wins
    assert suit.gains_on(re.split("[,.;]", suit.words)[0] + ".") & short


@check(rf"Lead the \w+ rather than a low card: if \w+ wins with .*, you still have the ([-\w]+) over {WHO}")
@check(rf"Lead the \w+ rather than a low card: that keeps the ([-\w]+) over {WHO}, in case .*")
def a_low_lead_loses_to_length(suit, tenace, who):
    finesses = (f"Finesse the {rank_name(rank)}." for rank in tenace.replace("10", "T").split("-")[1:])
    assert all(
        (suit.wins - suit.won_by(words)) & suit.holding(who, "the length")
        for words in finesses
        if "nine" not in words
    )


@check(rf"Lead the \w+ rather than a low card, in case {WHO} has (all \w+): if he covers, .*")
def running_it_picks_up_every_card(suit, who, length):
    assert suit.long(who, length) <= suit.wins


@check(rf"Do not cash the \w+ first: ([\w ]+) with {WHO} is likelier than a singleton (\w+) with {WHO}")
def the_length_is_likelier_than_the_bare_honour(suit, length, who, card, other):
    long, bare = suit.long(who, length), suit.short(other, "singleton", card)
    assert long <= suit.wins
    assert sum(map(suit.weights.get, long)) > sum(map(suit.weights.get, bare))


@check(rf"Try the \w+ before the \w+, playing {WHO} for (.*)")
def running_the_lower_card_wins_mostly_with_the_card_onside(suit, who, cards):
    onside = suit.holding(who, cards)
    assert suit.most_of(onside, suit.wins)


@check(r"The duck gives up a trick that you can spare, and (.*) then falls on small cards .*")
def the_duck_gains_against_the_short_honour(suit, holdings):
    at_once = re.sub("[Dd]uck a round, then ", "", suit.words).replace(", lead", ", then lead")
    assert suit.gains_on(at_once) & set().union(*suit.each_short(holdings))


@check(r"Take the marked finesse through \w+")
def the_finesse_cannot_lose_to_the_next_card(suit):
    verb, card = re.search(rf"(finesse|run) the ({NAME})", suit.words.lower()).groups()
    table = next(iter(suit.weights))
    onside = "west" if (CARDS[card] in table.north) != (verb == "run") else "east"
    assert all(any(each > CARDS[card] for each in table.hand(onside)) for table in suit.weights)


@check(rf"This is an avoidance play: lead through {WHO}, the danger hand, so that if the .*")
def the_danger_hand_plays_second(suit, danger):
    table = next(iter(suit.weights))
    verb, card = re.search(rf"(finesse|towards|run) the ({NAME})", suit.words.lower()).groups()
    assert table.danger == danger.lower()
    assert (CARDS[card] in table.north) == ((danger == "West") != (verb == "run"))


@check(rf"Start with the [\w ]+, so that the ([-\w]+) still sits over {WHO}")
@check(rf"You can cash the \w+ first, but not the \w+: the ([-\w]+) must stay over {WHO}")
def the_other_winner_would_spoil_the_finesse(suit, tenace, who):
    holding = suit.layouts.holding
    assert set(tenace.replace("10", "T").split("-")) <= set(holding.north if who == "West" else holding.south)
    top = rank_name(tenace[0])
    assert suit.gains_on(re.sub(NAME, top, suit.words.split(".")[0], count=1) + ".")


@check(rf"On the [\w ]+, hoping that {WHO} has {SHORT}")
@check(rf"Lead towards the \w+ first, in case {WHO} has {SHORT}")
def the_line_beats_that_short_honour(suit, who, length, cards):
    assert suit.most_of(suit.short(who, length, cards), suit.wins)


@check(rf"Lead towards the \w+ first, in case {WHO} has (?:{SHORT} or )?([AKQJ\d]+) doubleton")
def the_line_beats_both_honours(suit, who, length, cards, pair):
    assert suit.long(who, pair) <= suit.wins
    assert not length or suit.short(who, length, cards) <= suit.wins


ASIDES = r"If the first finesse loses|The finesse gains only|A good|If you started|A\w+ doubleton is"
"""Sentences that only go on from the one before."""


def check_idea(solver, target):
    line = line_of(solver, target)
    idea, suit = idea_of(solver, target, line).words, Suit(solver, target, line.words)
    said = re.sub(rf" (?:{ASIDES})[^.]*\.", "", idea).removesuffix(".")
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
        idea = idea_of(solver, target, line_of(solver, target)).words
        assert idea, key.holding
        kinds = [pattern for pattern in CHECKS if re.search(pattern, idea)]
        if any(seen[kind] < 2 for kind in kinds):
            check_idea(solver, target)
            seen.update(kinds)


@pytest.mark.parametrize(
    ("north", "south", "target", "conditions", "words"),
    [
        ("AKT96", "5432", 5, NO_CONDITIONS, "restricted choice says to finesse, at odds of 1.8 to 1"),
        ("AT54", "KJ32", 4, NO_CONDITIONS, "singleton queen. Eight ever"),
        ("AJ9", "432", 2, NO_CONDITIONS, "West's honours are K-10 or Q-10, and the jack only when"),
        (
            "AQ9843",
            "52",
            4,
            NO_CONDITIONS,
            "in case West has all five. If it loses, finesse again",
        ),
        ("AK965", "Q432", 5, NO_CONDITIONS, "keeping the A-K-9 over West, in case he has all four"),
        ("KQT872", "A94", 6, NO_CONDITIONS, "length in either hand"),
        ("AQ765", "J432", 5, NO_CONDITIONS, "the jack would be wasted on a singleton king with West"),
        ("AQ65", "432", 2, NO_CONDITIONS, "a doubleton king with East then falls on small cards"),
        ("AQJ65", "T432", 5, Conditions(east=Known("K")), "A finesse into him cannot gain"),
        ("A9654", "QJ32", 5, NO_CONDITIONS, "also pins a singleton ten with East"),
        ("A765", "J432", 2, NO_CONDITIONS, "against a singleton king or queen with West"),
        ("AJ65", "T432", 2, NO_CONDITIONS, "to guard against a singleton honour"),
        (
            "A94",
            "KJT32",
            5,
            NO_CONDITIONS,
            "Take it through East: after one top honour you can still pick up Qxxx",
        ),
        ("AT65", "K432", 3, NO_CONDITIONS, "in case West has QJxx"),
        ("AJ54", "K932", 4, NO_CONDITIONS, "you will need the K-9 over East"),
        ("Q765", "J432", 2, NO_CONDITIONS, "a duck then brings down his own"),
        ("QT7", "A82", 2, Conditions(east=Known("K")), "to pin a singleton or doubleton nine with West"),
        ("K8543", "J962", 3, Conditions(east=Known(points=(0, 5))), "before the king, playing West for"),
        ("AJ65", "T432", 3, NO_CONDITIONS, "the jack loses to East's honour, and the ace then drops West's"),
        ("KJ76", "5432", 2, NO_CONDITIONS, "Try the king first, and keep the jack for the next round"),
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
    assert "bare ace" in check_idea(solved("KQT", "5432"), 2)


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


def test_a_worse_line_that_wins_somewhere_is_said_to_even_where_no_class_is_plain():
    solver = solved("Q984", "A65")
    suit = Suit(solver, 2, (best := line_of(solver, 2)).words)
    texts = {
        gains_and_losses(solver.layouts, best, rival, ("The best line", "Yours")): rival
        for rival in alternatives(solver, 2, best, 6).rivals
    }
    for text, rival in texts.items():
        assert not text or ("yours gains" in text.lower()) == bool(suit.won_by(rival.words) - suit.wins)


def test_a_winner_is_not_credited_with_what_any_low_lead_would_catch():
    solver = solved("AQ765", "T432")
    assert "to guard against a singleton king with East." in check_idea(solver, 4)


def test_a_hold_up_is_the_reason_for_the_drop_only_where_the_odds_favour_the_finesse():
    """With KQJ94, A10 or A10x offside (8.7%) is likelier than Ax (6.5%). With KQ10, AJ (1.6%) is not."""
    assert "ducked" not in check_idea(solved("KQJ94", "32"), 4)
    assert "would have ducked with Ax" in check_idea(solved("KQT", "5432"), 2)


def test_a_lead_that_gains_only_against_a_short_king_says_so():
    solver = solved("AQ542", "J3")
    assert "doubleton king" in idea_of(solver, None, line_of(solver, None)).words
