"""Search for constants that give both a motor advantage in noise and slopes like people's.

Run it as ``python -m benchmarks.narrow_wide``. The best set for each definition of a heard vowel
is measured again on new learners, since a search favours lucky ones.
"""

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
_POINTS, _LEARNERS, _FINAL_LEARNERS = 128, 24, 120
_LEAST_RECOGNITION = 0.95


def measure(constants: dict[str, float], agents: int, seed: int) -> Values:
    run = quietly(Settings(rules=constants, agents=agents, seed=seed))
    speech = {"recognition": run.recognition.mean(), "scatter": run.distances_bark.scatter.mean()}
    return routes.summarised(routes.trial_of(run)) | {"speech": speech}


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
    leading = [one for one in understood if routes.is_narrow_wide(one[1])]
    print(
        f"Of {len(results)} sets, {len(understood)} are understood; {len(leading)} of those lead."
    )

    finalists = []
    for seed, definition in enumerate(DEFINITIONS, 3000):
        human = [one for one in understood if routes.is_like_people(one[1], definition)]
        both = [one for one in human if routes.is_narrow_wide(one[1])]
        slopes = [found[ids.FUSED_SLOPE][definition] for _, found in leading] or [np.nan]
        print(
            f"{definition}: {len(human)} have people's slope, and {len(both)} also lead. "
            f"Those that lead have slopes from {min(slopes):.2f} to {max(slopes):.2f}."
        )
        if human:
            constants, _ = max(both or human, key=lambda one: one[1][ids.MOTOR_LEAD][ids.NOISY])
            finalists.append(row(definition, constants, measure(constants, _FINAL_LEARNERS, seed)))
    print(tabulate([[name, *(one[name] for one in finalists)] for name in finalists[0]]))


if __name__ == "__main__":
    main()
