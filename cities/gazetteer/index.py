"""From a plain spelling to the towns that go by it."""

from difflib import get_close_matches
from functools import cache

import numpy as np

from cities import atlas
from cities.gazetteer.spelling import one_slip_from, plain_lines

# How readily a town is meant, by its row in `atlas.towns()`.
Matches = dict[int, float]

SIZE_POWER = 0.85  # people visit small towns more than their size suggests
NAMES_TO_DOUBLE = 40  # a town with this many names in other languages counts twice
# Another name counts for less than the main one, and much less if it is nothing like it.
MAIN, AKIN, UNLIKE = 1.0, 0.3, 0.1
SHORT_NAME = 7  # any shorter word is one slip from some town's name in some language
WELL_KNOWN = 4000  # the towns that are suggested for a badly garbled name


class Index:
    """Sorted hashes of the spellings, which are several times quicker to set up than a dict."""

    def __init__(self) -> None:
        towns = atlas.towns()
        (steps, akin), aliases = atlas.unpack("aliases", "aliases")
        self.names = plain_lines(towns.text.decode())
        fame = 1 + (towns.fame / NAMES_TO_DOUBLE) ** 2
        self.renown = fame * (towns.population + 100.0) ** SIZE_POWER
        keys = self.names + aliases.split(b"\n")
        hashes = np.fromiter(map(hash, keys), np.int64, len(keys))
        order = hashes.argsort()
        rows = np.concatenate([np.arange(len(self.names)), np.cumsum(steps)])
        trust = np.concatenate([np.full(len(self.names), MAIN), np.where(akin, AKIN, UNLIKE)])
        self._hashes, self._rows, self._trust = hashes[order], rows[order], trust[order]

    def find(self, key: bytes) -> Matches:
        first, last = self._hashes.searchsorted((hash(key), hash(key) + 1)).tolist()
        rows = self._rows[first:last]
        weights = self.renown[rows] * self._trust[first:last]
        return dict(sorted(zip(rows.tolist(), weights.tolist(), strict=True)))

    def resembling(self, key: bytes) -> Matches:
        """Towns one slip of the hand away, or whose names start so; failing those, any like it."""
        slips = one_slip_from(key)
        found = {row: w for slip in slips for row, w in self.find(slip).items()}
        if len(key) < SHORT_NAME:
            found = {row: w for row, w in found.items() if self.names[row] in slips}
        starting = [row for row, name in enumerate(self.names) if name.startswith(key)]
        found |= {row: self.renown[row] for row in starting}
        if found:
            return found
        known = {
            self.names[row].decode(): row for row in self.renown.argsort()[-WELL_KNOWN:].tolist()
        }
        alike = get_close_matches(key.decode(), known, cutoff=0.75)
        return {known[name]: self.renown[known[name]] for name in alike}


@cache
def index() -> Index:
    return Index()
