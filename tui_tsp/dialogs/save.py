"""Writing a tour, or edited cities, to a file."""

import asyncio
import os
from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

import numpy as np
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, Static

import cities
from cities import InputError
from solvers import Job, Result
from solvers.result import percent_above
from tui_tsp import phrases
from tui_tsp.dialogs.choices import Choices
from tui_tsp.dialogs.dialog import Dialog
from tui_tsp.dialogs.questions import Question
from tui_tsp.draft import Draft
from tui_tsp.host.process import SolverError
from tui_tsp.playback.yardstick import Yardstick


class SaveDialog(Dialog[str]):
    """Dismissed with the name of the file that was written."""

    HINT = "enter save   esc close"
    SHAPE = "brief"

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft = draft
        self._saving = False

    def check(self, path: str) -> None:
        cities.check_writable(path, self.draft.original)

    async def write(self, path: str) -> None:
        raise NotImplementedError

    @work
    async def on_input_submitted(self, event: Input.Submitted) -> None:
        if self._saving:
            return
        path, self._saving = event.value.strip(), True
        try:
            self.check(path)
            question = Question(f"{path} exists. Replace it?", "keep it", "replace it")
            taken = os.path.exists(os.path.expanduser(path))  # noqa: PTH110, PTH111 (never raise)
            if not taken or await question.ask(self.app):
                await self.write(path)
                self.action_answer(path)
        except InputError as error:
            self.say("#error", error)
        finally:
            self._saving = False


class SaveCitiesDialog(SaveDialog):
    HEADING = "Save the cities"

    def compose_inside(self) -> ComposeResult:
        saved_before = self.draft.source.text != self.draft.original.source
        yield Input(self.draft.source.text if saved_before else "cities.csv")
        yield Static(id="error")

    async def write(self, path: str) -> None:
        problem = replace(self.draft.problem, source=self.draft.original.source)
        await asyncio.to_thread(cities.save_cities, path, problem)


class SaveTourDialog(SaveDialog):
    """The tour is polished while its name is typed, and offered first if that shortens it."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("up,down", "other_tour")]
    HEADING = "Write the tour"
    HINT = "enter save   up, down which tour   esc close"

    def __init__(self, result: Result, yardstick: Yardstick, draft: Draft) -> None:
        super().__init__(draft)
        self._offers, self._yardstick = [result], yardstick
        self._choice = Choices()
        self._choice.can_focus = False
        self._polished = asyncio.Event()

    def compose_inside(self) -> ComposeResult:
        yield self._choice
        yield Input("route.csv", classes="gap")
        yield Static(id="error")
        kinds = (
            Content.assemble((f"{kind:10}", "bold"), use)
            for kind, use in cities.OUTPUT_FORMATS.items()
        )
        yield Static(Content("\n").join(kinds), classes="note")

    @work
    async def on_mount(self) -> None:
        own = self._offers[0]
        own_row = f"{phrases.length(own.length, own.problem.unit)}  as {own.method} found it"
        if "polish" in own.phases:
            own_row += ", polished"
        self._choice.set_options([own_row, Content.styled("polishing...", "dim")]).highlighted = 0
        rows = [own_row]
        with suppress(SolverError):
            job = Job(own.problem, seed=own.seed).polishing(np.array(own.tour, np.int32))
            polished = own.polished_by(await self._yardstick.solve(job))
            if percent_above(own.length, polished.length) > 0:
                self._offers.insert(0, polished)
                rows.insert(0, f"{phrases.length(polished.length, own.problem.unit)}  polished")
        self._choice.set_options(rows).highlighted = 0
        self._polished.set()

    def action_other_tour(self) -> None:
        self._choice.highlighted = ((self._choice.highlighted or 0) + 1) % len(self._offers)

    def check(self, path: str) -> None:
        cities.check_destination(path, self._offers[0].problem)
        super().check(path)

    async def write(self, path: str) -> None:
        await self._polished.wait()
        result = self._yardstick.annotate(self._offers[self._choice.highlighted or 0])
        await asyncio.to_thread(cities.save, path, result.problem, result.tour, result.as_json())
