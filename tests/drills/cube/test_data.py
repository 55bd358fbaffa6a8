import json

import pytest

from trainer.drills.cube.data import from_data, to_data
from trainer.drills.cube.drill import CUBE_ACTION
from trainer.errors import InputError


def stored(*chances):
    return {**CUBE_ACTION.bank[0]["data"], "chances": list(chances)}


@pytest.mark.parametrize("garbled", ["n/a", None])
def test_a_stored_chance_must_be_a_number(garbled):
    with pytest.raises(InputError, match="not all numbers"):
        from_data(stored(garbled, 0, 0, 0, 0), "")


def test_a_whole_number_is_stored_again_as_it_was_since_fingerprints_rest_on_its_spelling():
    assert json.dumps(to_data(from_data(stored(0.75, 0, 0, 0, 0), ""))["chances"]) == "[0.75, 0, 0, 0, 0]"
