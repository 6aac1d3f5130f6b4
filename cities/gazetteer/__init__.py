"""Cities found by name in the built-in data."""

from cities.gazetteer.lookup import Place, UnknownPlace, candidates, locate, suggestions

__all__ = ["Place", "UnknownPlace", "candidates", "locate", "suggestions"]
