"""Everything that declarer can achieve from a position.

A front is the list of results that some line achieves and no other line beats everywhere. Declarer's
choices unite fronts. A defender's choices intersect them, because he knows the line and will pick the
card that is worst for it.
"""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from trainer.bridge.suits.after_show_out import marked_tricks, tricks_when_he_plays_last
from trainer.bridge.suits.cards import EAST, NO_CARD, PARTNER, WEST, Card, Hand, useful_plays
from trainer.bridge.suits.layouts import DefenderPlay, Layouts, Results, Unseen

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

    def __init__(self, layouts: Layouts) -> None:
        self._layouts = layouts
        self._on_lead: dict[tuple[Hand, Hand, Unseen], Front] = {}
        self._fourth_hand: dict[tuple[str, Hand, Hand, Unseen, Card], Front] = {}

    @property
    def size(self) -> int:
        return sum(map(len, self._fourth_hand.values())) + sum(map(len, self._on_lead.values()))

    def on_lead(self, north: Hand, south: Hand, unseen: Unseen) -> Front:
        position = north.translate(unseen.levels), south.translate(unseen.levels), unseen
        front = self._on_lead.get(position)
        if front is None:
            front = self._on_lead[position] = self._try_leads(*position)
        return front

    def second_hand(self, second: str, leader: Hand, partner: Hand, unseen: Unseen, led: Card) -> Front:
        ceiling = self.shows_out(second, unseen, second_hand_void(leader, partner, unseen, led))
        guesses = []
        for card, rest, shift, elsewhere in unseen.plays[second]:
            front = self.third_hand(second, leader, partner, rest, led, card)
            ceiling &= ceiling_of(front) << shift | elsewhere
            if len(front) > 1:
                guesses.append([results << shift | elsewhere for results in front])
        return intersect(ceiling, guesses)

    def third_hand(
        self, second: str, leader: Hand, partner: Hand, unseen: Unseen, led: Card, played: Card
    ) -> Front:
        plays = useful_plays(partner, max(led, played))
        front = []
        for card, rest in plays:
            front += self.fourth_hand(second, leader, rest, unseen, winning_card(led, played, card))
        return undominated(front) if len(plays) > 1 else front

    def fourth_hand(self, second: str, leader: Hand, partner: Hand, unseen: Unseen, winning: Card) -> Front:
        levels = unseen.levels
        position = second, leader.translate(levels), partner.translate(levels), unseen, levels[winning]
        front = self._fourth_hand.get(position)
        if front is None:
            front = self._fourth_hand[position] = intersect(*self.fourth_hand_guesses(*position))
        return front

    def fourth_hand_guesses(
        self, second: str, leader: Hand, partner: Hand, unseen: Unseen, winning: Card
    ) -> tuple[Results, list[Front]]:
        """The ceiling, and the front after each of fourth hand's plays that leaves declarer a choice."""
        fourth = PARTNER[second]
        north, south = (partner, leader) if second == WEST else (leader, partner)
        ceiling = self.shows_out(fourth, unseen, fourth_hand_void(leader, partner, unseen, winning))
        guesses = []
        for play in unseen.plays[fourth]:
            front = self.before_play(self.on_lead(north, south, play.rest), play, winning > play.card)
            if len(front) == 1:
                ceiling &= front[0]
            else:
                ceiling &= ceiling_of(front)
                guesses.append(front)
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

    def _try_leads(self, north: Hand, south: Hand, unseen: Unseen) -> Front:
        all_the_rest = unseen.every_layout * self._layouts.up_to[max(len(north), len(south))]
        if not all_the_rest or not unseen.cards:
            return [all_the_rest]
        front = []
        for second, leader, partner in ((WEST, south, north), (EAST, north, south)):
            if leader:
                for led, rest in reversed(useful_plays(leader, partner[0] if partner else NO_CARD)):
                    front += self.second_hand(second, rest, partner, unseen, led)
                    if front[-1] == all_the_rest:
                        return [all_the_rest]
        return undominated(front)


def winning_card(led: Card, second: Card, third: Card) -> Card:
    """Declarer's card that fourth hand has to beat, or NO_CARD if second hand has beaten both."""
    higher = led if led > third else third
    return higher if higher > second else NO_CARD


def second_hand_void(leader: Hand, partner: Hand, unseen: Unseen, led: Card) -> int:
    """Declarer's tricks, this one included, if second hand shows out."""
    return max(
        [
            tricks_when_he_plays_last(rest, leader, unseen.cards, max(led, card))
            for card, rest in useful_plays(partner, led)
        ]
    )


def fourth_hand_void(leader: Hand, partner: Hand, unseen: Unseen, winning: Card) -> int:
    """Declarer's tricks, this one included, if fourth hand shows out."""
    return (winning != NO_CARD) + marked_tricks(leader, partner, unseen.cards)
