"""What the terminal can show, and making sure that there is one."""

import locale
import os
import sys
import unicodedata

from rich.cells import cell_len

from cities import InputError


def default_glyphs() -> str:
    if not speaks_utf8():
        return "ascii"
    return "block" if os.environ.get("TERM", "").startswith("linux") else "braille"


def speaks_utf8() -> bool:
    """Going by the user's locale, even one that ssh passed on and this machine does not have."""
    if not sys.flags.utf8_mode:
        return sys.platform == "win32" or "utf" in locale.getencoding().lower()
    # Python has found no usable locale, and may have put one of its own in LC_CTYPE.
    name = os.environ.get("LC_ALL") or os.environ.get("LANG")
    return not name or "utf" in name.lower()


def is_recording() -> bool:
    return "ASCIINEMA_REC" in os.environ or "ASCIINEMA_SESSION" in os.environ


def require_terminal() -> None:
    """Textual draws on stderr, so the route may still be sent to a file."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        raise InputError(NO_TERMINAL)


def take_keyboard() -> None:
    """After a problem was piped in, read keys from the terminal instead."""
    if not sys.stdin.isatty():
        try:
            keyboard = os.open("CONIN$" if sys.platform == "win32" else "/dev/tty", os.O_RDWR)
        except OSError:
            raise InputError(NO_TERMINAL) from None
        os.dup2(keyboard, 0)
        os.close(keyboard)


NO_TERMINAL = "the dashboard needs a terminal (over ssh, use -t); without one, use `tsp-tui solve`"


class AsciiStandIns(dict[int, str]):
    """A table for `str.translate` that finds an ASCII look-alike of the same width."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        likeness = next((to for these, to in LOOK_ALIKES.items() if character in these), None)
        letter = unicodedata.normalize("NFKD", character)[0]
        if code < 128:
            likeness = character
        elif likeness is None:
            drawing = "\u2500" <= character <= "\u257f"
            likeness = "+" if drawing else letter if letter.isascii() else "?"
        self[code] = likeness * (cell_len(character) if code >= 128 else 1)
        return self[code]


LOOK_ALIKES = {
    "─–—·▔▁▀": "-",
    "━═": "=",
    "│┃▏▕▊▎▌▐": "|",
    "█▓▒░▂▃▄▅▆▇▉▋▍": "#",
    "●•■": "o",
    "▶→": ">",
    "←": "<",
    "▼↓": "v",
    "▲↑": "^",
    "‘’": "'",
    "…": ".",
}
