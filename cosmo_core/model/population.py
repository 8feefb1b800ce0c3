"""Learners with their Master, and what can be measured on them."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from numpy.typing import ArrayLike

from .._jit import THREADS
from ..limits import MAX_HEARD_HZ, MIN_HEARD_HZ
from ..settings import Settings
from ..units import Floats, Ints, hz_to_bark
from ..version import VERSION
from . import decoders, measures
from .decoders import Decoder
from .heights import Heights, heights
from .learner import Learner
from .master import Master
from .probability import normalise


@dataclass(frozen=True, eq=False, repr=False)
class Population:
    """All of a `Run` but its tables and files. A `theory` is a decoder, or the name of one."""

    settings: Settings
    master: Master
    learners: tuple[Learner, ...]
    software_version: str = VERSION  # Of the COSMO under which they learned.
    has_given_master: bool = False  # If so, `settings.master_variance` played no part.

    @property
    def vowels(self) -> tuple[str, ...]:
        """The labels, in the order of every vowel axis."""
        return self.settings.world.labels

    @cached_property
    def heights(self) -> Heights:
        """Which vowels are high, mid and low."""
        return heights(self.settings.world)

    @property
    def mid_vowels(self) -> tuple[str, ...]:
        """The vowels that have a relative F1, in the order of `relative_f1` and `coupling`."""
        return () if self.heights.lacking else tuple(self.vowels[i] for i in self.heights.mid)

    @property
    def master_prototypes_bark(self) -> Floats:
        """The Master's mean F1 and F2, ``(vowels, 2)``."""
        return self.master.prototypes_bark.copy()

    @property
    def production_prototypes_bark(self) -> Floats:
        """The mean F1 and F2 that each learner says, ``(agents, vowels, 2)``."""
        return np.array([measures.production_prototypes_bark(one) for one in self.learners])

    def perception_prototypes_bark(self, theory: str | Decoder, definition: str = "mean") -> Floats:
        """Where each learner hears each vowel, ``(agents, vowels, 2)``.

        `definition` is the 2019 paper's ``"mean"`` (Results) or ``"centroid"`` (Methods). A vowel
        that wins nowhere has no centroid, and gives NaN.
        """
        measure = measures.perception_prototypes_bark
        return np.array([measure(one, theory, definition) for one in self.learners])

    def posterior(self, f1_hz: ArrayLike, f2_hz: ArrayLike, theory: str | Decoder) -> Floats:
        """Return P(O | S), ``(agents, ..., vowels)``, for formants that broadcast together."""
        return normalise(self._log_scores(f1_hz, f2_hz, theory))

    def answers(self, f1_hz: ArrayLike, f2_hz: ArrayLike, theory: str | Decoder) -> Ints:
        """Return the vowel that each learner names, ``(agents, ...)``, as an index into `vowels`.

        It is the most probable vowel of `posterior`, and the first of any that tie.
        """
        return decoders.answers(self._log_scores(f1_hz, f2_hz, theory))

    def _log_scores(self, f1_hz: ArrayLike, f2_hz: ArrayLike, theory: str | Decoder) -> Floats:
        sounds_hz = np.stack(np.broadcast_arrays(f1_hz, f2_hz), axis=-1).astype(np.float64)
        if not ((sounds_hz >= MIN_HEARD_HZ) & (sounds_hz <= MAX_HEARD_HZ)).all():
            raise ValueError(
                f"f1_hz and f2_hz must be numbers from {MIN_HEARD_HZ} to {MAX_HEARD_HZ:,} Hz, "
                "not Bark or kHz"
            )
        sounds = hz_to_bark(sounds_hz)
        decode = partial(decoders.log_scores, sounds_bark=sounds, theory=theory)
        if callable(theory):  # A user's function may not be safe in threads.
            return np.array(list(map(decode, self.learners)))
        with ThreadPoolExecutor(THREADS) as pool:
            return np.array(list(pool.map(decode, self.learners)))

    def relative_f1(self, theory: str | Decoder | None = None, definition: str = "mean") -> Floats:
        """Equation 5, ``(agents, mid vowels)``: in production, or as `theory` perceives."""
        if theory is None:
            return measures.relative_f1(self.production_prototypes_bark[..., 0], self.heights)
        perceived = self.perception_prototypes_bark(theory, definition)
        return measures.relative_f1(perceived[..., 0], self.heights)

    def coupling(self, theory: str | Decoder, definition: str = "mean") -> measures.Regression:
        """Regress perceived on produced relative F1: the 2019 paper's tables 2 and 3."""
        return measures.regression(self.relative_f1(), self.relative_f1(theory, definition))

    @property
    def distances_bark(self) -> measures.Distances:
        """Distance, drift and scatter of the produced vowels, against the Master's."""
        return measures.distances(self.production_prototypes_bark, self.master.prototypes_bark)

    @property
    def confusion(self) -> Floats:
        """What the Master hears when a learner speaks without noise, ``(agents, said, heard)``.

        What a row lacks of 1 is heard as no vowel.
        """
        return np.array([measures.confusion_matrix(one, self.master) for one in self.learners])

    @property
    def recognition(self) -> Floats:
        """How often the Master understands each vowel, over all learners, ``(vowels,)``."""
        return np.array(self.confusion.mean(axis=0).diagonal())
