"""Where compiled kernels are kept between runs.

numba notices a change in a kernel's own file, but not in a helper that it imports. So each module's
kernels go in a folder named after the text of that module and of all that it imports from here.
"""

import hashlib
import os
import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs

PACKAGES = Path(__file__).parents[2]
IMPORT = re.compile(r"^from ((?:solvers|cities)\.[\w.]+) import", re.MULTILINE)


def cache_root() -> Path:
    return Path(os.environ.get("TSP_TUI_CACHE") or platformdirs.user_cache_dir("tsp-tui"))


def cache_on_disk(dispatcher: Any) -> None:
    """Keep this kernel's machine code, if there is anywhere to write it."""
    module = dispatcher.py_func.__module__
    if not module.startswith("solvers."):
        return
    theirs = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(cache_root() / f"{module}-{_fingerprint(module)}")
    with suppress(RuntimeError):
        dispatcher.enable_caching()
    numba.config.CACHE_DIR = theirs


@cache
def _fingerprint(module: str) -> str:
    reached = [module]
    for each in reached:
        reached += [
            name for name in dict.fromkeys(IMPORT.findall(_source(each))) if name not in reached
        ]
    return hashlib.sha256("".join(map(_source, reached)).encode()).hexdigest()[:16]


@cache
def _source(module: str) -> str:
    path = PACKAGES.joinpath(*module.split("."))
    return (path / "__init__.py" if path.is_dir() else path.with_suffix(".py")).read_text("utf-8")
