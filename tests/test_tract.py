import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.optimize import brentq

from cosmo_core import bark_to_hz, hz_to_bark, tract
from cosmo_core.body.acoustics import resonances_hz

articulators = arrays(float, 7, elements=st.floats(-3, 3))


@given(st.floats(5, 25), st.floats(0.2, 12), st.integers(1, 40))
def test_a_uniform_tube_has_odd_quarter_wave_resonances(length, area, tubes):
    effective = length + 8 * np.sqrt(area / np.pi) / (3 * np.pi)
    rigid = np.array([1, 3, 5, 7]) * 35_000 / (4 * effective)
    shape = np.full(tubes, length / tubes), area
    assert resonances_hz(*shape, wall_hz=0) == pytest.approx(rigid, rel=1e-4)
    assert resonances_hz(*shape) == pytest.approx(np.hypot(rigid, 190), rel=1e-4)


@given(articulators)
def test_formants_are_the_roots_of_the_complex_chain_matrix(values):
    lengths, areas = tract.area_function(values)
    found = tract.formants_hz(values)
    if areas.min() < 0.1:
        assert np.isnan(found).all()
        return
    lengths[-1] += 8 * np.sqrt(areas[-1] / np.pi) / (3 * np.pi)

    def pressure_at_lips(hz):
        p, u = 1, 0
        for length, area in zip(lengths, areas, strict=True):
            phase = 2 * np.pi * hz * length / 35_000
            cos, sin = np.cos(phase), 1j * np.sin(phase)
            p, u = cos * p - sin * u / area, cos * u - sin * p * area
        return p.real

    grid = np.arange(1.0, 6500, 2)
    crossings = np.flatnonzero(np.diff(np.sign(pressure_at_lips(grid))))[:4]
    roots = [brentq(pressure_at_lips, grid[i], grid[i + 1]) for i in crossings]
    assert found == pytest.approx(np.hypot(roots, 190), abs=0.5)


def test_fants_six_vowels(outside_data):
    areas, formants = (
        list(csv.reader((outside_data / "tract" / name).read_text().splitlines()))[1:]
        for name in ("fant1960_areas.csv", "fant1960_formants.csv")
    )
    assert len(areas) == 6
    for (_, spacing, samples), (_, *published) in zip(areas, formants, strict=True):
        ours = resonances_hz(float(spacing), np.array(samples.split(), float)[:0:-1], wall_hz=0)
        assert ours[:3] == pytest.approx(np.array(published[:3], float), rel=0.04)


def test_lengths_and_formants_agree_with_maedeep(outside_data):
    table = np.loadtxt(outside_data / "tract/maedeep_reference.csv", delimiter=",", skiprows=1)
    lengths = tract.area_function(table[:, :7]).lengths_cm.sum(axis=1)
    assert lengths == pytest.approx(table[:, 7], abs=0.01)
    errors = np.abs(tract.formants_hz(table[:, :7])[:, 1:3] / table[:, 9:] - 1)
    assert (np.percentile(errors, 95, axis=0) < 0.05).all()


def test_the_walls_explain_why_f1_differs_from_maedeeps(outside_data):
    table = np.loadtxt(outside_data / "tract/maedeep_reference.csv", delimiter=",", skiprows=1)
    tubes = tract.area_function(table[:, :7])
    ours, stiffer = (resonances_hz(*tubes, wall_hz=hz)[:, 0] / table[:, 8] - 1 for hz in (190, 100))
    assert np.median(ours) == pytest.approx(0.07, abs=0.005)
    assert np.median(np.abs(stiffer)) < 0.015


@pytest.mark.parametrize("shape", [(), (0,), (1,), (3, 2), (1500,)])
def test_any_leading_shape_equals_one_at_a_time(shape):
    values = np.random.default_rng(0).uniform(-1.5, 1.5, (*shape, 7))
    together = tract.formants_hz(values)
    assert together.shape == (*shape, 4)
    for index in list(np.ndindex(shape))[-5:]:
        np.testing.assert_allclose(together[index], tract.formants_hz(values[index]))


def test_shut_lips_give_nan_and_a_child_has_higher_formants():
    assert np.isnan(tract.formants_hz([0, 0, 0, 0, -3, 0, 0])).all()
    assert (tract.formants_hz(np.zeros(7), size=0.5) > tract.formants_hz(np.zeros(7))).all()


@pytest.mark.parametrize(("values", "cause"), [([0, 0, 0], "shape"), ([np.nan] * 7, "finite")])
def test_bad_articulators_are_explained(values, cause):
    with pytest.raises(ValueError, match=cause):
        tract.formants_hz(values)


@given(st.floats(0, 20_000))
def test_bark_round_trips(hz):
    assert bark_to_hz(hz_to_bark(hz)) == pytest.approx(hz)
