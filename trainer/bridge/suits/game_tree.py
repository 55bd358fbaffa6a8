"""What declarer can still achieve from any turn, with tricks and layouts counted from the start."""

from trainer.bridge.suits.after_show_out import limited_tricks, top_tricks
from trainer.bridge.suits.cards import NO_CARD, PARTNER, WEST, Card, hand_of
from trainer.bridge.suits.conditions import NO_CONDITIONS, Conditions
from trainer.bridge.suits.fronts import Front, Fronts, achieves, ceiling_of
from trainer.bridge.suits.holding import Holding
from trainer.bridge.suits.layouts import Layouts, Results
from trainer.bridge.suits.limits import FREE, that_matter
from trainer.bridge.suits.search import Budget
from trainer.bridge.suits.tree import Branch, Option, Tree
from trainer.bridge.suits.turn import Turn


class Prospects:
    def __init__(self, holding: Holding, conditions: Conditions = NO_CONDITIONS) -> None:
        conditions.check(holding)
        self.holding = holding
        self.conditions = conditions
        self.budget = Budget()
        self.layouts = Layouts(holding, conditions)
        self.fronts = Fronts(self.layouts, self.budget.check)
        north, south = hand_of(holding.north), hand_of(holding.south)
        self.start = Turn(north, south, self.layouts.missing, limits=conditions.limits)
        self._branches: dict[Turn, Branch] = {}
        self._options: dict[Turn, Option] = {}
        self._trees: dict[Turn, Tree] = {}

    def wanted(self, target: int | None) -> Results:
        """The bits of a line's results that count towards the goal."""
        return self.layouts.possible if target is None else self.layouts.trick(target)

    def choices(self, turn: Turn) -> list[Card]:
        """Declarer's cards that are worth trying: the lowest of any equals, and none wasted under another.

        With limits, a card played under another may unblock the suit or keep the danger hand out.
        """
        limits = turn.limits
        if turn.trick:
            wastes = limits.may_need_any_card(turn.leader)
            return _different_cards(turn, turn.seat, NO_CARD if wastes else max(turn.trick))
        wastes = limits.counts_entries or bool(limits.danger)
        return [
            card
            for seat in turn.leaders
            for card in _different_cards(
                turn, seat, NO_CARD if wastes else min(turn.hand(PARTNER[seat]), default=NO_CARD)
            )
        ]

    def tree(self, turn: Turn) -> Tree:
        """Every line from a defender's turn."""
        if turn not in self._trees:
            self._trees[turn] = Tree.of([self.branch(turn.after(card)) for card in turn.legal_cards()])
        return self._trees[turn]

    def branch(self, turn: Turn) -> Branch:
        """Every line from one of declarer's turns, other than the first lead."""
        if turn not in self._branches:
            if self._is_first_trick(turn) and not turn.void:
                # Multiplied out, the fronts of the first trick are far larger than all the others together.
                options = [self._option(turn.after(card)) for card in self.choices(turn)]
            else:
                front = self._from_start(turn, self.front(turn))
                options = [Option(ceiling_of(front), [front])]
            self._branches[turn] = options
        return self._branches[turn]

    def can_achieve(self, turn: Turn, results: Results) -> bool:
        """Whether some line from here does at least this well in every layout that fits the cards seen."""
        need = self.fitting(turn, results)
        if not need:
            return True
        if turn.void or not self._is_first_trick(turn):
            return achieves(self.front(turn), self.still_needed(turn, need))
        if len(turn.trick) == 3:
            return self._option(turn).achieves(need)
        if turn.is_declarers:
            return any(self.can_achieve(turn.after(card), need) for card in self.choices(turn))
        return all(any(option.achieves(need) for option in branch) for branch in self.tree(turn).branches)

    def most_keeping(self, turn: Turn, need: Results) -> Results:
        """Results from one of declarer's turns that include what is needed, and all they can besides."""
        if self._is_first_trick(turn) and not turn.void:
            return need
        (option,) = self.branch(turn)
        need = self.fitting(turn, need)
        return max((results for results in option.fronts[0] if results & need == need), key=int.bit_count)

    def fitting(self, turn: Turn, results: Results) -> Results:
        """The part of these results that is in layouts which fit the cards seen."""
        return results & turn.layouts * self.layouts.one_layout

    def ceiling(self, turn: Turn) -> Results:
        """What declarer could take from one of his turns on if he saw the cards."""
        ceilings = [self.tree(turn.after(card)).ceiling for card in self.choices(turn)]
        return self.fitting(turn, ceiling_of(ceilings))

    def is_settled(self, turn: Turn, target: int | None) -> bool:
        """Between tricks, after the first: whether playing from the top does as well as anything could."""
        possible = ceiling_of(self.front(turn)) & self.still_needed(turn, self.wanted(target))
        return not possible >> sure_tricks(turn) * self.layouts.count

    def still_needed(self, turn: Turn, results: Results) -> Results:
        """These results in terms of the cards still unplayed, as `Fronts` counts them."""
        return self.fitting(turn, results) >> turn.west_played + turn.won * self.layouts.count

    def _is_first_trick(self, turn: Turn) -> bool:
        return len(self.start.unseen.cards) - len(turn.unseen.cards) == len(turn.trick) // 2

    def _option(self, turn: Turn) -> Option:
        """Every line from fourth hand's turn."""
        if turn not in self._options:
            winning, limits = turn.limits.after_third_hand(turn.leader, *turn.trick)
            ceiling, guesses = self.fronts.fourth_hand_guesses(*turn.sides, turn.unseen, limits, winning)
            fronts = [self._from_start(turn, front) for front in guesses]
            self._options[turn] = Option(self._from_start(turn, [ceiling])[0], fronts)
        return self._options[turn]

    def _from_start(self, turn: Turn, front: Front) -> Front:
        """Add the tricks already won. Layouts that do not fit the cards seen set no limit."""
        layouts = self.layouts
        shift = turn.west_played + turn.won * layouts.count
        given = self.start.unseen.every_trick ^ turn.layouts * (layouts.one_layout ^ layouts.up_to[turn.won])
        return [results << shift | given for results in front]

    def front(self, turn: Turn) -> Front:
        """In terms of the cards still unplayed. At the first trick it can be too large to list."""
        if turn.void:
            tricks = self.tricks_when_marked(turn) - turn.won
            return [self.layouts.up_to[tricks] << turn.unseen.void_layout[turn.void]]
        match turn.trick:
            case (led,):
                return self.fronts.second_hand(*turn.sides, turn.unseen, turn.limits, led)
            case (led, second):
                return self.fronts.third_hand(*turn.sides, turn.unseen, turn.limits, led, second)
            case (led, second, third):
                winning, limits = turn.limits.after_third_hand(turn.leader, led, second, third)
                return self.fronts.fourth_hand(*turn.sides, turn.unseen, limits, winning)
        return self.fronts.on_lead(*turn.position)

    def tricks_when_marked(self, turn: Turn) -> int:
        """Declarer's tricks in all, with best play by both sides after a defender has shown out."""
        if not turn.trick:
            before, after = (turn.north, turn.south) if turn.void == WEST else (turn.south, turn.north)
            return turn.won + limited_tricks(
                before, after, turn.unseen.cards, PARTNER[turn.void], turn.limits
            )
        choose = max if turn.is_declarers else min
        return choose(self.tricks_when_marked(turn.after(card)) for card in turn.legal_cards())


def sure_tricks(turn: Turn) -> int:
    """Between tricks, what needs no more thought: top tricks, and with limits only one hand's winners."""
    if that_matter(turn.limits, len(turn.north), len(turn.south)) is FREE:
        return top_tricks(turn.north, turn.south, turn.unseen.cards)
    sure = 0
    for seat in turn.leaders:
        hand, others = turn.hand(seat), (turn.hand(PARTNER[seat]), turn.unseen.cards)
        top = max(b"".join(others), default=NO_CARD)
        winners = sum(card > top for card in hand)
        sure = max(sure, len(hand) if winners >= max(map(len, others)) else winners)
    return sure


def _different_cards(turn: Turn, seat: str, to_beat: Card) -> list[Card]:
    hand, levels = turn.hand(seat), turn.unseen.levels
    if turn.limits.counts_entries and hand:
        return [card for card in hand if card == hand[0] or to_beat < card == turn.equals(card)[0]]
    second = max(turn.trick[1:], default=NO_CARD)
    cards = [hand[0] if hand else NO_CARD]
    for card in hand:
        # Second hand's card is no longer unseen, but for this trick it still parts declarer's cards.
        differs = levels[card] > levels[cards[-1]] or cards[-1] < second < card
        if card > to_beat and differs:
            cards.append(card)
    return cards
