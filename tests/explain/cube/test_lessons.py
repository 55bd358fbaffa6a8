"""The figures beneath the reason are worked through as a player would work them."""

import re

from pytest import approx

from tests.explain.cube.recount import value
from tests.explain.cube.test_reason import POINT, all_notes, decisions, players, point
from trainer.backgammon.analysis import Action
from trainer.explain.cube.wording import YOU


def said(label):
    for (decision, _), notes in zip(decisions(), all_notes(), strict=True):
        yield from ((decision, note.text) for note in notes if note.label == label)


def found(label, pattern):
    every = [(decision, match) for decision, text in said(label) if (match := re.search(pattern, text))]
    assert len(every) >= 5
    return every


def test_the_kinds_of_roll_average_to_the_winning_chance():
    for decision, match in found("Next roll", r"^With best play you win .* and (\d+)% otherwise"):
        groups = [
            (int(win), 11 if die else int(count))
            for win, die, count in re.findall(r"(\d+)% if .*?\((?:any (\d)|(\d+) \w+)\)", match[0])
        ]
        groups.append((int(match[1]), 36 - sum(count for _, count in groups)))
        you = decision.doubler if decision.doubler.voice == YOU else decision.taker
        # The plays are those for the score, and the chance is that of money play.
        assert sum(win * count for win, count in groups) / 36 == approx(100 * you.chances.win, abs=3.5)


def test_no_more_rolls_are_said_to_hit_than_can():
    for decision, match in found("Next roll", rf"if (you|they) hit on {POINT} \((\d+) rolls"):
        you, they = players(decision)
        roller, whose = (you, "your") if match[1] == "you" else (they, "their")
        target = point(match[2], match[3], whose)
        assert target in roller.targets
        assert int(match[4]) <= roller.shots({target})


def test_the_sum_for_a_take_point_comes_out():
    pattern = r"is (\d+)%.*Add ([\d.]+) × (\d+)% gammons lost(?:, less ([\d.]+) × (\d+)% won)?: about (\d+)%"
    for _, match in found("Take point", pattern):
        bare, price, lost, prize, won, total = (float(figure or 0) for figure in match.groups())
        assert bare + price * lost - prize * won == approx(total, abs=1.5)


def test_the_take_point_ends_at_the_figure_in_the_reason():
    reasons = {id(decision): reason for decision, reason in decisions()}
    for decision, match in found("Take point", r"(?:down to|take point is) ([\d.]+%)"):
        assert f"need {match[1]}" in reasons[id(decision)] or decision.analysis.beaver


def test_the_change_that_is_named_brings_the_board_nearer_to_its_case():
    pattern = r"This is the (\d+)% case, but \w+ win (\d+)% because .* it would be (\d+)%"
    for decision, match in found("Next time", pattern):
        typical, actual, changed = map(int, match.groups())
        assert actual == round(100 * decision.analysis.chances.win)
        assert abs(changed - typical) <= abs(actual - typical)


def test_a_scale_is_that_of_the_board():
    for decision, match in found("Next time", r"With (\w+) home points? and ([\w ]+) on the bar, a blitz"):
        roller, other = players(decision)[:: 1 if decision.doubler.voice == YOU else -1]
        assert roller.home == value(match[1])
        assert min(other.bar, 2) == ("nobody", "one", "two or more").index(match[2])


def test_race_position_and_threats_lead_to_the_key():
    for decision, match in found("Next time", r"two of race, position and threats. Here \w+ have ([^.]*)"):
        edges = 3 if "all three" in match[1] else match[1].split(", but")[0].count("the ")
        assert (edges >= 2) == (decision.analysis.action is not Action.NO_DOUBLE_TAKE)


def test_nearly_every_board_has_a_lesson():
    assert len(list(said("Next time"))) >= 0.97 * len(decisions())
