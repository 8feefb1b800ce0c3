"""Search for constants that give both a motor advantage in noise and slopes like people's.

Run it as ``python -m benchmarks.narrow_wide``. The best set for each definition of a heard vowel
is measured again on new learners, since a search favours lucky ones.
"""

from itertools import count

import numpy as np
from scipy.stats import qmc
from tabulate import tabulate
from tqdm import tqdm

from cosmo_core import Settings
from cosmo_core.studies import ids, routes
from cosmo_core.studies.findings import Values

from .calibration import quietly

RANGES = {
    "sensorimotor_floor": (0.003, 0.6),
    "sensorimotor_prior_weight": (0.002, 5),
    "sensory_floor": (0.001, 0.2),
    "motor_prior_weight": (0.005, 1),
    "background": (0.0005, 0.2),
}
DEFINITIONS = (ids.BY_MEAN, ids.BY_OTHER_READING, ids.BY_CENTROID)
_POINTS, _LEARNERS, _FINAL_LEARNERS = 128, 12, 120
_LEAST_RECOGNITION = 0.95


def measure(constants: dict[str, float], agents: int, seed: int) -> Values:
    run = quietly(Settings(rules=constants, agents=agents, seed=seed))
    speech = {"recognition": run.recognition.mean(), "distance": run.distances_bark.distance.mean()}
    return routes.summarised(routes.trial_of(run)) | {"speech": speech}


def final_measure(constants: dict[str, float], seed: int) -> Values:
    """Measure many new learners, and what becomes of the papers' first table."""
    found = measure(constants, _FINAL_LEARNERS, seed)
    imitators = quietly(Settings(rules=constants, seed=seed, learning="imitative"))
    return found | {"imitators": {"distance": imitators.distances_bark.distance.mean()}}


def row(title: str, constants: dict[str, float], found: Values) -> dict[str, object]:
    numbers = {
        f"{measure}: {series}": f"{value:.3f}"
        for measure, own in found.items()
        for series, value in own.items()
    }
    return {"": title, **constants, **numbers}


def main() -> None:
    limits = np.log([*RANGES.values()]).T
    points = np.exp(qmc.scale(qmc.Sobol(len(RANGES), seed=0).random(_POINTS), *limits))
    sets = [
        {name: float(f"{value:.2g}") for name, value in zip(RANGES, point, strict=True)}
        for point in points
    ]
    results = [
        (constants, measure(constants, _LEARNERS, seed))
        for seed, constants in enumerate(tqdm(sets), 2000)
    ]
    understood = [one for one in results if one[1]["speech"]["recognition"] >= _LEAST_RECOGNITION]
    print(f"Of {len(results)} sets, {len(understood)} give 95 % recognition. Of those:")

    finalists, seeds = [], count(3000)
    for lead in (ids.MOTOR_LEAD, ids.MOTOR_LEAD_THRESHOLD):
        leading = [one for one in understood if routes.is_narrow_wide(one[1], lead)]
        for definition in DEFINITIONS:
            both = [one for one in leading if routes.is_like_people(one[1], definition)]
            slopes = [found[ids.FUSED_SLOPE][definition] for _, found in leading] or [np.nan]
            print(
                f"{lead}, {definition}: {len(leading)} lead, with slopes from {min(slopes):.2f} to "
                f"{max(slopes):.2f}; {len(both)} of them have people's."
            )
            if both:
                constants, _ = max(both, key=lambda one: one[1][lead][ids.NOISY])
                found = final_measure(constants, next(seeds))
                finalists.append(row(f"{lead}, {definition}", constants, found))
    if finalists:
        print(tabulate([[name, *(one[name] for one in finalists)] for name in finalists[0]]))


if __name__ == "__main__":
    main()
