"""Everything that declarer can achieve from a position.

A front is the list of results that some line achieves and no other line beats everywhere. Declarer's
choices unite fronts. A defender's choices intersect them, because he knows the line and will pick the
card that is worst for it.
"""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import or_

from trainer.bridge.suits.after_show_out import lead_up_to, limited_tricks, third_hand_plays
from trainer.bridge.suits.cards import (
    EAST,
    NEXT_SEAT,
    NO_CARD,
    NORTH,
    PARTNER,
    SOUTH,
    WEST,
    Card,
    Hand,
    levelled_in_order,
    plays_from,
    useful_plays,
)
from trainer.bridge.suits.layouts import DefenderPlay, Layouts, Results, Unseen
from trainer.bridge.suits.limits import FREE, Limits, that_matter

Front = list[Results]


def undominated(candidates: Iterable[Results]) -> Front:
    front: Front = []
    # Whatever dominates a result is the larger number, so it has been seen already.
    for results in sorted(set(candidates), reverse=True):
        for better in front:
            if better | results == better:
                break
        else:
            front.append(results)
    return front


def ceiling_of(front: Front) -> Results:
    """What declarer would get if he could choose his line after seeing the cards."""
    return reduce(or_, front)


def achieves(front: Front, need: Results) -> bool:
    return any(need & results == need for results in front)


def intersect(ceiling: Results, fronts: list[Front], most: int | None = None) -> Front:
    """The front of choosing one line from each of these, none of which can rise above the ceiling.

    With `most`, only so many lines are kept. Each can be played, but the best may not be among them.
    """
    combined = [ceiling]
    for front in sorted(fronts, key=len):
        candidates = []
        for so_far in combined:
            both = [so_far & results for results in front]
            if so_far in both:
                candidates.append(so_far)
            else:
                candidates += both
        if candidates != combined:
            combined = undominated(candidates)
        if most and len(combined) > most:
            combined = sorted(combined, key=int.bit_count)[-most:]
    return combined


class Fronts:
    """The fronts of one holding, remembered. Tricks and layouts count only the cards still unplayed.

    Within a trick, `leader` and `partner` are declarer's hands, and `second` is the seat after the leader.
    """

    def __init__(self, layouts: Layouts, check_time: Callable[[], None]) -> None:
        self._layouts = layouts
        self._check_time = check_time
        self._on_lead: dict[tuple[Hand, Hand, Unseen, Limits], Front] = {}
        self._fourth_hand: dict[tuple[str, Hand, Hand, Unseen, Limits, Card], Front] = {}

    @property
    def size(self) -> int:
        return sum(map(len, self._fourth_hand.values())) + sum(map(len, self._on_lead.values()))

    def on_lead(self, north: Hand, south: Hand, unseen: Unseen, limits: Limits = FREE) -> Front:
        if limits is FREE:
            position = north.translate(unseen.levels), south.translate(unseen.levels), unseen, limits
        else:
            position = _simplest(north, south, unseen, limits)
        front = self._on_lead.get(position)
        if front is None:
            front = self._on_lead[position] = self._try_leads(*position)
        return front

    def second_hand(
        self, second: str, leader: Hand, partner: Hand, unseen: Unseen, limits: Limits, led: Card
    ) -> Front:
        tricks = lead_up_to(partner, leader, unseen.cards, PARTNER[second], limits, led)
        ceiling = self.shows_out(second, unseen, tricks)
        guesses = []
        for card, rest, shift, elsewhere in unseen.plays[second]:
            front = self.third_hand(second, leader, partner, rest, limits, led, card)
            if len(front) == 1:
                ceiling &= front[0] << shift | elsewhere
            else:
                ceiling &= ceiling_of(front) << shift | elsewhere
                guesses.append([results << shift | elsewhere for results in front])
        return intersect(ceiling, guesses) if guesses else [ceiling]

    def third_hand(
        self,
        second: str,
        leader: Hand,
        partner: Hand,
        unseen: Unseen,
        limits: Limits,
        led: Card,
        played: Card,
    ) -> Front:
        front = []
        if limits is FREE:
            plays = useful_plays(partner, led if led > played else played)
            for card, rest in plays:
                front += self.fourth_hand(second, leader, rest, unseen, FREE, winning_card(led, played, card))
        else:
            seat = PARTNER[NEXT_SEAT[second]]
            plays = third_hand_plays(partner, max(led, played), seat, limits)
            for card, rest in plays:
                winning, so_far = limits.after_third_hand(seat, led, played, card)
                front += self.fourth_hand(second, leader, rest, unseen, so_far, winning)
        return undominated(front) if len(plays) > 1 else front

    def fourth_hand(
        self, second: str, leader: Hand, partner: Hand, unseen: Unseen, limits: Limits, winning: Card
    ) -> Front:
        levels = unseen.levels
        if limits is FREE:
            leader, partner = leader.translate(levels), partner.translate(levels)
        elif second == WEST:
            partner, leader, _, limits = _simplest(partner, leader, unseen, limits)
        else:
            leader, partner, _, limits = _simplest(leader, partner, unseen, limits)
        position = second, leader, partner, unseen, limits, levels[winning]
        front = self._fourth_hand.get(position)
        if front is None:
            front = self._fourth_hand[position] = intersect(*self.fourth_hand_guesses(*position))
        return front

    def fourth_hand_guesses(
        self, second: str, leader: Hand, partner: Hand, unseen: Unseen, limits: Limits, winning: Card
    ) -> tuple[Results, list[Front]]:
        """The ceiling, and the front after each of fourth hand's plays that leaves declarer a choice."""
        fourth = PARTNER[second]
        north, south = (partner, leader) if second == WEST else (leader, partner)
        is_ours, held, lost = True, limits, limits
        if limits is not FREE:
            (is_ours, held), lost = limits.unless_beaten(), limits.after_trick(fourth)
        tricks = limited_tricks(leader, partner, unseen.cards, second, held if winning else lost)
        ceiling = self.shows_out(fourth, unseen, tricks + (is_ours and winning != NO_CARD))
        guesses = []
        for card, rest, shift, elsewhere in unseen.plays[fourth]:
            front = self.on_lead(north, south, rest, held if winning > card else lost)
            if winning > card and is_ours:
                elsewhere |= rest.every_layout << shift
                shift += self._layouts.count
            if len(front) == 1:
                ceiling &= front[0] << shift | elsewhere
            else:
                ceiling &= ceiling_of(front) << shift | elsewhere
                guesses.append([results << shift | elsewhere for results in front])
        return ceiling, guesses

    def before_play(self, front: Front, play: DefenderPlay, trick_won: bool = False) -> Front:
        """The front after a defender's play, as seen before it."""
        _, rest, shift, elsewhere = play
        if trick_won:
            elsewhere |= rest.every_layout << shift
            shift += self._layouts.count
        return [results << shift | elsewhere for results in front]

    def shows_out(self, seat: str, unseen: Unseen, tricks: int) -> Results:
        """So many tricks in the one layout where this defender is void, and no limit in the others."""
        up_to = self._layouts.up_to
        return unseen.every_trick ^ (up_to[-1] ^ up_to[tricks]) << unseen.void_layout[seat]

    def _try_leads(self, north: Hand, south: Hand, unseen: Unseen, limits: Limits) -> Front:
        up_to = self._layouts.up_to
        all_the_rest = unseen.every_layout * up_to[max(len(north), len(south))]
        if not all_the_rest or (limits is FREE and not unseen.cards):
            return [all_the_rest]
        if not unseen.cards:
            # The defenders have no card left, but the suit may be blocked.
            return [up_to[limited_tricks(south, north, b"", WEST, limits)]]
        if limits is not FREE:
            self._check_time()
        front = []
        for seat, second, leader, partner in ((SOUTH, WEST, south, north), (NORTH, EAST, north, south)):
            if leader and (limits is FREE or limits.reaches(seat)):
                paid = limits.after_lead(seat)
                for led, rest in reversed(_leads(leader, partner, limits)):
                    front += self.second_hand(second, rest, partner, unseen, paid, led)
                    if front[-1] == all_the_rest:
                        return [all_the_rest]
        return undominated(front) or [0]


def _simplest(north: Hand, south: Hand, unseen: Unseen, limits: Limits) -> tuple[Hand, Hand, Unseen, Limits]:
    """The one position that stands for all those which play alike."""
    limits = that_matter(limits, len(north), len(south))
    if limits.counts_entries:
        return *levelled_in_order(north, south, unseen.levels), unseen, limits
    return north.translate(unseen.levels), south.translate(unseen.levels), unseen, limits


def _leads(leader: Hand, partner: Hand, limits: Limits) -> tuple[tuple[Card, Hand], ...]:
    if limits is not FREE and (limits.counts_entries or limits.danger):
        return plays_from(leader)
    return useful_plays(leader, partner[0] if partner else NO_CARD)


def winning_card(led: Card, second: Card, third: Card) -> Card:
    """Declarer's card that fourth hand has to beat, or NO_CARD if second hand has beaten both."""
    higher = led if led > third else third
    return higher if higher > second else NO_CARD
