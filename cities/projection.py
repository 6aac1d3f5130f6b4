"""Equal-area projections from the globe to a plane in kilometres, and the choice between them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from cities.arrays import Flags, Floats, Points
from cities.distance import EARTH_RADIUS_KM, great_circle_km

WORLD_MERIDIAN = 11.0  # puts the world's cut in the Bering Strait
# Past these spans in degrees a cone bends the edges too far, except around a pole.
WIDEST_REGION, TALLEST_REGION, POLAR_LATITUDE = 140.0, 100.0, 50.0
FAR_WIDER, OCEAN_DEGREES = 1.4, 90.0  # a gap must be both to be worth cutting a continent for
FLATTEST_CONE = 1e-4  # at the equator the cone is a cylinder, and its apex infinitely far away


def east_of(meridian: float, lon: Floats) -> Floats:
    """Degrees east of a meridian, from -180 up to 180."""
    return (lon - meridian + 180.0) % 360.0 - 180.0


def km_between(points: Points, others: Points) -> Floats:
    """From each of some points on the unit sphere to each of the others, to within a metre."""
    km: Floats = great_circle_km(np.maximum(2 - 2 * (points @ others.T), 0))
    return km


def gaps(lon: Floats) -> tuple[Floats, Floats]:
    """The western edge and the width of each gap between longitudes, all round the globe."""
    edges = np.sort(east_of(0.0, lon))
    return edges, np.diff(edges, append=edges[0] + 360.0)


class Box(NamedTuple):
    """A stretch of the globe, in degrees from its middle. It may lie across the date line."""

    lat: float
    lon: float
    half_height: float
    half_width: float

    @classmethod
    def around(cls, lat_lon: Points) -> "Box":
        """The smallest box that holds the places: it leaves out the widest gap in longitude."""
        edges, widths = gaps(lat_lon[:, 1])
        widest = widths.argmax()
        lon = east_of(180.0, edges[widest] + widths[widest] / 2)
        south, north = float(lat_lon[:, 0].min()), float(lat_lon[:, 0].max())
        half_width = 180.0 - float(widths[widest]) / 2
        return cls((south + north) / 2, float(lon), (north - south) / 2, half_width)

    def degrees_outside(self, lat_lon: Points) -> Floats:
        north = np.abs(lat_lon[:, 0] - self.lat) - self.half_height
        east = np.abs(east_of(self.lon, lat_lon[:, 1])) - self.half_width
        outside: Floats = np.maximum(np.maximum(north, east * np.cos(np.radians(self.lat))), 0.0)
        return outside

    def holds(self, lat_lon: Points, margin: float) -> Flags:
        return self.degrees_outside(lat_lon) <= margin

    @property
    def is_global(self) -> bool:
        polar = abs(self.lat) - self.half_height > POLAR_LATITUDE
        wide = 2 * self.half_width > WIDEST_REGION
        return (wide and not polar) or 2 * self.half_height > TALLEST_REGION


@dataclass(frozen=True)
class Projection(ABC):
    """Both ways take one pair of numbers, or an array with pairs along its last axis."""

    meridian: float  # runs up the middle; the map is cut opposite it

    def forward(self, lat_lon: ArrayLike) -> Points:
        degrees = np.asarray(lat_lon, float)
        return self.place(degrees[..., 0], east_of(self.meridian, degrees[..., 1]))

    def place(self, lat: Floats, east: Floats) -> Points:
        """As `forward`, from degrees east of the meridian: -180 and 180 are the map's two edges."""
        x, y = self._flatten(np.sin(np.radians(lat)), np.radians(east))
        return EARTH_RADIUS_KM * np.stack([x, y], axis=-1)

    def inverse(self, plane: ArrayLike) -> Points:
        """Latitude and longitude. A point off the map gives a place on its edge."""
        scaled = np.asarray(plane, float) / EARTH_RADIUS_KM
        sine, east = self._lift(scaled[..., 0], scaled[..., 1])
        lat = np.degrees(np.arcsin(np.clip(sine, -1.0, 1.0)))
        lon = east_of(-self.meridian, np.clip(np.degrees(east), -180.0, 180.0))
        return np.stack([lat, lon], axis=-1)

    @abstractmethod
    def _flatten(self, sine: Floats, east: Floats) -> tuple[Floats, Floats]:
        """x and y for the unit sphere, from the sine of the latitude and radians east."""

    @abstractmethod
    def _lift(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        """The inverse of `_flatten`."""


@dataclass(frozen=True)
class Albers(Projection):
    """Albers's equal-area conic, true to scale along two parallels."""

    cone: float  # the share of a full turn that the unrolled cone covers; negative in the south
    constant: float

    @classmethod
    def fitting(cls, box: Box) -> "Albers":
        """With the parallels a sixth of the way in from the top and the bottom, as is usual."""
        inset = box.half_height * 2 / 3
        low, high = np.sin(np.radians([box.lat - inset, box.lat + inset])).tolist()
        cone = (low + high) / 2
        return cls(box.lon, cone if abs(cone) > FLATTEST_CONE else FLATTEST_CONE, 1 + low * high)

    @property
    def _apex(self) -> float:
        """How far the cone's tip is above the equator."""
        return float(np.sqrt(self.constant) / self.cone)

    def _flatten(self, sine: Floats, east: Floats) -> tuple[Floats, Floats]:
        radius = np.sqrt(np.maximum(self.constant - 2 * self.cone * sine, 0.0)) / self.cone
        return radius * np.sin(self.cone * east), self._apex - radius * np.cos(self.cone * east)

    def _lift(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        across, down = x * self.cone, (self._apex - y) * self.cone
        sine = (self.constant - across**2 - down**2) / (2 * self.cone)
        return sine, np.arctan2(across, down) / self.cone


# Height as a polynomial in the parametric latitude, highest power first.
EARTH_HEIGHT = np.array([0.003796, 0, 0.000893, 0, 0, 0, -0.081106, 0, 1.340264, 0])
EARTH_SLOPE = np.polyder(EARTH_HEIGHT)
POLE_ANGLE = np.pi / 3
NEWTON_STEPS = 6  # enough for full precision


@dataclass(frozen=True)
class EqualEarth(Projection):
    """The Equal Earth projection of Šavrič, Patterson and Jenny, for the whole world."""

    meridian: float = WORLD_MERIDIAN

    @classmethod
    def fitting(cls, lon: Floats) -> "EqualEarth":
        """The familiar map, unless the places leave a far wider gap elsewhere than at its cut."""
        edges, widths = gaps(east_of(WORLD_MERIDIAN, lon))
        widest = widths.argmax()
        if widths[widest] < max(FAR_WIDER * widths[-1], OCEAN_DEGREES):
            return cls()
        return cls(float(east_of(180.0 - WORLD_MERIDIAN, edges[widest] + widths[widest] / 2)))

    def _flatten(self, sine: Floats, east: Floats) -> tuple[Floats, Floats]:
        angle = np.arcsin(np.sin(POLE_ANGLE) * sine)
        return east * self._width(angle), np.polyval(EARTH_HEIGHT, angle)

    def _lift(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        angle = np.zeros_like(y)
        for _ in range(NEWTON_STEPS):
            step = (np.polyval(EARTH_HEIGHT, angle) - y) / np.polyval(EARTH_SLOPE, angle)
            angle = np.clip(angle - step, -POLE_ANGLE, POLE_ANGLE)
        return np.sin(angle) / np.sin(POLE_ANGLE), x / self._width(angle)

    @staticmethod
    def _width(angle: Floats) -> Floats:
        width: Floats = np.cos(angle) / (np.sin(POLE_ANGLE) * np.polyval(EARTH_SLOPE, angle))
        return width
