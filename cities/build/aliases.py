"""The other names that people use for towns, picked from GeoNames' unlabelled alternate names."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

import numpy as np

from cities.atlas import pack
from cities.build.choices import NICKNAMES, SCRIPTS
from cities.build.towns import Town
from cities.gazetteer.spelling import plain, plain_lines

# The populations from which a town keeps its names in its own script, in Latin letters, and in all.
OWN_SCRIPT, LATIN, EVERY_SCRIPT = 15_000, 15_000, 1_000_000
NOTED_ABROAD = 25  # names, with which a smaller town keeps its Latin ones too
SHORTENED = 10_000  # the population from which a town answers to the first part of its name
AKIN_RATIO, CLOSE_RATIO = 0.5, 0.75  # of letters in common
# A town of this size keeps its name from others' unlike aliases (York was Toronto's), unless the
# other is so many times larger (Calcutta).
OWNS_ITS_NAME, OVERSHADOWS = 15_000, 50
SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
# What tells a town from its namesakes, and is left out in speech: "upon Tyne", "(Saale)".
DISTINCTION = re.compile(
    r"[ -](upon|on|under|am|an der|im|in|ob der|bei|sur|en|de la|del?)[ -].*| ?[(/].*"
)


def packed_aliases(towns: Sequence[Town]) -> bytes:
    """The member that the gazetteer's index reads. Towns are in the order of `atlas.towns()`."""
    mains = plain_lines("\n".join(town.name for town in towns))
    largest = dict(sorted(zip(mains, (town.population for town in towns), strict=True)))
    entries = []
    for row, (main, town) in enumerate(zip(mains, towns, strict=True)):
        akin = defaultdict(bool, dict.fromkeys(map(plain, variants(town)), True))
        for key in {plain(name) for name in town.other_names if is_wanted(name, town)}:
            namesake = largest.get(key, 0)
            contested = namesake >= OWNS_ITS_NAME
            alike = is_akin(key, main, strictly=contested)
            if alike or not contested or town.population > OVERSHADOWS * namesake:
                akin[key] |= alike
        entries += [(row, akin[key], key) for key in sorted(akin) if key not in (main, b"")]
    rows, likeness, keys = zip(*entries, strict=True)
    return pack([np.diff(rows, prepend=0), likeness], b"\n".join(keys).decode())


def is_akin(alias: bytes, main: bytes, strictly: bool) -> bool:
    """München is akin to Munich and Hull to Kingston upon Hull, but not Salem to Jerusalem."""
    if not alias.isascii() or b" %b " % alias in b" %b " % main:
        return True
    if strictly:
        return alias[:1] == main[:1] and SequenceMatcher(None, alias, main).ratio() >= CLOSE_RATIO
    return SequenceMatcher(None, alias, main).ratio() >= AKIN_RATIO


def variants(town: Town) -> Iterator[str]:
    yield town.name.lower().translate(SPELT_OUT)
    if town.population >= OWN_SCRIPT:
        yield from NICKNAMES.get((town.country, town.name), ())
    if town.population >= SHORTENED:
        short = DISTINCTION.sub("", town.name)
        yield from (name for name in (short, *town.name.split("/")) if len(name) > 3)


def is_wanted(name: str, town: Town) -> bool:
    letters = [letter for letter in name if letter.isalpha()]
    if not letters or any(letter.isdigit() for letter in name):
        return False
    scripts = {unicodedata.name(letter, "?").split()[0] for letter in letters}
    if scripts != {"LATIN"}:
        own = town.country in SCRIPTS.get(min(scripts), "").split()
        return town.population >= (OWN_SCRIPT if own else EVERY_SCRIPT)
    # Capitals alone are an airport's code, and no capitals a machine's transliteration.
    if name.isupper() or name.islower() or len(letters) < 3:
        return False
    return town.population >= LATIN or town.fame >= NOTED_ABROAD
