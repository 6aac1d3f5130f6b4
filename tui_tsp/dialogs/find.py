"""Finding a city by name."""

import asyncio

from textual import work
from textual.app import ComposeResult
from textual.widgets import Input, Static

from cities.arrays import Points
from cities.gazetteer import Place, candidates, suggestions
from tui_tsp.dialogs.choices import Search
from tui_tsp.dialogs.dialog import plain

TYPING_PAUSE = 0.15  # seconds


class FindDialog(Search[Place]):
    HEADING = "Add a city by name"
    HINT = "enter add   esc close"
    SHAPE = "brief"

    def __init__(self, near: Points) -> None:
        super().__init__()
        self._near = near
        self._listed = ""

    def compose_inside(self) -> ComposeResult:
        yield Input(placeholder="Portland, ME", max_length=100)
        yield Static(id="error")
        yield self.matches

    def on_input_changed(self, event: Input.Changed) -> None:
        self._search(event.value, at_once=False)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value != self._listed:
            self._search(event.value, at_once=True)
        else:
            self.choose_highlighted()

    @work(exclusive=True)
    async def _search(self, text: str, at_once: bool) -> None:
        """Typing ahead and pressing enter takes a true match, but never a guess."""
        await asyncio.sleep(0 if at_once else TYPING_PAUSE)
        found = await asyncio.to_thread(candidates, text, self._near)
        if found and at_once:
            self.action_answer(found[0])
            return
        self.answers, self._listed = found or await asyncio.to_thread(suggestions, text), text
        self.matches.set_options(plain(place.label) for place in self.answers).highlighted = 0
        guessing = " Did you mean:" * bool(self.answers)
        self.say("#error", "" if found or not text.strip() else f"No city has that name.{guessing}")
