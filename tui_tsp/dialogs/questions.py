"""Questions with a yes or a no for an answer."""

from typing import Any, ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList, Static

from tui_tsp.dialogs.choices import Choices
from tui_tsp.dialogs.dialog import Dialog, plain


class Question(Dialog[bool]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "answer(True)"),
        Binding("n", "answer(False)"),
    ]
    HEADING = "Are you sure?"
    HINT = "y yes   n no"
    SHAPE = "brief"

    def __init__(self, question: str, no: str, yes: str) -> None:
        super().__init__()
        self._question, self._answers = question, (f"No, {no}", f"Yes, {yes}")

    async def ask(self, app: App[Any]) -> bool:
        answer = await app.push_screen_wait(self)
        return bool(answer)

    def compose_inside(self) -> ComposeResult:
        yield Static(plain(self._question))
        yield Choices(*self._answers, classes="gap")

    def choose(self, among: OptionList, index: int) -> None:
        self.action_answer(index == 1)


async def may_drop_edits(app: App[Any]) -> bool:
    question = "Your edits to the cities are not saved (e, then w, saves them). Discard them?"
    return await Question(question, "go back", "discard the edits").ask(app)
