"""Which of several towns is meant, judged by the company that it keeps."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cities import atlas
from cities.arrays import Floats, Ints, Points
from cities.distance import on_unit_sphere
from cities.gazetteer.index import Matches
from cities.projection import km_between

NEARBY_KM = 150.0  # within this, or the list's own width if that is more, distance says little
ELSEWHERE_KM = 4000.0  # this far beyond the list, one continent is as likely as another
STEEPEST = 4.0  # the power of distance by which a long list rules a town out
FEW_STOPS = 1.5  # a list with this many other stops has half that say
SAME_COUNTRY = 2.5
STRONGEST_CASE = 2000.0  # no list makes a village surer than the world city it is named after
MOST_WITNESSES = 60  # stops that speak for the whole list
ROUNDS = 3  # of each shared name's guess informing the others'
NOBODY = -1


@dataclass(frozen=True)
class Company:
    """Where the stops may be: a row for each town that a stop could mean."""

    points: Points  # on the unit sphere
    country: Ints
    stop: Ints
    belief: Floats  # adds up to 1 for each stop

    @classmethod
    def at(cls, lat_lon: Points) -> "Company":
        points = on_unit_sphere(lat_lon[:: len(lat_lon) // MOST_WITNESSES + 1])
        unknown = np.full(len(points), NOBODY, np.int32)
        return cls(points, unknown, unknown, np.ones(len(points)))

    @classmethod
    def of(cls, stops: Sequence[Matches]) -> "Company":
        """Start from size alone, then let the stops draw each other together."""
        towns = atlas.towns()
        witnesses = range(0, len(stops), len(stops) // MOST_WITNESSES + 1)
        rows = [row for stop in witnesses for row in stops[stop]]
        owners = np.repeat(witnesses, [len(stops[stop]) for stop in witnesses])
        company = cls.at(np.empty((0, 2)))
        for _ in range(1 + ROUNDS):
            belief = np.concatenate([company.chances(stops[stop], stop) for stop in witnesses])
            company = cls(on_unit_sphere(towns.lat_lon[rows]), towns.country[rows], owners, belief)
        return company

    @cached_property
    def width(self) -> float:
        """How far a typical stop is from the most central one."""
        likely = self.points[self.belief >= min(0.5, self.belief.max())]
        km = np.sort(km_between(likely, likely))
        return max(NEARBY_KM, float(km[:, (len(km) - 1) // 2].min()))

    def chances(self, matches: Matches, stop: int | None = None) -> Floats:
        """How likely each match is, given all the stops but its own."""
        chances = np.array(list(matches.values()))
        others = self.belief * (self.stop != stop)
        if len(matches) > 1 and (count := others.sum()):
            towns, rows = atlas.towns(), list(matches)
            km = km_between(on_unit_sphere(towns.lat_lon[rows]), self.points)
            remoteness = np.log1p(np.minimum(km, ELSEWHERE_KM + 2 * self.width) / self.width)
            at_home = (towns.country[rows, None] == self.country) @ others / count
            fit = np.exp(-STEEPEST * (remoteness @ others) / (count + FEW_STOPS))
            fit *= SAME_COUNTRY**at_home
            chances *= np.maximum(fit, fit.max() / STRONGEST_CASE)
        shares: Floats = chances / chances.sum()
        return shares
