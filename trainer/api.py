"""The public Python API. These names keep working in every later release; all other modules are internal.

Bad input raises InputError, a ValueError whose message names the cause.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from operator import eq

from trainer.backgammon.equity_table import DEFAULT_TABLE, equity_table
from trainer.backgammon.formats.ids import parse_position, to_xgid
from trainer.backgammon.score_sheet import stakes_at
from trainer.bridge.odds.vacant import Vacant, breaks
from trainer.bridge.suits.conditions import parse_conditions
from trainer.bridge.suits.contract import stated_contract
from trainer.bridge.suits.holding import parse_holding
from trainer.bridge.suits.solver import MOST_TRICKS, Solver
from trainer.bridge.suits.summary import summarise
from trainer.drills.solvers import Solvers
from trainer.errors import InputError, SetupError
from trainer.explain.cube.explain import explain_cube
from trainer.explain.suits.scoring import contract_lines

__all__ = [
    "ContractResult",
    "CubeResult",
    "InputError",
    "SetupError",
    "SuitResult",
    "analyse_cube",
    "match_equity",
    "solve_suit",
    "suit_break",
]


@dataclass(frozen=True, kw_only=True)
class CubeResult:
    """From the side of the player who may double. Equities are normalised, so a pass is worth 1."""

    xgid: str
    action: str
    method: str
    no_double: float
    double_take: float | None
    """None where no double is possible or useful."""
    win: float
    reason: str


@dataclass(frozen=True, kw_only=True)
class ContractResult:
    mean_score: Fraction
    line: str
    """The best line at total points."""
    imps_gained: Fraction
    imps_line: str
    """The best line at IMPs, against another table that plays the safest line."""


@dataclass(frozen=True, kw_only=True)
class SuitResult:
    north: str
    south: str
    chances: Mapping[int, Fraction]
    """Of at least so many tricks, from the highest sure number to the highest possible."""
    lines: Mapping[int, str]
    expected_tricks: Fraction | None
    """None if the time limit stopped the solver first."""
    contract: ContractResult | None = None
    """None if no contract was given, or the time limit stopped the solver first."""


def analyse_cube(position_id: str) -> CubeResult:
    """An XGID or a GNU Backgammon ID. SetupError if the position needs the engine and there is none."""
    analysis, evidence = Solvers(use_engine=True).explained(parse_position(position_id))
    return CubeResult(
        xgid=to_xgid(analysis.position),
        action=analysis.action.value,
        method=analysis.method.value,
        no_double=analysis.no_double,
        double_take=analysis.double_take,
        win=analysis.chances.win,
        reason=explain_cube(analysis, evidence=evidence).reason,
    )


def match_equity(
    away: int, opponent_away: int, *, table: str = DEFAULT_TABLE, post_crawford: bool = False
) -> float:
    """The chance of winning the match for the player who needs `away` points."""
    stakes = stakes_at(away, opponent_away, post_crawford, equity_table(table))
    assert stakes.score
    return stakes.table.chance(stakes.score)


def solve_suit(
    holding: str,
    *,
    vacant: tuple[int, int] = (13, 13),
    language: str = "en",
    entries: tuple[int | None, int | None] = (None, None),
    lead: str = "south",
    may_lose: int | None = None,
    danger: str | None = None,
    west_holds: str = "",
    east_holds: str = "",
    west_length: str = "",
    east_length: str = "",
    west_points: str = "",
    east_points: str = "",
    contract: str | None = None,
    need: int | None = None,
    vulnerable: bool = False,
) -> SuitResult:
    """A holding as players type it, such as "AJ9 opposite xxx". Vacant places are West's, then East's.

    The other arguments are the options of `trainer suit`. Entries are North's, then South's; None is enough.
    """
    cards = parse_holding(holding, language, vacant)
    conditions = parse_conditions(
        entries=entries,
        lead=lead,
        may_lose=may_lose,
        danger=danger,
        west_holds=west_holds,
        east_holds=east_holds,
        west_length=west_length,
        east_length=east_length,
        west_points=west_points,
        east_points=east_points,
        language=language,
    )
    solver, bid = Solver(cards, conditions), stated_contract(contract, need, vulnerable)
    summary = summarise(solver)
    lines = contract_lines(solver, bid) if bid else None
    return SuitResult(
        north=cards.north,
        south=cards.south,
        chances={target: summary.values[target] for target in summary.targets},
        lines={target: summary.lines[target].words for target in summary.targets if target in summary.lines},
        expected_tricks=summary.values.get(MOST_TRICKS),
        contract=ContractResult(
            mean_score=lines.total_points.mean_score,
            line=lines.total_points.words,
            imps_gained=lines.imps.imps,
            imps_line=lines.imps.words,
        )
        if lines
        else None,
    )


def suit_break(missing: int, *, vacant: tuple[int, int] = (13, 13)) -> list[Fraction]:
    """Element k is the chance that West holds k of the missing cards."""
    odds = breaks(missing, Vacant(*vacant))
    return [odds.chance(partial(eq, count)) for count in range(missing + 1)]
