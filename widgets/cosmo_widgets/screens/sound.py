"""One sound, three theories: a learner's posteriors for any sound, and along a continuum."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from cosmo_core import THEORIES, Learner, Run, bark_to_hz, hz_to_bark
from cosmo_core.limits import MAX_PLAYED_HZ, MIN_HEARD_HZ
from cosmo_core.model.decoders import AUDITORY, answers
from cosmo_core.model.probability import log, normalise
from cosmo_core.studies import probes
from cosmo_core.units import Floats

from ..figures import decoding, graph, plane
from ..figures.gestures import CIRCLE
from ..figures.style import INK, in_units
from ..state import MOST_NOISE_BARK, State
from . import controls
from .panels import picked_hz, series_key, voice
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
    pickable,
    plot,
    row,
    slider,
)

_NOISES = [step / 10 for step in range(round(10 * MOST_NOISE_BARK) + 1)]
_ACCENTS = [step / 10 for step in range(-10, 11)]
_CURVE_POINTS, _HEARD_POINTS = 41, 7


def _ends(state: State) -> tuple[int, int]:
    count = len(state.settings.world.vowels)
    return state.sound.first % count, state.sound.last % count


def _continuum_bark(state: State, points: int) -> Floats:
    first, last = (hz_to_bark(state.settings.world.vowels[v][1:]) for v in _ends(state))
    return np.linspace(first, last, points)


def _meant_bark(state: State) -> Floats:
    picked = state.sound.formants_hz
    return hz_to_bark(picked) if picked else np.asarray(_continuum_bark(state, 3)[1])


@lru_cache(maxsize=4)
def _curves(learner: Learner, sounds: bytes, noise_sd: float) -> dict[str, Floats]:
    return probes.posteriors(learner, np.frombuffer(sounds).reshape(-1, 2), noise_sd)


def _sentence(run: Run, posteriors: Mapping[str, Floats], held: Mapping[str, float]) -> str:
    named = {theory: f"/{run.vowels[answers(log(own))]}/" for theory, own in posteriors.items()}
    if len({*named.values()}) == 1:
        heard = f"{named[AUDITORY]}, by all three theories"
    else:
        heard = ", ".join(f"{theory} {vowel}" for theory, vowel in named.items())
    scores = ", ".join(f"{name} {share:.0%}" for name, share in held.items())
    return f"This sound: {heard}. The Master's vowels, named rightly here: {scores}."


def _panels(
    state: State,
    run: Run,
    learner: Learner,
    scores: dict[str, Floats],
    posteriors: dict[str, Floats],
) -> dict[str, Part]:
    units, noise, accent = state.units, state.sound.noise_bark, state.sound.accent_bark
    meant, way = _meant_bark(state), _continuum_bark(state, _CURVE_POINTS) + accent
    heard, (first, last) = meant + accent, _ends(state)
    spoilt = np.vstack([meant, heard, plane.GAP, heard + noise * CIRCLE])
    traces = [
        decoding.disputed_area(learner, units),
        plane.on_plane(
            "continuum", way[[0, -1]], units, "lines", line={"color": INK, "dash": "dot"}
        ),
        plane.on_plane("accent and noise", spoilt, units, "lines", line={"color": INK, "width": 2}),
        plane.crosshair("this sound", heard, units),
    ]
    key = [["target", "this sound"], ["hatch", "theories disagree"], ["line-dot", "continuum"]]
    place = plot(
        "Click to hear", plane.plane(run.master, units, traces), "The F1-F2 plane.", key=key
    )
    f1, f2 = bark_to_hz(heard)
    curves = {name: own[:, last] for name, own in _curves(learner, way.tobytes(), noise).items()}
    title, path = f"F1 {f1:.0f} Hz, F2 {f2:.0f} Hz", f"The {state.theory} path"
    if noise:
        title, path = f"{title}, over the noise", f"{path}, before noise"
    return {
        "plane": pickable(place, "probe", "plays the sound", in_units(meant, units)[::-1].tolist()),
        "posteriors": plot(
            title,
            decoding.posterior_bars(run.vowels, posteriors),
            "Each theory's posterior for the likeliest vowels.",
        ),
        "continuum": plot(
            f"Heard as /{run.vowels[last]}/",
            decoding.identification(run.vowels[first], run.vowels[last], curves),
            "Each theory's identification curve.",
            key=series_key(THEORIES),
        ),
        "graph": markup(
            path,
            graph.worked_example(state.theory, run.vowels, scores, normalise(scores[state.theory])),
        ),
    }


class SoundScreen(Screen):
    """Equations 2 to 4, on a sound of the user's choosing."""

    name, title = "sound", "One sound"
    question = "Do three theories hear one sound alike?"
    terms = (
        "Posterior", "Likelihood", "Auditory theory", "Motor theory", "Perceptuo-motor theory",
        "Continuum", "F1 and F2", "Bark", "Master's region",
    )  # fmt: skip

    def view(self, state: State) -> View:
        outcome, agent = self.session.run(), min(state.sound.learner, state.settings.agents - 1)
        run, shown = outcome.value, self._controls(state, agent)
        waiting = learning_status(outcome, state.settings)
        if not run or run.settings.world != state.settings.world:
            return View(shown, {}, status=waiting)
        if agent >= len(run.learners):
            waiting = waiting._replace(is_stale=True)
        learner, sound = run.learners[min(agent, len(run.learners) - 1)], state.sound
        heard = _meant_bark(state)[None] + sound.accent_bark
        scores = probes.scores(learner, heard[0])
        if sound.noise_bark:
            in_noise = probes.posteriors(learner, heard, sound.noise_bark)
            posteriors = {theory: own[0] for theory, own in in_noise.items()}
        else:
            posteriors = {theory: normalise(own) for theory, own in scores.items()}
        held = probes.robustness(learner, run.master, sound.noise_bark, sound.accent_bark)
        return View(
            shown,
            _panels(state, run, learner, scores, posteriors),
            _sentence(run, posteriors, held),
            waiting,
        )

    def _controls(self, state: State, agent: int) -> list[Part]:
        sound, last_agent = state.sound, state.settings.agents - 1
        vowels = {v: one.label for v, one in enumerate(state.settings.world.vowels)}
        first, last = _ends(state)
        return [
            row(
                control(
                    "number",
                    "sound.learner",
                    "Learner",
                    f"From 0 to {last_agent}.",
                    agent,
                    min=0,
                    max=last_agent,
                ),
                button("play", "Hear it again"),
            ),
            slider(
                "sound.noise_bark",
                "Noise",
                "Blurs the formants that the learner hears.",
                sound.noise_bark,
                _NOISES,
                "{:g} Bark".format,
            ),
            slider(
                "sound.accent_bark",
                "Accent",
                "Shifts both formants down or up.",
                sound.accent_bark,
                _ACCENTS,
                "{:+g} Bark".format,
                [0],
            ),
            controls.theory(state),
            row(
                choice("sound.first", "From", "", first, vowels, "select"),
                choice("sound.last", "To", "", last, vowels, "select"),
            ),
            button(
                "continuum",
                "Hear the continuum",
                f"{_HEARD_POINTS} equal steps between those vowels."
                if first != last
                else "Choose two different vowels.",
            ),
            controls.learning_fold(state),
        ]

    def python(self, state: State) -> str:
        sound, agent = state.sound, min(state.sound.learner, state.settings.agents - 1)
        heard = (_meant_bark(state) + sound.accent_bark).tolist()
        return (
            "import numpy as np\nfrom cosmo_core.studies.probes import posteriors\n\n"
            f"learner = cosmo_core.simulate(settings).learners[{agent}]\n"
            f"print(posteriors(learner, np.array([{heard}]), noise_sd={sound.noise_bark}))  # In "
            "Bark."
        )

    def _play(self, sounds_bark: Floats) -> Effect:
        hz = bark_to_hz(sounds_bark + self.session.state.sound.accent_bark)
        return voice(self.session, *np.clip(hz, MIN_HEARD_HZ, MAX_PLAYED_HZ).tolist())

    def _probe(self, pick: Mapping[str, Any]) -> Effect | None:
        self.session.update(sound={"formants_hz": picked_hz(pick, self.session.state.units)})
        return self._play(_meant_bark(self.session.state)[None]) if pick["is_final"] else None

    def actions(self) -> Actions:
        state = self.session.state
        return {
            "probe": self._probe,
            "play": lambda _: self._play(_meant_bark(state)[None]),
            "continuum": lambda _: self._play(_continuum_bark(state, _HEARD_POINTS)),
        }
