"""What a suit problem stores: its answer key, and beside the key's fields those of its own drill."""

from dataclasses import dataclass
from typing import Self

from trainer.drills.contract import Json
from trainer.drills.suits.answer_key import AnswerKey


@dataclass(frozen=True, kw_only=True)
class SuitData:
    key: AnswerKey
    language: str = "en"

    def to_json(self) -> Json:
        return {**self.key.to_json(), "language": self.language}


@dataclass(frozen=True, kw_only=True)
class PlayData(SuitData):
    west: str
    east: str
    """Each defender's cards, in the order in which he plays equals."""
    played: tuple[str, ...] | None = ()
    """In an attempt, each of the player's cards with those that followed it: "A-25", where - is a discard.

    None in format 1, which kept only the player's cards.
    """

    def to_json(self) -> Json:
        played = {} if self.played is None else {"played": list(self.played)}
        return {**super().to_json(), "west": self.west, "east": self.east, **played}

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(
            key=AnswerKey.from_json(stored),
            language=stored.get("language", "en"),
            west=stored["west"],
            east=stored["east"],
            played=tuple(stored["played"]) if "played" in stored else None,
        )


@dataclass(frozen=True, kw_only=True)
class ClassicData:
    parts: tuple[PlayData, ...]
    """The holding to be played for one goal, or for two where the goal changes the line."""

    def to_json(self) -> Json:
        return {"parts": [part.to_json() for part in self.parts]}

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(parts=tuple(map(PlayData.from_json, stored["parts"])))


@dataclass(frozen=True, kw_only=True)
class LineData(SuitData):
    order: tuple[int, ...]
    """For each choice as shown, its place among the key's lines."""

    def to_json(self) -> Json:
        return {**super().to_json(), "order": list(self.order)}

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        language = stored.get("language", "en")
        return cls(key=AnswerKey.from_json(stored), language=language, order=tuple(stored["order"]))


@dataclass(frozen=True, kw_only=True)
class ChanceData(SuitData):
    chances: tuple[float, ...]
    """Of at least 1, 2... tricks."""

    def to_json(self) -> Json:
        return {**super().to_json(), "chances": list(self.chances)}

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        language = stored.get("language", "en")
        return cls(key=AnswerKey.from_json(stored), language=language, chances=tuple(stored["chances"]))
