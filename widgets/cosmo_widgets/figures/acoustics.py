"""The area function and the spectrum of one gesture."""

import numpy as np

from cosmo_core.body import sound
from cosmo_core.body.tract import AreaFunction
from cosmo_core.units import Floats

from .style import INK, SHADE, Spec, layout, ruled_axis, scatter

_FREQUENCIES_HZ = np.arange(0, 5001, 20)


def area_plot(tubes: AreaFunction) -> Spec:
    """Draw the tubes with the lips on the left, as in the drawing."""
    edges = np.r_[0, tubes.lengths_cm[::-1].cumsum()].repeat(2).round(2).tolist()
    areas = np.r_[0, tubes.areas_cm2[::-1].repeat(2), 0].round(2).tolist()
    look = {"fill": "toself", "fillcolor": SHADE, "line": {"color": INK, "width": 2}}
    up = ruled_axis("Area (cm²)", [0, max(12, 1.05 * max(areas))], 3)
    return {
        "data": [scatter("area", edges, areas, "lines", **look)],
        "layout": layout(xaxis=ruled_axis("From the lips (cm)", [0, 21]), yaxis=up),
    }


def spectrum_plot(formants_hz: Floats, size: float) -> Spec:
    """Draw the gain of the filter that the sound goes through, and name its peaks."""

    def decibels(hz: np.ndarray) -> Floats:
        return np.asarray(20 * np.log10(np.abs(sound.transfer(formants_hz.tolist(), hz, size))))

    curve, peaks = (decibels(hz).round(1) for hz in (_FREQUENCIES_HZ, formants_hz))
    names = [f"F{n + 1}" for n in range(len(peaks))]
    up = ruled_axis("Gain (dB)", [min(-30, curve.min()), max(55, peaks.max() + 18)], 3)
    return {
        "data": [
            scatter("gain", _FREQUENCIES_HZ.tolist(), curve.tolist(), "lines", line={"color": INK}),
            scatter(
                "formants", formants_hz.round().tolist(), (peaks + 9).tolist(), "text", text=names
            ),
        ],
        "layout": layout(xaxis=ruled_axis("Frequency (Hz)", [0, 5200]), yaxis=up),
    }
