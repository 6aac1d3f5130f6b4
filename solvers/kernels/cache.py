"""Where compiled kernels are kept between runs.

numba's own cache misses a change in a helper from another file, trusts a damaged file, and imports
the whole compiler before it loads anything, which is a third of a warm start. This one does not.
"""

import hashlib
import os
import pickle
import re
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

PACKAGES = Path(__file__).parents[2]
IMPORT = re.compile(r"^from ((?:solvers|cities)\.[\w.]+) import", re.MULTILINE)
STALE_SECONDS = 30 * 24 * 3600  # younger builds may belong to another install that is still in use


def cache_root() -> Path:
    return Path(os.environ.get("TSP_TUI_CACHE") or platformdirs.user_cache_dir("tsp-tui"))


class KernelCache(NullCache):  # type: ignore[misc]
    """A file for each build of a kernel, named after everything that went into it."""

    def __init__(self, function: Callable[..., object]) -> None:
        self._name = f"{function.__module__}.{function.__qualname__}"
        self._sources = _fingerprint(function.__module__)

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:  # zlib's checksum also catches a file that another process is still writing
            parts = zlib.decompress(self._path(signature, context).read_bytes())
        except (OSError, zlib.error):
            return None
        return CompileResult._rebuild(context, *pickle.loads(parts))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        path = self._path(signature, compiled.target_context)
        with suppress(OSError):  # with nowhere to write, the kernel is compiled again next time
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.write_bytes(zlib.compress(dumps(compiled._reduce()), level=1))
            for other in path.parent.glob(f"{self._name}-*.kernel"):
                if time.time() - other.stat().st_mtime > STALE_SECONDS:
                    other.unlink()

    def _path(self, signature: Any, context: Any) -> Path:
        processor = context.codegen().magic_tuple()
        facts = (self._sources, signature, processor, numba.__version__, sys.version)
        return cache_root() / f"{self._name}-{digest(repr(facts))}.kernel"


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


@cache
def _fingerprint(module: str) -> str:
    """Of the module's text, and of all that it imports from this project."""
    reached = [module]
    for each in reached:
        reached += [
            name for name in dict.fromkeys(IMPORT.findall(_source(each))) if name not in reached
        ]
    return digest("".join(map(_source, reached)))


@cache
def _source(module: str) -> str:
    path = PACKAGES.joinpath(*module.split("."))
    return (path / "__init__.py" if path.is_dir() else path.with_suffix(".py")).read_text("utf-8")
