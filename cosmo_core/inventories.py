"""Published vowel systems, as F1 and F2 in Hz. All are second-hand transcriptions."""

from typing import NamedTuple

from .settings import FRENCH, Vowel


class Inventory(NamedTuple):
    """A vowel system, for ``World(vowels=inventory.vowels)``."""

    title: str
    source: str
    vowels: tuple[Vowel, ...]


def _vowels(**formants: tuple[float, float]) -> tuple[Vowel, ...]:
    return tuple(Vowel(label, float(f1), float(f2)) for label, (f1, f2) in formants.items())


INVENTORIES = {
    "french": Inventory("French", "Calliope 1989, men", FRENCH),
    "french-10": Inventory(
        "French, ten vowels", "Calliope 1989, men",
        FRENCH + _vowels(y=(300, 1750), ø=(381, 1417), œ=(517, 1391)),
    ),
    "french-women": Inventory(
        "French, women", "Calliope 1989, women",
        _vowels(
            i=(306, 2456), e=(417, 2351), ɛ=(660, 2080), a=(788, 1503), ɔ=(634, 1180),
            o=(461, 855), u=(311, 804),
        ),
    ),
    "spanish": Inventory(
        "Spanish", "Bradlow 1995, men",
        _vowels(i=(286, 2147), e=(458, 1814), a=(638, 1353), o=(460, 1019), u=(322, 992)),
    ),
    "portuguese": Inventory(
        "Brazilian Portuguese", "Escudero et al. 2009, men",
        _vowels(
            i=(285, 2198), e=(357, 2028), ɛ=(518, 1831), a=(683, 1329), ɔ=(532, 927),
            o=(372, 804), u=(310, 761),
        ),
    ),
    "english": Inventory(
        "American English", "Peterson and Barney 1952, men",
        _vowels(
            i=(270, 2290), ɪ=(390, 1990), ɛ=(530, 1840), æ=(660, 1720), ɑ=(730, 1090),
            ɔ=(570, 840), ʊ=(440, 1020), u=(300, 870), ʌ=(640, 1190), ɝ=(490, 1350),
        ),
    ),
    "schematic": Inventory(
        "Schematic /i a u/", "round numbers, from no speaker",
        _vowels(i=(300, 2200), a=(700, 1300), u=(300, 800)),
    ),
}  # fmt: skip
