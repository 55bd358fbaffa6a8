from dataclasses import replace
from random import Random

import pytest

from tests.practice.simulation import TOYS, ToyData
from trainer.drills.catalogue import listing_for
from trainer.drills.contract import Game
from trainer.errors import InputError
from trainer.learning.events import Role
from trainer.practice.record import check_record
from trainer.practice.session.plan import Mode
from trainer.practice.worker.supply import Supply
from trainer.store import schedules


def cards(player):
    return schedules.stored(player.record.log.database)


def deal(turn):
    return turn.problem.data["deal"]


def position(seed, skill="s3"):
    return TOYS["cube-action"].make(skill, 2, Random(seed), None)


@pytest.mark.parametrize("seed", range(6))
def test_a_session_opens_on_a_board_and_is_mostly_real_problems_of_both_games(player, seed):
    player.rng.seed(seed)
    for _ in range(2):
        turns = player.practise(lambda turn: 0.7)
        drills = [turn.drill.key for turn in turns]
        assert len(turns) == 20
        assert drills[0] == "cube-action"
        assert turns[1].drill.listing.game is Game.BRIDGE
        assert sum(listing_for(drill).at_table for drill in drills) >= 13
        assert 6 <= sum(turn.drill.listing.game is Game.BRIDGE for turn in turns) <= 14
        assert sum(turn.role is Role.FIXED for turn in turns) == 4


def test_the_fixed_mix_covers_every_drill_at_the_table_and_no_other(player):
    turns = player.practise(problems=300)
    fixed = {turn.drill.key for turn in turns if turn.role is Role.FIXED}
    assert fixed == {"cube-action", "cube-take", "suit-play", "suit-line"}


def test_a_game_that_is_switched_off_is_not_asked_even_as_a_retry(player):
    player.practise(lambda turn: 0)
    player.record.change_settings(backgammon=False)
    assert {turn.drill.listing.game for turn in player.practise()} == {Game.BRIDGE}


def test_a_miss_returns_once_later_in_another_dress_and_has_a_twin(player):
    session = player.start(problems=30)
    missed = player.solve(session, right=False)
    later = []
    while turn := session.next():
        later.append(player.solve(session, right=turn.role is not Role.RETRY))
    (retry,) = [turn for turn in later if turn.role is Role.RETRY]
    (twin,) = [turn for turn in later if turn.role is Role.TWIN]
    assert min(later.index(retry), later.index(twin)) >= 4
    assert deal(retry) == deal(missed) != deal(twin)
    assert retry.problem.data["varied"]
    assert player.record.attempt(retry.attempt_id).origin == missed.attempt_id
    assert not {Role.RETRY, Role.TWIN} & {turn.role for turn in player.practise()}


def test_what_was_missed_comes_back_after_a_restart(player):
    missed = player.practise(lambda turn: 0, problems=2)
    player.restart()
    turns = player.practise()
    assert {deal(turn) for turn in turns if turn.role is Role.RETRY} == set(map(deal, missed))
    assert sum(turn.role is Role.TWIN for turn in turns) == 2


def test_the_supply_hears_of_problems_ahead_and_of_a_twin_at_once(player):
    class Listening(Supply):
        def expect(self, orders):
            self.expected = list(orders)

    player.supply = Listening(None, player.rng)
    session = player.start()
    session.next()
    coming = player.supply.expected
    missed = player.solve(session, right=False)
    assert player.supply.expected[-1].twin_of == missed.problem.to_json()
    turns = [player.solve(session) for _ in range(4)]
    assert [(o.drill, o.skill) for o in coming] == [(t.drill.key, t.problem.skill) for t in turns]


def test_a_first_miss_returns_no_sooner_if_it_is_answered_before_the_session_is_planned(player):
    session = player.start(drills=("bluff",))
    session.next(plan_ahead=False)
    player.solve(session, right=False)
    assert not {Role.RETRY, Role.TWIN} & {player.solve(session).role for _ in range(4)}


def test_a_problem_once_seen_is_not_dealt_again(player):
    player.supply = Supply(None, Random(5))
    first = player.practise(drills=("bluff",), problems=3)
    player.supply = Supply(None, Random(5))
    assert not set(map(deal, first)) & set(map(deal, player.practise(drills=("bluff",), problems=3)))


def test_a_bad_answer_changes_nothing_and_a_question_cannot_be_skipped(player):
    session = player.start()
    turn = session.next()
    with pytest.raises(InputError):
        session.answer("Q")
    assert (session.next(), session.number, session.can_undo) == (turn, 1, False)
    player.solve(session)
    with pytest.raises(InputError, match="no question"):
        session.answer("A")
    assert player.record.today().attempts == 1


def test_the_attempt_keeps_the_problem_each_step_and_the_time(player):
    session = player.start(drills=("suit-play",))
    turn = player.solve(session, right=False)
    attempt = player.record.attempt(turn.attempt_id)
    assert (attempt.problem, attempt.answers) == (turn.problem.to_json(), turn.answers)
    assert (attempt.step_costs, attempt.seconds, attempt.time) == ((0.1, 0.1), 10, player.clock.now)


def test_undo_voids_the_attempt_and_asks_again_unrated(player):
    session = player.start()
    slip = player.solve(session, right=False)
    again = session.undo()
    assert (again.problem, again.answers, again.role) == (slip.problem, (), Role.REDO)
    assert (cards(player), session.number, session.can_undo) == ({}, 1, False)
    roles = set()
    while session.next():
        roles.add(player.solve(session).role)
    assert not roles & {Role.RETRY, Role.TWIN}
    assert (session.summary().answered, session.summary().errors) == (20, 0)
    assert player.record.today().attempts == 19


def test_undo_after_moving_on_keeps_the_next_problem_waiting(player):
    session = player.start(problems=2)
    first = player.solve(session)
    second = session.next()
    assert session.undo().problem == first.problem
    player.solve(session)
    assert session.next() == second
    player.solve(session)
    assert session.next() is None
    assert session.undo().problem == second.problem


def test_taking_back_a_card_makes_the_problem_unrated_but_taking_back_an_estimate_does_not(player):
    player.record.change_settings(estimate_first=True)
    for drill, role in (("suit-play", Role.REDO), ("cube-action", Role.REVIEW)):
        session = player.start(drills=(drill,))
        session.next()
        assert session.answer("A").grade is None
        assert session.undo().answers == ()
        assert player.solve(session).role is role


def test_a_timed_session_ends_after_the_problem_on_which_time_ran_out(player):
    session = player.start(minutes=1)
    player.solve(session)
    assert (session.total, session.progress) == (None, pytest.approx(1 / 6))
    session.next()
    player.clock.advance(minutes=5)
    player.solve(session)
    assert (session.next(), session.progress) == (None, 1)


def test_the_summary_never_adds_different_units(player):
    session = player.start(problems=2)
    turns = [player.solve(session, right=False) for _ in range(2)]
    summary = session.summary()
    assert summary.equity_lost == 0.1
    assert [mistake.attempt_id for mistake in summary.mistakes] == [turn.attempt_id for turn in turns]


def test_a_custom_session_keeps_to_its_skill_level_and_score(player):
    turns = player.practise(drills=("bluff",), skill="s4", level=3)
    assert {(t.drill.key, t.problem.skill, t.problem.level) for t in turns} == {("bluff", "s4", 3)}
    turns = player.practise(focus={"score": "2-4"})
    assert {(t.drill.key, t.problem.tags["score"]) for t in turns} == {
        ("cube-action", "2-4"),
        ("cube-take", "2-4"),
    }


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"drills": ("poker",)}, "no drill 'poker'"),
        ({"drills": ("bluff",), "skill": "x"}, "no skill 'x'"),
        ({"level": 4}, "no level 4"),
        ({"problems": 0}, "at least one"),
        ({"focus": {"weather": "fine"}}, "no drill has"),
        ({"mode": Mode.MISTAKES}, "no mistakes"),
    ],
)
def test_a_plan_with_nothing_to_ask_is_refused(player, plan, cause):
    with pytest.raises(InputError, match=cause):
        player.start(**plan)


def test_flashcards_ask_the_facts_that_are_due_first_and_each_only_once(player):
    learnt = {turn.problem.skill for turn in player.practise(drills=("suit-break",), problems=5)}
    player.clock.advance(days=3)
    assert player.record.today().facts_due == 5
    turns = player.practise(mode=Mode.FLASHCARDS, problems=100)
    assert {turn.problem.skill for turn in turns[:5]} == learnt
    assert len({(turn.drill.key, turn.problem.skill) for turn in turns}) == len(turns) == 45
    assert player.record.today().facts_due == 0


def test_my_mistakes_are_the_misses_and_own_positions_with_the_mended_ones_last(player):
    missed = player.practise(lambda turn: 0, problems=3)
    (mended,) = player.practise(mode=Mode.MISTAKES, problems=1)
    player.record.add_card(position(1))
    turns = player.practise(lambda turn: 0, mode=Mode.MISTAKES)
    assert sorted(map(deal, turns)) == sorted([*map(deal, missed), position(1).data["deal"]])
    assert deal(turns[-1]) == deal(mended)


def test_new_cards_arrive_at_the_daily_limit_commonest_first(player):
    player.record.change_settings(new_per_day=3)
    for _ in range(3):
        assert len(player.practise(drills=("bluff",))) == 20
        player.restart()
    assert {card.skill for card in cards(player).values() if card.started} == {"s0", "s1", "s2"}
    player.clock.advance(days=1)
    player.practise(problems=80)
    assert sum(card.kind == "skill" and bool(card.started) for card in cards(player).values()) == 6


def test_a_suspended_skill_is_neither_asked_nor_due_until_resumed(player):
    player.practise(lambda turn: 0, drills=("cube-action",), skill="s0", problems=1)
    player.record.suspend("cube-action", "s0", True)
    assert player.record.today().due == 0
    assert ("cube-action", "s0") not in {(t.drill.key, t.problem.skill) for t in player.practise(problems=80)}
    player.clock.advance(days=-1)
    player.record.suspend("cube-action", "s0", False)
    assert player.record.suspended() == set()


def test_an_own_position_is_added_once_and_comes_up_varied_in_the_next_session(player):
    assert player.record.add_cards([(position(1), None), (position(1), None)]) == 1
    assert not player.record.add_card(position(1), {"file": "club.mat", "cost": 0.2})
    (own,) = [turn for turn in player.practise() if turn.role is Role.OWN]
    assert own.problem.data == {**position(1).data, "varied": True}
    assert cards(player)[player.record.attempt(own.attempt_id).card].reviews == 1


def test_the_streak_counts_study_days_and_survives_until_a_day_is_skipped(player):
    for hours in (8, 2, 24):
        player.practise(problems=1)
        player.clock.advance(hours=hours)
    assert (player.record.today().streak, player.record.today().answered_today) == (2, 0)
    player.clock.advance(days=1)
    assert player.record.today().streak == 0


def test_a_higher_retention_brings_every_review_nearer(player):
    player.live(12, lambda day, turn: 1)
    before = cards(player)
    player.record.set_retention(0.97)
    moves = [(card.due - before[key].due).days for key, card in cards(player).items() if card.due]
    assert min(moves) < 0 >= max(moves)
    assert check_record(player.record.folder) == []
    with pytest.raises(InputError, match="70% to 99%"):
        player.record.set_retention(float("nan"))


def test_the_latest_note_holds_even_if_the_clock_was_set_back(player):
    attempt_id = player.solve(player.start()).attempt_id
    for text in ("first", "'); DROP TABLE notes; -- ♠", ""):
        player.record.set_note(attempt_id, text)
        player.clock.advance(hours=-3)
        player.restart()
        assert player.record.note(attempt_id) == text


@pytest.mark.parametrize("games", [{"bridge": False}, {"backgammon": False}, {}])
@pytest.mark.parametrize("skill", [0.0, 0.5, 1.0])
def test_a_first_session_shows_at_least_four_drills(player, games, skill):
    player.record.change_settings(**games)
    asked = {turn.drill.key for turn in player.practise(lambda turn: skill)}
    assert len(asked) >= 4
    assert ("cube-take" in asked) == games.get("backgammon", True)


def test_no_board_comes_three_times_and_the_retry_waits_for_the_next_session(player, monkeypatch):
    toy = TOYS["cube-action"]
    monkeypatch.setattr(toy, "picture", lambda problem: problem.data.get("board", problem.data["deal"]))
    monkeypatch.setattr(
        toy,
        "twin",
        lambda problem, *_: replace(problem, data=ToyData(deal=-1, board=problem.data["deal"], key="A")),
    )
    session = player.start(problems=30)
    missed = player.solve(session, right=False)
    later = []
    while session.next():
        later.append(player.solve(session))
    assert [turn.role for turn in later if toy.picture(turn.problem) == deal(missed)] == [Role.TWIN]
    assert [deal(turn) for turn in player.practise() if turn.role is Role.RETRY] == [deal(missed)]


def test_a_problem_missed_twice_is_listed_once(player):
    session = player.start(problems=12)
    missed = player.solve(session, right=False)
    while turn := session.next():
        player.solve(session, right=turn.role is not Role.RETRY)
    summary = session.summary()
    assert (summary.errors, [each.attempt_id for each in summary.mistakes]) == (2, [missed.attempt_id])
