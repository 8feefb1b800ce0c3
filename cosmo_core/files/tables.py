"""Read a table of formant measurements, and average it by vowel."""

import csv
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import fsum, nan
from pathlib import Path
from typing import NamedTuple

from tabulate import tabulate

from ..limits import MAX_FORMANT_HZ, MIN_FORMANT_HZ
from . import columns, sheets
from .writing import FORMULA, AnyPath, csv_text

_MISSING = {
    "",
    "--undefined--",
    "?",
    "na",
    "n/a",
    "#n/a",
    "nan",
    "null",
    "none",
    "-",
    "–",
    "—",
    ".",
}
_TOTALS = {"total", "totals", "sum", "mean", "average", "grand total"}
_ABSENT, _NO_NUMBER, _IMPOSSIBLE = (
    "F1 or F2 is missing",
    "F1 or F2 is not a number",
    "F1 or F2 is no vowel's, in Hz",
)


class TableError(ValueError):
    """A table cannot be read. `columns` are those that the user could choose from."""

    def __init__(self, message: str, columns: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.columns = columns


class VowelMean(NamedTuple):
    """One vowel of a table."""

    vowel: str
    tokens: int
    f1_hz: float
    f2_hz: float


@dataclass(frozen=True, repr=False, eq=False)
class VowelTable(Mapping[str, tuple[float, float]]):
    """``{label: (F1, F2)}`` in Hz, ready for ``World(vowels=table)``, and how it was read."""

    means: dict[str, VowelMean]
    columns: tuple[str, ...]
    chosen: dict[str, str | None]  # The column for each of label, f1, f2 and speaker.
    labels: tuple[str, ...]  # All that the file has, chosen or not; likewise the speakers.
    speakers: tuple[str, ...]
    remarks: tuple[str, ...]

    def __getitem__(self, label: str) -> tuple[float, float]:
        return self.means[label][2:]

    def __iter__(self) -> Iterator[str]:
        return iter(self.means)

    def __len__(self) -> int:
        return len(self.means)

    def as_csv(self) -> str:
        """Return the means as CSV."""
        rows = ((*one[:2], round(one.f1_hz, 2), round(one.f2_hz, 2)) for one in self.means.values())
        return csv_text(("vowel", "count", "f1_hz", "f2_hz"), rows)

    def __repr__(self) -> str:
        table = tabulate(
            self.means.values(), VowelMean._fields, floatfmt=".0f", disable_numparse=[0]
        )
        return "\n".join((table, "", *self.remarks))


def _is_vowel(f1_hz: float, f2_hz: float) -> bool:
    """Tell whether these could be a vowel's formants. Measured ones may merge."""
    return MIN_FORMANT_HZ <= f1_hz <= 1600 and f1_hz <= f2_hz <= MAX_FORMANT_HZ


def _hertz(text: str) -> float:
    """Read what is no plain number of Hz: 0 for a missing value, and NaN for other text."""
    text = re.sub(r"[\s'’]|hz$", "", unicodedata.normalize("NFKC", text).strip().casefold())
    if grouped := re.fullmatch(r"([1-4])[.,](\d{3})(?:[.,](\d+))?", text):
        return float(f"{grouped[1]}{grouped[2]}.{grouped[3] or 0}")  # No formant is under 5 Hz.
    try:
        return 0 if text in _MISSING else float(text.replace(",", "."))
    except ValueError:
        return nan


@lru_cache(maxsize=4096)
def _label(text: str) -> str:
    text = unicodedata.normalize("NFC", text.strip())
    return "" if text in ("?", "--undefined--") else re.sub(f"^'(?={FORMULA})", "", text)


def _choose(
    headers: list[str], asked: Mapping[str, str | None]
) -> tuple[dict[str, int | None], list[str]]:
    names, remarks = columns.distinct(headers), []
    found = {role: columns.named_column(headers, role) for role in ("label", "speaker")}
    if found["label"] is None and not headers[0] and any(headers[1:2]):
        found["label"] = 0  # A table of means often leaves its corner empty.
    for number in (1, 2):
        own = columns.formant_columns(headers, number)
        found[f"f{number}"] = own[(len(own) - 1) // 2] if own else None
        if len(own) > 1 and not asked[f"f{number}"]:
            remarks.append(f"F{number} has {len(own)} columns: took the middle time point.")
    listed = f"The columns are: {', '.join(names[:40])[:600]}{', …' * (len(names) > 40)}"
    for role, name in asked.items():
        if name and name not in names:
            raise TableError(f"there is no column {name!r}. {listed}", tuple(names))
        found[role] = names.index(name) if name else found[role]
    if lacking := [columns.ROLES[role] for role in ("label", "f1", "f2") if found[role] is None]:
        need = "Name it in a header row, or choose it (--label-column, --f1-column, --f2-column)"
        need += "; formants must be in Hz, and not normalised" * (lacking != ["vowel"])
        raise TableError(f"found no {' or '.join(lacking)} column. {need}. {listed}", tuple(names))
    if any(
        re.search(r"(?<![a-z])(mels?|bark|khz|erb)\b", headers[found[f] or 0], re.I)
        for f in ("f1", "f2")
    ):
        raise TableError("F1 and F2 must be in Hz, and those columns are not", tuple(names))
    return found, remarks


def _tokens(
    sheet: sheets.Sheet, at: Mapping[str, int | None], skipped: dict[str, list[int]]
) -> dict[tuple[str, str], tuple[list[float], list[float]]]:
    """Return F1 and F2 values by label and speaker, and note the lines that are skipped."""
    label, f1, f2, speaker = (at[role] or 0 for role in columns.ROLES)
    width, widest, has_speakers = len(sheet.headers), 0, at["speaker"] is not None
    found: dict[tuple[str, str], tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    for line, row in enumerate(sheet.rows, sheet.first_line):
        if len(row) != width:
            widest = max(widest, len(row))
            if row and "\n" in row[-1]:
                raise ValueError(f"a quotation mark on line {line} is never closed")
            if "".join(row[width:]).strip():
                skipped["it has more cells than the header"].append(line)
                continue
            row = [*row, *[""] * width]
        else:
            widest = width
        try:
            low, high = float(row[f1].replace(",", ".")), float(row[f2].replace(",", "."))
        except ValueError:
            low = high = nan
        if not _is_vowel(low, high):
            low, high = _hertz(row[f1]), _hertz(row[f2])
            if not _is_vowel(low, high):
                if "".join(row).strip():
                    is_text = low != low or high != high
                    skipped[
                        _NO_NUMBER if is_text else _IMPOSSIBLE if low and high else _ABSENT
                    ].append(line)
                continue
        name = _label(row[label])
        if not name or name.casefold() in _TOTALS:
            skipped["it is a total" if name else "it has no label"].append(line)
            continue
        lows, highs = found[name, row[speaker].strip() if has_speakers else ""]
        lows.append(low)
        highs.append(high)
    if sheet.is_spaced and found and widest < width:
        raise ValueError(
            "spaces part the header into more columns than any row has: use tabs or commas"
        )
    return found


def _read(
    content: bytes,
    asked: Mapping[str, str | None],
    labels: Collection[str] | None,
    speakers: Collection[str] | None,
) -> VowelTable:
    sheet, skipped = sheets.sheet(content), defaultdict[str, list[int]](list)
    at, remarks = _choose(sheet.headers, asked)
    names, found = tuple(columns.distinct(sheet.headers)), _tokens(sheet, at, skipped)
    chosen = {role: None if at[role] is None else names[at[role] or 0] for role in columns.ROLES}
    used = ", ".join(f"{columns.ROLES[role]} = {name}" for role, name in chosen.items() if name)
    lost = [
        f"Skipped {len(lines):,} row{'s' * (len(lines) > 1)}, from line {lines[0]}: {why}."
        for why, lines in skipped.items()
    ]
    kept = sum(len(lows) for lows, _ in found.values())
    if len(skipped.get(_IMPOSSIBLE, ())) > kept:
        raise TableError(
            f"most values of {chosen['f1']} and {chosen['f2']} are not F1 and F2 in Hz: they may "
            "be Bark, kHz, normalised or swapped",
            names,
        )
    if not kept:
        raise TableError(" ".join((f"no row is usable (columns: {used}).", *lost)), names)
    every_label, every_speaker = (tuple(dict.fromkeys(keys)) for keys in zip(*found, strict=True))
    for kind, wanted, known in (
        ("label", labels, every_label),
        ("speaker", speakers, every_speaker),
    ):
        if unknown := sorted(set(wanted or ()) - set(known)):
            raise TableError(
                f"there is no {kind} {unknown[0]!r}. The file has: "
                f"{', '.join(known[:40]) or 'none'}",
                names,
            )
    pooled: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    for (label, speaker), own in found.items():
        if (labels is None or label in labels) and (speakers is None or speaker in speakers):
            pooled[label][0].extend(own[0])
            pooled[label][1].extend(own[1])
    means = {
        label: VowelMean(label, len(lows), fsum(lows) / len(lows), fsum(highs) / len(lows))
        for label, (lows, highs) in pooled.items()
    }
    taken, people = sum(one.tokens for one in means.values()), len(speakers or every_speaker)
    summary = f"Read {taken:,} rows of {len(means):,} vowels" + f" from {people:,} speakers" * (
        people > 1
    )
    summary += ", pooled; choose speakers to keep men, women and children apart" * (
        speakers is None and people > 1
    )
    left_out = f"Left out {kept - taken:,} rows of other labels or speakers." * (kept > taken)
    remarks = [f"Columns: {used}.", sheet.remark, *remarks, f"{summary}.", *lost, left_out]
    return VowelTable(
        means,
        names,
        chosen,
        every_label,
        every_speaker if chosen["speaker"] else (),
        tuple(filter(None, remarks)),
    )


def read_vowels(
    source: AnyPath | bytes,
    *,
    label: str | None = None,
    f1: str | None = None,
    f2: str | None = None,
    speaker: str | None = None,
    labels: Collection[str] | None = None,
    speakers: Collection[str] | None = None,
) -> VowelTable:
    """Read CSV, TSV, a Praat table, NORM, FAVE output or a workbook, and average each vowel.

    Parameters
    ----------
    source
        A path, or a file's content; up to 50 MB.
    label, f1, f2, speaker
        Columns to use in place of those that the headers suggest.
    labels, speakers
        The only ones to keep.
    """
    if not isinstance(source, bytes):
        with Path(source).open("rb") as file:
            source = file.read(sheets.MOST_BYTES + 1)
    asked = {"label": label, "f1": f1, "f2": f2, "speaker": speaker}
    wanted = (
        None
        if own is None
        else {_label(str(one)) for one in ([own] if isinstance(own, str) else own)}
        for own in (labels, speakers)
    )
    try:
        return _read(source, asked, *wanted)
    except csv.Error as error:
        raise TableError(
            f"this is not a table, or a quotation mark is never closed ({error})"
        ) from error
