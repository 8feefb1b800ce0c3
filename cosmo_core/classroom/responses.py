"""One student's listening test and produced formants: the small file that they hand in."""

import json
import secrets
from collections.abc import Mapping
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from ..limits import MAX_FORMANT_HZ, MIN_FORMANT_HZ
from ..model import decoders
from ..model.decoders import Theory
from ..model.learner import Learner
from ..model.measures import mean_sound, production_prototypes_bark
from ..model.spaces import spaces
from ..settings import Hertz, Record, TractSize, Vowel, World
from ..units import Floats, bark_to_hz, hz_to_bark

TRIALS = 150  # Five minutes, at two seconds each.
MOST_BYTES = 100_000
_COLOURS = ("amber", "blue", "coral", "green", "indigo", "olive", "plum", "teal")
_ANIMALS = ("crane", "finch", "fox", "heron", "lynx", "otter", "seal", "wren")
_SAMPA = {"E": "ɛ", "O": "ɔ", "2": "ø", "9": "œ", "I": "ɪ", "U": "ʊ", "{": "æ", "A": "ɑ", "V": "ʌ"}

Formants = tuple[Hertz, Hertz]


class Responses(Record):
    """The sounds in the order in which they are played, and the answers so far."""

    format: Literal["cosmo-responses"] = "cosmo-responses"
    version: Literal[1] = 1
    alias: str = Field(pattern=r"^[a-z0-9-]{1,40}$")
    simulated_as: Theory | Literal[""] = ""
    vowels: tuple[Vowel, ...]
    tract_size: TractSize
    stimuli_hz: tuple[Formants, ...] = Field(min_length=1, max_length=1000)
    answers: tuple[Annotated[int, Field(ge=0)], ...] = ()
    produced_hz: tuple[tuple[Hertz | None, Hertz | None], ...]

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        count = len(self.world.vowels)
        if len(self.answers) > len(self.stimuli_hz) or max(self.answers, default=0) >= count:
            raise ValueError("the answers do not fit the sounds and the vowels")
        if len(self.produced_hz) != count:
            raise ValueError("the produced formants do not fit the vowels")
        for vowel, (f1, f2) in zip(self.vowels, self.produced_hz, strict=True):
            if f1 and f2 and f1 >= f2:
                raise ValueError(f"F1 of {vowel.label!r} should be below its F2")
        return self

    @property
    def world(self) -> World:
        """The vowels and the tract that the test was made for."""
        return World(vowels=self.vowels, tract_size=self.tract_size)

    @property
    def is_finished(self) -> bool:
        """Whether every sound has its answer."""
        return len(self.answers) == len(self.stimuli_hz)

    @property
    def perceived_bark(self) -> Floats:
        """The centroid of the sounds that got each answer, ``(vowels, 2)``; NaN where none did."""
        heard = np.eye(len(self.vowels))[list(self.answers)]
        return mean_sound(heard, hz_to_bark(self.stimuli_hz)[: len(heard)])

    @property
    def produced_bark(self) -> Floats:
        """The student's own formants, ``(vowels, 2)``; NaN where not given."""
        return hz_to_bark(np.array(self.produced_hz, np.float64))

    def with_produced(self, formants_hz: Mapping[str, Formants]) -> tuple[Self, list[str]]:
        """Return a copy with these formants, and the labels that are none of its vowels.

        ``/e/`` and ``[e]`` count as ``e``, and SAMPA counts as its IPA.
        """
        known, produced, unknown = (
            [vowel.label for vowel in self.vowels],
            list(self.produced_hz),
            [],
        )
        taken = set(known) & set(formants_hz)
        for label, formants in formants_hz.items():
            bare = label.strip("/[]")
            name = next((own for own in (label, bare, _SAMPA.get(bare)) if own in known), None)
            if name is None or (name != label and name in taken):
                unknown.append(label)
            else:
                produced[known.index(name)] = formants
                taken.add(name)
        return self.replace(produced_hz=produced), unknown


def stimuli_hz(world: World) -> Floats:
    """Return `TRIALS` sounds that are spread evenly over all that the tract can say."""
    from scipy.spatial import KDTree  # These two would double every kernel's time to start.
    from scipy.stats import qmc

    sounds = spaces(world).true_sounds_bark
    spread = qmc.scale(
        qmc.Halton(2, scramble=False).random(8 * TRIALS), sounds.min(axis=0), sounds.max(axis=0)
    )
    is_reached = KDTree(sounds).query(spread)[0] < 0.1
    return np.clip(bark_to_hz(spread[is_reached][:TRIALS]).round(), MIN_FORMANT_HZ, MAX_FORMANT_HZ)


def new_test(world: World) -> Responses:
    """Return a test with no answers yet, a random alias and its own order of sounds."""
    alias = f"{secrets.choice(_COLOURS)}-{secrets.choice(_ANIMALS)}-{secrets.randbelow(10**6):06}"
    return Responses(
        alias=alias, vowels=world.vowels, tract_size=spaces(world).tract_size,
        stimuli_hz=np.random.default_rng().permutation(stimuli_hz(world)).tolist(),
        produced_hz=[(None, None)] * len(world.vowels),
    )  # fmt: skip


def simulated(test: Responses, learner: Learner, theory: str, number: int) -> Responses:
    """Return a learner's answers to a test under one theory, labelled as simulated."""
    scores = decoders.log_scores(learner, hz_to_bark(test.stimuli_hz), theory)
    return test.replace(
        alias=f"simulated-{theory}-{number}", simulated_as=theory,
        answers=decoders.answers(scores).tolist(),
        produced_hz=bark_to_hz(production_prototypes_bark(learner)).round(1).tolist(),
    )  # fmt: skip


def parse(content: bytes | str) -> Responses:
    """Read a response file. A `ValueError` says why it cannot be read."""
    if len(content) > MOST_BYTES:
        raise ValueError("it is too large to be a response file")
    try:
        values = json.loads(content)
    except (ValueError, RecursionError):
        raise ValueError("it is cut short, or no response file") from None
    if not isinstance(values, dict) or values.get("format") != "cosmo-responses":
        raise ValueError("it is not a COSMO response file")
    if values.get("version") != 1:
        raise ValueError(f"its format is version {values.get('version')}, so upgrade COSMO")
    return Responses(**values)
