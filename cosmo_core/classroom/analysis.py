"""A class's response files, and the slopes of perception on production that they give."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..files.writing import AnyPath
from ..model.checks import check_heights
from ..model.decoders import THEORIES
from ..model.heights import heights
from ..model.measures import regression, relative_f1
from ..run import Run
from ..settings import World
from ..units import Floats
from .responses import MOST_BYTES, Responses, parse, simulated

MOST_STUDENTS = 1000
_LEAST_SPAN_BARK = 1  # Between heard high and low vowels. Relative F1 divides by that span.


class Slopes(NamedTuple):
    """One value for each mid vowel. NaN where too few students decide it."""

    slope: Floats
    margin: Floats  # Half the width of the 95 % confidence interval.
    students: Floats


Labels = Sequence[str] | None


class Anchors(NamedTuple):
    """The vowels that a teacher counts as high and as low. None leaves it to the formants."""

    high_vowels: Labels = None
    low_vowels: Labels = None

    def world_of(self, student: Responses) -> World:
        """Return the world of a student's test, with these heights."""
        return student.world.replace(**self._asdict())


BY_FORMANTS = Anchors()


def relative_f1s(
    students: Sequence[Responses], anchors: Anchors = BY_FORMANTS
) -> tuple[Floats, Floats]:
    """Return produced and perceived relative F1, each ``(students, mid vowels)``."""
    f1 = np.array([(one.produced_bark[:, 0], one.perceived_bark[:, 0]) for one in students])
    produced, perceived = relative_f1(f1, heights(anchors.world_of(students[0]))).swapaxes(0, 1)
    return produced, perceived


def slopes(students: Sequence[Responses], anchors: Anchors = BY_FORMANTS) -> Slopes:
    """Regress perceived on produced relative F1, for people and simulated listeners alike."""
    from scipy.special import stdtrit  # Slow to import.

    produced, perceived = relative_f1s(students, anchors)
    line, is_pair = regression(produced, perceived), np.isfinite(produced + perceived)
    count = is_pair.sum(axis=0)
    freedom = np.where(count > 2, count - 2, np.nan)
    residuals = np.nansum((perceived - line.intercept - line.slope * produced) ** 2, axis=0)
    centre = np.sum(produced, axis=0, where=is_pair) / np.maximum(count, 1)
    spread = np.sum((produced - centre) ** 2, axis=0, where=is_pair)
    error = np.sqrt(residuals / freedom / np.where(spread > 1e-18, spread, np.nan))
    return Slopes(line.slope, stdtrit(freedom, 0.975) * error, count)


def shortfall(student: Responses, anchors: Anchors = BY_FORMANTS) -> str:
    """Say why a student gives no point on the plot, or return "" if they give one."""
    classes = heights(anchors.world_of(student))
    if not student.is_finished:
        return f"the test stops at sound {len(student.answers)} of {len(student.stimuli_hz)}"
    if classes.lacking:
        return classes.lacking.rstrip(".")
    for values, lack in (
        (student.produced_bark, "no produced F1 for"),
        (student.perceived_bark, "no sound was heard as"),
    ):
        absent = [v for v, f1 in enumerate(values[:, 0]) if np.isnan(f1)]
        if set(absent) & {*classes.high, *classes.low} or set(absent) >= set(classes.mid):
            return f"{lack} {', '.join(student.vowels[v].label for v in absent)}"
    heard = student.perceived_bark[:, 0]
    if heard[classes.low].mean() - heard[classes.high].mean() < _LEAST_SPAN_BARK:
        return "the answers do not tell high vowels from low ones, as if they were guesses"
    return ""


class Class(NamedTuple):
    """The students who count, and a line on each file that does not."""

    students: tuple[Responses, ...]
    problems: tuple[str, ...]
    anchors: Anchors = BY_FORMANTS

    @property
    def world(self) -> World:
        """The test's vowels, and which of them count as high and low."""
        return self.anchors.world_of(self.students[0])

    @property
    def mid_vowels(self) -> tuple[str, ...]:
        """The vowels that have a slope."""
        return tuple(self.world.labels[v] for v in heights(self.world).mid)

    @property
    def slopes(self) -> Slopes:
        """The class's slopes, with their confidence intervals."""
        if not self.students:
            raise ValueError(" ".join(("no file counts.", *self.problems)))
        return slopes(self.students, self.anchors)


def gather(files: Sequence[tuple[str, bytes]], anchors: Anchors = BY_FORMANTS) -> Class:
    """Check named files. Those of the most common test count, once for each student."""
    if len(files) > MOST_STUDENTS:
        raise ValueError(f"a class has up to {MOST_STUDENTS:,} files (got {len(files):,})")
    good: dict[str, tuple[str, Responses]] = {}
    problems = []
    for name, content in files:
        try:
            student = parse(content)
            if why := shortfall(student, anchors):
                raise ValueError(why)
            if student.alias in good:
                raise ValueError(f"it is the same student as {good[student.alias][0]}")
            good[student.alias] = name, student
        except ValueError as error:
            problems.append(f"{name}: {error}.")
    has_people = any(not one.simulated_as for _, one in good.values())
    eligible = [(name, one) for name, one in good.values() if not (has_people and one.simulated_as)]
    problems += [
        f"{name}: it is simulated, among people."
        for name, one in good.values()
        if has_people and one.simulated_as
    ]
    tests = Counter((one.vowels, one.tract_size) for _, one in eligible)
    students = []
    for name, one in eligible:
        if (one.vowels, one.tract_size) == tests.most_common(1)[0][0]:
            students.append(one)
        else:
            problems.append(f"{name}: its test had other vowels than most of the class's.")
    return Class(tuple(students), tuple(problems), anchors)


def read_class(
    paths: Iterable[AnyPath], *, high_vowels: Labels = None, low_vowels: Labels = None
) -> Class:
    """Read response files. A duplicate or broken one is named in `problems`; the others count.

    `high_vowels` and `low_vowels` name the ends of relative F1, as in a `World`.
    """
    files = []
    for path in map(Path, paths):
        with path.open("rb") as file:
            files.append((path.name, file.read(MOST_BYTES + 1)))
    group, anchors = gather(files), Anchors(high_vowels, low_vowels)
    if anchors == BY_FORMANTS:
        return group
    if group.students:  # A slip of the teacher's is no fault of each file.
        check_heights(anchors.world_of(group.students[0]))
    return gather(files, anchors)


def simulated_classes(test: Responses, run: Run) -> dict[str, list[Responses]]:
    """Return, for each theory, a run's learners as they would take the same test."""
    return {
        theory: [simulated(test, one, theory, agent) for agent, one in enumerate(run.learners)]
        for theory in THEORIES
    }
