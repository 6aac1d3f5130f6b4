"""What a cell is for. A theme turns these into colours."""

from enum import IntEnum, auto


class Ink(IntEnum):
    NONE = 0
    TEXT = auto()
    STRONG = auto()
    DIM = auto()
    RULE = auto()
    PANEL = auto()
    ON_BADGE = auto()
    KEY = auto()
    LAND = auto()
    COAST = auto()
    BORDER = auto()
    BACKDROP = auto()
    CITY = auto()
    CROWD = auto()
    LABEL = auto()
    ROUTE = auto()
    BEST = auto()
    MARK = auto()
    FADED = auto()
    SERIES_1 = auto()
    SERIES_2 = auto()
    SERIES_3 = auto()
    SERIES_4 = auto()
    EDGE_1 = auto()
    EDGE_2 = auto()
    EDGE_3 = auto()
    EDGE_4 = auto()
    HEAT_1 = auto()
    HEAT_2 = auto()
    HEAT_3 = auto()
    HEAT_4 = auto()
    HEAT_5 = auto()
    HEAT_6 = auto()


SERIES = (Ink.SERIES_1, Ink.SERIES_2, Ink.SERIES_3, Ink.SERIES_4)
EDGES = (Ink.EDGE_1, Ink.EDGE_2, Ink.EDGE_3, Ink.EDGE_4)
HEAT = (Ink.LAND, Ink.HEAT_1, Ink.HEAT_2, Ink.HEAT_3, Ink.HEAT_4, Ink.HEAT_5, Ink.HEAT_6)
