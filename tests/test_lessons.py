"""The lessons' numbers and claims. Those that rest on a run are checked on several seeds."""

import numpy as np
import pytest

from cosmo_core import (
    INVENTORIES,
    THEORIES,
    Settings,
    World,
    bark_to_hz,
    experiment,
    simulate,
    tract,
)
from cosmo_core.model.master_fit import fitted_gestures
from cosmo_core.model.spaces import tract_size
from cosmo_core.studies import common, homework, ids, probes
from cosmo_widgets.screens.explorer import sentence


@pytest.fixture(scope="module", params=[0, 1, 2])
def run(request):
    return simulate(Settings(seed=request.param))


def test_lesson_1():
    neutral, back, opened = tract.formants_hz(
        [[0] * 7, [0, 2, 0, 0, 0, 0, 0], [0, 0, 0, 0, 2, 0, 0]]
    )
    assert neutral[1] - back[1] > 2 * abs(neutral[0] - back[0])
    assert opened[0] > neutral[0]
    assert (tract.formants_hz([0] * 7, size=0.5) > neutral).all()
    assert np.sign(fitted_gestures(World())[-1]).tolist() == [-1, 1, 1]


def test_lesson_2(run):
    centres = run.master_prototypes_bark
    for theory in THEORIES:
        assert np.mean(run.answers(*bark_to_hz(centres).T, theory) == range(7)) > 0.95
        puzzle = run.posterior(*bark_to_hz(np.linspace(*centres[1:3], 41)).T, theory)[..., 2]
        assert np.median(((puzzle > 0.1) & (puzzle < 0.9)).mean(axis=1)) < 0.2  # It jumps.
    way = np.linspace(centres[0], centres[1], 41)
    curves = [probes.posteriors(one, way) for one in run.learners]
    spread = {name: np.ptp([own[name][:, 1] for own in curves], axis=0).max() for name in THEORIES}
    assert spread["auditory"] < 0.1 < 0.5 < min(spread["motor"], spread["perceptuo-motor"])


def test_lesson_3(run):
    imitators = simulate(run.settings.replace(learning="imitative"))
    assert imitators.distances_bark.distance.mean() < 0.1
    assert 0.2 < run.distances_bark.distance.mean() < 0.4
    assert min(one.recognition.mean() for one in (run, imitators)) > 0.95
    assert np.std([one.motor.mean for one in imitators.learners], axis=0).max() > 0.5
    wide = simulate(run.settings.replace(master_variance=0.1))
    assert wide.distances_bark.scatter.mean() > run.distances_bark.scatter.mean()


def test_lesson_4(run):
    ear, gesture, both = (common.slope(run, theory) for theory in THEORIES)
    assert (ear, gesture) == pytest.approx((0, 1), abs=0.07)
    assert 0.4 < both < 0.8
    ear, gesture, both = (run.coupling(theory, "centroid").slope for theory in THEORIES)
    assert np.abs(ear).max() < 0.1
    assert np.ptp([gesture, both]) > 2 * np.ptp(run.coupling("perceptuo-motor").slope)


def test_lesson_5(run):
    seeds = [run.settings.seed]
    assert experiment("own-voice", seeds=seeds).mean(ids.SLOPE, ids.LISTENER, 0.5) == pytest.approx(
        0.5, abs=0.05
    )
    noise = experiment("noise", seeds=seeds)
    ear, gesture, ideal = (
        noise.mean(ids.CHOICE, name, 0.9) for name in ("auditory", "motor", ids.IDEAL_OBSERVER)
    )
    assert gesture < ear < ideal < ear + 0.04
    assert 0 < noise.mean(ids.MOTOR_LEAD, "width = 0.3", 0.9) < 0.03
    wide = experiment("narrow-wide", seeds=seeds)
    assert wide.mean(ids.FUSED_SLOPE, ids.BY_MEAN, 0.3) < 0.15
    assert 0.4 < wide.mean(ids.FUSED_SLOPE, ids.BY_OTHER_READING, 0.3) < 0.7
    assert wide.mean(ids.MOTOR_LEAD_THRESHOLD, ids.NOISY, 0.03) > 0
    assert simulate(run.settings.replace(rules={"approval": 0})).recognition.mean() > 0.95


def test_lesson_6(run):
    for name in ("spanish", "french-10"):
        own = simulate(run.settings.replace(world={"vowels": INVENTORIES[name].vowels}))
        for one in (own, run):
            assert 0.1 < one.distances_bark.scatter.mean() < 0.3
            assert one.recognition.mean() > 0.95
    assert tract_size(World(vowels=INVENTORIES["french-women"].vowels)) == pytest.approx(
        0.7, abs=0.06
    )


def test_the_homeworks_key_is_what_the_page_says():
    key, run = homework.key(5), simulate(Settings(seed=5))
    said = sentence(run, "perceptuo-motor", "mean")
    assert f"end {key['q1_communicative_distance']:.2f} Bark" in said
    assert f"scatter by {key['q1_communicative_scatter']:.2f}" in said
    assert f"mean slope {key['q2_perceptuo-motor_slope']:.2f}" in said
