"""The command palette. Textual's own can crash on a key or a click that comes as it closes."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Input

from tui_tsp.dialogs.choices import Search
from tui_tsp.keys import Key


class PaletteDialog(Search[str]):
    """Dismissed with an action."""

    HEADING = "Commands"
    SHAPE = "brief"

    def __init__(self, commands: Iterable[Key]) -> None:
        super().__init__()
        self._commands = list(commands)
        self._list("")

    def compose_inside(self) -> ComposeResult:
        yield Input(placeholder="Type to search")
        yield self.matches

    def _list(self, typed: str) -> None:
        words = typed.lower().split()
        found = [key for key in self._commands if all(w in key.meaning.lower() for w in words)]
        rows = (Content.assemble((key.shown.ljust(7), "bold"), key.meaning) for key in found)
        self.answers = [key.action for key in found]
        self.matches.set_options(rows).highlighted = 0

    def on_input_changed(self, event: Input.Changed) -> None:
        self._list(event.value)

    def on_input_submitted(self) -> None:
        self.choose_highlighted()
