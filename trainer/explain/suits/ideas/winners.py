"""Why winners are cashed: for the drop, before a finesse, and in which order."""

from trainer.bridge.suits.cards import EAST, NEXT_SEAT, NORTH, PARTNER, SEAT_NAMES, SOUTH, TEN, WEST, ranks_of
from trainer.bridge.suits.classes.vocabulary import NUMBERS
from trainer.bridge.suits.holding import NOTHING_KNOWN, rank_name
from trainer.bridge.suits.lines.contrast import Claim, Contrast, Lie, Lies, Study
from trainer.bridge.suits.lines.follower import Follower
from trainer.bridge.suits.lines.phrases import card_name, in_ing
from trainer.bridge.suits.lines.show_outs import ShowOut, show_outs
from trainer.bridge.suits.lines.steps import EIGHT, FINESSES, Kind, natural_steps
from trainer.english import listed
from trainer.explain.suits.ideas.holdings import (
    Through,
    above,
    any_of,
    has_a_gap,
    honours,
    is_a_bad_break,
    marked,
    notation,
    short_honour,
    tenace_in,
    whose_short_honour,
    written,
)
from trainer.explain.suits.ideas.point import Point, Topic

_NEARLY_ALL = 0.85
_LONG_ODDS = 0.15
_SITS_OVER = {WEST: NORTH, EAST: SOUTH}
_A_FREAK = 0.003
_TENACES = Kind.FINESSE, Kind.RUN


def the_drop(study: Study) -> Point | None:
    """Against the best finesse on any round, up to the one after the winners named."""
    tries = [
        contrast
        for place in range(len(study.steps) + 1)
        if (turn := study.turn_before(place)) and not study.solver.is_settled(turn, study.target)
        for step in natural_steps(turn, False)
        if step.kind in FINESSES and (contrast := study.instead(place, [step]))
    ]
    if not tries or not (best := min(tries, key=lambda contrast: contrast.cost)).cost:
        return None
    if study.target and study.solver.value(study.target) == 1 and not _show_outs(study):
        return None
    hope = _hope(study)
    play = f"play for {hope}" if hope else "play from the top"
    if not any(each.losses.members for each in tries):
        start = study.solver.start
        steps = (each.step for each in tries if each.step.kind is not Kind.TOWARDS)
        has_a_tenace = any(step.kind is Kind.FINESSE or not start.stands_alone(step.card) for step in steps)
        words = (
            f"{'An early finesse can gain nothing' if has_a_tenace else 'You have no real finesse'}, so "
            f"{play}."
        )
        seats = {each.seat for each in _show_outs(study) if each.step.kind in _TENACES}
        if len(seats) == 1 and not keeping_a_tenace(study):
            words += f" If {SEAT_NAMES[seats.pop()]} shows out, you are still in time to finesse."
        if (not hope or hope.endswith("break")) and keeping_a_tenace(study):
            return Point(f"{hope.capitalize()} is enough.", Topic.FINESSE_OR_DROP) if hope else None
        if any(marked(study.solver.layouts, Through(study, each.step).other_seat) for each in tries):
            words = f"A finesse into him cannot gain, so {play}."
    elif missing_only_the_queen(study, held=9):
        words = (
            "Eight ever, nine never: with only four cards out, the drop is a better chance than a finesse."
        )
    elif best.cost > _LONG_ODDS and best.step.card < TEN:
        until = " until a show-out marks it" * bool(_show_outs(study))
        words = f"A finesse is well against the odds{until}, so {play}."
    elif hope:
        words = f"Playing for {hope} is a better chance than any finesse."
    elif short := whose_short_honour(study, best.gains, 2):
        words = (
            f"Playing from the top catches {short.words}, and is a better chance than {in_ing(best.step)}."
        )
    else:
        return None
    return Point(words, Topic.FINESSE_OR_DROP)


def _hope(study: Study) -> str:
    """What cashing the winners plays for. Empty where no one thing will do."""
    out, top = honours(study), study.solver.layouts.groups[0].ranks
    count = len(study.solver.holding.missing)

    def drops(lie: Lie) -> bool:
        return any(top in hand and len(hand) < 3 for hand in lie.values())

    def is_even(lie: Lie) -> bool:
        return min(map(len, lie.values())) == count // 2

    def is_bare(lie: Lie) -> bool:
        return any(len(hand) == 1 and hand in out for hand in lie.values())

    def is_the_hope(claim: Claim) -> bool:
        return bool(study.target) and study.works.mostly(claim) and study.always_works(claim)

    if study.target and (short := short_honour(study, study.works, WEST + EAST, out, 1)):
        return short.words
    is_enough = study.works.where(drops).chance >= _NEARLY_ALL * study.every_lie.where(drops).chance
    if len(top) == 1 and (is_the_hope(drops) or (top == out and is_enough)):
        return f"{any_of(top)} to drop"
    if is_the_hope(is_even):
        return f"a {count - count // 2}-{count // 2} break"
    if count == 4 and is_the_hope(lambda lie: is_even(lie) or is_bare(lie)):
        return "a 2-2 break or a singleton honour"
    short = short_honour(study, study.works, WEST + EAST, out, 2)
    return short.words if short and is_the_hope(short.claim) else ""


def _show_outs(study: Study) -> list[ShowOut]:
    return show_outs(Follower(study.solver, study.line.results), study.line.plan)


def missing_only_the_queen(study: Study, held: int) -> bool:
    """With so many cards, nothing known, and every trick wanted."""
    holding = study.solver.holding
    return (
        [rank for rank in holding.missing if rank in "AKQJ"] == ["Q"]
        and len(holding.north + holding.south) == held
        and holding.vacant == NOTHING_KNOWN
        and not study.solver.conditions.facts
        and study.target in (None, holding.rounds)
    )


def keeping_a_tenace(study: Study) -> Point | None:
    """Where the first high card played decides which bad break can be picked up."""
    first, found, kinds = study.steps[0], _show_outs(study), (Kind.CASH, Kind.TOWARDS)
    if not found or first.kind not in kinds or study.solver.conditions.facts:
        return None
    steps = natural_steps(study.solver.start, False)
    contrast = study.worse(
        0, (step for step in steps if step.kind is first.kind and step.leader != first.leader)
    )
    if not (contrast and contrast.gains.mostly(is_a_bad_break)):
        return None
    if len({each.seat for each in found}) > 1 or (study.target and study.solver.value(study.target) == 1):
        other = card_name(contrast.step.card)
        kept = tenace_in(study.solver.start, seat := study.solver.start.seat_of(contrast.step.card))
        over = (
            f", keeping the {written(kept)} over {SEAT_NAMES[PARTNER[NEXT_SEAT[seat]]]}"
            if kept[1:] and has_a_gap(study.solver.start, kept)
            else f", not the {other}"
        )
        words = f"{_start(study)}{over}: you can then cope with length in either hand."
    else:
        words = _over_one_defender(study, found[0], contrast)
    return Point(words, Topic.TENACE) if words else None


def _start(study: Study) -> str:
    first = study.steps[0]
    return f"Start {'with' if first.kind is Kind.CASH else 'by leading towards'} the {card_name(first.card)}"


def _over_one_defender(study: Study, show_out: ShowOut, contrast: Contrast) -> str:
    short, long = show_out.seat, PARTNER[show_out.seat]
    is_for_a_void = contrast.gains.mostly(lambda lie: not lie[short])
    played = {step.card for step in study.steps[: show_out.rounds[0] + 1]}
    kept = bytes(card for card in study.solver.start.hand(_SITS_OVER[long]) if card not in played)
    tenace = above(ranks_of(kept), show_out.step.card - 1)
    if show_out.step.kind is Kind.RUN and len(tenace) < 2:
        tenace = ranks_of(kept)[:2]  # The card below it is an equal of the one that is run.
    if len(tenace) < 2 or not contrast.gains.mostly(lambda lie: len(lie[short]) < 2):
        return ""
    keep = f"{_start(study)}, keeping the {written(tenace)} over {SEAT_NAMES[long]}"
    if is_for_a_void:
        out = NUMBERS[len(study.solver.holding.missing)]
        return "" if show_out.rounds[0] else f"{keep}, in case he has all {out}."
    if fallen := short_honour(study, contrast.gains, short, honours(study), 1):
        return f"{keep}: if {SEAT_NAMES[short]} has {fallen.words}, you then have a marked finesse."
    return f"{keep}, for a marked finesse if {SEAT_NAMES[short]} shows out."


def cashing_first(study: Study, place: int) -> Point | None:
    """What the winners before this step guard against, if it were taken at once."""
    turn = study.turn_before(max(place - 1, 0))
    if not (place and turn and (contrast := study.worse(place - 1, [study.steps[place]]))):
        return None
    if contrast.gains.chance < _A_FREAK:
        return None
    verb = "Cash" if study.steps[0].kind is Kind.CASH else "Play"
    first = f"{verb} the {listed(card_name(each.card) for each in study.steps[:place])} first"
    if not (short := whose_short_honour(study, contrast.gains, place)):
        through = Through(study, study.steps[place])
        both = contrast.gains.mostly(lambda lie: lie[through.other_seat] == through.higher)
        words = f"{first}, in case {through.offside} has {notation(through.higher)} doubleton."
        return Point(words, Topic.HURRY) if both and len(through.higher) == 2 else None
    danger, out = short.words, honours(study)
    if place == 1 and _any_bare_honour_matters(study, contrast.gains):
        danger = f"a singleton {'honour' if out[1:] else rank_name(out)}"
    return Point(f"{first}, to guard against {danger}.", Topic.HURRY)


def _any_bare_honour_matters(study: Study, named: Lies) -> bool:
    """Whether another first finesse would lose to one besides these, or they lie on both sides.

    The line must cope with them all.
    """

    def is_bare(lie: Lie) -> bool:
        return any(hand in set(honours(study)) for hand in lie.values())

    start, planned = study.solver.start, study.steps[1].card
    steps = [
        step
        for step in natural_steps(start, False)
        if (step.kind is Kind.FINESSE and step.card > EIGHT)
        or (step.kind is Kind.TOWARDS and start.unseen.levels[step.card] >= start.unseen.levels[planned])
    ]
    others = filter(None, (study.worse(0, [step]) for step in steps))
    bare = (each for other in others for each in other.gains.where(is_bare).members)
    seats = {seat for lie, _ in named.members for seat, hand in lie.items() if len(hand) == 1}
    is_wider = len(seats) > 1 or any(each not in named.members for each in bare)
    return is_wider and study.always_works(is_bare)


def keeping_the_finesse(study: Study, place: int) -> Point | None:
    """Where the other winner is part of the tenace that this step needs."""
    first, step, start = study.steps[0], study.steps[place], study.solver.start
    over = PARTNER[step.leader]
    if place != 1 or step.kind is not Kind.FINESSE or first.card in start.hand(over):
        return None
    others = (s for s in natural_steps(start, False) if s.kind is Kind.CASH and s.leader == over)
    if not (other := study.worse(0, others)):
        return None
    tenace = written(above(ranks_of(start.hand(over)), step.card - 1))
    return Point(
        f"You can cash the {card_name(first.card)} first, but not the {card_name(other.step.card)}: the "
        f"{tenace} must stay over {Through(study, step).onside}.",
        Topic.TENACE,
    )
