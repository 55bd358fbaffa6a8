import pytest

from trainer.practice.progress.periods import in_periods


@pytest.mark.parametrize(
    ("days", "periods"),
    [
        ([], []),
        ([3], [[3]]),
        ([6, 6, 30, 5], [[6, 6, 30, 5]]),
        ([10, 6, 6, 5], [[10, 6], [6, 5]]),
        ([9, 1, 5], [[9, 1], [5]]),
    ],
)
def test_whole_days_fill_a_period_and_a_thin_last_one_joins_its_neighbour(days, periods):
    assert in_periods(days, int, fewest=10, most=2) == periods
