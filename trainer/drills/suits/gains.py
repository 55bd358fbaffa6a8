"""Where the better play gains on a mistake, and where the mistake gains."""

from trainer.bridge.suits.cards import SEAT_NAMES, TEN, card_of
from trainer.bridge.suits.classes.when import ANY_LAYOUT, layouts_gained
from trainer.bridge.suits.holding import rank_name
from trainer.bridge.suits.layouts import Results
from trainer.bridge.suits.lines.phrases import card_name
from trainer.bridge.suits.lines.steps import EIGHT, is_honour, is_winner, step_for
from trainer.drills.suits.card_play import CardPlay, Decision
from trainer.english import listed
from trainer.explain.suits.reasons import ELSEWHERE, onside, where_it_gains


def what_it_gains(attempt: CardPlay, first: Decision, last: Decision, subject: str) -> list[str]:
    """Of the mistake from `first` to `last`. True of the better card and of the line given.

    A card's price allows for changing the whole line to suit it, even in layouts now ruled out, and is for
    the very spot cards seen. A player thinks only of what is still possible, so where that is not the same
    the two plays are compared from here on, and no chances are given.
    """
    solver, turn, advice = attempt.solver, last.before.turn, attempt.advice(first)
    layouts, goal = solver.layouts, attempt.key.goal
    wanted = solver.wanted(goal.target)
    given, best = attempt.nearest_best().line.results & wanted, advice.results
    yours, among, at_most = _your_results(attempt, last, best), ANY_LAYOUT, best
    as_a_whole = yours
    if goal.target and not yours:
        return [f"your play cannot make {goal.title}"]
    if goal.target and not solver.fitting(turn, solver.tree(turn.after(last.card)).ceiling & wanted):
        return [f"against the cards already played, your play cannot make {goal.title}"]
    if _is_unsupported(first) and not yours & ~best:
        return [f"the {card_name(first.card)} has no support, so leading it wastes an honour and cannot gain"]
    spots_differ = sum(not is_honour(layouts, group.card) for group in layouts.groups) > 1
    fails_to_cover = bool(turn.trick) and max(turn.trick[0], last.card) < turn.trick[1] < advice.card
    is_narrowed = (
        spots_differ and (last if last.cost else first).before.turn.unseen is not solver.start.unseen
    )
    if fails_to_cover or is_narrowed or solver.fitting(first.before.turn, best ^ yours) != best ^ yours:
        among, here = turn.layouts, solver.fitting(turn, wanted)
        yours = solver.best_in_order(solver.tree(turn.after(last.card)), here, here, best)
        at_most = solver.best_in_order(solver.tree(first.before.turn.after(advice.card)), here, best, yours)
    right, taken = advice.step, attempt.step_taken(first)
    if taken and first.before.turn.trick:
        right = step_for(attempt.lead_of(first).before.turn, first.before.turn.trick[0], advice.card)
    gains = where_it_gains(layouts, best & given, yours, among, onside(right, taken))
    losses = where_it_gains(layouts, yours & as_a_whole, at_most | given, among, onside(taken, right))
    # After a low lead and a surprise from second hand, there is no telling what you had meant.
    is_known = not fails_to_cover and (taken or turn.trick or first.card > EIGHT)
    if not (losses and is_known):
        has_some = not fails_to_cover and layouts_gained(layouts, yours & as_a_whole, at_most | given) & among
        losses = ELSEWHERE if has_some else ""
    if layouts_gained(layouts, best & given, as_a_whole) & ~among:
        subject = f"given the cards seen, {subject}"  # The cost also counts layouts that they rule out.
    said = [f"{subject} gains {gains}", *[f"your play gains {losses}"] * bool(losses)]
    said = said if among == ANY_LAYOUT else [_with_the_cards_seen(words, attempt, first) for words in said]
    return said if gains else []


def _is_unsupported(decision: Decision) -> bool:
    """Of an honour that is led: it is no winner, and neither hand has its equal."""
    turn, card = decision.before.turn, decision.card
    is_alone = turn.stands_alone(card)
    return not turn.trick and card >= TEN and is_alone and not is_winner(turn, card) and turn.limits.is_free


def _your_results(attempt: CardPlay, last: Decision, best: Results) -> Results:
    """Of two equally good ways to go on after this card, yours is the one that you took."""
    slips = (each.before for each in attempt.decisions if each.cost and each.place > last.place)
    return next(slips, attempt.play).nearest(best)


def _with_the_cards_seen(words: str, attempt: CardPlay, decision: Decision) -> str:
    """Once West has dropped the jack, he cannot have "a singleton queen or jack"."""
    for card in (card for trick in attempt.tricks()[: decision.round - 1] for card in trick[1::2]):
        if card.rank:
            equals = listed(map(rank_name, attempt.solver.layouts.group_of(card_of(card.rank)).ranks), "or")
            has = f"{SEAT_NAMES[card.seat]} has a singleton"
            words = words.replace(f"{has} {equals}", f"{has} {rank_name(card.rank)}")
    return words
