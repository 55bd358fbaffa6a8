"""Progress in two or three plain sentences: how it is going, the biggest leak, what to do next."""

from typing import NamedTuple

from trainer.drills.contract import Game
from trainer.english import listed, percent
from trainer.practice.progress.reports import Report
from trainer.practice.progress.tallies import Tally
from trainer.practice.progress.trend import Course, Trend
from trainer.practice.session.plan import Plan

A_SHORT_SESSION = 10
"""Answers."""


class Outline(NamedTuple):
    sentences: tuple[str, ...]
    action: str
    """The words on the button that starts `plan`."""
    plan: Plan


def outline_of(report: Report) -> Outline:
    going = _going({game: figures.trend for game, figures in report.games.items() if figures.trend.periods})
    worst = report.weaknesses[0] if report.weaknesses else None
    leak = "No weakness stands out."
    if worst:
        leak = (
            f"Your biggest leak is “{worst.title}”: you miss {percent(worst.tally.rate, 0)} of those, "
            f"against {percent(worst.others.rate, 0)} of the rest."
        )
    has_practised = report.calendar.get(report.day, Tally()).attempts >= A_SHORT_SESSION
    if report.due and not has_practised:
        step = "Next comes today's session, with the reviews that are due."
    elif worst:
        return Outline((going, leak, "A short session on just that will help most."), "Drill it", worst.plan)
    elif has_practised:
        return Outline(
            (going, leak, "You have practised today; a session a day is enough."), "Practise more", Plan()
        )
    else:
        step = "Nothing is due, so today's session will bring something new."
    return Outline((going, leak, step), "Start a session", Plan())


def _going(trends: dict[Game, Trend]) -> str:
    if all(trend.course is Course.TOO_EARLY for trend in trends.values()):
        return "It is too early to tell whether you are improving."
    if len(trends) > 1 and all(trend.course is Course.LEVEL for trend in trends.values()):
        rates = (
            f"{percent(trend.periods[-1].error_rate.value, 0)} in {game}" for game, trend in trends.items()
        )
        return f"Your errors show no clear change, at about {listed(rates)}."
    said = "; ".join(_in_game(game, trend) for game, trend in trends.items())
    return f"{said[0].upper()}{said[1:]}."


def _in_game(game: Game, trend: Trend) -> str:
    then, now = (percent(period.error_rate.value, 0) for period in (trend.periods[0], trend.periods[-1]))
    return {
        Course.TOO_EARLY: f"it is too early to judge your {game}",
        Course.FALLING: f"your {game} errors have fallen from {then} to {now}",
        Course.RISING: f"your {game} errors have risen from {then} to {now}",
        Course.LEVEL: f"your {game} errors show no clear change, at about {now}",
    }[trend.course]
