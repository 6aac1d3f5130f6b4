"""Choosing a built-in set and its size, or a file."""

import asyncio
import os
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Input, OptionList, Static
from textual.widgets.input import Selection

from cities import InputError, Problem
from cities.sets import CitySet, catalogue, country_sets
from cities.text import folded
from tui_tsp.dialogs.choices import Choices
from tui_tsp.dialogs.dialog import Dialog, plain
from tui_tsp.source import Source

MOST_FILES = 2000
COUNTRIES_LISTED = 8  # after the US; typing finds the others
ADVICE = "Type a set and its size, such as usa:200, a country, or a file's path."


class CitiesDialog(Dialog[tuple[Source, Problem]]):
    """The text field decides. The two lists only fill it in."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("down", "to_sets")]
    HEADING = "Cities"
    HINT = "enter open   tab sets, files   esc close"
    SHAPE = "broad full"

    def __init__(self, current: Source) -> None:
        super().__init__()
        self._current = current
        largest = sorted(country_sets(), key=lambda entry: -entry.largest)
        self._sets = self._usual = [*catalogue(), *largest[1 : 1 + COUNTRIES_LISTED]]
        self._paths: list[Path] = []
        self._field = Input(current.text, placeholder="usa:200, or a file")
        self._set_list = Choices(*map(set_row, self._sets))
        self._file_list = Choices(id="files")

    def compose_inside(self) -> ComposeResult:
        yield self._field
        yield Static(ADVICE, id="hint", classes="note")
        yield Static(id="error")
        yield Horizontal(self._set_list, self._file_list, classes="columns")

    def on_mount(self) -> None:
        self._list_folder(Path())

    def _list_folder(self, folder: Path) -> None:
        try:
            entries = [(not path.is_dir(), path) for path in visible_in(folder)]
        except OSError as error:
            self.say("#error", f"{folder}: {error.strerror}")
            return
        up = folder.parent if folder.name not in ("", "..") else folder / ".."
        entries.sort(key=lambda entry: (entry[0], entry[1].name.casefold()))
        self._paths = [up, *(path for _, path in entries)]
        names = [
            f"../  (in {folder.resolve().name}/)",
            *(path.name + "/" * (not file) for file, path in entries),
        ]
        self._file_list.set_options(map(plain, names)).highlighted = 0

    def action_to_sets(self) -> None:
        self._set_list.focus()

    def choose(self, among: OptionList, index: int) -> None:
        if among is self._file_list:
            self._open(str(self._paths[index]))
        else:
            self._choose(self._sets[index])

    def _choose(self, chosen: CitySet) -> None:
        if chosen.fixed:
            self._open(chosen.name)
            return
        self._field.value, self._field.select_on_focus = f"{chosen.name}:{chosen.usual}", False
        self._field.selection = Selection(len(chosen.name) + 1, len(self._field.value))
        self._field.focus()
        self.say(
            "#hint", f"How many? From {chosen.smallest} to {chosen.largest:,}; then press enter."
        )

    def on_input_changed(self) -> None:
        if (sets := self._countries_typed() or self._usual) is not self._sets:
            self._sets = sets
            self._set_list.set_options(map(set_row, sets)).highlighted = 0

    def _countries_typed(self) -> list[CitySet]:
        typed = folded(self._field.value)
        if len(typed) < 3 or any(entry.name == typed for entry in self._usual):
            return []
        return [entry for entry in country_sets() if typed in folded(entry.description)]

    def on_input_submitted(self) -> None:
        text = self._field.value.strip()
        if len(countries := self._countries_typed()) == 1 and not Path(text).exists():
            self._choose(countries[0])
        else:
            self._open(text)

    @work(exclusive=True)
    async def _open(self, text: str) -> None:
        source = (
            self._current if text == self._current.text else Source(text, open=self._current.open)
        )
        try:
            if text == "-":
                raise InputError("standard input is the keyboard now; give a set or a file")
            if is_folder(text):
                self._list_folder(Path(text).expanduser())
                self._file_list.focus()
                return
            self.say("#error", "")
            self.say("#hint", f"Reading {text}...")
            problem = await asyncio.to_thread(source.load)
        except InputError as error:
            self.say("#hint", "")
            self.say("#error", error)
            return
        if self._current.unit and problem.unit:
            source = replace(source, unit=self._current.unit)
            problem = problem.in_unit(self._current.unit)
        self.action_answer((source, problem))


def set_row(entry: CitySet) -> Content:
    return Content.assemble(
        (f"{entry.name + ':N' * (not entry.fixed):12}", "bold"), entry.description
    )


def visible_in(folder: Path) -> Iterable[Path]:
    shown = (path for path in folder.iterdir() if not path.name.startswith("."))
    return islice(shown, MOST_FILES)


def is_folder(text: str) -> bool:
    return os.path.isdir(os.path.expanduser(text))  # noqa: PTH111, PTH112 (these never raise)
