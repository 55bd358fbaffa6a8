"""The exact bear-off solver, and the explanation of a cube decision."""

import resource
import statistics
import sys
import time

from tests.reference import rows
from tests.reference.analyses import analyses
from trainer.backgammon import bearoff, bearoff_sweep
from trainer.backgammon.formats.ids import parse_position
from trainer.backgammon.match_equity import to_mwc
from trainer.backgammon.position import Board, Position, Score, side
from trainer.explain.cube.explain import explain_cube


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def solve_afresh(position):
    bearoff_sweep.side_from.cache_clear()
    return timed(bearoff.analyse, position)


def main() -> None:
    seconds, errors = [], []
    for row, reference in zip(rows("bearoff.tsv"), analyses("bearoff.tsv"), strict=True):
        analysis, taken = solve_afresh(reference.position)
        seconds.append(taken)
        for equity, column in ((analysis.no_double, "nd_mwc"), (analysis.double_take, "dt_mwc")):
            if row[column]:
                errors.append(abs(to_mwc(reference.position, equity) - float(row[column])))
    print(f"largest error over {len(seconds)} rows: {max(errors):.0e} MWC (target 1e-06)")
    print(f"median row: {statistics.median(seconds):.3f} s CPU (target 0.2 s); slowest {max(seconds):.3f} s")
    low = [(row, *solve_afresh(parse_position(row["xgid"]))) for row in rows("low-bearoffs.tsv")]
    error = max(
        abs(ours - float(row[column]))
        for row, found, _ in low
        for ours, column in zip(found.equities, ("nd", "dt"), strict=True)
    )
    slowest = max(taken for *_, taken in low)
    print(f"largest error over {len(low)} low bear-offs: {error:.0e} (target 1e-06); slowest {slowest:.3f} s")

    # The most pips reach the most boards, and the longest match has the most states of the cube.
    _, taken = solve_afresh(Position(Board(side({6: 6}), side({6: 6})), Score(25, 25)))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"worst 6 against 6: {taken:.2f} s CPU (target 5 s), {peak:.0f} MB at the peak (target 500 MB)")

    for name, work, target in (("explanation", explain_cube, 30),):
        times = [1000 * timed(work, analysis)[1] for analysis in analyses("contact.tsv")]
        print(f"{name}: {statistics.quantiles(times, n=20)[-1]:.1f} ms, 95th percentile (target {target} ms)")
