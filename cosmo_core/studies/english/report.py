"""The words of the reproduction's tables."""

from ..reproduction import Entry

TABLES = {
    "distance": "2019, table 1: distance to the Master (Bark)",
    "range": "2019, Results: range of relative F1 in production",
    "slope": "2019, table 2: slopes of perception on production",
    "correlation": "2019, table 3: correlations",
    "recognition": "2016: recognition by the Master",
    "claims": "Claims made in words",
}
NOTES = {
    "distance": "Drift is from the Master to the learners' mean, and scatter from there to each "
    "learner. Only scatter is idiosyncrasy. The values for single vowels depend on targets and "
    "gestures that the paper does not print.",
    "range": "The range is over the twelve learners of one seed.",
    "slope": "The paper's Methods define a perceptual prototype as a centroid, for all three "
    "theories. Its Results take the mean of P(S|O), and do not say what that is for the "
    "perceptuo-motor theory. Ours is the mean of P(S|O_L) P(S|O_S); the other reading takes "
    "P(O_L|S) as the first factor.",
    "correlation": "Simulated listeners are far less noisy than people.",
    "recognition": "The 2016 preset has 15³ gestures, no noise and no approval by the Master.",
    "claims": "All are measured on communicative learners. An early accent is the sound of the "
    "mean gesture at that step of the motor phase, whose steps the vowels share.",
}
_MEASURES = {
    "value": "{}",
    "drift": "{}: shared drift",
    "scatter": "{}: scatter",
    "defaults": "{}, defaults",
    "preset_2016": "{}, 2016 preset",
    "other_reading": "{}, other reading",
    "centroid": "{}, by centroids",
    "inside": "Share of prototypes inside the Master's regions",
    "f2_slope": "Slope in F2 (Bark), {}",
    "variance": "Learners' variance over the Master's, defaults",
    "variance_2016": "Learners' variance over the Master's, 2016 preset",
    "variance_wide": "Learners' variance over the Master's, Master variance {}",
    "unaided_recognition": "Without feedback: recognition",
    "unaided_distance": "Without feedback: distance (Bark)",
    "early_accent": "Correlation of the final accent with step {:,}'s",
}
_CLAIMED = {
    "inside": "all",
    "f2_slope": "as in F1",
    **dict.fromkeys(["variance", "variance_2016", "variance_wide"], "under 1"),
    **dict.fromkeys(["unaided_recognition", "unaided_distance"], "as with it"),
    "early_accent": "positive",
}


def measured(entry: Entry) -> str:
    """Say what a row measures."""
    return _MEASURES[entry.measure].format(entry.case)


def as_published(entry: Entry) -> float | str:
    """Return the published figure, range or claim; "" where there is none."""
    if isinstance(entry.published, tuple):
        return "{} to {}".format(*entry.published)
    return _CLAIMED.get(entry.measure, "") if entry.published is None else entry.published


def in_people(entry: Entry) -> float | str:
    """Return Ménard and Schwartz's figure; "" where there is none."""
    if entry.people is None:
        return ""
    return f"up to {entry.people}" if entry.table == "range" else entry.people
