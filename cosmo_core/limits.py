"""The limits that settings, files and screens share."""

MAX_STEPS = 10_000_000
MAX_AGENTS = 200
MAX_SEED = 2**32 - 1
MIN_VOWELS, MAX_VOWELS = 2, 20
MIN_FORMANT_HZ, MAX_FORMANT_HZ = 100, 5000  # Of a vowel that someone says.
MIN_HEARD_HZ, MAX_HEARD_HZ = 50, 20_000  # Of a sound that a listener is asked about.
MAX_PLAYED_HZ = 7900
MAX_MARGIN_BARK = 2
MAX_TRACT_SIZE = 1.2
TRACT_SIZES = [step / 20 for step in range(round(20 * MAX_TRACT_SIZE) + 1)]
