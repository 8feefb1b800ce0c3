"""The compiled samplers against the questions that they answer, and the step-by-step reference."""

from dataclasses import replace

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from benchmarks.reference import ReferenceLearner
from cosmo_core import THEORIES, Settings, fitted_master, learn, measures, questions, simulate
from cosmo_core.learning import development
from cosmo_core.learning.engine import bars, sampler
from cosmo_core.learning.mind import mind_of
from cosmo_core.learning.voice import NO_SOUND, Sound, voice
from cosmo_core.model.probability import Gaussians

from .conftest import SMALL

# A few imitators get stuck far from a vowel, so it takes this many a side to estimate the scatter.
LEARNERS = 1000
MEAN_MARGIN = 0.2  # Between the two means, in standard deviations over learners.
SCATTER_MARGIN = 1.4  # Ratio of the two mean absolute deviations, either way.
SETTINGS = Settings(
    world=SMALL,
    phase_steps=(90, 500, 120),
    rules={"anchoring": 2, "motor_prior_weight": 0.2, "sensorimotor_prior_weight": 0.1},
)
MASTER = fitted_master(SMALL, SETTINGS.rules, SETTINGS.master_variance)
MODELS = ("communicative", "imitative")


def statistics(visits, sensory_means, prototypes, motor_covariances):
    """Return visits by distance from the Master's vowels, and what came of them."""
    offsets = MASTER.space.true_sounds_bark[:, None] - MASTER.prototypes_bark
    nearest_first = np.argsort(np.linalg.norm(offsets, axis=-1).min(axis=1))
    bands = [visits[band].sum() for band in np.array_split(nearest_first, 6)]
    widths = np.log(np.linalg.det(motor_covariances))
    return np.r_[
        bands, (visits == 0).sum(), visits.max(), sensory_means.ravel(), prototypes.ravel(), widths
    ]


@pytest.fixture(scope="module")
def reference():
    found = {model: [] for model in MODELS}
    for seed in range(LEARNERS):
        one = ReferenceLearner(MASTER, SETTINGS, np.random.default_rng(seed))
        one.sensory_phase(SETTINGS.phase_steps[0])
        one.sensorimotor_phase(SETTINGS.phase_steps[1])
        for model in MODELS:
            one.forget_motor_system()
            if model == "imitative":
                one.imitative_phase(SETTINGS.phase_steps[2])
            else:
                one.communicative_phase(SETTINGS.phase_steps[2], one.log_acceptability())
            means, covariances = [g.mean for g in one.sensory], [g.covariance for g in one.motor]
            said = one.production_prototypes_bark()
            found[model].append(statistics(one.visits, np.array(means), said, covariances))
    return {model: np.array(rows) for model, rows in found.items()}


def scatter_ratio(one, other):
    scatters = [np.abs(side - side.mean(axis=0)).mean(axis=0) for side in (one, other)]
    return np.exp(np.abs(np.log(scatters[0] / scatters[1])).max())


def ratios_by_chance(rows, size):
    """Return the scatter ratios between samples that both come from the reference."""
    rng = np.random.default_rng(0)
    return [scatter_ratio(*rng.choice(rows, (2, size))) for _ in range(1000)]


def gaps(expected, model):
    """Return the worst gap in the means, and the worst ratio of scatters."""
    learners = [learn(MASTER, SETTINGS.replace(learning=model, seed=s), 0) for s in range(LEARNERS)]
    said = measures.production_prototypes_bark
    ours = np.array(
        [statistics(x.visits, x.sensory.mean, said(x), x.motor.covariance) for x in learners]
    )
    spread = np.sqrt((ours.var(axis=0) + expected.var(axis=0)) / 2)
    mean_gap = (np.abs(ours.mean(axis=0) - expected.mean(axis=0)) / spread).max()
    return mean_gap, scatter_ratio(ours, expected)


@pytest.mark.parametrize("model", MODELS)
def test_learners_are_distributed_like_the_references(reference, model):
    mean_gap, ratio = gaps(reference[model], model)
    print(f"{model}: mean gap {mean_gap:.2f} sd, scatter ratio {ratio:.2f}")
    assert mean_gap < MEAN_MARGIN
    assert ratio < min(SCATTER_MARGIN, max(ratios_by_chance(reference[model], LEARNERS)))


def test_stuck_imitators_give_the_reference_itself_large_scatter_ratios(reference):
    rows = reference["imitative"]
    said = rows[:, 14:20]  # The production prototypes.
    is_stuck = (np.abs(said - np.median(said, axis=0)) > 0.8).any(axis=1)
    with_them, without = (
        np.percentile(ratios_by_chance(own, 250), 95) for own in (rows, rows[~is_stuck])
    )
    print(
        f"{is_stuck.mean():.1%} are stuck: ratios reach {with_them:.2f}, or {without:.2f} without"
    )
    assert is_stuck.mean() < 0.15
    assert without < SCATTER_MARGIN < with_them


def test_the_comparison_catches_an_envelope_that_is_too_low(reference, monkeypatch):
    def too_low(*arguments):
        made = sampler.babbling_sampler(*arguments)
        made.envelope.table[-2:, ::2] += 3  # Every other gesture's costs.
        return made

    monkeypatch.setattr(development, "babbling_sampler", too_low)
    assert gaps(reference["imitative"], "imitative")[0] > MEAN_MARGIN


def test_the_comparison_catches_flattened_weights(reference, monkeypatch):
    honest = questions.acceptability
    monkeypatch.setattr(questions, "acceptability", lambda one: honest(one) ** 0.2)
    assert gaps(reference["communicative"], "communicative")[0] > MEAN_MARGIN


def counter(question):
    @numba.njit
    def count_draws(rng, made, mind, vowel, sound, draws):
        counts = np.zeros(len(mind.visits))
        for _ in range(draws):
            counts[made.draw(rng, question, mind, vowel, sound)] += 1
        return counts

    return count_draws


COUNTERS = {
    "babbling": counter(questions.log_babbling),
    "imitative": counter(questions.log_imitative),
    "communicative": counter(questions.log_communicative),
}


def assert_follows(counts, expected):
    draws = counts.sum()
    order = np.argsort(expected)  # Rare gestures are pooled, so that each class expects 30 or so.
    classes = np.unique((expected[order].cumsum() * draws - 1e-6) // 30, return_inverse=True)[1]
    observed, wanted = (np.bincount(classes, a[order]) for a in (counts, expected * draws))
    assert len(observed) > 1 or counts[expected.argmax()] > 0.99 * draws
    assert len(observed) == 1 or chisquare(observed, wanted).pvalue > 1e-4


def sound_at(space, where):
    cell = np.linalg.norm(space.sounds_bark - where, axis=1).argmin()
    return Sound(*space.sounds_bark[cell], np.uint32(cell))


@pytest.mark.parametrize("is_far", [False, True], ids=["near sound", "far sound"])
@pytest.mark.parametrize("babbles", [3000, 100_000])
def test_babbling_at_full_scale_follows_its_question_on_old_bars(run, babbles, is_far):
    """The envelope is built for an earlier learner, and the draws are those of a later one."""
    settings, space = run.settings.replace(phase_steps=(0, babbles, 0)), run.master.space
    before = learn(run.master, settings, 0)
    later = learn(run.master, settings, 0, start=before)
    made = sampler.babbling_sampler(
        questions.babbling_mind(before), len(space.sounds_bark), space.own_sounds_bark
    )
    made.envelope.narrowest[:] = 1 / settings.rules.sensorimotor_floor
    sound = sound_at(space, space.sounds_bark[-1] if is_far else run.master_prototypes_bark[1])
    rng, mind = np.random.default_rng(0), questions.babbling_mind(later)
    counts = COUNTERS["babbling"](rng, made, mind, 0, sound, 100_000)
    assert_follows(counts, questions.babbling_question(later, np.array(sound[:2])))


@pytest.mark.parametrize("question", ["imitative", "far sound", "communicative"])
@pytest.mark.parametrize("babbles", [3000, 100_000])
def test_speaking_at_full_scale_follows_its_question_as_the_gaussian_moves(run, question, babbles):
    learner = learn(run.master, run.settings.replace(phase_steps=(3000, babbles, 300)), 0)
    space, rng = run.master.space, np.random.default_rng(0)
    where = space.sounds_bark[-1] if question == "far sound" else run.master_prototypes_bark[1]
    if question == "communicative":
        sound, to_mind = NO_SOUND, questions.communicative_mind
        made = sampler.communicative_sampler(to_mind(learner))
    else:
        sound, to_mind = sound_at(space, where), mind_of
        made = sampler.imitative_sampler(to_mind(learner), len(space.sounds_bark))
    count_draws = COUNTERS.get(question, COUNTERS["imitative"])
    for step in (0, 0.005, 0.1, 1):  # In standard deviations: within the slack, then past it.
        mean, covariance = learner.motor
        shift = step * np.linalg.cholesky(covariance)[..., 0]
        learner = replace(learner, motor=Gaussians(mean + shift, (1 + step) ** 2 * covariance))
        if question == "communicative":
            expected = questions.communicative_question(learner)
        else:
            expected = questions.imitative_question(learner, np.array(sound[:2]))
        assert_follows(count_draws(rng, made, to_mind(learner), 1, sound, 200_000), expected[:, 1])


def log_bars(found):
    """Return the log of each gesture's whole bar."""
    heights = np.full(found.all_gestures, found.base)
    heights[found.gestures] += found.heights[: len(found.gestures)]
    return np.log(heights) + found.log_unit


def bars_for(envelope, mind, vowel, sound, is_outdated):
    envelope.renew(mind, vowel, is_outdated)
    return envelope.bars(mind, vowel, sound)


@given(
    st.integers(0, 1000), st.floats(0.001, 100), st.floats(0.001, 1), st.integers(0, 20 * 24 - 1)
)
def test_babblings_bars_cover_every_later_forward_model(seed, weight, floor, cell):
    rules = {"sensorimotor_prior_weight": weight, "sensorimotor_floor": floor}
    before, space = learn(MASTER, SETTINGS.replace(seed=seed, rules=rules), 0), MASTER.space
    made = sampler.babbling_sampler(questions.babbling_mind(before), 480, space.own_sounds_bark)
    sound = Sound(*space.sounds_bark[cell], cell)
    top = log_bars(bars_for(made.envelope, questions.babbling_mind(before), 0, sound, False))
    for more in (0, 1, 3, 30, 10**4, 10**7):
        means = space.own_sounds_bark if more else before.forward_mean_bark
        mind = questions.babbling_mind(
            replace(before, visits=before.visits + more, forward_mean_bark=means)
        )
        is_allowed_for = (made.envelope.narrowest >= mind.forward.precision.T).all(axis=1)
        scores = questions.log_babbling(mind, 0, sound, slice(None))
        assert (scores <= top)[is_allowed_for].all()


@given(st.integers(0, 1000), st.sampled_from([0.01, 0.3, 2]), st.integers(0, 20 * 24 - 1))
def test_the_motor_bars_cover_a_gaussian_until_the_envelope_says_otherwise(seed, slack, cell):
    learner, rng = learn(MASTER, SETTINGS.replace(seed=seed), 0), np.random.default_rng(seed)
    envelope = sampler.imitative_sampler(mind_of(learner), 480).envelope
    envelope.slack[:] = slack / 2  # A renewal doubles it.
    sound = Sound(*MASTER.space.sounds_bark[cell], cell)
    top = log_bars(bars_for(envelope, mind_of(learner), 0, sound, True))
    root = np.linalg.cholesky(learner.motor.covariance)
    direction = root @ np.linalg.qr(rng.normal(size=(3, 3)))[0][0]  # One standard deviation long.
    for shift, growth in [(0.99, 0.99), (1.01, 0), (0, 1.01)]:
        stretch = ((1 + growth * slack) ** 2 - 1) * direction[:, :, None] * direction[:, None]
        moved = Gaussians(
            learner.motor.mean + shift * slack * direction, learner.motor.covariance + stretch
        )
        mind = mind_of(replace(learner, motor=moved))
        assert envelope.covers(mind, 0) == (max(shift, growth) < 1)
        if envelope.covers(mind, 0):
            assert (questions.log_imitative(mind, 0, sound, slice(None)) <= top).all()


def test_the_quick_logarithm_has_single_precision():
    values = np.geomspace(1e-30, 1e4, 2000).astype(np.float32)
    ours = [numba.njit(lambda x: bars.single_log(x))(np.float32(1))]
    ours += [bars.single_log(value) for value in values]
    np.testing.assert_allclose(ours, np.log([1.0, *values]), rtol=2e-7, atol=2e-7)


def test_the_master_says_each_vowel_and_sound_as_often_as_it_should(run):
    @numba.njit
    def count(rng, master, counts):
        for _ in range(1_000_000):
            vowel, sound = master.say(rng)
            counts[sound.cell, vowel] += 1

    counts = np.zeros_like(run.master.heard_sounds)
    count(np.random.default_rng(0), voice(run.master), counts)
    assert_follows(counts.ravel(), run.master.heard_sounds.ravel() / 7)


@given(
    st.sampled_from(MODELS),
    st.sampled_from([0, 0.001, 0.3, 1]),
    st.sampled_from([0, 4]),
    st.tuples(*[st.sampled_from([0.001, 100])] * 3),
    st.sampled_from([0.001, 1]),
    st.sampled_from([0, 0.5]),
)
def test_extreme_settings_end_with_finite_results(
    model, variance, noise, weights, floor, background
):
    names = ("sensory_prior_weight", "sensorimotor_prior_weight", "motor_prior_weight")
    rules = dict(zip(names, weights, strict=True))
    rules |= {"sensory_floor": floor, "sensorimotor_floor": floor, "background": background}
    world = {"noise_variance": noise}
    run = simulate(
        Settings(
            learning=model, master_variance=variance, steps=1500, agents=1, world=world, rules=rules
        )
    )
    assert run.learners[0].visits.sum() == 1500
    assert np.isfinite(run.production_prototypes_bark).all()
    assert all(np.isfinite(run.perception_prototypes_bark(name)).all() for name in THEORIES)
