"""Vowels that can be heard: a glottal source through a cascade of resonators."""

import io
import wave
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..limits import MAX_HEARD_HZ, MIN_HEARD_HZ
from ..units import Floats
from .tract import check_size

RATE = 16_000
_SECONDS, _EDGE_S, _PAUSE_S = 0.42, 0.04, 0.12
_LOUDNESS = 0.08  # Root mean square, which is 22 dB under full scale.
_OVERSAMPLING = 4  # Of the source, whose sharp closures would alias.


def _all_formants_hz(known_hz: Sequence[float], size: float) -> Floats:
    """Add a plain tube's resonances up to the Nyquist frequency: fewer would tilt the spectrum."""
    formants, spacing = list(known_hz), 1000 / (0.45 + 0.55 * size)
    while (
        after := max((len(formants) + 0.5) * spacing, formants[-1] + spacing / 2)
    ) < RATE / 2 - 200:
        formants.append(after)
    return np.array([hz for hz in formants if hz < RATE / 2])


def transfer(
    formants_hz: Sequence[float], frequencies_hz: ArrayLike, size: float = 1
) -> np.ndarray:
    """Return the tract's complex gain at each frequency, which is 1 at 0 Hz."""
    centres = _all_formants_hz(formants_hz, size)
    poles = np.exp((2j * centres - (50 + centres / 25)) * np.pi / RATE)[:, None]
    delay = np.exp(-2j * np.pi * np.asarray(frequencies_hz) / RATE)
    gains = np.abs(1 - poles) ** 2 / ((1 - poles * delay) * (1 - poles.conj() * delay))
    return np.asarray(gains.prod(axis=0))


def _glottal_pulses(size: float) -> Floats:
    """Return the derivative of a flow t² - t³ while open, on a pitch that rises and falls."""
    time = np.linspace(0, 1, int(_SECONDS * RATE) * _OVERSAMPLING)
    pitch_hz = 112 * 3.2 ** (1 - size) * (1 + 0.1 * np.sin(4.2 * time) - 0.06 * time)
    opened = (pitch_hz.cumsum() / (RATE * _OVERSAMPLING) % 1) / 0.6
    return np.where(opened < 1, 2 * opened - 3 * opened**2, 0)


def synthesize(
    f1_hz: float, f2_hz: float, *higher_hz: float, size: float = 1.0
) -> tuple[Floats, int]:
    """Return a vowel as samples from -1 to 1, and their rate in Hz.

    Give F3 and F4 too for a gesture's own sound. A smaller tract `size` has a higher voice.

    >>> samples, rate = synthesize(308, 2064)
    >>> round(len(samples) / rate, 2)
    0.42
    """
    formants = [float(hz) for hz in (f1_hz, f2_hz, *higher_hz)]
    are_audible = all(MIN_HEARD_HZ <= hz <= MAX_HEARD_HZ for hz in formants)
    if not are_audible or max(formants[:2]) >= RATE / 2:
        raise ValueError(
            f"F1 and F2 must be from {MIN_HEARD_HZ} to {RATE // 2:,} Hz, not Bark or kHz; "
            f"got {formants}"
        )
    check_size(size)
    count = int(_SECONDS * RATE)
    source = np.fft.rfft(_glottal_pulses(size), 2 * count * _OVERSAMPLING)[: count + 1]
    gains = transfer(sorted(formants), np.fft.rfftfreq(2 * count, 1 / RATE), size)
    samples = np.fft.irfft(source * gains)[:count]
    from_edge = np.minimum(np.arange(count), np.arange(count)[::-1]) / (_EDGE_S * RATE)
    samples *= np.sin(np.minimum(from_edge, 1) * np.pi / 2) ** 2
    return samples * min(_LOUDNESS / samples.std(), 0.9 / np.abs(samples).max()), RATE


def as_wav(vowels: Iterable[Sequence[float]], size: float = 1.0, rate: int = RATE) -> bytes:
    """Return vowels, each given by its formants in Hz, one after another as a WAV file."""
    pause = np.zeros(int(_PAUSE_S * RATE))
    parts = [part for own in vowels for part in (pause, synthesize(*own, size=size)[0])]
    samples, content = np.concatenate(parts[1:]), io.BytesIO()
    samples = np.fft.irfft(np.fft.rfft(samples), len(samples) * rate // RATE) * rate / RATE
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, rate, len(samples), "NONE", ""))
        file.writeframes(np.round(samples * 32767).astype(np.int16).tobytes())
    return content.getvalue()
