import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.errors import InputError
from trainer.learning.event_json import event_from_json, event_to_json
from trainer.learning.events import Attempt, Role
from trainer.learning.verdict import Verdict

ATTEMPT = Attempt(
    id="a1",
    at=1_772_474_400_000,
    offset=60,
    game="bridge",
    drill="doors",
    skill="three",
    level=2,
    card="skill:doors:three",
    role=Role.FIXED,
    fingerprint="f",
    caption="Three doors",
    problem={"drill": "doors", "skill": "three", "level": 2, "solver": "x", "data": {}, "tags": {}},
    answers=("stay",),
    step_costs=(0.33,),
    verdict=Verdict.BLUNDER,
    cost=0.33,
    unit="chance",
    seconds=4.5,
)
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=3,
)


def test_an_event_survives_a_trip_through_json():
    assert event_from_json(json.loads(json.dumps(event_to_json(ATTEMPT)))) == ATTEMPT


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"cost": float("nan")}, "'cost'"),
        ({"at": 2**63}, "'at'"),
        ({"level": True}, "'level'"),
        ({"verdict": "fine"}, "'verdict'"),
        ({"card": "doors"}, "'card'"),
        ({"problem": {"drill": "doors"}}, "'problem'"),
        ({"kind": "badge"}, "newer version"),
        ({"kind": "note"}, "no 'attempt'"),
    ],
)
def test_an_unusable_field_is_named(change, cause):
    with pytest.raises(InputError, match=cause):
        event_from_json(event_to_json(ATTEMPT) | change)


@given(st.sampled_from(sorted(event_to_json(ATTEMPT))), ANY_JSON)
def test_any_value_in_any_field_is_refused_or_can_be_stored(name, value):
    try:
        event = event_from_json(event_to_json(ATTEMPT) | {name: value})
    except InputError:
        return
    assert event_from_json(json.loads(json.dumps(event_to_json(event), allow_nan=False))).day == event.day
