"""Calculators for the defenders' whole hands: their shapes, and what the opening lead says of them."""

from fractions import Fraction

from trainer.bridge.odds import notation
from trainer.bridge.odds.cards import SUITS, Suit
from trainer.bridge.odds.leads import LeadRule, OpeningLead, information
from trainer.bridge.odds.shapes import Sides, likeliest, shape_text
from trainer.bridge.odds.vacant import place_chance, virtual_places
from trainer.english import listed, percent
from trainer.explain.calculators.form import Answer, Calculator, Field, choice_field, floats, suit_field
from trainer.explain.figures import Explanation, Section, Table
from trainer.explain.odds.working import (
    MOST_ROWS,
    chance_chart,
    information_table,
    lengths_table,
    shapes_table,
    side_suits_table,
)


def _shapes(sides: Sides, voids: bool) -> Answer:
    odds = sides.shapes(voids)
    rows = odds.rows(likeliest(odds)[:MOST_ROWS])
    top = rows[0].chance
    reason = (
        f"The defenders hold these lengths, in some order of the suits, on {percent(sides.pattern_chance)} "
        "of deals. West is likeliest to be "
        f"{listed((shape_text(row.layout) for row in rows if row.chance == top), 'or')}: {percent(top)}."
    )
    table = Table(
        "The likeliest shapes",
        ("West", "East", "Weight", "Chance"),
        tuple(
            (
                shape_text(west),
                shape_text(sides.east(west)),
                f"{float(100 * chance / top):.0f}",
                percent(chance),
            )
            for west, _, _, chance in rows
        ),
        tuple(place for place, row in enumerate(rows) if row.chance == top),
        "Weights are scaled so that the largest is 100.",
    )
    figures = {
        "chance": float(sides.chance),
        "pattern_chance": float(sides.pattern_chance),
        "shapes": [{"west": list(row.layout), "chance": float(row.chance)} for row in rows],
    }
    return Answer(figures, Explanation(reason, (Section("Shapes", (table,)),)))


def _lead(sides: Sides, suit: Suit, rule: LeadRule, voids: bool) -> Answer:
    lead = OpeningLead(sides, suit, rule, voids)
    chance, shape, (west, east) = lead.odds.evidence, likeliest(lead.odds)[0], lead.virtual_places()
    reason = (
        f"West leads a {suit.singular} {percent(chance)} of the time. He then holds "
        f"{float(lead.mean_length(suit)):.2f} on average, and his likeliest shape is {shape_text(shape)}. "
        f"That leaves {float(west):.1f} virtual vacant places to East's {float(east):.1f}."
    )
    sections = (
        Section("Suits", (side_suits_table(lead), lengths_table(lead))),
        Section("Shapes", (shapes_table(lead.odds, marked=shape),)),
        Section("Information", (information_table(lead),)),
    )
    unled = [each for each in SUITS if each is not suit and sides.of(each)]
    figures = {
        "chance": float(chance),
        "mean_length": floats({each: lead.mean_length(each) for each in SUITS}),
        "likeliest_shape": list(shape),
        "entropy": lead.entropy,
        "information": information(chance),
        "lead_chances": floats(lead.suit_chances),
        "card_with_east": floats({each: lead.card_with_east(each) for each in unled}),
        "virtual_places": [float(west), float(east)],
    }
    return Answer(figures, Explanation(reason, sections))


def _virtual(missing: int, length: Fraction) -> Answer:
    west, east = virtual_places(missing, length)
    with_east = place_chance(east, west)
    reason = (
        f"West has {float(west):.4g} vacant places and East {float(east):.4g}, so a card of another suit is "
        f"with East {percent(with_east)} of the time. That is exact for the average card; single suits "
        "differ a little."
    )
    chart = chance_chart("A card of another suit", {"West": 1 - with_east, "East": with_east})
    figures = {"virtual_places": [float(west), float(east)], "card_with_east": float(with_east)}
    return Answer(figures, Explanation(reason, (Section("Chart", (chart,)),)))


_SIDES = Field(
    "sides", "Defenders' lengths", notation.read_sides, "Combined, from spades to clubs", None, "8-7-6-5"
)
_VOIDS = choice_field(
    "voids", "Voids", "Deals in which a defender has a void", {"include": True, "exclude": False}
)

SHAPES = Calculator(
    "shapes",
    "Division of sides",
    "The likeliest ways for the defenders to share their cards.",
    (_SIDES, _VOIDS),
    _shapes,
)

LEAD = Calculator(
    "lead",
    "The opening lead",
    "What the suit led says about West's hand, and how much it tells.",
    (
        _SIDES,
        suit_field("Suit led", "spades"),
        choice_field(
            "rule",
            "Lead rule",
            "He leads a longest suit. Ties: longest picks any, major prefers a major, hearts prefers hearts "
            "and then spades. Random ignores his shape",
            {rule.value: rule for rule in LeadRule},
        ),
        _VOIDS,
    ),
    _lead,
)

VIRTUAL = Calculator(
    "virtual",
    "Virtual vacant places",
    "Vacant places from West's average length in the suit led.",
    (
        Field("missing", "Their cards in the suit", notation.read_whole, "From 1 to 13", None, "8"),
        Field("length", "West's mean length", notation.read_number, "Such as 4.8", None, "4.8"),
    ),
    _virtual,
)
