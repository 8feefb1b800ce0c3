"""Writing files safely: never half a file, and never a user's label as a spreadsheet formula."""

import csv
import io
import re
import secrets
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

AnyPath = str | PathLike[str]
FORMULA = r"\s*[=+\-@]."  # A lone sign is no formula, and "@" is a vowel in SAMPA.


def write_whole(path: AnyPath, content: bytes | str) -> None:
    """Replace the file at `path` in one move, so that a failure leaves the old one."""
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise FileNotFoundError(f"cannot write {path}: its folder does not exist")
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _cell(value: object) -> object:
    if isinstance(value, str):
        return f"'{value}" if re.match(FORMULA, value) else value
    return "" if value != value else value


def csv_text(header: Iterable[object], rows: Iterable[Sequence[object]]) -> str:
    """Return a table as CSV. NaN is empty, and an apostrophe guards text that looks like a sum."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in (header, *rows))
    return text.getvalue()


def write_csv(path: AnyPath, header: Iterable[object], rows: Iterable[Sequence[object]]) -> None:
    """Write `csv_text`, with the byte-order mark that Excel needs to show IPA."""
    write_whole(path, csv_text(header, rows).encode("utf-8-sig"))
