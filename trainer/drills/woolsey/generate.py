"""Fresh cases, as close as the level asks, with the answer and its agreement with money left to chance."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import chain, count, repeat
from math import isclose
from random import Random
from typing import NamedTuple

from trainer.backgammon.cube_model import CubeModel
from trainer.backgammon.match_equity import MONEY, Stakes
from trainer.backgammon.position import Score
from trainer.drills.woolsey import situations
from trainer.drills.woolsey.data import Case

# The gap between the two courses, in normalised equity, by level.
_MARGINS = {1: (0.16, 0.32), 2: (0.09, 0.16), 3: (0.04, 0.09)}
# In match-winning chance: sums done in the head must be able to tell the courses apart.
_SMALLEST_GAP = 0.01
_FURTHEST = 9
_TRIES_FOR_EACH_WISH, _TRIES_FOR_EACH_SETTING = 150, 25
_AGAINST_TYPE = 0.6


class Setting(NamedTuple):
    """A kind of decision with everything chosen but one winning chance."""

    cube: int
    courses: Callable[[Stakes, float], situations.Courses]
    story: Callable[[float], str]
    lowest: float
    highest: float
    doubling: bool = True


def _race_take(rng: Random) -> Setting:
    return _take(rng.choice((1, 2, 2, 4)), 0)


def _gammonish_take(rng: Random) -> Setting:
    return _take(rng.choice((1, 1, 2)), rng.choice((0.1, 0.15, 0.2, 0.25, 0.3, 0.4)))


def _take(cube: int, gammon_loss: float) -> Setting:
    return Setting(
        cube,
        lambda stakes, win: situations.take_or_pass(stakes, cube, win, gammon_loss),
        lambda win: situations.take_story(cube, win, gammon_loss),
        0.05,
        0.55,
        doubling=False,
    )


def _last_roll(rng: Random) -> Setting:
    cube = rng.choice((1, 2, 2, 4))
    return Setting(
        cube,
        lambda stakes, win: situations.double_or_hold(stakes, cube, win),
        partial(situations.last_roll_story, cube),
        0.2,
        0.9,
    )


def _race_redouble(rng: Random) -> Setting:
    cube, leverage = rng.choice((2, 2, 4)), rng.choice((0.06, 0.08, 0.1))
    return Setting(
        cube,
        lambda stakes, win: situations.double_or_hold(stakes, cube, win, leverage),
        lambda win: situations.race_story(cube, win, leverage),
        0.3,
        0.85,
    )


def _shot(rng: Random) -> Setting:
    rolls, gammon = rng.choice((11, 12, 15, 17, 20, 20, 24, 24, 27)), rng.choice((0, 0, 0.25, 0.5))
    return Setting(
        2,
        lambda stakes, win: situations.shot(stakes, 2, rolls, win, gammon),
        lambda win: situations.shot_story(2, rolls, win, gammon),
        0.8,
        0.95,
    )


SETTINGS: dict[str, Callable[[Random], Setting]] = {
    "take": _race_take,
    "gammonish-take": _gammonish_take,
    "last-roll": _last_roll,
    "race": _race_redouble,
    "shot": _shot,
}


def deal(kind: str, level: int, rng: Random, score: Score | None = None) -> Case:
    """Where the wishes cannot all be met, agreement with money goes first, and then the score asked for."""
    bold, like_money = rng.random() < 0.5, rng.random() < 0.5
    # Unlike money, the trailer is bold and the leader cautious. The other cases even that out.
    trailing = not bold if like_money and rng.random() < _AGAINST_TYPE else None
    wishes = [(score, like_money), (score, None)] if score else [(None, like_money)]
    tries = (wish for wish in wishes for _ in range(_TRIES_FOR_EACH_WISH))
    # A setting is kept for many scores. Otherwise those that suit an answer best would give it away.
    settings = chain.from_iterable(repeat(SETTINGS[kind](rng), _TRIES_FOR_EACH_SETTING) for _ in count())
    while True:
        wanted_score, wanted_likeness = next(tries, (None, None))
        setting = next(settings)
        stakes = Stakes(wanted_score or _draw_score(rng, None if wanted_likeness is None else trailing))
        win = _chance_for(setting, stakes, rng.uniform(*_MARGINS[level]) * (1 if bold else -1))
        if win is None or not _is_sound(kind, setting, stakes, win):
            continue
        cautious, daring = setting.courses(stakes, win)
        for_money = _gap(setting.courses(MONEY, win))
        clear = (daring.worth - cautious.worth) * (1 if bold else -1) >= _SMALLEST_GAP
        if clear and stakes.score and wanted_likeness in (None, (for_money > 0) == bold):
            return Case(stakes.score, setting.cube, setting.story(win), cautious, daring)


def _draw_score(rng: Random, trailing: bool | None) -> Score:
    aways = [rng.randint(2, _FURTHEST) for _ in range(2)]
    own, opponents = aways if trailing is None else sorted(aways, reverse=trailing)
    return Score(own, opponents)


def _gap(courses: situations.Courses) -> float:
    return courses[1].worth - courses[0].worth


def _chance_for(setting: Setting, stakes: Stakes, margin: float) -> float | None:
    """The whole percentage at which the bold course is ahead by this much equity, if there is one."""
    doubler = stakes if setting.doubling else stakes.swapped()
    # The other player turned the cube to its present value, so he must have had a use for it.
    if not doubler.can_use(setting.cube) or not doubler.swapped().can_use(max(setting.cube // 2, 1)):
        return None
    low, high = (_gap(setting.courses(stakes, win)) for win in (setting.lowest, setting.highest))
    wanted = margin * (stakes.win(setting.cube) - stakes.loss(setting.cube)) / 2
    if not low < wanted < high:
        return None
    return round(setting.lowest + (setting.highest - setting.lowest) * (wanted - low) / (high - low), 2)


def _is_sound(kind: str, setting: Setting, stakes: Stakes, win: float) -> bool:
    """Whether the story makes sense at the score.

    Its gammons count, a cube that is kept is worth keeping, a take is a take, and a cash is a pass.
    """
    if kind == "gammonish-take":
        return stakes.loss(2 * setting.cube) > 0
    if not setting.doubling:
        return True
    if kind == "race" and stakes.doubles_free(setting.cube):
        return False
    doubled = setting.courses(stakes, win)[1].worth
    # With the match at stake, the second sum would be the chance that the first has just printed.
    if kind == "last-roll" and isclose(doubled, win):
        return False
    taken = doubled <= stakes.win(setting.cube)
    cashes = kind != "shot" or 1 - win < CubeModel(stakes.swapped()).take_point(setting.cube)
    return taken and cashes
