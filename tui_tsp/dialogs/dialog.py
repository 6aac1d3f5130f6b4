"""The box that every dialog sits in."""

from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Region, Size
from textual.screen import ModalScreen, Screen
from textual.strip import Strip
from textual.widgets import OptionList, Static

from cities.text import printable
from tui_tsp.drawing.canvas import Canvas
from tui_tsp.drawing.inks import Ink
from tui_tsp.screens.closing import ClosesOnce
from tui_tsp.widgets.drawn import Drawn, strips_of

if TYPE_CHECKING:
    from tui_tsp.app import TspApp

Answer = TypeVar("Answer")


class Dialog(ModalScreen[Answer | None], ClosesOnce[Answer | None]):
    """Dismissed with an answer, or with None by the escape key."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "answer(None)")]
    HEADING = ""
    HINT = "enter choose   esc close"
    SHAPE = ""  # style classes

    _is_new = True
    _backdrop: tuple[Size, list[Strip]] | None = None

    def render_lines(self, crop: Region) -> list[Strip]:
        """A still of the map. Textual would blend in the live screen, at several times the cost."""
        size = self.size.region.union(crop).size  # the crop lags behind a shrinking window
        if self._backdrop is None or self._backdrop[0] != size:
            app = cast("TspApp", self.app)
            below = [screen for screen in app.screen_stack if screen.has_class("map-screen")][-1]
            ghost = ghost_of(below, size)
            self._backdrop = size, strips_of(ghost, list(range(ghost.rows)), app.palette)
        return [strip.crop(crop.x, crop.right) for strip in self._backdrop[1][crop.y : crop.bottom]]

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog", classes=self.SHAPE) as box:
            box.border_title, box.border_subtitle = self.heading(), self.HINT
            yield from self.compose_inside()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = not self._is_new  # mounting has just styled everything
        self._is_new = False

    def heading(self) -> str:
        return self.HEADING

    def compose_inside(self) -> ComposeResult:
        raise NotImplementedError

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option in event.option_list.options:  # the list may have been refilled since
            self.choose(event.option_list, event.option_index)

    def choose(self, among: OptionList, index: int) -> None:
        """A row was picked from one of the dialog's lists."""

    def action_answer(self, answer: Answer | None) -> None:
        self.dismiss(answer)

    def say(self, selector: str, text: object) -> None:
        if line := self.query_one_optional(selector, Static):  # none, once the dialog has closed
            line.update(plain(text))


def ghost_of(screen: Screen[Any], size: Size) -> Canvas:
    """What a screen last showed, in one faint ink."""
    ghost = Canvas(*size)
    for widget in screen.query(Drawn):
        region, canvas = widget.region, widget.canvas
        if region.size == (canvas.columns, canvas.rows) and size.region.contains_region(region):
            ghost.paste(canvas, *region.offset)
    ghost.inks[:] = Ink.BACKDROP
    return ghost


def plain(text: object) -> Content:
    """Text that is never read as markup, and holds nothing for the terminal to obey."""
    return Content("\n".join(map(printable, str(text).split("\n"))))
