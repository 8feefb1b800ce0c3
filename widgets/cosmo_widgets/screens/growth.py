"""Growing up: the three phases of learning, for imitative and communicative learners."""

from collections.abc import Callable

import numpy as np
from cachetools import LRUCache

from cosmo_core import Settings, Stop
from cosmo_core.learning import MOTOR_PHASE, PHASES, SENSORIMOTOR_PHASE, SENSORY_PHASE
from cosmo_core.model.measures import distances
from cosmo_core.settings import LEARNINGS
from cosmo_core.studies import growth
from cosmo_core.studies.growth import Film
from cosmo_core.units import Floats

from ..figures import gestures, plane
from ..figures.style import Spec, vowel_colour
from ..session import Session
from ..state import State
from ..worker import last_of
from . import controls
from .panels import hearing_prototypes
from .parts import Actions, Part, Screen, View, choice, fold, pickable, plot, slider, status

_DOING = dict(zip(PHASES, ("Listening", "Babbling", "Speaking"), strict=True))
_KEYS = {
    SENSORY_PHASE: [["dot", "heard so far"], ["line-dash", "learner 0's categories"]],
    SENSORIMOTOR_PHASE: [
        ["babble", "sounds that learner 0 has made"],
        ["line-dash", "its categories"],
    ],
    MOTOR_PHASE: [["dot", "what a learner says"], ["line-solid", "trails of learners 0 and 1"]],
}
_BABBLE = {
    "fill": "toself",
    "fillcolor": "rgba(217,138,0,0.4)",
    "line": {"width": 1, "color": "#b8720a"},
}


def _film(settings: Settings, stop: Stop, publish: Callable[[Film], None]) -> Film:
    return last_of(growth.film(settings, stop), publish)


def _said(film: Film, learning: str, moment: int) -> Floats:
    return np.array([life[moment].said_bark for life in film.lives[learning]])


def _plane(film: Film, learning: str, moment: int, units: str) -> Spec:
    lives, phase, space = film.lives[learning], film.moments[moment][0], film.master.space
    first, is_speaking = lives[0][moment], phase == MOTOR_PHASE
    babbled = 1.0 * first.babbled.reshape(len(space.f1_bark), -1) * (not is_speaking)
    traces = [
        plane.on_plane(
            "babbled",
            plane.outline(space.f1_bark, space.f2_bark, babbled, 0.3),
            units,
            "lines",
            **_BABBLE,
        )
    ]
    trails = np.array([[frame.said_bark for frame in life[: moment + 1]] for life in lives[:2]])
    for v, ring in enumerate(gestures.ellipses(first.sensory, [0, 1])):
        points = (
            np.vstack([p for own in trails[:, :, v] for p in (own, plane.GAP)])
            if is_speaking
            else ring
        )
        line = {"color": vowel_colour(v), "width": 1.5, "dash": "solid" if is_speaking else "dash"}
        traces.append(
            plane.on_plane(
                "trail" if is_speaking else "category", points, units, "lines", line=line
            )
        )
    heard = np.array([life[moment].sensory.mean for life in lives])
    dots = _said(film, learning, moment) if is_speaking else heard
    traces.append(plane.prototypes("learners", film.master, dots, units))
    return plane.plane(film.master, units, traces, regions=False)


def _sentence(film: Film, moment: int) -> str:
    (phase, step), lives = film.moments[moment], film.lives[LEARNINGS[0]]
    after = f"after {step:,} step{'s' * (step != 1)}"
    if phase == SENSORY_PHASE:
        width = np.sqrt(np.trace(lives[0][moment].sensory.covariance, axis1=1, axis2=2) / 2).mean()
        return (
            f"Listening, the same for both kinds of learner: {after}, a category's width (sd) is "
            f"{width:.2f} Bark."
        )
    if phase == SENSORIMOTOR_PHASE:
        return (
            f"Babbling, the same for both kinds of learner: {after}, learner 0 has tried "
            f"{lives[0][moment].tried:.1%} of all gestures."
        )
    copied, own = (
        distances(_said(film, name, moment), film.master.prototypes_bark) for name in LEARNINGS
    )
    return (
        f"Speaking: {after}, imitators are {copied.distance.mean():.2f} Bark from the Master and "
        f"scatter by {copied.scatter.mean():.2f}; "
        f"communicative learners are {own.distance.mean():.2f} Bark away and scatter by "
        f"{own.scatter.mean():.2f}."
    )


def _panels(state: State, film: Film, moment: int) -> dict[str, Part]:
    panels, key = {}, _KEYS[film.moments[moment][0]]
    for name in LEARNINGS:
        panel = plot(
            name.capitalize(),
            _plane(film, name, moment, state.units),
            f"{name.capitalize()} learners on the F1-F2 plane.",
            key=key,
        )
        panels[name] = pickable(panel, "hear", "plays a vowel")
    kind = f" ({state.growth.learning})" if film.moments[moment][0] == MOTOR_PHASE else ": none yet"
    for agent, life in enumerate(film.lives[state.growth.learning][:2]):
        figure = gestures.motor_space(film.master, life[moment].motor)
        panels[f"gestures-{agent}"] = plot(
            f"Learner {agent}'s gestures{kind}", figure, "Its tongue and lips for each vowel."
        )
    return panels


class GrowthScreen(Screen):
    """A timeline over snapshots of the real run."""

    name, title = "growth", "Growing up"
    question = "Where does an accent come from?"
    terms = ("Imitative learning", "Communicative learning", "Gesture", "Scatter", "Master", "Bark")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._films = session.worker(_film, LRUCache[Settings, Film](1))

    def view(self, state: State) -> View:
        outcome = self._films.get(state.settings.replace(learning=LEARNINGS[0]))
        film, total = outcome.value, min(state.settings.agents, growth.MOST_LEARNERS)
        waiting = status(outcome, "Growing up", len(film.lives[LEARNINGS[0]]) if film else 0, total)
        moments = film.moments if film else growth.moments(state.settings)
        last = len(moments) - 1
        moment = last if state.growth.moment is None else min(state.growth.moment, last)
        starts = [i for i in range(1, last + 1) if moments[i][0] != moments[i - 1][0]]
        kinds = {name: name.capitalize() for name in LEARNINGS}
        shown = [
            slider(
                "growth.moment",
                "Time",
                "Listening, babbling, then speaking. Each is on a log scale.",
                moment,
                range(last + 1),
                lambda i: f"{_DOING[moments[int(i)][0]]}, step {moments[int(i)][1]:,}",
                starts,
                plays=True,
            ),
            choice(
                "growth.learning",
                "Gestures of",
                "Two learners, in the lower plots.",
                state.growth.learning,
                kinds,
            ),
            fold(
                "How they learn",
                controls.master_variance(state),
                controls.steps(state),
                controls.population(state),
                controls.units(state),
            ),
        ]
        if film is None:
            return View(shown, {}, status=waiting)
        return View(shown, _panels(state, film, moment), _sentence(film, moment), waiting)

    def actions(self) -> Actions:
        return hearing_prototypes(self.session)

    def hide(self) -> None:
        self._films.cancel()
