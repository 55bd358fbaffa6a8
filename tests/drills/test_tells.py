"""The benchmark of tells must find one that is planted, and none where there is none."""

from random import Random

import pytest

from tests.benchmarks.tells import TARGET, Case, best_rule, words

TELLS = {
    "wording": lambda right, rng: (f"A {('slow', 'fast')[right]} hand.", ("Yes", "No")),
    "one number": lambda right, rng: (
        f"He errs {rng.randint(5, 30) + 25 * right}% of the time.",
        ("Yes", "No"),
    ),
    "the choices": lambda right, rng: ("A hand.", (f"Cash {rng.random()}", "Finesse")[:: 1 if right else -1]),
}


def cases(show):
    rng, made = Random(1), []
    for number in range(200):
        right = rng.randrange(2)
        story, labels = show(right, rng)
        made.append(Case("skill", f"{number:x}", words(story), words(story), ("a", "b"), labels, right))
    return made


@pytest.mark.parametrize("family", TELLS)
def test_a_planted_tell_is_found(family):
    found = best_rule(cases(TELLS[family]))
    assert found.gain > 0.4
    assert found.rule.startswith(family)


def test_noise_is_no_tell():
    noise = cases(lambda right, rng: (" ".join(map(str, rng.choices(range(30), k=12))), ("Yes", "No")))
    assert best_rule(noise).gain < TARGET
