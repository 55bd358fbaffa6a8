"""The kind of game that a board shows, by the rules of thumb that players name them with."""

from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache

from trainer.backgammon.features import (
    BACK,
    FULL_ATTACK,
    HOME,
    ZONE,
    anchors,
    buried,
    checkers_on,
    has_crashed,
    is_advanced,
    points_made,
    prime,
)
from trainer.backgammon.position import BAR, OFF, Board, Side, pips, rearmost

BACKGAME_DEFICIT = 50
_BIG_LEAD = 20
_OTHER_HOME = range(19, BAR)


class PositionType(StrEnum):
    """The values are stored with every attempt."""

    BLITZ = "blitz"
    PRIME = "prime"
    PRIME_AGAINST_PRIME = "prime-v-prime"
    ONE_BACK = "one-back"
    MIDDLEGAME = "middlegame"
    HOLDING = "holding"
    LOW_ANCHOR = "low-anchor"
    BACKGAME = "backgame"
    CONTAINMENT = "containment"
    CLOSEOUT = "closeout"
    CONTACT_BEAROFF = "contact-bearoff"
    LATE_CONTACT = "late-contact"
    RACE = "race"
    BEAROFF = "bearoff"

    @property
    def label(self) -> str:
        return _LABELS.get(self, self.value.capitalize())


_LABELS = {
    PositionType.PRIME_AGAINST_PRIME: "Prime against prime",
    PositionType.ONE_BACK: "One checker back",
    PositionType.MIDDLEGAME: "Middle game",
    PositionType.HOLDING: "Holding game",
    PositionType.LOW_ANCHOR: "Low-anchor game",
    PositionType.CLOSEOUT: "Close-out",
    PositionType.CONTACT_BEAROFF: "Bear-off with contact",
    PositionType.LATE_CONTACT: "Race with contact",
    PositionType.BEAROFF: "Bear-off",
}


@lru_cache(maxsize=16)
def position_type(board: Board) -> PositionType:
    """The same whoever is on roll."""
    if not board.has_contact:
        all_home = rearmost(board.roller) in HOME and rearmost(board.opponent) in HOME
        return PositionType.BEAROFF if all_home else PositionType.RACE
    for kind, shows in _RULES:
        if shows(board.roller, board.opponent) or shows(board.opponent, board.roller):
            return kind
    return PositionType.MIDDLEGAME


def attacks(board: Board) -> bool:
    """Whether the roller has the leading part in the board's type: blitzes, primes, or faces the anchor."""
    return any(shows(board.roller, board.opponent) for kind, shows in _RULES if kind is position_type(board))


def _back(side: Side) -> int:
    return checkers_on(side, BACK)


def _closes_out(attacker: Side, defender: Side) -> bool:
    return defender[BAR] > 0 and len(points_made(attacker)) == len(HOME)


def _was_hit_bearing_off(attacker: Side, defender: Side) -> bool:
    return defender[OFF] > 0 and rearmost(defender) not in HOME and rearmost(attacker) not in HOME


def _faces_backgame(attacker: Side, defender: Side) -> bool:
    return (
        len(points_made(defender, _OTHER_HOME)) >= 2 and pips(defender) - pips(attacker) >= BACKGAME_DEFICIT
    )


def _bears_off_past_blots(attacker: Side, defender: Side) -> bool:
    return rearmost(attacker) in HOME and not anchors(defender)


def _faces_low_anchor(attacker: Side, defender: Side) -> bool:
    held = anchors(defender)
    if not held or is_advanced(held[0]):
        return False
    if has_crashed(defender) and _back(attacker) <= 1 and not has_crashed(attacker):
        return True
    if _back(attacker) or pips(attacker) >= pips(defender):
        return False
    # With little built, the anchor can still move up or run: the game is open.
    return len(points_made(attacker, ZONE)) >= 4 or checkers_on(attacker, ZONE) >= 13


def _faces_high_anchor(attacker: Side, defender: Side) -> bool:
    """The attacker has escaped, or nearly and with a big lead, or holds a high anchor too."""
    held, own = anchors(defender), anchors(attacker)
    if not held or not is_advanced(held[0]) or attacker[BAR]:
        return False
    if (
        _back(attacker) == 1
        and pips(defender) - pips(attacker) >= _BIG_LEAD
        and not prime(defender, attacker)
    ):
        return is_advanced(rearmost(attacker))
    return not _back(attacker) or (bool(own) and is_advanced(own[0]) and rearmost(attacker) == own[0])


def _nobody_back(attacker: Side, defender: Side) -> bool:
    """A lone checker on the bar point is as good as out."""
    return all(rearmost(side) < _OTHER_HOME.start and not anchors(side) for side in (attacker, defender))


def _contains(attacker: Side, defender: Side) -> bool:
    """A straggler or two, whose other checkers are home and deep."""
    is_deep = buried(defender) >= 5 and checkers_on(defender, HOME) + _back(defender) >= 14
    is_deep &= len(points_made(defender)) <= 4
    return is_deep and 1 <= _back(defender) <= 2 and not anchors(defender) and buried(attacker) < 5


def _prime_length(attacker: Side, defender: Side) -> int:
    wall = prime(attacker, defender)
    return len(wall.points) if wall else 0


def _primes_each_other(attacker: Side, defender: Side) -> bool:
    return bool(_prime_length(attacker, defender) and _prime_length(defender, attacker))


def _blitzes(attacker: Side, defender: Side) -> bool:
    """An attack, with checkers in range, on two or more that have no anchor."""
    if anchors(defender) or _back(defender) < 2 or attacker[BAR] > defender[BAR]:
        return False
    zone, home = checkers_on(attacker, ZONE), len(points_made(attacker))
    if _prime_length(defender, attacker) >= 5 or home + (defender[BAR] > 1) < len(points_made(defender)):
        return False
    if defender[BAR]:
        primed = defender[BAR] == 1 and _prime_length(attacker, defender) >= 5
        is_ready = (
            zone >= (8 if home > 2 or defender[BAR] > 1 else FULL_ATTACK)
            and zone + home + defender[BAR] >= 12
        )
        is_ready = is_ready and home >= 2
        return is_ready and _back(attacker) <= 3 and not primed
    is_ready = zone >= 10 and home >= 2 and zone + home >= 13
    return is_ready and checkers_on(defender, _OTHER_HOME) >= 2 and not prime(attacker, defender)


def _primes(attacker: Side, defender: Side) -> bool:
    """Five points, or four in front of two checkers that have no high anchor."""
    length = _prime_length(attacker, defender)
    if any(map(is_advanced, anchors(defender))):
        return False
    return length >= 5 or (length == 4 and _back(defender) >= 2)


def _faces_one_back(attacker: Side, defender: Side) -> bool:
    """The last checker is under attack, or is all that keeps the race leader from coming home."""
    if _back(defender) != 1 or _back(attacker) > 3:
        return False
    zone = checkers_on(attacker, ZONE)
    is_attacked = _back(attacker) >= 2 and not anchors(attacker) and checkers_on(defender, ZONE) > zone
    if (attacker[BAR] or is_attacked) and not defender[BAR]:
        return False
    # A side with back checkers of its own and little built is not attacking yet.
    needed = 3 if anchors(attacker) and pips(attacker) > pips(defender) else 2
    if _back(attacker) and (len(points_made(attacker)) < needed or has_crashed(attacker)):
        return False
    is_chased = zone == 9 and len(points_made(attacker)) >= 2 and pips(defender) < pips(attacker)
    return zone >= 10 or not _back(attacker) or is_chased


_RULES: tuple[tuple[PositionType, Callable[[Side, Side], bool]], ...] = (
    (PositionType.CLOSEOUT, _closes_out),
    (PositionType.CONTAINMENT, _was_hit_bearing_off),
    (PositionType.BACKGAME, _faces_backgame),
    (PositionType.CONTACT_BEAROFF, _bears_off_past_blots),
    (PositionType.LOW_ANCHOR, _faces_low_anchor),
    (PositionType.HOLDING, _faces_high_anchor),
    (PositionType.LATE_CONTACT, _nobody_back),
    (PositionType.CONTAINMENT, _contains),
    (PositionType.PRIME_AGAINST_PRIME, _primes_each_other),
    (PositionType.BLITZ, _blitzes),
    (PositionType.PRIME, _primes),
    (PositionType.ONE_BACK, _faces_one_back),
)
"""The first that fits, with either player as the attacker."""
