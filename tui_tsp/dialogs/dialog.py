"""The box that every dialog sits in."""

from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from cities.text import printable
from tui_tsp.screens.closing import ClosesOnce

Answer = TypeVar("Answer")


class Dialog(ModalScreen[Answer | None], ClosesOnce[Answer | None]):
    """Dismissed with an answer, or with None by the escape key."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "answer(None)")]
    HEADING = ""
    HINT = "enter choose   esc close"
    SHAPE = ""  # style classes

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog", classes=self.SHAPE) as box:
            box.border_title, box.border_subtitle = self.heading(), self.HINT
            yield from self.compose_inside()

    def heading(self) -> str:
        return self.HEADING

    def compose_inside(self) -> ComposeResult:
        raise NotImplementedError

    def action_answer(self, answer: Answer | None) -> None:
        self.dismiss(answer)

    def say(self, selector: str, text: object) -> None:
        for line in self.query(selector).results(Static):  # none, once the dialog has closed
            line.update(plain(text))


def plain(text: object) -> Content:
    """Text that is never read as markup, and holds nothing for the terminal to obey."""
    return Content("\n".join(map(printable, str(text).split("\n"))))
