"""Problems on the globe."""

import numpy as np

from cities import Problem
from cities.distance import Rule


def places(*lat_lon, **fields):
    return Problem(
        "test", Rule.GREAT_CIRCLE_KM, lat_lon=np.array(lat_lon, float), unit="km", **fields
    )


def apart(plane):
    """The drawn distance between every two points."""
    return np.linalg.norm(plane[:, None] - plane, axis=2)
