"""The model's graph with a theory's path lit, its equation, and one sound's numbers in it."""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal
from html import escape

from cosmo_core.model.decoders import AUDITORY, MOTOR, PERCEPTUO_MOTOR
from cosmo_core.units import Floats

from .style import THEORY_STYLES

_BY_EAR, _BY_GESTURE = "P(S|O<sub>L</sub>)", "Σ<sub>M</sub> P(M|O<sub>S</sub>) P(S|M)"
_EQUATIONS = {
    AUDITORY: f"(2) P(O<sub>L</sub>|S) ∝ {_BY_EAR}",
    MOTOR: f"(3) P(O<sub>S</sub>|S) ∝ {_BY_GESTURE}",
    PERCEPTUO_MOTOR: f"(4) P(O|S, C=1) ∝ {_BY_EAR} × {_BY_GESTURE}",
}
_FACTORS = {AUDITORY: [AUDITORY], MOTOR: [MOTOR], PERCEPTUO_MOTOR: [AUDITORY, MOTOR]}
_PATHS = {
    AUDITORY: {"S", "OL"},
    MOTOR: {"OS", "M", "S"},
    PERCEPTUO_MOTOR: {"OS", "M", "S", "OL", "C"},
}
_NODES = {
    "OS": (52, 54, "vowel said"), "M": (168, 54, "gesture"), "S": (284, 54, "sound"),
    "OL": (400, 54, "vowel heard"), "C": (226, 17, ""),
}  # fmt: skip
_LINKS = {
    ("OS", "M"): "M70 54H146", ("M", "S"): "M186 54H262", ("S", "OL"): "M302 54H378",
    ("OS", "C"): "M65 42Q90 17 204 17", ("OL", "C"): "M387 42Q362 17 248 17",
}  # fmt: skip


def _style(is_lit: bool) -> str:
    return "lit" if is_lit else ""


def _graph(theory: str) -> str:
    lit, parts = _PATHS[theory], []
    for ends, path in _LINKS.items():
        parts.append(f'<path d="{path}" class="{_style(lit.issuperset(ends))}"/>')
    for name, (x, y, meaning) in _NODES.items():
        symbol = f'{name[0]}<tspan dy="4" font-size="11">{name[1:]}</tspan>'
        parts.append(
            f'<g class="{_style(name in lit)}"><circle cx="{x}" cy="{y}" r="16"/>'
            f'<text x="{x}" y="{y + 5}">{symbol}</text></g><text x="{x}" '
            f'y="{y + 33}">{meaning}</text>'
        )
    return (
        '<svg class="cosmo-graph" viewBox="0 -1 452 94" '
        f'style="--lit:{THEORY_STYLES[theory].colour}" role="img" '
        f'aria-label="The {theory} theory uses {", ".join(sorted(lit))}">{"".join(parts)}</svg>'
    )


def _likelihood(log_score: float) -> str:
    """Write a likelihood to two digits. A float would turn those of far sounds into 0."""
    if log_score > -700:
        return f"{math.exp(log_score):.2g}"
    return f"{Decimal(log_score).exp():.2g}"


def worked_example(
    theory: str, labels: Sequence[str], log_scores: Mapping[str, Floats], posterior: Floats
) -> str:
    """Return the graph, the equation, and its terms for the three most probable vowels, as HTML."""
    columns = {
        {AUDITORY: "by ear", MOTOR: "by gesture"}[name]: log_scores[name]
        for name in _FACTORS[theory]
    }
    if len(columns) > 1:
        columns["product"] = log_scores[theory]
    head = "".join(f"<th>{name}</th>" for name in ("vowel", *columns, "posterior"))
    rows = ""
    for v in (-posterior).argsort()[:3]:
        terms = "".join(f"<td>{_likelihood(float(own[v]))}</td>" for own in columns.values())
        rows += f"<tr><th>{escape(labels[v])}</th>{terms}<td><b>{posterior[v]:.1%}</b></td></tr>"
    equation = f"<p class='cosmo-equation'>{_EQUATIONS[theory]}</p>"
    return f"{_graph(theory)}{equation}<table><tr>{head}</tr>{rows}</table>"
