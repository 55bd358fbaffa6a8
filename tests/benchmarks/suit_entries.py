"""Suits with limited entries: solving, pricing a card, and the words read literally."""

from random import Random
from statistics import median, quantiles

from tests.benchmarks.suits import from_cold, timed
from tests.bridge.suits.reader import value_of_words
from trainer.bridge.suits.conditions import Conditions
from trainer.bridge.suits.defence import defend
from trainer.bridge.suits.lines.line import best_line
from trainer.bridge.suits.motifs import EntryPlay
from trainer.bridge.suits.pricing import Play
from trainer.drills.contract import Grade
from trainer.drills.solvers import Solvers
from trainer.drills.suits.answer_key import kept_solver
from trainer.drills.suits.generate import deal_holding
from trainer.drills.suits.suit_entries import SUIT_ENTRIES

HOLDINGS = 200
ENTRIES = [(0, None), (1, None), (None, 0), (None, 1), (0, 1), (1, 1), (2, 1), (2, 2)]


def solve(holding, conditions):
    solver = from_cold(holding, conditions)
    solver.value(None)
    return solver


def price_random_cards(solver, target, rng):
    """Seconds for each of declarer's cards, with the defenders' replies. Random cards need most search."""
    (layout,) = rng.choices(range(solver.layouts.count), solver.layouts.weights)

    def answer(play):
        play = play.after(rng.choice(play.turn.legal_cards()))
        return play.after(defend(solver, play.turn, layout))

    play = Play.begin(solver, target, solver.best_line(target))
    while not play.turn.is_over:
        seconds, play = timed(answer, play)
        yield seconds


def price_in_the_drill(rng):
    """Seconds for each answer in `suit-entries`, each problem begun with nothing remembered."""
    solvers = Solvers(bank_only=True)
    for play in list(EntryPlay) * 10:
        problem, answers = SUIT_ENTRIES.make(play, 2, rng, solvers), []
        kept_solver.cache_clear()
        question = SUIT_ENTRIES.step(problem, answers, solvers)
        while not isinstance(question, Grade):
            answers.append(rng.choice(question.reply.playable))
            seconds, question = timed(SUIT_ENTRIES.step, problem, answers, solvers)
            yield seconds


def main() -> None:
    rng, solving, pricing, wording, exact = Random(16), [], [], [], 0
    for _ in range(HOLDINGS):
        conditions = Conditions(*rng.choice(ENTRIES), rng.choice("NS"))
        seconds, solver = timed(solve, deal_holding(rng), conditions)
        solving.append(seconds)
        target = rng.choice([None, *filter(solver.value, range(1, solver.holding.rounds + 1))])
        pricing += price_random_cards(solver, target, rng)
        seconds, line = timed(best_line, solver, target)
        wording.append(seconds)
        exact += value_of_words(solver.layouts, target, line.words, conditions=conditions) == solver.value(
            target
        )
    print(f"{HOLDINGS} table holdings with limited entries, in ms of CPU:")
    print(
        f"  solving: median {1000 * median(solving):.0f} (target 50), worst {1000 * max(solving):.0f} (1000)"
    )
    print(f"  pricing a card: {1000 * quantiles(pricing, n=20)[-1]:.0f} at the 95th percentile (target 50)")
    in_the_drill = 1000 * quantiles(price_in_the_drill(rng), n=20)[-1]
    print(f"  the same in suit-entries, with nothing solved beforehand: {in_the_drill:.0f} (target 50)")
    print(f"  a line in words: median {1000 * median(wording):.0f}, worst {1000 * max(wording):.0f}")
    print(f"  read literally, {exact} of the lines give the solver's figure")
