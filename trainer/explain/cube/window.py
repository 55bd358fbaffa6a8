"""The doubling window as a bar, and the numbers of a score beside those for money."""

from __future__ import annotations

from dataclasses import replace

from trainer.backgammon.analysis import Action
from trainer.backgammon.cube_model import CubeModel, Window
from trainer.backgammon.match_equity import MONEY, gammon_value
from trainer.backgammon.position import Owner
from trainer.english import percent
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.wording import YOU, double_word
from trainer.explain.figures import DoublingWindow, Table, Zone

_NARROWEST_ZONE = 1e-4


def zones(window: Window, redouble: bool) -> tuple[Zone, ...]:
    doubling_point, cash_point, too_good_point = window
    top = min(cash_point, too_good_point)
    no_double = f"No {'redouble' if redouble else 'double'}"
    every = (
        Zone(Action.NO_DOUBLE_TAKE, no_double, 0, doubling_point),
        Zone(Action.DOUBLE_TAKE, Action.DOUBLE_TAKE.label(redouble), doubling_point, top),
        Zone(Action.DOUBLE_PASS, Action.DOUBLE_PASS.label(redouble), top, too_good_point),
        Zone(Action.TOO_GOOD_PASS, "Too good", too_good_point, 1),
    )
    return tuple(zone for zone in every if zone.end - zone.start > _NARROWEST_ZONE)


def doubling_window(decision: Decision) -> DoublingWindow:
    """The model's window. Where that puts the position in the wrong zone, it is moved to fit the solver."""
    doubler, action = decision.doubler, decision.analysis.action
    win = doubler.chances.win
    window = doubler.model.window(decision.cube, decision.owner)
    note = "An estimate for positions with this share of gammons."
    if not _holds(window, win, action):
        window = _fitted(decision)
        note = "The usual window does not fit this position, so its edges are moved to agree with the solver."
    whose = "your" if doubler.voice == YOU else "your opponent's"
    return DoublingWindow(
        f"Doubling window, by {whose} winning chance", zones(window, decision.cube > 1), win, note
    )


def _holds(window: Window, win: float, action: Action) -> bool:
    if action is Action.NO_DOUBLE_TAKE:
        return win < window.doubling_point
    if action is Action.DOUBLE_TAKE:
        return window.doubling_point <= win <= min(window.cash_point, window.too_good_point)
    if action is Action.DOUBLE_PASS:
        return window.cash_point <= win <= window.too_good_point
    return win >= window.too_good_point


def _fitted(decision: Decision) -> Window:
    """The model's two curves, each raised or lowered to pass through the solver's equity."""
    analysis, model, cube = decision.analysis, decision.doubler.model, decision.cube
    if decision.is_last_chance:
        model = replace(model, efficiency=0)
    win = analysis.chances.win
    waiting, taken = model.worth(cube, decision.owner), model.worth(2 * cube, Owner.OPPONENT)
    scale = 2 / (model.stakes.win(cube) - model.stakes.loss(cube))
    window = Window.between(
        lambda chance: analysis.no_double + scale * (waiting(chance) - waiting(win)),
        lambda chance: (analysis.double_take or 0) + scale * (taken(chance) - taken(win)),
    )
    return _around(window, win, analysis.action)


def _around(window: Window, win: float, action: Action) -> Window:
    """With any edge that is still on the wrong side of the position brought just past it."""
    step = 10 * _NARROWEST_ZONE
    edges_passed = {Action.NO_DOUBLE_TAKE: 0, Action.DOUBLE_TAKE: 1, Action.DOUBLE_PASS: 2}.get(action, 3)
    return Window(
        *(
            max(min(edge, win - step), 0) if place < edges_passed else min(max(edge, win + step), 1)
            for place, edge in enumerate(window)
        )
    )


def score_numbers(decision: Decision) -> Table:
    """What this score does to the cube, for a game with no gammons, and what it pays for gammons."""
    cube, stakes = decision.cube, decision.doubler.model.stakes
    doubler, taker = ("Your", "Their") if decision.doubler.voice == YOU else ("Their", "Your")

    def column(model: CubeModel) -> list[str]:
        return [
            percent(model.window(cube, decision.owner).doubling_point, 0),
            percent(model.swapped().take_point(cube), 0),
            f"{gammon_value(model.stakes, cube):.2f}",
            f"{gammon_value(model.stakes, 2 * cube):.2f}",
            f"{gammon_value(model.stakes.swapped(), 2 * cube):.2f}",
        ]

    labels = [
        f"{doubler} {double_word(cube)[:-1]}ing point in a race",
        f"{taker} take point in a race",
        f"{doubler} gammon value, cube on {cube}",
        f"{doubler} gammon value, cube on {2 * cube}",
        f"{taker} gammon value, cube on {2 * cube}",
    ]
    return Table(
        "What the score changes",
        ("", "Here", "Money"),
        tuple(zip(labels, column(CubeModel(stakes)), column(CubeModel(MONEY)), strict=True)),
        note="A gammon value of 0.50 means that two gammons make up for one loss.",
    )
