"""Maeda's articulatory model with VLAM's growth rule: from seven articulators to formants."""

from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..limits import MAX_TRACT_SIZE
from ..units import Floats
from .acoustics import resonances_hz

ARTICULATORS = (
    "jaw", "tongue_body", "tongue_dorsum", "tongue_apex", "lip_height", "lip_protrusion", "larynx",
)  # fmt: skip
CLOSED_AREA_CM2 = 0.1
_ADULT_MAN = 1.1  # Maeda's speaker was a woman.
_CHUNK = 1024  # Shapes at a time, so that the intermediate arrays stay in the processor's cache.

_TABLE = np.genfromtxt(
    (files(__package__) / "maeda.csv").read_text("utf-8").splitlines(), delimiter=","
)[1:, 1:]
_MEAN, _LOADINGS = _TABLE[:, :1], _TABLE[:, 1:2] * _TABLE[:, 2:9]
_WALL = _TABLE[:25, 9:10]
# The first of the 27 tubes, in the larynx, has the coefficients of the second.
_ALPHA, _BETA = _TABLE[[0, *range(25), 32], 10:].T[..., None]

# The 25 grid lines: 8 parallel ones up the pharynx, a fan of 11, then 6 along the mouth. Points
# are complex numbers, x + iy in centimetres, with the lips towards negative x.
_LINE = np.arange(25)[:, None]
_FAN = np.clip(_LINE - 7, 0, 11)
_DIRECTION = np.exp(1j * np.radians(11.25 * (_FAN - 1)))
_FOOT = 0.5j * _DIRECTION * (_LINE - 7 - _FAN)


class Shape(NamedTuple):
    """A mid-sagittal section in centimetres. Contours are ``x + iy``, from larynx to incisors."""

    inner: np.ndarray  # (..., 28): the tongue's side
    outer: np.ndarray  # (..., 28): the rear wall and the palate
    lips_cm: Floats  # (..., 3): protrusion, height and width


class AreaFunction(NamedTuple):
    """The tract as 28 tubes, from glottis to lips."""

    lengths_cm: Floats
    areas_cm2: Floats


def check_size(size: float) -> None:
    """Refuse a size that is not on VLAM's scale of growth."""
    if not 0 <= size <= MAX_TRACT_SIZE:
        raise ValueError(
            f"size must be from 0 (newborn) through 1 (adult man) to {MAX_TRACT_SIZE}; got {size}"
        )


def _checked(articulators: ArrayLike, size: float) -> Floats:
    values = np.asarray(articulators, dtype=np.float64)
    if values.shape[-1:] != (7,):
        names = ", ".join(ARTICULATORS)
        raise ValueError(f"articulators must have shape (..., 7), for {names}; got {values.shape}")
    if not np.isfinite(values).all():
        raise ValueError("articulators must be finite numbers, in standard deviations")
    check_size(size)
    return values


def shape(articulators: ArrayLike, *, size: float = 1.0) -> Shape:
    """Return the contours for `articulators`, ``(..., 7)`` in standard deviations.

    `size` is VLAM's growth index, from 0 (newborn) to 1 (adult man).
    """
    values = _checked(articulators, size)
    measured = _MEAN + np.einsum("va,an->vn", _LOADINGS, values.reshape(-1, 7).T.copy())
    pharynx, mouth = 0.3 + 0.8 * size, _ADULT_MAN * (0.65 + 0.35 * size)
    scale = pharynx + (mouth - pharynx) * np.clip(_LINE - 8, 0, 10) / 10
    lips = mouth * np.maximum(measured[29:32], 0)
    inner, outer = contours = np.empty((2, 28, measured.shape[1]), dtype=np.complex128)
    contours[:, 0] = pharynx * (measured[25:29:2] + 1j * measured[26:29:2])
    inner[2:27] = scale * _FOOT + scale * _DIRECTION * np.minimum(measured[:25], _WALL)
    outer[2:27] = scale * (_FOOT + _DIRECTION * _WALL)
    contours[:, 1] = (contours[:, 0] + contours[:, 2]) / 2
    outer[27] = mouth * (measured[32] + 1j * measured[33])
    inner[27] = outer[27] - 1j * lips[1]
    return Shape(*(a.T.reshape(*values.shape[:-1], len(a)) for a in (inner, outer, lips)))


def area_function(articulators: ArrayLike, *, size: float = 1.0) -> AreaFunction:
    """Return the tubes: each quadrilateral between the contours, then the lips."""
    inner, outer, lips = (np.moveaxis(a, -1, 0) for a in shape(articulators, size=size))
    leading = inner.shape[1:]
    inner, outer, lips = (a.reshape(len(a), -1) for a in (inner, outer, lips))
    rising, falling = outer[1:] - inner[:-1], inner[1:] - outer[:-1]  # The diagonals.
    surface = np.abs(rising.real * falling.imag - rising.imag * falling.real) / 2
    length = np.abs(rising + falling) / 2
    area = 1.4 * _ALPHA * (surface / length) ** _BETA
    tubes = np.vstack([length, lips[0]]), np.vstack([area, np.pi / 4 * lips[1] * lips[2]])
    return AreaFunction(*(a.T.reshape(*leading, 28) for a in tubes))


def formants_hz(
    articulators: ArrayLike,
    *,
    size: float = 1.0,
    count: int = 4,
    closed_area_cm2: float = CLOSED_AREA_CM2,
) -> Floats:
    """Return F1 upwards, ``(..., count)``, with NaN where any area is under `closed_area_cm2`.

    >>> formants_hz([0, 0, 0, 0, 0, 0, 0]).shape
    (4,)
    """
    values = _checked(articulators, size)
    flat = values.reshape(-1, 7)
    formants = np.full((len(flat), count), np.nan)
    for first in range(0, len(flat), _CHUNK):
        lengths, areas = area_function(flat[first : first + _CHUNK], size=size)
        is_open = np.flatnonzero(areas.min(axis=-1) >= closed_area_cm2)
        formants[first + is_open] = resonances_hz(lengths[is_open], areas[is_open], count=count)
    return formants.reshape(*values.shape[:-1], count)
