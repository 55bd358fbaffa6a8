"""Cards from the starter banks, and short ways to read and change a library."""

from random import Random

from trainer.drills.catalogue import drill_for
from trainer.drills.solvers import Solvers
from trainer.practice.library.items import Library

SOLVERS = Solvers(bank_only=True)


def boards(count):
    drill = drill_for("cube-action")
    return [drill.read(stored) for stored in drill.bank[:count]]


def holding():
    drill = drill_for("suit-line")
    return drill.make(drill.listing.skills[0].key, 1, Random(1), SOLVERS)


def fill(record):
    record.add_cards((problem, None) for problem in (*boards(3), holding()))


def items(record, removed=False):
    """In the order in which they were added."""
    return Library(record.log, removed).items[::-1]


def write(record, change):
    change.write(record.log, record.stamper)
    return change


class InlineWorker:
    """Runs a long job's steps in this process."""

    def run_for(self, job, function, *arguments, timeout=None):
        return function(SOLVERS, *arguments)
