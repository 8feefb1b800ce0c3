"""Compile inner loops with numba, and keep the machine code between runs."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from hashlib import sha256
from inspect import isfunction
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.extending import overload_method, register_jitable

F = TypeVar("F", bound=Callable[..., Any])
C = TypeVar("C", bound=type)

CORES: int = numba.config.NUMBA_NUM_THREADS
THREADS = min(
    CORES, 8
)  # Each holds about 20 MB, and shared servers report cores that are not ours.

# Kernels allocate nothing, so numba's reference counting, which would dominate a step, is off.
_OPTIONS = {"error_model": "numpy", "fastmath": {"contract", "reassoc", "nsz"}, "_nrt": False}
_METHOD_NAMES: set[str] = set()


@cache
def _sources_digest() -> str:
    sources = sorted(Path(__file__).parent.rglob("*.py"))
    return sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


class _Cache(FunctionCache):  # type: ignore[misc]
    """numba's cache, except that a damaged or unwritable one costs only a compilation."""

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        # numba watches the kernel's own file, but not the files of the formulas that it inlines.
        return super()._index_key(sig, codegen), _sources_digest()

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            # numba's own method also imports all of its compiler, which doubles the start.
            rtsys.initialize(target_context)
            return self._load_overload(sig, target_context)
        except Exception:  # Unpickling damaged bytes can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):
            super().save_overload(sig, data)


def kernel(function: F) -> F:
    """Compile a loop that Python calls. It releases the GIL, so threads run it in parallel."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError):  # No folder is writable.
        compiled._cache = _Cache(function)
    return cast(F, compiled)


def formula(function: F) -> F:
    """Let kernels call a function that stays plain Python, and so also works on NumPy arrays."""
    return cast(F, register_jitable(forceinline=True, **_OPTIONS)(function))


def routine(function: F) -> F:
    """Let kernels call a loop that is too long to copy into each of them, as a `formula` is."""
    return cast(F, register_jitable(**_OPTIONS)(function))


def with_methods(record: C) -> C:
    """Let kernels call the public methods of a `NamedTuple`, as they would a `formula`."""
    for name, method in vars(record).items():
        if isfunction(method) and not name.startswith("_") and name not in _METHOD_NAMES:
            _METHOD_NAMES.add(name)
            _register_method(name, method)
    return record


def _register_method(name: str, example: Callable[..., Any]) -> None:
    """numba has one table for all named tuples, so methods of one name take the same arguments."""

    @wraps(example)
    def find(record: Any, *_: Any) -> Any:
        return getattr(record.instance_class, name)

    options = _OPTIONS | {"forceinline": True}
    overload_method(numba.types.BaseNamedTuple, name, jit_options=options, strict=False)(find)
