"""The explanation that follows every cube answer."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from trainer.backgammon.analysis import DOUBLE_PASS, Action, CubeAnalysis, Method
from trainer.backgammon.features import BACK, DIRECT_SHOT
from trainer.backgammon.match_equity import to_mwc
from trainer.backgammon.position import Owner
from trainer.backgammon.position_types import PositionType
from trainer.backgammon.race import Race
from trainer.backgammon.what_if import Change
from trainer.english import percent
from trainer.explain.cube.board.view import View
from trainer.explain.cube.decision import Decision
from trainer.explain.cube.evidence import NO_EVIDENCE, Evidence
from trainer.explain.cube.lessons.gammons import gammon_sum
from trainer.explain.cube.lessons.next_time import lesson
from trainer.explain.cube.market_words import market_figures
from trainer.explain.cube.outcomes import outcome_tables
from trainer.explain.cube.race_words import count_table
from trainer.explain.cube.reading import read_board
from trainer.explain.cube.reason import Reason, reason_for
from trainer.explain.cube.references import reference_note
from trainer.explain.cube.taking import has_usual_take_point, take_point_rule, take_point_steps
from trainer.explain.cube.threats import OFTEN, next_roll_note
from trainer.explain.cube.window import doubling_window, score_numbers
from trainer.explain.cube.wording import OPPONENT, YOU, counted, double_word, signed, spelt
from trainer.explain.figures import (
    Arrow,
    BoardDiagram,
    BoardNote,
    BoardNotes,
    Explanation,
    Figure,
    Overlay,
    Paragraph,
    ScoreMap,
    Section,
    Table,
)

_VERSION = re.compile(r" \d+(\.\d+)+")
_COUNT_HOLDS = 0.03
_RACES = (PositionType.HOLDING, PositionType.LOW_ANCHOR, PositionType.LATE_CONTACT, PositionType.ONE_BACK)
"""Where a few pips may be what changes the action."""
_CHANGES = {
    Change.MAKES_ANCHOR: ", making an anchor",
    Change.MAKES_POINT: ", making that point",
    Change.ESCAPES: ", {pips} further round",
    Change.SAFETIES_BLOT: ", taking away a shot",
    Change.JOINS_ATTACK: ", adding one to the zone",
    Change.GAINS_PIPS: ", {pips} better",
    Change.LOSES_PIPS: ", {pips} worse",
    Change.LEAVES_ATTACK: ", leaving the zone",
}


def explain_cube(
    analysis: CubeAnalysis,
    player_on_roll: bool = True,
    evidence: Evidence = NO_EVIDENCE,
    colours_swapped: bool = False,
) -> Explanation:
    """The reason and the figures behind it, for the player who may double or the one doubled."""
    decision = Decision.of(analysis, YOU if player_on_roll else OPPONENT, evidence=evidence)
    position, reason = analysis.position, reason_for(decision)
    sections = (
        Section("Board", tuple(_board(decision, reason))),
        Section("Rolls", tuple(market_figures(decision))),
        Section("Equities", tuple(_worth(decision))),
        Section("Window", tuple(_window(decision)), detail=True),
        Section(
            "Scores",
            (ScoreMap(analysis, player_on_roll),) if position.owner is not Owner.OPPONENT else (),
            detail=True,
        ),
    )
    offered = not player_on_roll and position.has_decision
    scene = BoardDiagram(position, player_on_roll, offered, colours_swapped, Overlay(reason.marks))
    return Explanation(reason.text, tuple(section for section in sections if section.figures), scene)


def explain_map_cell(analysis: CubeAnalysis, money: CubeAnalysis, player_on_roll: bool) -> tuple[str, Table]:
    """The reason and the equities at one score of the map."""
    comparable = analysis.double_take is not None and not money.position.jacoby
    evidence = Evidence(money=money.equities) if comparable else NO_EVIDENCE
    decision = Decision.of(analysis, YOU if player_on_roll else OPPONENT, evidence=evidence)
    return reason_for(decision).text, equities_table(analysis, player_on_roll)


def board_notes(decision: Decision, reason: Reason) -> BoardNotes:
    reading = read_board(decision.roller)
    facts = {"Race": reading.race, "Position": reading.position, "Threats": reading.threats}
    notes = [BoardNote(label, fact.text, Overlay(fact.marks)) for label, fact in facts.items()]
    if rolls := next_roll_note(decision):
        notes.append(BoardNote("Next roll", rolls))
    if gammons := gammon_sum(decision):
        notes.append(BoardNote("Gammons", gammons))
    if decision.analysis.double_take is not None and (rule := take_point_rule(decision)):
        notes.append(BoardNote("Take point", rule))
    notes += filter(None, [reference_note(decision.analysis, decision.money.action), what_if_note(decision)])
    if advice := lesson(decision, reason):
        notes.insert(0, BoardNote("Next time", advice))
    return BoardNotes(reason.story.title if reason.story else decision.roller.kind.label, tuple(notes))


def _board(decision: Decision, reason: Reason) -> Iterator[Figure]:
    yield board_notes(decision, reason)
    if not decision.roller.board.has_contact:
        yield count_table(decision.roller)


def what_if_note(decision: Decision) -> BoardNote | None:
    """None where there is no what-if, or it changes nothing that this player decides."""
    what_if, analysis = decision.evidence.what_if, decision.analysis
    if what_if is None:
        return None
    action = replace(analysis, no_double=what_if.no_double, double_take=what_if.double_take).action
    if decision.doubler.voice == YOU:
        answer, wins = action.label(decision.owner is Owner.ROLLER).lower(), what_if.win
    elif action.passes != analysis.action.passes:
        answer, wins = "pass" if action.passes else "take", 1 - what_if.win
    else:
        return None
    by_roller, source, target = what_if.shift
    mover = decision.roller if by_roller else decision.roller.other
    if (change := what_if.shift.change(mover.board)) is None:
        return None
    effect = _CHANGES[change].format(pips=counted(abs(source - target), "pip"))
    was_a_shot = not by_roller and any(
        mover.own[point] == 1 and point not in BACK[1:] and mover.other.shots([point]) >= DIRECT_SHOT
        for point in (source, target)
    )
    moved = View(what_if.shift.applied(mover.board), by_roller, mover.voice)
    wall = moved.prime
    shots, shots_after = (view.shots(view.other.outside_blots) for view in (mover, moved))
    helpful_shots = (shots_after - shots) * (1 if what_if.win > analysis.chances.win else -1)
    if change is Change.MAKES_POINT and wall and not wall.is_broken and wall != mover.prime:
        effect += f" for {'a full' if wall.is_full else f'a {spelt(len(wall.points))}-point'} prime"
    elif change in (Change.MAKES_POINT, Change.MAKES_ANCHOR) and was_a_shot:
        effect += ", taking away a shot"
    elif by_roller and "{pips}" in _CHANGES[change] and helpful_shots > OFTEN:
        effect += f" and with {shots_after} shots instead of {shots}"
    # The pips are a second change, which may do as much as the first.
    if "{pips}" not in _CHANGES[change] and abs(source - target) > (1 if mover.kind in _RACES else 2):
        way = "gaining" if target < source else "losing"
        effect += f" and {way} {counted(abs(source - target), 'pip')}"
    if not mover.board.has_contact and not Race(mover.board).counts_rolls:
        race = Race(what_if.shift.applied(mover.board))
        # It would not bear out the count that it quotes.
        is_against = has_usual_take_point(decision) and (race.lead > race.last_take) != action.passes
        if is_against or abs(race.win - what_if.win) > _COUNT_HOLDS or race.lead == Race(mover.board).lead:
            return None
        effect = f", so that the count is {race.count.total} to {race.opponent_count.total}"
    gammons = ""
    if abs(what_if.win_gammon - analysis.chances.win_gammon) >= 0.04:
        link = "with" if decision.doubler.voice == YOU else "and lose"
        gammons = f", {link} {percent(what_if.win_gammon, 0)} gammons"
    text = (
        f"Move one of {mover.voice.possessive} checkers from {mover.point(source)} to {mover.point(target)}"
        f"{effect}, and it becomes “{answer}”: you win {percent(wins, 0)}{gammons}."
    )
    return BoardNote(
        "What if", text, Overlay(arrows=(Arrow(by_roller, source, target),), caption=f"What if: {answer}")
    )


def _worth(decision: Decision) -> Iterator[Figure]:
    analysis, player_on_roll = decision.analysis, decision.doubler.voice == YOU
    yield equities_table(analysis, player_on_roll)
    yield _chances(decision)
    if analysis.double_take is not None and not analysis.action.doubles:
        yield Paragraph(bluff_sentence(analysis, player_on_roll))


def _window(decision: Decision) -> Iterator[Figure]:
    if decision.analysis.double_take is not None:
        if not decision.is_ending_by_rolls:
            yield doubling_window(decision)
        yield from filter(None, [take_point_steps(decision)])
        if decision.analysis.position.score:
            yield score_numbers(decision)
    yield from outcome_tables(decision)


def bluff_sentence(analysis: CubeAnalysis, player_on_roll: bool = True) -> str:
    """How many wrong replies would pay for a double that is wrong."""
    share, word = analysis.bluff_share, double_word(analysis.position.cube)
    if share is None or share >= 1:
        return f"No bluff can work: whatever the reply, a {word} gains nothing over playing on."
    replier = "your opponent" if player_on_roll else "you"
    errs = f"{replier} would wrongly {'take' if analysis.action.passes else 'pass'}"
    return f"A {word} pays as a bluff if {errs} more than {percent(share, 0)} of the time."


def equities_table(analysis: CubeAnalysis, player_on_roll: bool) -> Table:
    position, action = analysis.position, analysis.action
    redouble = position.cube > 1
    equities = {f"No {double_word(position.cube)}": analysis.no_double}
    if analysis.double_take is not None:
        equities[Action.DOUBLE_TAKE.label(redouble)] = analysis.double_take
        equities[Action.DOUBLE_PASS.label(redouble)] = DOUBLE_PASS
        if analysis.beaver:
            equities[f"{double_word(position.cube).capitalize()}, beaver"] = 2 * analysis.double_take
    rows = []
    for label, equity in equities.items():
        mwc = to_mwc(position, equity)
        match = () if mwc is None else (percent(mwc if player_on_roll else 1 - mwc, 2),)
        rows.append((label, signed(equity if player_on_roll else -equity), *match))
    reply = 3 if analysis.beaver else 2 if action.passes else 1
    best = reply if action.doubles or (not player_on_roll and analysis.double_take is not None) else 0
    source = "Solved exactly"
    if analysis.method is not Method.EXACT:
        how = "Evaluated" if analysis.method is Method.ENGINE else "Estimated"
        source = f"{how} ({_VERSION.sub('', analysis.solver)})"
    return Table(
        "Your equities",
        ("Action", "Equity", "Match")[: len(rows[0])],
        tuple(rows),
        (best,),
        f"{source}. Winning the present stake counts as +1.",
    )


def _chances(decision: Decision) -> Table:
    players = sorted((decision.doubler, decision.taker), key=lambda player: player.voice != YOU)
    rows = tuple(
        (name, *(percent(chance) for chance in (side.win, side.win_gammon, side.win_backgammon)))
        for name, side in zip(("You", "Opponent"), (player.chances for player in players), strict=True)
    )
    return Table("Chances, played to the end", ("", "Win", "Gammon", "Backgammon"), rows)
