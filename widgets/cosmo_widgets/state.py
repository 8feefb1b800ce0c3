"""All that a user has chosen, as one immutable value that converts to and from JSON."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator

from cosmo_core.limits import MAX_AGENTS, MAX_PLAYED_HZ, MAX_VOWELS, MIN_HEARD_HZ
from cosmo_core.model.decoders import PERCEPTUO_MOTOR, Theory
from cosmo_core.settings import Articulator, Learning, Record, Settings, TractSize
from cosmo_core.studies.experiments import EXPERIMENTS
from cosmo_core.studies.sensitivity import CHANGES

Units = Literal["Bark", "Hz"]
Definition = Literal["mean", "centroid"]
ScreenName = Literal["explorer", "tract", "sound", "growth", "study", "vowels", "listen", "class"]
PlayedHertz = Annotated[float, Field(ge=MIN_HEARD_HZ, le=MAX_PLAYED_HZ)]
Formants = tuple[PlayedHertz, PlayedHertz]
VowelIndex = Annotated[int, Field(ge=0, lt=MAX_VOWELS)]
MOST_SEEDS = 20
MOST_NOISE_BARK = 1.2


class Pin(Record):
    """A run that stays on the plots for comparison, with the theory that it was seen under."""

    settings: Settings
    theory: Theory


class TractState(Record):
    """The articulators in standard deviations, and the sound whose gestures are shown."""

    jaw: Articulator = 0
    tongue_body: Articulator = 0
    tongue_dorsum: Articulator = 0
    tongue_apex: Articulator = 0
    lip_height: Articulator = 0
    lip_protrusion: Articulator = 0
    larynx: Articulator = 0
    size: TractSize | None = None  # None is the learners' own.
    target_hz: Formants | None = None


class SoundState(Record):
    """The sound that one learner hears, what spoils it, and the ends of the continuum."""

    formants_hz: Formants | None = None  # None is the middle of the continuum.
    learner: int = Field(0, ge=0, lt=MAX_AGENTS)
    noise_bark: float = Field(0, ge=0, le=MOST_NOISE_BARK)
    accent_bark: float = Field(0, ge=-1, le=1)
    first: VowelIndex = 0
    last: VowelIndex = 1


class GrowthState(Record):
    """The place on the timeline, and whose gestures are shown."""

    moment: int | None = Field(None, ge=0, le=1000)  # None is the end.
    learning: Learning = "imitative"


class StudyState(Record):
    """The experiment on show."""

    name: str = "noise"
    seeds: int = Field(3, ge=1, le=MOST_SEEDS)
    change: str = "fusion = posterior"  # For the sensitivity experiment.

    @field_validator("name", "change")
    @classmethod
    def _known(cls, value: str, info: Any) -> str:
        known = EXPERIMENTS if info.field_name == "name" else CHANGES
        if value not in known:
            raise ValueError(f"{value!r} is not one of {list(known)}")
        return value


class State(Record):
    """The model's settings, and how every screen shows them."""

    settings: Settings = Settings()
    screen: ScreenName = "explorer"
    theory: Theory = PERCEPTUO_MOTOR
    definition: Definition = "mean"
    units: Units = "Bark"
    pin: Pin | None = None
    tract: TractState = TractState()
    sound: SoundState = SoundState()
    growth: GrowthState = GrowthState()
    study: StudyState = StudyState()

    def get(self, name: str) -> Any:
        """Return one of the state's values, or one of its settings."""
        is_setting = name.split(".")[0] in Settings.model_fields
        return self.settings.get(name) if is_setting else super().get(name)

    def changed(self, **changes: Any) -> Self:
        """Return a checked copy. The names are those of the state and of its settings alike."""
        known = Settings.model_fields
        own = {
            name: changes.pop(name) for name in tuple(changes) if name.split(".")[0] not in known
        }
        state = self.replace(**own)
        return state.replace(settings=state.settings.replace(**changes)) if changes else state
