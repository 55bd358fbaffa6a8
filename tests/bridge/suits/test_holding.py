import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.bridge.suits.holding import LANGUAGES, RANKS, Holding, HoldingError, parse_holding


@pytest.mark.parametrize(
    "text",
    [
        "AJT opposite 432",
        "ajt opp xxx",
        "♠ A J 10 / ♠ 4 3 2",
        "AJ10-xxx",
        "TJA – 2x4",
        "AJT 432",
        "AJT OPP. XXX",
        "A-J-10 opposite x-x-x",
        "A-J-10 x-x-x",
        "A,J,10 facing x,x,x",
        "AJ10, xxx",
        "North: AJT South: 432",
        "South: 432, North: AJT",
        "N AJT S 432",
        "Dummy A J 10 / Declarer 4 3 2",
        "H AJT opposite H xxx",
        "S: AJT S: xxx",
        "D AJ10 D xxx",
        "spades AJT vs. xxx",
        "A J 10\r\n4 3 2",
        "ＡＪＴ / ４３２",
    ],
)
def test_a_holding_is_read_however_it_is_typed(text):
    assert parse_holding(text) == Holding("AJT", "432")


@pytest.mark.parametrize(
    "text", ["KJ9 -", "KJ9 opposite void", "KJ9/-", "KJ9 - -", "K J 9 VOID", "KJ9 - void", "KJ9/—"]
)
def test_a_void_is_a_dash_or_the_word(text):
    assert parse_holding(text) == Holding("KJ9", "")


@pytest.mark.parametrize("text", ["- KJ9", "-/KJ9", "void opp KJ9", "--KJ9", "-KJ9"])
def test_north_may_be_the_void(text):
    assert parse_holding(text) == Holding("", "KJ9")


def test_an_x_is_one_of_the_lowest_cards_not_named():
    assert parse_holding("AQ3x opposite Jxx") == Holding("AQ53", "J42")


def test_v_is_a_dutch_queen_and_a_french_jack():
    assert parse_holding("AV2/x", "nl").north == "AQ2"
    assert parse_holding("AV2/x", "fr").north == "AJ2"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AKJ / K32", "king is given twice"),
        ("AKQJxxx / xxxxxxx", "13 cards"),
        ("AZ9 / 432", "'Z' is not a card"),
        ("A1 / 432", "'1' is not a card"),
        ("AJ9", "two hands"),
        ("A-Q", "one hand or two singletons"),
        ("A-Q-10", "two hands"),
        ("D 10 9 opposite xxx", "'D' is not a card"),
        ("North AJ9 North 432", "one player"),
        ("AJ9 / 43 / 2", "two hands"),
        ("- / -", "both hands are void"),
        ("", "type a holding"),
        ("x" * 5000, "at most 200"),
    ],
)
def test_a_bad_holding_is_refused_with_its_cause(text, cause):
    with pytest.raises(HoldingError, match=cause):
        parse_holding(text)


@pytest.mark.parametrize(
    ("vacant", "cause"), [((3, 3), "too few"), ((14, 13), "not 14"), ((-1, 13), "not -1")]
)
def test_vacant_places_must_have_room_for_the_missing_cards(vacant, cause):
    with pytest.raises(HoldingError, match=cause):
        Holding("AJ9", "432", vacant)


@given(st.permutations(RANKS), st.integers(0, 6), st.integers(1, 7), st.sampled_from(list(LANGUAGES)))
def test_what_is_shown_back_reads_as_the_same_holding(ranks, north, south, language):
    holding = Holding("".join(ranks[:north]), "".join(ranks[north : north + south]))
    assert parse_holding(holding.text(language), language) == holding


@given(st.text(alphabet="AKQJT10987x -/ßOPvoid♠", max_size=20))
def test_any_text_gives_a_holding_or_a_clear_refusal(text):
    try:
        holding = parse_holding(text)
    except HoldingError as error:
        assert str(error)
    else:
        assert sorted(holding.north + holding.south + holding.missing) == sorted(RANKS)


@given(
    st.permutations(RANKS),
    st.integers(1, 6),
    st.integers(1, 6),
    st.sampled_from(["", " ", "-", " – ", ","]),
    st.sampled_from(
        [
            "{} opposite {}",
            "{} facing {}",
            "{}/{}",
            "{}\n{}",
            "North: {} South: {}",
            "South {1}; North {0}",
            "♥ {} opp ♥ {}",
            "C {} opposite C {}",
        ]
    ),
    st.sampled_from(["T", "10"]),
    st.sampled_from([str.upper, str.lower]),
)
def test_every_form_of_a_holding_gives_the_same_cards(ranks, north, south, between, layout, ten, case):
    hands = ranks[:north], ranks[north : north + south]
    text = case(layout.format(*(between.join(hand).replace("T", ten) for hand in hands)))
    assert parse_holding(text) == Holding(*map("".join, hands))


def test_an_honour_letter_is_not_taken_for_a_suit():
    assert parse_holding("D 10 9 / x x x", "de") == Holding("QT9", "432")
    assert parse_holding("H V 2 / B 4 3", "nl") == Holding("KQ2", "J43")
