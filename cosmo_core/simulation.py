"""Run a whole population, several learners at a time."""

from collections.abc import Callable, Collection, Generator, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import replace
from hashlib import sha256
from threading import Lock

from cachetools import LRUCache

from ._jit import THREADS
from .learning import Stop, learn
from .model import checks, measures
from .model.decoders import THEORIES
from .model.learner import Learner, newborn
from .model.master import Master, fitted_master
from .progress import progress
from .run import Run
from .settings import Settings

_babbled: LRUCache[Hashable, Learner] = LRUCache(48)
_babbled_lock = Lock()


def simulate(
    settings: Settings | None = None,
    *,
    master: Master | None = None,
    masters: Sequence[Master] | None = None,
    threads: int | None = None,
    on_learner: Callable[[Run], None] | None = None,
    stop: Stop | None = None,
) -> Run:
    """Fit the Master and let each agent learn from it.

    Parameters
    ----------
    settings
        The default is the 2019 paper's twelve communicative learners, in `master`'s world.
    master
        A Master in place of the fitted one, such as `master_from_tokens` makes.
    masters
        One Master for each agent to learn from. Distances are still to the run's own Master.
    threads
        Learners at a time; the default follows the cores. It never changes the result.
    on_learner
        Called with the run so far as each learner finishes, in place of the progress bar.
    stop
        Once it is set, from any thread, the call raises `CancelledError`.
    """
    if settings is None:
        settings = Settings(world=master.world, rules=master.rules) if master else Settings()
    if not isinstance(settings, Settings):
        raise TypeError(f"simulate takes a Settings, as in Settings(seed=1); got {settings!r}")
    stop = stop or Stop()
    runs = growing(settings, stop, master=master, masters=masters, threads=threads)
    bar = progress("Learning", settings.agents, "learners", stop, is_shown=on_learner is None)
    with closing(runs), bar as advance:
        for run in runs:
            advance()
            if on_learner:
                on_learner(run)
    return run


def checked_master(settings: Settings, master: Master | None = None) -> Master:
    """Return the Master of a run, or refuse settings under which the run would mean nothing."""
    checks.check_world(settings.world)
    if master is None:
        return fitted_master(settings.world, settings.rules, settings.master_variance)
    checks.check_master(master, settings.world)
    return replace(master, world=settings.world, rules=settings.rules)


def growing(
    settings: Settings,
    stop: Stop,
    *,
    master: Master | None = None,
    masters: Sequence[Master] | None = None,
    threads: int | None = None,
    theories: Collection[str] = tuple(THEORIES),
) -> Generator[Run, None, None]:
    """Yield the run so far as each learner finishes. See `simulate`.

    Perception under `theories` is measured in the learners' threads, and under others on demand.
    """
    if isinstance(masters, Master):
        raise TypeError("masters= takes one Master for each agent; for a single one, use master=")
    if masters is not None and len(masters) != settings.agents:
        raise ValueError(
            f"give one Master for each of {settings.agents} agents, not {len(masters)}"
        )
    for own in masters or ():
        checks.check_master(own, settings.world)
    run = Run(settings, checked_master(settings, master), (), has_given_master=master is not None)
    pool = ThreadPoolExecutor(THREADS if threads is None else threads)
    try:
        jobs = [
            pool.submit(_measured_learner, own, settings, agent, stop, theories)
            for agent, own in enumerate(masters or [run.master] * settings.agents)
        ]
        for job in jobs:
            while not job.done():
                wait([job], timeout=0.1)  # On Windows, Ctrl-C cannot break an endless wait.
            run = replace(run, learners=(*run.learners, job.result()))
            yield run
    except BaseException:
        stop.set()
        raise
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _measured_learner(
    master: Master, settings: Settings, agent: int, stop: Stop, theories: Collection[str]
) -> Learner:
    """Return what `learn` gives, and fill the learner's memo while still in the worker thread."""
    listening, _, speaking = settings.steps_by_phase
    start = after_babbling(master, settings, agent, stop)
    the_rest = settings.replace(phase_steps=(listening, 0, speaking))
    learner = learn(master, the_rest, agent, start=start, stop=stop)
    measures.production_prototypes_bark(learner)
    for theory in theories:
        measures.perception_prototypes_bark(learner, theory)
    return learner


def after_babbling(master: Master, settings: Settings, agent: int, stop: Stop) -> Learner:
    """Return a learner who has only babbled. That is the slowest phase, and many runs share it."""
    rules, steps = settings.rules, settings.steps_by_phase[1]
    heard = master.space, sha256(master.heard_sounds.tobytes()).digest()
    constants = rules.prior_width, rules.sensorimotor_prior_weight, rules.sensorimotor_floor
    key = heard, constants, steps, settings.seed, agent
    with _babbled_lock:
        babbled = _babbled.get(key)
    if babbled is None:
        babbled = learn(master, settings.replace(phase_steps=(0, steps, 0)), agent, stop=stop)
        with _babbled_lock:
            _babbled[key] = babbled
    else:
        stop.advance(steps)
    start = newborn(master.space, rules, master.world.labels)
    return replace(start, forward_mean_bark=babbled.forward_mean_bark, visits=babbled.visits)
