"""Every question, against plain enumeration of equation 1's joint distribution."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import logsumexp
from scipy.stats import multivariate_normal, norm

from cosmo_core import THEORIES, Settings, bark_to_hz, hz_to_bark, measures, questions, simulate
from cosmo_core.model.probability import normalise

from .conftest import TINY, by_hand

C, OS, S, M, OL = range(5)


@pytest.fixture(scope="module", params=[25, 400], ids=["some gestures untried", "practised"])
def tiny(request):
    rules = {"sensory_floor": 0.3, "sensorimotor_floor": 0.3, "background": 0.2}
    return by_hand(Settings(world=TINY, rules=rules, steps=request.param, agents=1))


@pytest.fixture(scope="module")
def joint(tiny):
    return enumerated(tiny, background=0)


def enumerated(tiny, background):
    """P(C, O_S, S, M, O_L), from the learner's parameters through SciPy's Gaussians.

    With a `background`, the listener has a fourth class, "no vowel", which the table leaves out.
    """
    learner, rules = tiny.learners[0], tiny.settings.rules
    space = learner.space
    sounds, area = space.sounds_bark, space.spacing_bark.prod()
    motor = np.array(
        [multivariate_normal(*g).pdf(space.gestures) for g in zip(*learner.motor, strict=True)]
    )
    motor /= motor.sum(axis=1, keepdims=True)
    sensory = np.array(
        [multivariate_normal(*g).pdf(sounds) for g in zip(*learner.sensory, strict=True)]
    )
    sensory = (1 - background) / 3 * sensory * area
    forward = []
    for visits, true_sound in zip(learner.visits, space.true_sounds_bark, strict=True):
        nearest = sounds[np.linalg.norm(sounds - true_sound, axis=1).argmin()]
        share = rules.sensorimotor_prior_weight / (rules.sensorimotor_prior_weight + visits)
        variance = share * (np.ptp(sounds, axis=0) / 2) ** 2 + rules.sensorimotor_floor
        gaussian = multivariate_normal(nearest if visits else sounds.mean(axis=0), variance)
        forward.append(gaussian.pdf(sounds) * area)
    table = np.zeros((2, 3, len(sounds), len(forward), 3))
    for c, said, s, m, heard in product(*map(range, table.shape)):
        recognition = sensory[heard, s] / (sensory[:, s].sum() + background / len(sounds))
        table[c, said, s, m, heard] = (
            1 / 3 * motor[said, m] * forward[m][s] * recognition * (c == (said == heard))
        )
    return table


def conditional(joint, asked, *given, success=False):
    """Return P(asked | given), with the axes ``(*given, asked)``."""
    table = np.einsum(joint[1:] if success else joint, [C, OS, S, M, OL], [*given, asked])
    return table / table.sum(axis=-1, keepdims=True)


@pytest.mark.parametrize(
    ("theory", "pivot", "success"),
    [("auditory", OL, False), ("motor", OS, False), ("perceptuo-motor", OS, True)],
)
def test_decoders(tiny, joint, theory, pivot, success):
    expected = conditional(joint, pivot, S, success=success)
    sounds = tiny.master.space.sounds_bark
    on_grid = normalise(THEORIES[theory](tiny.learners[0], sounds))
    np.testing.assert_allclose(on_grid, expected, atol=1e-12)
    np.testing.assert_allclose(
        tiny.posterior(*bark_to_hz(sounds).T, theory)[0], expected, atol=1e-12
    )


def test_babbling_and_imitative_questions(tiny, joint):
    babbling, imitative = conditional(joint, M, S), conditional(joint, M, S, OS)
    for s, sound in enumerate(tiny.master.space.sounds_bark):
        ours = questions.babbling_question(tiny.learners[0], sound)
        np.testing.assert_allclose(ours, babbling[s], atol=1e-12)
        ours = questions.imitative_question(tiny.learners[0], sound)
        np.testing.assert_allclose(ours.T, imitative[s], atol=1e-12)


@pytest.mark.parametrize("background", [0, 0.2])
def test_communicative_question(tiny, background):
    tiny = by_hand(tiny.settings.replace(rules={"background": background}))
    joint = enumerated(tiny, background)
    ours = questions.communicative_question(tiny.learners[0])
    np.testing.assert_allclose(ours.T, conditional(joint, M, OS, success=True), atol=1e-12)


def test_motor_prototypes_are_the_mean_of_the_joint(tiny, joint):
    expected = conditional(joint, S, OS) @ tiny.master.space.sounds_bark
    np.testing.assert_allclose(tiny.perception_prototypes_bark("motor")[0], expected)


def test_the_posterior_reading_of_the_fused_prototype_is_the_mean_of_the_joint(tiny, joint):
    other = by_hand(tiny.settings.replace(rules={"fusion": "posterior"}))
    expected = conditional(joint, S, OS, success=True) @ tiny.master.space.sounds_bark
    np.testing.assert_allclose(other.perception_prototypes_bark("perceptuo-motor")[0], expected)
    both = [run.posterior(400, 1800, "perceptuo-motor") for run in (tiny, other)]
    np.testing.assert_allclose(*both)


def test_confusion_matrix(tiny):
    learner, master = tiny.learners[0], tiny.master
    expected, repertoire = np.zeros((3, 3)), learner.motor_repertoire()
    area = len(master.space.sounds_bark) * master.space.spacing_bark.prod()
    for said, (m, sound) in product(range(3), enumerate(master.space.true_sounds_bark)):
        vowels = [multivariate_normal(*g).pdf(sound) for g in zip(*master.repertoire, strict=True)]
        classes = np.r_[0.8 / 3 * np.array(vowels), 0.2 / area]
        expected[said] += repertoire[m, said] * classes[:3] / classes.sum()
    np.testing.assert_allclose(measures.confusion_matrix(learner, master), expected)


def log_forward_table(learner, sounds):
    """Return log P(S | M), ``(sounds, gestures)``, through SciPy."""
    rules, span = learner.rules, np.ptp(learner.space.sounds_bark, axis=0)
    share = rules.sensorimotor_prior_weight / (rules.sensorimotor_prior_weight + learner.visits)
    variance = share[:, None] * (rules.prior_width * span) ** 2 + rules.sensorimotor_floor
    return norm.logpdf(sounds[:, None], learner.forward_mean_bark, np.sqrt(variance)).sum(axis=2)


def plain_motor(learner, sounds):
    gestures = learner.space.gestures
    said = np.array(
        [multivariate_normal(*g).logpdf(gestures) for g in zip(*learner.motor, strict=True)]
    )
    said -= logsumexp(said, axis=1, keepdims=True)
    return logsumexp(log_forward_table(learner, sounds)[:, None] + said, axis=2)


@pytest.fixture(scope="module", params=["young", "sharp", "moved means"])
def full_scale(request, run):
    if request.param == "young":
        return run.learners[0]
    if request.param == "moved means":
        means = run.learners[0].forward_mean_bark
        shifts = np.random.default_rng(0).normal(0, 0.3, means.shape)
        return replace(run.learners[0], forward_mean_bark=means + shifts)
    rules = {"sensorimotor_floor": 0.001, "sensorimotor_prior_weight": 0.001}
    learner = simulate(Settings(agents=1, rules=rules)).learners[0]
    return replace(learner, visits=learner.visits + 50)  # Its densities underflow on the grid.


def test_the_motor_decoder_is_the_plain_sum_on_the_grid_and_far_from_it(full_scale):
    grid = full_scale.space.sounds_bark
    anywhere = np.random.default_rng(0).uniform(0.5, 29, (70, 2))
    on_grid = THEORIES["motor"](full_scale, grid)[::41]
    np.testing.assert_allclose(on_grid, plain_motor(full_scale, grid[::41]), rtol=1e-9, atol=1e-8)
    off_grid = THEORIES["motor"](full_scale, anywhere)
    np.testing.assert_allclose(off_grid, plain_motor(full_scale, anywhere), rtol=1e-9, atol=1e-8)


def test_term_a_is_the_plain_sum(full_scale):
    space, background = full_scale.space, full_scale.rules.background
    gaussians = zip(*full_scale.sensory, strict=True)
    vowels = np.array([multivariate_normal(*g).pdf(space.sounds_bark) for g in gaussians]).T
    vowels *= (1 - background) / 7 * space.spacing_bark.prod()
    heard_as = vowels / (vowels.sum(axis=1, keepdims=True) + background / len(vowels))
    some = replace(
        full_scale,
        visits=full_scale.visits[::29],
        forward_mean_bark=full_scale.forward_mean_bark[::29],
    )
    expected = np.exp(log_forward_table(some, space.sounds_bark)).T @ heard_as
    ours = questions.acceptability(full_scale)[::29] / space.spacing_bark.prod()
    np.testing.assert_allclose(ours, expected, rtol=1e-8, atol=1e-25)


def test_every_score_on_the_grid_is_finite(full_scale):
    sounds = full_scale.space.sounds_bark
    by_ear, by_gesture, by_both = (decode(full_scale, sounds) for decode in THEORIES.values())
    assert np.isfinite([by_ear, by_gesture, by_both]).all()
    np.testing.assert_array_equal(by_ear + 0 * by_gesture, by_ear)


@given(st.floats(50, 20_000), st.floats(50, 20_000))
def test_equation_2_is_on_the_bare_gaussians_for_any_sound(run, f1_hz, f2_hz):
    gaussians = zip(*run.learners[0].sensory, strict=True)
    scores = np.array(
        [multivariate_normal(*g).logpdf(hz_to_bark([f1_hz, f2_hz])) for g in gaussians]
    )
    expected = np.exp(scores - logsumexp(scores))
    np.testing.assert_allclose(run.posterior(f1_hz, f2_hz, "auditory")[0], expected, atol=1e-9)
