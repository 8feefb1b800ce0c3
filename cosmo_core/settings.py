"""Everything that decides a run: five main settings, and the open constants in two groups."""

import reprlib
from collections.abc import Mapping
from difflib import get_close_matches
from operator import attrgetter
from typing import Annotated, Any, Literal, NamedTuple, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from . import limits

Learning = Literal["communicative", "imitative"]
COMMUNICATIVE, IMITATIVE = get_args(Learning)
LEARNINGS = (IMITATIVE, COMMUNICATIVE)
Steps = Annotated[int, Field(ge=0, le=limits.MAX_STEPS)]
Hertz = Annotated[float, Field(ge=limits.MIN_FORMANT_HZ, le=limits.MAX_FORMANT_HZ)]
TractSize = Annotated[float, Field(ge=0, le=limits.MAX_TRACT_SIZE)]
Articulator = Annotated[float, Field(ge=-5, le=5)]
GridPoints = Annotated[int, Field(ge=3, le=100)]


class SettingsError(ValueError):
    """A setting is unknown or outside its limits."""


class Vowel(NamedTuple):
    """A label, and the formants that the Master aims at."""

    label: Annotated[str, Field(min_length=1, max_length=40)]
    f1_hz: Hertz
    f2_hz: Hertz


# Men's means from Calliope (1989), La parole et son traitement automatique; a second-hand copy.
FRENCH = (
    Vowel("i", 308.0, 2064.0), Vowel("e", 365.0, 1961.0), Vowel("ɛ", 530.0, 1718.0),
    Vowel("a", 684.0, 1256.0), Vowel("ɔ", 531.0, 998.0), Vowel("o", 383.0, 793.0),
    Vowel("u", 315.0, 764.0),
)  # fmt: skip


def _setting(default: Any, low: float, high: float, description: str) -> Any:
    return Field(default, ge=low, le=high, description=description)


class Record(BaseModel):
    """An immutable group of settings that explains what is wrong with it."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def __init__(self, **values: Any) -> None:
        try:
            super().__init__(**values)
        except ValidationError as error:
            raise SettingsError("; ".join(map(self._explain, error.errors()))) from None

    @classmethod
    def _explain(cls, error: Any) -> str:
        name = ".".join(map(str, error["loc"]))
        if error["type"] == "extra_forbidden":
            known = cls.names()
            close = [full for full in known if full.endswith(f".{name}")]
            close += get_close_matches(name, known, n=1)
            fields = ", ".join(cls.model_fields)
            hint = f"did you mean {close[0]}?" if close else f"choose from {fields}"
            return f"unknown setting {name!r}: {hint}"
        if error["type"] == "value_error":
            return f"{name}: {error['ctx']['error']}".removeprefix(": ")
        if error["type"] == "missing":
            return f"{name} is missing"
        reason = error["msg"].replace("Input should", "should")
        return f"{name}: {reason} (got {reprlib.repr(error['input'])})"

    @field_validator("*", mode="before")
    @classmethod
    def _no_truth_values(cls, value: Any) -> Any:
        if isinstance(value, bool):
            raise ValueError(f"{value} is not a valid value")
        return value

    @classmethod
    def names(cls) -> list[str]:
        """Return every setting's name; one inside a group is dotted, as in ``rules.background``."""
        names: list[str] = []
        for name, field in cls.model_fields.items():
            is_group = isinstance(field.default, Record)
            names += [f"{name}.{n}" for n in field.default.names()] if is_group else [name]
        return names

    def get(self, name: str) -> Any:
        """Return a setting by one of its `names`."""
        return attrgetter(name)(self)

    def replace(self, **changes: Any) -> Self:
        """Return a checked copy. ``rules={"background": 0}`` keeps that group's other values.

        The dotted `names` work too, through ``**{"rules.background": 0}``.
        """
        values = dict(self)
        for name, value in changes.items():
            group, _, inner = name.partition(".")
            if isinstance(values.get(group), Record) and (inner or isinstance(value, Mapping)):
                try:
                    values[group] = values[group].replace(**({inner: value} if inner else value))
                except SettingsError as error:
                    raise SettingsError(f"{group}: {error}") from None
            else:
                values[name] = value
        return type(self)(**values)


class World(Record):
    """The language, the body and the grids that the Master and its learners share."""

    vowels: tuple[Vowel, ...] = Field(
        FRENCH, description="The Master's targets, as {label: (F1, F2)} in Hz."
    )
    high_vowels: tuple[str, ...] | None = Field(
        None, description="The labels whose relative F1 is 0; None takes them from the formants."
    )
    low_vowels: tuple[str, ...] | None = Field(None, description="Likewise for 100.")
    tract_size: TractSize | None = Field(
        None, description="VLAM's growth index: 0 is a newborn, 1 a man; None fits the vowels."
    )
    closed_area_cm2: float = _setting(0.1, 0.01, 0.3, "A narrower tract is closed, and no vowel.")
    noise_variance: float = _setting(0.01, 0, 4, "Noise on the Master's sounds, in Bark².")
    motor_points: int = _setting(25, 3, 35, "Grid points for each of the three articulators.")
    lip_height_range: tuple[Articulator, Articulator] = Field(
        (-1.3, 3.0), description="The grid's lip heights, in standard deviations."
    )
    tongue_range: tuple[Articulator, Articulator] = Field(
        (-3.0, 3.0), description="The grid's tongue body and dorsum, in standard deviations."
    )
    sensory_points: tuple[GridPoints, GridPoints] = Field(
        (59, 73), description="Grid points for F1 and F2."
    )
    sensory_margin_bark: float = _setting(
        0.3, 0, limits.MAX_MARGIN_BARK, "How far the sensory grid extends past the tract's reach."
    )
    master_gesture: Literal["steadiest", "most neutral", "on the grid"] = Field(
        "most neutral", description="Which of the gestures that fit a target the Master takes."
    )
    master_fit_variance: float = _setting(
        0.01, 1e-4, 0.1, "The motor variance at which the Master's gestures are fitted."
    )
    master_pool: int = _setting(
        2048, 64, 65_536, "Gestures a vowel that stand for the Master's continuous Gaussian."
    )

    @field_validator("vowels", mode="before")
    @classmethod
    def _from_mapping(cls, value: Any) -> Any:
        if isinstance(value, Mapping):
            return [(k, *v) if hasattr(v, "__iter__") else (k, v) for k, v in value.items()]
        return value

    @field_validator("vowels")
    @classmethod
    def _inventory(cls, vowels: tuple[Vowel, ...]) -> tuple[Vowel, ...]:
        least, most = limits.MIN_VOWELS, limits.MAX_VOWELS
        if not least <= len(vowels) <= most:
            raise ValueError(f"give {least} to {most} vowels (got {len(vowels)})")
        labels = [vowel.label for vowel in vowels]
        for label, f1_hz, f2_hz in vowels:
            if labels.count(label) > 1:
                raise ValueError(f"the label {label!r} is used twice")
            if f1_hz >= f2_hz:
                raise ValueError(f"F1 of {label!r} should be below its F2")
        return vowels

    @field_validator("high_vowels", "low_vowels", mode="before")
    @classmethod
    def _from_text(cls, value: Any) -> Any:
        if isinstance(value, str):
            return [label.strip() for label in value.removeprefix("[").removesuffix("]").split(",")]
        return value

    @model_validator(mode="after")
    def _heights_name_vowels(self) -> Self:
        for name in ("high_vowels", "low_vowels"):
            chosen = getattr(self, name)
            if chosen == ():
                raise ValueError(f"{name}: give one or more labels, or None")
            if unknown := [label for label in chosen or () if label not in self.labels]:
                raise ValueError(f"{name}: {unknown[0]!r} is none of {', '.join(self.labels)}")
        if both := set(self.high_vowels or ()) & set(self.low_vowels or ()):
            raise ValueError(f"{min(both)!r} cannot be both a high and a low vowel")
        return self

    @property
    def labels(self) -> tuple[str, ...]:
        """The vowels' labels, in the order of every vowel axis."""
        return tuple(vowel.label for vowel in self.vowels)

    @field_validator("lip_height_range", "tongue_range")
    @classmethod
    def _ascending(cls, ends: tuple[float, float]) -> tuple[float, float]:
        if ends[1] - ends[0] < 0.5:
            raise ValueError(f"the range should rise by 0.5 or more (got {ends})")
        return ends


class Rules(Record):
    """How a learner turns its experience into distributions."""

    prior_width: float = _setting(
        0.5, 0.1, 5, "A Gaussian's standard deviation before any data, as a share of the range."
    )
    sensory_prior_weight: float = _setting(
        0.05, 0.001, 100, "How many observations that first width counts for, in P(S|O)."
    )
    sensorimotor_prior_weight: float = _setting(0.0034, 0.001, 100, "The same, in P(S|M).")
    motor_prior_weight: float = _setting(0.034, 0.001, 100, "The same, in P(M|O).")
    sensory_floor: float = _setting(0.0037, 0.001, 1, "Variance added to P(S|O), in Bark².")
    sensorimotor_floor: float = _setting(0.0058, 0.001, 1, "Variance added to P(S|M), in Bark².")
    background: float = _setting(
        0.0023, 0, 0.5, "Weight of the class “that is no vowel”, where a production is judged."
    )
    approval: float = _setting(
        0.5, 0, 0.99, "The Master approves a vowel whose posterior reaches this; 0 is no feedback."
    )
    fusion: Literal["likelihood", "posterior"] = Field(
        "likelihood", description="Equation 4's first factor in a prototype: P(S|O_L), or P(O_L|S)."
    )
    anchoring: float = _setting(
        1.0, 1, 10_000, "How many observations a vowel's first kept gesture counts for."
    )


class Settings(Record):
    """What `simulate` needs. The defaults are the 2019 paper's population.

    >>> Settings(agents=3).replace(rules={"background": 0}).rules.background
    0.0
    """

    learning: Learning = Field(COMMUNICATIVE, description="The motor learning model.")
    master_variance: float = _setting(
        0.01, 0, 1, "Variance of each of the Master's articulators about its gesture."
    )
    steps: int = _setting(
        300_000, 1, limits.MAX_STEPS, "Learning steps in each of the three phases."
    )
    agents: int = _setting(12, 1, limits.MAX_AGENTS, "The number of learners.")
    seed: int = _setting(0, 0, limits.MAX_SEED, "The seed of all random draws.")

    phase_steps: tuple[Steps | None, Steps | None, Steps | None] = Field(
        (None, None, None),
        description="Steps for the sensory, sensory-motor and motor phases; None takes `steps`.",
    )
    world: World = World()
    rules: Rules = Rules()

    @property
    def steps_by_phase(self) -> tuple[int, ...]:
        """The number of steps that each phase takes."""
        return tuple(self.steps if own is None else own for own in self.phase_steps)
