"""Your own vowels: a preset, a formant table, or targets placed on the plane."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

import numpy as np

from cosmo_core import INVENTORIES, Master, Vowel, VowelTable, World, bark_to_hz, hz_to_bark
from cosmo_core.files.remarks import heights_remark, never_kept_remark, outlier_remark
from cosmo_core.limits import MAX_FORMANT_HZ, MAX_VOWELS, MIN_FORMANT_HZ, MIN_VOWELS, TRACT_SIZES
from cosmo_core.model.checks import check_heights
from cosmo_core.model.heights import heights
from cosmo_core.model.master_fit import out_of_reach_bark
from cosmo_core.model.spaces import spaces

from ..figures import plane
from ..figures.style import in_units
from ..session import Session
from ..state import State
from . import controls
from .panels import PLANE_KEY, hearing_prototypes, picked_hz, prototypes_panel, voice
from .parts import (
    Actions,
    Effect,
    Part,
    Screen,
    View,
    button,
    choice,
    control,
    learning_status,
    markup,
    paragraphs,
    pickable,
    plot,
    row,
    table,
)
from .vowel_file import VowelFile

_GRAB_BARK = 0.35
_SIZES = {None: "Fit to the vowels"} | {size: f"{size:g}" for size in TRACT_SIZES}
_HEIGHTS = {name: name.capitalize() for name in ("high", "mid", "low")}
_BY_FORMANTS = {"high_vowels": None, "low_vowels": None}
_AS_FITTED = {"tract_size": None, **_BY_FORMANTS}  # For a new language.


def _reach(master: Master) -> str:
    if blame := outlier_remark(master):
        return blame
    how = "was fitted to the vowels" if master.world.tract_size is None else "is set"
    missed = ", ".join(
        f"/{label}/ by {miss:.2f}" for label, miss in out_of_reach_bark(master.world).items()
    )
    size = f"The tract's size {how}: {master.space.tract_size:g}, where a man is 1."
    return f"{size} It misses {missed} Bark." if missed else f"{size} It reaches every vowel."


class VowelsScreen(Screen):
    """Edits the inventory that every other screen uses."""

    name, title = "vowels", "Vowels"
    question = "What happens with your own vowels?"
    terms = ("F1 and F2", "Bark", "Master", "Master's region", "Recognition")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._file, self._chosen = VowelFile(self._use_table), 0
        self._held: tuple[float, float] | None = None  # Where a vowel is, until it is let go.
        self._grab: Any = None
        self._history: list[World] = []

    @property
    def _vowels(self) -> tuple[Vowel, ...]:
        return self.session.state.settings.world.vowels

    @property
    def _index(self) -> int:
        return min(self._chosen, len(self._vowels) - 1)

    def view(self, state: State) -> View:
        outcome, panels, sentence = self.session.run(), {}, ""
        run = outcome.value
        if run:
            said = prototypes_panel(
                "What the learners say", run, run.production_prototypes_bark, state.units
            )
            rows = [
                (label, f"{f1:.0f}", f"{f2:.0f}", f"{miss:.2f}", f"{heard:.0%}")
                for (label, f1, f2), miss, heard in zip(
                    run.settings.world.vowels, run.master.misses_bark, run.recognition, strict=True
                )
            ]
            source = next(
                (one.source for one in INVENTORIES.values() if one.vowels == self._vowels), ""
            )
            about = (
                [f"From {source}; a second-hand transcription."] if source else ["Your own vowels."]
            )
            panels = {
                "targets": self._targets(state, run.master),
                "learners": pickable(said, "hear", "plays a vowel") | {"key": PLANE_KEY},
                "inventory": markup(
                    f"The {len(rows)} vowels" + (" (scroll for all)" if len(rows) > 7 else ""),
                    table(("vowel", "F1 (Hz)", "F2 (Hz)", "miss (Bark)", "understood"), rows),
                ),
                "source": markup(
                    "Source",
                    paragraphs(
                        *about,
                        *self._file.remarks,
                        heights_remark(run.settings.world),
                        never_kept_remark(run),
                    ),
                ),
            }
            worst = run.recognition.argmin()
            least = f"Least understood is /{run.vowels[worst]}/, at {run.recognition[worst]:.0%}."
            sentence = f"{least} {_reach(run.master)}" if outcome.is_current else ""
        waiting = learning_status(outcome, state.settings)
        return View(self._controls(state), panels, sentence, waiting)

    def _targets(self, state: State, master: Master) -> Part:
        units, targets = state.units, hz_to_bark([vowel[1:] for vowel in self._vowels])
        shown = targets.copy()
        if self._held:
            shown[self._index] = hz_to_bark(self._held)
        traces = [
            *plane.misses(master, units),
            *plane.labelled("targets", [vowel.label for vowel in self._vowels], shown, units),
            plane.crosshair("chosen", shown[self._index], units),
        ]
        figure = plane.backdrop(master.space, units, traces, targets)
        key = [
            ["none", "Drag a vowel."],
            ["target", "chosen"],
            ["shade", "reachable"],
            ["line-dot", "miss"],
        ]
        panel = plot("The Master's targets", figure, "The targets on the F1-F2 plane.", key=key)
        return pickable(
            panel,
            "place",
            "puts the chosen vowel there",
            in_units(shown[self._index], units)[::-1].tolist(),
        )

    def _controls(self, state: State) -> list[Part]:
        vowel, size = self._vowels[self._index], state.settings.world.tract_size
        preset = next(
            (name for name, one in INVENTORIES.items() if one.vowels == self._vowels), None
        )
        presets = {name: one.title for name, one in INVENTORIES.items()} | (
            {} if preset else {None: "Your own"}
        )
        labels = {v: one.label for v, one in enumerate(self._vowels)}
        sizes = _SIZES if size in _SIZES else _SIZES | {size: f"{size:g}"}
        return [
            choice(
                "preset",
                "Language",
                "Every screen follows these vowels.",
                preset,
                presets,
                "select",
            ),
            *self._file.controls("Or a formant table", "CSV, Praat, NORM, FAVE or xlsx, to 50 MB."),
            row(
                choice("chosen", "Vowel", "", self._index, labels, "select"),
                control("text", "label", "Label", "", vowel.label),
            ),
            row(
                *(
                    control(
                        "number",
                        name,
                        f"{name[:2].upper()} (Hz)",
                        "",
                        round(getattr(vowel, name)),
                        min=MIN_FORMANT_HZ,
                        max=MAX_FORMANT_HZ,
                    )
                    for name in ("f1_hz", "f2_hz")
                )
            ),
            *self._height_controls(state.settings.world),
            row(button("add", "Add"), button("remove", "Remove"), button("undo", "Undo")),
            choice(
                "world.tract_size",
                "Tract size",
                "A newborn is 0, and a man 1.",
                size,
                sizes,
                "select",
            ),
            controls.learning_fold(state),
        ]

    def _height_controls(self, world: World) -> list[Part]:
        is_set = world.high_vowels is not None or world.low_vowels is not None
        hint = "You have set the heights." if is_set else "Heights follow the formants."
        shown = [choice("height", "Height", hint, heights(world).names[self._index], _HEIGHTS)]
        if is_set:
            shown.append(button("free_heights", "Let heights follow the formants"))
        return shown

    def _set(self, vowels: Sequence[Any] | Mapping[str, Any], **more: Any) -> None:
        before, self._held = self.session.state.settings.world, None
        self.session.update(world={"vowels": vowels, **more})
        self._history = [*self._history[-99:], before]

    def _edit(self, world: Mapping[str, Any] | None = None, **changes: Any) -> None:
        vowels = list(self._vowels)
        vowels[self._index] = vowels[self._index]._replace(**changes)
        self._set(vowels, **world or {})

    def _named_heights(self, new_label: str | None) -> dict[str, Any]:
        """Return the user's high and low vowels, with the chosen one renamed or left out."""
        world, found = self.session.state.settings.world, {}
        old_label = world.labels[self._index]
        for name in ("high_vowels", "low_vowels"):
            labels = [new_label if one == old_label else one for one in world.get(name) or ()]
            found[name] = [label for label in labels if label is not None] or None
        return found

    def _rename(self, text: Any) -> None:
        label = str(text).strip()
        self._edit(self._named_heights(label), label=label)

    def _remove(self, _: None) -> None:
        others = [one for v, one in enumerate(self._vowels) if v != self._index]
        self._set(others, **self._named_heights(None))

    def _set_height(self, height: str) -> None:
        world = self.session.state.settings.world
        by_label = dict(zip(world.labels, heights(world).names, strict=True))
        label = world.labels[self._index]
        before, by_label[label] = by_label[label], height
        high, low = ([one for one in by_label if by_label[one] == end] for end in ("high", "low"))
        if before != "mid" and before not in by_label.values():
            raise ValueError(f"/{label}/ is the only {before} vowel. First make another {before}.")
        chosen = world.replace(high_vowels=high or None, low_vowels=low or None)
        check_heights(chosen)
        if heights(chosen) == heights(world.replace(**_BY_FORMANTS)):
            self._set(world.vowels, **_BY_FORMANTS)
        else:
            self._set(world.vowels, high_vowels=high, low_vowels=low)

    def _use_table(self, found: VowelTable) -> None:
        if not MIN_VOWELS <= len(found) <= MAX_VOWELS:
            raise ValueError(
                f"{len(found):,} labels are chosen, and the model takes {MIN_VOWELS} to "
                f"{MAX_VOWELS}. Choose under “Columns, labels and speakers”"
            )
        self._set(
            {label: (round(f1, 1), round(f2, 1)) for label, (f1, f2) in found.items()}, **_AS_FITTED
        )

    def _place(self, pick: Mapping[str, Any]) -> Effect | None:
        units, start = self.session.state.units, pick.get("start")
        if start and start != self._grab:
            self._grab, grabbed = (
                start,
                hz_to_bark(picked_hz(dict(zip("xy", start, strict=True)), units)),
            )
            gaps = np.linalg.norm(hz_to_bark([one[1:] for one in self._vowels]) - grabbed, axis=1)
            self._chosen = int(gaps.argmin()) if gaps.min() < _GRAB_BARK else self._chosen
        is_click = start == [pick["x"], pick["y"]]  # That chooses and plays, and moves nothing.
        self._held = None if is_click else picked_hz(pick, units)
        if not pick["is_final"]:
            return None
        if self._held:
            self._edit(f1_hz=round(self._held[0]), f2_hz=round(self._held[1]))
        return voice(self.session, self._vowels[self._index][1:])

    def _add(self, _: None) -> None:
        """Put a new vowel where the tract can say one that is farthest from the others."""
        labels = {one.label for one in self._vowels}
        label = next(name for name in map("v{}".format, count(1)) if name not in labels)
        sounds = spaces(self.session.state.settings.world).true_sounds_bark[::10]
        gaps = np.linalg.norm(
            sounds[:, None] - hz_to_bark([one[1:] for one in self._vowels]), axis=-1
        )
        self._set(
            [
                *self._vowels,
                (label, *bark_to_hz(sounds[gaps.min(axis=1).argmax()]).round().tolist()),
            ]
        )
        self._chosen = len(self._vowels) - 1

    def _choose(self, index: int) -> None:
        self._chosen, self._held = range(len(self._vowels))[index], None

    def _undo(self, _: None) -> None:
        if self._history:
            before = self._history.pop()
            language = ("vowels", "high_vowels", "low_vowels")
            self.session.update(world={name: before.get(name) for name in language})

    def actions(self) -> Actions:
        return {
            **hearing_prototypes(self.session),
            **self._file.actions(),
            "preset": lambda name: (
                self._set(INVENTORIES[name].vowels, **_AS_FITTED) if name else None
            ),
            "chosen": self._choose,
            "height": self._set_height,
            "free_heights": lambda _: self._set(self._vowels, **_BY_FORMANTS),
            "label": self._rename,
            "f1_hz": lambda hz: self._edit(f1_hz=hz),
            "f2_hz": lambda hz: self._edit(f2_hz=hz),
            "place": self._place,
            "add": self._add,
            "remove": self._remove,
            "undo": self._undo,
        }
