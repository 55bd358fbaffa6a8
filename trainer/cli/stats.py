"""`trainer stats`."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

import click

from trainer.cli.output import Result, json_option, show
from trainer.drills.contract import Game
from trainer.english import count_of
from trainer.folders import data_folder
from trainer.learning.days import study_day, system_clock
from trainer.practice.progress.leaks import Leak
from trainer.practice.progress.match_figures import MatchFigures, Origin
from trainer.practice.progress.outline import outline_of
from trainer.practice.progress.reports import COST_UNITS, GameReport, Report, read_report
from trainer.practice.progress.tallies import Tally


@click.command()
@json_option
def command(as_json: bool) -> None:
    """Show progress figures: error rates, trends, weaknesses and what is due."""
    report = read_report(data_folder(), study_day(system_clock()))
    show(Result(_fields(report), "\n".join(_lines(report))), as_json)


def _fields(report: Report) -> dict[str, Any]:
    return {
        **asdict(report.answers),
        "due": report.due,
        "drills": {drill: asdict(tally) for drill, tally in report.answers_by_drill.items()},
        "first_attempts": asdict(report.first_attempts),
        "undone": report.undone,
        "streak": report.streak,
        "forecast": list(report.forecast.values()),
        "games": {game: _game_fields(game, figures) for game, figures in report.games.items()},
        "weaknesses": [
            {
                "drill": weak.plan.drills[0],
                "skill": weak.plan.skill,
                "title": weak.title,
                **asdict(weak.tally),
            }
            for weak in report.weaknesses
            if weak.plan.skill
        ],
        "other_weaknesses": [
            {"drills": weak.plan.drills, "focus": weak.plan.focus, "title": weak.title, **asdict(weak.tally)}
            for weak in report.weaknesses
            if not weak.plan.skill
        ],
        "scores": {
            leak.key: {**asdict(leak.tally), "cost": round(leak.costs.mean, 6)}
            for leak in report.scores.values()
        },
        "position_types": {leak.key: asdict(leak.tally) for leak in report.position_types},
        "motifs": {leak.key: asdict(leak.tally) for leak in report.motifs},
        "directions": _errors(report.directions),
        "faults": _errors(report.faults),
        "matches": {
            "mistakes": report.matches.mistakes,
            "cost": round(report.matches.cost, 6),
            "directions": _errors(report.matches.directions),
            "reviews": asdict(report.matches.reviews),
        },
        "played": _match_fields(report.whole_matches[Origin.PLAYED]),
        "imported": _match_fields(report.whole_matches[Origin.IMPORTED]),
    }


def _match_fields(figures: MatchFigures) -> dict[str, Any]:
    return {
        "matches": len(figures.matches),
        "decisions": figures.decisions,
        "counted": figures.cube_pr.counted,
        "cube_pr": figures.cube_pr.value,
    }


def _game_fields(game: Game, figures: GameReport) -> dict[str, Any]:
    costs = figures.costs
    return {
        **asdict(figures.first_attempts),
        "cost": round(costs.mean, 6) if costs.attempts else None,
        "unit": COST_UNITS[game],
        "fixed_mix": asdict(figures.fixed_mix),
        "trend": figures.trend.course.name.lower(),
        "error_rate": figures.trend.periods[-1].error_rate._asdict() if figures.trend.periods else None,
    }


def _errors(leaks: Iterable[Leak]) -> dict[str, int]:
    return {leak.key: leak.tally.errors for leak in leaks}


def _lines(report: Report) -> Iterator[str]:
    if not report.has_begun:
        yield "No answers yet. Run `trainer` and press Enter to start."
        return
    yield "\n".join(outline_of(report).sentences)
    yield (
        f"\nAnswers: {report.answers.attempts:,} ({report.answers.errors:,} wrong, {report.undone:,} undone)."
        f"  Due today: {report.due:,}.  Days in a row: {report.streak:,}."
    )
    yield "\nErrors at the first attempt"
    for game, figures in report.games.items():
        trend = figures.trend.course.value
        yield f"{_row(game.capitalize(), figures.first_attempts)}  trend: {trend}"
    yield ""
    yield from (_row(leak.title, leak.tally) for leak in report.drills)
    if report.weaknesses:
        yield "\nWeaknesses, by their latest answers"
        yield from (
            f"  {weak.title}: {weak.tally.errors} of {weak.tally.attempts}" for weak in report.weaknesses
        )
    if report.matches.mistakes:
        yield f"\nMistakes in your matches: {report.matches.mistakes:,}, costing {report.matches.cost:.3f}"
    for origin, title in ((Origin.PLAYED, "Cube matches"), (Origin.IMPORTED, "Imported matches")):
        if matches := report.whole_matches[origin].matches:
            rating = report.whole_matches[origin].cube_pr
            counted = count_of(rating.counted, "counted decision")
            yield f"{title}: {len(matches):,}, cube PR {rating} over {counted}"


def _row(title: str, tally: Tally) -> str:
    rate = f"{tally.rate:.0%}" if tally.attempts else "-"
    return f"  {title:<26}{rate:>5}{f'{tally.errors:,} of {tally.attempts:,}':>20}"
