"""The tables and charts that show each model's working, in the drills and the calculators alike."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from trainer.bridge.odds.cards import SUITS, Defender
from trainer.bridge.odds.doors import GameShow, letter
from trainer.bridge.odds.guess import SecondHand
from trainer.bridge.odds.honours import Honours
from trainer.bridge.odds.layouts import Layout, Odds, Row
from trainer.bridge.odds.leads import MOST_ENTROPY, OpeningLead, information
from trainer.bridge.odds.play import Split
from trainer.bridge.odds.shapes import Shape, likeliest, shape_text
from trainer.english import percent
from trainer.explain.figures import Bar, BarChart, Doors, Table
from trainer.explain.odds.words import holding_text, shares_text

MOST_ROWS = 10
_EVIDENCE = {
    "This play": "the defenders would then play just these cards",
    "These plays": "the defenders would then play just these cards",
    "This opening": "the host would then open just these doors",
    "This lead": "West would then lead this suit",
    "Fits": "the hand then fits the call and second hand has a low card to play",
}


def working_table(
    rows: Sequence[Row[Layout]],
    headers: tuple[str, ...],
    name: Callable[[Layout], tuple[str, ...]],
    marked: Callable[[Layout], bool] | None = None,
    title: str = "The layouts",
) -> Table:
    """Layout, weight, chance of the evidence, result. `headers` name the layout and then the evidence."""
    *layout, evidence = headers
    shown = rows[:MOST_ROWS]
    fits = shares_text([row.fit for row in shown])
    note = (
        f"Weight is the row's chance beforehand, and “{evidence}” is how often {_EVIDENCE[evidence]}. "
        "Result is the two multiplied, scaled so that all rows add up to 100%."
    )
    if rest := 1 - sum(row.chance for row in shown):
        note += f" Layouts not shown come to {percent(rest)}."
    return Table(
        title,
        (*layout, "Weight", evidence, "Result"),
        tuple(
            (*name(row.layout), percent(row.prior), fit, percent(row.chance))
            for row, fit in zip(shown, fits, strict=True)
        ),
        tuple(place for place, row in enumerate(shown) if marked and marked(row.layout)),
        note,
    )


def chance_chart(title: str, chances: Mapping[str, Fraction], *marked: str) -> BarChart:
    bars = (Bar(label, float(chance), percent(chance), label in marked) for label, chance in chances.items())
    return BarChart(title, tuple(bars))


def by_chance(odds: Odds[Layout]) -> list[Row[Layout]]:
    return sorted(odds.rows(), key=lambda row: (-float(row.chance), -float(row.prior)))


def break_chart(odds: Odds[int], missing: int, *marked: int) -> BarChart:
    names = [f"{west}–{missing - west}" for west in range(missing + 1)]
    chances = {names[west]: chance for west, chance in odds.spread().items()}
    return chance_chart("The break, West first", chances, *(names[west] for west in marked))


def play_table(odds: Odds[Split], marked: Callable[[Split], bool] | None = None) -> Table:
    live = [row for row in by_chance(odds) if row.chance]
    return working_table(
        live, ("West", "East", "This play"), lambda split: tuple(map(holding_text, split)), marked
    )


def stages_chart(title: str, stages: Sequence[Fraction], steps: Sequence[str]) -> BarChart:
    """A chance at the start and after each step."""
    return chance_chart(title, dict(zip(("At the start", *steps), stages, strict=True)), *steps[-1:])


def doors_table(show: GameShow, *marked: int) -> Table:
    rows = [row for row in show.odds().rows() if row.layout in show.shut]
    return working_table(
        rows,
        ("Prize behind", "This opening"),
        lambda door: (f"{letter(door)} (yours)" if door == show.held else letter(door),),
        lambda door: door in marked,
    )


def doors_with_chances(show: GameShow) -> Doors:
    captions = ("" if row.layout in show.opened else percent(row.chance) for row in show.odds().rows())
    return Doors(show.count, show.held, show.opened, tuple(captions))


def holders_table(with_west: Mapping[str, Fraction]) -> Table:
    rows = tuple((card, percent(chance), percent(1 - chance)) for card, chance in with_west.items())
    return Table("Who holds each card", ("Card", "West", "East"), rows)


def points_chart(honours: Honours, defender: Defender, shown: int) -> BarChart:
    spread = sorted(honours.points(defender).spread().items())
    return chance_chart(f"{defender}'s points in all", {str(shown + held): chance for held, chance in spread})


def guess_table(
    odds: Odds[SecondHand], name: Callable[[SecondHand], str], *marked: str, holder: Defender = Defender.WEST
) -> Table:
    """The layouts merged by name. One that cannot be is not marked."""
    merged = odds.grouped(name)
    return working_table(
        by_chance(merged),
        (f"{holder} has", "Fits"),
        lambda held: (held,),
        lambda held: held in marked and held in merged.spread(),
    )


def top_cards(held: SecondHand) -> str:
    return (("neither", "the queen"), ("the ace", "both"))[held.ace][held.queen]


def short_ace(held: SecondHand) -> str:
    return ("A-Q-x" if held.queen else "A-x") if held.ace and held.low == 1 else "anything else"


def shapes_table(odds: Odds[Shape], shapes: Sequence[Shape] = (), marked: Shape = ()) -> Table:
    """These shapes, or else the likeliest."""
    rows = odds.rows(shapes or likeliest(odds)[:MOST_ROWS])
    return working_table(
        rows,
        ("West", "This lead"),
        lambda west: (shape_text(west),),
        lambda west: west == marked,
        "West's shape",
    )


def lengths_table(lead: OpeningLead, marked: Callable[[int], bool] | None = None) -> Table:
    rows = sorted(row for row in lead.lengths(lead.suit).rows() if row.chance >= Fraction(1, 2000))
    return working_table(
        rows, (f"West's {lead.suit}", "This lead"), lambda length: (str(length),), marked, "The suit led"
    )


def side_suits_table(lead: OpeningLead, marked: int | None = None) -> Table:
    rows = (
        (
            f"{suit.symbol} {suit}",
            str(lead.sides.of(suit)),
            f"{float(lead.mean_length(suit)):.2f}",
            percent(lead.card_with_east(suit)) if suit is not lead.suit and lead.sides.of(suit) else "",
        )
        for suit in SUITS
    )
    headers = ("Suit", "They hold", "West's mean", "A card is East's")
    note = "West's mean is his average length. East's chance of any one card is his share of the suit."
    return Table("After this lead", headers, tuple(rows), () if marked is None else (marked,), note)


def information_table(lead: OpeningLead) -> Table:
    rows = (
        (f"{suit.symbol} {suit}", percent(chance), f"{information(chance):.2f}" if chance else "")
        for suit, chance in lead.suit_chances.items()
    )
    note = (
        "Information is −log₁₀ of the chance: the rarer the lead, the more it tells. Its average, the "
        f"entropy, is {lead.entropy:.3f} here, out of at most {MOST_ENTROPY:.3f}."
    )
    return Table(
        "What each lead tells", ("Lead", "Chance", "Information"), tuple(rows), (lead.suit.place,), note
    )
