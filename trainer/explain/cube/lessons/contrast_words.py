"""A changed board in words, such as "with your 5-point made", and what the player would win on it."""

from __future__ import annotations

from trainer.backgammon.contrasts import Contrast, Feature
from trainer.english import percent
from trainer.explain.cube.board.arguments import View
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.wording import YOU, sentence, spelt

# Smaller changes, in wins and in gammons, are left unsaid.
_WINS, _GAMMONS = 0.025, 0.05


def contrast_sentence(decision: Decision, contrast: Contrast) -> str:
    chances, doubles = decision.analysis.chances, decision.doubler.voice == YOU
    said = []
    if abs(contrast.win - chances.win) >= _WINS and contrast.feature is not Feature.BROUGHT_HOME:
        then, now = (percent(win if doubles else 1 - win, 0) for win in (contrast.win, chances.win))
        said.append(f"you would win {then}, not {now}")
    more_gammons = (contrast.win_gammon - chances.win_gammon) * (1 if contrast.win > chances.win else -1)
    if not said or (decision.gammons_matter and more_gammons >= _GAMMONS):
        whose = decision.doubler.voice.possessive
        said.append(f"{whose} gammons would be {contrast.win_gammon:.0%}, not {chances.win_gammon:.0%}")
    return sentence(f"{_changed(decision.roller, contrast)}, {', and '.join(said)}")


def _changed(roller: View, contrast: Contrast) -> str:
    first, count = contrast.shifts[0], len(contrast.shifts)
    side = roller if first.by_roller else roller.other
    whose, source, target = side.voice.possessive, side.point(first.source), side.point(first.target)

    def some(noun: str) -> str:
        return f"{whose} {noun}" if count == 1 else f"{whose} {spelt(count)} {noun}s"

    return {
        Feature.UNBURIED: f"with {some('deepest checker')} back on {target}",
        Feature.FREED: f"with {some('back checker' if side.back else 'straggler')} safe on {target}",
        Feature.POINT_MADE: f"with {target} made",
        Feature.TIDIED: f"with {whose} blot on {source} safe" if count == 1 else f"with {some('blot')} safe",
        Feature.CLEARED: f"with {source} already cleared",
        Feature.ANCHORED: f"with {side.voice.object} anchored on {target}",
        Feature.ANCHOR_LOWERED: f"with that anchor back on {target}",
        Feature.ANCHOR_SPLIT: "with that anchor split",
        Feature.REINFORCED: f"with two more brought to {target}",
        Feature.BROUGHT_HOME: f"with {some('outside checker')} home",
    }[contrast.feature]
