import subprocess
import sys
import threading
from dataclasses import replace
from importlib import import_module

import numpy as np
import pytest

import cosmo_core
from cosmo_core import (
    INVENTORIES,
    THEORIES,
    CancelledError,
    Master,
    Settings,
    SettingsError,
    Stop,
    World,
    bark_to_hz,
    develop,
    fitted_master,
    hz_to_bark,
    learn,
    load,
    master_from_tokens,
    simulate,
    simulation,
)
from cosmo_core.classroom.responses import stimuli_hz
from cosmo_core.model.master_fit import fitted_gestures
from cosmo_core.model.spaces import sound_bark

from .conftest import SMALL


def everything(run):
    heard = [run.perception_prototypes_bark(theory) for theory in THEORIES]
    return np.stack([run.production_prototypes_bark, *heard], axis=1)


def test_the_default_is_the_papers_scale():
    settings = Settings()
    space = fitted_master(settings.world, settings.rules, 0.01).space
    assert (settings.agents, settings.steps_by_phase) == (12, (300_000,) * 3)
    assert (settings.world.motor_points, len(space.f1_bark), len(space.f2_bark)) == (25, 59, 73)


def test_public_shapes(run):
    assert run.vowels == ("i", "e", "ɛ", "a", "ɔ", "o", "u")
    assert run.master_prototypes_bark.shape == (7, 2)
    assert everything(run).shape == (5, 4, 7, 2)
    assert run.confusion.shape == (5, 7, 7)


@pytest.mark.parametrize("theory", THEORIES)
def test_posteriors_broadcast_sum_to_one_and_hear_clear_vowels(run, theory):
    assert run.posterior(684, 1256, theory).argmax(axis=1).tolist() == [3] * 5
    far = run.posterior([[50], [400], [9000]], [60, 1500, 20_000, 900], theory)
    assert far.shape == (5, 3, 4, 7)
    np.testing.assert_allclose(far.sum(axis=-1), 1)
    assert run.posterior([], [], theory).shape == (5, 0, 7)


def test_bad_questions_are_explained(run):
    with pytest.raises(ValueError, match=r"unknown theory.*perceptuo-motor"):
        run.posterior(500, 1500, "moter")
    for f1 in (6.4, np.nan):
        with pytest.raises(ValueError, match="Hz"):
            run.posterior(f1, 1500, "motor")


def test_a_decoder_is_any_callable(run):
    def sharper(learner, sounds):
        return 2 * THEORIES["motor"](learner, sounds)

    squared = run.posterior(340, 2000, "motor") ** 2
    expected = squared / squared.sum(axis=-1, keepdims=True)
    np.testing.assert_allclose(run.posterior(340, 2000, sharper), expected)
    assert run.coupling(sharper).slope.mean() > 0.8


@pytest.mark.parametrize("learning", ["communicative", "imitative"])
def test_results_ignore_threads_and_population_size_but_follow_the_seed(learning):
    settings = Settings(learning=learning, steps=5000, agents=4)
    four = everything(simulate(settings, threads=1))
    simulation._babbled.clear()
    np.testing.assert_array_equal(four, everything(simulate(settings, threads=3)))
    simulation._babbled.clear()
    np.testing.assert_array_equal(four[:2], everything(simulate(settings.replace(agents=2))))
    assert not np.isin(everything(simulate(settings.replace(seed=1)))[:, 0], four).any()


def test_changing_a_result_does_not_change_the_run(run):
    before = everything(run), run.master_prototypes_bark.copy()
    run.production_prototypes_bark[:] = run.master_prototypes_bark[:] = 0
    run.perception_prototypes_bark("motor")[:] = 0
    np.testing.assert_array_equal(everything(run), before[0])
    np.testing.assert_array_equal(run.master_prototypes_bark, before[1])


def test_snapshots_change_no_draw_and_phases_take_their_own_steps(run):
    settings = run.settings.replace(phase_steps=(700, 3000, None))
    snapshots = list(develop(run.master, settings, 2))
    last = learn(run.master, settings, 2)
    assert {s.phase: s.step for s in snapshots} == {
        "sensory": 700,
        "sensory-motor": 3000,
        "motor": 20_000,
    }
    for snapshot in snapshots:
        assert snapshot.phase != "sensory-motor" or snapshot.learner.visits.sum() == snapshot.step
    np.testing.assert_array_equal(snapshots[-1].learner.motor.covariance, last.motor.covariance)
    np.testing.assert_array_equal(snapshots[-1].learner.sensory.mean, last.sensory.mean)


def test_a_learner_follows_the_master_that_it_is_handed(run):
    accented = Master(run.master.world, run.master.rules, run.master.pool_bark + np.array([0.2, 0]))
    learner = learn(accented, run.settings, 0)
    np.testing.assert_allclose(learner.sensory.mean, accented.prototypes_bark, atol=0.02)


def test_the_master_hits_its_targets(run):
    targets = hz_to_bark([vowel[1:] for vowel in run.settings.world.vowels])
    assert np.linalg.norm(run.master_prototypes_bark - targets, axis=1).max() < 0.05


@pytest.mark.parametrize(("variance", "margin"), [(0.01, 0.005), (0.1, 0.02)])
def test_the_masters_pool_stands_for_continuous_draws(variance, margin):
    world = World()
    noise = np.random.default_rng(0).normal(0, np.sqrt(variance), (200_000, 3))
    sounds = sound_bark(fitted_gestures(world)[:, None] + noise, world)
    pool = fitted_master(world, Settings().rules, variance).pool_bark
    np.testing.assert_allclose(np.nanmean(pool, 1), np.nanmean(sounds, 1), atol=margin)
    np.testing.assert_allclose(np.nanstd(pool, 1), np.nanstd(sounds, 1), atol=margin)


def test_the_sensory_grid_follows_the_tract_and_the_vowels():
    rules = Settings().rules
    man, child = (fitted_master(SMALL.replace(tract_size=k), rules, 0.01) for k in (1, 0.3))
    assert child.space.f2_bark[-1] > man.space.f2_bark[-1] + 1
    far = fitted_master(SMALL.replace(vowels={"i": (300, 3500), "a": (700, 1200)}), rules, 0.01)
    assert far.space.f2_bark[-1] > hz_to_bark(3500)


def test_a_stop_ends_a_long_run():
    stop = Stop()
    threading.Timer(0.3, stop.set).start()
    with pytest.raises(CancelledError):
        simulate(Settings(steps=10_000_000, agents=200), stop=stop)


def test_a_master_that_never_approves_leaves_the_learner_babbling_and_the_table_says_so():
    twins = SMALL.replace(vowels={"a": (684, 1256), "b": (688, 1256)})
    run = simulate(Settings(world=twins, rules={"approval": 0.9}, steps=2000, agents=1))
    centre = run.master.space.motor_limits.mean(axis=0)
    np.testing.assert_allclose(run.learners[0].motor.mean, [centre] * 2)
    assert "No learner has kept a gesture for /a b/" in repr(run)


def test_two_vowels_are_learned():
    run = simulate(Settings(agents=6, world={"vowels": {"i": (308, 2064), "a": (684, 1256)}}))
    assert run.recognition.min() > 0.98
    assert run.distances_bark.distance.max() < 0.45


@pytest.mark.parametrize("theory", THEORIES)
def test_one_decision_rule_serves_a_theory_its_posterior_and_any_wrapper(run, theory):
    f1, f2 = stimuli_hz(run.settings.world).T
    named = run.answers(f1, f2, theory)
    np.testing.assert_array_equal(named, run.posterior(f1, f2, theory).argmax(axis=-1))
    wrapped = run.answers(f1, f2, lambda learner, sounds: THEORIES[theory](learner, sounds.copy()))
    np.testing.assert_array_equal(named, wrapped)
    assert set(named.ravel()) == set(range(7))
    assert run.answers(684, 1256, theory).tolist() == [3] * 5


@pytest.mark.parametrize(("first", "last"), [(1, 2), (2, 3)])
def test_auditory_perception_is_categorical_between_two_vowels(run, first, last):
    way = bark_to_hz(np.linspace(*run.master_prototypes_bark[[first, last]], 9))
    posterior = run.posterior(*way.T, "auditory")
    assert posterior[..., [first, last]].sum(axis=-1).min() > 0.99
    assert (np.diff(posterior[..., last]) > -1e-12).all()
    assert ((posterior[..., last] > 0.05) & (posterior[..., last] < 0.95)).sum(axis=1).max() <= 1


@pytest.mark.parametrize(
    ("scores", "cause"), [(np.zeros(3), r"shape \(7,\)"), (np.full(7, np.nan), "NaN")]
)
def test_a_faulty_decoder_is_explained(run, scores, cause):
    with pytest.raises(ValueError, match=cause):
        run.answers(500, 1500, lambda *_: scores)


@pytest.mark.parametrize(
    ("world", "cause"),
    [
        ({"sensory_points": [10, 10]}, "sensory_points.*too coarse"),
        ({"motor_points": 3}, "motor_points.*too coarse.*No gesture"),
        ({"vowels": {"i": (300, 2000), "a": (700, 1200), "ɑ": (700, 1200)}}, "/a/ and /ɑ/.*same"),
    ],
)
def test_a_world_that_means_nothing_is_refused(world, cause):
    with pytest.raises(SettingsError, match=cause):
        simulate(Settings(world=world))


def test_a_mismatched_master_is_refused():
    spanish = Settings(agents=2, steps=10, world={"vowels": INVENTORIES["spanish"].vowels})
    english = fitted_master(World(vowels=INVENTORIES["english"].vowels), spanish.rules, 0.01)
    child = fitted_master(spanish.world.replace(tract_size=0.5), spanish.rules, 0.01)
    for master, cause in (
        (english, "says /i ɪ.*have /i e a o u/"),
        (child, "differs in tract_size"),
    ):
        for given_as in ({"masters": [master] * 2}, {"master": master}):
            with pytest.raises(ValueError, match=cause):
                simulate(spanish, **given_as)
        with pytest.raises(ValueError, match=cause):
            learn(master, spanish, 0)
    with pytest.raises(ValueError, match=r"5 vowels needs sounds of shape \(5, draws, 2\)"):
        Master(spanish.world, spanish.rules, english.pool_bark)


def test_a_master_is_made_from_real_tokens(tmp_path):
    rng = np.random.default_rng(0)
    tokens = {
        "i": rng.normal((310, 2050), (25, 90), (40, 2)),
        "a": rng.normal((680, 1300), 60, (9, 2)),
    }
    master = master_from_tokens(tokens, World(noise_variance=0))
    run = simulate(Settings(world=master.world, agents=1), master=master)
    cell = np.diag(master.space.spacing_bark**2 / 12 + run.settings.rules.sensory_floor)
    for vowel, own in enumerate(map(hz_to_bark, tokens.values())):
        np.testing.assert_allclose(run.master_prototypes_bark[vowel], own.mean(axis=0))
        mean, covariance = (part[vowel] for part in run.learners[0].sensory)
        np.testing.assert_allclose(mean, own.mean(axis=0), atol=0.02)
        np.testing.assert_allclose(covariance, np.cov(own.T, bias=True) + cell, atol=0.015)
    run.save(tmp_path / "run")
    assert repr(load(tmp_path / "run")) == repr(run)
    with pytest.raises(ValueError, match=r"/a/ has a formant of 6\.4"):
        master_from_tokens(tokens | {"a": [(6.4, 9.9)]})
    with pytest.raises(ValueError, match="/a/ has F1 above F2"):
        master_from_tokens(tokens | {"a": [(700, 1300), (1300, 700)]})
    with pytest.raises(ValueError, match="no list of tokens"):
        master_from_tokens({"i": (310, 2050), "a": (680, 1300)})
    assert "a given Master" in repr(run)
    assert "variance" not in repr(run)


def test_a_learner_goes_on_only_with_its_own_vowels_in_their_order(run):
    reverse = run.settings.replace(world={"vowels": run.settings.world.vowels[::-1]})
    with pytest.raises(ValueError, match="same order"):
        learn(fitted_master(reverse.world, reverse.rules, 0.01), reverse, 0, start=run.learners[0])
    with pytest.raises(TypeError, match="one learner"):
        learn(run.master, run.settings, 0, start=run)


@pytest.mark.parametrize("learning", ["communicative", "imitative"])
def test_phases_one_by_one_and_a_shared_babbling_give_the_same_learner(run, learning):
    settings, learner = run.settings.replace(learning=learning), None
    for steps in ((None, 0, 0), (0, None, 0), (0, 0, None)):
        learner = learn(run.master, settings.replace(phase_steps=steps), 1, start=learner)
    for other in (learn(run.master, settings, 1), simulate(settings).learners[1]):
        np.testing.assert_array_equal(learner.visits, other.visits)
        np.testing.assert_array_equal(learner.motor.covariance, other.motor.covariance)


def test_a_learner_goes_on_from_an_earlier_one_which_stays_as_it_was(run):
    first, shift = run.learners[0], np.array([0.3, 0])
    before = first.sensory.mean.copy(), first.visits.copy(), first.motor.mean.copy()
    accented = Master(run.master.world, run.master.rules, run.master.pool_bark + shift)
    later = learn(accented, run.settings, 0, start=first)
    assert (later.heard.sum(), later.visits.sum()) == (40_000, 40_000)
    assert (later.kept > first.kept).all()
    np.testing.assert_allclose(later.sensory.mean, first.sensory.mean + shift / 2, atol=0.02)
    widening = later.sensory.covariance - first.sensory.covariance
    np.testing.assert_allclose(widening[:, 0, 0], 0.15**2, atol=0.004)
    for then, now in zip(before, (first.sensory.mean, first.visits, first.motor.mean), strict=True):
        np.testing.assert_array_equal(then, now)


def test_the_forward_models_mean_is_the_mean_of_what_was_heard(run):
    first, own = run.learners[0], run.master.space.own_sounds_bark
    misled = replace(
        first, forward_mean_bark=first.forward_mean_bark + 0.2 * (first.visits > 0)[:, None]
    )
    later = learn(run.master, run.settings.replace(phase_steps=(0, 3000, 0)), 0, start=misled)
    is_tried = later.visits > 0
    expected = own[is_tried] + 0.2 * (first.visits[is_tried] / later.visits[is_tried])[:, None]
    np.testing.assert_allclose(later.forward_mean_bark[is_tried], expected)


def test_steps_are_counted_long_before_the_first_learner_is_done():
    counts = []

    def note():
        counts.append(stop.steps)
        stop.set()

    stop = Stop(note)
    with pytest.raises(CancelledError):
        simulate(Settings(steps=10_000_000), stop=stop, threads=1)
    assert counts[0] == 50_000


def test_the_manuals_short_names_import():
    from cosmo_core.decoders import motor
    from cosmo_core.questions import acceptability

    assert motor is THEORIES["motor"]
    assert acceptability is cosmo_core.learning.questions.acceptability
    for name in ("acoustics", "measures", "spaces", "tract"):
        assert import_module(f"cosmo_core.{name}") is getattr(cosmo_core, name)


def test_the_table_is_tidy(run):
    table = run.prototypes()
    assert len(table) == 7 + 4 * 5 * 7
    row = table.query("source == 'motor' and agent == 3 and vowel == 'ɔ'").iloc[0]
    assert [row.f1_bark, row.f2_bark] == run.perception_prototypes_bark("motor")[3, 4].tolist()
    assert hz_to_bark(row.f2_hz) == pytest.approx(row.f2_bark)


def test_summaries_escape_labels_and_show_no_nan():
    world = SMALL.replace(vowels={"<b>i": (308, 2064), "ɛ": (530, 1718), "a": (684, 1256)})
    run = simulate(Settings(world=world, steps=1, agents=1))
    assert "&lt;b&gt;i" in run._repr_html_()
    assert "<b>i" in repr(run)
    assert "nan" not in (repr(run) + run._repr_html_()).lower()


def test_the_core_imports_no_front_end():
    front = "{'plotly', 'ipywidgets', 'anywidget', 'cosmo_widgets', 'pandas'}"
    code = f"import sys, cosmo_core; sys.exit(len({front} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
