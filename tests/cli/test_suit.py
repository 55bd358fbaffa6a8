import pytest


def test_targets_run_from_the_highest_sure_one_to_the_highest_possible(cli):
    (answer,) = cli("suit", "AJ9752", "K106", "--json").lines
    assert (answer["north"], answer["south"], answer["vacant"]) == ("AJ9752", "KT6", [13, 13])
    assert answer["expected_tricks"] == pytest.approx(5.5791304348)
    assert [(target["tricks"], target["fraction"]) for target in answer["targets"]] == [
        (5, "1/1"),
        (6, "333/575"),
    ]
    assert answer["targets"][1]["line"].startswith("Cash the king, then the ace.")


@pytest.mark.parametrize(
    "hands", [("-", "AQT"), ("-/AQT",), ("- opposite AQT",), ("void", "AQT"), ("--AQT",)]
)
def test_a_holding_may_begin_with_a_void(cli, hands):
    (answer,) = cli("suit", *hands, "--json").lines
    assert (answer["north"], answer["south"]) == ("-", "AQT")


def test_the_report_shows_back_what_was_understood(cli):
    outcome = cli("suit", "av10 opp xxx", "--language", "nl", "--vacant", 7, 11)
    assert outcome.out.startswith("AVT opposite 432, missing HB98765; vacant places West 7, East 11")
    assert "Finesse the ten" in outcome.out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_bad_line_is_reported_in_its_place_and_the_rest_are_done(cli, tmp_path, encoding):
    path = tmp_path / "suits.txt"
    path.write_text(
        "AJT xxx\r\n\r\nAA9/432\r\nAJT opposite 432\t6\t11\r\nAJT\t432\t6\t11\t\r\nAJT/432\t6\r\n", encoding
    )
    outcome = cli("suit", "--file", path, "--json")
    plain, bad, placed, in_columns, half = outcome.lines
    assert outcome.status == 2
    assert plain["targets"][-1]["fraction"] == "19/25"
    assert bad == {"input": "AA9/432", "error": "the ace is given twice"}
    assert placed == in_columns
    assert placed["vacant"] == [6, 11]
    assert "both West and East" in half["error"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "give either a holding"),
        (("AJ9", "432", "--vacant", 2, 2), "too few vacant places"),
        (("AJ9", "432", "--jsno"), "--jsno"),
        (("--file", "no-such-file"), "cannot read"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(cli, arguments, cause):
    outcome = cli("suit", *arguments)
    assert outcome.status == 2
    assert cause in outcome.err
    assert outcome.err.count("\n") == 1


def chances(outcome):
    (answer,) = outcome.lines
    return {target["tricks"]: target["fraction"] for target in answer["targets"]}


@pytest.mark.parametrize(
    ("arguments", "tricks", "fraction"),
    [
        ("AK432 65 --entries 0 any", 3, "286/805"),
        ("KJ52 A9876 --entries any 1 --lead North --vacant 11 11", 5, "143/266"),
        ("AQ32 654 --may-lose 0", 2, "1/2"),
        ("AT84 J63 --danger east", 2, "2127/8050"),
        ("AQ98 5432 --west-holds K", 3, "1007/1150"),
        ("AKB75 8632 --east-holds D --west-length 2 --language de", 5, "1/1"),
        ("AT972 Q3 --west-length 4+", 4, "130/519"),
        ("AT987 5432 --east-points 0-3", 4, "208/483"),
    ],
)
def test_each_condition_has_its_option(cli, arguments, tricks, fraction):
    assert chances(cli("suit", *arguments.split(), "--json"))[tricks] == fraction


def test_a_contract_adds_the_best_lines_for_the_score(cli):
    (answer,) = cli("suit", "Q543", "AT2", "--contract", "3NT", "--need", 2, "--vulnerable", "--json").lines
    contract = answer["contract"]
    assert contract["mean_score"] == pytest.approx(89476 / 161)
    assert contract["at_imps"]["imps"] == pytest.approx(13 / 805)
    assert contract["safest"]["probability"] > contract["at_imps"]["probability"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--west-holds K --east-holds K", "the king is placed twice"),
        ("--west-length 5+ --east-length 3+", "no deal fits: West has at least 5 cards"),
        ("--contract 3NT --need 3", "no line ever makes 3 tricks"),
        ("--contract 3NT", "give both the contract and the tricks"),
        ("--contract 8NT --need 2", "write the contract as"),
        ("--entries some 1", "entries are a number"),
        ("--may-lose -1", "from 0 to 13"),
        ("--danger north", "the danger hand is West or East"),
    ],
)
def test_bad_conditions_get_one_line_that_names_the_cause(cli, options, cause):
    outcome = cli("suit", "AQ2", "543", *options.split())
    assert (outcome.status, outcome.err.count("\n")) == (2, 1)
    assert cause in outcome.err


def test_each_target_says_when_it_works_in_chances_that_add_up(cli):
    (answer,) = cli("suit", "KQ9xx", "Axx", "--json").lines
    assert answer["targets"][-1]["when"]["classes"][0]["words"] == "the suit breaks 3-2"
    for target in answer["targets"]:
        when, chance = target["when"], target["probability"]
        total = sum(each["chance"] for each in when["classes"])
        assert total == pytest.approx(chance if when["outcome"] == "makes" else 1 - chance)
