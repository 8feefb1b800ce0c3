"""The teacher's side of the class experiment: the class's slopes beside the theories'."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from cachetools import LRUCache

from cosmo_core import THEORIES, Settings, Stop, World, simulate
from cosmo_core.classroom import analysis, responses
from cosmo_core.classroom.analysis import Anchors, Class
from cosmo_core.classroom.responses import Responses
from cosmo_core.model.heights import heights
from cosmo_core.studies.published import HUMAN_SLOPES

from ..figures import coupling
from ..figures.style import INK, PAPER
from ..session import Session
from ..state import State
from .panels import coupling_panel
from .parts import (
    Actions,
    Part,
    Screen,
    View,
    button,
    choice,
    markup,
    note,
    paragraphs,
    status,
    table,
    upload,
)

_LISTENERS = 48  # Centroids are noisy, so twelve would not pin the theories' slopes down.
Models = dict[str, list[Responses]]
_regathered = lru_cache(maxsize=1)(analysis.gather)


def _models(
    key: tuple[Settings, Responses], stop: Stop, publish: Callable[[Any], None]
) -> Models | int:
    run = simulate(key[0], stop=stop, on_learner=lambda so_far: publish(len(so_far.learners)))
    return analysis.simulated_classes(key[1], run)


def _anchors(world: World, test: Responses) -> Anchors:
    """Return the heights that are set under Vowels, if those vowels are the test's."""
    if world.vowels != test.vowels:
        return Anchors()
    return Anchors(world.high_vowels, world.low_vowels)


def _cells(students: Sequence[Responses], anchors: Anchors) -> list[str]:
    found = analysis.slopes(students, anchors)
    return [
        "too few"
        if np.isnan(margin)
        else f"{slope:z.2f} ({slope - margin:z.2f} to {slope + margin:z.2f})"
        for slope, margin in zip(found.slope, found.margin, strict=True)
    ]


def _panels(group: Class, name: str, models: Mapping[str, Sequence[Responses]]) -> dict[str, Part]:
    series = [
        coupling.listeners(theory, *analysis.relative_f1s(own, group.anchors))
        for theory, own in models.items()
    ]
    marker = {"color": INK, "size": 11, "line": {"width": 1, "color": PAPER}}
    series = [one._replace(marker=one.marker | {"size": 5}) for one in series]
    aliases = [one.alias for one in group.students]
    series.append(
        coupling.Series(
            name,
            *analysis.relative_f1s(group.students, group.anchors),
            {"color": INK, "width": 3},
            marker,
            True,
            aliases,
        )
    )
    vowels = group.mid_vowels
    rows = [
        [name, *_cells(group.students, group.anchors)],
        ["students with this vowel", *map(str, group.slopes.students)],
        *([f"{theory} theory", *_cells(own, group.anchors)] for theory, own in models.items()),
        [
            "French adults (published)",
            *(f"{HUMAN_SLOPES[v]:.2f}" if v in HUMAN_SLOPES else "" for v in vowels),
        ],
    ]
    slopes = table(["", *(f"/{vowel}/" for vowel in vowels)], rows)
    return {
        "coupling": coupling_panel(group.world, series),
        "slopes": markup("Slopes, with 95 % confidence intervals", slopes),
    }


def _sentence(group: Class, name: str) -> str:
    found, count = group.slopes, len(group.students)
    who = f"{name.capitalize()}, {count} student{'s' * (count != 1)}"
    if np.isnan(found.margin).all():
        return f"{who}: it takes three or more who differ to estimate a slope."
    above = int((found.slope - found.margin > 0).sum())
    return (
        f"{who}: the mean slope is {np.nanmean(found.slope):z.2f}, and {above} of "
        f"{len(found.slope)} vowels have an interval wholly above 0, the auditory theory's slope."
    )


class TeacherScreen(Screen):
    """Response files in, the 2019 paper's figure 6 out."""

    name, title = "class", "Class"
    question = "Which theory does your class follow?"
    terms = ("Relative F1", "Slope", "Auditory theory", "Motor theory", "Perceptuo-motor theory")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._files: list[tuple[str, bytes]] = []
        self._class, self._pretend = Class((), ()), ""
        self._test: Responses | None = None
        self._listeners = session.worker(_models, LRUCache[Any, Models | int](2))

    def view(self, state: State) -> View:
        group = self._gathered(state.settings.world)
        problems = group.problems
        pretences = {"": "None"} | {theory: theory.capitalize() for theory in THEORIES}
        shown = [
            upload(
                "files",
                "Students' files",
                "Choose them, or drop them here. More can follow.",
                responses.MOST_BYTES,
                multiple=True,
            ),
            button("clear", "Clear the files"),
            choice(
                "pretend",
                "Simulated class",
                "A trial run, with learners for students.",
                self._pretend,
                pretences,
                "select",
            ),
            note(
                f"For each theory, {_LISTENERS} learners take the same test. A heard vowel is the "
                "centroid of the sounds that got that answer, for people and learners alike.",
                "Method",
            ),
            *([note("\n".join(problems), f"Files left out: {len(problems)}")] if problems else []),
        ]
        test = self._test if self._pretend else group.students[0] if group.students else None
        if test is None:
            self.hide()
            steps = (
                "Students take the test under “Your ears”, and hand you one file each. The files "
                "stay in this page's memory, and are not stored."
            )
            return View(shown, {"slopes": markup("No file counts yet", paragraphs(steps))})
        anchors = _anchors(state.settings.world, test)
        world = {"vowels": test.vowels, "tract_size": test.tract_size, **Anchors()._asdict()}
        outcome = self._listeners.get(
            (state.settings.replace(agents=_LISTENERS, world=world), test)
        )
        found = outcome.value if outcome.is_current else 0
        models = found if isinstance(found, dict) else {}
        waiting = status(
            outcome._replace(value=0, is_current=True),
            "Simulated listeners",
            found if isinstance(found, int) else 0,
            _LISTENERS,
        )
        if self._pretend:
            group = Class(tuple(models.get(self._pretend, ())), (), anchors)
        if not group.students:
            return View(shown, {}, status=waiting)
        if lacking := heights(group.world).lacking:
            return View(shown, {}, lacking, waiting)
        name = "simulated class" if group.students[0].simulated_as else "your class"
        return View(shown, _panels(group, name, models), _sentence(group, name), waiting)

    def _gathered(self, world: World) -> Class:
        """Return the class, with any heights that are set under Vowels for its vowels."""
        anchors = _anchors(world, self._class.students[0]) if self._class.students else Anchors()
        return self._class if anchors == Anchors() else _regathered(tuple(self._files), anchors)

    def _add(self, files: list[tuple[str, bytes]]) -> None:
        self._class = analysis.gather([*self._files, *files])
        self._files, self._pretend = [*self._files, *files], ""

    def _clear(self, _: None) -> None:
        self._files, self._class = [], Class((), ())

    def _simulate(self, theory: str) -> None:
        if theory:
            test = responses.new_test(self.session.state.settings.world)
            if lacking := heights(self.session.state.settings.world).lacking:
                raise ValueError(lacking)
            self._test = test.replace(alias="simulated", stimuli_hz=sorted(test.stimuli_hz))
        self._pretend = theory if theory in THEORIES else ""

    def actions(self) -> Actions:
        return {"files": self._add, "clear": self._clear, "pretend": self._simulate}

    def hide(self) -> None:
        self._listeners.cancel()
