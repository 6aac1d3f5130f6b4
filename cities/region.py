"""Which part of the globe a problem's map is of."""

from cities.arrays import Points
from cities.atlas import countries
from cities.projection import Albers, Box, EqualEarth, Projection

WORLD = "world"
WORLD_BOX = Box(lat=12.0, lon=0.0, half_height=68.0, half_width=180.0)  # from Cape Horn to Svalbard
STRAY_DEGREES = 3.0  # a city added this far abroad is still shown on its country's map


def named_box(lat_lon: Points, region: str | None) -> Box | None:
    """The extent of the region, if there is one and it suits the places."""
    if region is None:
        return None
    if region == WORLD:
        return WORLD_BOX if Box.around(lat_lon).is_global else None
    box = countries()[region].box
    return box if box.holds(lat_lon, STRAY_DEGREES).all() else None


def projection_for(lat_lon: Points, region: str | None) -> Projection:
    """A country has the same projection whichever of its cities are on it."""
    if region != WORLD and (box := named_box(lat_lon, region)):
        return Albers.fitting(box)
    box = Box.around(lat_lon)
    return EqualEarth.fitting(lat_lon[:, 1]) if box.is_global else Albers.fitting(box)
