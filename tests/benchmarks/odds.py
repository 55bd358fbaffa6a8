"""Each bridge-odds calculator on its opening example and on its hardest input, working included."""

from statistics import median
from time import process_time

from trainer.explain.calculators.catalogue import CALCULATORS
from trainer.explain.calculators.form import Calculator

TARGET_MS = 50
RUNS = 9

HARDEST = {
    "break": {"missing": "13"},
    "queen": {"missing": "7"},
    "choice": {"missing": "KQT97532", "played": "W2", "habits": "W 2 from K72 2/9"},
    "sequence": {
        "weights": " ".join(str(1001 + 37 * layout) for layout in range(12)),
        "plays": ";".join(
            " ".join(f"1/{2 + (play + layout) % 12}" for layout in range(12)) for play in range(6)
        ),
    },
    "doors": {
        "count": "26",
        "opened": "BCDEFGHIJKLMNOPQRSTUVWXY",
        "likings": " ".join(str(door + 1) for door in range(26)),
    },
    "honours": {
        "missing": "SAKQJ HAKQJ DAKQ",
        "west_points": "12+",
        "east_points": "5-20",
        "known": "W SA or SK or SQ or SJ; E HA or HK or HQ or HJ",
        "ask": "W DA DK",
    },
    "guess": {"low": "8", "others": "SAKQJ HAKQJ", "west_points": "12+", "east_points": "5-20"},
    "shapes": {"sides": "7-7-6-6"},
    "lead": {"sides": "7-7-6-6", "rule": "random"},
    "virtual": {"missing": "13", "length": "7.123456789"},
}


def milliseconds(calculator: Calculator, typed: dict[str, str]) -> float:
    times = []
    for _ in range(RUNS):
        start = process_time()
        calculator.run(typed)
        times.append(1000 * (process_time() - start))
    return median(times)


def main() -> None:
    print(f"Bridge odds, CPU time of one calculation, median of {RUNS} (target: under {TARGET_MS} ms)")
    for calculator in CALCULATORS:
        usual = milliseconds(calculator, {field.name: field.example for field in calculator.fields})
        hardest = milliseconds(calculator, HARDEST[calculator.key])
        print(f"  {calculator.key:10} example {usual:5.1f} ms   hardest {hardest:5.1f} ms")


if __name__ == "__main__":
    main()
