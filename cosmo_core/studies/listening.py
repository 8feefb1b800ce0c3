"""Listeners and speakers outside the papers' runs: noise, accents, own voices, other Masters."""

from dataclasses import dataclass, fields, replace

import numpy as np

from ..model.decoders import Decoder, forced_choice, log_scores
from ..model.learner import Learner, newborn
from ..model.master import Master
from ..model.master_fit import fitted_gestures
from ..model.probability import Gaussians, fitted_gaussians, normalise
from ..model.spaces import Spaces
from ..settings import Settings
from ..units import Floats

_VOICE_POOL = 512
_ENDLESS = 10**18  # Visits, after which P(S | M) has nothing left of its first width.


def choices(learner: Learner, theory: str | Decoder) -> Floats:
    """Return how often each sound of the grid gets each answer, ``(cells, vowels)``."""
    return forced_choice(log_scores(learner, learner.space.sounds_bark, theory))


def accuracy(answers: Floats, heard: Floats) -> float:
    """Return the share of right `answers` to sounds from `heard`; both ``(cells, vowels)``."""
    return float((answers * heard).sum(axis=0).mean())


def ideal_accuracy(heard: Floats) -> float:
    """Return the accuracy of an observer who knows `heard`, which no listener can beat."""
    return float(heard.max(axis=1).sum() / heard.shape[1])


def expecting_noise(learner: Learner, noise_sd: float) -> Learner:
    """Return a listener who knows of the noise, and widens P(S | O_L) and P(S | M) by it."""
    sensory = learner.sensory.widened(noise_sd**2)
    floor = learner.rules.sensorimotor_floor + noise_sd**2
    rules = learner.rules.model_copy(update={"sensorimotor_floor": floor})
    return replace(learner, sensory=sensory, rules=rules)


def answers_in_noise(space: Spaces, answers: Floats, noise_sd: float) -> Floats:
    """Return what becomes of `choices` when noise is added to each sound."""
    from scipy.ndimage import gaussian_filter  # Few kernels need its memory.

    planes = answers.reshape(len(space.f1_bark), len(space.f2_bark), -1)
    blurred = gaussian_filter(planes, [*noise_sd / space.spacing_bark, 0], mode="nearest")
    return np.asarray(blurred.reshape(answers.shape))


def hearing_itself(learner: Learner, share: float, noise_variance: float) -> Learner:
    """Return the learner whose P(S | O_L) is refitted with `share` of its own productions."""
    own = fitted_gaussians(learner.space.true_sounds_bark, learner.motor_repertoire())
    spread = own.widened(noise_variance + learner.rules.sensory_floor).covariance
    mean, covariance = learner.sensory
    gap = own.mean - mean
    between = share * (1 - share) * gap[:, :, None] * gap[:, None, :]
    mixed = Gaussians(mean + share * gap, (1 - share) * covariance + share * spread + between)
    return replace(learner, sensory=mixed)


def as_master(learner: Learner, like: Master) -> Master:
    """Return a learner as the Master of others, with an even sample of what it says."""
    quantiles = (np.arange(_VOICE_POOL) + 0.5) / _VOICE_POOL
    picks = [np.searchsorted(own.cumsum(), quantiles) for own in learner.motor_repertoire().T]
    return replace(like, pool_bark=learner.space.true_sounds_bark[np.array(picks)])


def with_accents(master: Master, shifts_bark: Floats) -> Master:
    """Return the voice of one or more Masters, with vowels shifted ``(masters, vowels, 2)``."""
    pools = [master.pool_bark + own[:, None] for own in shifts_bark]
    return replace(master, pool_bark=np.concatenate(pools, axis=1))


@dataclass(frozen=True, eq=False)
class PerfectLearner(Learner):
    """A learner whose P(S | O_L) is the exact table of its gestures' sounds in noise."""

    def log_sensory_likelihood(self, sounds_bark: Floats) -> Floats:
        """Return what endless listening would tabulate, from the world and not from equation 3."""
        from scipy.special import logsumexp  # Slow to import.

        said, true = self.log_motor_repertoire(), self.space.true_sounds_bark
        variance = self.rules.sensorimotor_floor
        table = np.empty((*sounds_bark.shape[:-1], said.shape[1]))
        for place in np.ndindex(sounds_bark.shape[:-1]):
            noise = -((sounds_bark[place] - true) ** 2).sum(axis=1) / (2 * variance)
            table[place] = logsumexp(said.T + noise, axis=1)
        return table - float(np.log(2 * np.pi * variance))


def expert(master: Master, settings: Settings) -> Learner:
    """Return a learner with the Master's P(M | O), the true P(S | M), and the Master's ears."""
    space, gestures = master.space, fitted_gestures(settings.world)
    spread = np.tile(max(settings.master_variance, 1e-4) * np.eye(3), (len(gestures), 1, 1))
    noise = max(settings.world.noise_variance, settings.rules.sensorimotor_floor)
    rules = settings.rules.model_copy(update={"sensorimotor_floor": noise})
    return replace(
        newborn(space, rules, master.world.labels),
        sensory=master.repertoire,
        forward_mean_bark=space.true_sounds_bark,
        visits=np.full(len(space.gestures), _ENDLESS),
        motor=Gaussians(gestures, spread),
    )


def perfect_learner(master: Master, settings: Settings) -> PerfectLearner:
    """Return the `expert` with an exact P(S | O), so that all its learning is perfect."""
    one = expert(master, settings)
    return PerfectLearner(**{own.name: getattr(one, own.name) for own in fields(one) if own.init})


def disagreement(by_ear: Floats, by_gesture: Floats) -> Floats:
    """Return the total variation between two decoders' posteriors, for each sound."""
    return np.asarray(np.abs(normalise(by_ear) - normalise(by_gesture)).sum(axis=-1) / 2)
