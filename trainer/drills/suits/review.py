"""The explanation of a suit played card by card: the card that cost and why, and the part of luck."""

from itertools import takewhile

from trainer.bridge.suits.cards import NO_CARD, PARTNER, SEAT_NAMES, TEN, Card, card_of, rank_of
from trainer.bridge.suits.classes.when import ANY_LAYOUT
from trainer.bridge.suits.holding import in_order, local_ranks, rank_name
from trainer.bridge.suits.lines.line import Line
from trainer.bridge.suits.lines.phrases import ROUNDS, card_name, step_in_words, with_crossing
from trainer.bridge.suits.lines.plan import Plan
from trainer.bridge.suits.lines.steps import EIGHT, WINNERS, Kind, Step, is_honour, is_winner, step_for
from trainer.drills.suits.answer_key import Candidate
from trainer.drills.suits.card_play import CardPlay, Decision
from trainer.drills.suits.explain import background, for_goal, tempting_line, why_it_works
from trainer.english import listed
from trainer.explain.figures import Explanation, Paragraph, PlayedCard, Section, Table, winner
from trainer.explain.suits.comparison import Comparison, Contender
from trainer.explain.suits.reasons import where_it_gains


def explain_play(attempt: CardPlay, language: str, names_the_goal: bool = False) -> Explanation:
    """The goal is named where the verdict gives a line for each of two."""
    key, best = attempt.key, attempt.nearest_best()
    contenders = [best.named("Best")]

    def of_this_goal(*sentences: str) -> str:
        text = " ".join(filter(None, sentences))
        return for_goal(key, text) if names_the_goal else text

    if attempt.cost:
        contenders.append(your_line(attempt))
        reason = of_this_goal(card_that_cost(attempt), _luck_in_error(attempt))
        why = [Paragraph(of_this_goal(why_it_works(key, best, "The best line", _as_a_line(attempt))))]
    else:
        contenders += [rival.named("Other") for rival in key.lines[1:2]]
        own_way = _own_way(attempt, best)
        idea = why_it_works(key, best, "The line given" if own_way else "The line")
        reason = of_this_goal(own_way, idea, _bad_luck(attempt))
        # A line that begins like the rival can still be best. Faulting the rival would seem to fault you.
        fits_rival = any(_reads_as_played(attempt, rival) for rival in key.lines[1:2])
        why = [] if own_way or fits_rival else tempting_line(key, names_the_goal)
    comparison = Comparison(attempt.solver, key.goal, contenders, language, key.suit)
    sections = (
        Section("Why", (*why, *background(key, best, names_the_goal))),
        Section("Your cards", (_prices(attempt, language), *_missed_chances(attempt)), detail=True),
        comparison.all_layouts(),
        comparison.replay((in_order(attempt.west), in_order(attempt.east))),
    )
    sections_said = tuple(section for section in sections if section.figures)
    return Explanation(reason, sections_said, attempt.diagram(all_hands=True))


def _own_way(attempt: CardPlay, best: Candidate) -> str:
    """Where you left the line at no cost."""
    if (decision := _departure(attempt, best)) is None:
        return ""
    turn = decision.before.turn
    if turn.trick and (not turn.trick[1] or is_honour(attempt.solver.layouts, turn.trick[1])):
        return ""  # Second hand's card had changed the trick.
    playing = f"{_playing(decision, decision.card)} on the {_round(decision)} round"
    if decision.round > 1:
        playing = f"given the cards seen, {playing}"
    return f"{_capital(playing)} cost nothing, but the line given is the one to learn."


def _departure(attempt: CardPlay, best: Candidate) -> Decision | None:
    """Leading low to a winner is cashing it, and a round is ducked from either hand."""
    if decision := attempt.departure(best):
        trick = attempt.cards[4 * (decision.round - 1) :][:4]
        for step in best.line.steps[decision.round - 1 :][:1]:
            if step.kind is Kind.DUCK or (
                step.kind in WINNERS and _is_the_same_winner(decision, step, trick)
            ):
                return None
    return decision


def _is_the_same_winner(decision: Decision, step: Step, trick: list[Card]) -> bool:
    turn, top = decision.before.turn, max(trick[::2])
    return is_winner(turn, top) and (top != trick[0] or (top in turn.north) == (step.card in turn.north))


def _reads_as_played(attempt: CardPlay, line: Candidate) -> bool:
    """Whether its steps name your cards. A defender's card can make a worse line's next step right."""
    return all(
        step.card in attempt.cards[start : start + 4]
        for step, start in zip(line.line.steps, range(0, len(attempt.cards), 4), strict=False)
    )


def your_line(attempt: CardPlay) -> Contender:
    """Your cards, and the best play against whatever else the defenders might have done."""
    chosen = {decision.before.turn: decision.card for decision in attempt.decisions}
    return Contender("Yours", attempt.play.nearest(attempt.nearest_best().line.results), chosen=chosen)


def _as_a_line(attempt: CardPlay) -> Line | None:
    """Your tricks up to the first that cost. None if a defender's honour had changed one of them."""
    last = next(decision for decision in attempt.decisions if decision.cost).round
    plan = None
    for lead in reversed([each for each in attempt.decisions if each.round <= last and not each.place % 4]):
        led, second, third = attempt.cards[lead.place :][:3]
        if not second or is_honour(attempt.solver.layouts, second):
            return None
        plan = Plan(step_for(lead.before.turn, led, third), then=plan)
    return Line(your_line(attempt).results, plan, "")


def card_that_cost(attempt: CardPlay) -> str:
    decision, *later = (decision for decision in attempt.decisions if decision.cost)
    seen, better = _what_was_seen(attempt, decision), _better_play(decision, attempt)
    correction = f"{seen}: {better}." if seen else f"{_capital(better)} instead."
    if departure := _earlier_departure(attempt, decision):
        start = _capital(_playing(departure, departure.card))
        correction = f"{start} was as good as the line given, but only if you then {better}."
    sentences = [
        f"{_capital(_playing(decision, decision.card))} on the {_round(decision)} round was the mistake.",
        correction,
        _what_it_gains(attempt, decision),
    ]
    if later:
        more = attempt.key.goal.loss(float(sum(each.cost for each in later)))
        sentences.append(f"Later cards cost {more} more.")
    return " ".join(filter(None, sentences))


def _earlier_departure(attempt: CardPlay, decision: Decision) -> Decision | None:
    """Where you left the line at no cost, if the right card is therefore not the one that it names."""
    best, turn, advice = attempt.nearest_best(), decision.before.turn, attempt.advice(decision)
    departure = attempt.departure(best)
    if not departure or departure.place >= decision.place:
        return None
    for step in best.line.steps[decision.round - 1 :][:1]:
        if step.kind is Kind.DUCK and advice.card < max(turn.trick, default=NO_CARD):
            return None
        if step.card == (advice.step.card if advice.step else advice.card):
            return None
    return departure if departure.round == decision.round else _departure(attempt, best)


def _what_it_gains(attempt: CardPlay, decision: Decision) -> str:
    """True of the better card and of the line given, where these differ.

    A card's price allows for changing the whole line to suit it, even in layouts now ruled out, and is for
    the very spot cards seen. A player thinks only of what is still possible, so where that is not the same
    the two cards are compared from here on, and no chances are given.
    """
    solver, turn, advice = attempt.solver, decision.before.turn, attempt.advice(decision)
    layouts, wanted = solver.layouts, solver.wanted(attempt.key.goal.target)
    given, best = attempt.nearest_best().line.results & wanted, advice.results
    yours, among = decision.before.after(decision.card).nearest(best), ANY_LAYOUT
    spots_differ = sum(not is_honour(layouts, group.card) for group in layouts.groups) > 1
    fails_to_cover = bool(turn.trick) and max(turn.trick[0], decision.card) < turn.trick[1] < advice.card
    is_narrowed = spots_differ and turn.unseen is not solver.start.unseen
    at_most = best
    if fails_to_cover or is_narrowed or solver.fitting(turn, best ^ yours) != best ^ yours:
        among, here = turn.layouts, solver.fitting(turn, wanted)
        yours = solver.best_in_order(solver.tree(turn.after(decision.card)), here, here, best)
        at_most = solver.best_in_order(solver.tree(turn.after(advice.card)), here, best, yours)
    gains = where_it_gains(layouts, best & given, yours, among)
    losses = "" if fails_to_cover else where_it_gains(layouts, yours, at_most | given, among)
    words = gains and f"That gains {gains}.{f' Your play gains {losses}.' * bool(losses)}"
    if among == ANY_LAYOUT or decision.round == 1:
        return words
    spots = " The cost counts only deals with the spot cards that you saw." * is_narrowed
    return (_with_the_cards_seen(words, attempt, decision) + spots).lstrip()


def _with_the_cards_seen(words: str, attempt: CardPlay, decision: Decision) -> str:
    """Once West has dropped the jack, he cannot have "a singleton queen or jack"."""
    for card in (card for trick in attempt.tricks()[: decision.round - 1] for card in trick[1::2]):
        if card.rank:
            equals = listed(map(rank_name, attempt.solver.layouts.group_of(card_of(card.rank)).ranks), "or")
            has = f"{SEAT_NAMES[card.seat]} has a singleton"
            words = words.replace(f"{has} {equals}", f"{has} {rank_name(card.rank)}")
    return words


def _what_was_seen(attempt: CardPlay, decision: Decision) -> str:
    """The defender's play that should have guided the card."""
    turn, layouts = decision.before.turn, attempt.solver.layouts
    tricks = attempt.tricks()[: decision.round]
    second = tricks[-1][1] if turn.trick else None
    if second and second.rank and is_honour(layouts, turn.trick[1]):
        return _played(second)
    if turn.void and turn.unseen.cards:
        return f"{SEAT_NAMES[turn.void]} had shown out, so {SEAT_NAMES[PARTNER[turn.void]]} held the rest"
    if tricks[:-1] and attempt.advice(decision).is_exception:
        last = tricks[-2]
        for card in last[1::2]:
            if (
                card.rank
                and card != winner(last)
                and is_honour(layouts, layouts.group_of(card_of(card.rank)).card)
            ):
                return f"{SEAT_NAMES[card.seat]}'s {rank_name(card.rank)} had fallen"
    return _played(second) if second else ""


def _played(card: PlayedCard) -> str:
    if card.rank is None:
        return ""
    what = f"the {rank_name(card.rank)}" if card_of(card.rank) >= TEN else "low"
    return f"{SEAT_NAMES[card.seat]} played {what}"


def _better_play(decision: Decision, attempt: CardPlay) -> str:
    turn, advice = decision.before.turn, attempt.advice(decision)
    card, name = advice.card, card_name(advice.card)
    if advice.step:
        words, leader = step_in_words(advice.step), advice.step.leader
        is_an_honour_led = decision.card > EIGHT and advice.step.kind in (Kind.FINESSE, Kind.TOWARDS)
        is_alike = advice.step.card == decision.card or turn.seat_of(decision.card) == leader
        if (is_an_honour_led and is_alike) or advice.step.kind is Kind.TO_WINNER:
            words = f"lead low from {SEAT_NAMES[leader]} to the {card_name(advice.step.card)}"
        return with_crossing(words, leader, False) if turn.limits.costs_an_entry(leader) else words
    if not turn.trick:
        return f"lead {SEAT_NAMES[turn.seat_of(card)]}'s {name}"
    led, second = turn.trick
    if card < max(led, second):
        if card == turn.legal_cards()[0]:
            if led > second and is_winner(turn, led):
                return f"let the {card_name(led)} hold"
            if led > second and led >= EIGHT:
                return f"let the {card_name(led)} run"
            return "duck" if turn.legal_cards()[-1] > second > 0 else f"play low from {SEAT_NAMES[turn.seat]}"
        return f"{'unblock' if turn.limits.counts_entries else 'play'} the {name}"
    if turn.limits.counts_entries and card > led > second and led >= TEN:
        return f"overtake with the {name}"
    if second > max(led, decision.card) and is_honour(attempt.solver.layouts, second):
        return f"{'win' if is_winner(turn, card) else 'cover'} it with the {name}"
    is_finesse = card < turn.legal_cards()[-1] and not is_winner(turn, card) and second
    if is_finesse and card >= EIGHT:
        return f"finesse the {name}"
    return f"{'go up with' if card > decision.card and card >= TEN and second else 'play'} the {name}"


def _luck_in_error(attempt: CardPlay) -> str:
    yours, best = attempt.outcome, _best_outcome(attempt)
    if yours > best:
        return "You were lucky: this time your way did better."
    if yours < best:
        return ""
    if attempt.key.goal.target and not yours:
        return "This time the best line would have failed too."
    return "You were lucky: this time it cost nothing."


def _bad_luck(attempt: CardPlay) -> str:
    if not attempt.key.goal.target or attempt.outcome:
        return ""
    if _best_outcome(attempt):
        return "You were unlucky: the line given is no better, but it would have worked this time."
    return "You were unlucky: this time the cards lay wrong."


def _best_outcome(attempt: CardPlay) -> int:
    """Of the line given, on the cards dealt and against best defence."""
    results = attempt.nearest_best().line.results & attempt.solver.wanted(attempt.key.goal.target)
    return attempt.solver.layouts.tricks(results, attempt.layout)


def _missed_chances(attempt: CardPlay) -> list[Paragraph]:
    """Cards that cost nothing only because a better defence would have beaten every line."""
    return [
        Paragraph(
            f"On the {_round(decision)} round a defender's error gave you a chance: "
            f"{_playing(decision, safe)} was right however the cards lay, and "
            f"{_playing(decision, decision.card)} was not. It is not charged, because your line would have "
            "lost those layouts to best defence.",
            warning=True,
        )
        for decision in takewhile(lambda decision: not decision.cost, attempt.decisions)
        if (safe := decision.before.card_without_risk(decision.card))
    ][:1]


def _prices(attempt: CardPlay, language: str) -> Table:
    goal = attempt.key.goal

    def card(decision: Decision, card: Card) -> str:
        return f"{SEAT_NAMES[decision.before.turn.seat_of(card)]} {local_ranks(rank_of(card), language)}"

    def price(cost: float) -> str:
        return goal.loss(cost).removesuffix(" tricks") if cost else "–"

    rows = tuple(
        (
            str(decision.round),
            card(decision, decision.card),
            card(decision, attempt.advice(decision).card) if decision.cost else "–",
            price(float(decision.cost)),
            price(float(decision.cost / decision.before.chance_of_cards_seen)),
        )
        for decision in attempt.decisions
    )
    unit = "tricks" if goal.target is None else "chance of success"
    note = f"Costs are in {unit}. They add up to your line's loss, whichever way the cards lay this time."
    headers: tuple[str, ...] = "Trick", "You", "Better", "Cost"
    if any(row[-1] != row[-2] for row in rows):
        headers += ("Here",)
        note += ' "Here" counts only the layouts that fitted the cards you had seen.'
    marked = tuple(row for row, decision in enumerate(attempt.decisions) if decision.cost)
    return Table("", headers, tuple(row[: len(headers)] for row in rows), marked, note)


def _round(decision: Decision) -> str:
    return ROUNDS[decision.round - 1]


def _playing(decision: Decision, card: Card) -> str:
    turn = decision.before.turn
    if turn.trick and card > turn.trick[0] > turn.trick[1] and is_winner(turn, turn.trick[0]):
        return f"overtaking with the {card_name(card)}"
    seat = turn.seat_of(card)
    is_low = card < EIGHT + 1 and turn.hand(seat)[0] in turn.equals(card) and not is_winner(turn, card)
    if (
        turn.trick
        and turn.trick[0] > max(turn.trick[1], card, EIGHT - 1)
        and not is_winner(turn, turn.trick[0])
    ):
        return f"letting the {card_name(turn.trick[0])} run"
    if turn.trick:
        is_finesse = all(turn.trick) and max(*turn.trick, EIGHT) < card and not is_winner(turn, card)
        if is_finesse and turn.hand(seat)[-1] not in turn.equals(card):
            return f"finessing the {card_name(card)}"
        return "playing low" if is_low and card < max(turn.trick) else f"playing the {card_name(card)}"
    if is_low:
        return f"leading low from {SEAT_NAMES[seat]}"
    return f"{'cashing' if is_winner(turn, card) else 'leading'} the {card_name(card)}"


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
