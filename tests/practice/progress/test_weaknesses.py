from itertools import chain
from unittest import mock

import pytest

from tests.practice.simulation import Player, toy_drills, toys_like
from trainer.drills.catalogue import CATALOGUE
from trainer.drills.contract import Game
from trainer.learning.ability import Ability
from trainer.learning.events import Role
from trainer.practice.progress.outline import outline_of
from trainer.practice.progress.reports import read_report
from trainer.practice.progress.traits import skill_trait
from trainer.practice.progress.weaknesses import find_weaknesses
from trainer.practice.session.plan import Mode, Plan


@pytest.fixture
def player(home):
    with toy_drills(toys_like(CATALOGUE.values())):
        player = Player(home)
        player.record.change_settings(bridge=False)
        with player.record:
            yield player


def outline(player):
    return " ".join(outline_of(read_report(player.record.folder, player.record.day)).sentences)


def test_a_player_who_errs_equally_everywhere_is_told_that_nothing_stands_out(player):
    player.live(20, lambda day, turn: 0.7)
    assert player.record.today().weaknesses == ()
    assert "No weakness stands out." in outline(player)


def test_a_position_type_is_named_drilled_more_and_forgotten_once_mended(player):
    def is_blitz(turn):
        return turn.problem.tags.get("position_type") == "blitz"

    history = player.live(28, lambda day, turn: 0.1 if is_blitz(turn) else 0.9)
    (weakness,) = player.record.today().weaknesses
    assert weakness.plan == Plan(drills=weakness.plan.drills, focus={"position_type": "blitz"})
    blitzes = [turn for day in history for turn in day if turn.role.is_first and is_blitz(turn)]
    assert weakness.tally.attempts == len(blitzes)
    assert weakness.tally.errors == sum(not turn.grade.verdict.passed for turn in blitzes)
    assert "Your biggest leak is “Blitz”" in outline(player)
    lately = [
        turn
        for day in history[-8:]
        for turn in day
        if turn.role.is_rated and "position_type" in turn.problem.tags
    ]
    types = len(CATALOGUE["cube-action"].focus_options["position_type"])
    assert sum(map(is_blitz, lately)) > 1.5 * len(lately) / types
    player.live(12, lambda day, turn: 1.0 if is_blitz(turn) else 0.85)
    assert weakness.title not in [each.title for each in player.record.today().weaknesses]


def test_a_problem_aimed_at_a_weak_position_type_keeps_to_the_match_lengths(player):
    player.live(20, lambda day, turn: 0.1 if turn.problem.tags.get("position_type") == "blitz" else 0.9)
    player.record.change_settings(match_lengths=(5,))
    with mock.patch.object(player.supply, "take", wraps=player.supply.take) as take:
        player.practise(problems=40)
    aimed = [call.args[0] for call in take.call_args_list if call.args[0].focus]
    assert {order.match_lengths for order in aimed} == {(5,)}


@pytest.mark.parametrize(("passes", "harder"), [(0.95, True), (0.5, False)])
def test_only_a_player_who_seldom_misses_meets_a_new_skill_above_level_one(player, passes, harder):
    first_levels = {}
    for turn in chain(*player.live(5, lambda day, turn: passes)):
        first_levels.setdefault((turn.drill.key, turn.problem.skill), (turn.role, turn.problem.level))
    assert any(level > 1 and role is not Role.FIXED for role, level in first_levels.values()) == harder


def test_the_model_is_fitted_once_between_answers_and_not_for_flashcards(player):
    with mock.patch("trainer.practice.record.find_weaknesses", wraps=find_weaknesses) as fit:
        player.practise(mode=Mode.FLASHCARDS, problems=3)
        assert fit.call_count == 0
        player.record.today()
        player.practise(problems=3)
        assert fit.call_count == 1
        player.record.today()
        assert fit.call_count == 2


def test_no_change_in_either_game_is_said_once(player):
    player.record.change_settings(bridge=True)
    player.live(12, lambda day, turn: 0.7)
    said = outline(player)
    assert said.count("no clear change") == 1
    assert "% in backgammon and " in said
    assert "% in bridge." in said


def test_one_answer_is_not_called_the_days_practice(player):
    player.live(1, lambda day, turn: 1.0)
    player.practise(problems=1)
    assert "today's session" in outline(player)
    player.practise()
    assert "You have practised today" in outline(player)


def test_a_skill_must_stand_out_further_while_the_record_is_short(player):
    def named(excess):
        with mock.patch.object(Ability, "excesses", return_value={skill_trait("bluff", skill): excess}):
            return bool(find_weaknesses(player.record.log, [Game.BACKGAMMON], player.record.day).named)

    skill = CATALOGUE["bluff"].skills[0].key
    player.practise(lambda turn: 0, drills=("bluff",), skill=skill, problems=10)
    player.practise(drills=("cube-take",), problems=50)
    assert (named(2.8), named(3.2)) == (False, True)
    player.practise(drills=("cube-take",), problems=400)
    assert (named(2.6), named(2.8)) == (False, True)
