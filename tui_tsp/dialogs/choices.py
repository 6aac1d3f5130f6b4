"""Lists to choose from."""

from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from tui_tsp.dialogs.dialog import Answer, Dialog


class Choices(OptionList):
    def on_click(self, event: events.Click) -> None:
        if event.style.meta.get("option", 0) >= self.option_count:
            event.prevent_default()  # on a row that has just been removed


class Search(Dialog[Answer]):
    """A dialog whose text field keeps the focus, while the arrows move through its matches."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("down", "move(1)"), Binding("up", "move(-1)")]

    def __init__(self) -> None:
        super().__init__()
        self.answers: list[Answer] = []  # one for each match
        self.matches = Choices(id="matches")
        self.matches.can_focus = False

    def action_move(self, rows: int) -> None:
        self.matches.highlighted = (self.matches.highlighted or 0) + rows

    def choose(self, among: OptionList, index: int) -> None:
        self.action_answer(self.answers[index])

    def choose_highlighted(self) -> None:
        if self.answers:
            self.choose(self.matches, self.matches.highlighted or 0)
