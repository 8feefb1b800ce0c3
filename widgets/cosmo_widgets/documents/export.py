"""The Explorer as one file: real runs over a grid, drawn and voiced with no Python behind."""

import base64
import gzip
from itertools import product

import numpy as np
from pydantic_core import to_json
from tqdm import tqdm

from cosmo_core import THEORIES, Settings, Stop, bark_to_hz
from cosmo_core.body.sound import as_wav
from cosmo_core.studies.common import population
from cosmo_core.units import Floats

from ..assets import describe
from ..screens import controls, explorer
from ..screens.parts import View, note
from ..state import State
from .layout import standalone

VARIANCES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3)
STEPS = (30, 300, 3000, 30_000, 300_000)
_MOST_SOUNDS, _RATE, _MOST_POINTS = 700, 10_000, 500  # These keep the file under 15 MB.


def _stand_ins(points: Floats) -> tuple[Floats, float]:
    """Return few enough of the points to voice, and how far any point is from the nearest."""
    chosen, gaps = list[Floats](), np.full(len(points), np.inf)
    while len(chosen) < _MOST_SOUNDS and gaps.max() > 0.01:
        chosen.append(points[gaps.argmax()])
        gaps = np.minimum(gaps, np.linalg.norm(points - chosen[-1], axis=1))
    return np.array(chosen), float(gaps.max())


def exported(settings: Settings) -> str:
    """Return the file. It opens at `settings`, whose variance and steps join the grid."""
    if settings.agents * len(settings.world.vowels) > _MOST_POINTS:
        raise ValueError(f"an export holds up to {_MOST_POINTS} agents × vowels: use fewer agents")
    variances = sorted({*VARIANCES, settings.master_variance})
    steps = sorted({*STEPS, settings.steps})
    views, points = {}, []
    for variance, count in tqdm([*product(variances, steps)], "Runs", leave=False):
        run = population(settings.replace(master_variance=variance, steps=count), Stop())
        points += [run.master_prototypes_bark, *run.production_prototypes_bark]
        for theory in THEORIES:
            state = State(settings=run.settings).replace(theory=theory)
            points += [*run.perception_prototypes_bark(theory)]
            shown = [
                controls.master_variance(state, variances),
                controls.steps(state, steps),
                controls.theory(state),
            ]
            sentence = explorer.sentence(run, theory, state.definition)
            views[variance, count, theory] = View(
                shown, explorer.panels(state, run, None), sentence
            )
    voiced, gap = _stand_ins(np.vstack(points))
    about = note(
        f"This file holds {len(variances) * len(steps)} runs of {settings.agents} "
        f"{settings.learning} learners, on seed {settings.seed}. "
        f"Nothing is learned as you move the controls. A click plays the nearest of {len(voiced)} "
        f"stored sounds, within {gap:.2f} Bark.",
        "Precomputed",
    )
    size = run.master.space.tract_size
    content = {
        "start": {
            "master_variance": settings.master_variance,
            "steps": settings.steps,
            "theory": State().theory,
        },
        "views": [
            (
                key,
                describe(
                    [], explorer.ExplorerScreen, view._replace(controls=[*view.controls, about])
                ),
            )
            for key, view in views.items()
        ],
    }
    data = {
        "packed": base64.b64encode(gzip.compress(to_json(content))).decode(),
        "sounds": [
            (
                *bark.round(3).tolist(),
                base64.b64encode(as_wav([bark_to_hz(bark).tolist()], size, _RATE)).decode(),
            )
            for bark in voiced
        ],
    }
    return standalone("COSMO, precomputed", "", data, "export.js")
