"""The numbers of a score as tables, for the calculator, the command and the backs of fact cards."""

from __future__ import annotations

from collections.abc import Callable

from trainer.backgammon import shortcuts
from trainer.backgammon.match_equity import MONEY, Stakes
from trainer.backgammon.position import Score
from trainer.backgammon.score_sheet import ScoreSheet, score_sheet
from trainer.english import percent
from trainer.explain.figures import Table

NO_FIGURE = "-"
_NEIGHBOURS = 4


def sheet_tables(stakes: Stakes, cube: int) -> list[Table]:
    """The score's figures beside those for money. What has no meaning at the score is left out."""

    here, money = score_sheet(stakes, cube), score_sheet(MONEY, cube)
    headers, tables = ("", "Here", "Money"), []

    def chances(labels: dict[str, str], ours: object, for_money: object) -> tuple[tuple[str, ...], ...]:
        return tuple(
            (label, *(_chance(getattr(figures, name)) for figures in (ours, for_money)))
            for name, label in labels.items()
        )

    if here.take_point:
        labels = {"dead": "Dead cube", "typical": "Ordinary redoubles", "live": "Perfect redoubles"}
        rows = chances(labels, here.take_point, money.take_point)
        tables.append(Table(f"Your take point, doubled to {2 * cube}", headers, rows, note=_take_note(here)))
    if here.window:
        labels = {"last_roll": "Double on the last roll", "typical": "Double in a race", "cash_point": "Cash"}
        rows = chances(labels, here.window, money.window)
        tables.append(Table(f"Your window, doubling to {2 * cube}", headers, rows, note="With no gammons."))
    values = (("Yours", here.gammon_value), ("Your opponent's", here.opponent_gammon_value))
    rows = tuple((whose, _price(value), _price(money.gammon_value)) for whose, value in values)
    note = (
        f"The {stakes.table.title} table has no post-Crawford figures."
        if None in dict(values).values()
        else ""
    )
    tables.append(Table(f"Gammon value, cube on {cube}", headers, rows, note=note))
    if here.bluff:
        labels = {"gin_lost": "Certain loss", "even_race": "Even race", "gin_gammon": "Certain gammon"}
        tables.append(
            Table("Wrong replies that pay for a bluff", headers, chances(labels, here.bluff, money.bluff))
        )
    return tables


def _chance(chance: float | None) -> str:
    return NO_FIGURE if chance is None else percent(chance)


def _price(value: float | None) -> str:
    return NO_FIGURE if value is None else f"{value:.2f}"


def _take_note(sheet: ScoreSheet) -> str:
    if sheet.automatic_redouble:
        return "With no gammons. Redouble at once: it costs nothing."
    if sheet.free_drop:
        return "With no gammons. You have a free drop: a pass leaves the trailer needing as many wins."
    return "With no gammons."


def neighbours(title: str, score: Score, cell: Callable[[int, int], str], aways: range) -> Table:
    """A patch of a table round one score, which is marked. Rows are your away score."""

    def around(away: int) -> range:
        start = max(aways.start, min(away - 1, aways.stop - _NEIGHBOURS))
        return range(start, start + _NEIGHBOURS)

    def text(away: int, opponent_away: int) -> str:
        figure = cell(away, opponent_away)
        return f"[{figure}]" if (away, opponent_away) == (score.away, score.opponent_away) else figure

    own, other = around(score.away), around(score.opponent_away)
    return Table(
        title,
        ("You need", *(f"v {away}" for away in other)),
        tuple((str(away), *(text(away, opponent_away) for opponent_away in other)) for away in own),
        (own.index(score.away),),
        "Columns are what your opponent needs.",
    )


def equity_neighbours(stakes: Stakes, score: Score) -> Table:
    def cell(away: int, opponent_away: int) -> str:
        crawford = 1 in (away, opponent_away) and not (score.post_crawford and stakes.table.post_crawford)
        return percent(stakes.table.chance(Score(away, opponent_away, crawford)), 0)

    return neighbours(f"Match equity, {stakes.table.title}", score, cell, range(1, stakes.table.longest + 1))


def shortcut_table(score: Score) -> Table:
    """Three ways to work out the leader's chance in your head."""
    trailer = max(score.away, score.opponent_away)
    lead = abs(score.away - score.opponent_away)
    sums = (
        ("Neil's numbers", f"50 + {lead} × {shortcuts.neils_number(trailer):.2g}", shortcuts.neil),
        ("Janowski", f"50 + 85 × {lead} ÷ ({trailer} + 6)", shortcuts.janowski),
        ("Turner", f"50 + (24 ÷ {trailer} + 3) × {lead}", shortcuts.turner),
    )
    return Table(
        "The leader's chance, in your head",
        ("Shortcut", "Sum", "Gives"),
        tuple((name, working, f"{formula(lead, trailer):.0f}%") for name, working, formula in sums),
        note="Neil's numbers: 10, 9, 8, 7 if the trailer needs 3, 4, 5, 6; then 6 at 8, 5 at 11, 4 at 15.",
    )
