"""How a coach says chances, scores and stakes."""

from __future__ import annotations

from typing import NamedTuple

from trainer.backgammon.analysis import Action, CubeAnalysis
from trainer.backgammon.match_equity import Stakes, next_score
from trainer.backgammon.position import Owner, Score
from trainer.english import percent
from trainer.explain.figures import Placard

ACTION_CODES = {
    Action.NO_DOUBLE_TAKE: "ND",
    Action.DOUBLE_TAKE: "D/T",
    Action.DOUBLE_PASS: "D/P",
    Action.TOO_GOOD_TAKE: "TG/T",
    Action.TOO_GOOD_PASS: "TG",
    Action.CANNOT_DOUBLE: "–",
    Action.DEAD_CUBE: "dead",
}
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class Voice(NamedTuple):
    """The words for one of the two players."""

    name: str
    pronoun: str
    object: str
    possessive: str

    def does(self, verb: str) -> str:
        """The start of a sentence: "You risk", "Your opponent risks"."""
        return f"{self.name.capitalize()} {verb}{'' if self == YOU else 's'}"

    @property
    def other(self) -> Voice:
        return OPPONENT if self == YOU else YOU


YOU = Voice("you", "you", "you", "your")
OPPONENT = Voice("your opponent", "they", "them", "their")


def signed(equity: float, digits: int = 3) -> str:
    return f"{round(equity, digits) + 0:+.{digits}f}".replace("-", "−")


def amount(stakes: Stakes, worth: float) -> str:
    """A risk or a gain: points for money, and otherwise a share of the match, to two figures."""
    if stakes.score is None:
        return f"{round(worth, 2):g}"
    return percent(worth, next((n for n in range(3) if worth >= 0.0995 / 10**n), 3))


def money_aside(here: str, for_money: str, rough: bool = False) -> str:
    if for_money == here:
        return " (as for money)"
    return f" ({'about ' if rough else ''}{for_money} for money)"


def shown_gap(higher: float, lower: float) -> float:
    """In percentage points, between two chances as they are printed to one decimal."""
    return round(100 * higher, 1) - round(100 * lower, 1)


def worth_text(stakes: Stakes, worth: float, digits: int = 1) -> str:
    return signed(worth, digits + 1) if stakes.score is None else percent(worth, digits)


def points(count: int) -> str:
    return f"{count} point{'' if count == 1 else 's'}"


def score_text(score: Score | None) -> str:
    if score is None:
        return "money"
    if score.away == score.opponent_away == 1:
        return "double match point"
    return f"{score}{' Crawford' if score.crawford else ' post-Crawford' if score.post_crawford else ''}"


def short_result(stakes: Stakes, won: int) -> str:
    """Where winning so many points leaves the player, for a table's cell: "3a, 4a"."""
    if stakes.score is None:
        return signed(won, 0)
    following = next_score(stakes.score, won)
    if following is None:
        return "Match won" if won > 0 else "Match lost"
    return f"{following.away}a, {following.opponent_away}a{' Cr' if following.crawford else ''}"


def standing(stakes: Stakes, won: int, voice: Voice, digits: int = 0, unit: str = " to win the match") -> str:
    """Where winning so many points leaves a player: "you lead 3-away, 4-away (57% to win the match)"."""
    verb = "win" if won > 0 else "lose"
    if stakes.score is None:
        return f"{voice.pronoun} {verb} {points(abs(won))}"
    following = next_score(stakes.score, won)
    if following is None:
        return f"{voice.pronoun} {verb} the match"
    lead = following.opponent_away - following.away
    place = f"{'lead' if lead > 0 else 'trail'} {score_text(following)}"
    if not lead:
        place = f"are level at {following.away}-away"
    return f"{voice.pronoun} {place} ({percent(stakes.after(won), digits)}{unit})"


def spelt(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def counted(number: int, noun: str) -> str:
    """Such as "two blots" and "14 pips"."""
    return f"{spelt(number)} {noun}{'' if number == 1 else 's'}"


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def in_a_row(*sentences: str) -> str:
    """Leaving out any that is empty."""
    return " ".join(filter(None, sentences))


def a_cube(value: int) -> str:
    return f"{'an' if value == 8 else 'a'} {value}-cube"


def double_word(cube: int) -> str:
    return "double" if cube == 1 else "redouble"


def score_placard(caption: str, score: Score, *facts: tuple[str, str]) -> Placard:
    """The scene of a problem that has a score but no board."""
    stage = "Crawford" if score.crawford else "Post-Crawford" if score.post_crawford else ""
    aways = f"You {score.away}-away\nOpponent {score.opponent_away}-away"
    return Placard(caption, aways, (*((("Game", stage),) if stage else ()), *facts))


def action_label(analysis: CubeAnalysis) -> str:
    """The right action as players say it, with a beaver named as one."""
    label = analysis.action.label(redouble=analysis.position.owner is Owner.ROLLER)
    return label.replace("take", "beaver") if analysis.beaver else label


def really(estimate: float, win: float) -> str:
    """To follow a rule of thumb's figure, unless that is printed the same as the true one."""
    return f" (really {percent(win, 0)})" * (percent(win, 0) != percent(estimate, 0))
