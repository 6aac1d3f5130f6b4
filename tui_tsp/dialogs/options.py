"""A form made from a method's description."""

from dataclasses import replace
from itertools import pairwise
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Input, Static

from cities import InputError
from solvers import Job, describe
from solvers.method import Parameter
from tui_tsp import phrases
from tui_tsp.dialogs.dialog import Dialog, plain

FIELD_WIDTH = 12
SEED = Parameter("seed", int, 1, "The same seed gives the same run", 0, float("inf"), ())


class Field(Input):
    """Typed into, or for a choice also turned through with the space bar."""

    def __init__(self, parameter: Parameter, value: str) -> None:
        default = parameter.show(parameter.default)
        super().__init__(value, default, validate_on=["submitted"])
        self.parameter = parameter

    def replace(self, text: str, start: int, end: int) -> None:
        choices = ("0", "1") if self.parameter.kind is bool else self.parameter.choices
        if text == " " and choices:
            following = dict(pairwise((*choices, choices[0])))
            self.value = following.get(self.value, choices[0])
            self.select_all()
        else:
            super().replace(text, start, end)


class OptionsDialog(Dialog[Job]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "app.focus_next", priority=True),
        Binding("up", "app.focus_previous", priority=True),
        Binding("ctrl+r", "defaults"),
    ]
    HINT = "enter run   space next choice   ctrl+r defaults   esc close"
    SHAPE = "broad"

    def __init__(self, job: Job, reading: tuple[str, ...], unsaved: bool) -> None:
        super().__init__()
        self._job, self._reading, self._unsaved = job, reading, unsaved
        values = {"seed": job.seed, **job.parameters}
        self._fields = [
            Field(each, each.show(each.parse(values.get(each.name, each.default))))
            for each in (*describe(job.method).parameters.values(), SEED)
        ]

    def heading(self) -> str:
        return f"Options for {self._job.method}"

    def compose_inside(self) -> ComposeResult:
        with VerticalScroll(id="form", can_focus=False) as form:
            widest = max(len(field.parameter.name) for field in self._fields)
            form.styles.grid_columns = f"{widest} {FIELD_WIDTH} 1fr"
            for field in self._fields:
                each = field.parameter
                allowed = plain(f" ({each.allowed}; default {field.placeholder})").stylize("dim")
                yield Static(each.name, markup=False)
                yield field
                yield Static(plain(each.meaning.rstrip(".")) + allowed, classes="note")
        yield Vertical(Static(id="error"), Static(id="command"), id="foot")

    def _read(self) -> Job | None:
        """The job that the form describes, with its command line; or else the fault."""
        try:
            typed = {f.parameter.name: f.value.strip() or f.placeholder for f in self._fields}
            seed = SEED.parse(typed.pop("seed"))
            job = replace(self._job, seed=int(str(seed)), parameters=typed)
        except InputError as error:
            self.say("#error", error)
            return None
        self.say("#error", "Save the edited cities first, to repeat this run." * self._unsaved)
        self.say("#command", phrases.command_line(job, self._reading))
        return job

    def on_input_changed(self) -> None:
        self._read()

    def on_input_submitted(self) -> None:
        if job := self._read():
            self.action_answer(job)

    def action_defaults(self) -> None:
        for field in self._fields:
            field.value = field.placeholder
