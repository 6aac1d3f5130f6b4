"""The scripted show. Every act has a fixed problem and seed, so it ends the same way each time."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from solvers import Result
from tui_tsp import phrases
from tui_tsp.screens.dashboard import Dashboard
from tui_tsp.screens.player_screen import PlayerScreen
from tui_tsp.screens.race import Race
from tui_tsp.source import Source

APPLAUSE, LAST_APPLAUSE = 1.4, 3.0  # seconds that a finished tour stays


@dataclass(frozen=True)
class Act:
    source: str
    methods: tuple[str, ...]
    seconds: float
    narration: str


# fmt: off
ACTS = (
    Act("usa:50", ("ring",), 11,
        "The shortest trip through 50 cities? A ring of neurons feels for it."),
    Act("usa:24", ("hopfield",), 7,
        "A Hopfield network has a neuron for every city at every stop."),
    Act("fr:40", ("genetic",), 6,
        "Evolution: tours breed, and the shorter ones survive."),
    Act("usa:400", ("elastic",), 7,
        "The elastic net: 400 cities all pull at once."),
    Act("world:200", ("lk",), 6,
        "For your own places there is Lin-Kernighan: tsp-tui solve FILE"),
    Act("capitals", ("ring", "boltzmann", "two-opt", "eax"), 11,
        "A race: a neural ring, a Boltzmann machine, the textbook, and evolution."),
)
# fmt: on


class Show:
    def __init__(self) -> None:
        self._results: list[Result] = []

    async def play(self, dashboard: Dashboard) -> None:
        workspace = dashboard.workspace
        haste = min(workspace.speed.rate, 10) if workspace.speed.paced else 1
        for act in ACTS:
            source, workspace.narration = Source(act.source), act.narration
            workspace.open(source, source.load())
            screen: PlayerScreen[None] | Race = dashboard
            if len(act.methods) == 1:
                dashboard.switch(act.methods[0], act.seconds)
            else:
                screen = Race(workspace, act.methods, True, act.seconds)
                await dashboard.app.push_screen(screen)
            await screen.ended.wait()
            self._results += await screen.results()
            await asyncio.sleep((LAST_APPLAUSE if act is ACTS[-1] else APPLAUSE) / haste)
        dashboard.app.exit([])

    def credits(self, _: Sequence[Result]) -> str:
        lines = [f"{each.problem.source:10} {phrases.result_line(each)}" for each in self._results]
        return "\n".join([*lines, "", "Run tsp-tui to try them yourself."])
