"""A sweep's journal: a header line, then one line of JSON for each finished run."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..settings import Settings
from ..version import FIRST_RELEASE, MODEL_VERSION, VERSION
from .writing import AnyPath, write_whole

Measures = dict[str, dict[str, float | None]]  # {measure: {vowel: value}}
_HEADERS = [json.dumps({"format": "cosmo-sweep", "version": n}).encode() for n in (1, 2)]


class Entry(NamedTuple):
    """One finished run. Lines of format 1 name no versions, and come from the first release."""

    settings: Settings
    measures: Measures
    software_version: str = FIRST_RELEASE
    model_version: int = 1


def read(path: AnyPath) -> list[Entry]:
    """Return the runs of a journal of any release. A line that was cut short is left out."""
    header, *lines = Path(path).read_bytes().splitlines() or [_HEADERS[-1]]
    if header not in _HEADERS:
        raise ValueError(f"{path} is not a sweep's journal that this COSMO reads: use another name")
    entries = []
    for line in lines:
        with suppress(ValueError, LookupError, TypeError):
            values = json.loads(line)
            entries.append(Entry(**values | {"settings": Settings(**values["settings"])}))
    return entries


def resume(path: AnyPath) -> list[Entry]:
    """Make the journal ready for `append`, and return its runs. No line of it is lost."""
    if not Path(path).exists():
        Path(path).touch()
    entries = read(path)
    header, *lines = Path(path).read_bytes().splitlines() or [b""]
    if header != _HEADERS[-1]:  # The new header keeps the first release from mixing in new rows.
        write_whole(path, b"\n".join([_HEADERS[-1], *lines]))
    return entries


def append(path: AnyPath, settings: Settings, measures: Measures) -> None:
    """Add a run of today's model."""
    entry = Entry(settings, measures, software_version=VERSION, model_version=MODEL_VERSION)
    line = json.dumps(entry._asdict() | {"settings": settings.model_dump()})
    with Path(path).open("a", encoding="utf-8") as file:
        file.write("\n" + line)
