"""Whether a drill with choices can be passed without understanding it.

Simple rules are fitted to what the screen shows, and scored on problems that they were not fitted to.
`python -m tests.benchmarks.tells KEY...` measures only those drills; `--engine` deals fresh boards,
and `--seed N` other problems.
"""

import os
import re
from argparse import ArgumentParser
from collections import Counter, defaultdict
from random import Random
from time import process_time
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QGuiApplication

from trainer.drills.catalogue import CATALOGUE, drill_for
from trainer.drills.contract import LEVELS, Grade
from trainer.drills.questions import Cards, Choices
from trainer.drills.solvers import Solvers
from trainer.ui.figures.drawing import Look
from trainer.ui.figures.drawings import drawing_of

TARGET = 0.12
SEED = 3
PROBLEMS_PER_SKILL = 300
SECONDS_PER_DRILL = 100
FOLDS = 5
FEWEST_CASES = 30
"""To fit rules to one set of choices on its own."""
FEWEST_PROBLEMS = 150
"""Different ones, to hold one skill to the target. With fewer, luck alone would often miss it."""
MOST_LABELS = 12
"""A choice with more wordings than this has no name that a player could learn, only its place."""

SUIT = re.compile(r"[♠♥♦♣]|\b(?:spade|heart|diamond|club)s?\b")
WORD = re.compile(r"[a-z]+|\d+(?:\.\d+)?|[%~]")


class Case(NamedTuple):
    """One question with choices, as the player sees it."""

    skill: str
    fingerprint: str
    story: list[str]
    screen: list[str]
    keys: tuple[str, ...]
    labels: tuple[str, ...]
    right: int


class Finding(NamedTuple):
    gain: float
    commonest: float
    rule: str
    problems: int


def words(text):
    return WORD.findall(SUIT.sub("~", text.lower()))


def cases_of(drill, problem, solvers):
    answers = []
    while not isinstance(question := drill.step(problem, answers, solvers), Grade):
        if isinstance(question.reply, Cards):
            return
        answers.append(drill.best_answer(problem, answers, solvers))
        if isinstance(question.reply, Choices):
            keys, labels = zip(*((each.key, each.label) for each in question.reply.options), strict=True)
            story = words(f"{question.story} {question.feedback} {question.prompt}")
            screen = story + words(drawing_of(question.scene, Look()).describe())
            fingerprint = drill.fingerprint(problem)
            yield Case(problem.skill, fingerprint, story, screen, keys, labels, keys.index(answers[-1]))


def sample(key, solvers, per_skill=PROBLEMS_PER_SKILL, seed=SEED):
    """Every skill at every level in turn. A skill that offers no choices in its first rounds is dropped."""
    drill, rng, cases = drill_for(key), Random(f"{key} {seed}"), []
    skills, stop = [skill.key for skill in drill.listing.skills], process_time() + SECONDS_PER_DRILL
    for turn in range(per_skill):
        if turn == len(LEVELS):
            skills = [skill for skill in skills if any(case.skill == skill for case in cases)]
        if process_time() > stop:
            break
        for skill in skills:
            cases += cases_of(drill, drill.make(skill, LEVELS[turn % len(LEVELS)], rng, solvers), solvers)
    return cases


def phrases(case):
    return {
        " ".join(case.screen[start : start + size]): 1
        for size in (1, 2, 3)
        for start in range(len(case.screen) - size + 1)
    }


def numbers(case):
    """Each is known by the words round it, and by how many like it came before."""
    found, seen, screen = {}, Counter(), ["", *case.screen, ""]
    for place, word in enumerate(screen):
        if word[:1].isdigit():
            before, after = (re.sub(r"[\d.]+", "#", screen[place + step]) for step in (-1, 1))
            name = f"{before} # {after}"
            seen[name] += 1
            found[f"{name} ({seen[name]})"] = float(word)
    return found


def lengths(case):
    return {"words in the story": len(case.story), "words on the screen": len(case.screen)}


def split_rules(cases, measure):
    """Each rule sorts the cases in two by one measure, and gives each part its commonest answer."""
    measures = [measure(case) for case in cases]
    often = Counter(name for each in measures for name in each)
    for name in (name for name, times in often.items() if times >= len(cases) / 20):
        values = np.array([each.get(name, 0) for each in measures])
        for limit in np.unique(np.quantile(values, np.linspace(0, 0.95, 20), method="lower")):
            yield f"“{name}”" + (f" over {limit:g}" if limit else ""), (values > limit).astype(int)


def opening_rules(cases):
    """Each gives an answer for every way in which the story can begin, such as "West opened 1♠"."""
    for size in range(1, 7):
        openings = [" ".join(case.story[:size]) for case in cases]
        yield f"the first {size} words", np.unique(openings, return_inverse=True)[1]


def choice_measures(label):
    figures = [float(word) for word in words(label) if word[0].isdigit()] or [0]
    sizes = {"length": len(label), "largest number": max(figures), "smallest number": min(figures)}
    spread = {"spread of numbers": float(np.var(figures))}
    return {**sizes, **spread, **{f"“{word}”": times for word, times in Counter(words(label)).items()}}


def choice_rules(cases):
    """Each picks the choice with the most or the least of something. It gives that choice's place."""
    measures = [[choice_measures(label) for label in case.labels] for case in cases]
    for name in sorted({name for case in measures for choice in case for name in choice}):
        values = [[choice.get(name, 0) for choice in case] for case in measures]
        for end, pick in (("most", max), ("least", min)):
            yield f"{end} {name}", np.array([each.index(pick(each)) for each in values])


def order_rules(cases):
    for place in range(max(len(case.keys) for case in cases)):
        yield f"choice {place + 1}", np.full(len(cases), place)
    yield "the last choice", np.array([len(case.keys) - 1 for case in cases])


def held_out(cases, named):
    """For each family of rules, how many cases its best rule gets right when fitted to the other folds."""
    places = np.array([case.right for case in cases])
    answers = (
        np.unique([case.keys[case.right] for case in cases], return_inverse=True)[1] if named else places
    )
    folds = np.array([int(case.fingerprint, 16) % FOLDS for case in cases])

    def by_part(parts):
        tally = np.zeros((FOLDS, parts.max() + 1, answers.max() + 1))
        np.add.at(tally, (folds, parts, answers), 1)
        fitted = tally.sum(axis=0) - tally
        # A part that the other folds lack gets their commonest answer.
        guesses = (fitted + fitted.sum(axis=1, keepdims=True) * 1e-6).argmax(axis=2)
        return guesses[:, parts] == answers

    def by_place(guesses):
        return np.tile(guesses == places, (FOLDS, 1))

    families = {
        "wording": (split_rules(cases, phrases), by_part),
        "length": (split_rules(cases, lengths), by_part),
        "one number": (split_rules(cases, numbers), by_part),
        "the call": (opening_rules(cases), by_part),
        "the choices": (choice_rules(cases), by_place),
        "order": (order_rules(cases), by_place),
    }
    testing, results = folds == np.arange(FOLDS)[:, None], {"commonest": (np.bincount(answers).max(), "")}
    for family, (rules, score) in families.items():
        tried = [(name, score(rule)) for name, rule in rules] or [("", by_part(np.zeros(len(cases), int)))]
        best = np.array([(hits & ~testing).sum(axis=1) for _, hits in tried]).argmax(axis=0)
        right = sum((tried[rule][1][fold] & testing[fold]).sum() for fold, rule in enumerate(best))
        results[family] = right, tried[Counter(best).most_common(1)[0][0]][0]
    return results


def best_rule(cases):
    """Rules are fitted apart to each set of named choices, and together to all other questions."""
    labels, sets = defaultdict(set), Counter(frozenset(case.keys) for case in cases)
    for case in cases:
        for key, label in zip(case.keys, case.labels, strict=True):
            labels[key].add(label)
    groups = defaultdict(list)
    for case in cases:
        keys = frozenset(case.keys)
        named = sets[keys] >= FEWEST_CASES and all(len(labels[key]) <= MOST_LABELS for key in keys)
        groups[keys if named else None].append(case)
    results = [held_out(group, keys is not None) for keys, group in groups.items()]
    scores = {family: sum(each[family][0] for each in results) / len(cases) for family in results[0]}
    commonest = scores.pop("commonest")
    family = max(scores, key=scores.get)
    rule = max(results, key=lambda each: each[family][0] - each["commonest"][0])[family][1]
    problems = len({case.fingerprint for case in cases})
    return Finding(scores[family] - commonest, commonest, f"{family}: {rule}", problems)


def findings(cases):
    """For the whole drill, and for each skill with enough problems, where a tell would be watered down."""
    by_skill = defaultdict(list)
    for case in cases:
        by_skill[case.skill].append(case)
    found = {"": best_rule(cases)}
    for skill, own in by_skill.items():
        if len(own) < len(cases) and len({case.fingerprint for case in own}) >= FEWEST_PROBLEMS:
            found[skill] = best_rule(own)
    return found


def main(keys=(), engine=False, seed=SEED):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _application = QGuiApplication([])
    solvers = Solvers(use_engine=True) if engine else Solvers(bank_only=True)
    print(
        f"The best simple rule against the commonest answer, held out (target: at most +{100 * TARGET:.0f})"
    )
    for key in keys or CATALOGUE:
        cases = sample(key, solvers, 1 if CATALOGUE[key].is_facts else PROBLEMS_PER_SKILL, seed)
        for skill, (gain, commonest, rule, problems) in (findings(cases) if cases else {}).items():
            name, verdict = f"  {skill}" if skill else key, "  MISSED" if gain > TARGET else ""
            figures = f"{problems:5} problems, commonest {commonest:4.0%}, {100 * gain:+5.1f}"
            print(f"  {name:22}{figures}  {rule}{verdict}", flush=True)


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("keys", nargs="*")
    parser.add_argument("--engine", action="store_true")
    parser.add_argument("--seed", type=int, default=SEED)
    main(**vars(parser.parse_args()))
