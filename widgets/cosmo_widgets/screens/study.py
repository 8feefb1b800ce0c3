"""Break the theory: the experiments, run live beside what the papers say."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from cachetools import LRUCache

from cosmo_core import EXPERIMENTS, Settings, Stop
from cosmo_core.files.remarks import heights_remark
from cosmo_core.studies import ids, sensitivity
from cosmo_core.studies.english.labels import label
from cosmo_core.studies.findings import Experiment, Findings

from ..figures.findings import SLOPES
from ..session import Session
from ..state import MOST_SEEDS, State, StudyState
from ..worker import last_of
from . import controls
from .panels import findings_panels
from .parts import Part, Screen, View, choice, control, fold, note, status


def _experiment(study: StudyState) -> Experiment:
    chosen = EXPERIMENTS[study.name]
    if chosen.name == "sensitivity":
        return replace(chosen, levels=tuple(dict.fromkeys([ids.UNCHANGED, study.change])))
    return chosen


def _findings(
    key: tuple[Experiment, Settings, int], stop: Stop, publish: Callable[[Findings], None]
) -> Findings:
    chosen, settings, seeds = key
    return last_of(
        chosen.stream(settings, [(settings.seed + i) % 2**32 for i in range(seeds)], stop), publish
    )


class StudyScreen(Screen):
    """Each experiment, on the settings of the other screens."""

    name, title = "study", "Break it"
    question = "Where does the theory break?"
    terms = (
        "Forced choice",
        "Ideal observer",
        "Posterior",
        "Slope",
        "Scatter",
        "Drift",
        "Recognition",
        "Relative F1",
        "Seed",
        "Bark",
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._studies = session.worker(_findings, LRUCache[Any, Findings](64))

    def view(self, state: State) -> View:
        chosen, seeds = _experiment(state.study), state.study.seeds
        outcome = self._studies.get((chosen, state.settings, seeds))
        found = (
            outcome.value
            if outcome.value and outcome.value.experiment.name == chosen.name
            else None
        )
        waiting = status(
            outcome, "Measuring", found.steps_done if found else 0, seeds * len(chosen.levels)
        )
        panels = findings_panels(found) if found else {}
        if chosen.name == "sensitivity":
            panels.pop(ids.DRIFT, None)  # Four plots fit.
        verdict = found.verdict if found and outcome.is_done and outcome.is_current else ""
        return View(
            self._controls(state, chosen, has_slopes=bool(panels.keys() & {*SLOPES, ids.RANGE})),
            panels,
            verdict,
            waiting._replace(is_stale=waiting.is_stale and bool(found)),
            chosen.wording.question,
        )

    def _controls(self, state: State, chosen: Experiment, has_slopes: bool) -> list[Part]:
        titles = {name: one.wording.title for name, one in EXPERIMENTS.items()}
        changes = {name: label(name) for name in sensitivity.CHANGES if name != ids.UNCHANGED}
        lever = {
            "sensitivity": choice(
                "study.change",
                "Change",
                "One choice that the papers leave open.",
                state.study.change,
                changes,
                "select",
            ),
            "wider-accents": controls.steps(state),
        }.get(chosen.name, controls.master_variance(state))
        seeds = control(
            "number",
            "study.seeds",
            "Seeds",
            "Bars are one sd between these runs.",
            state.study.seeds,
            min=1,
            max=MOST_SEEDS,
        )
        method = chosen.wording.method
        if has_slopes:
            method += " " + heights_remark(state.settings.world)
        more = [controls.master_variance(state), controls.steps(state), controls.population(state)]
        return [
            choice("study.name", "Test", "", chosen.name, titles, "select"),
            note(chosen.wording.published, "Published"),
            note(method, "Method"),
            lever,
            *([] if chosen.sets_learning else [controls.learning(state)]),
            seeds,
            fold("How they learn", *(one for one in more if one != lever)),
        ]

    def python(self, state: State) -> str:
        seeds = f"range({state.settings.seed}, {state.settings.seed + state.study.seeds})"
        return (
            f"found = cosmo_core.experiment({state.study.name!r}, settings, "
            f"{seeds})\nprint(found.table())"
        )

    def hide(self) -> None:
        self._studies.cancel()
