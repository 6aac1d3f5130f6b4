"""Where a problem comes from, as the user gave it."""

from dataclasses import asdict, dataclass, fields

import cities
from cities import Problem


@dataclass(frozen=True)
class Source:
    text: str
    unit: str | None = None
    start: str | None = None
    end: str | None = None
    open: bool = False
    columns: str | None = None
    sheet: str | None = None
    encoding: str | None = None

    @classmethod
    def option_names(cls) -> list[str]:
        return [each.name for each in fields(cls)[1:]]

    def load(self) -> Problem:
        options = asdict(self)
        return cities.load(options.pop("text"), **options)

    @property
    def options(self) -> tuple[str, ...]:
        """As they would be typed."""
        words: list[str] = []
        for name in self.option_names():
            if value := getattr(self, name):
                words += [f"--{name}"] if value is True else [f"--{name}", value]
        return tuple(words)
