"""The answers to the homework in docs/teaching.md, as the dashboard shows them."""

from ..learning import Stop
from ..model.decoders import PERCEPTUO_MOTOR, THEORIES
from ..settings import COMMUNICATIVE, LEARNINGS, Settings
from .common import population, slope


def key(seed: int) -> dict[str, float]:
    """Return one student's answers, rounded as on the page."""
    runs = {name: population(Settings(learning=name, seed=seed), Stop()) for name in LEARNINGS}
    run, found = runs[COMMUNICATIVE], dict[str, float]()
    for name, one in runs.items():
        found[f"q1_{name}_distance"] = one.distances_bark.distance.mean()
        found[f"q1_{name}_scatter"] = one.distances_bark.scatter.mean()
    found |= {f"q2_{theory}_slope": slope(run, theory) for theory in THEORIES}
    found["q3_centroid_slope"] = slope(run, PERCEPTUO_MOTOR, "centroid")
    wide = population(run.settings.replace(master_variance=0.1), Stop())
    found["q4_scatter"] = wide.distances_bark.scatter.mean()
    return {"seed": seed} | {name: round(float(value), 2) + 0 for name, value in found.items()}
