"""One moment of a run: what to draw, with no word of who made it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cities.arrays import Edges, Floats, Ints, Points, Segments, Tour


@dataclass(frozen=True, eq=False)
class Scene:
    """The map's layers, from the bottom up. Points lie in the problem's plane."""

    caption: str  # what is happening now: a sentence of at most 72 characters
    edges: Edges | None = None
    edge_weights: Floats | None = None  # 0 (unseen) to 1 (bright); None is all bright
    curve: Points | None = None  # a closed line through free points
    tour: Tour | None = None
    faded_segments: Segments | None = None  # what the last step took away
    marked_segments: Segments | None = None  # what the last step touched
    marked_points: Points | None = None
    marked_cities: Ints | None = None
    grid: Floats | None = None  # unit outputs from 0 to 1, a row a city and a column a position
    bars: Mapping[str, Floats] = field(default_factory=dict)  # heights, by series name


@dataclass(frozen=True, eq=False)
class Snapshot:
    step: int
    progress: float
    phase: str
    seconds: float
    length: float  # of the best tour so far
    scene: Scene
    series: Mapping[str, Floats]  # rows of progress and value
