"""The state as a link's fragment, which never reaches a server, and as Python."""

import base64
import json
import zlib
from functools import lru_cache
from typing import Any

from cosmo_core import Settings
from cosmo_core.model.spaces import tract_size
from cosmo_core.studies import ids

from .state import State

_PREFIX, VERSION = "#cosmo=", 2
_MOST_BYTES = 50_000


@lru_cache(maxsize=1)
def to_link(state: State, fitted_size: float | None = None) -> str:
    """Return ``#cosmo=…`` with every value, so that new defaults never change what it opens."""
    content = {"version": VERSION, "state": state.model_dump(), "fitted_size": fitted_size}
    packed = zlib.compress(
        json.dumps(content, separators=(",", ":"), ensure_ascii=False).encode(), 9
    )
    return _PREFIX + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def _from_format_1(state: dict[str, Any]) -> dict[str, Any]:
    """Format 1 named two of Sensitivity's changes by their English labels."""
    renamed = {"no change": ids.UNCHANGED, "centroid definition": ids.CENTROID}
    study = state.get("study")
    if isinstance(study, dict) and str(study.get("change")) in renamed:
        return state | {"study": study | {"change": renamed[study["change"]]}}
    return state


def from_link(link: str) -> State:
    """Return the state in a link, or in its fragment. A `ValueError` says what is wrong with it."""
    try:
        unpacker = zlib.decompressobj()
        packed = base64.urlsafe_b64decode(link.partition(_PREFIX)[2][:_MOST_BYTES] + "==")
        content = json.loads(unpacker.decompress(packed, _MOST_BYTES))
        version, values, size = content["version"], dict(content["state"]), content["fitted_size"]
        if not unpacker.eof:
            raise EOFError
    except (ValueError, zlib.error, EOFError, LookupError, TypeError, RecursionError):
        raise ValueError("This link is damaged or cut short") from None
    if version not in (1, VERSION):
        raise ValueError(f"This link's format is version {version}, which needs a newer COSMO")
    try:
        state = State(**(_from_format_1(values) if version == 1 else values))
        is_same_fit = size is None or size == tract_size(state.settings.world)
        return state if is_same_fit else state.changed(world={"tract_size": size})
    except ValueError as error:
        raise ValueError(f"This link is out of range ({error})") from None


def to_python(settings: Settings, rest: str) -> str:
    """Return code that builds `settings`, followed by `rest`."""
    values, defaults = settings.model_dump(), Settings().model_dump()
    lines = []
    for name, value in values.items():
        if isinstance(value, dict):
            value = {key: own for key, own in value.items() if own != defaults[name][key]}
            if "vowels" in value:
                value["vowels"] = {label: (f1, f2) for label, f1, f2 in value["vowels"]}
        if value not in ({}, (None,) * 3):
            lines.append(f"    {name}={value!r},\n")
    return f"import cosmo_core\n\nsettings = cosmo_core.Settings(\n{''.join(lines)})\n{rest}\n"
