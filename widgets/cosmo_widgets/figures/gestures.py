"""Learners' gestures in motor space, and the sounds that they make: the 2016 paper's figures."""

import numpy as np

from cosmo_core import Master
from cosmo_core.model.noise import heard_distribution
from cosmo_core.model.probability import Gaussians
from cosmo_core.units import Floats

from .plane import plane
from .style import Spec, layout, ruled_axis, scatter, text, vowel_colour, vowel_symbol

CIRCLE = np.c_[np.cos(np.linspace(0, 2 * np.pi, 33)), np.sin(np.linspace(0, 2 * np.pi, 33))]
SMOOTHING_BARK = 0.1


def ellipses(gaussians: Gaussians, axes: list[int]) -> Floats:
    """Return each Gaussian's outline at two standard deviations, ``(vowels, points, 2)``."""
    shape = np.linalg.cholesky(gaussians.covariance[:, axes][:, :, axes])
    return np.asarray(gaussians.mean[:, None, axes] + 2 * CIRCLE @ shape.swapaxes(1, 2))


def motor_space(master: Master, motor: Gaussians) -> Spec:
    """Draw P(M | O_S) from two sides: tongue dorsum, then lip height, against tongue body."""
    data, axes = [], {}
    limits = (master.space.motor_limits + np.array([[-0.4], [0.4]])).T.tolist()
    for n, up, title, domain in (
        ("", 2, "Dorsum (sd)", [0, 0.43]),
        ("2", 0, "Lips (sd)", [0.57, 1]),
    ):
        at = {"xaxis": f"x{n}", "yaxis": f"y{n}"}
        for v, ring in enumerate(ellipses(motor, [1, up]).round(3)):
            label, line = (
                text(master.world.vowels[v].label),
                {"color": vowel_colour(v), "width": 1.5},
            )
            is_vague = motor.covariance[v, 1, 1] > 4  # No gesture has been kept yet.
            x, y = np.where(is_vague, np.nan, motor.mean[v, [1, up], None].round(3)).tolist()
            marker = {"color": vowel_colour(v), "symbol": vowel_symbol(v), "size": 9}
            words = {"text": [f" {label}"], "textposition": "top right", "textfont": {"size": 18}}
            data += [
                scatter(
                    f"/{label}/ outline",
                    ring[:, 0].tolist(),
                    ring[:, 1].tolist(),
                    "lines",
                    line=line,
                    **at,
                ),
                scatter(f"/{label}/", x, y, "markers", marker=marker, **at),
                scatter("labels", x, y, "text", **words, **at),
            ]
        axes[f"xaxis{n}"] = ruled_axis("Body (sd)", limits[1], 5, domain=domain, anchor=f"y{n}")
        axes[f"yaxis{n}"] = ruled_axis(title, limits[up], 5, anchor=f"x{n}")
    axes["yaxis2"]["title"]["standoff"] = 2
    return {"data": data, "layout": layout(**axes)}


def sound_density(master: Master, speaker: Master) -> Spec:
    """Draw a speaker's P(S | O), each vowel scaled to its own peak."""
    space = master.space
    density = heard_distribution(space, speaker.pool_bark, SMOOTHING_BARK)
    peaks = (density / density.max(axis=0)).max(axis=1).reshape(len(space.f1_bark), -1)
    heat = {
        "type": "heatmap", "name": "density", "x": space.f2_bark.tolist(),
        "y": space.f1_bark.tolist(), "z": peaks.round(2).tolist(), "zsmooth": "best",
        "showscale": False, "hoverinfo": "skip",
        "colorscale": [[0, "rgba(255,220,120,0)"], [0.3, "#f5b642"], [1, "#9e1206"]],
    }  # fmt: skip
    return plane(master, "Bark", [heat], regions=False)
