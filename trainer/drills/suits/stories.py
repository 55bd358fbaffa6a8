"""Vacant places as they come up at the table: one side suit has been counted."""

from random import Random
from typing import NamedTuple

from trainer.bridge.suits.holding import HAND_SIZE
from trainer.explain.odds.words import NUMBERS

_ONLY_LENGTH = "Take nothing else from the bidding."
# What is told, the long hand's length, and the lengths that declarer's side may have.
_SCENES = (
    ("{long} opened a weak two with six hearts; {count} " + _ONLY_LENGTH, 6, (4, 5, 6)),
    ("{long} opened at the three level with seven diamonds; {count} " + _ONLY_LENGTH, 7, (3, 4, 5)),
    ("{long} overcalled and has shown exactly five clubs; {count} " + _ONLY_LENGTH, 5, (5, 6)),
    ("You have drawn trumps, and {long} had {length} of them; {short} had {rest}.", 4, (8, 9)),
    ("You have drawn trumps, and {long} had {length} of them; {short} had {rest}.", 3, (9, 10)),
)


class Story(NamedTuple):
    text: str
    vacant: tuple[int, int]


def tell_story(rng: Random) -> Story:
    scene, length, our_lengths = rng.choice(_SCENES)
    ours = rng.choice(our_lengths)
    rest = HAND_SIZE - length - ours
    long, short = rng.sample(("West", "East"), 2)
    count = f"your side has {NUMBERS[ours]}, so {short} has {NUMBERS[rest]}."
    text = scene.format(long=long, short=short, count=count, length=NUMBERS[length], rest=NUMBERS[rest])
    places = {long: HAND_SIZE - length, short: HAND_SIZE - rest}
    return Story(text, (places["West"], places["East"]))
