"""Choose the open constants against the papers' tables: ``python -m benchmarks.calibration``.

It measures 64 sets of constants, and fits a quadratic surface to each measure, which averages out
the seeds' noise. A final on new learners checks the surfaces' best point. The winner is then
measured with each choice of the Master's gestures, and each reading of equation 4.

All seeds are 1000 or more, so those of the report and the tests play no part.
"""

from itertools import combinations_with_replacement
from math import comb
from typing import NamedTuple, get_args

import numpy as np
from scipy.stats import qmc
from tabulate import tabulate
from tqdm import tqdm

from cosmo_core import Rules, Run, Settings, World, measures, simulate
from cosmo_core.studies import published
from cosmo_core.studies.common import read_as
from cosmo_core.studies.published import as_in_2016

RANGES = {
    "sensorimotor_prior_weight": (0.002, 0.03),
    "sensorimotor_floor": (0.004, 0.009),
    "motor_prior_weight": (0.017, 0.04),
    "sensory_floor": (0.002, 0.012),
    "background": (0.0015, 0.015),
}
GESTURES = get_args(World.model_fields["master_gesture"].annotation)
READINGS = get_args(Rules.model_fields["fusion"].annotation)
MID_VOWELS = ("e", "ɛ", "ɔ", "o")
DOZEN = 12

Measures = dict[str, float]


class Goal(NamedTuple):
    """A measure's range, and how far outside it counts as one unit of miss."""

    low: float
    high: float
    unit: float


def _near(value: float, margin: float, unit: float) -> Goal:
    return Goal(value - margin, value + margin, unit)


# No search has brought /ɔ/ in with the rest, so the other vowels are not traded away for it.
_LENIENCE = {"e": 0.25, "ɛ": 0.25, "ɔ": 1, "o": 0.25}
# Each range is a little inside the one that the report uses, so that other seeds stay within that.
GOALS = {
    "imitative distance": Goal(0.02, 0.035, 0.01),
    "communicative distance": Goal(0.26, 0.30, 0.005),
    "imitative recognition": Goal(0.983, 1, 0.0003),
    "communicative recognition": Goal(0.983, 1, 0.0005),
    "no feedback: distance": Goal(0.23, 0.345, 0.005),
    "no feedback: recognition": Goal(0.974, 1, 0.001),
    "2016 imitative recognition": Goal(published.RECOGNITION["imitative"] - 0.008, 1, 0.01),
    "2016 communicative recognition": Goal(published.RECOGNITION["communicative"] - 0.008, 1, 0.01),
    "2016 least recognition": Goal(0.964, 1, 0.001),
    "least motor slope": Goal(0.96, 1.04, 0.01),
    "least motor r": Goal(0.9925, 1, 0.0003),
    **{f"range {vowel}": Goal(11.6, 17.4, 2 * _LENIENCE[vowel]) for vowel in MID_VOWELS},
    **{
        f"slope {vowel}": _near(
            published.SLOPES["perceptuo-motor"][vowel], 0.08, 0.06 * _LENIENCE[vowel]
        )
        for vowel in MID_VOWELS
    },
}


def miss(found: dict) -> np.ndarray:
    """Return how far the measures are outside their goals, in units, summed."""
    return sum(
        np.maximum(0, np.maximum(low - found[name], found[name] - high)) / unit
        for name, (low, high, unit) in GOALS.items()
    )


def quietly(settings: Settings) -> Run:
    return simulate(settings, on_learner=lambda _: None)


def range_of_a_dozen(values: np.ndarray) -> np.ndarray:
    """Return the mean range over all ways to choose twelve of the rows."""
    rows = len(values)
    is_greatest = np.array([comb(below, DOZEN - 1) for below in range(rows)]) / comb(rows, DOZEN)
    return (is_greatest - is_greatest[::-1]) @ np.sort(values, axis=0)


def correlation_in_a_dozen(run: Run) -> np.ndarray:
    """Return each mid vowel's motor correlation, as a mean over random sets of twelve learners."""
    rng = np.random.default_rng(0)
    dozens = np.array([rng.permutation(len(run.learners))[:DOZEN] for _ in range(200)]).T
    said, heard = run.relative_f1()[dozens], run.relative_f1("motor")[dozens]
    return measures.regression(said, heard).correlation.mean(axis=0)


def measure(settings: Settings, dozens: int) -> dict[str, Measures]:
    """Return all the measures of `GOALS`, under each reading of equation 4."""
    many = settings.replace(agents=DOZEN * dozens)
    few = settings.replace(agents=DOZEN * dozens // 2)
    run = quietly(many)
    alone = quietly(many.replace(rules={"approval": 0}))
    imitators = quietly(many.replace(learning="imitative"))
    earlier = {
        name: quietly(as_in_2016(few.replace(learning=name))).recognition.mean()
        for name in published.RECOGNITION
    }
    motor, ranges = run.coupling("motor"), range_of_a_dozen(run.relative_f1())
    found = {
        "imitative distance": imitators.distances_bark.distance.mean(),
        "communicative distance": run.distances_bark.distance.mean(),
        "imitative recognition": imitators.recognition.mean(),
        "communicative recognition": run.recognition.mean(),
        "no feedback: distance": alone.distances_bark.distance.mean(),
        "no feedback: recognition": alone.recognition.mean(),
        **{f"2016 {name} recognition": rate for name, rate in earlier.items()},
        "2016 least recognition": min(earlier.values()),
        "least motor slope": motor.slope.min(),
        "least motor r": correlation_in_a_dozen(run).min(),
        **{f"range {vowel}": own for vowel, own in zip(MID_VOWELS, ranges, strict=True)},
    }
    by_reading = {}
    for reading in READINGS:
        slopes = read_as(run, reading).coupling("perceptuo-motor").slope
        names = [f"slope {vowel}" for vowel in MID_VOWELS]
        by_reading[reading] = found | dict(zip(names, slopes, strict=True))
    return by_reading


def spread(limits: np.ndarray, points: int) -> np.ndarray:
    """Return the logs of constants that are spread evenly between `limits`, ``(constants, 2)``."""
    return qmc.scale(qmc.Sobol(len(RANGES), seed=0).random(points), *np.log(limits).T)


def with_constants(settings: Settings, logs: np.ndarray) -> Settings:
    values = [float(f"{value:.2g}") for value in np.exp(logs)]
    return settings.replace(rules=dict(zip(RANGES, values, strict=True)))


def show(title: str, results: list[tuple[Settings, Measures]]) -> None:
    columns = [
        {
            "master_gesture": settings.world.master_gesture,
            **{name: settings.rules.get(name) for name in ("fusion", *RANGES)},
            **{name: f"{value:.4g}" for name, value in (found | {"miss": miss(found)}).items()},
        }
        for settings, found in results
    ]
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    print(f"\n{title}\n{tabulate(rows, disable_numparse=True)}", flush=True)


def _quadratic_terms(logs: np.ndarray) -> np.ndarray:
    terms = np.c_[np.ones(len(logs)), logs].T
    return np.array([a * b for a, b in combinations_with_replacement(terms, 2)]).T


def search() -> Settings:
    """Return the constants at which the surfaces miss the goals least."""
    limits, centre = np.array([*RANGES.values()]), Settings()
    points, results = spread(limits, 64), []
    for seed, logs in enumerate(tqdm(points, "Search"), 1000):
        settings = with_constants(centre.replace(seed=seed), logs)
        results.append(measure(settings, dozens=4)[centre.rules.fusion])
    values = np.array([[found[name] for name in GOALS] for found in results])

    # Surfaces fit the logs better, and for a measure near 1, the logs of what it lacks.
    is_near_1 = np.array([goal.high == 1 for goal in GOALS.values()])
    log_values = np.log(np.maximum(np.where(is_near_1, 1 - values, values), 1e-6))
    surfaces = np.linalg.lstsq(_quadratic_terms(points), log_values)[0]
    trials = spread(limits, 2**17)
    expected = np.exp(_quadratic_terms(trials) @ surfaces)
    expected = np.where(is_near_1, 1 - expected, expected)

    best = miss(dict(zip(GOALS, expected.T, strict=True))).argmin()
    settings = with_constants(centre, trials[best])
    show("Expected at the best point", [(settings, dict(zip(GOALS, expected[best], strict=True)))])
    return settings


def final(best: Settings) -> Settings:
    """Return the best of four points, from `best` to the middle of the ranges, on 192 learners.

    The surfaces are least sure at the ranges' edges, where noise can put their best point.
    """
    start = np.log([best.rules.get(name) for name in RANGES])
    results = []
    for logs in np.linspace(start, np.log([*RANGES.values()]).mean(axis=1), 4):
        settings = with_constants(best.replace(seed=1999), logs)
        results.append((settings, measure(settings, dozens=16)[best.rules.fusion]))
    results.sort(key=lambda result: miss(result[1]))
    show("The final, with the winner first", results)
    return results[0][0]


def main() -> None:
    winner, results = final(search()), []
    for gesture in GESTURES:
        settings = winner.replace(seed=2000, world={"master_gesture": gesture})
        for reading, found in measure(settings, dozens=4).items():
            results.append((settings.replace(rules={"fusion": reading}), found))
    show("Each gesture and reading", sorted(results, key=lambda result: miss(result[1])))


if __name__ == "__main__":
    main()
