"""The scenes of the doors drill."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import lcm
from random import Random
from typing import Self

from trainer.bridge.odds.cards import Defender
from trainer.bridge.odds.doors import GameShow, Host, letter
from trainer.bridge.odds.layouts import ImpossibleError
from trainer.bridge.odds.notation import read_habits, read_plays
from trainer.bridge.odds.play import MissingSuit, finesse_and_drop
from trainer.bridge.odds.vacant import Vacant
from trainer.drills.contract import Json
from trainer.drills.odds.scene import HABITS_LEVEL, Decision, Estimation, Scene
from trainer.english import count_of, listed, percent
from trainer.explain.figures import Doors, Explanation, Paragraph, Section
from trainer.explain.odds.words import NUMBERS, how_often, odds_text, times
from trainer.explain.odds.working import doors_table, doors_with_chances


def _favouring(count: int, door: int, weight: int) -> tuple[int, ...]:
    return tuple(weight if each == door else 1 for each in range(count))


@dataclass(frozen=True)
class DoorScene(Scene):
    show: GameShow
    asked: int
    """The door whose chance is asked."""

    @classmethod
    def fair(cls, rng: Random, count: int) -> Self:
        """A host with no habits, and a prize as likely to be anywhere."""
        held, *others = rng.sample(range(count), count)
        opened = tuple(others[: rng.randint(1, min(count - 2, 4))])
        return cls(GameShow(count, held, opened), rng.choice((held, others[-1], others[-1])))

    def with_host(self, host: Host) -> Self:
        return replace(self, show=replace(self.show, host=host))

    def favouring(self, door: int, rng: Random) -> Self:
        """The prize is hidden behind this door more often than behind the others."""
        hiding = _favouring(self.show.count, door, rng.choice((2, 2, 2, 3)))
        return replace(self, show=replace(self.show, hiding=hiding))

    def with_habit(self, rng: Random) -> Self:
        if self.show.count > 4:
            raise ImpossibleError("too long a sum for the head")
        first, second = rng.sample([door for door in range(self.show.count) if door != self.show.held], 2)
        if self.show.count == 3 and rng.random() < 0.5:
            return self.with_host(Host(shuns=((first, second),)))
        return self.with_host(Host(likings=_favouring(self.show.count, first, rng.randint(2, 3))))

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        host = Host(tuple(stored["likings"]), tuple(map(tuple, stored["shuns"])), stored["knows"])
        show = GameShow(
            stored["count"], stored["held"], tuple(stored["opened"]), host, tuple(stored["hiding"])
        )
        return cls(show, stored["asked"])

    def to_json(self) -> Json:
        show, host = self.show, self.show.host
        return {
            "count": show.count,
            "held": show.held,
            "opened": list(show.opened),
            "asked": self.asked,
            "likings": list(host.likings),
            "shuns": list(map(list, host.shuns)),
            "knows": host.knows,
            "hiding": list(show.hiding),
        }

    @cached_property
    def door_chances(self) -> dict[int, Fraction]:
        spread = self.show.odds().spread()
        return {door: spread.get(door, Fraction()) for door in self.show.shut}

    @property
    def first_chance(self) -> Fraction:
        """Your door's, before any is opened."""
        return (
            Fraction(self.show.hiding[self.show.held], sum(self.show.hiding))
            if self.show.hiding
            else Fraction(1, self.show.count)
        )

    def by_shortcut(self, door: int) -> Fraction:
        """The chance if yours kept its share and the other shut doors took the rest."""
        stay = self.first_chance
        return stay if door == self.show.held else (1 - stay) / (len(self.show.shut) - 1)

    def story(self) -> str:
        show = self.show
        hidden = f", and behind {_favourite(show.hiding)} as often as any other" if show.hiding else ""
        return (
            f"A prize is behind one of {NUMBERS[show.count]} doors{hidden}. You pick {letter(show.held)}. "
            f"{self._tell_host()} He opens {', then '.join(map(letter, show.opened))}: no prize."
        )

    def diagram(self, answered: bool = False) -> Doors:
        show = self.show
        return doors_with_chances(show) if answered else Doors(show.count, show.held, show.opened)

    def caption(self) -> str:
        return f"{NUMBERS[self.show.count].title()} doors, {listed(map(letter, self.show.opened))} opened"

    def explain_door(self, door: int, warning: str) -> Explanation:
        chance = percent(self.door_chances[door])
        lesson = (Paragraph(warning, warning=True),) if warning else ()
        return Explanation(
            f"{self._argument()} So the prize is behind {letter(door)} {chance} of the time.",
            (
                Section("At bridge", (*lesson, Paragraph(self._at_bridge()))),
                Section("Working", (doors_table(self.show, door),)),
            ),
        )

    def _argument(self) -> str:
        show = self.show
        if not show.host.knows and not show.hiding:
            return (
                "This host avoided nothing: he was only lucky not to find the prize. No door gains on "
                f"another, and the {NUMBERS[len(show.shut)]} that are still shut share the chances equally."
            )
        if not self._has_habit() and all(
            self.by_shortcut(door) == chance for door, chance in self.door_chances.items()
        ):
            others = [letter(door) for door in show.shut if door != show.held]
            weights = show.hiding or (1,) * show.count
            yours, chances = weights[show.held], sum(weights)
            rest = f"{'belong to' if len(others) == 1 else 'are shared by'} {listed(others)}"
            return (
                "With the prize behind your door the host had a free choice. With it behind another he had "
                "less choice, since he had to steer round it. As he picks at random, and the other doors "
                f"started equal, yours keeps its {count_of(yours, 'chance')} in {chances}, and the other "
                f"{chances - yours} {rest}."
            )
        rows = show.odds().rows(show.shut)
        alike: dict[Fraction, list[str]] = {}
        for row in rows:
            alike.setdefault(row.fit, []).append(letter(row.layout))
        cases = "; ".join(f"behind {listed(doors, 'or')}, {how_often(fit)}" for fit, doors in alike.items())
        start = (
            f" Multiply by the start, when it was behind {_favourite(show.hiding)} as often as any other."
            if show.hiding
            else ""
        )
        whole = lcm(*(row.chance.denominator for row in rows))
        return (
            f"Ask how often he would open {', then '.join(map(letter, show.opened))}. With the prize {cases}."
            f"{start} That leaves {listed(map(letter, show.shut))} at "
            f"{' to '.join(str(row.chance * whole) for row in rows)}."
        )

    def _has_habit(self) -> bool:
        return bool(self.show.host.likings or self.show.host.shuns)

    def why_shortcut_fails(self) -> str:
        if not self.show.host.knows:
            return "a host who does not know gives nothing away"
        if self._has_habit():
            return "this host does not pick at random"
        return "the other doors did not start equal"

    def _tell_host(self) -> str:
        if not self.show.host.knows:
            return "The host does not know where it is, and opens doors other than yours at random."
        knows = "The host knows where it is, and never opens the prize door or yours. He picks"
        if likings := self.show.host.likings:
            return f"{knows} {_favourite(likings)} as often as any other when he can."
        for door, other in self.show.host.shuns:
            if self.show.count == 3:
                return f"{knows} {letter(other)} whenever he can."
            habit = f"if {letter(other)} is empty he opens {letter(door)} only when forced"
            return f"{knows} at random, but {habit}."
        return f"{knows} at random."

    def _at_bridge(self) -> str:
        """The card position that matches this host."""
        suit = "Dummy has K-10-x-x-x and you A-x-x-x"
        falls = f"{suit}. East drops the jack under your ace, and West follows low to the second round."
        usual = _odds_in(MissingSuit("QJ32"))
        if not self.show.host.knows:
            return (
                f"This host is a card exposed by accident. {suit}, and East lets the jack slip from "
                "his hand. He did not choose it, so restricted choice says nothing about the queen. Only "
                "vacant places do."
            )
        if self._has_habit():
            habit = _odds_in(MissingSuit("QJ32", habits=read_habits("E J from QJ 1")))
            return (
                f"This host is a defender with a habit. {falls} That is normally {usual}. If East always "
                f"plays the jack from Q-J, it tells you nothing, and it is {habit}."
            )
        if self.show.hiding:
            return (
                f"A door's head start works like a defender's extra vacant places. {falls} Restricted "
                f"choice makes that {usual}. Only a big head start outweighs it: if East has shown two "
                f"cards in a side suit and West seven, it is {_odds_in(MissingSuit('QJ32', Vacant(6, 11)))}."
            )
        return (
            f"This is restricted choice. {falls} From Q-J East might have played the queen; with the bare "
            f"jack he had no choice. Believe the case in which he had less choice: it is {usual}."
        )


def _odds_in(missing: MissingSuit) -> str:
    plays = read_plays("W2 EJ W3")
    finesse, drop = finesse_and_drop(missing.after(plays), plays, "Q", Defender.WEST)
    line = "finesse" if finesse > drop else "drop"
    return f"{odds_text(max(finesse, drop), min(finesse, drop))} on the {line}"


def _favourite(weights: tuple[int, ...]) -> str:
    return f"{letter(weights.index(max(weights)))} {times(max(weights))}"


class WhichDoor(DoorScene, Decision):
    """Between equal doors staying is never best, so these often start unequal."""

    skill = "which-door"
    margins = (0.22, 0.1, 0.02)

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        scene = cls.fair(rng, rng.choice((3, 4, 4, 5)))
        if level == HABITS_LEVEL:
            scene = scene.with_habit(rng)
        if rng.random() < 0.8:
            scene = scene.favouring(scene.show.held if rng.random() < 0.9 else scene.asked, rng)
        return replace(scene, asked=scene.show.held)

    def prompt(self) -> str:
        return "Which door do you take?"

    def options(self) -> dict[str, str]:
        return {
            letter(door): f"{'Stay with' if door == self.show.held else 'Switch to'} {letter(door)}"
            for door in self.show.shut
        }

    def order(self, rng: Random) -> tuple[str, ...]:
        """As in the diagram. Your door is anywhere in the row."""
        return tuple(self.options())

    def chances(self) -> dict[str, Fraction]:
        return {letter(door): chance for door, chance in self.door_chances.items()}

    def rule_holds(self) -> bool:
        return self.best != letter(self.show.held)

    def explain(self) -> Explanation:
        best = max(self.door_chances, key=self.door_chances.__getitem__)
        warning = ""
        if self.door_chances[best] != self.by_shortcut(best):
            warning = f"The usual Monty Hall sum fails here: {self.why_shortcut_fails()}."
        elif not self.rule_holds():
            warning = "Switching is wrong here: your door started so far ahead that no other catches it up."
        return self.explain_door(best, warning)


class DoorChance(DoorScene, Estimation):
    skill = "many-doors"
    tolerances = (0.03, 0.025, 0.02)
    span = (0.1, 0.8)

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        return cls.fair(rng, rng.randint(2 + level, 4 + level)).with_host(Host(knows=rng.random() < 0.75))

    def prompt(self) -> str:
        return f"How likely is the prize to be behind {letter(self.asked)}?"

    def truth(self) -> Fraction:
        return self.door_chances[self.asked]

    def explain(self) -> Explanation:
        shortcut = self.by_shortcut(self.asked)
        left = "" if self.asked == self.show.held else f", leaving {percent(shortcut)} for each of the others"
        warning = (
            f"You might expect your door to keep the {percent(self.first_chance)} it began with{left}. "
            f"Here it does not: {self.why_shortcut_fails()}."
        )
        return self.explain_door(self.asked, warning if self.misled_by(shortcut) else "")


class BiasedHost(DoorChance):
    skill = "biased-host"
    tolerances = (0.05, 0.04, 0.03)
    span = (0.12, 0.88)

    @classmethod
    def draw(cls, rng: Random, level: int) -> Self:
        scene = cls.fair(rng, rng.randint(3, 3 + min(level, 2)))
        if level == HABITS_LEVEL:
            return scene.with_habit(rng)
        return scene.favouring(rng.choice(scene.show.shut), rng)


SCENES = (WhichDoor, DoorChance, BiasedHost)
