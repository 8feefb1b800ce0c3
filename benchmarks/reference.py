"""COSMO's learning in direct NumPy: one step at a time, scoring every open gesture at every draw.

This is the speed baseline, and what the tests hold the package's samplers to. It takes the grids
and the Master from the package, and none of its learning code.
"""

import numpy as np

from cosmo_core import Master, Settings


class Gaussian:
    """A running mean and scatter, with a wide start that counts for `weight` observations."""

    def __init__(self, limits: np.ndarray, width: float, weight: float, floor: float = 0) -> None:
        self.mean, self.count = limits.mean(axis=0), 0.0
        self.weight, self.floor = weight, floor
        self.scatter = weight * np.diag((width * (limits[1] - limits[0])) ** 2)

    def add(self, point: np.ndarray, count: float = 1) -> None:
        offset, total = point - self.mean, self.count + count
        self.scatter = self.scatter + np.outer(offset, offset) * self.count * count / total
        self.mean, self.count = self.mean + offset * count / total, total

    @property
    def covariance(self) -> np.ndarray:
        return self.scatter / (self.weight + self.count) + self.floor * np.eye(len(self.mean))

    def log_density(self, columns: np.ndarray) -> np.ndarray:
        """Score points ``(dimensions, n)``."""
        covariance, offsets = self.covariance, columns - self.mean[:, None]
        distance2 = (offsets * (np.linalg.inv(covariance) @ offsets)).sum(axis=0)
        return -(distance2 + np.log(np.linalg.det(2 * np.pi * covariance))) / 2


class ReferenceLearner:
    """A learner whose three phases are three plain loops."""

    def __init__(self, master: Master, settings: Settings, rng: np.random.Generator) -> None:
        self.master, self.rng, self.space, self.rules = master, rng, master.space, settings.rules
        space, rules = self.space, self.rules
        self.pools = [pool[np.isfinite(pool[:, 0])] for pool in master.pool_bark]
        self.gestures = space.gestures.T.copy()
        heard = space.sensory_limits, rules.prior_width
        self.sensory = [
            Gaussian(*heard, rules.sensory_prior_weight, rules.sensory_floor) for _ in self.pools
        ]
        self.forward = [
            Gaussian(*heard, rules.sensorimotor_prior_weight, rules.sensorimotor_floor)
            for _ in space.gestures
        ]
        self.means = np.array([one.mean for one in self.forward]).T.copy()
        self.variances = np.array([one.covariance.diagonal() for one in self.forward]).T.copy()
        self.log_peaks = -np.log(2 * np.pi * self.variances).sum(axis=0) / 2
        self.forget_motor_system()

    def forget_motor_system(self) -> None:
        start = self.space.motor_limits, self.rules.prior_width, self.rules.motor_prior_weight
        self.motor = [Gaussian(*start) for _ in self.pools]

    @property
    def visits(self) -> np.ndarray:
        return np.array([one.count for one in self.forward])

    def on_grid(self, sound: np.ndarray) -> np.ndarray:
        axes = self.space.f1_bark, self.space.f2_bark
        return np.array(
            [axis[np.abs(axis - x).argmin()] for axis, x in zip(axes, sound, strict=True)]
        )

    def utterance(self) -> tuple[int, np.ndarray]:
        vowel = int(self.rng.integers(len(self.pools)))
        sound = self.pools[vowel][self.rng.integers(len(self.pools[vowel]))]
        noise = self.rng.normal(0, np.sqrt(self.master.world.noise_variance), 2)
        return vowel, self.on_grid(sound + noise)

    def draw(self, log_weights: np.ndarray) -> int:
        running = np.exp(log_weights - log_weights.max()).cumsum()
        return int(running.searchsorted(self.rng.random() * running[-1]))

    def log_forward(self, sound: np.ndarray) -> np.ndarray:
        """Return log P(sound | M)."""
        return self.log_peaks - ((sound[:, None] - self.means) ** 2 / self.variances).sum(0) / 2

    def sensory_phase(self, steps: int) -> None:
        for _ in range(steps):
            vowel, sound = self.utterance()
            self.sensory[vowel].add(sound)

    def sensorimotor_phase(self, steps: int) -> None:
        log_prior = self.motor[0].log_density(self.gestures)
        for _ in range(steps):
            m = self.draw(log_prior + self.log_forward(self.utterance()[1]))
            self.forward[m].add(self.on_grid(self.space.true_sounds_bark[m]))
            self.means[:, m] = self.forward[m].mean
            self.variances[:, m] = self.forward[m].covariance.diagonal()
            self.log_peaks[m] = -np.log(2 * np.pi * self.variances[:, m]).sum() / 2

    def keep(self, vowel: int, m: int) -> None:
        motor = self.motor[vowel]
        motor.add(self.space.gestures[m], 1 if motor.count else self.rules.anchoring)

    def imitative_phase(self, steps: int) -> None:
        for _ in range(steps):
            vowel, sound = self.utterance()
            scores = self.motor[vowel].log_density(self.gestures) + self.log_forward(sound)
            self.keep(vowel, self.draw(scores))

    def log_acceptability(self) -> np.ndarray:
        """Return the log of equation 6's A, ``(vowels, gestures)``, up to a constant."""
        sounds, background = self.space.sounds_bark, self.rules.background
        heard = np.exp([one.log_density(sounds.T) for one in self.sensory])
        heard *= (1 - background) / len(heard)
        no_vowel = background / (len(sounds) * self.space.spacing_bark.prod())
        heard /= heard.sum(axis=0) + no_vowel
        terms = (
            np.outer(heard[:, s], np.exp(self.log_forward(sounds[s]))) for s in range(len(sounds))
        )
        return np.log(sum(terms) + 1e-300)

    def communicative_phase(self, steps: int, log_acceptability: np.ndarray) -> None:
        for _ in range(steps):
            vowel = int(self.rng.integers(len(self.pools)))
            m = self.draw(self.motor[vowel].log_density(self.gestures) + log_acceptability[vowel])
            if self.master.hearing[m, vowel] >= self.rules.approval:
                self.keep(vowel, m)

    def production_prototypes_bark(self) -> np.ndarray:
        scores = np.array([one.log_density(self.gestures) for one in self.motor])
        weights = np.exp(scores - scores.max(axis=1, keepdims=True))
        return weights @ self.space.true_sounds_bark / weights.sum(axis=1, keepdims=True)
