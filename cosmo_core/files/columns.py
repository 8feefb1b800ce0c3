"""Which columns of a formant table hold the label, F1, F2 and the speaker."""

import re
from collections.abc import Sequence

ROLES = {"label": "vowel", "f1": "F1", "f2": "F2", "speaker": "speaker"}
_NAMES = {
    "label": (
        "vowel", "vowels", "vowelid", "vowelname", "vowellabel", "vowelipa", "vowelsymbol",
        "voyelle", "vocal", "vocale", "vogal", "vokal", "label", "phoneme", "phonème", "phone",
        "ipa", "sampa", "segment", "symbol", "sound", "v",
    ),
    "speaker": (
        "speaker", "speakerid", "speakername", "talker", "subject", "participant", "locuteur",
        "name",
    ),
}  # fmt: skip
# A formant's header may hold these words. Any other, such as sd, norm, glide or Bark, rules it out.
_HARMLESS = {
    "hz", "hertz", "in", "en", "mean", "avg", "average", "median", "moyenne", "media", "mid",
    "midpoint", "raw", "freq", "frequency", "value", "at", "pct", "percent", "p", "t",
}  # fmt: skip


def _beside_formant(header: str, number: int) -> list[str] | None:
    """Return the other words and numbers in a header that names formant `number`."""
    ordinal = ("first", "second")[number - 1]
    rest, found = re.subn(
        rf"(f|formant)[ _]?{number}(?!\d)|{ordinal}[ _]formant", " ", header.casefold()
    )
    return re.findall(r"[^\W\d_]+|\d+|[*'′]", rest) if found else None


def mentions_formants(cells: Sequence[str]) -> bool:
    """Tell whether a row has one cell for F1 and another for F2, usable or not."""
    f1, f2 = (
        {i for i, cell in enumerate(cells) if _beside_formant(cell, n) is not None} for n in (1, 2)
    )
    return bool(f1 - f2 and f2 - f1)


def formant_columns(headers: Sequence[str], number: int) -> list[int]:
    """Return the columns in Hz for a formant: the plain ones, or else its time points in order."""
    plain, timed = [], {}
    for column, header in enumerate(headers):
        words = _beside_formant(header, number)
        if words is not None and all(word.isdecimal() or word in _HARMLESS for word in words):
            if times := [int(word) for word in words if word.isdecimal()]:
                timed[column] = times
            else:
                plain.append(column)
    if len({headers[column].casefold() for column in plain}) > 1:
        plain = [column for column in plain if headers[column] == headers[plain[0]]]
    return plain or sorted(timed, key=timed.__getitem__)


def named_column(headers: Sequence[str], role: str) -> int | None:
    """Return the column whose header is the best known name for the label or the speaker."""
    names = [re.sub(r"[\W_]", "", header.casefold()) for header in headers]
    return next((names.index(name) for name in _NAMES[role] if name in names), None)


def distinct(headers: Sequence[str]) -> list[str]:
    """Return a name for each column. Empty and repeated headers get their column's number."""
    return [
        f"{header} (column {i + 1})".strip() if not header or headers.count(header) > 1 else header
        for i, header in enumerate(headers)
    ]
