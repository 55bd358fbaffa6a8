"""The figures of Bob Mackinnon's 2009 posts, as recomputed in exact fractions. West is on the left."""

from fractions import Fraction as F
from math import comb

import pytest

from trainer.bridge.odds.cards import Defender, Suit
from trainer.bridge.odds.doors import GameShow, Host
from trainer.bridge.odds.guess import SecondHand, rise_and_run, two_honour_guess
from trainer.bridge.odds.honours import Holds, Honours, Points, median
from trainer.bridge.odds.leads import MOST_ENTROPY, LeadRule, OpeningLead
from trainer.bridge.odds.notation import (
    read_cards,
    read_doors,
    read_habits,
    read_holds,
    read_plays,
    read_sides,
)
from trainer.bridge.odds.play import MissingSuit, Split, chance_of_holding, finesse_and_drop, play_by_play
from trainer.bridge.odds.shapes import Sides, likeliest
from trainer.bridge.odds.vacant import Vacant, breaks, place_chance, virtual_places

WEST, EAST = Defender
SPADES, HEARTS, DIAMONDS, CLUBS = Suit
BIASED = Host(likings=(1, 2, 1, 1), shuns=((3, 1),))


def shown_as(figure, printed):
    """Whether the figure rounds to what was printed."""
    return f"{float(figure):.{len(printed.partition('.')[2])}f}" == printed


def in_percent(chances, printed):
    return all(shown_as(100 * chance, text) for chance, text in zip(chances, printed.split(), strict=True))


@pytest.mark.parametrize(
    ("count", "host", "opened", "chances"),
    [
        (3, Host(), "B", {0: F(1, 3), 2: F(2, 3)}),
        (4, Host(), "B", {0: F(1, 4), 2: F(3, 8), 3: F(3, 8)}),
        (4, Host(), "BC", {0: F(1, 4), 3: F(3, 4)}),
        (4, BIASED, "B", {0: F(2, 7), 2: F(3, 7), 3: F(2, 7)}),
        (4, BIASED, "C", {0: F(2, 7), 1: F(3, 7), 3: F(2, 7)}),
        (4, BIASED, "D", {1: 1}),
        (4, BIASED, "BC", {0: F(1, 2), 3: F(1, 2)}),
    ],
)
def test_an_opened_door_moves_the_odds_by_the_hosts_choice(count, host, opened, chances):
    assert GameShow(count, 0, read_doors(opened), host).odds().spread() == chances


def test_the_biased_host_opens_his_favourite_door_most():
    assert [GameShow(4, 0, (door,), BIASED).odds().evidence for door in (1, 2, 3)] == [
        F(7, 12),
        F(7, 24),
        F(1, 8),
    ]


@pytest.mark.parametrize("count", range(3, 10))
def test_a_fair_host_leaves_your_door_its_share(count):
    for opened in range(1, count - 1):
        chances = GameShow(count, 0, tuple(range(1, opened + 1))).odds().spread()
        assert chances[0] == F(1, count)
        assert chances[count - 1] == F(count - 1, count * (count - 1 - opened))


@pytest.mark.parametrize(("habit", "ratio"), [("1/2", F(3, 2)), ("1/3", 1), ("1", 3)])
def test_a_habit_with_a_doubleton_moves_eight_ever(habit, ratio):
    suit = MissingSuit("Q7532", habits=read_habits(f"E 7 from 75 {habit}"))
    chances = suit.after(read_plays("W2 E7 W3")).spread()
    assert chances[Split("Q32", "75")] / chances[Split("532", "Q7")] == ratio


def test_the_eight_card_finesse_is_best_though_under_evens():
    plays = read_plays("W2 E7 W3")
    finesse, drop = finesse_and_drop(MissingSuit("Q7532").after(plays), plays, "Q", WEST)
    assert drop < finesse == F(14, 29)


@pytest.mark.parametrize(
    ("habits", "ratio"),
    [("", 1), ("E 8 from T86 1; W 3 from K63 1/4", 4), ("E 8 from T86 1; W 3 from K63 1", 1)],
)
def test_a_false_card_that_is_always_played_says_nothing(habits, ratio):
    chances = MissingSuit("KT863", habits=read_habits(habits)).after(read_plays("W3 E8")).spread()
    assert chances[Split("K3", "T86")] / chances[Split("K63", "T8")] == ratio


@pytest.mark.parametrize(
    ("vacant", "east_to_west"), [(Vacant(10, 13), F(comb(19, 9), comb(19, 8))), (Vacant(), F(11, 12))]
)
def test_nine_never_is_the_ratio_of_vacant_places(vacant, east_to_west):
    odds = MissingSuit("Q843", vacant).after(read_plays("E3 W4 E8"))
    assert chance_of_holding(odds, EAST, "Q") / chance_of_holding(odds, WEST, "Q") == east_to_west


def test_an_even_break_stays_likelier_beside_three_nil_hearts():
    shapes = read_sides("9=3=4=10").shapes().given(lambda west: west[1] == 3, "")
    for diamonds in (shapes.grouped(lambda west: west[2]), breaks(4, Vacant(10, 13))):
        assert diamonds.spread()[2] / diamonds.spread()[1] == F(27, 22)


def test_each_play_multiplies_the_odds():
    sides = read_sides("9=3=4=10")
    weights = [sides.weight((4, 3, 2, 4)), sides.weight((5, 3, 1, 4))]
    assert weights == [158760, 105840]
    diamonds, plays = MissingSuit("Q843"), read_plays("E3 W4 E8")
    # Of the 2-2 and 1-3 breaks, only one each is left.
    low_diamonds = [
        diamonds.chance_of(plays, split) / comb(4, len(split.west))
        for split in (Split("Q4", "83"), Split("4", "Q83"))
    ]
    stages = play_by_play(weights, [(F(1, 3), F(1, 2)), (F(1, 9), F(1, 8)), low_diamonds])
    assert [stage.spread()[0] / stage.spread()[1] for stage in stages] == [F(3, 2), 1, F(8, 9), F(16, 27)]


def test_the_openers_five_spades_leave_less_room_for_diamonds():
    diamonds = breaks(5, Vacant(8, 11)).spread()
    assert diamonds[2] / diamonds[3] == F(3, 2)
    assert Honours(read_cards("DAQ"), Vacant(8, 11), read_holds("W DA")).with_west()[DIAMONDS, "Q"] == F(
        7, 18
    )


@pytest.mark.parametrize(
    ("outside", "least", "run_to_rise"),
    [
        ("HK", 11, F(2002, 1287)),
        ("HKJ CJ", 12, F(1540, 1287)),
        ("HKJ CJ", 11, F(2002, 1617)),
        ("HKJ CJ", 0, F(2, 3)),
    ],
)
def test_an_opening_bid_turns_the_two_honour_guess(outside, least, run_to_rise):
    odds = two_honour_guess(DIAMONDS, 3, read_cards(outside), Vacant(8, 11), (Points(WEST, least, shown=5),))
    rise, run = rise_and_run(odds)
    assert run / rise == run_to_rise
    assert SecondHand(True, True, 0) not in odds.spread()


@pytest.mark.parametrize("cards", ["AQK", "AQQJ"])
def test_points_follow_the_vacant_places(cards):
    even, uneven = (Honours(read_cards(cards), vacant) for vacant in (Vacant(7, 7), Vacant(8, 4)))
    assert set(even.with_west().values()) == {even.chance(Points(WEST, most=4))} == {F(1, 2)}
    assert set(uneven.with_west().values()) == {F(2, 3)}
    assert median(uneven.points(WEST)) == uneven.points(WEST).mean(int) == 6


@pytest.mark.parametrize(
    ("cards", "vacant", "known", "asked", "chance"),
    [
        ("DAQ", (8, 4), "W DA", "W DQ", F(7, 11)),
        ("DAQ HAQJ", (5, 8), "W DA or HA", "E DQ", F(36, 55)),
        ("DAQ HAQJ", (5, 8), "W DA or HA", "E DA", F(2, 5)),
        ("DAQ HAQJ", (5, 8), "W DA or HA", "W DA; E HA", F(2, 5)),
        ("DAQ HAQJ", (5, 8), "", "W DA; E HA", F(10, 39)),
        ("DAQ HAQJ", (5, 8), "", "W DA or DQ", F(25, 39)),
        ("DAQ", (2, 4), "", "W DA or DQ", F(3, 5)),
    ],
)
def test_placing_one_honour_moves_the_others(cards, vacant, known, asked, chance):
    events = read_holds(asked)
    assert Honours(read_cards(cards), Vacant(*vacant), read_holds(known), events).chance(*events) == chance


def test_a_defender_who_lacks_an_ace_is_near_his_limit():
    lacks_an_ace = Holds(WEST, read_cards("DA HA"), every=False)
    assert Honours(read_cards("DAQ HAQJ"), Vacant(5, 8), (lacks_an_ace,)).chance(Points(EAST, 7, 9)) == F(
        476, 825
    )


def test_the_commonest_division_of_sides_is_8_7_6_5():
    every = [
        Sides((a, b, c, 26 - a - b - c))
        for a in range(14)
        for b in range(a + 1)
        for c in range(b + 1)
        if 0 <= 26 - a - b - c <= c
    ]
    assert sum(sides.pattern_chance for sides in every) == 1
    assert max(every, key=lambda sides: sides.pattern_chance).lengths == (8, 7, 6, 5)
    assert in_percent([read_sides(text).pattern_chance for text in ("7766", "8765")], "10.49 23.60")


def test_the_likeliest_shapes_split_each_suit_evenly():
    assert likeliest(read_sides("7766").shapes())[0] == (4, 3, 3, 3)
    sides = read_sides("8765")
    top = max(sides.shapes().weights)
    assert [100 * sides.weight(west) / top for west in ((4, 3, 3, 3), (4, 4, 3, 2), (3, 3, 4, 3))] == [
        100,
        100,
        60,
    ]
    assert sides.weight((5, 4, 2, 2)) == sides.weight((5, 3, 2, 3)) == 294000
    led = OpeningLead(sides, SPADES, LeadRule.MAJOR).odds.spread()
    assert led[4, 4, 3, 2] / led[4, 3, 3, 3] == F(1, 2)


def lead(sides, suit, rule, voids):
    return OpeningLead(read_sides(sides), suit, LeadRule(rule), voids)


@pytest.mark.parametrize(
    ("sides", "rule", "voids", "longest", "mean", "east_holds"),
    [
        ("8666", "longest", False, 6, "4.8349", "54.64 54.64 54.64"),
        ("8666", "longest", True, 6, "4.8529", "54.74 54.74 54.74"),
        ("8666", "longest", False, 8, "4.8917", "54.95 54.95 54.95"),
        ("8666", "longest", True, 8, "4.9224", "55.12 55.12 55.12"),
        ("8666", "major", False, 6, "4.7264", "55.50 53.31 53.31"),
        ("8666", "major", True, 6, "4.7449", "55.61 53.40 53.40"),
        ("8666", "major", False, 8, "4.7776", "55.75 53.61 53.61"),
        ("8666", "major", True, 8, "4.8077", "55.92 53.77 53.77"),
        ("8765", "major", False, 6, "4.7638", "57.63 53.01 50.97"),
        ("8765", "major", True, 6, "4.7868", "57.46 53.09 51.58"),
    ],
)
def test_a_spade_lead_puts_other_cards_with_east(sides, rule, voids, longest, mean, east_holds):
    led = lead(sides, SPADES, rule, voids)
    odds = led.odds.given(lambda west: west[0] <= longest, "")
    spades, *others = (odds.mean(lambda west, place=place: west[place]) for place in range(4))
    assert shown_as(spades, mean)
    assert in_percent(
        [1 - held / out for held, out in zip(others, led.sides.lengths[1:], strict=True)], east_holds
    )


@pytest.mark.parametrize(("voids", "share"), [(False, "39.67"), (True, "38.37")])
def test_the_leader_has_four_spades_under_half_the_time(voids, share):
    lengths = lead("8765", SPADES, "major", voids).lengths(SPADES).given(lambda length: length <= 6, "")
    assert in_percent([lengths.spread()[4]], share)


@pytest.mark.parametrize(
    ("voids", "shares", "mean"), [(False, "61.71 55.14", "4.551"), (True, "58.46 52.33", "4.644")]
)
def test_a_diamond_from_a_major_lover_is_usually_five_cards(voids, shares, mean):
    plain, major = (lead("7766", DIAMONDS, rule, voids) for rule in ("longest", "major"))
    assert in_percent([plain.lengths(DIAMONDS).spread()[4], major.lengths(DIAMONDS).spread()[5]], shares)
    assert shown_as(major.mean_length(DIAMONDS), mean)
    assert likeliest(plain.odds)[0] == likeliest(major.odds)[0] == (3, 3, 4, 3)


@pytest.mark.parametrize("voids", [False, True])
def test_exactly_four_spades_leave_ten_shapes(voids):
    odds = lead("8765", SPADES, "major", voids).odds.given(lambda west: west[0] == 4, "")
    assert (len(odds.spread()), sum(west[1] == 4 for west in odds.spread())) == (10, 4)
    clubs = odds.grouped(lambda west: west[3]).spread()
    assert shown_as(clubs[3] / clubs[2], "1.46")
    queens = (
        1 - odds.mean(lambda west: west[1]) / 7,
        odds.mean(lambda west: west[2]) / 6,
        odds.mean(lambda west: west[3]) / 5,
    )
    assert in_percent(queens, "56.31 52.29 56.09")


@pytest.mark.parametrize(
    ("voids", "queens", "clubs", "top_shape"),
    [
        (False, "62.90 59.59 48.34", "47.67 26.86", "70.80"),
        (True, "62.91 59.83 50.07", "44.68 27.25", "43.34"),
    ],
)
def test_a_minor_suit_lead_says_much(voids, queens, clubs, top_shape):
    diamond = lead("8765", DIAMONDS, "major", voids)
    assert in_percent(map(diamond.card_with_east, (SPADES, HEARTS, CLUBS)), queens)
    assert in_percent(map(diamond.lengths(CLUBS).spread().get, (3, 2)), clubs)
    assert in_percent([max(lead("8765", CLUBS, "major", voids).odds.spread().values())], top_shape)


def test_an_average_length_counts_like_a_known_one():
    def with_east(missing, length):
        west, east = virtual_places(missing, F(length))
        return place_chance(east, west)

    assert (with_east(6, 5), with_east(6, 4)) == (F(12, 20), F(11, 20))
    assert in_percent([with_east(8, "4.83"), with_east(8, "4.72")], "54.61 54.00")
    assert in_percent([lead("7766", DIAMONDS, "longest", False).card_with_east(SPADES)], "57.81")
    assert in_percent([lead("7766", DIAMONDS, "major", False).card_with_east(CLUBS)], "52.23")
    alike = lead("8666", SPADES, "longest", True)
    assert with_east(8, alike.mean_length(SPADES)) == alike.card_with_east(CLUBS)


@pytest.mark.parametrize(
    ("rule", "voids", "suits", "majors"),
    [
        ("major", False, "52.81 34.31 10.06 2.83", "87.12"),
        ("major", True, "51.70 33.55 10.40 4.35", "85.25"),
        ("hearts", False, "46.31 40.81 10.06 2.83", "87.12"),
        ("hearts", True, "45.40 39.85 10.40 4.35", "85.25"),
    ],
)
def test_most_leads_are_majors(rule, voids, suits, majors):
    chances = lead("8765", SPADES, rule, voids).suit_chances
    assert in_percent(chances.values(), suits)
    assert in_percent([chances[SPADES] + chances[HEARTS]], majors)


@pytest.mark.parametrize(
    ("sides", "rule", "without_voids", "with_voids"),
    [
        ("8765", "random", "0.5956", "0.5956"),
        ("8765", "major", "0.4499", "0.4687"),
        ("8765", "hearts", "0.4578", "0.4764"),
        ("8666", "major", "0.4969", "0.5026"),
        ("8666", "hearts", "0.5133", "0.5182"),
    ],
)
def test_a_predictable_lead_has_less_entropy(sides, rule, without_voids, with_voids):
    assert shown_as(MOST_ENTROPY, "0.60206")
    assert shown_as(lead(sides, SPADES, rule, False).entropy, without_voids)
    assert shown_as(lead(sides, SPADES, rule, True).entropy, with_voids)
