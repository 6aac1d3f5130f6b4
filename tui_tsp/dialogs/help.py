"""The keys, and how the methods on screen work."""

from collections.abc import Sequence
from itertools import zip_longest
from textwrap import indent
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from solvers.method import Method
from tui_tsp.dialogs.dialog import Dialog
from tui_tsp.keys import Key

TITLE = "bold $accent"
COLUMN = 37


class HelpDialog(Dialog[None]):
    """A page for each method, and one for the keys."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f1,q", "answer(None)"),
        Binding("tab,right,space", "turn(1)", priority=True),
        Binding("shift+tab,left", "turn(-1)", priority=True),
    ]
    HEADING = "Help"
    HINT = "tab next page   up, down scroll   esc close"
    SHAPE = "broad full"

    def __init__(self, groups: dict[str, list[Key]], methods: Sequence[Method]) -> None:
        super().__init__()
        self._pages = {
            f"How {method.name} works" if len(methods) == 1 else method.name: explanation(method)
            for method in methods
        }
        self._pages["Keys"] = key_table(groups)
        self._page = 0
        self._tabs, self._text = Static(), Static()
        self._scroll = VerticalScroll(self._text, classes="gap")
        self.action_turn(0)

    def compose_inside(self) -> ComposeResult:
        yield self._tabs
        yield self._scroll

    def action_turn(self, pages: int) -> None:
        self._page = (self._page + pages) % len(self._pages)
        tabs = (
            Content.styled(f" {title} ", f"reverse {TITLE}" if page == self._page else "").stylize(
                f"@click=screen.turn({page - self._page})"
            )
            for page, title in enumerate(self._pages)
        )
        self._tabs.update(Content(" ").join(tabs))
        self._text.update(list(self._pages.values())[self._page])
        self._scroll.scroll_y = 0


def explanation(method: Method) -> Content:
    charts = (
        Content.assemble((f"{chart.title}: ", "bold"), chart.meaning) for chart in method.charts
    )
    return Content("\n").join(
        [
            Content.styled(method.title[0].upper() + method.title[1:], TITLE),
            Content(f"{method.explanation}\n"),
            Content.styled(f"{indent(method.rule, '    ')}\n", "$secondary"),
            Content.styled("The charts", TITLE),
            *charts,
            Content.styled("\nTry this (o opens the options)", TITLE),
            Content(f"{method.experiment}\n"),
            Content.styled(f"One step is a {method.step}. {method.citation}", "dim"),
        ]
    )


def key_table(groups: dict[str, list[Key]]) -> Content:
    """Two columns of groups."""
    blocks = []
    for title, keys in groups.items():
        told = [key for key in keys if key.meaning]
        width = max(len(key.shown) for key in told) + 1
        rows = (Content.assemble((key.shown.ljust(width), "bold"), key.meaning) for key in told)
        blocks.append([Content.styled(title, TITLE), *rows, Content()])
    left, right = ([row for block in blocks[side::2] for row in block] for side in (0, 1))
    pairs = zip_longest(left[:-1], right[:-1], fillvalue=Content())
    return Content("\n").join(
        one.pad_right(max(COLUMN - len(one), 1)) + other for one, other in pairs
    )
