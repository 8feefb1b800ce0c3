"""What each measure, series and level is called on a plot."""

from .. import ids
from ..findings import Level
from ..perception import STEPS
from ..routes import ADVERSE_BARK

_LABELS: dict[Level, str] = {
    ids.SLOPE: "Slope of perception on production",
    ids.AUDITORY_SLOPE: "Auditory slope",
    ids.SLOPE_OF_MEANS: "Slope: means, noise expected",
    ids.SLOPE_OF_CENTROIDS: "Slope: centroids, noise expected",
    ids.SLOPE_OF_ANSWERS: "Slope: centroids of answers",
    ids.FUSED_SLOPE: "Perceptuo-motor slope",
    ids.RANGE: "Range of relative F1",
    ids.RECOGNITION: "Recognition",
    ids.DISTANCE: "Distance (Bark)",
    ids.DRIFT: "Shared drift (Bark)",
    ids.SCATTER: "Scatter (Bark)",
    ids.CHOICE: "Right by forced choice",
    ids.POSTERIOR: "Mean posterior of the right vowel",
    ids.MOTOR_LEAD: "Motor lead over auditory",
    ids.MOTOR_LEAD_THRESHOLD: "Motor lead, with a threshold for both",
    ids.FUSED_LEAD: "Perceptuo-motor lead over auditory",
    ids.GAP: "Disagreement of auditory and motor posteriors",
    ids.IDEAL_OBSERVER: "ideal observer",
    ids.IDEAL_LEARNER: "ideal",
    ids.MASTER: "hearing the Master",
    ids.PEER: "hearing a peer",
    ids.CLEAN: "clean",
    ids.NOISY: f"noise of {ADVERSE_BARK} Bark",
    ids.ACCENTED: f"accent of {ADVERSE_BARK} Bark",
    ids.BY_MEAN: "by means",
    ids.BY_OTHER_READING: "other reading",
    ids.BY_CENTROID: "by centroids",
    ids.GAUSSIAN_EAR: "Gaussian P(S|O)",
    ids.ADAPTER: "Ideal Adapter",
    ids.UNCHANGED: "no change",
    ids.CENTROID: "centroid definition",
    **{level: f"{steps:,} steps" for level, steps in STEPS.items()},
}

CONCLUSIONS = {
    ids.ACCENTS: "Communicative learners scatter three times as much",
    ids.FLAT_BY_EAR: "The auditory slope is within 0.05 of 0",
    ids.FULL_BY_GESTURE: "The motor slope is within 0.1 of 1",
    ids.FUSION_BETWEEN: "The perceptuo-motor slope lies 0.1 or more inside the other two",
    ids.UNDERSTOOD: "Recognition is 95 % or more",
}


def label(name: Level) -> str:
    """Return the words for an id. Theories, learning models and settings are their own."""
    return _LABELS.get(name, str(name))
