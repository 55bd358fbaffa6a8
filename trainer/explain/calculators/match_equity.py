"""The match-equity calculator: the numbers of a score, and any game weighed at it."""

from dataclasses import replace

from trainer.backgammon.analysis import Chances
from trainer.backgammon.cube_model import CubeModel, estimate
from trainer.backgammon.match_equity import Stakes
from trainer.backgammon.position import OPENING_BOARD, Position
from trainer.backgammon.score_sheet import holder_of
from trainer.english import percent
from trainer.errors import InputError
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.outcomes import outcome_tables
from trainer.explain.cube.reason import no_decision_reason
from trainer.explain.cube.score_tables import equity_neighbours, sheet_tables, shortcut_table
from trainer.explain.cube.window import doubling_window
from trainer.explain.cube.wording import YOU
from trainer.explain.figures import Figure, Paragraph


def describe_score(stakes: Stakes, cube: int) -> tuple[str, list[Figure]]:
    score = stakes.score
    assert score is not None
    figures: list[Figure] = [equity_neighbours(stakes, score), *sheet_tables(stakes, cube)]
    if score.away != score.opponent_away and 1 not in (score.away, score.opponent_away):
        figures.append(shortcut_table(score))
    return f"You win {percent(stakes.table.chance(score))} of matches", figures


def chances_from_percent(wins: int, gammons: int, gammons_lost: int) -> Chances:
    if gammons > wins:
        raise InputError(f"you cannot win a gammon in {gammons}% of games if you win only {wins}%")
    if gammons_lost > 100 - wins:
        raise InputError(
            f"you cannot lose a gammon in {gammons_lost}% of games if you lose only {100 - wins}%"
        )
    return Chances(wins / 100, gammons / 100, lose_gammon=gammons_lost / 100)


def weigh_game(stakes: Stakes, cube: int, chances: Chances) -> tuple[str, list[Figure]]:
    position = Position(OPENING_BOARD, stakes.score, cube, holder_of(cube))
    model = replace(CubeModel.of(position, chances), stakes=stakes)
    analysis = estimate(position, chances, model)
    decision = Decision.of(analysis, YOU, model)
    if not position.has_decision:
        return no_decision_reason(decision), [*outcome_tables(decision)]
    caution = Paragraph("This is the cube model's estimate. A real board may be more or less volatile.")
    return analysis.action.label(cube > 1), [caution, doubling_window(decision), *outcome_tables(decision)]
