"""Dates and costs as Progress spells them."""

from datetime import date

from trainer.drills.contract import Unit

_COSTS: dict[str, str] = {
    Unit.EQUITY: "{:.3f}",
    Unit.CHANCE: "{:.1%}",
    Unit.TRICKS: "{:.2f} tricks",
    Unit.MATCHPOINTS: "{:.0%} of a top",
    Unit.MISS: "{:.1%} off",
}


def cost_in(unit: str, cost: float) -> str:
    return _COSTS.get(unit, "{:.3f}").format(cost)


def short_date(day: date) -> str:
    return f"{day.day} {day:%b}"


def long_date(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b %Y}"


def span_of_days(first: date, last: date) -> str:
    return short_date(first) if first == last else f"{short_date(first)} – {short_date(last)}"
