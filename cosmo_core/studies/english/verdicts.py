"""What each experiment found, as sentences that hold its own numbers."""

from collections.abc import Iterable

from ...model.decoders import PERCEPTUO_MOTOR, THEORIES
from ...settings import COMMUNICATIVE, IMITATIVE, LEARNINGS
from .. import ids, routes
from ..findings import Findings, Level
from ..sensitivity import conclusions
from .labels import CONCLUSIONS, label

_LEADS = {ids.MOTOR_LEAD: "With no threshold", ids.MOTOR_LEAD_THRESHOLD: "With one"}


def _listed(items: Iterable[object]) -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def _quoted(names: Iterable[str]) -> str:
    return _listed(f"“{CONCLUSIONS[name]}”" for name in names)


def sensitivity(found: Findings) -> str:
    """Say what the changes do to the conclusions that hold without them."""
    before = conclusions(found, ids.UNCHANGED)
    changes = [conclusions(found, one) for one in found.experiment.levels if one != ids.UNCHANGED]
    held = [name for name in before if before[name]]
    failed = [name for name in before if not before[name]]
    sentences = []
    if len(changes) == 1:
        broken = [name for name in held if not changes[0][name]]
        if broken:
            sentences.append(f"This change breaks {_quoted(broken)}.")
        else:
            sentences.append(
                f"All {len(held)} conclusions that hold without it survive this change."
            )
        if mended := [name for name in failed if changes[0][name]]:
            sentences.append(f"It mends {_quoted(mended)}.")
            failed = [name for name in failed if name not in mended]
    elif changes:
        for name in held:
            count = sum(one[name] for one in changes)
            sentences.append(f"{_quoted([name])} survives {count} of {len(changes)} changes.")
    if failed:
        sentences.append(f"Even with no change, these settings fail {_quoted(failed)}.")
    return " ".join(sentences) or f"With no change, all {len(held)} conclusions hold."


def perfect(found: Findings) -> str:
    """Compare perfect learners with real ones, after most and fewest steps."""
    most, *_, fewest = found.experiment.levels[2:]
    ideal = found.mean(ids.GAP, ids.IDEAL_LEARNER, ids.PERFECT)
    practised, new = (found.mean(ids.GAP, IMITATIVE, level) for level in (most, fewest))
    communicative = found.mean(ids.GAP, COMMUNICATIVE, most)
    return (
        f"Perfect learners' decoders differ by {ideal:.0e}. Imitators' differ by {practised:.3f} "
        f"after {label(most)}, and by {new:.2f} after {label(fewest)}. Communicative learners' "
        f"differ by {communicative:.3f} after {label(most)}."
    )


def adverse(found: Findings) -> str:
    """Rank the theories on spoilt sounds, and say at which widths the motor route leads."""
    level = routes.ADVERSE_BARK
    right = {name: found.mean(ids.CHOICE, name, level) for name in THEORIES}
    ranking = _listed(
        f"{name} {right[name]:.0%}" for name in sorted(right, key=right.__getitem__)[::-1]
    )
    ceiling = found.mean(ids.CHOICE, ids.IDEAL_OBSERVER, level)
    leads = {width: own[level].mean for width, own in found.estimates[ids.MOTOR_LEAD].items()}
    best = max(leads, key=leads.__getitem__)
    if leads[best] > 0:
        ending = f"With no threshold, motor leads most at {best}, by {leads[best]:.1%}."
    else:
        ending = "With no threshold, motor leads at none of these widths."
    return f"At {level} Bark, {ranking} are right; an ideal observer gets {ceiling:.0%}. {ending}"


def _widths(chosen: list[Level]) -> str:
    if not chosen:
        return "no width"
    return f"width {chosen[0]}" if len(chosen) == 1 else f"widths {_listed(chosen)}"


def narrow_wide(found: Findings) -> str:
    """Say at which widths the motor route leads in noise, and at which the slope is people's."""
    means = {level: found.means_at(level) for level in found.experiment.levels}

    sentences = []
    for lead, opening in _LEADS.items():
        leading = [level for level, own in means.items() if routes.is_narrow_wide(own, lead)]
        fits = [
            f"at {_widths(both)} ({label(definition)})"
            for definition in (ids.BY_MEAN, ids.BY_OTHER_READING, ids.BY_CENTROID)
            if (both := [one for one in leading if routes.is_like_people(means[one], definition)])
        ]
        sentences.append(f"{opening}, the claim holds at {_widths(leading)}.")
        if fits:
            sentences.append(f"The slope is also like people's {_listed(fits)}.")
        elif leading:
            sentences.append("No slope is then like people's.")
    return " ".join(sentences)


def slopes_in_noise(found: Findings) -> str:
    """Say under how many readings the perceptuo-motor slope rises with noise."""
    quiet, *_, loud = found.experiment.levels
    ends = [
        (own[PERCEPTUO_MOTOR][quiet].mean, own[PERCEPTUO_MOTOR][loud].mean)
        for own in found.estimates.values()
    ]
    rises = sum(after > before for before, after in ends)
    means, centroids, answers = (f"from {before:z.2f} to {after:z.2f}" for before, after in ends)
    return (
        f"The prediction holds for {rises} of 3 readings. At {loud} Bark the perceptuo-motor "
        f"slope goes {means} (means), {centroids} (centroids) and {answers} (answers)."
    )


def _listener(who: str, found: Findings, level: Level) -> str:
    slope = found.mean(ids.SLOPE, ids.LISTENER, level)
    master, peer = (found.mean(ids.CHOICE, speaker, level) for speaker in (ids.MASTER, ids.PEER))
    return (
        f"{who} has a slope of {slope:z.2f}, and gets {master:.1%} of the Master's vowels and "
        f"{peer:.1%} of a peer's."
    )


def own_voice(found: Findings) -> str:
    """Compare an auditory listener who hears itself half the time with one who never does."""
    half = _listener("An auditory listener who hears itself half the time", found, 0.5)
    return f"{half} {_listener('One who never does', found, 0)}"


def ideal_adapter(found: Findings) -> str:
    """Compare the Ideal Adapter with the perceptuo-motor listener."""
    adapter = _listener("The Ideal Adapter", found, ids.ADAPTER)
    return f"{adapter} {_listener('The perceptuo-motor listener', found, PERCEPTUO_MOTOR)}"


def _scatter(found: Findings, learning: str) -> str:
    first, *_, last = found.experiment.levels
    before, after = (found.mean(ids.SCATTER, learning, level) for level in (first, last))
    return f"{learning.capitalize()} learners' scatter goes from {before:.2f} to {after:.2f} Bark"


def masters(found: Findings) -> str:
    """Say how scatter and the auditory slope follow the learners' Masters."""
    first, *_, last = found.experiment.levels
    sentences = [f"{found.experiment.wording.variable} goes from {first} to {last}."]
    for name in LEARNINGS:
        slope = found.mean(ids.AUDITORY_SLOPE, name, last)
        sentences.append(f"{_scatter(found, name)}, and their auditory slope ends at {slope:z.2f}.")
    return " ".join(sentences)


def generations(found: Findings) -> str:
    """Say how far the last generation has come."""
    last = found.experiment.levels[-1]
    sentences = [f"There are {last} generations."]
    for name in LEARNINGS:
        share = found.mean(ids.RECOGNITION, name, last)
        sentences.append(f"{_scatter(found, name)}, and the first Master understands {share:.0%}.")
    return " ".join(sentences)


def wider_accents(found: Findings) -> str:
    """Give the widest range of relative F1, with and without a demand on recognition."""
    cases = [
        (own.mean, found.mean(ids.RECOGNITION, anchoring, variance), anchoring, variance)
        for anchoring, by_variance in found.estimates[ids.RANGE].items()
        for variance, own in by_variance.items()
    ]
    form = "{:.0f} points at {:.1%} recognition ({}, variance {})"
    widest = f"The widest range of all is {form.format(*max(cases))}."
    if understood := [case for case in cases if case[1] >= 0.95]:
        return f"The widest range that keeps 95 % is {form.format(*max(understood))}. {widest}"
    return f"No case keeps 95 % recognition. {widest}"
