"""Dealing the defenders their cards: for a problem, and again to show what a mistake costs."""

from random import Random

from trainer.bridge.suits.defence import defend
from trainer.bridge.suits.layouts import Layouts
from trainer.bridge.suits.lines.playout import Declarer
from trainer.drills.suits.answer_key import AnswerKey
from trainer.explain.suits.comparison import Contender

_LAYOUTS_TRIED = 16
_SHARE_WITH_THE_DECISION = 0.85


def deal_defenders(key: AnswerKey, rng: Random) -> tuple[str, str]:
    """West's and East's cards, each in the order in which he would play equals.

    Layouts are drawn by their true chances, and mostly kept only if the play reaches the point where the
    chief rival parts from the best line. You see that happen, so being asked tells you nothing more.
    """
    layouts = key.solver.layouts
    drawn = rng.choices(range(layouts.count), layouts.weights, k=_LAYOUTS_TRIED)
    layout = drawn[0]
    if key.lines[1:] and rng.random() < _SHARE_WITH_THE_DECISION:
        best, rival = (_declarer(key, each.named("")) for each in key.lines[:2])
        layout = next((each for each in drawn if _lines_part(key, best, rival, each)), layout)
    return _hands(layouts, layout, rng)


def deal_against(key: AnswerKey, best: Contender, yours: Contender, rng: Random) -> tuple[str, str] | None:
    """The likeliest cards on which the best line beats yours, for choice against these very defenders."""
    layouts, wanted = key.solver.layouts, key.solver.wanted(key.goal.target)
    gained = best.results & wanted & ~yours.results
    beaten = [layout for layout in layouts.all_possible() if layouts.tricks(gained, layout)]
    beaten.sort(key=lambda layout: -layouts.weights[layout])
    declarer = _declarer(key, yours)

    def is_punished(layout: int) -> bool:
        moment = declarer.start
        while not (turn := moment.turn).is_over:
            card = None if turn.is_declarers else defend(key.solver, turn, layout)
            moment = declarer.play(moment)[1] if card is None else declarer.see(moment, card)
        return turn.won < (key.goal.target or layouts.tricks(best.results, layout))

    if not beaten:
        return None
    return _hands(layouts, next(filter(is_punished, beaten[:_LAYOUTS_TRIED]), beaten[0]), rng)


def _declarer(key: AnswerKey, line: Contender) -> Declarer:
    return Declarer(key.solver, key.goal.target, line.results, line.plan, line.chosen)


def _hands(layouts: Layouts, layout: int, rng: Random) -> tuple[str, str]:
    west = east = ""
    for group, held in zip(layouts.groups, layouts.west_holds(layout), strict=True):
        shuffled = "".join(rng.sample(group.ranks, len(group.ranks)))
        west, east = west + shuffled[:held], east + shuffled[held:]
    return west, east


def _lines_part(key: AnswerKey, best: Declarer, rival: Declarer, layout: int) -> bool:
    """Whether the two choose different cards while both defenders are still following suit."""
    solver, ours, theirs = key.solver, best.start, rival.start
    while not ours.turn.void and not ours.turn.is_over:
        if ours.turn.is_declarers:
            (_, ours), (_, theirs) = best.play(ours), rival.play(theirs)
            if ours.turn != theirs.turn:
                return True
            continue
        card = defend(solver, ours.turn, layout)
        ours, theirs = best.see(ours, card), rival.see(theirs, card)
        if not ours.turn.trick and solver.is_settled(ours.turn, key.goal.target):
            break
    return False
