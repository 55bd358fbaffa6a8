"""`trainer import`: the cube mistakes in the player's own matches become cards, and deals are kept."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any

import click

from trainer.backgammon.formats.ids import to_gnubg_id, to_xgid
from trainer.backgammon.formats.match import Match
from trainer.bridge.deals.deal import SEAT_NAMES, Deal, result_in_words
from trainer.bridge.deals.files import Deals
from trainer.cli.output import Result, complain, json_option, printable, show_each
from trainer.drills.solvers import Solvers
from trainer.english import count_of
from trainer.errors import InputError
from trainer.folders import data_folder
from trainer.practice.own_games.game_files import game_files, read_games
from trainer.practice.own_games.importing import MatchCheck, find_player, findings, names_with
from trainer.practice.own_games.kept_deals import keep_deals
from trainer.practice.own_games.match_mistakes import Judged
from trainer.practice.record import Record
from trainer.practice.worker.jobs import Worker

MOST_WORKERS = 2


@click.command("import")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--player", metavar="NAME", help="Your name in the matches. It is remembered.")
@click.option("--dry-run", is_flag=True, help="Only read the files.")
@json_option
def command(files: Sequence[str], player: str | None, dry_run: bool, as_json: bool) -> None:
    """Turn the cube mistakes in your own matches into cards, and keep your bridge deals.

    Give match files (.mat, .txt, .sgf, .xg, .bgf), deal files (.pbn, .lin, or any that holds a
    handviewer address) or folders of them.
    """
    with ExitStack() as stack:
        importer = _Importer(stack, player, may_ask=sys.stdin.isatty() and not as_json)
        show_each(_files(files), importer.describe if dry_run else importer.take_in, as_json)


def _files(given: Sequence[str]) -> Iterator[str]:
    for name in given:
        try:
            found = game_files(Path(name))
            # A file keeps its name as it was typed.
            yield from [name] if found == [Path(name)] else map(str, found)
        except InputError:
            # Reading it gives the same fault again, in its place among the results.
            yield name


class _Importer:
    """The record and the workers are opened only when a file needs them."""

    def __init__(self, stack: ExitStack, player: str | None, may_ask: bool) -> None:
        self._stack = stack
        self._player = player
        self._may_ask = may_ask

    @cached_property
    def _record(self) -> Record:
        return self._stack.enter_context(Record.open(data_folder()))

    @cached_property
    def _workers(self) -> list[Worker]:
        workers = Worker.several(min(MOST_WORKERS, os.cpu_count() or 1))
        for worker in workers:
            # It loads the engine while this process opens the record.
            self._stack.enter_context(worker).submit(Solvers.engine_problem)
        return workers

    def describe(self, name: str) -> Result:
        found = _read(name)
        return _deals_description(name, found) if isinstance(found, Deals) else _description(name, found)

    def take_in(self, name: str) -> Result:
        found = _read(name)
        if isinstance(found, Deals):
            return _deals_description(name, found, keep_deals(self._record, found.deals, Path(name).name))
        return self._check(name, found)

    def _check(self, name: str, match: Match) -> Result:
        workers = self._workers
        player = self._identify(match)
        check = MatchCheck(Path(name), match, player, self._record.day)
        check.run(workers)
        added = check.keep(self._record)
        described = _description(name, match)
        fields = {
            **described.fields,
            "cards_added": added,
            "player": player,
            "decisions": check.decisions,
            "counted": check.cube_pr.counted,
            "cube_pr": check.cube_pr.value,
            "mistakes": [_mistake_fields(mistake) for mistake in check.mistakes],
        }
        summary = f"  {player}: {findings(check.decisions, len(check.mistakes), added, check.cube_pr)}"
        return Result(fields, "\n".join([described.report, summary, *map(_mistake_line, check.mistakes)]))

    def _identify(self, match: Match) -> str:
        players = " or ".join(f"“{name}”" for name in match.players)
        if self._player is not None and find_player(match, [self._player]) is None:
            raise InputError(f"{self._player} did not play in this match; the player must be {players}")
        known = self._record.settings.player_names
        player = find_player(match, known if self._player is None else [self._player])
        if player is None and self._may_ask:
            player = self._ask(match)
        if player is None:
            raise InputError(f"say which player you are with --player: {players}")
        if find_player(match, known) != player:
            self._record.change_settings(player_names=names_with(player, known))
        return player

    def _ask(self, match: Match) -> str | None:
        options = ", ".join(f"{number} {name}" for number, name in enumerate(match.players, 1))
        question = f"Which player are you? {options}, 0 neither"
        number: int = click.prompt(printable(question), type=click.IntRange(0, len(match.players)), err=True)
        self._may_ask = number > 0
        return match.players[number - 1] if number else None


def _read(name: str) -> Match | Deals:
    found = read_games(game_files(Path(name))[0])
    for reason in found.skipped:
        complain(f"{name}: skipped {reason}")
    for warning in found.warnings if isinstance(found, Match) else ():
        complain(f"{name}: {warning}")
    return found


def _deals_description(name: str, found: Deals, added: int | None = None) -> Result:
    deals = list(map(_deal_fields, found.deals))
    fields = {"file": name, "deals": deals, "deals_added": added or 0, "skipped": found.skipped}
    heading = f"{name}: {count_of(len(deals), 'deal')}" + ("" if added is None else f", {added:,} new")
    return Result(fields, "\n".join([heading, *map(_deal_line, found.deals)]))


def _deal_fields(deal: Deal) -> dict[str, Any]:
    return {
        "board": deal.board,
        **{name.lower(): deal.hand_text(seat) for seat, name in SEAT_NAMES.items()},
        "declarer": deal.declarer,
        "contract": deal.contract,
        "cards_played": len(deal.played),
    }


def _deal_line(deal: Deal) -> str:
    board = "" if deal.board is None else f"board {deal.board}"
    return f"  {board:<10} {result_in_words(deal.declarer, deal.contract):<16} N:{deal.text}"


def _description(name: str, match: Match) -> Result:
    doubles = [{"gnubg_id": to_gnubg_id(double.position), "reply": double.reply} for double in match.doubles]
    fields = {
        "file": name,
        "match_length": match.length,
        "games": len(match.games),
        "doubles": doubles,
        "cards_added": 0,
        "players": match.players,
        "skipped": match.skipped,
        "warnings": match.warnings,
    }
    kind = f"{match.length}-point match" if match.length else "money session"
    counts = f"{count_of(len(match.games), 'game')}, {count_of(len(doubles), 'double')}"
    return Result(fields, f"{name}: {' against '.join(match.players)}, {kind}, {counts}")


def _mistake_fields(mistake: Judged) -> dict[str, Any]:
    turn = mistake.turn
    return {
        "game": turn.game,
        "move": turn.move,
        "xgid": to_xgid(turn.position),
        "direction": mistake.direction,
        "verdict": mistake.verdict,
        "cost": mistake.cost,
    }


def _mistake_line(mistake: Judged) -> str:
    place = f"game {mistake.turn.game}, move {mistake.turn.move}"
    return f"  {mistake.cost:7.3f}  {mistake.name:<21}{place:<18}{to_xgid(mistake.turn.position)}"
