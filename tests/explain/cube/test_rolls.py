"""A bear-off that is told in rolls, against every way of playing every roll."""

import re
from functools import cache
from itertools import permutations, product
from random import Random

from pytest import approx

from tests.explain.cube.recount import value
from trainer.backgammon.position import Board, Position, side
from trainer.backgammon.race import off_within
from trainer.drills.solvers import Solvers
from trainer.explain.cube.explain import explain_cube

PLAIN = tuple(permutations(range(1, 7), 2))
EVERY = tuple((a,) * 4 if a == b else (a, b) for a, b in product(range(1, 7), repeat=2))


def plays(men, dice):
    if not (men and dice):
        return {men}
    starts = {point for point in men if point >= dice[0]} or {max(men)}
    rests = ((*men[: men.index(p)], *men[men.index(p) + 1 :], *[p - dice[0]] * (p > dice[0])) for p in starts)
    return {after for rest in rests for after in plays(tuple(sorted(rest)), dice[1:])}


@cache
def off(men, rolls, throws):
    if not (men and rolls):
        return not men
    best = (max(off(left, rolls - 1, throws) for left in plays(men, d) | plays(men, d[::-1])) for d in throws)
    return sum(best) / len(throws)


def home(men):
    return side({point: men.count(point) for point in men})


def test_the_chance_of_being_off_in_two_rolls_counts_doubles_and_misses():
    for men in (2, 2, 3, 4), (3, 5, 6):
        assert off_within(home(men), 2) == approx(off(men, 2, EVERY), abs=0.005)


def test_the_misses_are_counted_barring_doubles_and_lead_near_the_exact_chance():
    rng, told = Random(4), 0
    for _ in range(40):
        both = [tuple(sorted(rng.choices(range(1, 6), k=rng.randint(3, 5)))) for _ in range(2)]
        analysis = Solvers().cube(Position(Board(*map(home, both)), None))
        reason = explain_cube(analysis).reason
        if match := re.search(r"Barring doubles, (.*?); (.*?)\. .*?(\d+)%(?: \(really \d+%\))?\.", reason):
            told += 1
            for men, words in zip(both, match.groups(), strict=False):
                exactly = {n: off(men, n, PLAIN) - off(men, n - 1, PLAIN) for n in range(1, 7)}
                usual = value(words.split()[2].rstrip(","))
                said = {value(rolls): int(share) / 100 for rolls, share in re.findall(r"(\w+) (\d+)%", words)}
                assert usual == max(exactly, key=exactly.get)
                for rolls in exactly.keys() - {usual}:
                    assert said.get(rolls, 0) == approx(exactly[rolls], abs=0.035)
            assert int(match[3]) / 100 == approx(analysis.chances.win, abs=0.045)
    assert told >= 15
