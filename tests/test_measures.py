import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import linregress

from cosmo_core import measures
from cosmo_core.model.heights import Heights


def test_relative_f1_by_hand():
    f1 = np.array([3.0, 4.0, 7.0, 6.25, 5.0])
    classes = Heights(high=[0, 4], mid=[1, 3], low=[2])
    assert measures.relative_f1(f1, classes) == pytest.approx([0, 75])


@given(st.floats(0.5, 2), st.floats(-1, 1))
def test_relative_f1_ignores_the_speakers_scale(gain, shift):
    f1, classes = np.array([3.0, 4.1, 5.3, 6.5]), Heights([0], [1, 2], [3])
    moved = measures.relative_f1(gain * f1 + shift, classes)
    assert moved == pytest.approx(measures.relative_f1(f1, classes))


@given(st.integers(0, 1000), st.integers(3, 30))
def test_regression_equals_scipys(seed, count):
    x, y = np.random.default_rng(seed).normal(size=(2, count, 1))
    ours, theirs = measures.regression(x, y), linregress(x[:, 0], y[:, 0])
    assert np.ravel(ours) == pytest.approx([theirs.slope, theirs.intercept, theirs.rvalue])


def test_regression_skips_missing_pairs_and_admits_when_undefined():
    x, y = np.array([[1.0, 5], [2, 5], [3, 5]]), np.array([[2.0, 1], [np.nan, 2], [6, 3]])
    slope = measures.regression(x, y).slope
    assert slope[0] == pytest.approx(2)
    assert np.isnan(slope[1])


def test_distance_splits_into_drift_and_scatter():
    prototypes = np.array([[[3.0, 4.0]], [[3.0, -4.0]]])
    assert np.ravel(measures.distances(prototypes, np.zeros((1, 2)))) == pytest.approx([5, 3, 4])


def test_a_centroid_shares_ties_and_is_nan_for_a_vowel_that_never_wins():
    sounds = np.array([[0.0, 0], [2, 0], [5, 5], [9, 9]])
    scores = np.array([[1.0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]])
    expected = [[6.5 / 2.5, 4.5 / 2.5], [9.5 / 1.5, 9.5 / 1.5], [np.nan, np.nan]]
    np.testing.assert_allclose(measures.region_centroid(scores, sounds), expected)
