"""What a cube problem holds, its JSON, and the tags that go with it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from trainer.backgammon.analysis import Chances, CubeAnalysis, Method
from trainer.backgammon.formats.xgid import from_xgid, to_xgid
from trainer.backgammon.position import Position, Score
from trainer.drills.contract import Json
from trainer.errors import InputError
from trainer.explain.cube.evidence import NO_EVIDENCE, Evidence

_DECIMALS = 7


@dataclass(frozen=True, slots=True)
class OneDecision:
    """A problem of `cube-action` or `cube-take`."""

    analysis: CubeAnalysis
    answer: str
    evidence: Evidence = NO_EVIDENCE
    colours_swapped: bool | None = None
    """None until the problem is first shown."""
    estimate_first: bool = False
    note: str = ""
    """What the player wrote on adding the position as a card."""
    double_only: bool = False
    """Whether the reply is left out of the question."""
    ours: CubeAnalysis | None = None
    """Where the key was pasted from another program: our own analysis, which the evidence belongs to."""
    take_point: float | None = None
    """The opponent's, where it is asked as a step."""

    @classmethod
    def of(cls, analysis: CubeAnalysis, answer: str, evidence: Evidence) -> OneDecision:
        return cls(as_stored(analysis), answer, Evidence.from_json(evidence.to_json()))

    @property
    def xgid(self) -> str:
        return to_xgid(self.analysis.position)

    def to_json(self) -> Json:
        optional = {
            "evidence": None if self.evidence == NO_EVIDENCE else self.evidence.to_json(),
            "colours_swapped": self.colours_swapped,
            "estimate_first": self.estimate_first or None,
            "note": self.note or None,
            "double_only": self.double_only or None,
            "take_point": self.take_point,
            "ours": self.ours and {**to_data(self.ours), "solver": self.ours.solver},
        }
        return {**to_data(self.analysis), "answer": self.answer, **_given(optional)}

    @classmethod
    def from_json(cls, stored: Json, solver: str) -> OneDecision:
        swapped, estimate_first = stored.get("colours_swapped"), stored.get("estimate_first", False)
        return cls(
            from_data(stored, solver),
            stored["answer"],
            Evidence.from_json(stored["evidence"]) if "evidence" in stored else NO_EVIDENCE,
            swapped,
            estimate_first,
            str(stored.get("note", "")),
            stored.get("double_only", False),
            from_data(stored["ours"], stored["ours"]["solver"]) if "ours" in stored else None,
            stored.get("take_point"),
        )


@dataclass(frozen=True, slots=True)
class SeveralScores:
    """A problem of `score-flip`: one board for money, and at the scores that are asked."""

    money: CubeAnalysis
    scores: tuple[OneDecision, ...]
    colours_swapped: bool | None = None

    @property
    def xgid(self) -> str:
        return to_xgid(self.money.position)

    @property
    def answer(self) -> str:
        return ",".join(asked.answer for asked in self.scores)

    def to_json(self) -> Json:
        return {
            **to_data(self.money),
            "scores": [asked.to_json() for asked in self.scores],
            "answer": self.answer,
            **_given({"colours_swapped": self.colours_swapped}),
        }

    @classmethod
    def from_json(cls, stored: Json, solver: str) -> SeveralScores:
        scores = tuple(OneDecision.from_json(asked, solver) for asked in stored["scores"])
        return cls(from_data(stored, solver), scores, stored.get("colours_swapped"))


def _given(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def to_data(analysis: CubeAnalysis) -> Json:
    """Where a beaver is right, the record has always held the beaver's equity as `double_take`."""
    if analysis.double_take is None:
        raise InputError(f"there is no cube decision to ask here ({analysis.action.label().lower()})")
    return {
        "xgid": to_xgid(analysis.position),
        "chances": [round(chance, _DECIMALS) for chance in analysis.chances.as_list()],
        "no_double": round(analysis.no_double, _DECIMALS),
        "double_take": round(analysis.double_take * (2 if analysis.beaver else 1), _DECIMALS),
        "method": analysis.method.value,
    }


def from_data(stored: Json, solver: str) -> CubeAnalysis:
    position, chances = from_xgid(stored["xgid"]), Chances(*stored["chances"])
    if not all(isinstance(chance, int | float) for chance in stored["chances"]):
        raise InputError("its chances are not all numbers")
    analysis = CubeAnalysis(
        position, chances, stored["no_double"], stored["double_take"], Method(stored["method"]), solver
    )
    return replace(analysis, double_take=stored["double_take"] / 2) if analysis.beaver else analysis


def as_stored(analysis: CubeAnalysis) -> CubeAnalysis:
    """Rounded as the record will round it, so that a reopened attempt gets exactly the same grade."""
    return from_data(to_data(analysis), analysis.solver)


def decision_id(position: Position) -> str:
    """The same for any match length and whichever player sits at the bottom."""
    return to_xgid(replace(position, match_length=None, bottom_on_roll=True))


def players_score(position: Position, player_on_roll: bool) -> Score | None:
    """The score with the player's own need first."""
    return position.score if player_on_roll or position.score is None else position.score.swapped()


def score_tag(score: Score) -> str:
    return f"{score.away}-{score.opponent_away}"
