"""Random histories with every kind of event, written straight to the log: far quicker than living them."""

from datetime import timedelta
from random import Random

from trainer.drills.catalogue import CATALOGUE, drill_for
from trainer.drills.contract import Game, Unit
from trainer.learning.events import (
    Attempt,
    CardAdded,
    CardKind,
    DealAdded,
    Facet,
    Label,
    MatchPart,
    Note,
    Removal,
    RetentionChange,
    Role,
    Stamper,
    Suspension,
    UnitMark,
    UnitState,
    Void,
)
from trainer.learning.verdict import Verdict
from trainer.practice.session.deck import card_kind
from trainer.store.database import Database
from trainer.store.log import Log

ROLES = [Role.REVIEW] * 6 + [Role.FIXED] * 4 + list(Role)
DIRECTIONS = ("missed_double", "early_double", "wrong_take", "wrong_pass", "too_good_missed")
OPENING_XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:5:10"
NOTES = ("Count the gammons", "=1+1", 'Übung: "sicher",\nnicht schnell', "<b>100%</b> [sure]*", "")


def write_history(folder, clock, days, a_day, seed=1, **options):
    with Database.open(folder) as database:
        Log(database).merge(history(clock, days, a_day, Random(seed), **options))


def history(clock, days, a_day, rng, problem_for=None):
    """The clock ends on the last day. `problem_for(drill, skill, rng)` stands in for a slow `make`."""
    stamp = Stamper(clock).stamp
    drills = list(CATALOGUE.values())
    weights = [6 if drill.key in ("cube-action", "suit-play") else 1 for drill in drills]
    for day in range(days):
        began = clock()
        for drill in rng.choices(drills, weights, k=a_day):
            clock.advance(seconds=min(10, 20_000 / a_day))
            skill = rng.choice(drill.skills).key
            maker = drill_for(drill.key)
            problem = problem_for(maker, skill, rng) if problem_for else maker.make(skill, 1, rng, None)
            attempt = _attempt(stamp(), maker, problem, rng.random() < 0.4 - 0.2 * day / days, rng)
            yield attempt
            yield from _afterthoughts(stamp, attempt, rng)
        if day < days - 1:
            clock.now = began + timedelta(days=1)
    yield from match_parts(stamp, clock().date(), rng)
    yield DealAdded(
        **stamp(),
        deal="0123456789abcdef",
        date="2025-03-12",
        file="club.pbn",
        board=7,
        hands="74.T8.K842.AQ743 JT832.J62.73.JT2 K.AKQ9754.96.K85 AQ965.3.AQJT5.96",
        vulnerable="NS",
        declarer="S",
        contract="5H",
        opening_lead="DA",
    )
    for holds in (True, False, True):
        yield Label(**stamp(), item="match:elsewhere", facet=Facet.TAG, text="Club", applies=holds)
        yield Removal(**stamp(), item="match:elsewhere", removed=holds)
        yield UnitMark(**stamp(), unit="doors", state=UnitState.SKIPPED if holds else UnitState.OPEN)
    yield Suspension(**stamp(), drill=drills[0].key, skill=drills[0].skills[0].key, suspended=True)
    yield RetentionChange(**stamp(), retention=0.85)


def _attempt(stamp, drill, problem, failed, rng):
    role = rng.choice(ROLES)
    cost = round(rng.uniform(0.03, 0.25), 3) if failed else rng.choice([0.0, 0.0, 0.01])
    on_board = drill.listing.game is Game.BACKGAMMON
    unit = Unit.EQUITY if on_board else rng.choice([Unit.CHANCE, Unit.CHANCE, Unit.TRICKS])
    kind = CardKind.OWN if role is Role.OWN else card_kind(drill.listing)
    return Attempt(
        **stamp,
        game=drill.listing.game.value,
        drill=drill.key,
        skill=problem.skill,
        level=problem.level,
        card=kind.card(drill.key, problem.skill),
        role=role,
        fingerprint=f"{rng.getrandbits(64):016x}",
        caption=drill.listing.skill_title(problem.skill),
        problem=problem.to_json(),
        answers=("A",) * getattr(drill, "steps", 1),
        step_costs=(cost,),
        verdict=Verdict.ERROR if failed else Verdict.CLOSE if cost else Verdict.RIGHT,
        cost=cost,
        unit=(Unit.MISS if drill.listing.is_facts else unit).value,
        seconds=9.5,
        tags=_tags(drill, failed, rng),
    )


def _tags(drill, failed, rng):
    if drill.listing.game is Game.BRIDGE:
        return {"motif": rng.choice(["finesse", "drop", "safety_play", "double_finesse"])}
    tags = {"score": f"{rng.randint(2, 7)}-{rng.randint(2, 7)}"}
    if drill.key.startswith("cube"):
        tags["position_type"] = rng.choice(["blitz", "prime", "holding", "race", "bearoff"])
        if failed:
            tags["direction"] = "+".join(rng.sample(DIRECTIONS, rng.choice([1, 1, 2])))
            tags["fault"] = rng.choice(["position", "position", "score"])
    return tags


def _afterthoughts(stamp, attempt, rng):
    chance = rng.random()
    if chance < 0.03:
        yield Void(**stamp(), attempt=attempt.id)
    elif chance < 0.08:
        for text in rng.sample(NOTES, 2):
            yield Note(**stamp(), attempt=attempt.id, text=text)
    elif chance < 0.11 and attempt.drill == "cube-action":
        source = {
            "file": "club.mat",
            "cost": round(rng.uniform(0.03, 0.3), 3),
            "direction": rng.choice(DIRECTIONS),
        }
        yield CardAdded(
            **stamp(),
            card=CardKind.OWN.card(attempt.drill, attempt.fingerprint),
            game=attempt.game,
            drill=attempt.drill,
            skill=attempt.skill,
            caption=attempt.caption,
            problem=attempt.problem,
            source=rng.choice([source, source, None]),
        )


def match_parts(stamp, day, rng):
    """A cube match of three decisions, the second of which was played on two computers."""
    match = f"{rng.getrandbits(64):016x}"
    for first in (0, 1, 1, 2):
        cost = rng.choice([0.0, 0.125])
        grade = {
            "counted": True,
            "failed": cost > 0,
            "cost": cost,
            "score": "5-5",
            "position_type": "opening",
        }
        grade["direction"] = "early_double" if cost else ""
        yield MatchPart(
            **stamp(),
            match=match,
            first=first,
            date=day.isoformat(),
            length=5,
            opponent="the engine",
            file="",
            seed=1,
            points=first,
            opponent_points=0,
            finished=False,
            turns=({"game": 1, "move": first + 1, "xgid": OPENING_XGID, "can_double": True, "grade": grade},),
        )


def events_in(folder):
    with Database.read(folder / "trainer.db") as database:
        return list(Log(database).events())


def standing(events):
    voided = {event.attempt for event in events if isinstance(event, Void)}
    return [event for event in events if isinstance(event, Attempt) and event.id not in voided]


def notes_of(events):
    latest = {event.attempt: event.text for event in events if isinstance(event, Note)}
    return {attempt: text for attempt, text in latest.items() if text}
