"""The rival explanations in the 2019 paper's Discussion, and its open problem."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..learning import Stop
from ..model.decoders import AUDITORY, Decoder, auditory
from ..model.learner import Learner
from ..model.master import Master
from ..run import Run
from ..settings import COMMUNICATIVE, LEARNINGS, Settings
from ..simulation import checked_master
from ..units import Floats
from . import ids, listening
from .common import population, relative_range, slope
from .findings import Level, Values, estimate

ACCENT_SD_BARK = 0.2
_ANCHORINGS = (1, 10, 1000)


def _voices(run: Run) -> list[Floats]:
    """Return each learner's P(S | O), as another would hear it."""
    return [listening.as_master(one, run.master).heard_sounds for one in run.learners]


def _listening_test(run: Run, voices: list[Floats], theory: str | Decoder) -> Values:
    """Measure a decoder's slope, and how well it hears the Master and the next learner."""
    answers = [listening.choices(one, theory) for one in run.learners]
    of_master = [listening.accuracy(own, run.master.heard_sounds) for own in answers]
    of_peer = map(listening.accuracy, answers, voices[1:] + voices[:1])
    return {
        ids.SLOPE: {ids.LISTENER: slope(run, theory)},
        ids.CHOICE: {ids.MASTER: estimate(of_master).mean, ids.PEER: estimate(of_peer).mean},
    }


def _own_voice_decoder(share: float, settings: Settings) -> Decoder:
    def decode(learner: Learner, sounds_bark: Floats) -> Floats:
        return auditory(
            listening.hearing_itself(learner, share, settings.world.noise_variance), sounds_bark
        )

    return decode


def own_voice(settings: Settings, levels: Sequence[Level], stop: Stop) -> Iterator[Values]:
    """Yield how an auditory listener does when each share of what it has heard is its own voice."""
    run = population(settings, stop)
    voices = _voices(run)
    for share in levels:
        yield _listening_test(run, voices, _own_voice_decoder(float(share), settings))


def ideal_adapter(settings: Settings, levels: Sequence[Level], stop: Stop) -> Iterator[Values]:
    """Yield how each listener does with strangers, whom an Ideal Adapter models on itself."""
    run = population(settings, stop)
    voices, adapter = _voices(run), _own_voice_decoder(1, settings)
    for name in map(str, levels):
        yield _listening_test(run, voices, adapter if name == ids.ADAPTER else name)


def _accented_masters(settings: Settings, count: int, sd_bark: float, stop: Stop) -> Values:
    master = checked_master(settings)
    shape = settings.agents, count, len(master.pool_bark), 2
    shifts = np.random.default_rng(settings.seed).normal(0, sd_bark, shape)
    masters = [listening.with_accents(master, own) for own in shifts]
    runs = {
        name: population(settings.replace(learning=name), stop, masters, [AUDITORY])
        for name in LEARNINGS
    }
    return {
        ids.SCATTER: {name: run.distances_bark.scatter.mean() for name, run in runs.items()},
        ids.AUDITORY_SLOPE: {name: slope(run, AUDITORY) for name, run in runs.items()},
    }


def own_masters(settings: Settings, levels: Sequence[Level], stop: Stop) -> Iterator[Values]:
    """Yield what follows when each learner's Master has an accent of its own."""
    return (_accented_masters(settings, 1, float(sd), stop) for sd in levels)


def several_masters(settings: Settings, levels: Sequence[Level], stop: Stop) -> Iterator[Values]:
    """Yield what follows when each learner has a number of Masters, each with its own accent."""
    return (_accented_masters(settings, int(count), ACCENT_SD_BARK, stop) for count in levels)


def generations(settings: Settings, levels: Sequence[Level], stop: Stop) -> Iterator[Values]:
    """Yield each generation of lines in which a learner becomes the next one's Master."""
    masters: dict[str, list[Master] | None] = dict.fromkeys(LEARNINGS)
    for seed in np.random.SeedSequence(settings.seed).generate_state(len(levels)).tolist():
        runs = {
            name: population(settings.replace(learning=name, seed=seed), stop, own, theories=())
            for name, own in masters.items()
        }
        for name, run in runs.items():
            masters[name] = [listening.as_master(one, run.master) for one in run.learners]
        yield {
            ids.SCATTER: {name: run.distances_bark.scatter.mean() for name, run in runs.items()},
            ids.DRIFT: {name: run.distances_bark.drift.mean() for name, run in runs.items()},
            ids.RECOGNITION: {name: run.recognition.mean() for name, run in runs.items()},
        }


def wider_accents(settings: Settings, levels: Sequence[Level], stop: Stop) -> Iterator[Values]:
    """Yield the range of relative F1 and the recognition, by Master variance and anchoring."""
    for variance in levels:
        base = settings.replace(learning=COMMUNICATIVE, master_variance=variance)
        runs = {
            ids.setting("anchoring", weight): population(
                base.replace(rules={"anchoring": weight}), stop, theories=()
            )
            for weight in _ANCHORINGS
        }
        yield {
            ids.RANGE: {name: relative_range(run) for name, run in runs.items()},
            ids.RECOGNITION: {name: run.recognition.mean() for name, run in runs.items()},
        }
