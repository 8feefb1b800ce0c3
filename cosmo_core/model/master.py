"""The Master: a speaker to learn from, who also judges what its learners say."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ..limits import MAX_FORMANT_HZ, MAX_MARGIN_BARK, MIN_FORMANT_HZ
from ..settings import Rules, World
from ..units import Floats, bark_to_hz, hz_to_bark
from .judgement import judged_as
from .master_fit import fitted_pool_bark
from .noise import heard_distribution
from .probability import Gaussians
from .spaces import Spaces, spaces, targets_bark


@dataclass(frozen=True, eq=False)
class Master:
    """Any pool of sounds makes a Master. `fitted_master` and `master_from_tokens` are two ways."""

    world: World
    rules: Rules
    pool_bark: Floats  # (vowels, draws, 2): equally likely sounds before noise; NaN is no sound
    saved_space: Spaces | None = field(default=None, kw_only=True, repr=False)

    def __post_init__(self) -> None:
        shape, labels = np.shape(self.pool_bark), self.world.labels
        if len(shape) != 3 or (shape[0], shape[2]) != (len(labels), 2):
            raise ValueError(
                f"a Master of {len(labels)} vowels needs sounds of shape "
                f"({len(labels)}, draws, 2); got {shape}"
            )
        is_sound = np.asarray(np.isfinite(self.pool_bark).all(axis=2))
        if not (is_sound | np.isnan(self.pool_bark).all(axis=2)).all():
            raise ValueError("each of a Master's sounds must be two finite numbers, or two NaNs")
        for label, own in zip(labels, is_sound, strict=True):
            if not own.any():
                raise ValueError(f"the Master has no sound for /{label}/")

    @cached_property
    def space(self) -> Spaces:
        """The grids that this Master's learners use. A saved run brings its own."""
        return self.saved_space or spaces(self.world)

    @cached_property
    def heard_sounds(self) -> Floats:
        """P(S | O_Master), ``(cells, vowels)``: its sounds as a learner gets them, with noise."""
        return heard_distribution(self.space, self.pool_bark, self.world.noise_variance**0.5)

    @cached_property
    def repertoire(self) -> Gaussians:
        """P(S | O) as the Master hears itself. With no noise, the floor keeps it from a point."""
        mean = np.nanmean(self.pool_bark, axis=1)
        offsets = np.nan_to_num(self.pool_bark - mean[:, None])
        draws = np.isfinite(self.pool_bark[..., 0]).sum(axis=1)
        covariance = offsets.swapaxes(1, 2) @ offsets / draws[:, None, None]
        added = max(self.world.noise_variance, self.rules.sensory_floor)
        return Gaussians(mean, covariance).widened(added)

    @property
    def prototypes_bark(self) -> Floats:
        """The mean sound of each vowel, ``(vowels, 2)``."""
        return self.repertoire.mean

    @property
    def misses_bark(self) -> Floats:
        """How far the mean sound of each vowel is from its target, ``(vowels,)``."""
        offsets = self.prototypes_bark - targets_bark(self.world.vowels)
        return np.asarray(np.linalg.norm(offsets, axis=1))

    def posterior(self, sounds_bark: Floats) -> Floats:
        """Return P(O_Master | S), ``(..., vowels)``. What it lacks of 1 is "no vowel"."""
        log_likelihood = self.repertoire.log_density(sounds_bark)
        return judged_as(log_likelihood, self.space, self.rules.background)

    @cached_property
    def hearing(self) -> Floats:
        """P(O_Master | f(M)) for each gesture of the grid, ``(gestures, vowels)``."""
        return self.posterior(self.space.true_sounds_bark)


@lru_cache(maxsize=4)
def fitted_master(world: World, rules: Rules, variance: float) -> Master:
    """Return the papers' Master, whose articulators vary by `variance` for each vowel."""
    return Master(world, rules, fitted_pool_bark(world, variance))


def master_from_tokens(
    tokens_hz: Mapping[str, ArrayLike], world: World | None = None, rules: Rules | None = None
) -> Master:
    """Return a Master who says real tokens, given as ``{label: [(F1, F2), ...]}`` in Hz.

    Its world is `world` with the tokens' means for vowels, and a sensory grid that takes them in.

    >>> master = master_from_tokens({"i": [(300, 2100), (320, 2000)], "a": [(700, 1250)]})
    >>> master.world.labels
    ('i', 'a')
    """
    if not isinstance(tokens_hz, Mapping):
        raise TypeError("give the tokens as {label: [(F1, F2), ...]}, in Hz")
    tokens = {label: _tokens_bark(label, own) for label, own in tokens_hz.items()}
    means = {label: bark_to_hz(own.mean(axis=0)).tolist() for label, own in tokens.items()}
    world = (world or World()).replace(vowels=means)

    pool = np.full((len(tokens), max(map(len, tokens.values())), 2), np.nan)
    for vowel, own in enumerate(tokens.values()):
        pool[vowel, : len(own)] = own
    low, high = spaces(world.replace(sensory_margin_bark=0)).sensory_limits
    past_the_edge = max(np.nanmax(low - pool), np.nanmax(pool - high), 0)
    margin = min(world.sensory_margin_bark + past_the_edge, MAX_MARGIN_BARK)
    return Master(world.replace(sensory_margin_bark=margin), rules or Rules(), pool)


def _tokens_bark(label: str, tokens_hz: ArrayLike) -> Floats:
    tokens = np.asarray(tokens_hz, np.float64)
    if tokens.shape == (2,):
        raise ValueError(
            f"/{label}/ has one F1 and F2, and no list of tokens. Means, such as `read_vowels` "
            "gives, go in World(vowels=...)"
        )
    if tokens.ndim != 2 or tokens.shape[1] != 2 or not len(tokens):
        raise ValueError(f"give /{label}/ one or more pairs of F1 and F2; got shape {tokens.shape}")
    is_formant = (tokens >= MIN_FORMANT_HZ) & (tokens <= MAX_FORMANT_HZ)
    if not is_formant.all():
        raise ValueError(
            f"a token of /{label}/ has a formant of {tokens[~is_formant][0]:g}: formants are from "
            f"{MIN_FORMANT_HZ} to {MAX_FORMANT_HZ} Hz, not Bark or kHz"
        )
    if len(swapped := tokens[tokens[:, 0] > tokens[:, 1]]):
        f1_hz, f2_hz = swapped[0]
        raise ValueError(f"a token of /{label}/ has F1 above F2: {f1_hz:g} and {f2_hz:g} Hz")
    return hz_to_bark(tokens)
