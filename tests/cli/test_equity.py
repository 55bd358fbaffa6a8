import pytest
from pytest import approx


def sheet(cli, *arguments):
    (line,) = cli("equity", *arguments, "--json").lines
    return line


def test_woolseys_four_cube(cli):
    figures = sheet(cli, 3, 6, "--cube", 2, "--table", "woolsey-1982")
    assert figures["mwc"] == 0.74
    assert figures["take_point"]["dead"] == figures["take_point"]["live"] == approx(0.3220, abs=5e-5)
    assert figures["money"]["take_point"]["live"] == approx(0.2)


def test_zares_shares(cli):
    bluff = sheet(cli, 3, 4, "--table", "snowie")["bluff"]
    assert (bluff["gin_lost"], bluff["gin_gammon"]) == approx((0.3643, 0.4613), abs=5e-5)
    assert sheet(cli, 5, 3, "--table", "snowie")["bluff"]["even_race"] == approx(0.303, abs=5e-4)


def test_in_the_crawford_game_the_cube_figures_are_null(cli):
    figures = sheet(cli, 2, 1)
    assert (figures["mwc"], figures["gammon_value"]) == (0.32264, 1)
    assert set(figures["take_point"].values()) == set(figures["bluff"].values()) == {None}


def test_after_the_crawford_game_the_leader_passes_a_two_away_trailer_unless_favourite(cli):
    figures = sheet(cli, 1, 2, "--post-crawford")
    assert (figures["mwc"], figures["take_point"]["dead"]) == approx((1 - 0.48803, 0.5))
    assert figures["free_drop"]


def test_woolseys_table_cannot_price_the_trailers_crawford_gammon(cli):
    assert sheet(cli, 4, 1, "--table", "woolsey-1982")["gammon_value"] is None


@pytest.mark.parametrize(("table", "longest"), [("kazaross-xg2", 25), ("snowie", 15), ("woolsey-1982", 8)])
def test_each_table_works_to_its_end_and_no_further(cli, table, longest):
    for away in (1, 2, longest):
        for cube in (1,) if away == 1 else (1, 4, 32):
            assert cli("equity", away, longest, "--cube", cube, "--table", table).status == 0
            assert cli("equity", longest, away, "--cube", cube, "--table", table, "--json").status == 0
    assert f"ends at {longest}-away" in cli("equity", longest + 1, 2, "--table", table).err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((0, 3), "already won"),
        ((-3, 3), "already won"),
        ((3, 3, "--cube", 3), "power of two"),
        ((3, 3, "--cube", 0), "power of two"),
        ((1, 3, "--cube", 2), "Crawford"),
        ((3, 3, "--post-crawford"), "neither player is 1-away"),
        ((1, 3, "--post-crawford", "--table", "woolsey-1982"), "no post-Crawford"),
        ((3, 3, "--table", "mine"), "snowie"),
        (("three", 3), "three"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(cli, arguments, cause):
    outcome = cli("equity", *arguments)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err


@pytest.mark.parametrize("away", ["13", "15"])
def test_a_double_that_the_table_rounds_to_no_risk_and_no_gain_needs_no_wins(cli, away):
    figures = sheet(cli, away, 1, "--table", "snowie", "--post-crawford")
    assert figures["window"]["last_roll"] == 0


def test_the_report_says_why_a_cube_cannot_be_turned(cli):
    assert "Crawford game" in cli("equity", 3, 1).out
    report = cli("equity", 2, 5, "--cube", 2).out
    assert "dead for you." in report
    assert "dead for your opponent" not in report


def test_the_report_sets_the_score_beside_money(cli):
    report = cli("equity", 4, 2).out
    assert "33.1%" in report
    assert ["Perfect", "redoubles", "18.6%", "20.0%"] in [line.split() for line in report.splitlines()]
    assert "Redouble at once" in report
