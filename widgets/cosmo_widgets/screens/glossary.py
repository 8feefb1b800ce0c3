"""Plain explanations of the terms that the screens use."""

TERMS = {
    "F1 and F2": "The two lowest resonances of the mouth. F1 rises as it opens, and F2 as the "
    "tongue moves forward. Both axes are reversed, so the plane looks like a mouth facing left.",
    "Bark": "A frequency scale on which equal steps sound equally large.",
    "Master": "The simulated adult whom all learners hear.",
    "Learner": "A simulated child; the papers call it an agent. They are numbered from 0.",
    "Master variance": "The paper's text says 0.1, at which vowels overlap though it says that "
    "they do not. The default reads 0.1 as the standard deviation.",
    "Prototype": "A vowel's typical sound, as someone says it or hears it.",
    "Master's region": "The sounds that the Master is more than half sure are that vowel. "
    "It hears a sound far from all its vowels as no vowel.",
    "Scatter": "How far learners are from their own average: their personal accents.",
    "Drift": "How far the learners' average is from the Master: the accent that they share.",
    "Relative F1": "A mid vowel's height, from 0 (the speaker's high vowels) to 100 (the low).",
    "Slope": "How much a heard vowel moves when the spoken one moves by 1.",
    "Gesture": "One position of the lips and tongue, in standard deviations (sd) from neutral.",
    "Area function": "How wide the tract is at each point from the larynx to the lips.",
    "Spectrum": "How much the tract boosts each frequency. Its peaks are the formants.",
    "Posterior": "How sure a listener is of each vowel after hearing a sound.",
    "Likelihood": "How well a vowel explains the sound. Only its size against the others matters.",
    "Auditory theory": "A listener compares the sound with those that it once heard.",
    "Motor theory": "A listener asks which of its own gestures would make the sound.",
    "Perceptuo-motor theory": "A listener multiplies the auditory and the motor evidence.",
    "Ideal observer": "A listener who knows how the sounds were spoilt. None can do better.",
    "Continuum": "Sounds in equal steps from one vowel to another.",
    "Imitative learning": "The learner tries to make the very sound that it has just heard.",
    "Communicative learning": "The learner keeps any gesture that is understood.",
    "Forced choice": "The listener must name one vowel, and names the most probable.",
    "Recognition": "How often the Master understands a learner's vowel.",
    "Seed": "The number that fixes all random draws. Bars show how results vary between seeds.",
}
