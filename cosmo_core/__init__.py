"""COSMO, a Bayesian model of speech communication (Barnaud et al. 2016, 2019).

To read the model beside the paper, start with `model.decoders` and `learning.phases`.
"""

import sys

from .body import acoustics, tract
from .body.sound import synthesize
from .classroom.analysis import read_class
from .files.tables import VowelTable, read_vowels
from .inventories import INVENTORIES
from .learning import CancelledError, Snapshot, Stop, develop, learn, questions
from .model import decoders, measures, spaces
from .model.decoders import THEORIES, Decoder
from .model.learner import Learner
from .model.master import Master, fitted_master, master_from_tokens
from .run import Run, load
from .settings import FRENCH, Rules, Settings, SettingsError, Vowel, World
from .simulation import simulate
from .studies.experiments import EXPERIMENTS, experiment
from .studies.sweeps import read_journal, sweep
from .units import bark_to_hz, hz_to_bark
from .version import VERSION as __version__  # noqa: N811

# These modules are public under a short name, as in `from cosmo_core.decoders import motor`.
for _module in (acoustics, decoders, measures, questions, spaces, tract):
    sys.modules[f"{__name__}.{_module.__name__.rpartition('.')[2]}"] = _module

__all__ = [
    "EXPERIMENTS",
    "FRENCH",
    "INVENTORIES",
    "THEORIES",
    "CancelledError",
    "Decoder",
    "Learner",
    "Master",
    "Rules",
    "Run",
    "Settings",
    "SettingsError",
    "Snapshot",
    "Stop",
    "Vowel",
    "VowelTable",
    "World",
    "__version__",
    "acoustics",
    "bark_to_hz",
    "decoders",
    "develop",
    "experiment",
    "fitted_master",
    "hz_to_bark",
    "learn",
    "load",
    "master_from_tokens",
    "measures",
    "questions",
    "read_class",
    "read_journal",
    "read_vowels",
    "simulate",
    "spaces",
    "sweep",
    "synthesize",
    "tract",
]
