"""The ids under which experiments give their numbers. `english.labels` has the words for each."""

# Measures.
SLOPE = "slope"
AUDITORY_SLOPE = "auditory_slope"
SLOPE_OF_MEANS = "slope_of_means"
SLOPE_OF_CENTROIDS = "slope_of_centroids"
SLOPE_OF_ANSWERS = "slope_of_answers"
FUSED_SLOPE = "fused_slope"
RANGE = "relative_f1_range"
RECOGNITION = "recognition"
DISTANCE, DRIFT, SCATTER = "distance_bark", "drift_bark", "scatter_bark"
CHOICE = "forced_choice"
POSTERIOR = "posterior"
MOTOR_LEAD = "motor_lead"
MOTOR_LEAD_THRESHOLD = "motor_lead_with_threshold"
FUSED_LEAD = "fused_lead"
GAP = "disagreement"

# Series, besides the theories and the learning models.
IDEAL_OBSERVER = "ideal_observer"
IDEAL_LEARNER = "ideal_learner"
LISTENER, MASTER, PEER = "listener", "master", "peer"
CLEAN, NOISY, ACCENTED = "clean", "noisy", "accented"
BY_MEAN, BY_OTHER_READING, BY_CENTROID = "by_mean", "by_other_reading", "by_centroid"

# Levels that are no numbers.
PERFECT, GAUSSIAN_EAR = "perfect", "gaussian_ear"
ADAPTER = "ideal_adapter"
UNCHANGED, CENTROID = "unchanged", "centroid"

# The papers' conclusions.
ACCENTS, UNDERSTOOD = "accents", "understood"
FLAT_BY_EAR, FULL_BY_GESTURE, FUSION_BETWEEN = "flat_by_ear", "full_by_gesture", "fusion_between"


def setting(name: str, value: object) -> str:
    """Return the id of a series or a level that is a setting's value. It is its own label."""
    return f"{name} = {value}"
