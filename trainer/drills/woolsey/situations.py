"""The kinds of decision that can be worked by hand. Each gives a pair of courses, at a score or for money."""

from __future__ import annotations

from trainer.backgammon.match_equity import Stakes, stake_after_take
from trainer.drills.woolsey.data import Course
from trainer.english import percent
from trainer.explain.cube.outcomes import Outcome
from trainer.explain.cube.wording import double_word

Courses = tuple[Course, Course]
"""The cautious one, then the bold one."""

# The stories give the chance of losing: where this game decides the match, that of winning is the answer.
_NO_MORE_CUBES = "Assume that nobody redoubles later, unless it risks nothing."


def _course(key: str, stakes: Stakes, *results: tuple[str, float, int], reminder: str = "") -> Course:
    outcomes = (
        Outcome(name, chance, won, round(stakes.after(won), 2)) for name, chance, won in results if chance
    )
    return Course(key, tuple(outcomes), reminder)


def take_or_pass(stakes: Stakes, cube: int, win: float, gammon_loss: float = 0) -> Courses:
    stake = stake_after_take(stakes, cube)
    reminder = ""
    if gammon_loss and stakes.loss(2 * stake) != stakes.loss(stake):
        reminder = "Count the gammon losses apart from the plain ones."
    if stake > 2 * cube:
        reminder = f"A loss would end the match anyway, so you redouble to {stake} at once."
    losses = ("Lose", 1 - win - gammon_loss, -stake), ("Lose gammon", gammon_loss, -2 * stake)
    return (
        _course("pass", stakes, ("Lose", 1, -cube), reminder="A pass costs the stake before the double."),
        _course("take", stakes, ("Win", win, stake), *losses, reminder=reminder),
    )


def take_story(cube: int, win: float, gammon_loss: float = 0) -> str:
    gammons = "Nobody can win a gammon."
    if gammon_loss:
        gammons = f"You lose a gammon in {percent(gammon_loss, 0)} of all games, and never win one."
    offer = f"You are {double_word(cube)}d to {2 * cube}."
    return f"{offer} You lose {percent(1 - win, 0)} of games. {gammons} {_NO_MORE_CUBES}"


def _doubled(stakes: Stakes, cube: int, win: float, gammon_loss: float = 0) -> Course:
    stake = stake_after_take(stakes.swapped(), cube)
    reminder = (
        f"Your opponent has nothing more to lose, and redoubles to {stake} at once."
        if stake > 2 * cube
        else ""
    )
    losses = ("Lose", 1 - win - gammon_loss, -stake), ("Lose gammon", gammon_loss, -2 * stake)
    return _course("double", stakes, ("Win", win, stake), *losses, reminder=reminder)


def double_or_hold(stakes: Stakes, cube: int, win: float, leverage: float = 0) -> Courses:
    """`leverage` is the extra winning chance of keeping the cube to cash with later."""
    held = win + leverage
    reminder = "Keeping the cube raises your winning chance." if leverage else ""
    hold = _course("no_double", stakes, ("Win", held, cube), ("Lose", 1 - held, -cube), reminder=reminder)
    return hold, _doubled(stakes, cube, win)


def last_roll_story(cube: int, win: float) -> str:
    return (
        f"It is your last chance to {double_word(cube)} to {2 * cube} in a bear-off, and your opponent "
        f"will take. You lose {round(100 * (1 - win), 1):g}% of games, with no gammons. {_NO_MORE_CUBES}"
    )


def race_story(cube: int, win: float, leverage: float) -> str:
    return (
        f"You own the cube on {cube} in a race. Redouble, and your opponent takes and you lose "
        f"{percent(1 - win, 0)} of games. Keep the cube, and you can cash some games that you would have "
        f"lost: you lose only {percent(1 - win - leverage, 0)}, at the present stake. {_NO_MORE_CUBES}"
    )


def shot(
    stakes: Stakes, cube: int, hitting_rolls: int, win_after_hit: float, gammon_after_miss: float
) -> Courses:
    """Holding the cube, a hit lets the player cash. Having doubled, he must play the game out."""
    hit = hitting_rolls / 36
    gammon = (1 - hit) * gammon_after_miss
    results = (
        ("Hit and cash", hit, cube),
        ("Lose", 1 - hit - gammon, -cube),
        ("Lose gammon", gammon, -2 * cube),
    )
    hold = _course("no_double", stakes, *results, reminder="With the cube in hand, every hit is a win.")
    return hold, _doubled(stakes, cube, hit * win_after_hit, gammon)


def shot_story(cube: int, hitting_rolls: int, win_after_hit: float, gammon_after_miss: float) -> str:
    miss = (
        f"lose, {percent(gammon_after_miss, 0)} of the time with a gammon"
        if gammon_after_miss
        else "lose, with no gammon"
    )
    return (
        f"You own the cube on {cube} and have one last shot, which {hitting_rolls} rolls in 36 hit. "
        f"Miss, and you {miss}. If you keep the cube, a hit lets you cash. If you redouble now, "
        f"your opponent takes and a hit wins {percent(win_after_hit, 0)} of the time. {_NO_MORE_CUBES}"
    )
