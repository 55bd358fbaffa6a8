import pytest

from trainer import api


def test_a_suit_takes_the_conditions_and_the_contract_of_the_command():
    suit = api.solve_suit("AKQ654 opposite 32", entries=(0, None), contract="3NT", need=5, vulnerable=True)
    assert (suit.contract.mean_score * 23, suit.contract.imps_gained) == (13080, 0)
    assert suit.lines[5].startswith("Duck a round")
    with pytest.raises(api.InputError, match="placed twice"):
        api.solve_suit("AQ2 opposite 543", west_holds="K", east_holds="K")
