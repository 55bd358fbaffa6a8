"""Calculators for placing honours within the limits of the bidding."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from trainer.bridge.odds import notation
from trainer.bridge.odds.cards import Card, Defender, Suit
from trainer.bridge.odds.guess import king_and_jack, rise_and_run, two_honour_guess
from trainer.bridge.odds.honours import PACK_POINTS, Condition, Holds, Honours, Points, median
from trainer.bridge.odds.layouts import ImpossibleError
from trainer.bridge.odds.vacant import Vacant
from trainer.english import listed, percent
from trainer.explain.calculators.form import Answer, Calculator, Field, floats, suit_field, vacant_field
from trainer.explain.figures import Explanation, Section
from trainer.explain.odds.working import guess_table, holders_table, points_chart, short_ace, top_cards

WEST, EAST = Defender
Range = tuple[int, int]


def _check_points(missing: Iterable[Card], shown: tuple[int, int]) -> None:
    if (out := sum(card.points for card in missing)) + sum(shown) > PACK_POINTS:
        raise ImpossibleError(
            f"{sum(shown)} points shown and {out} missing are more than the {PACK_POINTS} in the pack"
        )


def _point_limits(ranges: tuple[Range, Range], shown: tuple[int, int]) -> Iterator[Points]:
    for defender, (least, most), seen in zip(Defender, ranges, shown, strict=True):
        if (least, most) != (0, PACK_POINTS):
            yield Points(defender, least, most, seen)


def _honours(
    missing: tuple[Card, ...],
    vacant: Vacant,
    west_points: Range,
    east_points: Range,
    shown: tuple[int, int],
    known: tuple[Holds, ...],
    ask: tuple[Holds, ...],
) -> Answer:
    _check_points(missing, shown)
    limits: tuple[Condition, ...] = (*known, *_point_limits((west_points, east_points), shown))
    honours = Honours(missing, vacant, limits, ask)
    with_west, points = honours.with_west(), honours.points(WEST)
    mean, middle = float(points.mean(int)), median(points)
    reason = (
        f"West holds {mean:.1f} of the {sum(card.points for card in missing)} missing points on average, "
        f"and his median is {middle}."
    )
    if limits:
        reason += f" {percent(honours.odds.evidence)} of deals fit the limits."
    asked = float(honours.chance(*ask)) if ask else None
    if asked is not None:
        reason = f"The chance that {listed(ask)} is {percent(asked)}. {reason}"
    holders = holders_table({str(card): chance for card, chance in with_west.items()})
    charts = (points_chart(honours, defender, seen) for defender, seen in zip(Defender, shown, strict=True))
    sections = (
        Section("Honours", (holders,)),
        Section("Points", tuple(charts)),
    )
    figures = {
        "west_holds": floats(
            {card.suit[0].upper() + card.rank: chance for card, chance in with_west.items()}
        ),
        "west_points": floats(dict(sorted(points.spread().items()))),
        "mean": mean,
        "median": middle,
        "fit": float(honours.odds.evidence),
        "asked": asked,
    }
    return Answer(figures, Explanation(reason, sections))


def _guess(
    low: int,
    suit: Suit,
    others: tuple[Card, ...],
    vacant: Vacant,
    west_points: Range,
    east_points: Range,
    shown: tuple[int, int],
) -> Answer:
    _check_points((Card(suit, "A"), Card(suit, "Q"), *others), shown)
    odds = two_honour_guess(
        suit, low, others, vacant, tuple(_point_limits((west_points, east_points), shown))
    )
    (king, jack), (rise, run) = king_and_jack(odds), rise_and_run(odds)
    reason = (
        f"To lose only one trick with K-J, the king works {percent(king)} of the time and the jack "
        f"{percent(jack)}. To set up a long suit, rising wins against A-x, {percent(rise)}, and running a "
        f"low card against A-Q-x, {percent(run)}."
    )
    tables = (
        replace(
            guess_table(odds, top_cards, "the ace" if king >= jack else "the queen"), title="King or jack"
        ),
        replace(guess_table(odds, short_ace, "A-x" if rise >= run else "A-Q-x"), title="Rise or run"),
    )
    figures = floats({"king": king, "jack": jack, "rise": rise, "run": run})
    return Answer(figures, Explanation(reason, (Section("Working", tables),)))


def _limit_fields(west: str, east: str, shown: str) -> tuple[Field, ...]:
    hint = "His whole hand, such as 15-17, 12+ or 0-11"
    return (
        Field("west_points", "West's points", notation.read_range, hint, example=west),
        Field("east_points", "East's points", notation.read_range, hint, example=east),
        Field(
            "shown",
            "Points shown",
            notation.read_shown,
            "West's and East's, in cards already seen",
            "0 0",
            shown,
        ),
    )


HONOURS = Calculator(
    "honours",
    "Placing the honours",
    "Where the missing honours and points lie, within the limits of the bidding.",
    (
        Field(
            "missing",
            "Honours missing",
            notation.read_cards,
            "Suit first, such as DAQ HAQJ",
            None,
            "DAQ HAQJ",
        ),
        vacant_field("5 8"),
        *_limit_fields("", "0-11", "0 5"),
        Field(
            "known", "Also known", notation.read_holds, "Such as W DA; E HQ, or W DA or HA for at least one"
        ),
        Field("ask", "Chance of", notation.read_holds, "Written in the same way", example="E DQ"),
    ),
    _honours,
)

GUESS = Calculator(
    "guess",
    "The two-honour guess",
    "The ace and queen are missing, you lead towards the king, and West plays low.",
    (
        Field("low", "Low cards missing", notation.read_whole, "In this suit, from 1 to 8", None, "3"),
        suit_field("Suit", "diamonds"),
        Field("others", "Other honours", notation.read_cards, "Missing in other suits", example="HKJ CJ"),
        vacant_field("8 11"),
        *_limit_fields("12+", "", "5 0"),
    ),
    _guess,
)
