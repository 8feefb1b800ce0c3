"""An uploaded formant table, and the controls for how to read it."""

from collections.abc import Callable
from typing import Any

from cosmo_core import VowelTable, read_vowels
from cosmo_core.files.columns import ROLES
from cosmo_core.files.sheets import MOST_BYTES

from .parts import Actions, Part, choice, control, fold, upload

_MOST_CHOICES = 300


class VowelFile:
    """Holds one upload in memory, and hands each new reading of it to `use`."""

    def __init__(self, use: Callable[[VowelTable], None]) -> None:
        self._use, self._name, self._content = use, "", b""
        self._options: dict[str, Any] = {}
        self._columns: tuple[str, ...] = ()
        self._table: VowelTable | None = None
        self.remarks: list[str] = []

    def _read(self, **options: Any) -> None:
        self._options = options
        try:
            self._table = read_vowels(self._content, **options)
            self._columns, self.remarks = (
                self._table.columns,
                [f"{self._name}:", *self._table.remarks],
            )
            self._use(self._table)
        except ValueError as error:
            self._columns = getattr(error, "columns", self._columns)
            self.remarks = [f"{self._name} is not in use."]
            raise ValueError(f"{self._name}: {error}") from error

    def _open(self, files: list[tuple[str, bytes]]) -> None:
        ((self._name, self._content),), self._columns, self._table = files, (), None
        self._read()

    def controls(self, label: str, hint: str) -> list[Part]:
        """Return the file chooser and, once there is a file, its columns, labels and speakers."""
        chosen = (self._table.chosen if self._table else {}) | self._options
        options = {None: "Choose…"} | {name: name for name in self._columns}
        parts = [
            choice(
                f"column.{role}",
                f"{title[0].upper()}{title[1:]} column",
                "",
                chosen.get(role),
                options,
                "select",
            )
            for role, title in ROLES.items()
        ]
        for kind in ("speakers", "labels"):
            known = getattr(self._table, kind, ())
            if 1 < len(known) <= _MOST_CHOICES:
                kept = known if self._options.get(kind) is None else self._options[kind]
                parts.insert(
                    0,
                    control(
                        "checks", kind, f"{kind.capitalize()} to keep", "", kept, options=known
                    ),
                )
        reading = [fold("Columns, labels and speakers", *parts)] if self._columns else []
        return [upload("table", label, hint, MOST_BYTES), *reading]

    def actions(self) -> Actions:
        """Return what those controls do."""

        def setting(name: str) -> Callable[[Any], None]:
            reset = {"label": {"labels": None}, "speaker": {"speakers": None}}.get(name, {})
            return lambda value: self._read(**self._options | reset | {name: value})

        return {
            "table": self._open,
            **{f"column.{role}": setting(role) for role in ROLES},
            **{kind: setting(kind) for kind in ("labels", "speakers")},
        }
