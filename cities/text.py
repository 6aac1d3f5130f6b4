"""Users' text: made safe for a terminal or for XML, and made comparable."""

import re

LINE_BREAKS = re.compile(r"[\t-\r\x85\u2028\u2029]+")
# Control characters, the marks that reorder text, and halves of surrogate pairs.
UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
LONGEST_QUOTE = 40


def printable(text: str) -> str:
    """The text on one line, with nothing in it that a terminal would obey."""
    return text if text.isprintable() else UNSAFE.sub("", LINE_BREAKS.sub(" ", text))


def abridged(text: str) -> str:
    """Printable, and short enough for a message."""
    text = printable(text.strip()[: 4 * LONGEST_QUOTE])
    return text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 1] + "…"


def quoted(text: str) -> str:
    return f'"{abridged(text)}"'


def as_xml(text: str) -> str:
    """For the content of an element."""
    return NOT_IN_XML.sub("", text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def folded(text: str) -> str:
    """For comparing names without regard to case, accents or spacing."""
    if not text.isascii():
        from cities.gazetteer.spelling import plain_letter

        text = "".join(map(plain_letter, text))
    return " ".join(text.lower().replace("'", "").split())
