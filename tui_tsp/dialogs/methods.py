"""Choosing a method, or several to race."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from cities import Problem
from solvers import all_methods
from solvers.method import Method
from solvers.registry import BEST_METHOD, METHOD_NAMES
from tui_tsp.dialogs.choices import Choices
from tui_tsp.dialogs.dialog import Answer, Dialog

FEWEST_RACERS, MOST_RACERS = 2, 4


class MethodList(Dialog[Answer]):
    SHAPE = "broad"

    def __init__(self, problem: Problem) -> None:
        super().__init__()
        self.problem = problem
        self.options = Choices()

    def compose_inside(self) -> ComposeResult:
        yield self.options
        yield Static(id="about", classes="note gap")

    def fill(self, highlighted: int) -> None:
        rows = (Option(self.row(index, method)) for index, method in enumerate(all_methods()))
        self.options.set_options(rows).highlighted = highlighted

    def tick(self, name: str) -> str:
        return ""

    def row(self, index: int, method: Method) -> Content:
        objection = method.objection(self.problem)
        words = objection.removeprefix(f"{method.name} ") if objection else method.title
        digit = str(index + 1) if index < 9 else " "
        row = Content.assemble(
            f"{digit} {self.tick(method.name)} ", (f"{method.name:11}", "bold"), words
        )
        return row.stylize("dim") if objection else row

    def pick(self, name: str) -> None:
        raise NotImplementedError

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.say("#about", all_methods()[event.option_index].summary)

    def on_key(self, event: events.Key) -> None:
        if len(event.key) == 1 and event.key in "123456789":
            self.pick(METHOD_NAMES[int(event.key) - 1])


class MethodDialog(MethodList[str]):
    HEADING = "Method"

    def __init__(self, problem: Problem, current: str) -> None:
        super().__init__(problem)
        self.fill(METHOD_NAMES.index(current))

    def pick(self, name: str) -> None:
        self.action_answer(name)

    def choose(self, among: OptionList, index: int) -> None:
        self.pick(METHOD_NAMES[index])


class RaceDialog(MethodList[list[str]]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "tick"),
        Binding("enter", "race", priority=True),
    ]
    HEADING = "Race two to four methods"
    HINT = "space tick   enter race   esc close"

    def __init__(self, problem: Problem, chosen: Sequence[str]) -> None:
        super().__init__(problem)
        self._able = [method.name for method in all_methods() if not method.objection(problem)]
        wanted = chosen if len(chosen) > 1 else dict.fromkeys([*chosen, BEST_METHOD, *self._able])
        self._chosen = [name for name in wanted if name in self._able][
            : max(len(chosen), FEWEST_RACERS)
        ]
        self.fill(0)

    def tick(self, name: str) -> str:
        return "[x]" if name in self._chosen else "[ ]"

    def pick(self, name: str) -> None:
        if name in self._chosen:
            self._chosen.remove(name)
        elif name not in self._able:
            self.notify(f"{name} cannot take this problem.")
        elif len(self._chosen) == MOST_RACERS:
            self.notify("Four is the most: untick one first.")
        else:
            self._chosen.append(name)
        self.fill(METHOD_NAMES.index(name))

    def action_tick(self) -> None:
        self.pick(METHOD_NAMES[self.options.highlighted or 0])

    def choose(self, among: OptionList, index: int) -> None:
        self.action_tick()

    def action_race(self) -> None:
        if len(self._chosen) < FEWEST_RACERS:
            self.notify("A race needs at least two methods.")
        else:
            self.action_answer(self._chosen)
