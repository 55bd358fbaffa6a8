"""The mistakes that became cards, read back as decisions. Imports of the first release left nothing else."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from trainer.backgammon.match_play.turns import Choice, MatchTurn, Reply
from trainer.drills.cube.data import from_data
from trainer.practice.own_games.match_mistakes import DIRECTIONS, Judged
from trainer.practice.record import Record
from trainer.store import lookups

CARDS_RECALLED = 200


def earlier_mistakes(record: Record) -> Iterator[tuple[Judged, str]]:
    """The costliest of those that became cards, each with its file's name."""
    cards = (record.log.own_card(card) for card, _, _ in lookups.own_cards(record.log.database))
    from_matches = ((added.problem, added.source) for added in cards if added and added.source)
    for problem, source in islice(from_matches, CARDS_RECALLED):
        if source.keys() >= {"file", "game", "move"} and source.get("direction") in DIRECTIONS:
            analysis, choice = (
                from_data(problem["data"], problem["solver"]),
                DIRECTIONS[source["direction"]][0],
            )
            reply = Reply(choice) if choice.is_reply else None
            position = replace(analysis.position, bottom_on_roll=reply is None)
            turn = MatchTurn(source["game"], source["move"], position, True, choice is not Choice.WAIT, reply)
            if (judged := Judged(turn, choice, analysis)).is_mistake:
                yield judged, source["file"]
