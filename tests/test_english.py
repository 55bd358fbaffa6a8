from fractions import Fraction

import pytest

from trainer.english import percent


@pytest.mark.parametrize(
    ("chance", "digits", "shown"),
    [
        (Fraction(333, 575), 1, "57.9%"),
        (0.25, 0, "25%"),
        (Fraction(1), 2, "100%"),
        (0.0, 1, "0%"),
        (0.997, 0, "99.7%"),
        (0.005, 0, "0.5%"),
        (Fraction(3, 10_000), 1, "0.03%"),
        (Fraction(1, 10**9), 1, "<0.001%"),
        (1 - Fraction(1, 10**9), 1, ">99.999%"),
        (1 - 1e-9, 1, "100.0%"),
    ],
)
def test_only_what_is_certain_or_impossible_shows_as_100_or_0_percent(chance, digits, shown):
    assert percent(chance, digits) == shown
