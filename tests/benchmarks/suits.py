"""The suit solver beside its yardstick, lines in words, the price of a card, and the variety of problems."""

import importlib.util
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import process_time

from tests.bridge.suits.holdings import classic_keys, reference
from tests.explain.suits.test_ideas import check_idea
from tests.reference import rows
from trainer.bridge.suits import after_show_out, cards
from trainer.bridge.suits.classes.when import when_it_works
from trainer.bridge.suits.conditions import NO_CONDITIONS
from trainer.bridge.suits.holding import Holding
from trainer.bridge.suits.lines.line import best_line
from trainer.bridge.suits.solver import Solver
from trainer.drills.contract import LEVELS, Grade
from trainer.drills.solvers import Solvers
from trainer.drills.suits.answer_key import kept_solver
from trainer.drills.suits.suit_line import SUIT_LINE
from trainer.drills.suits.suit_play import SUIT_PLAY
from trainer.explain.suits.ideas.idea import idea_of

YARDSTICK = Path(__file__).parents[3] / "shared" / "baselines" / "suit_yardstick.py"
PROBLEMS = 300


def timed(work, *arguments):
    start = process_time()
    result = work(*arguments)
    return process_time() - start, result


def from_cold(holding, conditions=NO_CONDITIONS):
    """The yardstick carries nothing from one holding to the next, so neither does the solver."""
    for module in (cards, after_show_out):
        for function in vars(module).values():
            getattr(function, "cache_clear", tuple)()
    return Solver(holding, conditions)


def figures(holding):
    solver = from_cold(holding)
    return [solver.value(tricks) for tricks in range(1, holding.rounds + 1)], solver.value(None)


def against_yardstick(name, holdings, target):
    spec = importlib.util.spec_from_file_location("yardstick", YARDSTICK)
    yardstick = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(yardstick)
    theirs = ours = 0
    for holding in holdings:
        seconds, expected = timed(lambda h: yardstick.Search(h.north, h.south, *h.vacant).answer(), holding)
        theirs += seconds
        seconds, found = timed(figures, holding)
        ours += seconds
        assert found == expected, holding
    print(f"{name}, {len(holdings)} holdings: yardstick {theirs:.2f} s of CPU")
    print(f"  figures: {ours:.2f} s, {ours / theirs:.2f} times the yardstick (target {target})")


def words_and_classes(name, holdings):
    """After solving, for each goal. The classes are counted over the targets that are not sure."""
    times, short, described = [], 0, []
    for holding in holdings:
        solver = Solver(holding)
        for target in [None, *(t for t in range(1, holding.rounds + 1) if 0 < solver.value(t) < 1)]:
            solver.best_line(target)
            seconds, line = timed(best_line, solver, target)
            if target:
                more, when = timed(when_it_works, solver.layouts, line.results, target)
                seconds += more
                described.append(when is not None)
            times.append(seconds)
            short += line.is_short
    print(f"{name}, words and classes for {len(times)} goals:")
    print(
        f"  median {1000 * median(times):.0f} ms (target 50), worst {max(times):.2f} s; {short} in 40 words"
    )
    print(f"  {sum(described)} of {len(described)} targets in three classes or fewer")


def ideas():
    keys = classic_keys()
    for key in keys:
        check_idea(key.solver, key.goal.target)
    times = [timed(idea_of, key.solver, key.goal.target, key.best.line)[0] for key in keys]
    print(f"The ideas of {len(keys)} classic goals are borne out:")
    print(f"  median {1000 * median(times):.0f} ms, worst {max(times):.2f} s, solving included")


def generate():
    rng, drill = Random(1), SUIT_LINE
    skills = [skill.key for skill in drill.listing.skills]
    made = [timed(drill.make, skills[n % 7], LEVELS[n % 3], rng, Solvers()) for n in range(PROBLEMS)]
    keys = [problem.data.key for _, problem in made]
    print(f"{PROBLEMS} generated problems, {sum(seconds for seconds, _ in made) / PROBLEMS:.2f} s each:")
    print(f"  {len({(s.holding.north, s.holding.south) for s in keys})} different holdings (target 200)")
    print(f"  {len(Counter(key.motif for key in keys))} of {len(skills)} motifs")
    print(f"  {sum(len(key.holding.missing) <= 4 for key in keys)} with nine cards or more")
    return [key for key in keys if not key.goal.matchpoints]


def price_cards(keys):
    """Cards chosen at random need the most search. Each problem starts with nothing remembered."""
    rng, drill, solvers = Random(2), SUIT_PLAY, Solvers()
    steps, explanations = [], []
    for key in keys:
        problem, answers = drill.pose(key, rng), []
        kept_solver.cache_clear()
        question = drill.step(problem, answers, solvers)
        while not isinstance(question, Grade):
            answers.append(rng.choice(question.reply.playable))
            seconds, question = timed(drill.step, problem, answers, solvers)
            steps.append(seconds)
        explanations.append(timed(drill.explain, problem, answers, solvers)[0])
    for what, times, target in (("Pricing a card", steps, " (target 50)"), ("Explaining", explanations, "")):
        slow = 1000 * quantiles(times, n=20)[-1]
        print(f"{what}: {slow:.0f} ms at the 95th percentile{target}, {1000 * max(times):.0f} at worst")


def main() -> None:
    hard = [Holding(row["north"], row["south"].strip("-")) for row in rows("hard-suits.tsv")]
    if YARDSTICK.exists():
        against_yardstick("suits.tsv", list(reference()), 1.0)
        against_yardstick("hard-suits.tsv", hard, 1.5)
    else:
        print("The yardstick prototype is absent: the solver is not timed.")
    words_and_classes("suits.tsv", reference())
    words_and_classes("The classics", dict.fromkeys(key.holding for key in classic_keys()))
    words_and_classes("hard-suits.tsv", hard)
    ideas()
    price_cards(generate())
