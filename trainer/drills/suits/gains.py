"""Why a card was a mistake: its fault, where the better play gains, and where that loses."""

from functools import cached_property

from trainer.bridge.suits.cards import EAST, NO_CARD, PARTNER, SEAT_NAMES, WEST, Card, card_of
from trainer.bridge.suits.classes.vocabulary import NUMBERS
from trainer.bridge.suits.classes.when import ANY_LAYOUT, layouts_gained
from trainer.bridge.suits.holding import in_order, rank_name
from trainer.bridge.suits.layouts import Results
from trainer.bridge.suits.lines.parting import Parting
from trainer.bridge.suits.lines.phrases import card_name
from trainer.bridge.suits.lines.steps import (
    EIGHT,
    LOW,
    Kind,
    Step,
    has_unequal_spots,
    is_honour,
    is_winner,
    only_honour_opposite,
    step_for,
)
from trainer.bridge.suits.turn import Turn
from trainer.drills.suits.card_play import CardPlay, Decision
from trainer.english import listed
from trainer.explain.suits.faults.fault import fault_of
from trainer.explain.suits.ideas.point import Point
from trainer.explain.suits.reasons import gains_after, in_brief, ledger, onside, where_it_gains


class Gains:
    """Of the mistake from `first` to `last`. True of the better card and of the line given.

    A card's price allows for changing the whole line to suit it, even in layouts now ruled out, and is for
    the very spot cards seen. A player thinks only of what is still possible, so where that is not the same
    the two plays are compared from here on, and no chances are given.
    """

    def __init__(self, attempt: CardPlay, first: Decision, last: Decision, is_of_entries: bool) -> None:
        self._is_of_entries = is_of_entries
        """Then no fault in the suit itself is the reason."""
        solver, turn, advice = attempt.solver, last.before.turn, attempt.advice(first)
        layouts, wanted = solver.layouts, solver.wanted(attempt.key.goal.target)
        self._attempt, self._first, self._advice = attempt, first, advice
        self._given, best = attempt.nearest_best().line.results & wanted, advice.results
        self._whole = yours = _your_results(attempt, last, best)
        if not best & self._given & ~yours:
            self._given = best  # After an equally good start, it is that line's twin which you have left.
        self._best = best & self._given
        self._among, self._at_most = ANY_LAYOUT, best | self._given
        self._fails_to_cover = (
            bool(turn.trick) and max(turn.trick[0], last.card) < turn.trick[1] < advice.card
        )
        has_seen_cards = (last if last.cost else first).before.turn.unseen is not solver.start.unseen
        differs_elsewhere = (
            solver.fitting((first if first.cost else last).before.turn, best ^ yours) != best ^ yours
        )
        is_from_here = (
            self._fails_to_cover or (has_unequal_spots(layouts) and has_seen_cards) or differs_elsewhere
        )
        self._could_win = False
        """Whether your card would have won against a defence that was not the best."""
        yours_here = solver.fitting(turn, yours)
        if is_from_here or has_seen_cards:
            here, after = solver.fitting(turn, wanted), solver.tree(first.before.turn.after(advice.card))
            yours_here = solver.best_in_order(solver.tree(turn.after(last.card)), here, here, best)
            at_most = solver.best_in_order(after, here, best, yours_here) | self._given
            self._could_win = bool(layouts_gained(layouts, yours_here, at_most) & turn.layouts)
            if is_from_here:
                self._among, yours, self._at_most = turn.layouts, yours_here, at_most
        self._yours = yours
        self._is_hopeless = bool(attempt.key.goal.target) and not self._whole
        self._right, self._taken = advice.step, attempt.step_taken(first)
        if self._taken and first.before.turn.trick:
            self._right = step_for(
                attempt.lead_of(first).before.turn, first.before.turn.trick[0], advice.card
            )

    @cached_property
    def fault(self) -> Point | None:
        parting = None if self._is_of_entries else self._parting()
        return fault_of(parting) if parting else None

    def why(self, entry_fault: str) -> list[str]:
        """The play's fault; or else that it is hopeless."""
        # One supposed holding would suggest that the play works against others.
        fault = None if self._is_hopeless and self.fault and self.fault.about else self.fault
        said = [entry_fault] if entry_fault else [fault.words] if fault else []
        return said or ([_hopeless(self._attempt)] if self._is_hopeless else self._of_third_hand())

    def _of_third_hand(self) -> list[str]:
        """For a card that could not win the trick."""
        card, trick = self._first.card, self._first.before.turn.trick
        if self._fails_to_cover:
            return [self._of_a_card_not_covered()]
        if trick and max(self._advice.card, EIGHT) < card < trick[0]:
            return [f"That throws it away under your own {card_name(trick[0])}, and you may need it later."]
        return []

    def _of_a_card_not_covered(self) -> str:
        first, better = self._first, self._advice.card
        second, turn = self._attempt.tricks()[first.round - 1][1], first.before.turn
        left = f"That leaves {SEAT_NAMES[second.seat]}'s {rank_name(second.rank or '')} to win the trick"
        if turn.trick and is_winner(turn, better):
            return f"{left}, when you could have captured it."
        return f"{left} cheaply."

    def _parting(self) -> Parting | None:
        attempt, first, advice = self._attempt, self._first, self._advice
        turn, right, wrong = attempt.lead_of(first).before.turn, self._right, self._taken
        gained, lost = self._best & ~self._yours, self._yours & self._whole & ~self._at_most
        if self._among != ANY_LAYOUT:
            gained, lost = (each & self._among * attempt.solver.layouts.one_layout for each in (gained, lost))
        if not wrong and (trick := first.before.turn.trick):
            right, wrong = (step_for(turn, trick[0], card) for card in (advice.card, first.card))
            gained, lost = (attempt.solver.fitting(first.before.turn, each) for each in (gained, lost))
            if not trick[1] or trick[1] > min(right.card, wrong.card):
                return None  # Second hand's card is the whole reason.
        wrong = wrong or _as_played(turn, first.card)
        if turn.void or not right:
            return None
        # A lead that cost nothing may have left the line, and the right card be the line's all the same.
        taught = attempt.nearest_best().line.plan
        parts = list(taught.main_line())[first.round - 1 :][:1] if taught else []
        plan = advice.plan or next((part for part in parts if part.step.card == right.card), None)
        gone = "".join(card.rank or "" for trick in attempt.tricks()[: first.round - 1] for card in trick)
        hands = (WEST, attempt.west), (EAST, attempt.east)
        dealt = {seat: in_order("".join(set(hand) - set(gone))) for seat, hand in hands}
        solver, target = attempt.solver, attempt.key.goal.target
        second = attempt.tricks()[first.round - 1][1].rank if first.before.turn.trick else ""
        played = attempt.cards[4 * (first.round - 1) :][:4:2]
        seen = gone, dealt, not self._taken, second or "", played
        return Parting(solver, target, turn, right, wrong, gained, lost, plan, *seen)

    @property
    def _leads_the_honour(self) -> bool:
        """That itself never gains on leading towards it, so any gain would be that of a later guess."""
        right, taken = self._right, self._taken
        return bool(
            right
            and taken
            and (right.kind, taken.kind) == (Kind.TOWARDS, Kind.FORCE)
            and right.card == taken.card
        )

    def ledger(self) -> str:
        attempt, among, first = self._attempt, self._among, self._first
        layouts, yours = attempt.solver.layouts, self._yours & self._whole
        # Nobody weighs the layouts for a cover, or for a duck that was never a plan.
        is_no_plan = first.before.turn.trick or attempt.key.goal.target == attempt.key.holding.rounds
        is_a_duck = is_no_plan and self._taken and self._taken.card <= EIGHT and self.fault
        if self._fails_to_cover or (is_a_duck and not attempt.key.conditions.limits.counts_entries):
            return ""
        if self._is_hopeless or (self._leads_the_honour and layouts_gained(layouts, yours, self._at_most)):
            return ""
        if among == ANY_LAYOUT and (
            brief := in_brief(self.fault, layouts, self._best, yours, ("That", "Your play"))
        ):
            return brief
        about = onside(self._right, self._taken)
        pairs = (self._best, self._yours), (yours, self._at_most)
        won, lost = (layouts.value(layouts_gained(layouts, *pair) & among) for pair in pairs)
        adds_up = won - lost == attempt.cost and not has_unequal_spots(layouts)
        if among == ANY_LAYOUT:
            gains = gains_after(self.fault, layouts, *pairs[0], about)
        else:
            gains = where_it_gains(
                layouts, *pairs[0], among, (self.fault and self.fault.about) or about, adds_up
            )
        losses = where_it_gains(layouts, *pairs[1], among, onside(self._taken, self._right), adds_up)
        # After a low lead and a surprise from second hand, there is no telling what you had meant.
        turn = first.before.turn
        is_known = (
            self._taken
            or turn.trick
            or first.card > EIGHT
            or only_honour_opposite(turn, turn.seat_of(first.card))
        )
        losses = losses if is_known or among == ANY_LAYOUT else ""
        # An honour that was led and covered may have been meant to run, which wins elsewhere.
        may_have_run = (
            not (self._taken or turn.trick) and first.card > EIGHT and not is_winner(turn, first.card)
        )
        ever_loses = may_have_run or self._could_win or layouts_gained(layouts, yours, self._at_most) & among
        # The cost also counts layouts that the cards seen rule out.
        is_narrowed = layouts_gained(layouts, self._best, self._whole) & ~among
        subject = "Given the cards seen, that" if is_narrowed else "That"
        if among == ANY_LAYOUT and _has_seen_one_of_equals(attempt, first):
            subject = "Over all deals, that"
        if self.fault and self.fault.names_every_loss and among == ANY_LAYOUT:
            subject = "It"
        said = ledger((subject, "Your play"), gains, losses, bool(ever_loses))
        return said if among == ANY_LAYOUT else _with_the_cards_seen(said, attempt, first)


def _has_seen_one_of_equals(attempt: CardPlay, decision: Decision) -> bool:
    """Once the queen has gone, "West has Kx or Qx" is true only of the deals before it did."""
    layouts = attempt.solver.layouts
    played = [card for trick in attempt.tricks() for card in trick][1 : decision.place : 2]
    groups = (layouts.group_of(card_of(card.rank)) for card in played if card.rank)
    return any(len(group.ranks) > 1 and is_honour(layouts, group.card) for group in groups)


def _as_played(turn: Turn, led: Card) -> Step:
    """After a surprise from second hand. A low card may show only the direction."""
    seat = turn.seat_of(led)
    if led > EIGHT:
        return step_for(turn, led, min(turn.hand(PARTNER[seat]), default=NO_CARD))
    honour = only_honour_opposite(turn, seat)
    return step_for(turn, led, honour) if honour else Step(Kind.LEAD_LOW, seat, LOW, LOW)


def _hopeless(attempt: CardPlay) -> str:
    goal, key = attempt.key.goal, attempt.key
    spare = key.holding.rounds - (goal.target or 0)
    if not key.conditions.limits.is_free:
        return f"Your play cannot make {goal.title}."
    if not spare:
        return "You cannot afford a loser, and your play makes one certain."
    return (
        f"You can afford only {NUMBERS[spare]} loser{'s' * (spare > 1)}, and your play makes another certain."
    )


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
