"""The one-line widgets: status, caption, timeline and footer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual import events
from textual.message import Message

from tui_tsp.drawing.canvas import Canvas, shortened, width_of
from tui_tsp.drawing.inks import Ink
from tui_tsp.keys import Key
from tui_tsp.widgets.drawn import Drawn

STATE_INKS = {
    "running": Ink.ROUTE,
    "done": Ink.BEST,
    "failed": Ink.FADED,
    "compiling": Ink.SERIES_3,
    "editing": Ink.SERIES_3,
}


class Fact(NamedTuple):
    text: str
    ink: Ink = Ink.TEXT
    spare: int = 0  # where room is short, the facts with the highest go first


class StatusLine(Drawn):
    _showing: tuple[str, Sequence[Fact], str] = ("", (), "")

    @property
    def is_roomy(self) -> bool:
        return self.app.size.width >= 100

    def show(self, state: str, facts: Sequence[Fact], headline: str) -> None:
        if (state, facts, headline) != self._showing:
            self._showing = state, facts, headline
            self.redraw()

    def draw(self, columns: int, rows: int) -> Canvas:
        state, facts, headline = self._showing
        canvas = Canvas(columns, rows, Ink.PANEL)
        column = canvas.write(0, 0, f" {state:^7} ", Ink.ON_BADGE, STATE_INKS.get(state, Ink.MARK))
        room = canvas.write_right(columns - 1, 0, headline, Ink.STRONG) - column - 1
        kept = sorted((fact for fact in facts if fact.text), key=lambda fact: fact.spare)
        while kept and sum(width_of(fact.text) + 1 for fact in kept) > room:
            kept.pop()
        gap = min((room - sum(width_of(fact.text) for fact in kept)) // max(len(kept), 1), 3)
        for fact in facts:
            if fact in kept:
                column = canvas.write(column + 1, 0, fact.text, fact.ink) + gap - 1
        return canvas


class Caption(Drawn):
    """A sentence, and at the right an aside."""

    _showing = ("", "", Ink.TEXT, Ink.DIM)

    def show(
        self, text: str, aside: str = "", ink: Ink = Ink.TEXT, aside_ink: Ink = Ink.DIM
    ) -> None:
        if (text, aside, ink, aside_ink) != self._showing:
            self._showing = text, aside, ink, aside_ink
            self.redraw()

    def draw(self, columns: int, rows: int) -> Canvas:
        text, aside, ink, aside_ink = self._showing
        canvas = Canvas(columns, rows)
        stop = canvas.write_right(columns - 1, 0, aside, aside_ink) - 1 if aside else columns
        canvas.write(1, 0, shortened(text, stop - 1), ink)
        return canvas


class Timeline(Drawn):
    """The run from start to end, with a note beside it. It can be clicked and dragged."""

    NOTE_WIDTH = 39

    @dataclass
    class Sought(Message):
        progress: float

    _showing = (0.0, 0.0, "")

    def show(self, shown: float, reached: float, note: str) -> None:
        if (shown, reached, note) != self._showing:
            self._showing = shown, reached, note
            self.redraw()

    @property
    def _track(self) -> int:
        width = self.size.width - 2
        return max(width - self.NOTE_WIDTH if width > 1.5 * self.NOTE_WIDTH else width, 2)

    def draw(self, columns: int, rows: int) -> Canvas:
        shown, reached, note = self._showing
        played, unplayed, knob = self.glyphs.bar
        canvas, last = Canvas(columns, rows), self._track - 1
        canvas.write(1, 0, unplayed * self._track, Ink.RULE)
        canvas.write(1, 0, unplayed * round(reached * self._track), Ink.DIM)
        canvas.write(canvas.write(1, 0, played * round(shown * last), Ink.COAST), 0, knob, Ink.TEXT)
        if self._track + width_of(note) + 2 < columns:
            canvas.write_right(columns - 1, 0, note, Ink.BEST if note == "optimal" else Ink.DIM)
        return canvas

    def on_mouse_down(self, event: events.MouseEvent) -> None:
        if event.x <= self._track + 1:
            self.post_message(self.Sought((event.x - 1) / (self._track - 1)))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self.on_mouse_down(event)


class KeyBar(Drawn):
    """The keys that matter now, as many as fit. The last two are always there, at the right."""

    _showing: tuple[Sequence[Key], str] = ((), "")
    _spans: Sequence[tuple[range, Key]] = ()

    def show(self, keys: Sequence[Key], narration: str) -> None:
        if (keys, narration) != self._showing:
            self._showing = keys, narration
            self.redraw()

    def draw(self, columns: int, rows: int) -> Canvas:
        (keys, narration), canvas = self._showing, Canvas(columns, rows, Ink.PANEL)
        self._spans = spans = []
        if narration:
            narration = shortened(narration, columns)
            canvas.write((columns - width_of(narration)) // 2, 0, narration, Ink.KEY)
            return canvas
        widths = [len(f"{key.shown} {key.label}  ") for key in keys]
        column, corner = 1, columns + 1 - sum(widths[-2:])
        for index, (key, width) in enumerate(zip(keys, widths, strict=True)):
            if index == len(keys) - 2:
                column = corner
            if index >= len(keys) - 2 or column + width <= corner:
                canvas.write(
                    canvas.write(column, 0, key.shown, Ink.KEY) + 1, 0, key.label, Ink.TEXT
                )
                spans.append((range(column, column + width - 1), key))
                column += width
        return canvas

    def on_click(self, event: events.Click) -> None:
        for span, key in self._spans:
            if event.x in span:
                self.screen.call_later(self.screen.run_action, key.action)
