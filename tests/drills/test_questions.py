import pytest

from trainer.drills.questions import Estimate
from trainer.errors import InputError


@pytest.mark.parametrize("typed", ["32.5", "32,5", " 32.5 % ", "32.50%", "+32.5"])
def test_a_number_is_read_as_people_type_it(typed):
    assert Estimate().read(typed) == 32.5


@pytest.mark.parametrize("typed", ["", "nan", "inf", "1e2", "3 2", "1.2.3", "101", "-1"])
def test_what_is_not_a_number_in_range_is_refused(typed):
    with pytest.raises(InputError, match="100"):
        Estimate().read(typed)
