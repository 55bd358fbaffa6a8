from itertools import product

import pytest

from tests.reference import rows
from trainer.backgammon.engine import obstacle
from trainer.practice.worker.jobs import Worker, WorkerLostError

needs_engine = pytest.mark.skipif(obstacle() is not None, reason="the engine cannot run here")

BEAROFF = rows("bearoff.tsv")[0]
CONTACT = rows("contact.tsv")[0]


def test_a_short_bear_off_is_exact_and_has_every_field(cli):
    (line,) = cli("cube", BEAROFF["gnubg_id"], "--json").lines
    assert (line["xgid"], line["method"], line["action"]) == (BEAROFF["xgid"], "exact", BEAROFF["action"])
    assert list(line["mwc"].values()) == pytest.approx(
        [float(BEAROFF[f"{key}_mwc"]) for key in ("nd", "dt", "dp")]
    )
    assert line["chances"]["win"] == pytest.approx(float(BEAROFF["win"]))
    assert line["bluff_share"] is None


@needs_engine
def test_the_engine_gives_the_same_answer_from_either_seat(cli):
    board, *_ = CONTACT["xgid"].removeprefix("XGID=").split(":")
    from_the_top = f"{board[::-1].swapcase()}:0:0:-1:00:3:6:0:13:10"
    bottom, top = cli("cube", CONTACT["xgid"], from_the_top, "--json").lines
    assert (bottom["method"], bottom["action"]) == ("engine", CONTACT["action"])
    assert (bottom["equity"], bottom["chances"]) == (top["equity"], top["chances"])


def test_money_has_no_match_chances_and_the_crawford_game_no_double(cli):
    board = BEAROFF["xgid"].split(":")[0]
    money, crawford = cli(
        "cube", f"{board}:0:0:1:00:0:0:0:0:10", f"{board}:0:0:1:00:2:4:1:5:10", "--json"
    ).lines
    assert money["mwc"] is None
    assert (crawford["action"], crawford["equity"]["double_take"]) == ("cannot_double", None)
    assert crawford["mwc"]["double_pass"] is None


def test_each_bad_line_of_a_file_gets_its_error_and_the_rest_are_done(cli, tmp_path):
    file = tmp_path / "ids.txt"
    file.write_text(f"nonsense\r\n{BEAROFF['xgid']}\r\n\r\nXGID=-a:0\r\n", encoding="utf-16")
    outcome = cli("cube", "--file", file, "--json")
    assert outcome.status == 2
    assert [line.get("input") for line in outcome.lines] == ["nonsense", None, "XGID=-a:0"]
    assert len(outcome.err.splitlines()) == 2


def test_the_report_says_when_the_dice_were_already_rolled(cli):
    assert "already rolled (6-1)" in cli("cube", BEAROFF["xgid"].replace(":00:", ":61:")).out


def test_an_engine_crash_is_a_message_and_spares_the_other_positions(cli, monkeypatch):
    def crash(*_, **__):
        raise WorkerLostError("the analysis process ended unexpectedly")

    monkeypatch.setattr(Worker, "run", crash)
    outcome = cli("cube", CONTACT["xgid"], "XGID=bad", BEAROFF["xgid"], "--json")
    assert outcome.status == 1
    assert "ended unexpectedly" in outcome.lines[0]["error"]
    assert "fields" in outcome.lines[1]["error"]
    assert outcome.lines[2]["method"] == "exact"


@pytest.mark.parametrize("arguments", [(), ("--jsno",), ("--file", "absent.txt")])
def test_nothing_to_analyse_is_one_line_of_complaint(cli, arguments):
    outcome = cli("cube", *arguments)
    assert (outcome.status, outcome.out, len(outcome.err.splitlines())) == (2, "", 1)


ROLLOUT = """XGID=--B-B-DBA---gB---c-dB---a-:0:0:1:00:0:0:0:3:10
Analyzed in Rollout
  No double:     +0.873 (-0.127)
  Double/Take:   +1.073 (+0.073)
  Double/Pass:   +1.000
"""


@needs_engine
def test_pasted_figures_stand_beside_ours_and_a_difference_is_named(cli, tmp_path):
    (tmp_path / "paste.txt").write_text(ROLLOUT)
    pasted, plain = cli("cube", ROLLOUT, BEAROFF["xgid"], "--json").lines
    assert pasted["pasted"] == {"no_double": 0.873, "double_take": 1.073, "source": "XG rollout"}
    assert (pasted["action"], plain["pasted"]) == ("double_take", None)
    report = " ".join(cli("cube", "--file", tmp_path / "paste.txt").out.split())
    assert "differs: it says double, pass, and we say double, take" in report
    assert "+1.073" in report


def test_prose_around_an_id_is_no_error(cli, tmp_path):
    (tmp_path / "note.txt").write_text(f"Club night, board 3\n\n{BEAROFF['xgid']}\n\nI held the cube here.")
    outcome = cli("cube", "--file", tmp_path / "note.txt", "--json")
    assert (outcome.status, len(outcome.lines)) == (0, 1)


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (b"RGMH\x01\x00", "eXtreme Gammon file"),
        (b"\x89PNG\r\n", "picture"),
        (bytes(range(256)), "not a text file"),
    ],
)
def test_a_binary_file_is_named_and_not_printed(cli, tmp_path, content, kind):
    (tmp_path / "position").write_bytes(content)
    outcome = cli("cube", "--file", tmp_path / "position")
    assert (outcome.status, kind in outcome.err, outcome.err.isascii()) == (2, True, True)


def test_a_race_has_its_counts_and_a_market_that_adds_up(cli):
    (line,) = cli("cube", "XGID=-C----------------------c-:0:0:1:00:0:0:0:0:10", "--map", "--json").lines
    market, equity = line["market"], line["equity"]
    assert (line["race"]["count"], line["race"]["rolls"], line["position_type"]) == (5, [2, 2], "bearoff")
    assert market["gain"] + market["too_good"] - market["cost"] == pytest.approx(
        equity["double_take"] - equity["no_double"]
    )
    assert len(market["rolls"]) == 21
    assert [(cell["away"], cell["opponent_away"]) for cell in line["map"]] == list(
        product(range(2, 8), repeat=2)
    )
    assert set(line["reading"]) == {"race", "position", "threats"}
    assert "86%" in line["reason"]


@needs_engine
def test_with_a_double_on_offer_the_whole_report_is_the_takers(cli):
    report = " ".join(cli("cube", "XGID=-aB-a-EBB---cBa--d-e--A-A-:0:0:1:D:1:2:0:9:10").out.split())
    assert "You are doubled to 2: 7-away, 8-away." in report
    assert "They are attacking two blots" in report
    assert "You trail by 21 pips (15%), 157 to 136" in report


@needs_engine
def test_a_beaver_is_flagged_and_the_take_keeps_its_own_equity(cli):
    board = "XGID=-aB-a-EBB---cBa--d-e--A-A-:0:0:-1:00:0:0"
    beavers, plain = cli("cube", f"{board}:2:0:10", f"{board}:0:0:10", "--json").lines
    assert (beavers["beaver"], plain["beaver"], beavers["action"]) == (True, False, "no_double_take")
    assert beavers["equity"]["double_take"] == pytest.approx(plain["equity"]["double_take"], abs=0.02)
