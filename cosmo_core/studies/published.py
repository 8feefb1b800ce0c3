"""Figures printed by Barnaud et al. (2016, 2019). Nothing here is a result of ours."""

from ..model.decoders import AUDITORY, MOTOR, PERCEPTUO_MOTOR
from ..settings import COMMUNICATIVE, IMITATIVE, Settings


def as_in_2016(settings: Settings) -> Settings:
    """Return settings as the 2016 paper has them: 15³ gestures, no noise and no approval."""
    return settings.replace(world={"motor_points": 15, "noise_variance": 0}, rules={"approval": 0})


def _mid(*values: float) -> dict[str, float]:
    return dict(zip("eɛoɔ", values, strict=True))


# 2019, table 1: mean distance to the Master, in Bark.
DISTANCE_BARK = {
    learning: dict(zip([*"aɛeiɔou", "mean"], values, strict=True))
    for learning, values in {
        IMITATIVE: (0.01, 0.02, 0.01, 0.05, 0.05, 0.03, 0.05, 0.03),
        COMMUNICATIVE: (0.22, 0.21, 0.08, 0.64, 0.24, 0.16, 0.39, 0.28),
    }.items()
}
# 2019, tables 2 and 3. The people are Ménard and Schwartz's, as that paper reports them.
SLOPES = {
    AUDITORY: _mid(-0.0103, -0.0009, -0.0044, 0.0),
    MOTOR: _mid(1.0097, 0.9915, 0.9527, 0.9619),
    PERCEPTUO_MOTOR: _mid(0.5395, 0.6290, 0.6898, 0.8685),
}
CORRELATIONS = {
    MOTOR: _mid(0.9976, 0.9974, 0.9989, 0.9987),
    PERCEPTUO_MOTOR: _mid(0.8728, 0.9573, 0.9651, 0.9757),
}
HUMAN_SLOPES = _mid(0.5612, 0.6505, 0.6195, 0.4236)
HUMAN_SLOPE_RANGE = min(HUMAN_SLOPES.values()), max(HUMAN_SLOPES.values())
HUMAN_CORRELATIONS = _mid(0.5965, 0.6554, 0.6153, 0.6024)
# 2019, Results: the range of relative F1 in production, in points.
RANGE, HUMAN_RANGE = (11, 18), 50
# 2016, section 3.1.
RECOGNITION = {IMITATIVE: 0.984, COMMUNICATIVE: 0.991}
