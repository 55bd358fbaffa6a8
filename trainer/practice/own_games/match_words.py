"""What happens in a match, as it is said and shown to the player."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from trainer.backgammon.checker_play import Dice, Play
from trainer.backgammon.match_play import rules
from trainer.backgammon.match_play.turns import Choice, MatchTurn, Reply
from trainer.backgammon.position import Owner
from trainer.drills.cube.data import players_score
from trainer.explain.cube.wording import OPPONENT, YOU, Voice, double_word, points, score_text, signed
from trainer.explain.figures import Arrow, BoardDiagram, Overlay

_SIZES: dict[float, str] = {2: "a gammon", 3: "a backgammon"}


class Moment(NamedTuple):
    """One thing to show while a turn goes by."""

    diagram: BoardDiagram
    words: str
    dice: Dice | None = None
    play: Play | None = None


def diagram_of(turn: MatchTurn, offered: bool = False) -> BoardDiagram:
    return BoardDiagram(turn.position, turn.is_players, offered)


def with_play(turn: MatchTurn) -> BoardDiagram:
    arrows = tuple(Arrow(True, move.source, move.target) for move in (turn.play or Play()).moves)
    return replace(diagram_of(turn, offered=turn.doubled), overlay=Overlay(arrows=arrows))


def moments_of(turn: MatchTurn) -> list[Moment]:
    """The opponent's double is not among them: the player has just answered it."""
    shown = BoardDiagram(rules.taken(turn.position) if turn.doubled else turn.position, turn.is_players)
    moments = []
    if turn.doubled and turn.is_players:
        moments.append(Moment(diagram_of(turn, offered=True), offer(turn)))
        if turn.reply is Reply.TAKE:
            moments.append(Moment(shown, _reply(turn)))
    if turn.dice:
        moments.append(
            Moment(shown, f"{_roller(turn).does('roll')} {_dice(turn.dice)}.", turn.dice, turn.play)
        )
    return moments


def why_no_cube(turn: MatchTurn) -> str:
    """Why the player will not be asked to roll or double after this turn; empty if he will be."""
    position = rules.taken(turn.position) if turn.doubled else turn.position
    score = players_score(position, turn.is_players)
    if score and score.crawford:
        return "The Crawford game is played without the cube."
    if position.owner is (Owner.OPPONENT if turn.is_players else Owner.ROLLER):
        return "Your opponent owns the cube."
    return (
        "You have no use for the cube: a win takes the match."
        if score and position.cube >= score.away
        else ""
    )


def offer(turn: MatchTurn) -> str:
    return f"{_roller(turn).does(double_word(turn.position.cube))} to {2 * turn.position.cube}."


def question(turn: MatchTurn) -> str:
    return f"Roll or {double_word(turn.position.cube)}?" if turn.is_players else offer(turn)


def choice_label(choice: Choice, turn: MatchTurn) -> str:
    cube = turn.position.cube
    return {
        Choice.WAIT: "Roll",
        Choice.DOUBLE: f"{double_word(cube).capitalize()} to {2 * cube}",
        Choice.TAKE: f"Take, and play for {2 * cube}",
        Choice.PASS: f"Pass, and lose {points(cube)}",
    }[choice]


def transcript(turn: MatchTurn) -> list[tuple[str, str]]:
    """Who did what, a line for each act."""
    roller, other = ("You", "Opponent") if turn.is_players else ("Opponent", "You")
    lines = []
    if turn.doubled:
        lines.append((roller, f"{double_word(turn.position.cube).capitalize()} to {2 * turn.position.cube}"))
    if turn.reply:
        lines.append((other, turn.reply.capitalize()))
    if turn.dice:
        lines.append((roller, f"{_dice(turn.dice)}: {turn.play}" if turn.play else _dice(turn.dice)))
    return lines


def story_of(turn: MatchTurn) -> str:
    """The whole turn, in sentences."""
    said = [offer(turn)] if turn.doubled else []
    if turn.reply:
        said.append(_reply(turn))
    if turn.dice:
        said.append(
            f"{_roller(turn).does('roll')} {_dice(turn.dice)}{f': {turn.play}' if turn.play else ''}."
        )
    if turn.won:
        said.append(game_result(turn))
    return " ".join(said) or f"{_roller(turn).does('roll')}."


def game_result(turn: MatchTurn) -> str:
    """Of the last turn of a game."""
    if not turn.won:
        return "No result."
    stake = turn.position.cube * (2 if turn.reply is Reply.TAKE else 1)
    size = _SIZES.get(abs(turn.won) / stake) if turn.play else None
    winner = YOU if turn.won > 0 else OPPONENT
    return f"{winner.does('win')} {f'{size}, ' if size else ''}{points(abs(turn.won))}."


def game_summary(first: MatchTurn, last: MatchTurn) -> str:
    score = players_score(first.position, first.is_players)
    return f"{f'At {score_text(score)}. ' if score else ''}{game_ending(last)}"


def game_ending(turn: MatchTurn) -> str:
    return _pass(turn) + game_result(turn)


def standing_after(turn: MatchTurn) -> str:
    own, theirs = rules.points_after(turn)
    place = "You lead" if own > theirs else "You trail" if own < theirs else "It is level at"
    return f"{_pass(turn)}{place} {own}–{theirs}."


def match_result(turn: MatchTurn) -> str:
    own, theirs = rules.points_after(turn)
    return f"You {'win' if own > theirs else 'lose'} the match, {own}–{theirs}."


def _pass(turn: MatchTurn) -> str:
    return f"{_reply(turn)} " if turn.reply is Reply.PASS else ""


def opponents_cube(turn: MatchTurn) -> str:
    """What the analysis says of an analysed turn of the opponent's."""
    analysis = turn.analysis
    assert analysis and analysis.double_take is not None
    word, right = double_word(turn.position.cube), analysis.action.label(turn.position.cube > 1).lower()
    equities = f"{signed(analysis.no_double)} with no {word} and {signed(analysis.double_take)} if you take"
    return f"Their right cube action: {right}. Their equity is {equities}."


def _roller(turn: MatchTurn) -> Voice:
    return YOU if turn.is_players else OPPONENT


def _reply(turn: MatchTurn) -> str:
    taker = _roller(turn).other
    if turn.reply is Reply.TAKE:
        return f"{taker.does('take')}."
    return "You pass." if taker == YOU else "Your opponent passes."


def _dice(dice: Dice) -> str:
    return f"{dice[0]}{dice[1]}"
