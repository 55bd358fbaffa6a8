"""Error rates, allowing for small counts."""

from math import sqrt

Z_95 = 1.96


def error_band(errors: int, attempts: int, z: float = Z_95) -> tuple[float, float]:
    """Wilson's confidence interval for the true error rate."""
    if attempts == 0:
        return 0.0, 1.0
    centre = errors + z * z / 2
    spread = z * sqrt(errors * (attempts - errors) / attempts + z * z / 4)
    return max(0.0, (centre - spread) / (attempts + z * z)), min(1.0, (centre + spread) / (attempts + z * z))


def weakness(errors: int, attempts: int) -> float:
    """The lowest error rate that fits the counts, so that 12 misses in 20 outrank 1 in 1."""
    return error_band(errors, attempts)[0] if errors else 0.0
