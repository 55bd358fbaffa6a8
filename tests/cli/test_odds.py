import shlex

import pytest
from pytest import approx


@pytest.fixture
def odds(cli):
    return lambda line: cli("odds", *shlex.split(line))


@pytest.mark.parametrize(
    ("line", "field", "expected"),
    [
        ("break 2", "west_holds", [0.24, 0.52, 0.24]),
        ("break 0", "west_holds", [1]),
        ("break 3 --vacant 1 3", "west_holds", [0.25, 0.75, 0, 0]),
        ("queen 4 --vacant 10 13 --through east", "finesse", 11 / 20),
        ("queen 5", "finesse", 14 / 29),
        ("queen 2", "drop", 13 / 25),
        ("choice QJ32 --played 'W2 EJ W3'", "west_holds", {"Q": 11 / 17}),
        (
            "choice 'q j 3 2' --played 'west 2, east j, w3' --habits 'E J from QJ 100%'",
            "west_holds",
            {"Q": 11 / 23},
        ),
        ("choice Q32 --played 'W2 E-'", "west_holds", {"Q": 1, "3": 1}),
        ("sequence 3:2 --plays '1/3 1/2; 1/9 1/8'", "chances", [8 / 17, 9 / 17]),
        ("doors 3 --opened b", "prize", {"A": 1 / 3, "B": 0, "C": 2 / 3}),
        ("doors 3 --opened B --host guesses", "prize", {"A": 0.5, "B": 0, "C": 0.5}),
        ("doors 4 --opened B --likings 1,2,1,1 --avoids 'D while B'", "chance", 7 / 12),
        ("doors 3 --opened B --likings 0,2,1", "prize", {"A": 2 / 5, "B": 0, "C": 3 / 5}),
        ("honours AAQQJ --vacant 5 8 --known 'W SA or HA' --ask 'E SQ'", "asked", 36 / 55),
        ("honours '♦A ♣Q' --east-points 0-11 --shown 0 8", "west_holds", {"DA": 1, "CQ": 12 / 25}),
        ("shapes 7766", "pattern_chance", 0.1049),
        ("virtual 6 --length 5", "card_with_east", 0.6),
        ("lead 8-7-6-5 --suit spades --rule major", "chance", 0.5170),
        ("lead 8=7=6=5 --suit S --rule MAJOR", "entropy", 0.4687),
        ("lead 8-7-6-5 --suit spades --rule major", "likeliest_shape", [4, 3, 3, 3]),
        ("lead 8-7-6-5 --suit clubs --rule major --voids exclude", "chance", 0.0283),
        (
            "lead 8-7-6-5 --suit hearts --rule random",
            "mean_length",
            {"spades": 4, "hearts": 3.5, "diamonds": 3, "clubs": 2.5},
        ),
        ("lead 13-13-0-0 --suit hearts --rule longest", "chance", 0.5),
    ],
)
def test_each_model_answers_in_json(odds, line, field, expected):
    outcome = odds(f"{line} --json")
    assert (outcome.status, outcome.err) == (0, "")
    assert outcome.lines[0][field] == approx(expected, abs=5e-5)


def test_an_opener_is_played_for_both_honours(odds):
    (figures,) = odds("guess 3 --others 'HKJ CJ' --vacant 8 11 --west-points 12+ --shown 5 0 --json").lines
    assert figures["run"] / figures["rise"] == approx(1540 / 1287)


def test_the_report_shows_the_working(odds):
    report = odds("choice QJ32 --played 'W2 EJ W3'").out
    assert "11 to 6" in report
    assert ["Q-3-2", "J", "6.2%", "1/2", "64.7%"] in [line.split() for line in report.splitlines()]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("break 14", "0 to 13 cards missing"),
        ("break -1", "0 to 13 cards missing"),
        ("break five", "not a whole number"),
        ("break 5 --vacant 2 2", "do not fit into 2 + 2 vacant places"),
        ("break 5 --vacant 14 13", "West's vacant places"),
        ("break 5 --vacant 13 -1", "East's vacant places"),
        ("lead 8-7-6-6 --suit spades --rule major", "add up to 27"),
        ("lead 8-7-11 --suit spades --rule major", "four suit lengths"),
        ("lead 14-4-4-4 --suit spades --rule major", "cannot hold 14 spades"),
        ("lead 9-8-6-3 --suit clubs --rule major", "never West's longest suit"),
        ("lead 9-9-8-0 --suit clubs --rule random", "clubs cannot be led"),
        ("lead 8-7-6-5 --suit trumps --rule major", "not a suit"),
        ("lead 8-7-6-5 --suit spades --rule best", "not one of longest, major"),
        ("shapes 9-8-8-1 --voids exclude", "must have a void"),
        ("doors 3 --opened A", "never opens your door"),
        ("doors 3 --opened BC", "leave two doors shut"),
        ("doors 4 --opened BB", "opened twice"),
        ("doors 3 --opened F", "no door F"),
        ("doors 1000000", "2 to 26 doors"),
        ("doors 4 --likings 1,2", "each of the 4 doors"),
        ("doors 5 --opened D --avoids 'D while B; D while C'", "would never open"),
        ("doors 4 --opened B --avoids 'D while A'", "two different doors that are not yours"),
        ("doors 4 --opened B --avoids 'D while B' --host guesses", "cannot tell whether door B is empty"),
        ("choice QJ32 --played EJ --west-holds J", "East cannot play the J: West holds it"),
        ("honours DA --shown 38 0", "38 points shown and 4 missing are more than the 40"),
        ("guess 3 --shown 20 15", "35 points shown and 6 missing"),
        ("choice QJxx", "not a card"),
        ("choice QQ32", "missing twice"),
        ("choice QJ32 --played W5", "not among the missing"),
        ("choice QJ32 --played 'W2 E2'", "played twice"),
        ("choice QJ32 --played 'WQ W2'", "no layout fits the play"),
        ("choice QJ32 --played 'W2 W3' --vacant 1 9", "vacant places"),
        ("choice QJ32 --habits 'E J from QJ 2'", "from 0 to 1"),
        ("choice QJ32 --habits 'E 2 from QJ 1'", "cannot play the 2"),
        ("sequence 3:2 --plays '0 0'", "no layout is left after play 1"),
        ("honours AAAAA", "only four"),
        ("honours AKQ --west-points 12+", "no deal meets the limits"),
        ("honours AKQ --west-points 5+ --east-points 5+", "West has at least 5 points and East"),
        ("honours AKQ --west-points 17-15", "must run upwards"),
        ("honours DAQ --known 'W HK'", "♥K is not among"),
        ("guess 3 --others DK", "outside the diamond suit"),
        ("virtual 6 --length 7", "cannot hold 7 of 6"),
        (f"break {'9' * 5000}", "limit is 400 characters"),
    ],
    ids=lambda text: text[:40],
)
def test_an_impossible_input_gets_one_line_that_names_the_cause(odds, line, cause):
    outcome = odds(line)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err
