"""The controls that several screens share."""

from collections.abc import Sequence

from cosmo_core.limits import MAX_AGENTS, MAX_SEED
from cosmo_core.model.decoders import AUDITORY, MOTOR, PERCEPTUO_MOTOR

from ..state import State
from .parts import Part, choice, control, fold, row, slider

VARIANCES = (
    0.001, 0.0015, 0.002, 0.003, 0.005, 0.007, 0.01, 0.015, 0.02, 0.03, 0.05, 0.07, 0.1,
    0.15, 0.2, 0.3,
)  # fmt: skip
STEPS = tuple(digit * 10**power for power in range(7) for digit in (1, 2, 3, 5))[:-1]
_VARIANCE_NOTES = {0.01: " (default)", 0.1: " (paper's text)"}
_THEORY_HINTS = {
    AUDITORY: "Compare the sound with those once heard.",
    MOTOR: "Ask which own gestures make the sound.",
    PERCEPTUO_MOTOR: "Weigh both the sound and the gestures.",
}
_LEARNING_HINTS = {
    "communicative": "Keep any gesture that is understood.",
    "imitative": "Copy the Master's very sound.",
}


def master_variance(state: State, stops: Sequence[float] = VARIANCES) -> Part:
    """Return the slider for the Master's variance, with the paper's printed value marked."""
    return slider(
        "master_variance", "Master variance", "How much the Master's gestures vary.",
        state.settings.master_variance, stops,
        lambda value: f"{value:g}{_VARIANCE_NOTES.get(value, '')}", marks=tuple(_VARIANCE_NOTES),
    )  # fmt: skip


def steps(state: State, stops: Sequence[int] = STEPS) -> Part:
    """Return the slider for the learning steps."""
    hint = "Tries in each of the three learning phases."
    return slider(
        "steps", "Learning steps", hint, state.settings.steps, stops, "{:,}".format, [300_000]
    )


def theory(state: State) -> Part:
    """Return the choice of perception theory."""
    options = {name: name.capitalize() for name in _THEORY_HINTS}
    return choice("theory", "Perception theory", _THEORY_HINTS[state.theory], state.theory, options)


def learning(state: State) -> Part:
    """Return the choice of motor learning model."""
    value, options = state.settings.learning, {name: name.capitalize() for name in _LEARNING_HINTS}
    return choice("learning", "Learning model", _LEARNING_HINTS[value], value, options)


def population(state: State) -> Part:
    """Return the fields for the number of agents and the seed."""
    agents, seed = state.settings.agents, state.settings.seed
    return row(
        control("number", "agents", "Agents", "How many learners.", agents, min=1, max=MAX_AGENTS),
        control("number", "seed", "Seed", "The random draws.", seed, min=0, max=MAX_SEED),
    )


def definition(state: State) -> Part:
    """Return the choice between the 2019 paper's two definitions of a perceptual prototype."""
    hints = {"mean": "Its category's mean.", "centroid": "Middle of its region."}
    options = {name: name.capitalize() for name in hints}
    return choice("definition", "Heard vowel", hints[state.definition], state.definition, options)


def units(state: State) -> Part:
    """Return the choice of Bark or Hz."""
    options = {"Bark": "Bark", "Hz": "Hz"}
    return choice("units", "Axes", "Bark follows the ear.", state.units, options)


def learning_fold(state: State) -> Part:
    """Return the model's main settings, folded away."""
    return fold(
        "How they learn",
        master_variance(state),
        steps(state),
        learning(state),
        population(state),
        units(state),
    )
