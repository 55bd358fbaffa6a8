import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.backgammon.formats.match_samples import REAL_FILES, expected, needs_real_files
from trainer import textfile
from trainer.backgammon.formats.pasted import read_paste

XGID = "XGID=--BaBCCBAA------acccc-a--A:0:0:1:00:0:2:0:7:10"
MONEY = "XGID=--B-BBC-B---bB-B-b-dbbc---:0:0:1:00:0:0:2:0:10"
XG = f"""{XGID}

X:Ida   O:XG Roller+
 +13-14-15-16-17-18------19-20-21-22-23-24-+
Cube: 1

Analyzed in {{level}}
Player Winning Chances:   66.65% (G:41.35% B:1.87%)

Cubeless Equities: No Double=+0.680, Double=+1.462

Cubeful Equities:
       No double:     +0.742 (-0.258)
       Double/Take:   +1.283 (+0.283)
       Double/Pass:   +1.000

Best Cube action: Double / Pass
"""
XG_FOOTER = """
Rollout:
1296 Games rolled with Variance Reduction.
Confidence No Double: ± 0.010 (+0.732..+0.752)
Duration: 3 minutes

eXtreme Gammon Version: 2.10, MET: Kazaross XG2
"""
GNUBG = """ GNU Backgammon  Position ID: 5O4uAAhmdysAQA
                 Match ID   : cAngACAAAAAE
 +13-14-15-16-17-18------19-20-21-22-23-24-+     O: gnubg

Cube analysis
2-ply cubeless equity +0.654 (Money: +0.647)
  0.656 0.410 0.023 - 0.344 0.091 0.007
Cubeful equities:
1. {}
2. {}
3. {}
Proper cube action: Double, pass
"""
ROWS = {
    "English": ("Double, pass  +1.000", "Double, take  +1.283  (+0.283)", "No double  +0.742  (-0.258)"),
    "German": (
        "Doppel, Aufgabe  +1,000",
        "Doppel, Annahme  +1,283  (+0,283)",
        "Kein Doppel  +0,742  (-0,258)",
    ),
    "French": (
        "Double, passe  +1,000",
        "Double, accepte  +1,283  (+0,283)",
        "Pas de double  +0,742  (-0,258)",
    ),
    "Japanese": ("ダブル、パス  +1.000", "ダブル、テイク  +1.283  (+0.283)", "ノーダブル  +0.742  (-0.258)"),
    "the taker's side": (
        "Double, pass  -1.000",
        "Double, take  -1.283  (-0.283)",
        "No double  -0.742  (+0.258)",
    ),
    "match chances": (
        "Double, pass  43.37%",
        "Double, take  45.25%  ( +1.88%)",
        "No double  41.65%  ( -1.71%)",
    ),
    "the taker's chances": (
        "Double, pass  56.63%",
        "Double, take  54.75%  ( -1.88%)",
        "No double  58.35%  ( +1.71%)",
    ),
}


def only(text):
    (pasted,), faults = read_paste(text)
    assert not faults
    return pasted


def equities(text):
    analysis = only(text).analysis
    return analysis and (analysis.no_double, analysis.double_take)


@pytest.mark.parametrize("rows", ROWS.values(), ids=ROWS)
def test_gnu_backgammons_figures_are_the_doublers_in_any_language_and_scale(rows):
    assert equities(GNUBG.format(*rows)) == pytest.approx((0.742, 1.283), abs=0.002)
    assert only(GNUBG.format(*rows)).note == ""


@needs_real_files
@pytest.mark.parametrize("row", expected("expected-positions.tsv"), ids=lambda row: row["file"])
def test_real_analysis_gives_its_figures_and_no_note(row):
    text = textfile.read_text(REAL_FILES / row["file"])
    for pasted in (text, text.replace(".", ","), text.replace("\n", "\n\n"), text.replace("\n\n", "\n")):
        assert equities(pasted) == (float(row["file_ND"]), float(row["file_DT"]))
        assert only(pasted).note == ""


@pytest.mark.parametrize(
    ("level", "source", "deeper_than_ours"),
    [
        ("Rollout", "XG rollout", True),
        ("XG Roller++", "XG Roller++", True),
        ("4-ply", "XG 4-ply", True),
        ("3-ply", "XG 3-ply", False),
        ("Book", "", False),
    ],
)
def test_the_level_is_read_from_the_analysis_and_not_from_a_players_name(level, source, deeper_than_ours):
    analysis = only(XG.format(level=level)).analysis
    assert (analysis.source, analysis.depth > 3) == (source, deeper_than_ours)


def test_gnu_backgammon_counts_one_ply_fewer():
    assert only(GNUBG.format(*ROWS["English"])).analysis.depth == 3


def test_a_beavers_equity_is_twice_the_takes():
    assert equities(f"{MONEY}\nNo double: -0.796\nDouble/Beaver: -3.232 (-2.436)\nDouble/Pass: +1.000") == (
        -0.796,
        -1.616,
    )


def test_the_players_words_are_the_note_and_the_programs_are_not():
    text = f"Club night\n{XG.format(level='Rollout')}\nI lost 0.283 here.\n{XG_FOOTER}\nBuilders: four."
    assert only(text).note == "Club night\nI lost 0.283 here.\nBuilders: four."


def test_each_position_of_a_paste_keeps_its_own_figures():
    found, _ = read_paste(f"{MONEY}\n\n{XG.format(level='3-ply')}{XG_FOOTER}\n{MONEY}")
    assert [each.analysis and each.analysis.no_double for each in found] == [None, 0.742, None]


def test_checker_plays_and_a_table_cut_short_are_no_cube_analysis():
    plays = "1. 13/7 8/7  eq:+1.000\n2. 13/6  eq:+0.500 (-0.500)\n3. 24/17  eq:+0.4 (-0.6)"
    assert equities(f"{XGID}\n{plays}") is None
    assert equities(XG.format(level="3-ply").replace("Double/Pass:   +1.000", "")) is None


@given(st.integers(-2900, 2900), st.integers(-5800, 5800), st.permutations(range(3)), st.sampled_from(".,"))
def test_any_three_equities_are_read_in_any_order(no_double, double_take, order, point):
    rows = [
        f"{label}: {value / 1000:+.3f}".replace(".", point)
        for label, value in (
            ("Nicht Doppeln", no_double),
            ("Doppeln/Annehmen", double_take),
            ("Doppeln/Ablehnen", 1000),
        )
    ]
    assert equities("\n".join([XGID, *(rows[at] for at in order)])) == (no_double / 1000, double_take / 1000)
