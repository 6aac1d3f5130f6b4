"""Writing a file so that it is either whole or as it was."""

import os
import stat
from os import PathLike
from pathlib import Path

from cities.errors import InputError
from cities.formats.source import STANDARD_INPUT, about, path_of, redirected_files
from cities.problem import Problem


def target_of(name: str) -> Path:
    """The file itself, beyond any links, which stay as they are."""
    if name == STANDARD_INPUT:
        raise InputError("only a file can be written")
    target = Path(os.path.realpath(path_of(name)))
    if name.endswith(("/", os.sep)) or target.is_dir():
        raise InputError("this is a folder; give a file's name")
    if not target.parent.is_dir():
        raise InputError("its folder does not exist")
    if path_of(name).exists() and not target.is_file():
        raise InputError("this is not an ordinary file")
    if target.exists() and not os.access(target, os.W_OK):
        raise InputError("this file is read-only")
    return target


def draft_beside(target: Path) -> Path:
    return target.with_name(f".tsp-tui-{os.urandom(6).hex()}.part")


def inputs_of(problem: Problem) -> list[os.stat_result]:
    if problem.source == STANDARD_INPUT:
        return redirected_files
    try:
        return [path_of(problem.source).stat()]
    except (OSError, InputError):
        return []


def check_writable(path: str | PathLike[str], problem: Problem) -> None:
    """Refuse a path that cannot be written, or that is the problem's own file."""
    with about(os.fspath(path)):
        target = target_of(os.fspath(path))
        if target.exists() and any(os.path.samestat(target.stat(), s) for s in inputs_of(problem)):
            raise InputError("this is the input, which is never written over; choose another name")
        draft = draft_beside(target)
        draft.touch(exist_ok=False)
        draft.unlink()


def write_text(path: str | PathLike[str], text: str) -> None:
    """As UTF-8, all at once or not at all. A file that is replaced keeps its permissions."""
    with about(os.fspath(path)):
        target = target_of(os.fspath(path))
        draft = draft_beside(target)
        try:
            with draft.open("x", encoding="utf-8", errors="backslashreplace", newline="") as stream:
                if target.exists():
                    draft.chmod(stat.S_IMODE(target.stat().st_mode))
                stream.write(text)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
