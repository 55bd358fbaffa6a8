"""Calculators for the play of one suit."""

from collections.abc import Sequence
from fractions import Fraction

from trainer.bridge.odds import notation
from trainer.bridge.odds.cards import Defender, without
from trainer.bridge.odds.play import (
    HONOURS,
    Habit,
    MissingSuit,
    Play,
    Split,
    chance_of_holding,
    finesse_and_drop,
    play_by_play,
)
from trainer.bridge.odds.vacant import Vacant, breaks
from trainer.bridge.suits.holding import RANKS, rank_name
from trainer.english import listed, percent
from trainer.errors import InputError
from trainer.explain.calculators.form import Answer, Calculator, Field, choice_field, floats, vacant_field
from trainer.explain.figures import Explanation, Figure, Section, Table
from trainer.explain.odds.words import favourite_text, holding_text, odds_text
from trainer.explain.odds.working import (
    break_chart,
    by_chance,
    holders_table,
    play_table,
    stages_chart,
    working_table,
)

WEST, EAST = Defender
_MOST_FOR_A_FINESSE = 7


def _break(missing: int, vacant: Vacant) -> Answer:
    odds = breaks(missing, vacant)
    spread = odds.spread()
    either_way = odds.grouped(
        lambda west: f"{max(west, missing - west)}–{min(west, missing - west)}"
    ).spread()
    likeliest = max(either_way, key=either_way.__getitem__)
    reason = (
        f"With {vacant.west} vacant places for West and {vacant.east} for East, the likeliest break is "
        f"{likeliest}: {percent(either_way[likeliest])}."
    )
    names = sorted(either_way, key=lambda name: int(name.split("–")[0]))
    rows = tuple((name, percent(either_way[name])) for name in names)
    table = Table("Either way round", ("Break", "Chance"), rows, (names.index(likeliest),))
    figures = {"west_holds": [float(spread.get(west, 0)) for west in range(missing + 1)]}
    return Answer(figures, Explanation(reason, (Section("Breaks", (break_chart(odds, missing), table)),)))


def _queen(missing: int, vacant: Vacant, through: Defender) -> Answer:
    if not 2 <= missing <= _MOST_FOR_A_FINESSE:
        raise InputError(f"from 2 to {_MOST_FOR_A_FINESSE} cards can be missing, not {missing}")
    # Each top card that you can cash first takes two low cards out and leaves a lower honour to find.
    honour, low = RANKS[missing // 2], RANKS[1 - missing :]
    turns = missing - 1 - missing % 2
    plays = [Play((through, through.partner)[turn % 2], low[-1 - turn]) for turn in range(turns)]
    odds = MissingSuit(honour + low, vacant).after(plays)
    finesse, drop = finesse_and_drop(odds, plays, honour, through)
    chances = {"finesse": finesse, "drop": drop}
    reason = (
        f"The {rank_name(honour)} is onside {percent(finesse)} of the time, and falls now {percent(drop)} "
        "of the time."
    )
    if finesse != drop:
        reason += f" {favourite_text(chances)}."
    table = play_table(odds, lambda split: honour in split.of(through))
    return Answer(floats(chances), Explanation(reason, (Section("Working", (table,)),)))


def _choice(
    missing: str,
    played: tuple[Play, ...],
    vacant: Vacant,
    habits: tuple[Habit, ...],
    honours: str,
    west_holds: str,
    east_holds: str,
) -> Answer:
    odds = MissingSuit(missing, vacant, habits, honours, Split(west_holds, east_holds)).after(played)
    unseen = without(missing, [play.rank or "" for play in played])
    with_west = {rank: chance_of_holding(odds, WEST, rank) for rank in unseen}
    working: tuple[Figure, ...] = (play_table(odds),)
    reason = "Every card has been played."
    if unseen:
        chance = with_west[unseen[0]]
        odds_on = f": {odds_text(chance, 1 - chance)}" if 0 < chance < 1 else ""
        reason = f"West holds the {rank_name(unseen[0])} {percent(chance)} of the time{odds_on}."
        holders = holders_table({holding_text(rank): each for rank, each in with_west.items()})
        working = (play_table(odds, lambda split: unseen[0] in split.west), holders)
    layouts = [{**row.layout._asdict(), "chance": float(row.chance)} for row in by_chance(odds) if row.chance]
    return Answer(
        {"west_holds": floats(with_west), "layouts": layouts},
        Explanation(reason, (Section("Working", working),)),
    )


def _sequence(weights: Sequence[int], plays: Sequence[Sequence[Fraction]]) -> Answer:
    stages = play_by_play(weights, plays)
    chances = [[row.chance for row in stage.rows()] for stage in stages]
    best = chances[-1].index(max(chances[-1]))
    reason = f"The layouts end at {listed(map(percent, chances[-1]))}."
    table = working_table(
        stages[-1].rows(),
        ("Layout", "These plays"),
        lambda layout: (str(layout + 1),),
        lambda layout: layout == best,
    )
    steps = [f"After play {number}" for number in range(1, len(stages))]
    chart = stages_chart(f"Layout {best + 1}", [stage[best] for stage in chances], steps)
    figures = [[float(chance) for chance in stage] for stage in chances]
    explanation = Explanation(reason, (Section("Working", (table, chart)),))
    return Answer({"chances": figures[-1], "stages": figures}, explanation)


BREAK = Calculator(
    "break",
    "Suit breaks",
    "How the missing cards of a suit divide.",
    (Field("missing", "Cards missing", notation.read_whole, "From 0 to 13", None, "5"), vacant_field()),
    _break,
)

QUEEN = Calculator(
    "queen",
    "Eight ever, nine never",
    "Finesse or drop? Your top cards are cashed, and second hand has followed low.",
    (
        Field(
            "missing",
            "Cards missing",
            notation.read_whole,
            "The king is out with 2 or 3, the queen with 4 or 5, the jack with 6 or 7",
            None,
            "4",
        ),
        vacant_field("13 10"),
        choice_field("through", "Finesse through", "", {"west": WEST, "east": EAST}),
    ),
    _queen,
)

CHOICE = Calculator(
    "choice",
    "Restricted choice",
    "Where the rest of a suit lies after the cards played, by defenders with or without habits.",
    (
        Field(
            "missing", "Cards missing", notation.read_ranks, "Each by its rank, such as QJ32", None, "QJ32"
        ),
        Field(
            "played",
            "Played",
            notation.read_plays,
            "In order, such as W2 EJ W3; E- shows out",
            "",
            "W2 EJ W3",
        ),
        vacant_field(),
        Field("habits", "Habits", notation.read_habits, "Such as E J from QJ 3/4; W 3 from K63 0"),
        Field(
            "honours",
            "Cards kept back",
            notation.read_ranks,
            "Played only when no lower card is left",
            HONOURS,
        ),
        Field("west_holds", "West must hold", notation.read_ranks, "Ranks placed by other means"),
        Field("east_holds", "East must hold", notation.read_ranks, "Ranks placed by other means"),
    ),
    _choice,
)

SEQUENCE = Calculator(
    "sequence",
    "A sequence of plays",
    "Update the odds of a few layouts, play by play.",
    (
        Field("weights", "Weights", notation.read_wholes, "One for each layout, such as 3:2", None, "3:2"),
        Field(
            "plays",
            "Plays",
            notation.read_chances,
            "Each play's chance in each layout, such as 1/3 1/2; 1/9 1/8",
            example="1/3 1/2; 1/9 1/8",
        ),
    ),
    _sequence,
)
