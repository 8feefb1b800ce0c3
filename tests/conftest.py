from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

from cosmo_core import Run, Settings, World, fitted_master, learn, simulate

hypothesis_settings.register_profile("quick", derandomize=True, deadline=None, max_examples=30)
hypothesis_settings.load_profile("quick")

ROOT = Path(__file__).parents[1]
THREE_VOWELS = {"i": (308, 2064), "ɛ": (530, 1718), "a": (684, 1256)}
TINY = World(vowels=THREE_VOWELS, motor_points=4, sensory_points=(6, 7))
SMALL = World(vowels=THREE_VOWELS, motor_points=7, sensory_points=(20, 24))


def by_hand(settings):
    """Return a run on grids that `simulate` would refuse as too coarse."""
    master = fitted_master(settings.world, settings.rules, settings.master_variance)
    learners = [learn(master, settings, agent) for agent in range(settings.agents)]
    return Run(settings, master, tuple(learners))


@pytest.fixture(scope="session")
def outside_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the outside data, which belong to their authors, are not in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def run():
    return simulate(Settings(steps=20_000, agents=5, seed=3))
