"""The board as a reader counts it, from the letters of its XGID. It uses none of the product's code."""

from itertools import groupby, product

WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


def value(word):
    return int(word) if word.isdigit() else 1 if word in ("a", "an", "another") else WORDS.index(word.lower())


def checkers(xgid, bottom):
    """Each checker's point by its owner's numbers; the bar is 25."""
    letters = xgid.removeprefix("XGID=")[:26]
    own = enumerate(letters) if bottom else enumerate(letters[::-1].swapcase())
    return [point for point, letter in own if letter.isupper() for _ in range(ord(letter) - 64)]


class Player:
    def __init__(self, xgid, bottom):
        self.men, self.enemies = checkers(xgid, bottom), [25 - point for point in checkers(xgid, not bottom)]
        self.pips, self.off, self.bar = sum(self.men), 15 - len(self.men), self.men.count(25)
        self.made = sorted({point for point in self.men if self.men.count(point) > 1} - {25})
        self.home = sum(point <= 6 for point in self.made)
        self.back, self.zone = sum(point >= 18 for point in self.men), sum(point <= 11 for point in self.men)
        self.targets = {
            point for point in self.enemies if self.enemies.count(point) == 1 and 0 < point < max(self.men)
        }
        self.to_clear = [point for point in self.made if point > max(6, min(self.enemies))]

    @property
    def runs(self):
        """The points held in a row, from the 12-point down, in front of the last enemy checker."""
        held = groupby(range(min(self.enemies) + 1, 13), key=self.made.__contains__)
        return [list(points) for is_held, points in held if is_held]

    def shots(self, targets, men=None):
        def hits(men, dice):
            for start in ({25} if 25 in men else set(men)) if dice else ():
                end = start - dice[0]
                if end >= 1 and self.enemies.count(end) < 2:
                    moved = [*men, end]
                    moved.remove(start)
                    if end in targets or hits(moved, dice[1:]):
                        return True
            return False

        men = men or self.men
        return sum(
            hits(men, (a,) * 4) if a == b else hits(men, (a, b)) or hits(men, (b, a))
            for a, b in product(range(1, 7), repeat=2)
        )
