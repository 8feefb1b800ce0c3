"""Each experiment's question, what the papers say of it, and its method."""

from ...settings import Settings
from .. import perception, published, rivals, routes, sensitivity
from ..findings import Wording
from . import verdicts

_PEOPLE = "People's slopes are {:.2f} to {:.2f}.".format(*published.HUMAN_SLOPE_RANGE)
_NARROW_WIDE = (
    "Auditory-Narrow / Motor-Wide (Laurent et al. 2017): the auditory route is best on typical "
    "sounds, and the motor route on others. We have no figures of theirs."
)
_WIDTH = "The motor route's width is the least variance of P(S|M), in Bark²."
_OWN_WIDTH = f"The default is {Settings().rules.sensorimotor_floor}."
_THRESHOLD = (
    f"The threshold makes a route guess when all likelihoods are under {routes.THRESHOLD:.0%} of a "
    "uniform one."
)

WORDINGS = {
    "sensitivity": Wording(
        title="Sensitivity",
        question="Which conclusions rest on our own choices?",
        variable="Change",
        published="Distances of 0.03 and 0.28 Bark; slopes near 0 (auditory), near 1 (motor), and "
        "0.54 to 0.87.",
        method="One choice changes at a time. "
        f"Imitative populations have {sensitivity.IMITATORS} learners.",
        verdict=verdicts.sensitivity,
    ),
    "perfect": Wording(
        title="Perfect learning",
        question="When can ear and gesture be told apart?",
        variable="Learning",
        published="With exact tables for P(S|O), P(S|M) and P(M|O), the two decoders are the same "
        "function.",
        method=f"Total variation between the two posteriors, on {perception.PROBES} of the "
        "Master's sounds. The second level swaps only the exact P(S|O) for a Gaussian. "
        f"Up to {perception.MOST_LEARNERS} learners a seed.",
        verdict=verdicts.perfect,
    ),
    "noise": Wording(
        title="Noise",
        question="Which theory holds up in noise?",
        variable="Added noise (sd, Bark)",
        published=_NARROW_WIDE,
        method=f"Only the ideal observer knows the noise. {_WIDTH} {_OWN_WIDTH} {_THRESHOLD}",
        verdict=verdicts.adverse,
    ),
    "accent": Wording(
        title="An accent",
        question="Which theory holds up with an accent?",
        variable="Shift of the vowels (Bark)",
        published=_NARROW_WIDE,
        method="All vowels shift in one of eight directions; the ideal observer knows how far. "
        f"{_WIDTH} {_OWN_WIDTH} {_THRESHOLD}",
        verdict=verdicts.adverse,
    ),
    "narrow-wide": Wording(
        title="A wider motor route",
        question="Can one model help in noise and fit people's slopes?",
        variable="Width of the motor route (Bark²)",
        published=f"{_NARROW_WIDE} {_PEOPLE}",
        method=f"{_WIDTH} The other reading is fusion = posterior. The claim holds if motor's "
        "lead is under 0 on clean sounds, and over 0 in noise. "
        f"{_THRESHOLD}",
        verdict=verdicts.narrow_wide,
    ),
    "slopes-in-noise": Wording(
        title="Slopes in noise",
        question="Does noise tie perception closer to production?",
        variable="Added noise (sd, Bark)",
        published="The perceptuo-motor slopes, 0.54 to 0.87 in quiet, are predicted to rise in "
        "noise.",
        method="A listener who expects the noise widens both of its likelihoods by it. One who "
        "does not answers as in quiet, and its prototype is the centroid of the sounds that get "
        "each answer.",
        verdict=verdicts.slopes_in_noise,
    ),
    "own-voice": Wording(
        title="Hearing one's own voice",
        question="Is hearing oneself enough to explain people?",
        variable="Share of its own voice",
        published=f"{_PEOPLE} Hearing oneself would give such slopes, at a cost with other "
        "speakers.",
        method="After learning, P(S|O) is refitted to a mixture of the Master's sounds and the "
        "learner's own.",
        verdict=verdicts.own_voice,
    ),
    "ideal-adapter": Wording(
        title="The Ideal Adapter",
        question="What if strangers are decoded by one's own voice?",
        variable="Listener",
        published=f"{_PEOPLE} One's own voice would be a poor model of an unknown speaker.",
        method="Every speaker counts as unknown, so the Ideal Adapter uses a Gaussian of its own "
        "productions.",
        verdict=verdicts.ideal_adapter,
    ),
    "own-masters": Wording(
        title="A Master for each learner",
        question="Do accents just come from different Masters?",
        variable="Masters' accents (sd, Bark)",
        published=f"{_PEOPLE} Different Masters would give such slopes, even to auditory "
        "imitators.",
        method="Each Master's vowels are shifted at random, in F1 and in F2.",
        verdict=verdicts.masters,
    ),
    "several-masters": Wording(
        title="Several Masters",
        question="Do several Masters smooth accents away?",
        variable="Masters for each learner",
        published="Imitating several Masters would reduce idiosyncrasies.",
        method="A learner hears its Masters equally. "
        f"Their accents have an sd of {rivals.ACCENT_SD_BARK} Bark.",
        verdict=verdicts.masters,
    ),
    "generations": Wording(
        title="Generations",
        question="What happens when learners become Masters?",
        variable="Generation",
        published="Imitation would only hand idiosyncrasies on, and could not create them.",
        method="Each learner teaches one learner. Drift and recognition refer to the first Master.",
        verdict=verdicts.generations,
    ),
    "wider-accents": Wording(
        title="Accents as wide as people's",
        question="Can learners differ as much as people do?",
        variable="Master variance",
        published=f"People range over as much as {published.HUMAN_RANGE} points of relative F1, "
        "and the paper's agents over {} to {}.".format(*published.RANGE),
        method="Anchoring is how many observations a vowel's first kept gesture counts for. "
        "The range is a mean over the mid vowels.",
        verdict=verdicts.wider_accents,
    ),
}
