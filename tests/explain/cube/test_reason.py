"""The words are read back as a player would read them, and held against the board and the key."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest
from pytest import approx

from tests.explain.cube.recount import Player, value
from tests.reference.analyses import analyses, banked
from trainer.backgammon.analysis import Action, Chances
from trainer.backgammon.cube_model import CubeModel, estimate
from trainer.backgammon.formats.ids import parse_position, to_xgid
from trainer.backgammon.match_equity import MONEY
from trainer.backgammon.position import OPENING_BOARD, Board, Position, Score, side
from trainer.backgammon.score_effect import Cause
from trainer.backgammon.what_if import Change, Shift
from trainer.drills.solvers import Solvers
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.evidence import NO_EVIDENCE, Evidence
from trainer.explain.cube.explain import board_notes, explain_cube, what_if_note
from trainer.explain.cube.reason import reason_for
from trainer.explain.cube.score_words import ScoreReason
from trainer.explain.cube.wording import OPPONENT, YOU, action_label

N = r"(\d+|no|one|two|three|four|five|six|seven|eight|nine)"
FACTS = ("Race", "Position", "Threats")
SOLVERS = Solvers(use_engine=True)
needs_engine = pytest.mark.skipif(SOLVERS.engine_problem() is not None, reason="needs the engine")


def sampled(step):
    """With the solver's evidence, as new problems are, and without, as those of format 1 are."""
    stored = [(p.data.analysis, p.data.evidence, YOU) for p in banked("cube-action")[::step]]
    stored += [(p.data.analysis, p.data.evidence, OPPONENT) for p in banked("cube-take")[::step]]
    old = [*analyses("contact.tsv")[::step], *analyses("bearoff.tsv")[::step]]
    stored += [(each, NO_EVIDENCE, (YOU, OPPONENT)[n % 2]) for n, each in enumerate(old) if each.double_take]
    return [Decision.of(analysis, voice, evidence=evidence) for analysis, evidence, voice in stored]


@cache
def decisions():
    return [(decision, reason_for(decision).text) for decision in sampled(4)]


def notes(decision):
    return board_notes(decision, reason_for(decision)).notes


@cache
def all_notes():
    return [notes(decision) for decision, _ in decisions()]


def players(decision):
    xgid = to_xgid(replace(decision.analysis.position, bottom_on_roll=decision.doubler.voice == YOU))
    return Player(xgid, bottom=True), Player(xgid, bottom=False)


def point(whose, name, own):
    number = {"ace ": 1, "deuce ": 2, "bar ": 7, "mid": 13}.get(name) or int(name[:-1])
    return number if whose == own else 25 - number


POINT = r"(your|their) (ace |deuce |bar |mid|\d+-)point"
POINTS = r"((?:\d-,? (?:and )?)*\d)-points?"
# What is said of the subject `me`, whose possessive is `my`.
CLAIMS = {
    r"(?:lead the race|(?:lead|trail) by [^,]*,) (\d+) to (\d+)": lambda me, other, my, a, b: (
        (me.pips, other.pips) == (int(a), int(b))
    ),
    r"lead the race": lambda me, other, my: me.pips < other.pips,
    rf"{N} checkers in the zone": lambda me, other, my, n: me.zone == value(n),
    rf"on the bar against \w+ {N}-point board(?: \(without the ([^)]*))?": lambda me, other, my, n, gaps: (
        me.bar
        and other.home == value(n)
        and not set(map(int, re.findall(r"\d", gaps or ""))) & set(other.made)
    ),
    rf"{N} on the bar": lambda me, other, my, n: me.bar == value(n),
    r"and (\d+) rolls in 36 bring": lambda me, other, my, n: int(n) == 36 - other.home**2,
    rf"(?<!for )(?<!from )a {N}-point board": lambda me, other, my, n: me.home == value(n),
    rf"{N} home points?\b(?! still)": lambda me, other, my, n: me.home == value(n),
    rf"block {N} of the six": lambda me, other, my, n: (
        sum(0 < point - min(me.enemies) <= 6 for point in me.made) == value(n)
    ),
    rf"{N} home points to \w+ {N}": lambda me, other, my, a, b: (me.home, other.home) == (value(a), value(b)),
    rf"{N} home points? still to close": lambda me, other, my, n: 6 - me.home == value(n),
    rf"{N} checkers? to bring round": lambda me, other, my, n: sum(p > 13 for p in me.men) == value(n),
    r"are closed out": lambda me, other, my: other.home == 6 and me.bar,
    rf"trail by only {N} pip": lambda me, other, my, n: me.pips - other.pips == value(n),
    r"no anchor": lambda me, other, my: max(me.made, default=0) < 18,
    rf"an anchor on {POINT}": lambda me, other, my, *at: point(*at, my) in [p for p in me.made if p >= 18],
    rf"{N} of \w+ checkers behind a {N}-point prime": lambda me, other, my, n, long: any(
        len(run) == value(long) and sum(p < run[0] for p in me.enemies) == value(n) for run in me.runs
    ),
    r"(\d) points in a row": lambda me, other, my, n: min(max(map(len, me.runs)), 6) == int(n),
    rf"{N} (?:checkers back|back checkers? (?:left )?to free)": lambda me, other, my, n: me.back == value(n),
    rf"{N} checkers? off": lambda me, other, my, n: me.off == value(n),
    rf"{N} checkers buried": lambda me, other, my, n: sum(p <= 2 for p in me.men) == value(n),
    rf"{N} outside points?": lambda me, other, my, n: len(me.to_clear) == value(n),
    rf"(\d+) shots at the blot on {POINT}": lambda me, other, my, n, *at: (
        point(*at, my) in me.targets and me.shots({point(*at, my)}) == int(n)
    ),
    r"(\d+) shots at \w+ (?:loose|of)": lambda me, other, my, n: (
        me.shots({p for p in me.targets if p > 6}) == int(n)
    ),
    rf"attacking (a|another|{N[1:-1]}) blots?": lambda me, other, my, n: (
        sum(p <= 6 and me.shots({p}) > 0 for p in me.targets) == value(n)
    ),
    rf"{N} (?:on the ace and deuce points|checkers already deep)": lambda me, other, my, n: (
        sum(p <= 2 for p in me.men) == value(n)
    ),
    rf"(?:lack|with|without|have) \w+ {POINTS}(?: open|$|\))": lambda me, other, my, points: (
        not set(map(int, re.findall(r"\d", points))) & set(me.made)
    ),
    r"(\d+) blots? in \w+ board": lambda me, other, my, n: sum(0 < p <= 6 for p in other.targets) == int(n),
    rf"{N} crossovers?": lambda me, other, my, n: sum((p - 1) // 6 for p in me.men) == value(n),
}


def test_every_counted_fact_is_true_of_the_board():
    checked = Counter()
    for (decision, reason), beneath in zip(decisions(), all_notes(), strict=True):
        if not decision.analysis.position.board.has_contact:
            continue
        you, they = players(decision)
        text = " ".join([reason, *(note.text for note in beneath if note.label in FACTS)])
        for subject, said in re.findall(r"(?i)\b(you|they) (.*?)(?=\b(?:you|they)\b|\. |$)", text):
            me, other, my = (you, they, "your") if subject.lower() == "you" else (they, you, "their")
            for pattern, holds in CLAIMS.items():
                for found in re.finditer(pattern, said):
                    assert holds(me, other, my, *found.groups()), (found[0], text)
                    checked[pattern] += 1
        assert f"Home points: you {you.home}, they {they.home}." in text
        assert f"Checkers back: you {you.back}, they {they.back}." in text or you.back == they.back == 0
        roller = you if decision.doubler.voice == YOU else they
        shots = roller.shots({point for point in roller.targets if point > 6})
        said = re.search(r"(\w+) of \w+ 36 rolls can hit", text)
        assert shots == (0 if said is None else 36 if said[1] == "All" else int(said[1]))
    assert len(checked) >= len(CLAIMS) - 1


def test_what_is_marked_stands_on_the_board():
    for decision, _ in decisions():
        board = decision.analysis.position.board
        marks = reason_for(decision).marks
        for mark in marks:
            checkers = board.roller if mark.of_roller else board.opponent
            assert mark.whole_points or all(checkers[point] for point in mark.points)


def test_no_sentence_contradicts_the_key():
    for decision, reason in decisions():
        action = decision.analysis.action
        here = re.sub(r"[Ff]or money it is [\w ]+", "", reason)
        takes = re.search(r"(?:^|\. |so )(?:[Tt]hey (?:would )?(?:take|beaver)|[Tt]ake|[Bb]eaver)\b", here)
        passes = re.search(r"so (?:they (?:must |would ))?pass\.", here)
        assert (bool(takes), bool(passes)) == (not action.passes, action.passes), reason
        if found := re.search(r"win ([\d.]+)% and.*? need ([\d.]+)%", here):
            assert (float(found[1]) < float(found[2])) == action.passes, reason
        if decision.doubler.voice == YOU:
            doubles = r"ouble (now|and cash|at once|before)|ouble risks nothing|Double:|: (re)?double\."
            assert bool(re.search(doubles, here)) == action.doubles, reason
            assert ("Too good" in here) == ("too_good" in action), reason
            assert bool(re.search(r": no (re)?double", here)) == (action is Action.NO_DOUBLE_TAKE), reason


def test_a_reason_has_about_sixty_words():
    lengths = [len(reason.split()) for _, reason in decisions()]
    assert sum(lengths) / len(lengths) < 70
    assert max(lengths) <= 95


def test_the_board_reads_the_same_from_the_other_seat():
    swap = {"you": "they", "your": "their", "yours": "theirs", "them": "you"}
    swap |= {"they": "you", "their": "your", "theirs": "yours"}
    for decision, _ in decisions()[::5]:
        roller, taker = (Decision.of(decision.analysis, voice) for voice in (YOU, OPPONENT))
        threats = [
            note.text.lower() for each in (roller, taker) for note in notes(each) if note.label == "Threats"
        ]
        assert re.sub(r"\w+", lambda word: swap.get(word[0], word[0]), threats[0]) == threats[1]


def test_a_cause_carries_at_least_half_of_the_shift_and_a_large_shift_has_one():
    large = unexplained = 0
    # A rate this low needs the whole bank to be measured.
    for decision in sampled(1):
        score = ScoreReason(decision)
        if (effect := score.effect) is None or effect.model.stakes.score.post_crawford:
            continue
        removed = {Cause.MY_GAMMONS: "wins", Cause.THEIR_GAMMONS: "losses"}.get(score.cause)
        if removed:
            model = replace(effect.model, **{removed: CubeModel(MONEY).wins})
            here, money = (
                getattr(each.window(effect.cube, effect.owner), effect.threshold.value)
                for each in (model, replace(model, stakes=MONEY))
            )
            assert (here - money) / effect.shift <= 0.51
        if abs(effect.shift) >= 0.05:
            large += 1
            names_gammons = score.cause is Cause.MY_GAMMONS and "A gammon wins you" in score.sentence()
            unexplained += not (names_gammons or re.search(r"here |\(|: (?!for money)", score.sentence()))
    assert large > 50
    assert unexplained < 0.03 * large


def explained(xgid, player_on_roll=True):
    analysis, evidence = SOLVERS.explained(parse_position(xgid), reply_only=not player_on_roll)
    return Decision.of(analysis, YOU if player_on_roll else OPPONENT, evidence=evidence)


@needs_engine
@pytest.mark.parametrize(
    ("xgid", "cause", "words"),
    [
        ("-BbBBBBAC--------a-bcbbbaA:0:0:1:00:0:1:0:3:10", "their_gammons", "kills their gammons"),
        ("aBcDBCC-----A----a-bbbbb--:1:1:1:00:2:1:0:5:10", "my_gammons", "gammons already win the match"),
        ("-aB-a-EBB---cBa--d-e--A-A-:0:0:1:00:1:2:0:9:10", None, "two blots with 11 checkers in the zone"),
    ],
)
def test_the_true_cause_of_a_score_effect_is_named(xgid, cause, words):
    decision = explained(xgid)
    assert ScoreReason(decision).cause == cause
    assert words in reason_for(decision).text


@needs_engine
def test_a_what_if_is_one_checker_moved_and_another_action():
    found = 0
    for analysis in [each for each in analyses("contact.tsv") if each.double_take][::15]:
        analysis, evidence = SOLVERS.explained(analysis.position)
        if what_if := evidence.what_if:
            found += 1
            changed = SOLVERS.cube(
                replace(analysis.position, board=what_if.shift.applied(analysis.position.board))
            )
            assert changed.action is not analysis.action
            note = what_if_note(Decision.of(analysis, YOU, evidence=evidence))
            assert f"“{action_label(changed).lower()}”" in note.text
    assert found >= 3


def test_after_the_crawford_game_only_an_odd_score_lets_the_double_wait():
    def reason(away, player_on_roll=True):
        analysis = estimate(Position(OPENING_BOARD, Score(away, 1)), Chances(0.49, 0.13, 0, 0.13))
        return explain_cube(analysis, player_on_roll).reason

    assert "may wait" in reason(3)
    assert "Double at once" in reason(4)
    assert "This is your free drop" in reason(4, player_on_roll=False)
    assert "no free drop" in reason(5, player_on_roll=False)


def test_a_beaver_is_named_as_one():
    analysis = estimate(Position(OPENING_BOARD, None, beavers=True), Chances(0.4))
    assert action_label(analysis) == "No double, beaver"
    assert "they would beaver" in explain_cube(analysis).reason.lower()
    assert "beaver" in explain_cube(analysis, player_on_roll=False).reason.lower()


def test_on_the_last_roll_the_rolls_are_counted_and_there_is_nothing_to_wait_for():
    analysis = Solvers().cube(Position(Board(side({2: 1, 5: 1}), side({1: 1})), None))
    reason = explain_cube(analysis).reason
    assert "19 rolls in 36 bear off your last two checkers" in reason
    assert "no later turn, and a double needs 50% wins: double now" in reason


def test_a_race_count_that_is_far_out_comes_with_a_warning():
    warned = 0
    for decision, reason in decisions():
        if found := re.search(r"(?:count says|no misses \w+ win) (\d+)%", reason):
            error = abs(int(found[1]) - 100 * decision.analysis.chances.win)
            warned += "really" in reason
            assert error == approx(0, abs=4.5) or "really" in reason, reason
    assert warned


@needs_engine
def test_a_forced_loose_hit_in_the_bear_off_counts_as_leaving_a_shot():
    """Any 5 but 55 must hit on the ace point, and 61 leaves a blot on the 6-point."""
    board = Board(side({6: 2, 3: 3, 2: 4}), side({24: 1, 6: 3, 5: 3, 4: 3, 3: 3, 2: 2}))
    beneath = " ".join(note.text for note in notes(explained(to_xgid(Position(board, None)))))
    assert int(re.search(r"leave a direct shot \((\d+) rolls", beneath)[1]) >= 12


@needs_engine
def test_an_ordinary_score_is_said_hardly_to_matter():
    reason = reason_for(explained("-aB-a-EBB---cBa--d-e--A-A-:0:0:1:00:1:2:0:9:10")).text
    assert reason.endswith("The score hardly matters here.")


def test_a_closed_board_is_not_also_a_broken_prime():
    board = Board(side({24: 1, 8: 2, **dict.fromkeys(range(1, 7), 2)}), side({25: 1, 8: 4, 6: 5, 5: 5}))
    reason = explain_cube(estimate(Position(board, None), Chances(0.8))).reason
    assert "closed out" in reason
    assert "prime" not in reason


@needs_engine
def test_a_side_is_short_of_time_only_where_more_time_would_help_it():
    """Five checkers behind a full prime, with two rolls to play."""
    board = Board(
        side({8: 3, 7: 3, 6: 2, 5: 2, 4: 2, 3: 3}), side({24: 2, 23: 3, 7: 1, 6: 4, 5: 2, 4: 2, 3: 1})
    )
    reason = reason_for(explained(to_xgid(Position(board, None, jacoby=True)))).text
    assert f"they are short of time ({6 + 5 + 5 + 2} pips to play" in reason


@needs_engine
def test_the_side_with_more_time_is_not_said_to_be_short_of_it():
    board = Board(
        side({24: 1, 23: 1, 10: 1, 7: 2, 6: 3, 5: 2, 4: 2, 3: 3}), side({23: 3, 7: 2, 6: 2, 5: 2, 4: 2, 3: 4})
    )
    decision = explained(to_xgid(Position(board, None)))
    assert "short of time" not in reason_for(decision).text
    assert (
        f"you have {9 + 5 + 2} and they {2 + 2}; they gain two or three rolls if a back checker jumps"
        in notes(decision)[0].text
    )


def test_no_one_feature_is_given_as_the_cause_of_a_take():
    assert not any("because" in reason for _, reason in decisions())


@pytest.mark.parametrize("score", [None, Score(3, 3), Score(5, 3), Score(4, 6), Score(7, 7)])
def test_the_take_point_in_a_race_of_rolls_parts_the_takes_from_the_passes(score):
    """Each position's figure must hold one roll away. With three rolls the cube is dead."""
    solved = [Solvers().cube(Position(Board(side({1: 2 * n}), side({1: 2 * n})), score)) for n in range(4, 8)]
    for analysis, other in [*pairwise(solved), *pairwise(solved[::-1])]:
        need = float(re.search(r"need ([\d.]+)%", explain_cube(analysis, False).reason)[1])
        wins = 100 * (1 - other.chances.win)
        assert (wins < need) == other.action.passes or abs(wins - need) < 0.7


def test_a_stored_contrast_of_an_unknown_kind_is_left_out():
    stored = {"market": None, "money": None, "what_if": None}
    known = "freed roller 0.812 0.154 24/13"
    evidence = Evidence.from_json({**stored, "contrasts": ["entered opponent 0.5 0.1 25/20", known]})
    assert evidence.to_json()["contrasts"] == [known]


def test_a_what_if_does_not_safety_a_blot_by_reviving_it():
    """The same shot at a blot on the ace point and on the 4-point. Only the second was in play."""
    roller = side({25: 1, 13: 5, 8: 4, 6: 5})
    for point, change in ((1, None), (4, Change.SAFETIES_BLOT)):
        board = Board(roller, side({24: 2, 13: 4, 8: 3, 6: 5, point: 1}))
        assert Shift(False, point, 6).change(board) is change


def test_nobody_weighs_playing_on_under_the_jacoby_rule():
    for decision, reason in decisions():
        if decision.analysis.position.jacoby and decision.cube == 1:
            assert not re.search("(?<!out of )play on", reason), reason


def test_the_side_that_waits_gets_a_reason_too():
    """Each board with the other player on roll, down to one who waits behind the last few checkers."""
    last_few = Board(side({22: 4, 8: 4, 6: 5, 5: 2}), side({4: 4, 2: 2, 1: 5}))
    boards = [each.position.board for each in analyses("contact.tsv")]
    for board in [last_few, *(Board(each.opponent, each.roller) for each in boards)]:
        reason = explain_cube(estimate(Position(board, None), Chances(0.3))).reason
        assert "You are the underdog" in reason or not board.has_contact


def test_a_what_if_does_not_count_the_zone_by_stepping_a_checker_back_alone():
    other = side({24: 1, 13: 2, 8: 4, 6: 6, 5: 2})
    board = Board(side({13: 2, 11: 1, 9: 1, 8: 3, 6: 4, 5: 2, 3: 2}), other)
    assert Shift(True, 11, 15).change(board) is None
    assert Shift(True, 11, 13).change(board) is Change.LEAVES_ATTACK
