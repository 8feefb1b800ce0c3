"""From a file's bytes to the header and the rows of its formant table."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from python_calamine import CalamineError, CalamineWorkbook

from .columns import mentions_formants

MOST_BYTES = 50_000_000
_MOST_UNPACKED_BYTES, _MOST_COLUMNS = 10 * MOST_BYTES, 2000
_TOP_ROWS = 100  # Titles and notes may stand above the header.
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

Rows = Iterator[Sequence[str]]


class Sheet(NamedTuple):
    """One way to read a file. `rows` gives the rows under the header, once."""

    headers: list[str]
    first_line: int
    rows: Rows
    remark: str = ""
    is_spaced: bool = False  # Then an empty cell, or a space in a header, shifts the columns.


def _workbook(content: bytes) -> Iterator[tuple[Rows, str, bool]]:
    try:
        if content.startswith(_WORKBOOKS[0]):
            members = zipfile.ZipFile(io.BytesIO(content)).infolist()
            if sum(member.file_size for member in members) > _MOST_UNPACKED_BYTES:
                raise ValueError("the workbook unpacks to over 500 MB: save its table as CSV")
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for name in book.sheet_names:
            cells = book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            rows = (
                [c if isinstance(c, str) else str(c).removesuffix(".0") for c in row]
                for row in cells
            )
            yield rows, f"Read the sheet {name!r}." * (len(book.sheet_names) > 1), False
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(f"the workbook is damaged, protected or no workbook ({error})") from error


def _text(content: bytes) -> Iterator[tuple[Rows, str, bool]]:
    from bs4 import UnicodeDammit  # Few kernels need its memory.

    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text[:1000]:
        raise ValueError("this is not a text table or a workbook: save it as CSV in UTF-8")
    if text.startswith('File type = "ooTextFile'):
        raise ValueError("this is Praat's own format: in Praat, use Save as tab-separated file")
    for delimiter in "\t;,|":
        yield (
            csv.reader(io.StringIO(text, None), delimiter=delimiter, skipinitialspace=True),
            "",
            False,
        )
    lines = (line.strip() for line in io.StringIO(re.sub(r" +(?=[(\[]Hz)", "", text), None))
    yield csv.reader(lines, delimiter=" ", skipinitialspace=True), "", True


def _likeness(cells: list[str], below: list[str]) -> tuple[bool, bool, int]:
    """Rate a row as the header. A title may mention F1 and F2 too, but has no numbers under it."""
    numbers = sum(bool(re.fullmatch(r"-?\d[\d.,\s]*|--undefined--|\?|NA", cell)) for cell in below)
    is_header = mentions_formants(cells)
    fit = sum(map(bool, cells[: len(below)])) if is_header else len(cells) == len(below)
    return is_header, numbers > 1 and len(cells) > 1, fit


def sheet(content: bytes) -> Sheet:
    """Return the first table with F1 and F2 in its header, or else the likeliest table."""
    if len(content) > MOST_BYTES:
        raise ValueError(f"the file is over the limit of {MOST_BYTES // 10**6} MB")
    found: list[tuple[tuple[bool, bool, int], Sheet]] = []
    for rows, remark, is_spaced in (_workbook if content.startswith(_WORKBOOKS) else _text)(
        content
    ):
        top = [[cell.strip() for cell in row[:_MOST_COLUMNS]] for row in islice(rows, _TOP_ROWS)]
        for line, cells in enumerate(top):
            below = top[line + 1 :]
            if any(cells):
                one = Sheet(cells, line + 2, chain(below, rows), remark, is_spaced)
                found.append((_likeness(cells, next(filter(any, below), [])), one))
        if any(all(rank[:2]) for rank, _ in found):
            break
    if not (content and found):
        raise ValueError("the file is empty")
    return max(found, key=lambda pair: pair[0])[1]
