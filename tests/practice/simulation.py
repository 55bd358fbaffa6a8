"""Toy drills, a fake clock and simulated learners: the scheduler's mechanics without the cost of solving."""

from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from random import Random
from unittest import mock

from trainer.drills import catalogue
from trainer.drills.contract import NO_FOCUS, Drill, Game, Grade, Listing, Problem, Skill, Unit
from trainer.drills.questions import Cards, Choice, Choices, Question
from trainer.explain.figures import Explanation, Placard
from trainer.learning.verdict import Verdict
from trainer.practice.record import Record
from trainer.practice.session.plan import Plan
from trainer.practice.worker.supply import Supply


class Clock:
    def __init__(self):
        self.now = datetime(2026, 3, 2, 19, 0, tzinfo=timezone(timedelta(hours=1)))

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


class ToyData(dict):
    def to_json(self):
        return dict(self)


class Toy(Drill):
    """The answer is "A" or "K", given once for each step. With two steps the answers are cards."""

    def __init__(self, key, game, skills, weight=None, facts=False, steps=1):
        listing = Listing(
            key,
            game,
            key.title(),
            "",
            "",
            code=key,
            skills=tuple(Skill(f"s{n}", f"{key} {n}", 1 - n / (skills + 1)) for n in range(skills)),
            weight=weight or 0.3,
            at_table=weight is not None,
            is_facts=facts,
            focus_options={"score": ()} if key in ("cube-action", "cube-take") else {},
        )
        super().__init__(listing)
        self.steps = steps

    def read_data(self, stored, skill, solver):
        return ToyData(stored)

    def make(self, skill, level, rng, solvers, focus=NO_FOCUS):
        data = {"deal": skill if self.listing.is_facts else rng.getrandbits(40), "key": rng.choice("AK")}
        return Problem(self.key, skill, level, "toy 1", ToyData(data), dict(focus))

    def step(self, problem, answers, solvers):
        reply = Cards("AK") if self.steps > 1 else Choices((Choice("A", "Ace"), Choice("K", "King")))
        for answer in answers:
            reply.read(answer)
        if len(answers) < self.steps + ("estimate" in problem.data):
            return Question("Which?", reply, Placard("", ""))
        costs = tuple(0.1 * (answer != problem.data["key"]) for answer in answers)
        unit = Unit.EQUITY if self.listing.game is Game.BACKGAMMON else Unit.CHANCE
        return Grade(Verdict.ERROR if any(costs) else Verdict.RIGHT, sum(costs), unit, "", "", costs)

    def explain(self, problem, answers, solvers):
        return Explanation("Because.")

    def best_answer(self, problem, answers, solvers):
        return problem.data["key"]

    def describe(self, problem, solvers):
        return {"question": "Which?", "answer": problem.data["key"]}

    def identity(self, problem):
        return problem.data["deal"]

    def vary(self, problem, rng):
        return replace(problem, data=ToyData({**problem.data, "varied": True}))

    def tailor(self, problem, preferences):
        wanted = preferences.estimate_first and self.key == "cube-action"
        return replace(problem, data=ToyData({**problem.data, "estimate": True})) if wanted else problem


TOYS = {
    toy.key: toy
    for toy in (
        Toy("cube-action", Game.BACKGAMMON, 12, 1.0),
        Toy("cube-take", Game.BACKGAMMON, 8, 0.4),
        Toy("bluff", Game.BACKGAMMON, 10),
        Toy("match-equity", Game.BACKGAMMON, 30, facts=True),
        Toy("suit-play", Game.BRIDGE, 10, 1.0, steps=2),
        Toy("suit-line", Game.BRIDGE, 8, 0.4),
        Toy("vacant-places", Game.BRIDGE, 12),
        Toy("doors", Game.BRIDGE, 3),
        Toy("score-flip", Game.BACKGAMMON, 3),
        Toy("suit-break", Game.BRIDGE, 15, facts=True),
    )
}


class TaggedToy(Toy):
    """Stands in for a real drill, with its skills, its weight and the tags that its problems carry."""

    def __init__(self, listing):
        Drill.__init__(self, replace(listing, code=listing.key))
        self.steps = 1

    def make(self, skill, level, rng, solvers, focus=NO_FOCUS):
        tags = {tag: rng.choice(values) for tag, values in self.listing.focus_options.items() if values}
        if "score" in self.listing.focus_options:
            tags["score"] = "-".join(map(str, rng.choices(range(2, 8), (2, 3, 3, 3, 1, 1), k=2)))
        if skill in self.listing.focus_options.get("motif", ()):
            tags["motif"] = skill = focus.get("motif", skill)
        return super().make(skill, level, rng, solvers, {**tags, **focus})


def toys_like(listings):
    return {listing.key: TaggedToy(listing) for listing in listings}


@contextmanager
def toy_drills(toys=TOYS):
    listings = {key: toy.listing for key, toy in toys.items()}
    with (
        mock.patch.dict(catalogue.CATALOGUE, listings, clear=True),
        mock.patch.object(catalogue, "resolve_name", lambda code: toys[code.rpartition(".")[2]]),
    ):
        yield


class Player:
    """A record with a fake clock, and someone to answer it."""

    def __init__(self, folder, seed=1):
        self.clock, self.rng = Clock(), Random(seed)
        self.supply = Supply(None, self.rng)
        self.record = self._open(folder)

    def _open(self, folder):
        record = Record.open(folder, self.clock, self.rng)
        record.log.database.execute("PRAGMA synchronous = OFF")
        return record

    def without_backups(self):
        return mock.patch("trainer.practice.record.Record._begin_backup")

    def restart(self):
        self.record.close()
        self.record = self._open(self.record.folder)

    def start(self, **plan):
        return self.record.start(Plan(**plan), self.supply)

    def solve(self, session, right=True):
        turn = session.next()
        key = turn.problem.data["key"]
        self.clock.advance(seconds=10)
        while turn.grade is None:
            turn = session.answer(key if right else "AK".replace(key, ""))
        return turn

    def practise(self, skill_at=lambda turn: 1.0, **plan):
        """A whole session. `skill_at` gives the chance of getting a turn right."""
        session, turns = self.start(**plan), []
        while turn := session.next():
            turns.append(self.solve(session, self.rng.random() < skill_at(turn)))
        return turns

    def live(self, days, skill_on):
        """A session each day; `skill_on` takes the day's number and the turn."""
        history = []
        with self.without_backups():
            for day in range(days):
                history.append(self.practise(lambda turn, day=day: skill_on(day, turn)))
                self.clock.advance(days=1, seconds=-10 * len(history[-1]))
        return history
