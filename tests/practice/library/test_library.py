import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from tests.practice.histories import events_in, history, match_parts
from tests.practice.library.cards import boards, fill, items, write
from tests.practice.simulation import Clock
from trainer.errors import InputError
from trainer.learning.events import DealAdded, Facet
from trainer.practice.exchange.anki import export_deck
from trainer.practice.exchange.export import export_items
from trainer.practice.exchange.restore import restore
from trainer.practice.library.changes import naming, relabelling, removing, renaming
from trainer.practice.library.items import Kind, Library
from trainer.practice.own_games.match_list import listed_matches, unfinished_match
from trainer.practice.record import Record, card_key, check_record
from trainer.practice.session.plan import Mode, Plan
from trainer.practice.worker.supply import Supply
from trainer.store import lookups

SOURCE = {"match": "m", "file": "Zoë.mat", "game": 2, "move": 7, "cost": 0.1, "direction": "missed_double"}


def start(record, **plan):
    return record.start(Plan(**plan), Supply(None, Random(1)))


def miss(record, item):
    session = start(record, mode=Mode.CARDS, cards=(item.key,))
    turn = session.next()
    wrong = "double_pass" if turn.problem.data.answer.endswith("take") else "no_double_take"
    assert not session.answer(wrong).grade.verdict.passed


def keep_match(record):
    parts = list(match_parts(record.stamp, record.day, Random(1)))
    record.log.merge(parts)
    return next(item for item in items(record) if item.kind is Kind.MATCH)


def test_a_removed_card_leaves_the_schedule_the_deck_and_my_mistakes_but_its_attempts_stay(record, tmp_path):
    first = items(record)[0]
    miss(record, first)
    write(record, removing([first]))
    assert first.key not in record.log.schedules(record.day)
    assert export_deck(record, tmp_path / "deck.apkg", lambda figure: b"") == 3
    assert start(record, mode=Mode.MISTAKES).total == 3
    assert not lookups.latest_misses(record.log.database)
    assert record.today().attempts == 1
    assert [item.key for item in items(record, removed=True)] == [first.key]
    assert not check_record(record.folder)


@pytest.mark.parametrize("way", ["undo", "add"])
def test_a_card_that_comes_back_has_its_schedule_and_its_name(record, clock, way):
    miss(record, items(record)[0])
    write(record, naming(items(record)[0], "From the final"))
    before = items(record)[0]
    change = write(record, removing([before]))
    clock.advance(hours=-1)
    assert write(record, change.undo()) if way == "undo" else record.add_card(boards(1)[0])
    assert before.due
    assert before in items(record)


def test_importing_a_match_again_does_not_bring_back_a_card_removed_from_it(record):
    mistake = boards(4)[3]
    record.add_card(mistake, SOURCE)
    write(record, removing(Library(record.log).find("zoë.MAT")))
    assert not record.add_card(mistake, SOURCE)
    assert record.add_card(mistake, SOURCE | {"match": "later", "game": 1})


def test_a_session_survives_the_removal_of_a_card_that_it_planned(record):
    session = start(record, mode=Mode.CARDS, cards=tuple(item.key for item in items(record)))
    write(record, removing(items(record)))
    assert session.next()


def test_a_collection_is_drilled_once_through_with_the_due_card_first(record, clock):
    cards = items(record)[:3]
    miss(record, cards[1])
    clock.advance(days=3)
    session, asked = start(record, mode=Mode.CARDS, cards=tuple(card.key for card in cards)), []
    while turn := session.next():
        asked.append(card_key(turn.problem))
        session.answer(turn.problem.data.answer)
    assert asked[0] == cards[1].key
    assert sorted(asked) == sorted(card.key for card in cards)


def test_a_removed_match_leaves_the_lists_and_its_cards_stay(record):
    match = keep_match(record)
    record.add_card(boards(4)[3], SOURCE | {"match": match.id})
    assert [card.key for card in Library(record.log).cards_in([match])] == [card_key(boards(4)[3])]
    write(record, removing([match]))
    assert not listed_matches(record.log.database)
    assert not unfinished_match(record.log.database)
    assert len(items(record)) == 5
    record.put_back(match.key)
    assert len(listed_matches(record.log.database)) == 1


def test_the_days_new_cards_stand_above_its_deals(record):
    deal = next(each for each in history(Clock(), 1, 0, Random(1)) if isinstance(each, DealAdded))
    record.log.merge([replace(deal, date=record.day.isoformat())])
    fill(record)
    assert [item.kind for item in Library(record.log).items] == [Kind.CARD] * 4 + [Kind.DEAL]


def test_a_search_finds_parts_of_names_tags_and_ids_in_any_case(record):
    first, second, *_ = items(record)
    write(record, naming(first, "Große 100%_Frage") + relabelling([first, second], Facet.TAG, "Club"))
    library = Library(record.log)
    assert [item.key for item in library.find("GROSSE %_ #club")] == [first.key]
    assert [item.key for item in library.find(boards(2)[1].data.xgid)] == [second.key]
    assert len(library.find("bridge")) == 1


def test_labelling_several_items_leaves_each_its_own_labels_and_can_be_undone(record):
    write(record, relabelling(items(record)[:2], Facet.TAG, "old"))
    write(record, relabelling(items(record)[:1], Facet.TAG, "old, Mine"))
    before = items(record)
    change = write(record, relabelling(before[:2], Facet.TAG, " new ,, mine, NEW"))
    assert [[tag.lower() for tag in item.tags] for item in items(record)[:3]] == [["mine", "new"]] * 2 + [[]]
    write(record, change.undo())
    assert items(record) == before


@pytest.mark.parametrize(("new", "left"), [("Races", ["Races"]), ("RACE", ["RACE"]), ("", [])])
def test_a_collection_can_be_renamed_or_given_up(record, new, left):
    write(record, relabelling(items(record)[:2], Facet.COLLECTION, "race"))
    change = write(record, renaming(items(record), Facet.COLLECTION, "race", new))
    assert Library(record.log).labels(Facet.COLLECTION) == left
    write(record, change.undo())
    assert [item.collections for item in items(record)] == [("race",), ("race",), (), ()]


def test_a_name_past_the_limit_is_refused(record):
    with pytest.raises(InputError, match="120 characters"):
        naming(items(record)[0], "x" * 121)


def test_two_computers_libraries_merge_in_any_order(record, clock, tmp_path):
    with Record.open(tmp_path / "laptop", clock) as laptop:
        fill(laptop)
        here, there = items(record), items(laptop)
        for where, change in (
            (record, naming(here[0], "Early") + relabelling(here[:2], Facet.COLLECTION, "Club")),
            (laptop, naming(there[0], "Late") + relabelling(there[1:3], Facet.COLLECTION, "club")),
            (record, relabelling(here[:1], Facet.TAG, "desk") + removing(here[2:])),
            (laptop, relabelling(there[:1], Facet.TAG, "laptop") + removing(there[2:3])),
        ):
            clock.advance(minutes=1)
            write(where, change)
        clock.advance(minutes=1)
        laptop.add_card(boards(3)[2])
    events = events_in(record.folder) + events_in(tmp_path / "laptop")
    for seed in range(5):
        with Record.open(tmp_path / f"merged-{seed}", clock) as merged:
            for event in Random(seed).sample(events, len(events)):
                merged.log.merge([event])
            found = {item.key: (item.name, item.tags, len(item.collections)) for item in items(merged)}
            assert found == {
                here[0].key: ("Late", ("desk", "laptop"), 1),
                here[1].key: ("", (), 1),
                here[2].key: ("", (), 1),
            }
            assert len(Library(merged.log).labels(Facet.COLLECTION)) == 1
            assert merged.log.schedules(merged.day).keys() == found.keys()


def test_an_exported_collection_restores_with_its_labels_and_no_attempts(record, tmp_path):
    first, match = items(record)[0], keep_match(record)
    miss(record, first)
    write(record, naming(first, "Ours") + relabelling([first, match], Facet.COLLECTION, "Club"))
    export_items(record.folder, {first.key, match.key}, tmp_path / "club.jsonl")
    events = (tmp_path / "club.jsonl").read_text().splitlines()[1:]
    assert not [event for event in events if '"attempt"' in event]
    restore(tmp_path / "friend", tmp_path / "club.jsonl")
    with Record.open(tmp_path / "friend", Clock()) as friend:
        assert {item.title for item in Library(friend.log).collection("club")} == {"Ours", match.title}


def test_the_cards_of_a_first_format_record_are_listed(tmp_path):
    shutil.copy(Path(__file__).parents[2] / "reference" / "format-1-every-skill.db", tmp_path / "trainer.db")
    with Record.open(tmp_path) as old:
        added = {event.card for event in events_in(tmp_path) if event.kind == "card"}
        assert added
        assert {item.key for item in items(old)} == added
