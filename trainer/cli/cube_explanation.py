"""The explanation that `trainer cube` prints, as JSON fields and as lines for a person."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import click

from trainer.backgammon.analysis import CubeAnalysis
from trainer.backgammon.market import Market
from trainer.backgammon.race import Race
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.explain import bluff_sentence, board_notes, what_if_note
from trainer.explain.cube.market_words import dice_text, market_summary
from trainer.explain.cube.reading import read_board
from trainer.explain.cube.reason import reason_for
from trainer.explain.cube.score_words import ScoreReason
from trainer.explain.cube.wording import ACTION_CODES, YOU

_INDENT = 11


def fields(decision: Decision, cells: Sequence[CubeAnalysis]) -> dict[str, object]:
    """`cells` is the score map, or empty if it was not asked for."""
    analysis, board, market = decision.analysis, decision.analysis.position.board, decision.evidence.market
    reading, what_if = read_board(decision.roller), what_if_note(decision)
    return {
        "reason": reason_for(decision).text,
        "position_type": decision.roller.kind.value,
        "reading": {
            "race": reading.race.text,
            "position": reading.position.text,
            "threats": reading.threats.text,
        },
        "market": market and _market(market),
        "what_if": what_if and what_if.text,
        "score_cause": ScoreReason(decision).cause,
        "race": None if board.has_contact else _race(Race(board)),
        "beaver": analysis.beaver,
        **({"map": [_cell(cell) for cell in cells]} if cells else {}),
    }


def _market(market: Market) -> dict[str, object]:
    rolls = [
        {
            "dice": dice_text(roll),
            "play": str(roll.play),
            "no_double": roll.no_double,
            "double_take": roll.double_take,
            "losers": roll.losers,
        }
        for roll in market.rolls
    ]
    return {
        "losers": market.losers,
        "gain": market.gain,
        "too_good": market.too_good,
        "cost": market.cost,
        "rolls": rolls,
    }


def _race(race: Race) -> dict[str, object]:
    return {
        "count": race.count.total,
        "opponent_count": race.opponent_count.total,
        "win": race.win,
        "keith": race.keith_counts,
        "rolls": race.rolls if race.counts_rolls else None,
    }


def _cell(analysis: CubeAnalysis) -> dict[str, object]:
    assert analysis.position.score
    return {
        "away": analysis.position.score.away,
        "opponent_away": analysis.position.score.opponent_away,
        "action": analysis.action.value,
        "no_double": analysis.no_double,
        "double_take": analysis.double_take,
    }


def lines(decision: Decision, cells: Sequence[CubeAnalysis]) -> Iterator[str]:
    reason = reason_for(decision)
    notes = board_notes(decision, reason)
    yield from ("", click.wrap_text(reason.text), "", notes.title)
    labelled = [(note.label, note.text) for note in notes.notes]
    if summary := market_summary(decision):
        labelled.insert([label for label, _ in labelled].index("Threats") + 1, ("Rolls", summary))
    for label, text in labelled:
        yield click.wrap_text(
            text, initial_indent=f"  {label:<{_INDENT}}", subsequent_indent=" " * (_INDENT + 2)
        )
    if decision.analysis.bluff_share is not None:
        yield from ("", click.wrap_text(bluff_sentence(decision.analysis, decision.doubler.voice == YOU)))
    if cells:
        yield from ("", "The roller's away score down the side, the opponent's across the top:")
        yield "   " + "".join(f"{away:>6}" for away in range(2, 8))
    for away, row in groupby(cells, key=lambda cell: _cell(cell)["away"]):
        yield f"  {away}" + "".join(f"{ACTION_CODES[cell.action]:>6}" for cell in row)
