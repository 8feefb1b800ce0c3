"""How a learner comes to know what it knows. Start with `phases`, then `questions`."""

from .development import (
    MOTOR_PHASE,
    PHASES,
    SENSORIMOTOR_PHASE,
    SENSORY_PHASE,
    Snapshot,
    checkpoints,
    develop,
    learn,
)
from .stop import CancelledError, Stop

__all__ = [
    "MOTOR_PHASE",
    "PHASES",
    "SENSORIMOTOR_PHASE",
    "SENSORY_PHASE",
    "CancelledError",
    "Snapshot",
    "Stop",
    "checkpoints",
    "develop",
    "learn",
]
