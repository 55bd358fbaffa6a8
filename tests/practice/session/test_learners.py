"""Simulated learners test the mechanics of scheduling. They show nothing about people."""

from collections import Counter
from statistics import median

import pytest

from tests.practice.simulation import TOYS, Player, toy_drills
from trainer.drills.contract import Game
from trainer.learning.events import CardKind, Role
from trainer.practice.progress.trend import Course, read_trend
from trainer.store import schedules

SKILLS = sum(len(toy.listing.skills) for toy in TOYS.values() if not toy.listing.is_facts)


def skill_of(turn):
    return turn.drill.key, turn.problem.skill


def fresh_share(history, skill):
    """As a multiple of an even share. Retries and twins are left out: they would flatter the scheduler."""
    fresh = [skill_of(turn) for day in history for turn in day if turn.role.is_rated]
    return fresh.count(skill) / len(fresh) * SKILLS


def course(player):
    return {read_trend(player.record.log.database, game, player.record.day).course for game in Game}


@pytest.mark.parametrize("planted", [("suit-play", "s8"), ("bluff", "s7")])
def test_a_planted_weakness_gets_twice_its_share_and_is_named(tmp_path, planted):
    """One learner in about ten has a run of luck that delays the search or looks like a trend."""
    shares, named, level = [], [], []
    for seed in range(1, 4):
        with toy_drills(), (player := Player(tmp_path / str(seed), seed)).record as record:
            history = player.live(90, lambda day, turn: 0.4 if skill_of(turn) == planted else 0.85)
            worst = record.today().weaknesses[0]
            shares.append(fresh_share(history, planted))
            named.append((*worst.plan.drills, worst.plan.skill))
            level.append(course(player) == {Course.LEVEL})
    assert named == [planted] * 3
    assert median(shares) >= 2
    assert sum(level) >= 2


def test_a_coin_flippers_skills_stay_due_and_he_shows_no_trend(player):
    player.live(40, lambda day, turn: 0.5)
    cards = schedules.stored(player.record.log.database).values()
    waits = [
        (card.due - player.record.day).days for card in cards if card.kind is CardKind.SKILL and card.due
    ]
    assert sum(wait <= 0 for wait in waits) >= 0.75 * len(waits)
    assert sum(wait > 21 for wait in waits) <= 0.1 * len(waits)
    assert course(player) == {Course.LEVEL}


def test_a_learner_who_improves_shows_a_falling_trend_while_the_fixed_mix_stays_put(player):
    history = player.live(60, lambda day, turn: 0.55 + 0.4 * day / 60)
    assert course(player) == {Course.FALLING}

    def mean_level(days, role):
        levels = [turn.problem.level for day in days for turn in day if turn.role is role]
        return sum(levels) / len(levels)

    assert mean_level(history[-20:], Role.REVIEW) > mean_level(history[:20], Role.REVIEW) + 0.15
    assert mean_level(history[-30:], Role.FIXED) == pytest.approx(2, abs=0.2)
    games = Counter(turn.drill.listing.game for day in history for turn in day if turn.role is Role.FIXED)
    assert games[Game.BACKGAMMON] == games[Game.BRIDGE] == 120


def test_after_a_month_away_the_session_is_an_ordinary_one_weakest_first(player):
    weak = ("cube-action", "s2")
    player.live(20, lambda day, turn: 0.3 if skill_of(turn) == weak else 0.95)
    player.clock.advance(days=35)
    assert player.record.today().due > 20
    turns = player.practise()
    assert (len(turns), skill_of(turns[0])) == (20, weak)


def test_mistakes_in_the_players_own_matches_steer_which_skills_come_up(player):
    rare = ("cube-take", "s7")
    mistakes = [TOYS["cube-take"].make("s7", 2, player.rng, None) for _ in range(6)]
    player.record.add_cards((problem, {"file": "club.mat", "cost": 0.2}) for problem in mistakes)
    history = player.live(8, lambda day, turn: 0.9)
    assert fresh_share([[turn for turn in day if turn.role is not Role.OWN] for day in history], rare) >= 2
