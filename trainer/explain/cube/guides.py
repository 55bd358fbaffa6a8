"""What to look for in a kind of position, and a yardstick where one fits this board."""

from __future__ import annotations

from collections.abc import Iterator

from trainer.backgammon import features
from trainer.backgammon.analysis import Chances
from trainer.backgammon.position import BAR, OFF, pips
from trainer.backgammon.position_types import PositionType
from trainer.backgammon.race import Race
from trainer.explain.cube.arguments import View
from trainer.explain.cube.decision import MANY_GAMMONS

# In winning chance. A yardstick that is further out than this would mislead, and is left out.
_FITS = 0.06
_GUIDES = {
    PositionType.BLITZ: (
        "Count the attacker's home points and checkers in the zone (the 11-point down), and the "
        "blots to pick up. About half of a blitz's wins are gammons, until the defender anchors."
    ),
    PositionType.PRIME: (
        "Count the prime, then ask whether the primer's own back checkers are out. Another point, or that "
        "escape, is what loses the market."
    ),
    PositionType.PRIME_AGAINST_PRIME: (
        "A lead in the race is no help: whoever runs out of spare moves first must break. Compare the "
        "primes, the spare pips, and who stands at the edge ready to jump."
    ),
    PositionType.ONE_BACK: (
        "A lone checker cannot anchor, but one good roll frees it, so ask who wins the race then. Gammons "
        "depend on picking up a second blot."
    ),
    PositionType.MIDDLEGAME: (
        "Compare race, position and threats, and remember that a race lead counts only once the back "
        "checkers are free. Then count the rolls that would make it a pass: with few, a lead can wait."
    ),
    PositionType.HOLDING: (
        "A high anchor wins by a late shot or a big double. Weigh the race lead against the points still to "
        "clear, and check that the holder's board will last."
    ),
    PositionType.LOW_ANCHOR: (
        "A low anchor wins by a late shot, so it needs a board that will still be standing. Each extra "
        "checker back adds gammons."
    ),
    PositionType.BACKGAME: (
        "A backgame lives on timing: count its spare pips and buried checkers, and the points that the "
        "leader must clear. Each extra checker back adds gammons."
    ),
    PositionType.CONTAINMENT: (
        "One checker decides it. Count the rolls that free it or hit it, then the checkers off: they say how "
        "much a close-out would be worth. A second blot to pick up changes everything."
    ),
    PositionType.CLOSEOUT: (
        "The wins depend on the checkers off. The gammons depend on the crossovers that the closed-out side "
        "still needs, and on any second blot to pick up."
    ),
    PositionType.CONTACT_BEAROFF: (
        "Count the rolls that leave a shot, and ask whether a hit would win: that takes a good board and few "
        "checkers off. Then count it as a race, for the game or for the gammon."
    ),
    PositionType.LATE_CONTACT: (
        "Count it as a race first. Then ask who must break the last point first, and whose board would "
        "punish a shot."
    ),
}
_AT_A_SHOT = (
    "At a shot, add up two games: the hits times the wins after a hit, and the misses times the wins after a "
    "miss. With a strong board nearly every hit loses the market, so a double must come before the roll."
)
_MUTUAL_HOLDING = (
    "When both sides hold a high anchor, a race lead is worth less than it looks: the leader usually runs "
    "out of waiting moves, and must break first. Compare the spare pips and the boards."
)
_STRAGGLER = " A checker off the anchor can be attacked, and that is where the gammons come from."
_RACE = (
    "Add wastage to the pips. The last take for money, 78%, is a lead of a tenth of the roller's count plus "
    "2; at 62 or less, take off 5 and divide by 7. Round down. Four behind is 50%: fill in between."
)
_ROLLS = (
    "With no misses and equal rolls, the roller wins 86% with two rolls each, 79% with three, 75% with four "
    "and 72% with five. With an even number of checkers a miss costs a roll; an odd number can spare one."
)
CLOSE_OUT_WINS = (96, 95, 93, 89, 84, 78, 70, 60, 50, 41, 32, 24, 17, 22, 9)
"""Against one checker closed out, by the checkers that its side has off."""


def guide(roller: View, chances: Chances) -> str:
    other = roller.other
    if not roller.board.has_contact:
        return _ROLLS if Race(roller.board).counts_rolls else _RACE
    if roller.is_at_a_shot:
        return _AT_A_SHOT
    text = _GUIDES[roller.kind]
    if roller.kind is PositionType.HOLDING:
        text = _MUTUAL_HOLDING if roller.anchors and other.anchors else text
        text += _STRAGGLER * (chances.win_gammon >= MANY_GAMMONS and other.back > 2 * len(other.anchors))
    fitting = (words for wins, words in yardsticks(roller) if abs(wins / 100 - chances.win) <= _FITS)
    return f"{text} {next(fitting, '')}".strip()


def yardsticks(roller: View) -> Iterator[tuple[int, str]]:
    """The roller's usual winning percentage in such a position: a median over self-play."""
    other, kind = roller.other, roller.kind
    if kind is PositionType.BLITZ and other.own[BAR] and not roller.own[BAR]:
        yield from _blitz(len(roller.home_points), roller.zone)
    elif kind is PositionType.PRIME and roller.prime and not other.prime:
        yield from _prime(roller, roller.prime)
    elif kind is PositionType.PRIME_AGAINST_PRIME and roller.prime and other.prime:
        if len(roller.prime.points) == len(other.prime.points) + 1:
            yield 70, "A prime one point longer typically wins 70%."
    elif kind in (PositionType.HOLDING, PositionType.LOW_ANCHOR) and other.anchors and not roller.back:
        yield from _against_an_anchor(roller)
    elif kind is PositionType.BACKGAME and len(other.anchors) >= 2 and features.buried(other.own) <= 4:
        yield 65, "While its board is sound, a backgame typically wins a third of the games."
    elif kind is PositionType.CLOSEOUT and other.own[BAR] == 1 and not roller.own[OFF]:
        scale = (
            "Closing out one checker wins about 96% against none off, 78% against five and 32% against ten."
        )
        yield CLOSE_OUT_WINS[other.own[OFF]], scale


def _blitz(home: int, zone: int) -> Iterator[tuple[int, str]]:
    low = min(zone, 12) // 2 * 2
    typical = {
        (2, 8): 61,
        (2, 10): 66,
        (3, 8): 65,
        (3, 10): 70,
        (3, 12): 79,
        (4, 8): 70,
        (4, 10): 77,
        (4, 12): 84,
    }
    if wins := typical.get((home, low)):
        ready = "12 or more" if low == 12 else f"{low} or {low + 1}"
        yield (
            wins,
            f"With a checker on the bar, {home} home points and {ready} in the zone typically win {wins}%.",
        )


def _prime(roller: View, prime: features.Prime) -> Iterator[tuple[int, str]]:
    if len(prime.points) == 4 and roller.back:
        yield 67, "With the primer's checkers still back, four points typically win 67%."
    elif len(prime.points) == 5:
        stuck = 68 if prime.is_broken else 75
        name = "A broken five-point prime" if prime.is_broken else "A five-point prime"
        yield (
            stuck if roller.back else 85,
            f"{name} typically wins {stuck}% before that escape, and 85% after it.",
        )


def _against_an_anchor(roller: View) -> Iterator[tuple[int, str]]:
    other = roller.other
    anchor, lead = BAR - other.anchors[0], pips(other.own) / pips(roller.own) - 1
    if features.buried(other.own) > 4:
        if anchor <= 3:
            yield 93, "Once its board has crashed, a low anchor typically wins under 10%."
    elif len(features.points_to_clear(roller.own, other.own)) < 2:
        return
    elif anchor <= 3:
        scale = (
            "With two or more outside points to clear, the 3-point typically wins 25%, and a lower one 20%."
        )
        yield 75 if anchor == 3 else 80, scale
    elif lead > -0.05:
        scale = (
            "With two or more to clear, a 10% lead typically wins 66%, a 20% lead 71%, and a bigger one 75%."
        )
        yield (59, 66, 71, 75)[min(round(10 * lead), 3)], scale
