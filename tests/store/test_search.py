from random import Random

from tests.practice.histories import history, notes_of, standing
from tests.practice.simulation import Clock, toy_drills
from trainer.store import search
from trainer.store.database import Database
from trainer.store.log import Log
from trainer.store.search import Only, Word

TAGS = ("score", "position_type", "motif", "direction")


def test_any_part_of_any_word_is_found_newest_first_in_whatever_order_the_events_came(home):
    rng = Random(1)
    with toy_drills():
        events = list(history(Clock(), 6, 25, rng))
    notes = notes_of(events)
    texts = {
        each.id: " ".join(
            [
                str(each.day),
                each.caption,
                each.verdict,
                *(each.tags.get(tag, "") for tag in TAGS),
                notes.get(each.id, ""),
            ]
        ).lower()
        for each in reversed(standing(events))
    }
    words = [*sorted({word for text in texts.values() for word in text.split()}), "zq", "\x00", '"', "NEAR("]
    with Database.open(home) as database:
        for event in rng.sample(events, len(events)):
            Log(database).append(event)
        for word in words:
            start = rng.randrange(len(word))
            for part in (word, word[-1], word[-2:], word[start : start + rng.randint(1, 4)]):
                found = search.latest(database, [Word(part.upper())], Only.ALL, 8)
                expected = [attempt for attempt, text in texts.items() if part.lower() in text]
                assert [attempt.id for attempt, _ in found] == expected[:8], part
