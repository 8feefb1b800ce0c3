from dataclasses import replace

import numpy as np
import pytest
from cosmo_core.decoders import auditory, forced_choice, motor
from scipy.stats import norm

from cosmo_core import (
    EXPERIMENTS,
    FRENCH,
    THEORIES,
    Master,
    Rules,
    Settings,
    Stop,
    World,
    experiment,
    simulate,
)
from cosmo_core.model.noise import heard_distribution
from cosmo_core.model.probability import normalise
from cosmo_core.studies import common, ids, listening, routes, sensitivity
from cosmo_core.studies.english.labels import label
from cosmo_core.studies.findings import estimate
from cosmo_widgets.figures import experiment_figure

from .conftest import SMALL

QUICK = Settings(world=SMALL, steps=1000, agents=4)


def test_perfect_learners_decode_alike_by_ear_and_by_gesture(run):
    ideal = listening.perfect_learner(run.master, run.settings)
    sounds = run.master.space.sounds_bark[::11]
    by_ear, by_gesture = (normalise(decode(ideal, sounds)) for decode in (auditory, motor))
    np.testing.assert_allclose(by_ear, by_gesture, rtol=0, atol=1e-9)
    assert set(by_ear.argmax(axis=1)) == set(range(7))
    real = run.learners[0]
    assert listening.disagreement(auditory(real, sounds), motor(real, sounds)).max() > 0.5


def test_accuracy_in_noise_has_its_closed_form():
    master = Master(World(vowels=FRENCH[:2]), Rules(), np.array([[[4.0, 10.0]], [[5.0, 10.0]]]))
    heard = heard_distribution(master.space, master.pool_bark, 0.4)
    nearness = -np.abs(master.space.sounds_bark[:, :1] - [4, 5])
    np.testing.assert_allclose(heard.sum(axis=0), 1)
    found = listening.accuracy(forced_choice(nearness), heard)
    assert found == pytest.approx(norm.cdf(0.5 / 0.4), abs=0.002)
    assert listening.ideal_accuracy(heard) == pytest.approx(found)


def test_the_heard_cells_are_those_of_rounded_noisy_draws(run):
    space, pool, rng = run.master.space, run.master.pool_bark[:1], np.random.default_rng(0)
    sounds = rng.choice(pool[0][np.isfinite(pool[0, :, 0])], 400_000) + rng.normal(
        0, 0.5, (400_000, 2)
    )
    rows, columns = np.rint((sounds - space.sounds_bark[0]) / space.spacing_bark).astype(int).T
    counts = np.bincount(rows.clip(0, 58) * 73 + columns.clip(0, 72), minlength=59 * 73)
    expected = 400_000 * heard_distribution(space, pool, 0.5)[:, 0]
    assert (np.abs(counts - expected) < 5 * np.sqrt(expected + 1)).all()


def test_expected_noise_is_a_convolution(run):
    learner, sound = run.learners[0], np.array([4.5, 12.0])
    noisy = sound + np.random.default_rng(0).normal(0, 0.3, (6000, 2))
    aware = listening.expecting_noise(learner, 0.3)
    for decode in (auditory, motor):
        expected = np.exp(decode(learner, noisy)).mean(axis=0)
        np.testing.assert_allclose(np.exp(decode(aware, sound)), expected, rtol=0.15, atol=0.002)


def test_an_auditory_slope_is_the_share_of_ones_own_voice(run):
    for share in (0.25, 1):
        listeners = [listening.hearing_itself(one, share, 0.01) for one in run.learners]
        assert common.slope(common.with_learners(run, listeners), "auditory") == pytest.approx(
            share, abs=0.05
        )


def test_a_learner_as_master_says_what_it_said(run):
    voice = listening.as_master(run.learners[1], run.master)
    np.testing.assert_allclose(voice.prototypes_bark, run.production_prototypes_bark[1], atol=0.02)


def measured(name, levels, settings):
    *_, found = replace(EXPERIMENTS[name], levels=levels).stream(settings, [settings.seed], Stop())
    return found


def test_imitators_inherit_their_own_masters_accents():
    found = measured("own-masters", [0.1], Settings(agents=6))
    assert found.mean(ids.AUDITORY_SLOPE, "imitative", 0.1) == pytest.approx(1, abs=0.3)
    scatter = found.mean(ids.SCATTER, "imitative", 0.1)
    assert scatter == pytest.approx(0.1 * np.sqrt(np.pi / 2), abs=0.04)


def test_nine_masters_give_imitators_a_third_of_the_scatter():
    found = measured("several-masters", [1, 9], Settings(agents=8))
    for count in (1, 9):  # The mean of a Rayleigh distribution, about the learners' own centre.
        expected = 0.2 / np.sqrt(count) * np.sqrt(np.pi / 2 * 7 / 8)
        assert found.mean(ids.SCATTER, "imitative", count) == pytest.approx(expected, rel=0.3)


def test_generations_are_a_random_walk():
    found = measured("generations", [1, 2, 3, 4], Settings(agents=8))
    first, last = (found.mean(ids.SCATTER, "communicative", level) for level in (1, 4))
    assert last / first == pytest.approx(np.sqrt(4), rel=0.25)
    assert found.mean(ids.SCATTER, "imitative", 4) < first


def test_the_ideal_adapter_hears_as_it_speaks_and_a_theory_is_its_own_decoder(run):
    found = measured("ideal-adapter", [ids.ADAPTER, "auditory"], run.settings)
    assert found.mean(ids.SLOPE, ids.LISTENER, ids.ADAPTER) == pytest.approx(1, abs=0.02)
    ceiling = listening.ideal_accuracy(run.master.heard_sounds)
    assert ceiling - 0.003 < found.mean(ids.CHOICE, ids.MASTER, "auditory") <= ceiling


def test_noise_that_a_listener_expects_brings_the_fused_slope_to_a_half():
    """A product of two Gaussians of one width lies halfway between them."""
    found = measured("slopes-in-noise", [0, 0.4], Settings())
    slopes = [found.mean(ids.SLOPE_OF_MEANS, theory, 0.4) for theory in THEORIES]
    assert slopes == pytest.approx([0, 1, 0.5], abs=0.07)
    for theory in THEORIES:
        of_answers = found.mean(ids.SLOPE_OF_ANSWERS, theory, 0)
        assert of_answers == pytest.approx(found.mean(ids.SLOPE_OF_CENTROIDS, theory, 0))


def test_a_wide_motor_route_has_the_slope_of_a_product_of_gaussians():
    found, run = measured("narrow-wide", [0.3], Settings()), simulate()
    by_ear = run.master.repertoire.covariance[run.heights.mid, 0, 0].mean()
    slope = found.mean(ids.FUSED_SLOPE, ids.BY_MEAN, 0.3)
    assert slope == pytest.approx(by_ear / (2 * by_ear + 0.3), abs=0.04)


def test_wider_accents_are_the_runs_own_and_a_first_gesture_decides_more_when_anchored():
    found, run = measured("wider-accents", [0.01], Settings()), simulate()
    free, anchored = (found.mean(ids.RANGE, f"anchoring = {n}", 0.01) for n in (1, 1000))
    assert free == pytest.approx(np.ptp(run.relative_f1(), axis=0).mean())
    assert anchored > 1.5 * free


@pytest.mark.parametrize("name", ["noise", "accent"])
def test_two_point_vowels_have_closed_forms(name):
    world = World(vowels={"e": (400, 1500), "ɛ": (540, 1500)}, noise_variance=0.04)
    settings = Settings(world=world, master_variance=0, agents=3)
    found, (first, second) = (
        measured(name, [0.6], settings),
        simulate(settings).master_prototypes_bark,
    )
    half = np.linalg.norm(second - first) / 2
    if name == "noise":
        expected = norm.cdf(half / np.hypot(0.2, 0.6))
    else:
        expected = norm.cdf((half - 0.6 * np.cos(np.arange(8) * np.pi / 4)) / 0.2).mean()
    assert found.mean(ids.CHOICE, "auditory", 0.6) == pytest.approx(expected, abs=0.01)
    ceiling = found.mean(ids.CHOICE, ids.IDEAL_OBSERVER, 0.6)
    assert all(found.mean(ids.CHOICE, theory, 0.6) <= ceiling + 1e-12 for theory in THEORIES)
    assert name == "accent" or ceiling == pytest.approx(expected, abs=0.005)


def test_a_threshold_makes_both_routes_guess_far_from_all_vowels(run):
    learner = replace(run.learners[0], visits=run.learners[0].visits + 1000)
    far = np.linalg.norm(learner.space.sounds_bark - [7.1, 14.2], axis=1).argmin()
    for (scoring, _), answers in routes._answers(learner).items():
        if scoring == routes._WITH_THRESHOLD:
            assert answers[far] == pytest.approx([1 / 7] * 7)
        elif scoring == ids.CHOICE:
            assert answers[far].max() == 1


def test_a_wrapped_decoder_is_as_accurate_in_noise(run):
    heard = heard_distribution(run.master.space, run.master.pool_bark, 0.9)
    own, wrapped = (
        listening.accuracy(listening.choices(run.learners[0], decode), heard)
        for decode in (auditory, lambda learner, sounds: auditory(learner, sounds))
    )
    assert own == wrapped > 0.55


def test_sensitivity_blames_a_change_only_for_what_held_without_it():
    change = "fusion = posterior"
    verdict = measured("sensitivity", [ids.UNCHANGED, change], Settings(agents=6)).verdict
    assert verdict.startswith("This change breaks “The perceptuo-motor slope lies")
    wide = Settings(agents=6, master_variance=0.1)
    verdict = measured("sensitivity", [ids.UNCHANGED, "master_pool = 256"], wide).verdict
    assert "breaks" not in verdict
    assert verdict.endswith("with no change, these settings fail “Recognition is 95 % or more”.")


def test_sensitivity_changes_every_open_constant():
    changed = {name for changes in sensitivity.CHANGES.values() for name in changes}
    published = {"world.vowels", "world.tract_size", "world.motor_points", "world.sensory_points"}
    published |= {"world.high_vowels", "world.low_vowels"}
    assert {name for name in Settings.names() if "." in name} - changed == published


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_an_experiments_table_words_and_figure_fit_together(name):
    about = EXPERIMENTS[name]
    if name in ("sensitivity", "perfect"):
        about = replace(about, levels=(*about.levels[:2], *about.levels[-2:]))
    *_, found = about.stream(QUICK, (0, 1), Stop())
    table = found.table()
    assert set(table.level) == set(about.levels)
    assert np.isfinite(table.value).mean() > 0.9
    assert not [name for name in {*table.measure, *table.series} if "_" in label(name)]
    assert "undefined" not in found.verdict
    first = table.iloc[0]
    own = table.query(
        "measure == @first.measure and series == @first.series and level == @first.level"
    )
    trace = experiment_figure(found).data[0]
    plotted = trace.x if isinstance(first.level, str) else trace.y
    assert plotted[0] == pytest.approx(own.value.mean(), abs=1e-5)


def test_noise_hurts_every_theory():
    found = experiment("noise", QUICK, seeds=1)
    for theory in THEORIES:
        assert found.mean(ids.CHOICE, theory, 0) > found.mean(ids.CHOICE, theory, 1.2)
    with pytest.raises(ValueError, match=r"unknown experiment.*accent"):
        experiment("nois")


def test_an_estimate_skips_what_is_undefined():
    assert estimate([1, np.nan, 3]) == pytest.approx((2, np.sqrt(2)))
