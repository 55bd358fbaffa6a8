"""Restricted choice: why the line finesses once one of two equal honours has fallen."""

from trainer.bridge.suits.cards import PARTNER, ranks_of
from trainer.bridge.suits.lines.classify import falling_pair
from trainer.bridge.suits.lines.contrast import Study
from trainer.bridge.suits.lines.phrases import card_name
from trainer.bridge.suits.lines.steps import Kind, Step, natural_steps
from trainer.english import listed
from trainer.explain.suits.ideas.holdings import Through, above, all_of, written
from trainer.explain.suits.ideas.point import Point, Topic


def restricted_choice(study: Study) -> Point | None:
    plan = study.line.plan
    if not plan or not (pair := falling_pair(study.solver, plan)):
        return None
    cases = [(rounds, case) for rounds, part in enumerate(plan.main_line(), 1) for case in part.cases]
    rounds, finesse = next((rounds, case.plan.steps[-1]) for rounds, case in cases[::-1] if case.plan)
    through = Through(study, finesse)
    offside = study.every_lie.where(lambda lie: len(lie[through.other_seat]) >= rounds)

    def chance(honours: int) -> float:
        """That so many of the pair are all that he has besides the low cards which he has played."""
        hands = ((lie[through.other_seat], chance) for lie, chance in offside.members)
        return sum(
            chance
            for hand, chance in hands
            if len(set(hand) & set(pair)) == honours and len(hand) == rounds - 1 + honours
        )

    odds = f", at odds of {chance(1) / chance(2):.1f} to 1".replace(".0 ", " ") if chance(2) else ""
    if odds and len(set(study.solver.holding.vacant)) > 1:
        odds += " on this count"
    sentences = (
        kept := _keeping_the_tenace(study, rounds, finesse),
        f"If {through.offside} drops an honour, restricted choice says to finesse{odds}: with "
        f"{all_of(pair)} he might have played the other.",
        _otherwise(study, pair),
    )
    return Point(
        " ".join(filter(None, sentences)), Topic.RESTRICTED_CHOICE | (Topic.TENACE if kept else Topic.NONE)
    )


def _keeping_the_tenace(study: Study, rounds: int, finesse: Step) -> str:
    """Where the winner that sits over the finesse must not be the first one cashed."""
    over, start, played = PARTNER[finesse.leader], study.solver.start, study.steps[:rounds]
    others = (step for step in natural_steps(start, False) if step.kind is Kind.CASH and step.leader == over)
    if any(step.card in start.hand(over) for step in played) or not study.worse(0, others):
        return ""
    hand = ranks_of(start.hand(over))
    kept = written(max(above(hand, finesse.card - 1), hand[:2], key=len))
    winners = listed(card_name(step.card) for step in played)
    return f"Start with the {winners}, so that the {kept} still sits over {Through(study, finesse).onside}."


def _otherwise(study: Study, pair: str) -> str:
    half, odd = divmod(len(study.solver.holding.missing), 2)
    split = study.always_works(
        lambda lie: all(len(hand) == half and len(set(hand) & set(pair)) == 1 for hand in lie.values())
    )
    return f"If none falls, play for a {half}-{half} break." if split and not odd else ""
