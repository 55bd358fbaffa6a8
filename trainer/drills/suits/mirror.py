"""A study with the table turned half round: North's cards become South's, and West's become East's."""

import re
from dataclasses import replace

from trainer.bridge.suits.cards import PARTNER, SEAT_NAMES
from trainer.bridge.suits.holding import Holding
from trainer.bridge.suits.layouts import Layouts, Results
from trainer.bridge.suits.plan import Plan
from trainer.drills.suits.answer_key import Candidate, Study

_OPPOSITE_NAMES = {name: SEAT_NAMES[PARTNER[seat]] for seat, name in SEAT_NAMES.items()}


def mirrored(study: Study) -> Study:
    holding = study.holding
    layouts = Layouts(holding)
    return replace(
        study,
        holding=Holding(holding.south, holding.north, (holding.vacant[1], holding.vacant[0])),
        lines=tuple(_candidate(line, layouts) for line in study.lines),
        story=_text(study.story),
        remarks=tuple(map(_text, study.remarks)),
    )


def _candidate(candidate: Candidate, layouts: Layouts) -> Candidate:
    line = candidate.line
    line = replace(line, results=_results(line.results, layouts), plan=_plan(line.plan))
    return replace(candidate, line=line, words=_text(candidate.words))


def _text(text: str) -> str:
    return re.sub("|".join(_OPPOSITE_NAMES), lambda name: _OPPOSITE_NAMES[name[0]], text)


def _results(results: Results, layouts: Layouts) -> Results:
    """Exchanging the defenders' cards numbers the layouts backwards."""
    last = layouts.count - 1
    return sum((results >> layout & layouts.one_layout) << last - layout for layout in range(layouts.count))


def _plan(plan: Plan) -> Plan:
    switches = tuple(
        switch._replace(
            seats="".join(PARTNER[seat] for seat in switch.seats), plan=switch.plan and _plan(switch.plan)
        )
        for switch in plan.switches
    )
    return Plan(
        plan.step._replace(leader=PARTNER[plan.step.leader]), plan.then and _plan(plan.then), switches
    )
