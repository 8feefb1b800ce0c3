"""The Explorer: the learners' prototypes in production and perception, and how they are coupled."""

from typing import Any

import numpy as np

from cosmo_core import Run, Settings, World
from cosmo_core.files.remarks import heights_remark
from cosmo_core.model.decoders import AUDITORY, MOTOR
from cosmo_core.model.master_fit import out_of_reach_bark
from cosmo_core.studies.common import relative_range

from ..figures import coupling, plane
from ..state import Pin, State
from . import controls
from .panels import PLANE_KEY, coupling_panel, hearing_prototypes, prototypes_panel
from .parts import (
    Actions,
    Part,
    Screen,
    View,
    button,
    choice,
    learning_status,
    markup,
    note,
    paragraphs,
    pickable,
    row,
)

_SET = ("learning", "master_variance", "steps", "agents", "theory", "definition")
_PAPER = {name: State().get(name) for name in _SET}
SCENARIOS: dict[str, dict[str, Any]] = {
    "The 2019 paper": _PAPER,
    "Imitators": _PAPER | {"learning": "imitative"},
    "Auditory listeners": _PAPER | {"theory": AUDITORY},
    "Motor listeners": _PAPER | {"theory": MOTOR},
    "A variable Master": _PAPER | {"master_variance": 0.1},
    "Beginners": _PAPER | {"steps": 300},
}
_OWN = "Your own settings"
_LEAST_RANGE = 4  # Points of relative F1, under which learners count as alike.


def sentence(run: Run, theory: str, definition: str) -> str:
    """Say what a finished run shows."""
    count, (distance, _, scatter) = len(run.learners), np.mean(run.distances_bark, axis=1)
    if count == 1:
        said = f"One {run.settings.learning} learner ends {distance:.2f} Bark from the Master"
    else:
        said = (
            f"{count} {run.settings.learning} learners end {distance:.2f} Bark from the Master "
            f"and scatter by {scatter:.2f} Bark"
        )
    if not run.mid_vowels:
        return f"{said}."
    if count < 3:
        return f"{said}; it takes three or more to see whether perception follows production."
    slopes = run.coupling(theory, definition).slope
    slopes = slopes[np.isfinite(slopes)]
    if not len(slopes) or relative_range(run) < _LEAST_RANGE:
        return f"{said}; they speak so much alike that the slopes say little about any theory."
    slope, heard = round(slopes.mean(), 2), f"{said}; under the {theory} theory,"
    if np.ptp(slopes) > 0.75 or not -0.15 < slope < 1.25:
        return f"{heard} the slopes are erratic ({slopes.min():z.2f} to {slopes.max():z.2f})."
    verb = "ignores" if slope < 0.15 else "partly follows" if slope < 0.9 else "follows"
    return f"{heard} what each one hears {verb} what it says (mean slope {slope:z.2f})."


def describe(pin: Pin) -> str:
    """Name a pinned run by its main settings."""
    settings = pin.settings
    return (
        f"Pinned: {settings.learning}, variance {settings.master_variance:g}, "
        f"{settings.steps:,} steps, seed {settings.seed}, {pin.theory}."
    )


def panels(state: State, run: Run, pinned: Run | None) -> dict[str, Part]:
    """Return the three plots, with the pinned run hollow under the present one."""
    units, theory, definition = state.units, state.theory, state.definition
    series = coupling.run_series(run, theory, definition) if run.mid_vowels else []
    said_then, heard_then = [], []
    if pinned and state.pin:
        said, heard = (
            pinned.production_prototypes_bark,
            pinned.perception_prototypes_bark(state.pin.theory, definition),
        )
        said_then, heard_then = (
            [plane.prototypes("pinned", pinned.master, bark, units, hollow=True)]
            for bark in (said, heard)
        )
        if series and (pinned.mid_vowels, pinned.heights) == (run.mid_vowels, run.heights):
            series.insert(0, coupling.pinned_series(pinned, state.pin.theory, definition))
    said, heard = run.production_prototypes_bark, run.perception_prototypes_bark(theory, definition)
    production = prototypes_panel("What they say", run, said, units, *said_then)
    perception = prototypes_panel(
        f"What they hear: {theory} theory", run, heard, units, *heard_then
    )
    key = [["none", "Click any vowel to hear it."]]
    if said_then:
        key.append(["hollow", "the pinned run"])
    if out_of_reach_bark(run.master.world):
        key.append(["x", "target out of reach"])
    lacking = markup("Relative F1", paragraphs(heights_remark(run.settings.world)))
    return {
        "production": pickable(production, "hear", "plays a vowel") | {"key": PLANE_KEY},
        "perception": pickable(perception, "hear", "plays a vowel") | {"key": key},
        "coupling": coupling_panel(run.settings.world, series) if series else lacking,
    }


class ExplorerScreen(Screen):
    """The 2019 paper's figures 4 to 6, live."""

    name, title = "explorer", "Learners"
    question = "Does each learner hear vowels the way it says them?"
    terms = (
        "F1 and F2", "Bark", "Master", "Learner", "Master variance", "Prototype",
        "Master's region", "Scatter", "Relative F1", "Slope",
    )  # fmt: skip

    def view(self, state: State) -> View:
        outcome = self.session.run()
        run = outcome.value
        is_final = outcome.is_done and outcome.is_current
        return View(
            self._controls(state),
            panels(state, run, self.session.pinned_run()) if run else {},
            sentence(run, state.theory, state.definition) if run and is_final else "",
            learning_status(outcome, state.settings),
        )

    def _controls(self, state: State) -> list[Part]:
        now = {name: state.get(name) for name in _PAPER}
        scenario = next((name for name, values in SCENARIOS.items() if values == now), _OWN)
        options = {name: name for name in (*SCENARIOS, scenario)}
        return [
            choice("scenario", "Scenario", "Sets the controls below.", scenario, options, "select"),
            controls.master_variance(state),
            controls.steps(state),
            controls.theory(state),
            controls.learning(state),
            controls.population(state),
            row(controls.definition(state), controls.units(state)),
            row(
                button(
                    "toggle_pin", "Unpin" if state.pin else "Pin this run", "Keep it to compare."
                ),
                button("reset", "Reset", "All but the vowels."),
            ),
            *([note(describe(state.pin))] if state.pin else []),
        ]

    def actions(self) -> Actions:
        update, state = self.session.update, self.session.state
        world = state.settings.world  # Its language may be the user's own work.
        language = World(
            vowels=world.vowels, high_vowels=world.high_vowels, low_vowels=world.low_vowels
        )
        pin = None if state.pin else Pin(settings=state.settings, theory=state.theory)
        return {
            **hearing_prototypes(self.session),
            "scenario": lambda name: update(**SCENARIOS.get(name, {})),
            "toggle_pin": lambda _: update(pin=pin),
            "reset": lambda _: update(**dict(State(settings=Settings(world=language)))),
        }
