"""Match equity tables: the chance of winning the match from the start of a game, at each score."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from trainer.backgammon.position import Score
from trainer.errors import InputError
from trainer.folders import resource

DEFAULT_TABLE = "kazaross-xg2"
TABLE_TITLES = {DEFAULT_TABLE: "Kazaross-XG2", "snowie": "Snowie", "woolsey-1982": "Woolsey 1982"}


class BeyondTableError(InputError):
    """The table has no figure for this score."""


@dataclass(frozen=True, slots=True, eq=False)
class EquityTable:
    title: str
    rows: tuple[tuple[float, ...], ...]
    """By the player's away score, then the opponent's, from 1-away. There, 1-away is the Crawford game."""
    post_crawford: tuple[float, ...]
    """The trailer's chance after the Crawford game, by his away score. Empty if the table has none."""

    @property
    def longest(self) -> int:
        return len(self.rows)

    def require(self, away: int) -> None:
        if away > self.longest:
            raise BeyondTableError(
                f"{away}-away is past the {self.title} table, which ends at {self.longest}-away"
            )

    def chance(self, score: Score) -> float:
        """The match-winning chance of the player who needs `score.away`."""
        furthest = max(score.away, score.opponent_away)
        self.require(furthest)
        if not score.post_crawford or furthest == 1:
            return self.rows[score.away - 1][score.opponent_away - 1]
        if not self.post_crawford:
            raise BeyondTableError(f"the {self.title} table has no post-Crawford figures")
        trailer = self.post_crawford[furthest - 1]
        return trailer if score.away == furthest else 1 - trailer


@cache
def equity_table(name: str = DEFAULT_TABLE) -> EquityTable:
    if name not in TABLE_TITLES:
        raise InputError(f"there is no table {name!r}; the tables are {', '.join(TABLE_TITLES)}")
    lines = resource("equity-tables", f"met-{name}.tsv").read_text(encoding="utf-8").splitlines()
    rows = {label: tuple(map(float, figures)) for label, *figures in map(str.split, lines[1:])}
    post_crawford = rows.pop("post_crawford", ())
    return EquityTable(TABLE_TITLES[name], tuple(rows.values()), post_crawford)
