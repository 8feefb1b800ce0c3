import io

import numpy as np
import parselmouth
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.io import wavfile

from cosmo_core import FRENCH, INVENTORIES, synthesize, tract
from cosmo_core.body.sound import as_wav


def praat_formants(samples, rate, ceiling=5000, count=2):
    found = parselmouth.Sound(samples, rate).to_formant_burg(maximum_formant=ceiling)
    times = np.linspace(0.1, 0.32, 12)
    return [np.median([found.get_value_at_time(n + 1, t) for t in times]) for n in range(count)]


@pytest.mark.parametrize("vowel", FRENCH, ids=lambda vowel: vowel.label)
def test_praat_measures_what_was_asked(vowel):
    assert praat_formants(*synthesize(*vowel[1:])) == pytest.approx(vowel[1:], rel=0.08)


def test_a_smaller_tract_has_a_higher_voice():
    vowel = INVENTORIES["french-women"].vowels[3]
    man, woman = (
        parselmouth.Sound(*synthesize(*vowel[1:], size=size)).to_pitch().selected_array["frequency"]
        for size in (1, 0.7)
    )
    assert 90 < np.median(man) < 135 < np.median(woman) < 250
    assert man[5] > 1.05 * man[-3] > 0  # The pitch falls at the end.


def test_a_gesture_sounds_through_its_own_formants():
    formants = tract.formants_hz([0, -1.5, 0, 0, 0.5, 0, 0])
    rate, samples = wavfile.read(io.BytesIO(as_wav([formants])))
    assert praat_formants(samples / 32767, rate, count=3) == pytest.approx(formants[:3], rel=0.08)


@given(st.floats(150, 1300), st.floats(500, 4500), st.floats(0, 1.2))
def test_every_sound_is_equally_loud_with_soft_edges(f1, f2, size):
    samples, _ = synthesize(f1, f2, size=size)
    assert samples.std() == pytest.approx(0.08, rel=0.1)
    assert np.abs(samples).max() <= 0.9
    assert np.abs(samples[[*range(8), *range(-8, 0)]]).max() < 0.001


@pytest.mark.parametrize("formants", [(3.2, 13.0), (np.nan, 1500), (300, 9000)])
def test_what_is_no_formant_is_refused(formants):
    with pytest.raises(ValueError, match="Hz"):
        synthesize(*formants)
