"""Files that arrive from the browser in pieces, each small enough for any Jupyter server."""

from collections.abc import Mapping
from typing import Any

from cosmo_core.files.sheets import MOST_BYTES


class Inbox:
    """Puts the pieces of one upload together, in memory."""

    def __init__(self) -> None:
        self._files: list[tuple[str, bytearray]] = []

    def receive(self, piece: Mapping[str, Any], content: bytes) -> list[tuple[str, bytes]] | None:
        """Take a piece, and return the files once the last has come."""
        del self._files[int(piece["file"]) + bool(piece["offset"]) :]  # Of an upload that was cut.
        if not piece["offset"]:
            self._files.append((str(piece["name"])[:200], bytearray()))
        self._files[-1][1].extend(content)
        if sum(len(own) for _, own in self._files) > MOST_BYTES:
            self._files = []
            raise ValueError(f"An upload is limited to {MOST_BYTES // 10**6} MB.")
        if not piece["is_last"]:
            return None
        files, self._files = self._files, []
        return [(name, bytes(own)) for name, own in files]
