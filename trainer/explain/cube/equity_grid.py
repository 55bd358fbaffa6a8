"""The match equity table as the scene of a problem that is worked by hand, with no board."""

from trainer.backgammon.equity_table import EquityTable, equity_table
from trainer.backgammon.position import Score
from trainer.english import count_of
from trainer.explain.figures import Table

_LEAST_SIZE = 7


def needs_text(score: Score) -> str:
    return f"You need {count_of(score.away, 'point')} and your opponent {score.opponent_away}."


def equities_from(score: Score, table: EquityTable | None = None) -> Table:
    """Every score that this game can lead to, so that the player must find those that matter."""
    source = table or equity_table()

    def cell(away: int, opponent_away: int) -> str:
        crawford = (away == 1) != (opponent_away == 1)
        figure = f"{100 * round(source.chance(Score(away, opponent_away, crawford)), 2):.0f}"
        return f"[{figure}]" if (away, opponent_away) == (score.away, score.opponent_away) else figure

    sizes = (min(max(away, _LEAST_SIZE), source.longest) for away in (score.away, score.opponent_away))
    own, other = (range(1, size + 1) for size in sizes)
    is_shown = score.away in own
    return Table(
        "Your chance of winning the match, in %" + (f" ({table.title})" if table else ""),
        ("You need", *(f"v {away}" for away in other)),
        tuple((str(away), *(cell(away, opponent_away) for opponent_away in other)) for away in own),
        (score.away - 1,) if is_shown else (),
        "Columns are what your opponent needs." + (" The score now is in brackets." if is_shown else ""),
    )
