"""Why a finesse is taken, or a lead made towards an honour: what it plays for, and why with that card."""

from trainer.bridge.suits.cards import SEAT_NAMES, TEN, card_of
from trainer.bridge.suits.classes.vocabulary import NUMBERS
from trainer.bridge.suits.lines.classify import is_safety_play
from trainer.bridge.suits.lines.contrast import Lie, Study
from trainer.bridge.suits.lines.follower import Follower, loudness, outcomes
from trainer.bridge.suits.lines.phrases import ROUNDS, card_name, in_ing, step_in_words
from trainer.bridge.suits.lines.plan import Fate, Plan
from trainer.bridge.suits.lines.steps import (
    FINESSES,
    WINNERS,
    Kind,
    Step,
    all_steps,
    natural_steps,
)
from trainer.bridge.suits.turn import Turn
from trainer.explain.suits.ideas.holdings import (
    Through,
    above,
    all_of,
    any_of,
    honours,
    is_a_bad_break,
    marked,
    short_honour,
)
from trainer.explain.suits.ideas.point import Point
from trainer.explain.suits.ideas.winners import missing_only_the_queen

_NEARLY_ALWAYS = 0.9
_USUALLY = 0.6
_SELDOM = 0.35
_SAFETY_PLAY = 0.8
_WORTH_A_THOUGHT = 0.05
_FROM_THE_TOP = (*WINNERS, Kind.FORCE, Kind.DUCK)


class Finesse:
    """The first step of a line that is not a winner."""

    def __init__(self, study: Study, place: int, turn: Turn) -> None:
        self._study = study
        self._place = place
        self._turn = turn
        self._step = step = study.steps[place]
        self._next = next(iter(study.steps[place + 1 :]), None)
        assert study.line.plan
        self._plan = list(study.line.plan.main_line())[place]
        self._through = Through(study, step)
        self._name = card_name(step.card)
        self._natural = natural_steps(turn, False)
        self._cashing = study.worse(place, (each for each in self._natural if each.kind is Kind.CASH))

    def purposes(self) -> list[Point]:
        """Each way of putting what it plays for, the best first."""
        if known := self._marked_onside():
            return [known]
        found = (
            self._lower_card_first(),
            self._two_chances(),
            self._twice(),
            self._as_a_safety_play(),
            self._keeping_a_winner_back(),
            self._rather_than_the_drop(),
            self._then_the_drop(),
            self._in_case(),
            self._against_length(),
            self._towards_two_honours(),
            self._playing_for(),
            self._towards_an_honour(),
            self._through_a_short_honour(),
        )
        return [point for point in found if point]

    def choice_of_card(self) -> Point | None:
        return self._low_rather_than_an_honour() or self._running() or self._higher_card_first()

    @property
    def leads_to_another_play(self) -> bool:
        """Whether the next step needs a reason of its own."""
        return bool(self._next and self._next.kind in FINESSES and not self._is_repeated)

    def _others(self, *kinds: Kind) -> list[Step]:
        """From the same hand."""
        return [step for step in self._natural if step.kind in kinds and step.leader == self._step.leader]

    def _is_equal(self, step: Step) -> bool:
        levels = self._study.solver.start.unseen.levels
        return levels[step.card] == levels[self._step.card]

    @property
    def _is_repeated(self) -> bool:
        step = self._next
        return bool(
            step and step.kind in FINESSES and step.leader == self._step.leader and self._is_equal(step)
        )

    @property
    def _play(self) -> str:
        return f"on the {ROUNDS[self._place]} round " * bool(self._place) + step_in_words(self._step)

    def _marked_onside(self) -> Point | None:
        through = self._through
        if not set(through.against) <= set(marked(self._study, through.seat)):
            return None
        known = all_of(marked(self._study, through.seat))
        return Point(f"{through.onside} is marked with {known}, so {self._play}.", _FROM_THE_TOP)

    def _lower_card_first(self) -> Point | None:
        study, through = self._study, self._through
        later = [plan.step.card for plan in study.line.plan.parts()] if study.line.plan else []
        higher = (s for s in self._others(Kind.FINESSE, Kind.TOWARDS) if s.card > card_of(through.against[0]))
        contrast, claim = study.worse(self._place, higher), through.has_all(through.against)
        if not (contrast and contrast.step.card in later and contrast.gains.mostly(claim)):
            return None
        other, top = card_name(contrast.step.card), above(through.higher, contrast.step.card)
        if len(through.against) > 2 or not top or top + through.against != through.higher:
            return None
        return Point(
            f"Try the {self._name} before the {other}. If {through.onside} has {all_of(through.against)}, "
            f"the {self._name} will win or force out {any_of(top)}, and you keep the {other} for the next "
            "round.",
            claim=claim,
            covers_the_next=True,
        )

    def _two_chances(self) -> Point | None:
        study, first, step = self._study, self._through, self._next
        if not study.target or not step or step.kind not in FINESSES or study.works.chance > _NEARLY_ALWAYS:
            return None
        second = Through(study, step)
        if first.against == second.against or len(first.against + second.against) > 2:
            return None
        claims = [each.has_all(each.against) for each in (first, second)]
        if not all(
            study.works.where(c).chance >= _NEARLY_ALWAYS * study.every_lie.where(c).chance for c in claims
        ):
            return None
        neither = [
            lies.where(lambda lie: not any(c(lie) for c in claims)) for lies in (study.works, study.every_lie)
        ]
        if self._plan.held or neither[0].chance > _SELDOM * neither[1].chance:
            return None
        who = "he" if first.seat == second.seat else second.onside
        return Point(
            f"This gives you two chances: {first.onside} may have {all_of(first.against)}, and if not, "
            f"{who} may have {all_of(second.against)}.",
            claim=lambda lie: any(claim(lie) for claim in claims),
            covers_the_next=True,
        )

    def _twice(self) -> Point | None:
        study, through, cashing = self._study, self._through, self._cashing
        if not self._is_repeated or self._step.kind is Kind.TOWARDS:
            return None
        turn, claim = study.turn_before(self._place + 1), through.has_any(through.higher)
        cashes = [step for step in natural_steps(turn, False) if step.kind is Kind.CASH] if turn else []
        drop = study.worse(self._place + 1, cashes)
        if len(through.higher) == 2 and not self._plan.held and drop and drop.gains.mostly(claim):
            return Point(
                f"Finesse twice, playing {through.onside} for at least one of "
                f"{all_of(through.higher).removeprefix('both ')}. If the first finesse loses, the second is "
                "still a better chance than the drop.",
                _FROM_THE_TOP,
                claim,
            )
        held, leader = cashing and through.holding_in(cashing.gains), self._step.leader
        if not (cashing and held) or self._place or len(self._turn.hand(leader)) != 2:
            return None
        return Point(
            f"Play {through.onside} for {held.words}, and do not cash the {card_name(cashing.step.card)} "
            f"first: you may need both of {SEAT_NAMES[leader]}'s cards to finesse twice.",
            _FROM_THE_TOP,
            held.claim,
        )

    def _as_a_safety_play(self) -> Point | None:
        study, cashing, through = self._study, self._cashing, self._through
        if not (cashing and study.target and is_safety_play(study.solver, study.target)):
            return None
        only = f"You need only {NUMBERS[study.target]} trick{'s' * (study.target > 1)}, so {self._play}"
        if cashing.gains.mostly(through.is_long) and study.works.chance > _USUALLY:
            return Point(
                f"{only}, as a guard against length with {through.onside}.", _FROM_THE_TOP, through.is_long
            )
        out = len(study.solver.holding.missing)
        if "shows out" not in study.line.words or not cashing.gains.mostly(_is_a_singleton):
            return None
        return Point(f"{only}, as a guard against a {out - 1}-1 break.", _FROM_THE_TOP, _is_a_singleton)

    def _keeping_a_winner_back(self) -> Point | None:
        study, cashing, through = self._study, self._cashing, self._through

        def is_long_offside(lie: Lie) -> bool:
            return len(lie[through.seat]) < 2

        if not (cashing and study.target and cashing.gains.mostly(is_long_offside)):
            return None
        if len(study.works.where(_is_a_good_break).members) < len(
            study.every_lie.where(_is_a_good_break).members
        ):
            return None
        return Point(
            f"Only a bad break can hurt, so keep the {card_name(cashing.step.card)} back and "
            f"{self._play}: that guards against length with {through.offside}.",
            _FROM_THE_TOP,
            is_long_offside,
        )

    def _against_length(self) -> Point | None:
        """Where cashing would do on a good break, and the finesse gives up no extra trick."""
        study, cashing, through = self._study, self._cashing, self._through
        if not (cashing and study.target and study.target < study.solver.holding.rounds):
            return None
        if not cashing.gains.mostly(through.is_long):
            return None
        held = through.holding_in(cashing.gains)
        what = f"length with {held.words}" if held and len(through.higher) < 3 else "the length"
        return Point(
            f"{_capital(self._play)}, in case {through.onside} has {what}.", _FROM_THE_TOP, through.is_long
        )

    def _rather_than_the_drop(self) -> Point | None:
        through, cashing, study = self._through, self._cashing, self._study
        held = cashing and through.holding_in(cashing.gains)
        if not (cashing and held) or " or " in held.words or self._step.kind is Kind.TOWARDS:
            return None
        could_drop = cashing.losses.mostly(
            lambda lie: bool(set(lie[through.other_seat]) & set(through.higher))
        )
        if not could_drop or cashing.losses.chance < _WORTH_A_THOUGHT:
            return None
        words = f"Playing {through.onside} for {held.words} is a better chance than the drop."
        if missing_only_the_queen(study, held=8):
            words = "Eight ever, nine never: with five cards out the queen is unlikely to drop, so finesse."
        return Point(words, _FROM_THE_TOP, held.claim)

    def _then_the_drop(self) -> Point | None:
        through, cashing = self._through, self._cashing
        if not cashing or self._next or self._place or len(through.higher) != 2:
            return None
        doubletons = cashing.gains.where(lambda lie: len(lie[through.seat]) == 2)
        short = short_honour(self._study, doubletons, through.seat, through.higher, 2)
        if (
            not short
            or doubletons.chance < _USUALLY * cashing.gains.chance
            or self._step.kind is Kind.TOWARDS
        ):
            return None
        return Point(
            f"Finesse first and cash the {card_name(cashing.step.card)} next: that catches {short.words} "
            f"with {through.onside}.",
            claim=short.claim,
        )

    def _in_case(self) -> Point | None:
        """After the winners."""
        through = self._through
        leads = (each for each in all_steps(self._turn) if each.kind in (Kind.CASH, Kind.FORCE))
        if not self._place or not (contrast := self._study.worse(self._place, leads)):
            return None
        held = through.holding_in(contrast.gains)
        if not held or " or " in held.words:
            return None
        return Point(
            f"{_capital(self._play)}, in case {through.onside} has {held.words}.", _FROM_THE_TOP, held.claim
        )

    def _playing_for(self) -> Point | None:
        through, study = self._through, self._study
        lies = study.works if study.target else self._cashing and self._cashing.gains
        held = through.holding_in(lies) if lies else None
        if not held or " or " in held.words:
            return None
        words = f"Your best chance is to find {through.onside} with {held.words}, so lead through him."
        if not study.target:
            words = f"Lead through {through.onside}: that can gain a trick when he has {held.words}."
        return Point(words, claim=held.claim)

    def _towards_two_honours(self) -> Point | None:
        step, through = self._step, self._through
        if step.kind is not Kind.TOWARDS or not self._is_repeated or self._place:
            return None
        other_way = (
            each for each in self._natural if each.kind is Kind.TOWARDS and each.leader != step.leader
        )
        contrast = self._study.worse(0, other_way)
        short = contrast and short_honour(self._study, contrast.gains, through.seat, through.higher, 2)
        if not short:
            return None
        return Point(
            f"Lead twice towards the hand with two honours: {short.words} with {through.onside} then falls "
            "on small cards.",
            claim=short.claim,
        )

    def _towards_an_honour(self) -> Point | None:
        step, through = self._step, self._through
        if step.kind is not Kind.TOWARDS or through.against != through.higher or self._place:
            return None
        leading = (each for each in all_steps(self._turn) if each.lead > each.third and self._is_equal(each))
        contrast, claim = self._study.worse(0, leading), through.has_any(through.higher)
        if not contrast or not contrast.gains.mostly(claim):
            return None
        return Point(
            f"Lead up to the {self._name}, so that {through.onside} has to play before you do: "
            f"if he goes up with {any_of(through.higher)}, it takes only small cards.",
            (Kind.FORCE, Kind.DUCK),
            claim,
        )

    def _through_a_short_honour(self) -> Point | None:
        step, through = self._step, self._through
        if step.kind is not Kind.TOWARDS or through.against != through.higher or self._place:
            return None
        others = (each for each in self._natural if each.kind in (Kind.FINESSE, Kind.RUN))
        contrast = self._study.worse(0, others)
        short = contrast and short_honour(self._study, contrast.gains, through.seat, through.higher, 2)
        return short and Point(
            f"Lead towards the {self._name} first: {short.words} with {through.onside} then falls on "
            "small cards.",
            FINESSES,
            short.claim,
        )

    def _low_rather_than_an_honour(self) -> Point | None:
        through = self._through
        runs = filter(self._is_equal, self._others(Kind.RUN)) if self._step.kind is Kind.FINESSE else ()
        contrast = self._study.worse(self._place, runs)
        short = contrast and short_honour(self._study, contrast.gains, through.seat, through.against, 2)
        if not (contrast and short) or len(through.against) > 1:
            return None
        wasted = f"the {card_name(contrast.step.card)} would be wasted on {short.words} with {through.onside}"
        runs_it_next = bool(self._next and self._is_equal(self._next))
        return Point(f"Lead a low card: {wasted}.", (Kind.RUN,), short.claim, covers_the_next=runs_it_next)

    def _running(self) -> Point | None:
        study, through = self._study, self._through
        contrast = study.worse(self._place, self._others(Kind.FINESSE) if self._step.kind is Kind.RUN else ())
        if not contrast:
            return None
        groups = study.solver.layouts.groups
        lower = "".join(group.ranks for group in groups if TEN - 1 <= group.card < self._step.card)
        if short := short_honour(study, contrast.gains, through.other_seat, lower, 2):
            words = f"Leading the {self._name} may also pin {short.words} with {through.offside}."
            return Point(words, FINESSES, short.claim)
        if not (self._is_equal(contrast.step) and contrast.gains.mostly(through.is_long)):
            return None
        return Point(
            f"Lead the {self._name} rather than a low card: that keeps the {card_name(contrast.step.card)} "
            f"over {through.onside}, in case he has the length.",
            FINESSES,
            through.is_long,
        )

    def _higher_card_first(self) -> Point | None:
        study, through = self._study, self._through
        lower = (
            s
            for s in self._others(Kind.FINESSE, Kind.RUN)
            if s.card < self._step.card and not self._is_equal(s)
        )
        if self._step.kind is Kind.RUN or not (contrast := study.worse(self._place, lower)):
            return None
        # An honour that the winners would have dropped is no longer a danger.
        gains = contrast.gains.where(lambda lie: len(lie[through.other_seat]) > self._place)
        short = short_honour(study, gains, through.other_seat, Through(study, contrast.step).against, 2)
        return short and Point(
            f"Try the {self._name} first: {in_ing(contrast.step)} could lose to {short.words} with "
            f"{through.offside}.",
            FINESSES,
            short.claim,
            covers_the_next=bool(self._next and self._next.card == contrast.step.card),
        )

    def next_round(self) -> Point | None:
        """The choice that this step leaves: another finesse, or the drop."""
        study, step, place = self._study, self._next, self._place + 1
        if not (step and self.leads_to_another_play):
            return self._the_drop_next()
        if not (turn := study.turn_before(place)):
            return None
        through, levels = Through(study, step), turn.unseen.levels
        others = (
            each for each in all_steps(turn) if each.card >= TEN and levels[each.card] > levels[step.card]
        )
        if not (contrast := study.worse(place, others)):
            return None
        claim = through.has_all(through.against)
        words = f"After that, play {through.onside} for {all_of(through.against)}."
        if study.target and study.works.chance > _SAFETY_PLAY and contrast.gains.mostly(through.is_long):
            claim = through.is_long
            words = f"Then {step_in_words(step)}, as a guard against length with {through.onside}."
        elif len(through.against) > 1 or not contrast.gains.mostly(claim):
            return None
        return Point(words, claim=claim, from_place=place, covers_the_next=True)

    def _the_drop_next(self) -> Point | None:
        study, plan, through = self._study, self._plan, self._through
        if plan.then or plan.lost or self._step.kind is not Kind.TOWARDS:
            return None
        reached = outcomes(plan, [self._turn])
        lost = [seen for seen in reached if plan.fate(seen) is Fate.LOSES and plan.after(seen) == [None]]
        if not lost:
            return None
        (turn,), follower = reached[min(lost, key=loudness)], Follower(study.solver, study.line.results)
        tries = [
            step for step in natural_steps(turn, False) if step.kind is Kind.FINESSE and step.card >= TEN
        ]
        if not tries or any(follower.works(Plan(step), turn) for step in tries):
            return None
        when = f"If the {self._name} loses" if plan.held else "After that"
        words = f"{when}, play for the drop rather than finesse the {card_name(tries[0].card)}"

        def could_duck(lie: Lie) -> bool:
            hand = lie[through.other_seat]
            return len(hand) == 2 and hand[0] == through.higher == "A" and hand[1] not in honours(study)

        if (
            plan.held
            and study.every_lie.where(could_duck).members
            and not study.works.where(could_duck).members
        ):
            words += f": holding Ax, a good {through.offside} would have ducked"
        return Point(f"{words}.", (Kind.FINESSE,))


def _is_a_good_break(lie: Lie) -> bool:
    return not is_a_bad_break(lie)


def _is_a_singleton(lie: Lie) -> bool:
    return min(map(len, lie.values())) == 1


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
