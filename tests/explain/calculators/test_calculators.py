import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.errors import InputError
from trainer.explain.calculators.catalogue import CALCULATORS

PIECES = "0 1 2 3 4 5 8 9 10 13 26 - + / % . ; , : A B C D E W S H K Q J T x from while or ♦ ٣ ²".split()  # noqa: SIM905
texts = st.lists(st.sampled_from([*PIECES, " ", " ", " "]), max_size=8).map("".join) | st.text(max_size=12)
pairs = st.tuples(st.integers(-1, 14), st.integers(0, 13)).map("{0[0]} {0[1]}".format)


@pytest.mark.parametrize("calculator", CALCULATORS, ids=lambda calculator: calculator.key)
@given(data=st.data())
def test_any_typing_gives_an_answer_or_a_complaint(calculator, data):
    examples = {field.name: field.example for field in calculator.fields}
    assert calculator.run(examples).explanation.reason
    for name in examples:
        try:
            answer = calculator.run(
                {**examples, name: data.draw(texts | pairs | st.integers(0, 14).map(str))}
            )
        except InputError as error:
            assert str(error)
        else:
            assert json.loads(json.dumps(answer.figures, allow_nan=False)) == answer.figures
