"""The scenes of the doors drill."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Self

from trainer.bridge.odds.cards import Defender
from trainer.bridge.odds.doors import GameShow, Host, letter
from trainer.bridge.odds.notation import read_plays
from trainer.bridge.odds.play import MissingSuit, finesse_and_drop
from trainer.drills.contract import Json
from trainer.drills.odds.scene import HABITS_LEVEL, Decision, Estimation, Scene, with_working
from trainer.english import listed, percent
from trainer.explain.figures import Doors, Explanation, Paragraph, Section
from trainer.explain.odds.words import NUMBERS, odds_text, shares_text, times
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
        first, second = rng.sample([door for door in range(self.show.count) if door != self.show.held], 2)
        if rng.random() < 0.25:
            return self.with_host(Host(shuns=((first, second),)))
        return self.with_host(Host(likings=_favouring(self.show.count, first, rng.randint(2, 5))))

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
        """The explanation, which compares this door with yours, or yours with the best of the rest."""
        odds, chances = self.show.odds(), self.door_chances
        rival = (
            door if door != self.show.held else max(sorted(set(chances) - {door}), key=chances.__getitem__)
        )
        yours, other = odds.rows((self.show.held, rival))
        fits = shares_text((yours.fit, other.fit))
        reason = (
            f"The chance that the host opens just what he did is {fits[0]} if the prize is behind your door, "
            f"and {fits[1]} if it is behind {letter(rival)}. "
        )
        if yours.prior != other.prior:
            reason += f"The two doors started at {odds_text(yours.prior, other.prior)}. "
        if yours.chance and other.chance:
            odds_now = odds_text(yours.chance, other.chance)
            reason += f"So {letter(self.show.held)} against {letter(rival)} is now {odds_now}. "
        reason += f"The prize is behind {letter(door)} {percent(chances[door])} of the time."
        shortcut = (
            f"your door keeps the {self.first_chance.numerator} in {self.first_chance.denominator} that it "
            "started with, and the other shut doors share all the rest."
        )
        if self.door_chances[door] != self.by_shortcut(door):
            shortcut = (
                "for each shut door, multiply its chance at the start by the chance that the host would "
                "then open just what he did."
            )
        if self.show.host.knows:
            shortcut += " It is restricted choice: a forced play is likelier than one picked from equals."
        parallel = Section("At bridge", tuple(map(Paragraph, self._at_bridge())))
        return with_working(reason, shortcut, warning, doors_table(self.show, door), parallel)

    def why_shortcut_fails(self) -> str:
        if not self.show.host.knows:
            return "a host who does not know gives nothing away"
        if self.show.host.likings or self.show.host.shuns:
            return "this host does not pick at random"
        return "the other doors did not start equal"

    def _tell_host(self) -> str:
        if not self.show.host.knows:
            return "The host does not know where it is, and opens doors other than yours at random."
        knows = "The host knows where it is, and opens empty doors other than yours"
        if likings := self.show.host.likings:
            return f"{knows}, picking {_favourite(likings)} as often as any other when he can."
        for door, other in self.show.host.shuns:
            habit = f"if {letter(other)} is empty he opens {letter(door)} only when forced"
            return f"{knows} at random, but {habit}."
        return f"{knows} at random."

    def _at_bridge(self) -> list[str]:
        plays = read_plays("W2 EJ W3")
        finesse, drop = finesse_and_drop(MissingSuit("QJ32").after(plays), plays, "Q", Defender.WEST)
        parallel = [
            "The host is a defender, and an opened door is the card he plays. Missing Q-J-3-2, you cash "
            "the ace and East drops the jack. With the jack alone he had no choice, like a host steering "
            "round the prize; with Q-J he had two. So you switch to the finesse, at odds of "
            f"{odds_text(finesse, drop)}."
        ]
        if not self.show.host.knows:
            parallel.append(
                "This host is a card dropped by accident: nobody chose it, so nothing was restricted."
            )
        if self.show.host.likings or self.show.host.shuns:
            parallel.append(
                "This host is a defender with a habit. If East always plays the queen from Q-J, his jack is "
                "surely bare, and his queen tells you next to nothing."
            )
        if self.show.hiding:
            parallel.append(
                "Doors that start unequal are vacant places: a big enough count outweighs restricted choice."
            )
        return parallel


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
        return cls.fair(rng, rng.randint(3, 4 + level)).with_host(Host(knows=rng.random() < 0.75))

    def prompt(self) -> str:
        return f"How likely is the prize to be behind {letter(self.asked)}?"

    def truth(self) -> Fraction:
        return self.door_chances[self.asked]

    def explain(self) -> Explanation:
        shortcut = self.by_shortcut(self.asked)
        warning = f"The usual Monty Hall sum gives {percent(shortcut)}, but {self.why_shortcut_fails()}."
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
