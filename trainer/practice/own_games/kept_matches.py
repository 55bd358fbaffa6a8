"""Matches in the record, played here or imported: writing them, listing them and reading them back."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from trainer.backgammon.checker_play import Play
from trainer.backgammon.formats.xgid import from_xgid, to_xgid
from trainer.backgammon.match_play.turns import MatchTurn, Reply
from trainer.backgammon.position_types import position_type
from trainer.drills.contract import Json
from trainer.drills.cube.data import from_data, players_score, score_tag, to_data
from trainer.errors import InputError
from trainer.learning.event_json import event_to_json, whole_text
from trainer.learning.events import MatchPart
from trainer.practice.own_games.match_heading import Heading
from trainer.practice.own_games.match_mistakes import Judged
from trainer.practice.record import Record


@dataclass(frozen=True, slots=True)
class KeptMatch:
    heading: Heading
    turns: tuple[MatchTurn, ...]


def save(record: Record, heading: Heading, turns: Sequence[MatchTurn], first: int = 0) -> None:
    """The turns from `first` on. They are on disk when this returns."""
    earlier = record.log.latest(MatchPart, f"{heading.match}:{first}")
    record.log.append(
        MatchPart(
            **record.stamp(after=earlier),
            match=heading.match,
            first=first,
            date=heading.day.isoformat(),
            length=heading.length,
            opponent=whole_text(heading.opponent),
            file=whole_text(heading.file),
            seed=heading.seed,
            points=heading.points,
            opponent_points=heading.opponent_points,
            finished=heading.finished,
            turns=tuple(map(_turn_json, turns[first:])),
        )
    )


def load(record: Record, match: str) -> KeptMatch | None:
    parts = record.log.match_parts(match)
    if not parts:
        return None
    heading = Heading.read(event_to_json(parts[-1]))
    return KeptMatch(heading, tuple(turn for part in parts for turn in turns_in(part)))


def turns_in(part: MatchPart, where: str = "the record") -> list[MatchTurn]:
    try:
        return [_read_turn(stored) for stored in part.turns]
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise InputError(f"{where}: a turn of a match is damaged") from error


def _turn_json(turn: MatchTurn) -> Json:
    """What is false or missing is left out."""
    judged = Judged.of(turn)
    place = {"game": turn.game, "move": turn.move, "xgid": to_xgid(turn.position)}
    acts = {
        "can_double": turn.can_double,
        "doubled": turn.doubled,
        "reply": turn.reply,
        "dice": turn.dice and list(turn.dice),
        "play": turn.play and str(turn.play),
        "won": turn.won,
        "grade": turn.choice and _grade_json(turn, judged),
    }
    analysis = {**to_data(turn.analysis), "solver": turn.analysis.solver} if turn.analysis else {}
    return place | {name: value for name, value in acts.items() if value} | analysis


def _grade_json(turn: MatchTurn, judged: Judged | None) -> Json:
    score = players_score(turn.position, turn.is_players)
    return {
        "counted": bool(judged and judged.counted),
        "failed": bool(judged and judged.is_mistake),
        "cost": judged.cost if judged else 0.0,
        "direction": judged.direction if judged else "",
        "score": score_tag(score) if score else "",
        "position_type": position_type(turn.position.board).value,
    }


def _read_turn(stored: Mapping[str, Any]) -> MatchTurn:
    dice, reply, play = (stored.get(name) for name in ("dice", "reply", "play"))
    return MatchTurn(
        int(stored["game"]),
        int(stored["move"]),
        from_xgid(stored["xgid"]),
        bool(stored.get("can_double")),
        bool(stored.get("doubled")),
        Reply(reply) if reply else None,
        (int(dice[0]), int(dice[1])) if dice else None,
        Play.parse(play) if play else None,
        int(stored.get("won", 0)),
        from_data(stored, stored["solver"]) if "solver" in stored else None,
    )
