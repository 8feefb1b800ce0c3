"""The F1-F2 plane as phoneticians draw it: the 2019 paper's figures 4 and 5."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from contourpy import contour_generator

from cosmo_core import Master, hz_to_bark
from cosmo_core.model.master_fit import out_of_reach_bark
from cosmo_core.model.spaces import Spaces
from cosmo_core.units import Floats

from .style import (
    GREY,
    INK,
    PAPER,
    SHADE,
    Spec,
    in_units,
    layout,
    ruled_axis,
    scatter,
    text,
    vowel_colour,
    vowel_symbol,
)  # fmt: skip

PLAYS = "plays"  # Marks the traces whose points can be picked and heard.
GAP = np.full((1, 2), np.nan)
_DRAWN_SCALE = np.array([1.3, 1])  # A Bark of F1 takes more of the screen than one of F2.
_LABEL_ROOM_BARK = np.array([[-0.1, -0.3], [0.35, 0.4]])


def on_plane(name: str, bark: Floats, units: str, mode: str, **more: Any) -> Spec:
    """Return a trace of points ``(..., 2)``, with F2 across and F1 down."""
    f1, f2 = in_units(bark.reshape(-1, 2), units).T
    return scatter(name, f2.tolist(), f1.tolist(), mode, **more)


def outline(f1_bark: Floats, f2_bark: Floats, values: Floats, level: float) -> Floats:
    """Return closed polygons round ``values > level``, as points ``(n, 2)`` parted by NaN."""
    padded = np.pad(values, 1, constant_values=level - 1e6)
    contours = contour_generator(np.pad(f2_bark, 1, "edge"), np.pad(f1_bark, 1, "edge"), padded)
    lines: Any = contours.lines(level)
    return np.vstack([GAP, *(part for line in lines for part in (line[:, ::-1], GAP))])[1:-1]


@lru_cache(maxsize=4)
def master_regions(master: Master) -> list[Floats]:
    """Return the outline of where the Master is more than half sure of each vowel."""
    space = master.space
    posterior = np.clip(master.posterior(space.sounds_bark), 1e-15, 1 - 1e-15)
    odds = np.log(posterior / (1 - posterior)).T.reshape(-1, len(space.f1_bark), len(space.f2_bark))
    return [outline(space.f1_bark, space.f2_bark, own, 0) for own in odds]


@lru_cache(maxsize=4)
def reachable(space: Spaces) -> Floats:
    """Return a polygon round the sounds that the motor grid can make."""
    sounds = space.true_sounds_bark
    f1 = sounds[:, 0]
    bands = np.minimum((f1 - f1.min()) / np.ptp(f1) * 22, 21).astype(int)
    slices = [sounds[bands == band] for band in np.unique(bands)]
    front, back = ([own[pick(own[:, 1])] for own in slices] for pick in (np.argmax, np.argmin))
    corners = [*front, sounds[f1.argmax()], *back[::-1], sounds[f1.argmin()]]
    return np.array([*corners, corners[0]])


@lru_cache(maxsize=4)
def _label_places(master: Master) -> Floats:
    """Put each label beside its vowel, where it is nearest to that one and clear of the rest."""
    centres, limits = master.prototypes_bark, master.space.sensory_limits + _LABEL_ROOM_BARK / 4
    turns = np.arange(12) * np.pi / 6
    ring, taken = np.c_[np.sin(turns), np.cos(turns)] / _DRAWN_SCALE, list[Floats]()
    for v, centre in enumerate(centres):
        tries = np.clip(centre + 0.95 * ring, *limits)
        others = np.array([*np.delete(centres, v, axis=0), *taken])
        clear = np.linalg.norm((tries[:, None] - others) * _DRAWN_SCALE, axis=-1).min(axis=1)
        away = np.linalg.norm((tries - centre) * _DRAWN_SCALE, axis=-1)
        outward = np.abs(tries[:, 1] - limits[:, 1].mean())
        taken.append(tries[(np.minimum(clear, 1.5) + away + 0.05 * outward).argmax()])
    return np.array(taken)


def _labels(master: Master, units: str) -> Spec:
    labels = [f"<b>{text(vowel.label)}</b>" for vowel in master.world.vowels]
    font = {"size": 24, "color": [vowel_colour(v) for v in range(len(labels))]}
    return on_plane("labels", _label_places(master), units, "text", text=labels, textfont=font)


def prototypes(
    name: str, master: Master, bark: Floats, units: str, *, hollow: bool = False
) -> Spec:
    """Return learners' prototypes ``(agents, vowels, 2)``, each vowel in its colour and symbol."""
    agents, vowels = range(len(bark)), range(bark.shape[1])
    marker = {
        "symbol": [vowel_symbol(v) + "-open" * hollow for _ in agents for v in vowels],
        "color": GREY if hollow else [vowel_colour(v) for _ in agents for v in vowels],
        "size": 10 if len(bark) <= 40 else 7,
        "line": {"width": 1.5} if hollow else {"width": 0.8, "color": PAPER},
    }
    who = "Pinned learner" if hollow else "Learner"
    labels = [text(vowel.label) for vowel in master.world.vowels]
    tips = [f"{who} {agent}: /{label}/" for agent in agents for label in labels]
    return on_plane(
        name, bark, units, "markers", marker=marker, text=tips, hovertemplate=tip(units), meta=PLAYS
    )


def crosshair(name: str, bark: Floats, units: str) -> Spec:
    """Return the mark of a place that the user has chosen."""
    marker = {"symbol": "circle-open-dot", "size": 22, "color": INK, "line": {"width": 3.5}}
    return on_plane(name, bark, units, "markers", marker=marker)


def tip(units: str) -> str:
    """Return the hover text of a point on the plane."""
    form = ".0f" if units == "Hz" else ".2f"
    return f"%{{text}}<br>F1 %{{y:{form}}}, F2 %{{x:{form}}} {units}<extra></extra>"


def backdrop(space: Spaces, units: str, traces: Sequence[Spec], cover: Floats = GAP) -> Spec:
    """Return `traces` over what a tract can say, on axes that also take in the points `cover`."""
    area = {"fill": "toself", "fillcolor": SHADE, "line": {"width": 0, "color": GREY}}
    points = np.vstack([space.sensory_limits, cover - 0.3, cover + 0.3])
    limits = np.array([np.nanmin(points, axis=0), np.nanmax(points, axis=0)]) + _LABEL_ROOM_BARK
    f1, f2 = in_units(limits, units)[::-1].T.tolist()
    return {
        "data": [on_plane("reachable", reachable(space), units, "lines", **area), *traces],
        "layout": layout(
            xaxis=ruled_axis(f"F2 ({units})", f2), yaxis=ruled_axis(f"F1 ({units})", f1, 8)
        ),
    }


def misses(master: Master, units: str) -> list[Spec]:
    """Return a line from each vowel that is out of reach to what the Master says instead."""
    traces, missed = [], out_of_reach_bark(master.world)
    for vowel, said in zip(master.world.vowels, master.prototypes_bark, strict=True):
        if vowel.label in missed:
            ends = np.array([hz_to_bark(vowel[1:]), said])
            marker = {"symbol": "x-thin", "size": 10, "line": {"width": 2, "color": INK}}
            words = [f"/{text(vowel.label)}/ is {missed[vowel.label]:.2f} Bark out of reach"]
            traces += [
                on_plane("miss", ends, units, "lines", line={"color": INK, "dash": "dot"}),
                on_plane(
                    "target",
                    ends[0],
                    units,
                    "markers",
                    marker=marker,
                    text=words,
                    hovertemplate=tip(units),
                ),
            ]
    return traces


def plane(
    master: Master,
    units: str,
    traces: Sequence[Spec],
    *,
    regions: bool = True,
    space: Spaces | None = None,
) -> Spec:
    """Return `traces` over the Master's regions and vowels, and its own or another's reach."""
    below = []
    for v, region in enumerate(master_regions(master) if regions else []):
        line, fill = {"width": 1.5, "color": vowel_colour(v)}, vowel_colour(v, 0.1)
        below.append(
            on_plane("region", region, units, "lines", line=line, fill="toself", fillcolor=fill)
        )
    cross = {"symbol": "cross-thin", "size": 19, "line": {"width": 2, "color": INK}}
    tips = [f"Master: /{text(vowel.label)}/" for vowel in master.world.vowels]
    masters = on_plane(
        "master", master.prototypes_bark, units, "markers",
        marker=cross, text=tips, hovertemplate=tip(units), meta=PLAYS,
    )  # fmt: skip
    layers = [*below, *misses(master, units), masters, *traces, _labels(master, units)]
    return backdrop(space or master.space, units, layers, _label_places(master) if space else GAP)


def labelled(
    name: str, labels: Sequence[str], bark: Floats, units: str, *, hollow: bool = False
) -> list[Spec]:
    """Return one speaker's vowels ``(vowels, 2)``, each with its colour, symbol and label."""
    colours = [vowel_colour(v) for v in range(len(labels))]
    symbols = [vowel_symbol(v) + "-open" * hollow for v in range(len(labels))]
    marker = {"color": colours, "symbol": symbols, "size": 15, "line": {"width": 2.5 * hollow}}
    words = {"text": [text(label) for label in labels], "textfont": {"size": 24, "color": colours}}
    return [
        on_plane(
            name,
            bark,
            units,
            "markers",
            marker=marker,
            text=words["text"],
            hovertemplate=tip(units),
        ),
        on_plane(
            "labels", bark + np.array([0, 0.3]), units, "text", textposition="middle left", **words
        ),
    ]
