"""What declarer is playing for."""

from typing import NamedTuple

from trainer.english import count_of, percent


class Goal(NamedTuple):
    target: int | None = None
    """A number of tricks; None counts every trick."""
    matchpoints: bool = False
    """Whether a line is scored against another line instead."""

    @property
    def title(self) -> str:
        if self.target is None:
            return "Matchpoints" if self.matchpoints else "Most tricks"
        return count_of(self.target, "trick")

    def figure(self, value: float, digits: int = 2) -> str:
        return f"{value:.{digits}f} tricks" if self == MOST_TRICKS else percent(value)

    def loss(self, cost: float) -> str:
        if self == MOST_TRICKS:
            return f"{cost:.{digits_for(cost)}f} tricks" if cost >= 0.001 else "under 0.001 tricks"
        points = f"{100 * cost:.1f}" if cost >= 0.001 else "under 0.1"
        return f"{points}% of a top" if self.matchpoints else f"{points}%"


def digits_for(tricks_lost: float) -> int:
    return 2 if tricks_lost >= 0.02 else 3


MOST_TRICKS = Goal()
MATCHPOINTS = Goal(matchpoints=True)
