from collections import Counter
from datetime import timedelta
from statistics import mean

import pytest

from tests.practice.histories import DIRECTIONS, events_in, notes_of, standing, write_history
from tests.practice.simulation import Clock, toy_drills
from trainer.drills.contract import Game
from trainer.learning.days import study_day
from trainer.learning.events import CardAdded, Void
from trainer.learning.schedule import Result, Schedule, replay
from trainer.practice.exchange.export import export
from trainer.practice.exchange.restore import restore
from trainer.practice.progress.history import Only, read_history
from trainer.practice.progress.leaks import score_map
from trainer.practice.progress.reports import read_report
from trainer.practice.progress.tallies import Tally
from trainer.practice.session.plan import Plan


@pytest.fixture(scope="module", autouse=True)
def toys():
    with toy_drills():
        yield


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    """Two computers' histories, merged, with undos, retries, notes and imported mistakes in both."""
    folder, clock = tmp_path_factory.mktemp("merged"), Clock()
    write_history(folder / "desk", clock, days=30, a_day=25, seed=1)
    write_history(folder / "laptop", Clock(), days=20, a_day=15, seed=2)
    export(folder / "laptop", folder / "laptop.jsonl")
    restore(folder / "desk", folder / "laptop.jsonl")
    return folder / "desk", study_day(clock())


@pytest.fixture(scope="module")
def report(filled):
    return read_report(*filled)


@pytest.fixture(scope="module")
def events(filled):
    return events_in(filled[0])


@pytest.fixture(scope="module")
def firsts(events):
    return [attempt for attempt in standing(events) if attempt.role not in ("retry", "redo", "own")]


def failed(attempt):
    return attempt.verdict in ("error", "blunder")


def count(attempts):
    return Tally(len(attempts), sum(map(failed, attempts)))


def count_by(attempts, key):
    return {
        value: count([each for each in attempts if key(each) == value])
        for value in set(map(key, attempts)) - {None}
    }


def test_totals_and_the_calendar_equal_a_recount(report, events, firsts):
    attempts = standing(events)
    assert report.answers == count(attempts)
    assert report.first_attempts == count(firsts) != report.answers
    assert report.answers_by_drill == count_by(attempts, lambda attempt: attempt.drill)
    assert report.calendar == count_by(attempts, lambda attempt: attempt.day)
    assert report.undone == sum(isinstance(event, Void) for event in events) > 0
    assert report.streak == 30


@pytest.mark.parametrize(("game", "unit"), [(Game.BACKGAMMON, "equity"), (Game.BRIDGE, "chance")])
def test_a_games_figures_equal_a_recount_in_one_unit(filled, firsts, monkeypatch, game, unit):
    monkeypatch.setattr("trainer.practice.progress.trend.WITH_TAGS", 100)
    figures = read_report(*filled).games[game]
    played = [attempt for attempt in firsts if attempt.game == game]
    assert figures.first_attempts == count(played)
    assert figures.fixed_mix == count([attempt for attempt in played if attempt.role == "fixed"])
    assert figures.costs.mean == pytest.approx(mean(each.cost for each in played if each.unit == unit))
    assert sum(period.attempts for period in figures.trend.periods) == len(played)
    for period in figures.trend.periods:
        assert period.attempts == sum(period.first <= attempt.day <= period.last for attempt in played)


def test_the_score_map_equals_a_recount_of_cube_decisions(report, firsts):
    decisions = [attempt for attempt in firsts if attempt.unit == "equity"]
    assert {leak.key: leak.tally for leak in report.scores.values()} == count_by(
        decisions, lambda each: each.tags["score"]
    )
    for (away, opponent_away), leak in report.scores.items():
        costs = [each.cost for each in decisions if each.tags["score"] == f"{away}-{opponent_away}"]
        assert leak.costs.mean == pytest.approx(mean(costs))
        assert leak.plan == Plan(
            drills=("cube-action", "cube-take"), focus={"score": f"{away}-{opponent_away}"}
        )


def test_the_map_joins_long_scores_and_drills_the_costliest(report):
    cheap, costly = sorted((report.scores[2, 2], report.scores[3, 3]), key=lambda leak: leak.costs.total)
    cells = score_map({(7, 3): cheap, (8, 3): cheap, (11, 3): costly})
    assert (set(cells), cells[7, 3].tally) == ({(7, 3), (8, 3)}, cheap.tally)
    assert (cells[8, 3].tally, cells[8, 3].plan) == (cheap.tally + costly.tally, costly.plan)
    assert cells[8, 3].title == "8-away or more, 3-away"


def test_types_motifs_and_drills_equal_a_recount(report, firsts):
    for leaks, key in (
        (report.position_types, lambda attempt: attempt.tags.get("position_type")),
        (report.motifs, lambda attempt: attempt.tags.get("motif")),
        (report.drills, lambda attempt: attempt.drill),
    ):
        assert {leak.key: leak.tally for leak in leaks} == count_by(firsts, key)


def test_an_answer_wrong_in_two_directions_counts_for_both(report, firsts):
    for leaks, tag, kinds in (
        (report.directions, "direction", DIRECTIONS),
        (report.faults, "fault", ("position", "score")),
    ):
        errors = [attempt.tags[tag].split("+") for attempt in firsts if tag in attempt.tags]
        expected = {kind: Tally(len(errors), sum(kind in each for each in errors)) for kind in kinds}
        assert {leak.key: leak.tally for leak in leaks} == expected


def test_match_mistakes_are_counted_apart_from_drills(report, events):
    found = [event.source for event in events if isinstance(event, CardAdded) and event.source]
    assert report.matches.mistakes == len(found) > 0
    assert report.matches.cost == pytest.approx(sum(source["cost"] for source in found))
    directions = Counter({leak.key: leak.tally.errors for leak in report.matches.directions})
    assert directions == Counter(source["direction"] for source in found)
    assert report.matches.reviews == count([each for each in standing(events) if each.role == "own"])


def test_the_forecast_equals_a_replay_of_the_log_without_suspended_skills(report, events):
    attempts = [each for each in standing(events) if (each.drill, each.skill) != ("cube-action", "s0")]
    due = Counter()
    for card in {attempt.card for attempt in attempts}:
        results = (
            Result(each.day, each.role, each.level, not failed(each))
            for each in attempts
            if each.card == card
        )
        if day := replay(Schedule(card, "", ""), results, 0.85).due:
            due[max(day, report.day)] += 1
    days = [report.day + timedelta(ahead) for ahead in range(14)]
    assert report.forecast == {day: due[day] for day in days}
    assert report.due == due[report.day] > 0


def test_an_empty_record_is_read_without_being_created(home):
    report = read_report(home, Clock()().date())
    assert (report.answers, report.due, report.scores, report.directions) == (Tally(), 0, {}, ())
    assert not home.exists()


def found(filled, *search):
    return [entry.attempt.id for entry in read_history(filled[0], *search, limit=5000).entries]


def test_the_history_lists_the_newest_first_a_page_at_a_time(filled, events):
    history = read_history(filled[0], limit=7)
    assert [entry.attempt for entry in history.entries] == standing(events)[:-8:-1]
    assert history.has_more
    assert set(found(filled, "", Only.MISTAKES)) == {each.id for each in standing(events) if failed(each)}
    assert set(found(filled, "", Only.NOTED)) == set(notes_of(events))


@pytest.mark.parametrize("sought", ["GAMMONS", "übung", "100%", "[sure]*", "*", '"sicher",', "=1"])
def test_a_search_takes_its_words_literally_in_any_case(filled, events, sought):
    expected = {attempt for attempt, text in notes_of(events).items() if sought.lower() in text.lower()}
    assert set(found(filled, sought)) == expected != set()


def test_every_word_of_a_search_must_match(filled, events):
    expected = [
        each.id
        for each in standing(events)
        if each.drill == "cube-take" and each.tags["position_type"] == "race"
    ]
    assert found(filled, " Race  cube-take ") == expected[::-1] != []
    assert found(filled, "race' OR 1=1 --") == []
