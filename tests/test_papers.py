"""The papers' results, as means over the manual's seeds, which played no part in calibration."""

import re

import numpy as np
import pytest

from cosmo_core import Settings, simulate
from cosmo_core.studies import published

from .conftest import ROOT

SEEDS = range(400, 440)  # With ten, the error of /e/'s mean correlation exceeds its margin.


@pytest.fixture(scope="module")
def runs():
    return {
        model: [simulate(Settings(learning=model, seed=seed)) for seed in SEEDS]
        for model in ("imitative", "communicative")
    }


def test_only_communicative_learners_have_accents(runs):
    imitative, communicative = (
        np.mean([run.distances_bark for run in own], axis=(0, 2)) for own in runs.values()
    )
    assert imitative[0] <= 0.05
    assert 0.20 <= communicative[0] <= 0.36
    assert communicative[0] >= 5 * imitative[0]
    assert communicative[2] > 0.08
    assert np.mean([np.ptp(run.relative_f1(), axis=0) for run in runs["communicative"]]) >= 9


def test_slopes_tell_the_theories_apart(runs):
    def mean(theory):
        return np.mean([run.coupling(theory) for run in runs["communicative"]], axis=0)

    assert mean("auditory")[0] == pytest.approx(0, abs=0.05)
    assert mean("motor")[0] == pytest.approx(1, abs=0.05)
    assert mean("motor")[2].min() >= 0.99
    assert 0.4 <= mean("perceptuo-motor")[0].mean() <= 0.85


@pytest.mark.parametrize("model", ["imitative", "communicative"])
def test_the_master_understands_its_learners(runs, model):
    assert np.mean([run.recognition for run in runs[model]]) >= 0.98


def test_learning_needs_no_feedback():
    unaided = [simulate(Settings(seed=seed, rules={"approval": 0})) for seed in SEEDS[:10]]
    assert np.mean([run.recognition for run in unaided]) >= 0.97
    assert 0.22 <= np.mean([run.distances_bark.distance for run in unaided]) <= 0.36


@pytest.mark.parametrize("model", ["imitative", "communicative"])
def test_the_2016_preset_has_no_gate_and_is_understood(model):
    presets = [published.as_in_2016(Settings(learning=model, seed=seed)) for seed in SEEDS[:10]]
    assert {settings.rules.approval for settings in presets} == {0}
    assert np.mean([simulate(settings).recognition for settings in presets]) >= 0.95


def test_each_vowels_slope_is_the_one_in_the_manual(runs):
    manual = (ROOT / "docs" / "reproduction.md").read_text("utf-8")
    ((theirs, ours),) = re.findall(
        r"Perceptuo-motor slopes: e, ɛ, o, ɔ \| (.*?) \| (.*?) \|", manual
    )
    slopes = np.mean(
        [run.coupling("perceptuo-motor").slope for run in runs["communicative"]], axis=0
    )
    found = dict(zip(runs["communicative"][0].mid_vowels, slopes, strict=True))
    for vowel, paper, written in zip("eɛoɔ", theirs.split(", "), ours.split(", "), strict=True):
        assert float(paper) == round(published.SLOPES["perceptuo-motor"][vowel], 2)
        # Another processor draws other learners, which moves such a mean by about 0.015.
        assert found[vowel] == pytest.approx(float(written), abs=0.05)
