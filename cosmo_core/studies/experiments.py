"""The experiments by name."""

from collections.abc import Iterable, Sequence

from ..learning import Stop
from ..model.decoders import THEORIES
from ..progress import progress
from ..settings import Settings
from . import ids, perception, rivals, routes, sensitivity
from .english.experiments import WORDINGS
from .findings import Experiment, Findings, Level, Measure

MOST_SEEDS = 1000


def _entry(
    name: str, measure: Measure, levels: Sequence[Level], *, sets_learning: bool = False
) -> tuple[str, Experiment]:
    return name, Experiment(name, tuple(levels), measure, WORDINGS[name], sets_learning)


_LEARNERS = (ids.PERFECT, ids.GAUSSIAN_EAR, *perception.STEPS)
_WIDTHS = (Settings().rules.sensorimotor_floor, *routes.WIDTHS)
EXPERIMENTS = dict([
    _entry("sensitivity", sensitivity.sensitivity, [*sensitivity.CHANGES], sets_learning=True),
    _entry("perfect", perception.perfect_learning, _LEARNERS, sets_learning=True),
    _entry("noise", routes.in_noise, routes.AMOUNTS_BARK),
    _entry("accent", routes.with_accent, routes.AMOUNTS_BARK),
    _entry("narrow-wide", routes.narrow_wide, _WIDTHS),
    _entry("slopes-in-noise", perception.slopes_in_noise, (0, 0.1, 0.2, 0.4, 0.8)),
    _entry("own-voice", rivals.own_voice, (0, 0.1, 0.25, 0.5, 0.75, 1)),
    _entry("ideal-adapter", rivals.ideal_adapter, (*THEORIES, ids.ADAPTER)),
    _entry("own-masters", rivals.own_masters, (0.05, 0.1, 0.2), sets_learning=True),
    _entry("several-masters", rivals.several_masters, (1, 3, 9), sets_learning=True),
    _entry("generations", rivals.generations, (1, 2, 3, 4, 5), sets_learning=True),
    _entry("wider-accents", rivals.wider_accents, (0.01, 0.02, 0.05, 0.1), sets_learning=True),
])  # fmt: skip


def experiment(
    name: str, settings: Settings | None = None, seeds: int | Iterable[int] = 10
) -> Findings:
    """Run one of `EXPERIMENTS`. `seeds` are the seeds, or how many to take from 0 up."""
    if name not in EXPERIMENTS:
        raise ValueError(f"unknown experiment {name!r}: use {', '.join(EXPERIMENTS)}")
    chosen, seeds = EXPERIMENTS[name], range(seeds) if isinstance(seeds, int) else list(seeds)
    if not 1 <= len(seeds) <= MOST_SEEDS:
        raise ValueError(f"give 1 to {MOST_SEEDS:,} seeds (got {len(seeds)})")
    stop, total = Stop(), len(seeds) * len(chosen.levels)
    with progress(chosen.wording.title, total, "levels", stop) as advance:
        for so_far in chosen.stream(settings or Settings(), seeds, stop):
            found = so_far
            advance()
    return found
