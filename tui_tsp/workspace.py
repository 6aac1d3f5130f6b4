"""What the screens share: the problem in hand, and the viewer's choices."""

from dataclasses import dataclass, field

from cities import Problem
from solvers import Job
from solvers.method import Value
from tui_tsp.draft import Draft
from tui_tsp.drawing.geography import Geography
from tui_tsp.host.process import SolverProcess
from tui_tsp.playback.speed import USUAL, Speed
from tui_tsp.playback.yardstick import Yardstick
from tui_tsp.source import Source


@dataclass
class Workspace:
    host: SolverProcess
    source: Source
    problem: Problem
    seed: int = 1
    parameters: dict[str, dict[str, Value]] = field(default_factory=dict)  # by method
    speed: Speed = USUAL
    fps: float = 30
    quit_when_done: bool = False
    labels: bool = True
    backdrop: bool = False
    narration: str = ""  # takes the footer's place in a scripted show

    def __post_init__(self) -> None:
        self.open(self.source, self.problem)

    def open(self, source: Source, problem: Problem) -> None:
        self.draft = Draft(source, problem)
        self.take_edits()

    def take_edits(self) -> None:
        self.source, self.problem = self.draft.source, self.draft.problem
        self.geography = Geography.of(self.problem)
        self.yardstick = Yardstick(self.host, self.problem)

    def job(self, method: str) -> Job:
        return Job(self.problem, method, self.seed, self.parameters.get(method, {}))
