"""Cities found by name in the built-in data."""

from cities.gazetteer.lookup import Place, UnknownPlace, candidates, locate, suggestions
from cities.gazetteer.qualifiers import is_area

__all__ = ["Place", "UnknownPlace", "candidates", "is_area", "locate", "suggestions"]
