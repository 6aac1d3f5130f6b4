"""Closing a screen safely."""

from typing import TypeVar

from textual.await_complete import AwaitComplete
from textual.screen import Screen

Outcome = TypeVar("Outcome")


class ClosesOnce(Screen[Outcome]):
    """A second key or click may come before the first has had effect. It must close nothing."""

    def dismiss(self, result: Outcome | None = None) -> AwaitComplete:
        return super().dismiss(result) if self.is_active else AwaitComplete()
