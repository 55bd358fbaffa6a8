"""The real deals round the scenes, read from the diagram as a player reads them."""

import re
from collections import Counter
from functools import cache
from itertools import takewhile
from math import prod
from random import Random
from statistics import mean

import pytest

from trainer.drills.catalogue import drill_for
from trainer.drills.contract import LEVELS
from trainer.drills.solvers import Solvers

SOLVERS = Solvers(bank_only=True)
RANKS = ["A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2"]
PACK = {suit + rank for suit in "♠♥♦♣" for rank in RANKS}
POINTS = {"A": 4, "K": 3, "Q": 2, "J": 1}
SYMBOLS = {"spade": "♠", "heart": "♥", "diamond": "♦", "club": "♣"}
WEST, NORTH, EAST, SOUTH = range(4)
PLAYED = ("vacant-places", "restricted-choice")
DRILLS = (*PLAYED, "honour-odds", "opening-lead")


@cache
def problems(key):
    drill, rng = drill_for(key), Random(key)
    return [
        drill.make(skill.key, level, rng, SOLVERS) for skill in drill.listing.skills for level in LEVELS * 4
    ]


def asked(problem):
    return drill_for(problem.drill).step(problem, [], SOLVERS)


def cards(seat):
    return {suit + rank for suit, ranks in seat.suits for rank in ranks.split() if rank != "—"}


def theirs(diagram):
    return PACK - cards(diagram.north) - cards(diagram.south)


def counted(diagram):
    """For each suit in which a defender has shown out: his seat, and the cards of it that he played."""
    found = {}
    for trick in diagram.tricks:
        suit = trick.cards[trick.leader][0]
        for seat in (WEST, EAST):
            if trick.cards[seat][:1] not in ("", suit):
                found[suit] = (
                    seat,
                    {each.cards[seat] for each in diagram.tricks if each.cards[seat][:1] == suit},
                )
    return found


@pytest.mark.parametrize("key", DRILLS)
def test_declarer_sees_twenty_six_real_cards_and_the_lead(key):
    for problem in problems(key):
        diagram = asked(problem).scene
        assert len(cards(diagram.north)) == len(cards(diagram.south)) == 13
        assert len(theirs(diagram)) == 26
        lead = diagram.tricks[0].cards[WEST] if diagram.tricks else diagram.west.notes[-1].split()[-1]
        assert lead in theirs(diagram)


@pytest.mark.parametrize("key", PLAYED)
def test_the_tricks_follow_the_rules_of_play(key):
    for problem in problems(key):
        diagram, leader, voids = asked(problem).scene, WEST, set()
        hands = {NORTH: cards(diagram.north), SOUTH: cards(diagram.south)}
        hands[WEST] = hands[EAST] = theirs(diagram)
        for trick in diagram.tricks:
            assert trick.leader == leader
            suit, played = (
                trick.cards[leader][0],
                {seat: card for seat, card in enumerate(trick.cards) if card},
            )
            for seat, card in played.items():
                hands[seat].remove(card)
                assert (seat, card[0]) not in voids
                if card[0] != suit:
                    voids.add((seat, suit))
                    assert seat in (WEST, EAST) or not any(held[0] == suit for held in hands[seat])
            following = [seat for seat in played if played[seat][0] == suit]
            leader = min(following, key=lambda seat: RANKS.index(played[seat][1:]))


def chance_of_play(diagram, hands, suit):
    """A defender follows or discards with any low card of an uncounted suit, but keeps `suit`."""
    known, chance = set(counted(diagram)), 1
    for trick in diagram.tricks:
        for seat, hand in hands.items():
            card = trick.cards[seat]
            if card and card[0] not in known:
                discards = card[0] != trick.cards[trick.leader][0]
                suits = set("♠♥♦♣") - known - {suit} if discards else {card[0]}
                held = [each for each in hand if each[0] in suits]
                is_lead = seat == trick.leader
                choices = [each for each in held if is_lead or each[1:] in RANKS[5:]] or held
                chance *= (card in choices) / len(choices)
                hand.remove(card)
    return chance


def simulated(diagram, card, rng, deals=4000):
    """How often West holds this card, over whole deals that fit every trick shown."""
    out = theirs(diagram)
    placed = {seat: {trick.cards[seat] for trick in diagram.tricks} - {""} for seat in (WEST, EAST)}
    for suit, (seat, played) in counted(diagram).items():
        placed[WEST + EAST - seat] |= {each for each in out if each[0] == suit} - played
    unseen, with_west, total = sorted(out - placed[WEST] - placed[EAST]), 0, 0
    for _ in range(deals):
        west = placed[WEST] | set(rng.sample(unseen, 13 - len(placed[WEST])))
        weight = chance_of_play(diagram, {WEST: set(west), EAST: out - west}, card[0])
        total += weight
        with_west += weight * (card in west)
    return with_west / total


@pytest.mark.parametrize("skill", ["place-a-card", "nine-never", "equal-honours"])
def test_the_key_is_what_the_cards_on_show_imply(skill):
    rng = Random(1)
    made = [problem for key in PLAYED for problem in problems(key) if problem.skill == skill]
    for problem in [problem for problem in made if problem.level == 2][:3]:
        scene, key = problem.data.scene, problem.data.key
        if skill == "place-a-card":
            card, holder, chance = str(scene.card), scene.defender, key.chance
        else:
            card = scene.suit.symbol + scene.honour.replace("T", "10")
            holder, chance = scene.second, key.chances["finesse"]
        with_west = chance if holder == "West" else 1 - chance
        # The key, like a book, draws nothing from low cards in uncounted suits. They can be worth up to 4%.
        assert simulated(asked(problem).scene, card, rng) == pytest.approx(with_west, abs=0.05)


@pytest.mark.parametrize("key", PLAYED)
def test_the_show_outs_give_the_whole_count_and_no_more(key):
    for problem in problems(key):
        diagram, shown = asked(problem).scene, {}
        for suit, (seat, played) in counted(diagram).items():
            rest = sum(card[0] == suit for card in theirs(diagram)) - len(played)
            shown[suit] = (len(played), rest) if seat == WEST else (rest, len(played))
        assert shown == {suit.symbol: (west, east) for suit, west, east in problem.data.scene.count.suits}


def test_from_level_two_the_player_must_get_the_count():
    for problem in problems("vacant-places"):
        question = asked(problem)
        told = question.scene.west.notes or question.scene.east.notes
        assert "began with" not in question.story
        assert bool(told) == (problem.level == 1 and bool(problem.data.scene.count.suits))


def test_the_honours_called_missing_are_all_that_are_missing():
    for problem in problems("honour-odds"):
        diagram = asked(problem).scene
        placed = cards(diagram.west) | cards(diagram.east)
        unplaced = theirs(diagram) - placed
        assert placed <= theirs(diagram)
        assert not {card[0] for card in placed} & {card[0] for card in unplaced}
        assert {card for card in unplaced if card[1:] in POINTS} == set(" ".join(diagram.centre[1:]).split())


def test_the_shapes_offered_can_all_be_held_after_that_lead():
    for problem in problems("opening-lead"):
        if problem.skill == "likeliest-shape":
            assert min(problem.data.key.chances.values()) > 0


@pytest.mark.parametrize("key", [*DRILLS, "doors"])
def test_stories_are_short_and_state_habits_only_at_the_top_level(key):
    stories = [(problem.level, asked(problem).story) for problem in problems(key)]
    lengths = [len(story.split()) for _, story in stories]
    assert mean(lengths) <= 50
    assert max(lengths) <= 62
    habit = re.compile("With only|He picks [A-Z] |no preference|From .* plays")
    assert {level for level, story in stories if habit.search(story)} <= {3}


@pytest.mark.parametrize("key", [*PLAYED, "doors", "opening-lead", "suit-break"])
def test_points_are_only_for_high_cards(key):
    drill = drill_for(key)
    for problem in problems(key)[::3]:
        question = asked(problem)
        answers = [choice.key for choice in getattr(question.reply, "options", ())] or ["0"]
        grades = [drill.step(problem, [answer], SOLVERS).headline for answer in answers]
        assert "point" not in repr((question, grades, drill.explain(problem, answers[:1], SOLVERS)))


WINS = {
    "west": lambda west: "Q" in west,
    "east": lambda west: "Q" not in west,
    "king": lambda west: "A" in west,
    "jack": lambda west: "Q" in west,
    "rise": lambda west: "A" in west and "Q" not in west,
    "run": lambda west: "Q" in west,
}


@pytest.mark.parametrize("skill", ["find-the-queen", "king-or-jack", "rise-or-run"])
def test_an_honour_key_agrees_with_random_deals_that_fit_the_call(skill):
    rng = Random(1)
    for problem in [problem for problem in problems("honour-odds") if problem.skill == skill][:2]:
        diagram, limit, suit = asked(problem).scene, problem.data.scene.limit, problem.data.scene.suit.symbol
        fewest = 2 * ("two or more" in asked(problem).story)
        unseen, fitting = sorted(theirs(diagram) - cards(diagram.west) - cards(diagram.east)), []
        while len(fitting) < 2000:
            west = cards(diagram.west) | set(rng.sample(unseen, 13 - len(cards(diagram.west))))
            caller = west if limit.defender == "West" else theirs(diagram) - west
            ranks = {card[1:] for card in west if card[0] == suit}
            follows_low = skill == "find-the-queen" or ranks - {"A", "Q"}
            if sum(card[0] == suit for card in caller) < fewest:
                continue
            if follows_low and limit.least <= sum(POINTS.get(card[1:], 0) for card in caller) <= limit.most:
                fitting.append(ranks)
        for choice, chance in problem.data.key.chances.items():
            assert mean(map(WINS[choice], fitting)) == pytest.approx(chance, abs=0.035)


def hands_that_lead(question, rng, wanted=2000):
    """Random West hands from which he would lead the card on show."""
    diagram, hands = question.scene, []
    lead = diagram.west.notes[-1].split()[-1]
    out = [lead[0] + rank for rank in RANKS if lead[0] + rank in theirs(diagram)]
    higher, rest = out[: out.index(lead)], sorted(theirs(diagram) - set(out[: out.index(lead) + 1]))
    while len(hands) < wanted:
        hand = [lead, *rng.sample(higher, 3), *rng.sample(rest, 9)]
        lengths = Counter(card[0] for card in hand)
        longest = [suit for suit in lengths if lengths[suit] == max(lengths.values())]
        majors = [suit for suit in longest if suit in "♠♥" and "prefers a major" in question.story]
        if rng.choice(majors or longest) == lead[0]:
            hands.append(hand)
    return lead[0], hands


def chances_after_the_lead(question, rng):
    """Of the event asked about, or of each choice."""
    led, hands = hands_that_lead(question, rng)
    if found := re.search("(exactly four|exactly five|at least five)", question.prompt):
        return [mean((sum(card[0] == led for card in hand) == 4) == ("four" in found[1]) for hand in hands)]
    if "shapes" in question.prompt:
        shapes = ["=".join(str(sum(card[0] == suit for card in hand)) for suit in "♠♥♦♣") for hand in hands]
        if length := re.search(r"turns out to have (\w+)", question.story):
            shapes = [
                each
                for each in shapes
                if each.split("=")["♠♥♦♣".index(led)] == {"four": "4", "five": "5"}[length[1]]
            ]
        return [shapes.count(choice.label) / len(shapes) for choice in question.reply.options]
    texts = [choice.label for choice in getattr(question.reply, "options", ())] or [question.prompt]
    rank = "Q" if "queen" in question.prompt else "K"
    wanted = [SYMBOLS[re.search(r"(\w+) finesse", text)[1]] + rank for text in texts]
    assert set(wanted) <= theirs(question.scene)
    return [mean((card in hand) == ("West" in question.prompt) for hand in hands) for card in wanted]


def test_a_lead_key_agrees_with_random_hands_that_lead_that_card():
    for problem in problems("opening-lead")[::4]:
        key = problem.data.key
        expected = [key.chances[choice] for choice in key.order] if hasattr(key, "order") else [key.chance]
        assert chances_after_the_lead(asked(problem), Random(1)) == pytest.approx(expected, abs=0.035)


def high_card_points(seat):
    return sum(POINTS.get(card[1:], 0) for card in cards(seat))


def test_south_could_be_declarer_and_west_leads_the_counted_suit():
    for problem in problems("honour-odds"):
        diagram = asked(problem).scene
        assert high_card_points(diagram.south) >= 8
        assert sum(card[0] == diagram.south.notes[0][-1] for card in cards(diagram.south)) >= 4
        assert diagram.west.notes[-1].split()[-1] in cards(diagram.west)


def test_no_top_card_in_a_side_suit_gives_a_discard_that_saves_the_guess():
    for problem in problems("honour-odds"):
        diagram, guess = asked(problem).scene, problem.data.scene.suit.symbol
        trumps, north, south = diagram.south.notes[0][-1], cards(diagram.north), cards(diagram.south)
        for suit in set("♠♥♦♣") - {trumps, guess} if trumps != guess else ():
            short = min(sum(card[0] == suit for card in hand) for hand in (north, south))
            assert winners_in(suit, north, south, gone={suit + "A"} - north - south) <= short


@pytest.mark.parametrize("key", PLAYED)
def test_a_lead_in_an_uncounted_suit_cannot_be_read_as_fourth_best(key):
    for problem in problems(key):
        diagram = asked(problem).scene
        lead = diagram.tricks[0].cards[WEST]
        assert lead[0] in counted(diagram) or lead[1:] in ("J", "10", "9")


def test_an_overcall_follows_an_opening_bid_in_a_lower_suit():
    drill, rng = drill_for("honour-odds"), Random(1)
    questions = [asked(drill.make("honour-chance", 1, rng, SOLVERS)) for _ in range(60)]
    overcalls = [
        (question.scene, *found.groups())
        for question in questions
        if (found := re.match(r"(\w+) overcalled 1(.)", question.story))
    ]
    assert overcalls
    for diagram, caller, suit in overcalls:
        opener = diagram.south if caller == "West" else diagram.north
        lengths = [len(ranks.split()) for _, ranks in opener.suits]
        assert high_card_points(opener) >= 12
        assert max(lengths[1 + "♠♥♦".index(suit) :]) == max(lengths)


@pytest.mark.parametrize("key", PLAYED)
def test_declarer_keeps_a_stopper_in_a_suit_that_he_finds_breaking_badly(key):
    for problem in problems(key):
        diagram = asked(problem).scene
        for suit, (_, played) in counted(diagram).items():
            if len(played) < 2 and diagram.tricks[0].cards[WEST][0] != suit:
                master = suit + RANKS[len(played) + 1]
                assert master not in theirs(diagram)


@pytest.mark.parametrize("key", PLAYED)
def test_declarer_cashes_the_short_hands_honours_first(key):
    for problem in problems(key):
        diagram = asked(problem).scene
        played = {card for trick in diagram.tricks for card in trick.cards}
        for suit in counted(diagram).keys() - {diagram.tricks[0].cards[WEST][0]}:
            whole = [suit + rank for rank in RANKS]
            short, long = sorted((cards(diagram.north) & {*whole}, cards(diagram.south) & {*whole}), key=len)
            tops = set(takewhile((short | long).__contains__, whole))
            assert len(short) == len(long) or not (tops & long & played and tops & short - played)


@pytest.mark.parametrize("key", PLAYED)
def test_a_defenders_known_cards_and_vacant_places_make_thirteen(key):
    for problem in problems(key):
        answered = drill_for(key).explain(problem, [], SOLVERS).scene
        for seat in (answered.west, answered.east):
            assert sum(map(int, re.findall(r"\d+", " ".join(seat.notes)))) == 13


@pytest.mark.parametrize("key", PLAYED)
def test_no_side_suit_is_blocked_where_the_contract_needs_its_top_cards(key):
    for diagram in (asked(problem).scene for problem in problems(key)):
        if diagram.south.notes[0].endswith("NT"):
            played = {card for trick in diagram.tricks for card in trick.cards}
            hands = cards(diagram.north) - played, cards(diagram.south) - played
            for suit in set("♠♥♦♣") - counted(diagram).keys():
                left = [{card[1:] for card in hand if card[0] == suit} for hand in hands]
                tops = [ranks & {"A", "K", "Q"} for ranks in left]
                assert not all(tops) or min(left, key=len) - {"A", "K", "Q"}


def winners_in(suit, north, south, gone):
    held = north | south
    masters = list(takewhile(held.__contains__, (suit + rank for rank in RANKS if suit + rank not in gone)))
    return min(len(masters), max(sum(card[0] == suit for card in hand) for hand in (north, south)))


@pytest.mark.parametrize("key", PLAYED)
def test_where_a_defender_has_winners_to_cash_the_contract_needs_the_whole_suit(key):
    for problem in problems(key):
        diagram, suit = asked(problem).scene, problem.data.scene.suit.symbol
        ducked = sum(trick.leader in (WEST, EAST) for trick in diagram.tricks[1:])
        if ducked and problem.skill != "place-a-card":
            gone = {card for trick in diagram.tricks for card in trick.cards}
            north, south = cards(diagram.north), cards(diagram.south)
            tricks = max(sum(card[0] == suit for card in hand) for hand in (north, south)) - ducked
            tricks += sum(trick.cards[trick.leader][0] != suit for trick in diagram.tricks)
            for side in set("♠♥♦♣") - {suit}:
                on_top = winners_in(side, north - gone, south - gone, gone)
                out = sum(card[0] == side for card in theirs(diagram) - gone)
                runs = side in counted(diagram) and on_top >= out
                longest = max(sum(card[0] == side for card in hand - gone) for hand in (north, south))
                tricks += longest if runs else on_top
            assert diagram.south.notes[0] == f"you, in {tricks - 6}NT"


def reason_and_advice(problem):
    explanation = drill_for(problem.drill).explain(problem, [], SOLVERS)
    return explanation.reason + explanation.sections[0].figures[0].text


@pytest.mark.parametrize(
    ("key", "skill"),
    [
        ("opening-lead", "lead-length"),
        ("honour-odds", "honour-chance"),
        ("restricted-choice", "false-cards"),
    ],
)
def test_the_figure_that_the_taught_sum_gives_is_marked_right(key, skill):
    for problem in problems(key):
        if problem.skill == skill and asked(problem).prompt.count("How "):
            figure = re.search(r"(?:is about|: about) (\d+)%", reason_and_advice(problem))[1]
            assert drill_for(key).step(problem, [figure], SOLVERS).verdict.passed


def test_the_sum_for_virtual_places_is_marked_right():
    for problem in problems("opening-lead"):
        if problem.skill == "virtual-places":
            figure = re.findall(r"(\d+)%", reason_and_advice(problem).split("Counting every")[0])[-1]
            assert drill_for("opening-lead").step(problem, [figure], SOLVERS).verdict.passed


def test_counting_layouts_finds_the_play():
    for problem in problems("honour-odds"):
        reason, answer = reason_and_advice(problem), problem.data.key.answer
        if problem.skill == "rise-or-run" and "cannot win" in reason:
            assert min(problem.data.key.chances.values()) == 0
        elif problem.skill == "rise-or-run":
            rise, run = map(int, re.search(r"(\d+) layouts? for rising and (\d+)", reason).groups())
            assert rise > run if answer == "rise" else run > rise
        elif problem.skill == "king-or-jack" and "layout)" not in reason and "layouts)" not in reason:
            assert ("With the ace" in reason) == ("play him for the queen" in reason)
        elif problem.skill == "king-or-jack":
            ace, queen = (
                int((re.search(rf"With the {honour} [^.]*\((\d+) layout", reason) or (0, 0))[1])
                for honour in ("ace", "queen")
            )
            assert f"play him for the {'ace' if ace > queen else 'queen'}" in reason


def test_the_ways_in_the_table_give_its_chances():
    for problem in problems("honour-odds"):
        if problem.skill == "honour-chance":
            rows = problem.data.scene.explain().sections[0].figures[-1].rows
            ways = [prod(map(int, row[2].split()[0].split("×"))) for row in rows]
            chances = [float(row[3].rstrip("%")) for row in rows]
            assert [100 * each / sum(ways) for each in ways] == pytest.approx(chances, abs=0.06)


def test_the_counts_against_a_habit_give_the_odds():
    for problem in problems("restricted-choice"):
        if problem.skill == "false-cards" and problem.level == 3:
            reason, chances = reason_and_advice(problem), problem.data.key.chances
            if places := re.search(r"has (\d+) vacant places to \w+'s (\d+)", reason):
                assert chances["finesse"] / chances["drop"] == pytest.approx(int(places[1]) / int(places[2]))
            else:
                layouts = map(float, re.findall(r"\(([\d.]+)%\)", reason))
                assert sum(layouts) == pytest.approx(100 * chances["finesse"], abs=0.11)


@pytest.mark.parametrize("key", DRILLS)
def test_what_only_the_diagram_shows_is_in_the_copied_text(key):
    drill = drill_for(key)
    for problem in problems(key):
        diagram, text = asked(problem).scene, drill.clipboard(problem)
        assert ("began with" in text) == bool(diagram.tricks and diagram.west.notes)
        assert ("The defenders hold" in text) == ("They hold" in diagram.centre)
        if key == "honour-odds":
            assert all(card in text for card in " ".join(diagram.centre[1:]).split())
            assert "points" in text
