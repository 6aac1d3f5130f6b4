"""One plain form for all the ways of writing a name."""

import re
import unicodedata
from functools import cache
from string import ascii_lowercase, ascii_uppercase

# Letters that Unicode does not take apart, and punctuation beyond ASCII.
PLAIN = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "ə": "e", "æ": "ae", "œ": "oe"}
PLAIN |= {"þ": "th", "’": "", "‘": "", "ʻ": "", "ʼ": "", "–": " ", "—": " "}
PLAIN |= dict.fromkeys(map(chr, range(0x300, 0x370)), "")  # accents
BEYOND_ASCII = re.compile("([^\0-\x7f])")
SEPARATORS = '\t-.,;:/()"'
PLAIN_ASCII = bytes.maketrans(
    (ascii_uppercase + SEPARATORS).encode(), (ascii_lowercase + " " * len(SEPARATORS)).encode()
)
SHORT = {b"saint": b"st", b"sankt": b"st", b"sainte": b"ste", b"fort": b"ft", b"mount": b"mt"}
SHORT |= {b"and": b"&"}
LONG_WORD = re.compile(b" (%b)(?= )" % b"|".join(SHORT))


@cache
def plain_letter(letter: str) -> str:
    return "".join(
        PLAIN.get(part, part) for part in unicodedata.normalize("NFKD", letter).casefold()
    )


def plain_lines(text: str) -> list[bytes]:
    """Each line without case, accents or punctuation. One call does all the towns at once."""
    pieces = BEYOND_ASCII.split(text)
    pieces[1::2] = map(plain_letter, pieces[1::2])
    lines = "".join(pieces).encode(errors="replace").translate(PLAIN_ASCII, b"'`")
    lines = b" %b " % lines.replace(b"\n", b" \n ")
    lines = re.sub(b"  +", b" ", LONG_WORD.sub(lambda word: b" " + SHORT[word[1]], lines))
    return list(map(bytes.strip, lines.split(b"\n")))


def plain(text: str) -> bytes:
    return plain_lines(" ".join(text.split()))[0]


def one_slip_from(key: bytes) -> set[bytes]:
    """Every spelling with a letter dropped, added, changed, or swapped with the next."""
    letters = [bytes([letter]) for letter in b"abcdefghijklmnopqrstuvwxyz "]
    slips = set()
    for cut in range(len(key) + 1):
        head, tail = key[:cut], key[cut:]
        slips |= {head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]}
        slips |= {head + letter + rest for letter in letters for rest in (tail, tail[1:])}
    return slips - {key}
