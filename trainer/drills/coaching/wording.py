"""How a coach says chances, scores and stakes."""

from __future__ import annotations

from dataclasses import dataclass

from trainer.backgammon.match_equity import Stakes, Wager, next_score
from trainer.backgammon.position import Score
from trainer.drills.figures import Placard

_MOST_DIGITS = 3


@dataclass(frozen=True, slots=True)
class Voice:
    """The words for one of the two players."""

    name: str
    pronoun: str
    possessive: str

    def does(self, verb: str) -> str:
        """The start of a sentence: "You risk", "Your opponent risks"."""
        return f"{self.name.capitalize()} {verb}{'' if self == YOU else 's'}"

    @property
    def other(self) -> Voice:
        return OPPONENT if self == YOU else YOU


YOU = Voice("you", "you", "your")
OPPONENT = Voice("your opponent", "they", "their")


def percent(chance: float, digits: int = 0) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    while digits < _MOST_DIGITS and 1e-5 < min(chance, 1 - chance) < 0.005 / 10**digits:
        digits += 1
    return f"{100 * chance:.{digits}f}%"


def signed(equity: float, digits: int = 3) -> str:
    return f"{round(equity, digits) + 0:+.{digits}f}".replace("-", "−")


def digits_apart(first: float, second: float) -> int:
    """The decimals that two chances need, as percentages, to show which is larger."""
    return next((n for n in (0, 1) if abs(first - second) >= 0.01 / 10**n), 2)


def digits_for(wager: Wager) -> int:
    """The decimals that let a reader redo the sum from the figures shown."""
    smallest = min((part for part in wager if part > 0), default=1)
    return next((n for n in range(_MOST_DIGITS) if smallest >= 0.1 / 10**n), _MOST_DIGITS)


def amount(stakes: Stakes, worth: float, digits: int) -> str:
    """A risk or a gain: points for money, and otherwise percentage points of the match."""
    return f"{round(worth, 2):g}" if stakes.score is None else f"{100 * worth:.{digits}f}"


def risk_and_gain(stakes: Stakes, wager: Wager) -> str:
    digits = digits_for(wager)
    return f"{amount(stakes, wager.risk, digits)} to gain {amount(stakes, wager.gain, digits)}"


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


def standing(stakes: Stakes, won: int, voice: Voice, digits: int = 0) -> str:
    """Where winning so many points leaves a player: "you lead 3-away, 4-away (57%)"."""
    verb = "win" if won > 0 else "lose"
    if stakes.score is None:
        return f"{voice.pronoun} {verb} {points(abs(won))}"
    following = next_score(stakes.score, won)
    if following is None:
        return f"{voice.pronoun} {verb} the match"
    lead = following.opponent_away - following.away
    place = "lead" if lead > 0 else "trail" if lead < 0 else "are level at"
    return f"{voice.pronoun} {place} {score_text(following)} ({percent(stakes.after(won), digits)})"


def double_word(cube: int) -> str:
    return "double" if cube == 1 else "redouble"


def score_placard(caption: str, score: Score, *facts: tuple[str, str]) -> Placard:
    """The scene of a problem that has a score but no board."""
    stage = "Crawford" if score.crawford else "Post-Crawford" if score.post_crawford else ""
    needs = (("You need", points(score.away)), ("Your opponent needs", points(score.opponent_away)))
    return Placard(caption, str(score), (*needs, *((("Game", stage),) if stage else ()), *facts))
