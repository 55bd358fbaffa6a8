"""A plan in the words of a bridge book: prose where that can hold it, else a small indented tree."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trainer.bridge.suits.cards import NEXT_SEAT, PARTNER, SEAT_NAMES, TEN, Card
from trainer.bridge.suits.lines.follower import Follower, Outcomes, outcomes
from trainer.bridge.suits.lines.phrases import (
    DUCK_A_ROUND,
    FROM_THE_TOP,
    ROUNDS,
    TOP_HONOURS,
    card_name,
    cards_in_words,
    in_order_cashed,
    in_turn,
    sentence,
    step_in_words,
    with_crossing,
)
from trainer.bridge.suits.lines.plan import Case, Condition, Plan, Seen
from trainer.bridge.suits.lines.show_outs import ShowOut, show_outs
from trainer.bridge.suits.lines.steps import (
    FINESSES,
    WINNERS,
    Kind,
    all_steps,
    as_played,
    could_finesse,
    is_winner,
)
from trainer.bridge.suits.turn import Turn
from trainer.english import listed

_MOST_CONDITIONS_IN_PROSE = 3
_COVER_IF_YOU_CAN = "cover if you can"
_HOLDS, _LOSES = "if it holds", "if it loses"


class _Fork(NamedTuple):
    condition: str
    reply: str
    """What third hand does, where that is worth saying."""
    rest: _Said | None


class _Said(NamedTuple):
    """A plan with each part in words."""

    step: str
    kind: Kind
    leader: str
    forks: tuple[_Fork, ...]
    then: _Said | None
    goes_on: bool
    """Whether there is still play, from the top, when no fork is taken and there is no `then`.

    After a finesse, only if he might think of taking another.
    """

    def spine(self) -> list[_Said]:
        return [self, *(self.then.spine() if self.then else ())]

    def until_a_fork(self) -> list[_Said]:
        return [self, *(self.then.until_a_fork() if self.then and not self.forks else ())]

    def count_forks(self) -> int:
        rests = [self.then, *(fork.rest for fork in self.forks)]
        return len(self.forks) + sum(rest.count_forks() for rest in rests if rest)


def plan_in_words(follower: Follower, plan: Plan | None) -> str:
    if not follower.need:
        return "There is no trick to be had."
    said = _say(follower, plan, frozenset([follower.solver.start]))
    if said is None:
        return sentence(FROM_THE_TOP)
    if said.count_forks() > _MOST_CONDITIONS_IN_PROSE or not all(
        _fits_a_clause(fork.rest) for each in said.spine() for fork in each.forks
    ):
        return "\n".join(_tree(said))
    remark = "" if said.count_forks() else _show_out(show_outs(follower, plan), said)
    if not remark and _needs_three_top_honours(follower, said):
        return sentence(TOP_HONOURS)
    return " ".join(map(sentence, filter(None, [*_prose(said), remark])))


def _needs_three_top_honours(follower: Follower, said: _Said) -> bool:
    """With AKQ and six cards out, "cash the ace and king" would seem to stop a round too soon."""
    start = follower.solver.start
    winners = sum(is_winner(start, card) for card in start.north + start.south)
    only_cashes = [each.kind for each in said.spine()] == [Kind.CASH] * 2 and not said.count_forks()
    is_long = winners > 2 and len(start.unseen.cards) > 5 and not start.limits.counts_entries
    return only_cashes and is_long and follower.works(None, start)


def _say(follower: Follower, plan: Plan | None, turns: frozenset[Turn]) -> _Said | None:
    return _TrickInWords(follower, plan, turns).said() if plan and turns else None


class _TrickInWords:
    def __init__(self, follower: Follower, plan: Plan, turns: frozenset[Turn]) -> None:
        self._follower, self._plan, self._turns = follower, plan, turns
        self._reached: Outcomes = outcomes(plan, turns)
        self._cards = sorted({card for turn in turns for card in turn.unseen.groups})
        self._second = SEAT_NAMES[NEXT_SEAT[plan.step.leader]]
        self._fourth = SEAT_NAMES[PARTNER[NEXT_SEAT[plan.step.leader]]]

    def said(self) -> _Said:
        plan = self._plan
        usual = [seen for seen in self._reached if not any(case.matches(seen) for case in plan.cases)]
        forks = [
            _Fork(condition, "", said)
            for condition, rest in ((_HOLDS, plan.held), (_LOSES, plan.lost))
            if rest and (said := self._then(rest, [s for s in usual if self._is(condition, s)]))
        ]
        replies = dict(plan.replies)
        for case in plan.cases:
            seconds = self._only_second_hands(case)
            reply = self._reply(seconds)
            if len({replies.get(card) for card in seconds}) == 1 and reply:
                replies = {card: third for card, third in replies.items() if card not in seconds}
            rest = self._then(case.plan, list(filter(case.matches, self._reached)))
            if rest and reply == _COVER_IF_YOU_CAN:
                # Where he could not cover, the higher card is still there.
                rest = rest._replace(step=rest.step.replace("lead towards", "finesse"))
            forks.append(_Fork(self._condition(case), reply, rest))
        left = self._follower.live(turn for seen in usual for turn in self._reached[seen])
        goes_on = any(map(self._tempts_a_finesse, left)) if plan.step.kind in FINESSES else bool(left)
        step = self._step() + self._exceptions(replies)
        return _Said(
            step, plan.step.kind, plan.step.leader, tuple(forks), self._then(plan.then, usual), goes_on
        )

    def _tempts_a_finesse(self, turn: Turn) -> bool:
        """One that would be wrong. A finesse that is free to repeat needs no warning."""
        steps = (step for step in all_steps(turn) if step.kind in (Kind.FINESSE, Kind.RUN))
        return could_finesse(turn) and not self._follower.works(Plan(next(steps)), turn)

    def _is(self, condition: str, seen: Seen) -> bool:
        loses = seen[1] > self._plan.step.card
        return self._plan.by_default(seen) is not None and loses == (condition == _LOSES)

    def _then(self, rest: Plan | None, plays: list[Seen]) -> _Said | None:
        turns = self._follower.live(turn for seen in plays for turn in self._reached[seen])
        return _say(self._follower, rest, turns)

    def _step(self) -> str:
        plan, leader = self._plan, self._plan.step.leader
        words = step_in_words(as_played(plan.step, self._turns))
        if all(turn.limits.costs_an_entry(leader) for turn in self._turns):
            return with_crossing(words, leader, leader == self._follower.solver.conditions.lead)
        if plan.step.kind is Kind.DUCK and not (plan.cases or plan.replies):
            other_way = plan._replace(step=plan.step._replace(leader=PARTNER[leader]))
            if self._follower.works_in(other_way, filter(other_way.step.lead_at, self._turns)):
                return DUCK_A_ROUND
        return words

    def _exceptions(self, replies: dict[Card, Card]) -> str:
        clauses = []
        for third in sorted(set(replies.values())):
            seconds = [card for card in replies if replies[card] == third and card in self._cards]
            if seconds:
                clauses.append(f"{self._reply(seconds)} if {self._plays(self._second, seconds)}")
        return f" (but {'; '.join(clauses)})" if clauses else ""

    def _only_second_hands(self, case: Case) -> list[Card]:
        """The cards that the case looks for, if it asks nothing of fourth hand."""
        if any(condition.fourth for condition in case.conditions):
            return []
        return [card for card in self._cards if any(card in each.second for each in case.conditions)]

    def _reply(self, seconds: list[Card]) -> str:
        """Empty where third hand plays as the step says, or no one phrase fits."""
        plan = self._plan
        played = [
            turn.after(plan.step.lead_at(turn)).after(second)
            for turn in self._turns
            for second in seconds
            if second in turn.unseen.groups
        ]
        special = {second in dict(plan.replies) for second in seconds}
        thirds = {plan.reply(turn) for turn in played}
        covered = {plan.reply(turn) > turn.trick[1] > plan.step.card for turn in played}
        covers = all(covered)
        if len(covered) > 1 and special == {False} and min(seconds) > plan.step.card:
            return _COVER_IF_YOU_CAN
        if not played or len(special) > 1 or not (covers or True in special):
            return ""
        if len(thirds) > 1:
            return "cover it" if False in special else ""
        (third,) = thirds
        if all(third == turn.legal_cards()[0] and third < turn.trick[1] for turn in played):
            return "play low"
        if covers and all(is_winner(turn, third) for turn in played):
            return f"win with the {card_name(third)}"
        return f"{'cover with' if covers and not plan.step.lead else 'play'} the {card_name(third)}"

    def _condition(self, case: Case) -> str:
        seconds, fourths = (
            [
                card
                for card in self._cards
                if any(card in each[side] and not each[1 - side] for each in case[0])
            ]
            for side in (0, 1)
        )
        if seconds and seconds == fourths:
            tests = [self._plays("either defender", seconds)]
        else:
            tests = [
                self._plays(*pair) for pair in ((self._second, seconds), (self._fourth, fourths)) if pair[1]
            ]
        pairs = [each for each in case.conditions if each.second and each.fourth]
        tests += [self._both(each) for each in pairs if any(map(each.matches, self._reached))]
        return "if " + ", or ".join(tests)

    def _both(self, condition: Condition) -> str:
        seconds, fourths = ([card for card in self._cards if card in cards] for cards in condition)
        tried = self._plan.step.card
        if seconds == [c for c in self._cards if c < tried] and fourths[0] > tried and not self._plan.replies:
            return f"it loses to {self._named(fourths)}"
        return f"{self._plays(self._second, seconds)} and {self._plays(self._fourth, fourths)}"

    def _plays(self, who: str, cards: list[Card]) -> str:
        step = self._plan.step
        above = [card for card in self._cards if card > step.card]
        if who == self._second and step.kind is Kind.RUN and cards == above:
            return f"{who} covers"
        falls = cards[0] >= TEN - 1 and cards[-1] < step.card and (step.lead or who != self._second)
        return f"{who} {'drops' if falls else 'plays'} {self._named(cards)}"

    def _named(self, cards: list[Card]) -> str:
        return cards_in_words(self._follower.solver.layouts, cards, self._cards)


def _fits_a_clause(said: _Said | None) -> bool:
    """A side branch may fork once more, at its end, in brackets."""
    if said is None:
        return True
    last = said.until_a_fork()[-1]
    if not last.forks:
        return True
    rest = last.forks[0].rest
    return len(last.forks) == 1 and not last.then and not (rest and rest.count_forks())


def _prose(said: _Said) -> Iterator[str]:
    spine = said.spine()
    forking = [each for each in spine if each.forks]
    if len(forking) == 1 and forking[0].kind in WINNERS and len(forking[0].forks) == 1:
        # What falls under a winner is told in the order of play.
        (fork,), cashed = forking[0].forks, said.until_a_fork()
        otherwise = _steps(forking[0].then) if forking[0].goes_on else ""
        yield in_turn([each.step for each in cashed])
        clause = _clause(fork, _on_round([len(cashed) - 1], cashed))
        yield f"{clause}; otherwise {otherwise}" if otherwise else clause
        return
    if fall := _fall_under_either(said):
        yield in_turn([each.step for each in spine[:2]])
        yield f"{_clause(fall)}; otherwise {_steps(spine[1].then)}"
        return
    last, steps = spine[-1], [each.step for each in spine]
    has_a_fate = any(fork.condition in (_HOLDS, _LOSES) for fork in last.forks)
    stops_short = len(spine) == 1 and last.goes_on and not has_a_fate
    main = in_turn(steps + [FROM_THE_TOP] * stops_short)
    if len(spine) > 1 and all(each.kind is Kind.CASH for each in spine) and said.leader != last.leader:
        main = in_order_cashed(main)
    fates = [_clause(fork) for fork in last.forks if fork.condition in (_HOLDS, _LOSES)]
    yield from [main, "; ".join(fates)] if len(fates) > 1 else ["; ".join([main, *fates])]
    for number, each in enumerate(spine):
        for fork in each.forks:
            if fork.condition not in (_HOLDS, _LOSES):
                yield _clause(
                    fork, _on_round([number], spine, always=bool(fates) or stops_short), after=each.step
                )


def _fall_under_either(said: _Said) -> _Fork | None:
    """One fork for two, where a card that falls under either of two winners changes the third round."""
    second = said.then
    if not second or not len(said.forks) == len(second.forks) == 1 or said.count_forks() > 2:
        return None
    (early,), (late,) = said.forks, second.forks
    carries_on = early.rest and (early.rest.step, early.rest.then) == (second.step, late.rest)
    if carries_on and early.condition == late.condition and late.condition.count(" drops ") == 1:
        return late._replace(condition=late.condition.replace(" drops ", " has dropped "))
    return None


def _on_round(numbers: Sequence[int], spine: list[_Said], always: bool = False) -> str:
    return (
        f" on the {listed((ROUNDS[number] for number in numbers), 'or')} round"
        if len(spine) > 1 or always
        else ""
    )


def _clause(fork: _Fork, when: str = "", after: str = "") -> str:
    """`after` is the step that the fork hangs on, where the fork is a sentence of its own."""
    action = _action(fork)
    if fork.rest and (forks := fork.rest.until_a_fork()[-1].forks):
        action += f" ({_clause(forks[0])})"
    elif after and fork.rest and not fork.reply and not fork.rest.then:
        action += " again" if fork.rest.step == after and fork.rest.kind is Kind.TOWARDS else " next"
    return f"{fork.condition}{when}, {action}"


def _action(fork: _Fork) -> str:
    return _steps(fork.rest, fork.reply)


def _steps(said: _Said | None, reply: str = "") -> str:
    steps = [each.step for each in said.until_a_fork()] if said else [FROM_THE_TOP]
    return in_turn([reply, *steps] if reply else steps)


def _tree(said: _Said) -> Iterator[str]:
    yield sentence(_steps(said))
    yield from _branches(said, 1)


def _branches(said: _Said | None, depth: int) -> Iterator[str]:
    if said is None:
        return
    last = said.until_a_fork()[-1]
    # A named card overrides "holds" and "loses", so it is read first.
    forks = sorted(last.forks, key=lambda fork: fork.condition in (_HOLDS, _LOSES))
    for fork in (*forks, *([_Fork("otherwise", "", last.then)] if last.then else ())):
        yield "    " * depth + sentence(f"{fork.condition}: {_action(fork)}")
        yield from _branches(fork.rest, depth + 1)


def _show_out(found: list[ShowOut], said: _Said) -> str:
    if not found:
        return ""
    first = found[0]
    if first.step.kind is Kind.TOWARDS and first.step.card < TEN:
        return ""
    are_finesses = all(each.step.kind is not Kind.TOWARDS for each in found)
    if are_finesses and any(each.seat != first.seat for each in found) and not first.reply:
        return "if either defender shows out, take the marked finesse"
    actions = list(filter(None, [first.reply, step_in_words(first.step)]))
    is_unclear = not first.reply and said.spine()[first.rounds[-1]].kind in FINESSES
    when = _on_round(first.rounds, said.spine())
    return f"if {SEAT_NAMES[first.seat]} shows out{when}, {in_turn(actions)}{' next' * is_unclear}"
