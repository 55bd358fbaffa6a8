"""Position or score? The player estimates the chances first, and a wrong answer is traced to its source."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from trainer.backgammon.analysis import Chances, CubeAnalysis
from trainer.backgammon.cube_model import estimate
from trainer.drills.cube.answers import Answer, AnswerSet
from trainer.drills.cube.grading import loss_of, verdict_of
from trainer.drills.questions import Estimate
from trainer.explain.figures import Table

# Where gammons are this rare, asking for them would teach nothing.
RARE_GAMMONS = 0.005
WINS_WITHIN, GAMMONS_WITHIN = 0.03, 0.05

_WINS = Estimate("if it were played to the end")


def estimates_asked(analysis: CubeAnalysis) -> int:
    """Wins, and then gammons where there can be any."""
    return 2 if analysis.position.board.has_contact or analysis.chances.win_gammon > RARE_GAMMONS else 1


def next_estimate(player_on_roll: bool, typed: Sequence[str]) -> tuple[str, Estimate]:
    """The gammons asked for are the doubler's: it is those that move the decision."""
    if not typed:
        return "How often do you win this game?", _WINS
    own_wins = _WINS.read(typed[0])
    most = own_wins if player_on_roll else round(100 - own_wins, 6)
    prompt = f"How often do you {'win' if player_on_roll else 'lose'} a gammon?"
    return prompt, Estimate("as a share of all games", highest=most)


class PlayersEstimate(NamedTuple):
    """The player's view of the board beside the solver's."""

    analysis: CubeAnalysis
    answers: AnswerSet
    believed: Chances
    """The doubler's chances. Those not asked for keep their true share of the wins or losses."""

    @classmethod
    def read(cls, analysis: CubeAnalysis, answers: AnswerSet, typed: Sequence[str]) -> PlayersEstimate:
        own_wins, *gammons = (
            next_estimate(answers.player_on_roll, typed[:asked])[1].read(number) / 100
            for asked, number in enumerate(typed)
        )
        true = analysis.chances
        win = own_wins if answers.player_on_roll else 1 - own_wins
        gammon = gammons[0] if gammons else min(true.win_gammon, win)
        more_gammons = gammon / true.win_gammon if true.win_gammon else 0.0
        more_losses = (1 - win) / (1 - true.win) if true.win < 1 else 0.0
        lost = (more_losses * true.lose_gammon, more_losses * true.lose_backgammon)
        return cls(analysis, answers, Chances(win, gammon, more_gammons * true.win_backgammon, *lost))

    def fault(self, answer: Answer) -> str:
        """For a wrong answer: "position" if the estimates led to it, "score" if they did not."""
        imagined = self._imagined()
        if self.answers.right(imagined) == self.answers.right(self.analysis):
            return "score"
        follows_estimates = verdict_of(loss_of(answer, imagined).total, imagined.method).passed
        return "position" if follows_estimates or not self.is_accurate else "score"

    @property
    def is_accurate(self) -> bool:
        true = self.analysis.chances
        return (
            abs(self.believed.win - true.win) <= WINS_WITHIN
            and abs(self.believed.win_gammon - true.win_gammon) <= GAMMONS_WITHIN
        )

    def sentence(self, answer: Answer, passed: bool) -> str:
        if passed:
            if self.is_accurate:
                return "You judged the position well, too."
            return "Your answer holds, but your estimate was wide of the mark."
        cube = self.analysis.position.cube
        implied = self.answers.right(self._imagined()).label(cube).lower()
        if self.fault(answer) == "position":
            return f"You misjudged the position: on your figures the answer would be “{implied}”."
        return f"You misapplied the score: your own figures point to “{implied}”."

    def table(self) -> Table:
        pair = (self.believed, self.analysis.chances)
        on_roll = self.answers.player_on_roll
        rows = {
            "You win": [chances.win if on_roll else 1 - chances.win for chances in pair],
            f"You {'win' if on_roll else 'lose'} a gammon": [chances.win_gammon for chances in pair],
        }
        asked = list(rows.items())[: estimates_asked(self.analysis)]
        cells = tuple((name, f"{said:.1%}", f"{true:.1%}") for name, (said, true) in asked)
        return Table("Your estimate", ("", "You said", "Really"), cells)

    def _imagined(self) -> CubeAnalysis:
        """The solver's equities, moved as far as the cube model says the estimates would move them."""
        real = self.analysis
        said, true = estimate(real.position, self.believed), estimate(real.position, real.chances)
        no_double, double_take = real.moved_as(true, said)
        return replace(real, no_double=no_double, double_take=double_take)
