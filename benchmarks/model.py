"""The model through the API and the command, against direct NumPy and maedeep."""

import json
import subprocess
import sys
import tempfile
import time
import tracemalloc
import types
from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import count
from pathlib import Path
from statistics import median

import numpy as np

from cosmo_core import THEORIES, Settings, fitted_master, simulate, tract
from cosmo_core.model.spaces import articulators
from cosmo_core.settings import LEARNINGS

from .driver import Row
from .reference import ReferenceLearner

_BASELINE_STEPS = 3000
_SEEDS = count(1)  # Every run is new: no learning can be reused.


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """Return the median time of `work`."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)


def run_seconds(settings: Settings, repeats: int = 5) -> float:
    """Time a run on a new seed, with the three theories' prototypes."""

    def work() -> None:
        run = simulate(settings.replace(seed=next(_SEEDS)), on_learner=lambda _: None)
        for theory in THEORIES:
            run.perception_prototypes_bark(theory)

    return seconds(work, repeats)


def baseline_seconds(settings: Settings) -> float:
    """Scale a few thousand steps of each phase up to the population. Prototypes are not counted."""
    master = fitted_master(settings.world, settings.rules, settings.master_variance)
    one, steps = ReferenceLearner(master, settings, np.random.default_rng()), _BASELINE_STEPS
    total = seconds(lambda: one.sensory_phase(steps)) + seconds(
        lambda: one.sensorimotor_phase(steps)
    )
    if settings.learning == "imitative":
        total += seconds(lambda: one.imitative_phase(steps))
    else:
        acceptability = one.log_acceptability()
        total += seconds(lambda: one.communicative_phase(steps, acceptability))
    return total / steps * settings.steps * settings.agents


def peak_megabytes(settings: Settings) -> float:
    tracemalloc.start()
    simulate(settings, threads=1, on_learner=lambda _: None)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def maedeep_seconds(shapes: np.ndarray) -> float:
    """Time maedeep on one shape, from a temporary copy whose TensorFlow imports are skipped."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        install = ["uv", "-q", "pip", "install", "-p", sys.executable, "--target", folder]
        subprocess.run([*install, "--no-deps", "maedeep==0.1.3", "shapely"], check=True)
        sys.path.append(folder)
        for name in ("maedeep", "maedeep.parametric"):
            sys.modules[name] = types.ModuleType(name)
            sys.modules[name].__path__ = [str(Path(folder, *name.split(".")))]
        mapping = import_module("maedeep.parametric._forwardmapping")
        model = json.loads(Path(folder, "maedeep/parametric/models/model_spec.json").read_bytes())
        return seconds(lambda: mapping.articulatory_to_formant(shapes.T, model)) / len(shapes)


def rows() -> Iterator[Row]:
    default = Settings()
    for learning in LEARNINGS:  # This compiles, and fits the Master.
        simulate(default.replace(learning=learning, steps=10))
    cases = {
        "Default communicative run": (default, "2,000×"),
        "Default imitative run": (default.replace(learning="imitative"), "2,000×"),
        "Communicative, master variance 0.1": (default.replace(master_variance=0.1), ""),
        "Imitative, master variance 0.3": (
            default.replace(learning="imitative", master_variance=0.3), ""),
        "Communicative, 3,000 steps": (default.replace(steps=3000), ""),
    }  # fmt: skip
    for name, (settings, target) in cases.items():
        slow, fast = baseline_seconds(settings), run_seconds(settings)
        yield name, f"{fast:.2f} s, {slow / fast:,.0f}× direct NumPy ({slow:,.0f} s)", target

    base = run_seconds(default)
    for name in ("steps", "agents"):
        larger = default.replace(**{name: 10 * default.get(name)})
        yield f"Ten times the {name}", f"{run_seconds(larger, 3) / base:.1f}× the time", "≤ 10×"
    small, large = (
        peak_megabytes(default.replace(agents=2, steps=n)) for n in (300_000, 3_000_000)
    )
    yield "Peak allocation, default and tenfold steps", f"{small:.1f} and {large:.1f} MB", "flat"

    shapes = articulators(np.random.default_rng().uniform([-1.3, -3, -3], 3, (40_000, 3)))
    shapes = shapes[np.isfinite(tract.formants_hz(shapes)[:, 0])][:15_625]  # Closed ones are free.
    ours, theirs = seconds(lambda: tract.formants_hz(shapes), 5), maedeep_seconds(shapes[:200])
    ratio = theirs * len(shapes) / ours
    measured = f"{ours * 1e3:.0f} ms, {ratio:,.0f}× `maedeep` ({theirs * 1e3:.1f} ms a shape)"
    yield "Formants for 15,625 open gestures", measured, "100×"
