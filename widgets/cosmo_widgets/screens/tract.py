"""The vocal tract: a gesture, its tubes, its spectrum and its place on the plane."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from cosmo_core import Master, hz_to_bark, tract
from cosmo_core.body.sound import as_wav
from cosmo_core.limits import TRACT_SIZES
from cosmo_core.model.master_fit import fitted_gestures
from cosmo_core.model.spaces import (
    MOTOR_AXES,
    REACHED_BARK,
    Spaces,
    articulators,
    spaces,
    tract_size,
)
from cosmo_core.studies.probes import gestures_for
from cosmo_core.units import Floats

from ..figures import acoustics, plane, sagittal
from ..figures.style import in_units
from ..state import State, TractState
from . import controls
from .panels import picked_hz
from .parts import (
    Actions,
    Effect,
    Part,
    Screen,
    View,
    button,
    choice,
    fold,
    markup,
    pickable,
    plot,
    row,
    slider,
    status,
)

_SLIDERS = {
    "lip_height": ("Lip height", "From closed to wide open."),
    "tongue_body": ("Tongue body", "From front to back."),
    "tongue_dorsum": ("Tongue dorsum", "From flat to arched."),
    "jaw": ("Jaw", "From lowered to raised."),
    "tongue_apex": ("Tongue tip", "From lowered to raised."),
    "lip_protrusion": ("Lip protrusion", "From spread to pushed out."),
    "larynx": ("Larynx", "From low to high."),
}
_POSITIONS = [step / 10 for step in range(-30, 31)]


def _gesture(state: State) -> list[float]:
    return [getattr(state.tract, name) for name in tract.ARTICULATORS]


def _size(state: State) -> float:
    return tract_size(state.settings.world) if state.tract.size is None else state.tract.size


def _space(state: State) -> Spaces:
    return spaces(state.settings.world.replace(tract_size=_size(state)))


def _formants_hz(state: State) -> Floats:
    closed = state.settings.world.closed_area_cm2
    return tract.formants_hz(_gesture(state), size=_size(state), closed_area_cm2=closed)


def _alternatives(state: State) -> tuple[Floats, float]:
    """Return the gestures for the picked sound, with all seven articulators, and its miss."""
    if state.tract.target_hz is None:
        return np.zeros((0, 7)), 0
    gestures, miss = gestures_for(_space(state), hz_to_bark(state.tract.target_hz))
    return articulators(gestures), miss


def _sentence(state: State, formants: Floats, ways: int, miss: float) -> str:
    if np.isnan(formants[0]):
        return "The tract is closed, so it makes no vowel. Open the lips, or move the tongue."
    said = f"This gesture gives F1 {formants[0]:.0f} Hz and F2 {formants[1]:.0f} Hz."
    if miss > REACHED_BARK:
        return f"That sound is {miss:.1f} Bark out of the three articulators' reach. {said}"
    if ways > 1:
        return (
            f"{said} The dashed tongues and lips make the same sound, so a sound does not reveal "
            "its gesture."
        )
    return f"{said} Click the plane to find {'other sounds’ ' * ways}gestures."


class TractScreen(Screen):
    """Maeda's model under the user's hands."""

    name, title = "tract", "Tract"
    question = "How does a gesture become a vowel?"
    terms = ("Gesture", "F1 and F2", "Bark", "Area function", "Spectrum", "Master")

    def view(self, state: State) -> View:
        outcome = self.session.master()
        waiting = status(outcome, "Fitting the Master", 0, 1)
        if outcome.value is None or not outcome.is_current:
            return View([], {}, status=waiting)
        formants, (ways, miss) = _formants_hz(state), _alternatives(state)
        shown = [bool(np.allclose(one, _gesture(state))) for one in ways]
        others = [one for one, is_shown in zip(ways, shown, strict=True) if not is_shown]
        return View(
            self._controls(state, shown),
            self._panels(state, outcome.value, formants, others),
            _sentence(state, formants, len(ways), miss),
            waiting,
        )

    def _panels(
        self, state: State, master: Master, formants: Floats, others: list[Floats]
    ) -> dict[str, Part]:
        gesture, size, units, space = _gesture(state), _size(state), state.units, _space(state)
        is_closed, sound = np.isnan(formants[0]), hz_to_bark(formants[:2])
        mark = plane.crosshair("this gesture", np.clip(sound, *space.sensory_limits), units)
        figure = plane.plane(master, units, [mark], regions=False, space=space)
        place = plot(
            "Its sound",
            figure,
            "The gesture's F1 and F2.",
            key=[["target", "this gesture"], ["cross", "Master"], ["shade", "reachable"]],
        )
        cursor = (
            hz_to_bark(state.tract.target_hz)
            if state.tract.target_hz
            else np.where(is_closed, space.sensory_limits.mean(axis=0), sound)
        )
        drawing = sagittal.sagittal(gesture, size, others)
        tubes = acoustics.area_plot(tract.area_function(gesture, size=size))
        return {
            "sagittal": plot(
                "The tract is closed" if is_closed else "The tract",
                drawing,
                "A section of the head, from the lips to the larynx.",
            ),
            "plane": pickable(
                place, "find", "finds gestures", in_units(cursor, units)[::-1].tolist()
            ),
            "area": plot("Area function", tubes, "The tract's area along its length."),
            "spectrum": markup("Spectrum", "<p>A closed tract lets no vowel out.</p>")
            if is_closed
            else plot(
                "Spectrum", acoustics.spectrum_plot(formants, size), "Its gain by frequency."
            ),
        }

    def _controls(self, state: State, shown: list[bool]) -> list[Part]:
        sliders = [
            slider(
                f"tract.{name}",
                *words,
                getattr(state.tract, name),
                _POSITIONS,
                "{:+.1f} sd".format,
                [0],
            )
            for name, words in _SLIDERS.items()
        ]
        size = slider(
            "tract.size",
            "Tract size",
            "A newborn is 0, and a man 1.",
            _size(state),
            TRACT_SIZES,
            marks=[1],
        )
        vowels = {-1: "Choose…"} | {
            v: one.label for v, one in enumerate(state.settings.world.vowels)
        }
        fitted = articulators(fitted_gestures(state.settings.world))
        vowel = next((v for v, own in enumerate(fitted) if np.allclose(own, _gesture(state))), -1)
        ways = {i: f"Gesture {i + 1}" for i in range(len(shown))}
        way = shown.index(True) if any(shown) else None
        return [
            *sliders[: len(MOTOR_AXES)],
            row(button("play", "Hear it"), button("neutral", "Neutral")),
            choice(
                "vowel",
                "Master's vowel",
                "Takes the Master's gesture and size.",
                vowel,
                vowels,
                "select",
            ),
            *[choice("way", "One sound", "Each of these makes it.", way, ways)] * (len(ways) > 1),
            fold("More of the tract", *sliders[len(MOTOR_AXES) :], size, controls.units(state)),
        ]

    def python(self, state: State) -> str:
        return f"print(cosmo_core.tract.formants_hz({_gesture(state)}, size={_size(state)}))"

    def _take(self, gesture: Floats, **more: Any) -> Effect | None:
        self.session.update(
            tract=dict(zip(tract.ARTICULATORS, gesture.tolist(), strict=True)) | more
        )
        return self._play()

    def _play(self, _: None = None) -> Effect | None:
        formants = _formants_hz(self.session.state)
        return (
            None
            if np.isnan(formants[0])
            else Effect(as_wav([formants.tolist()], _size(self.session.state)))
        )

    def _find(self, pick: Mapping[str, Any]) -> Effect | None:
        self.session.update(tract={"target_hz": picked_hz(pick, self.session.state.units)})
        sound = self._take(_alternatives(self.session.state)[0][0])
        return sound if pick["is_final"] else None

    def actions(self) -> Actions:
        state = self.session.state

        def moving(name: str) -> Any:
            return lambda value: self.session.update(tract={name: value, "target_hz": None})

        return {
            **{f"tract.{name}": moving(name) for name in (*_SLIDERS, "size")},
            "play": self._play,
            "find": self._find,
            "way": lambda i: self._take(_alternatives(state)[0][i]),
            "vowel": lambda v: (
                None
                if v < 0
                else self._take(
                    articulators(fitted_gestures(state.settings.world)[v]),
                    target_hz=None,
                    size=None,
                )
            ),
            "neutral": lambda _: self.session.update(tract=TractState()),
        }
