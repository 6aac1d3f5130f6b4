"""Solve some practice problems, train on their edges, then build the tour edge by edge."""

import math
from itertools import pairwise

import numpy as np

from cities.arrays import Floats, Tour
from solvers.job import Job
from solvers.kernels.greedy import Matching
from solvers.kernels.stages import Stages
from solvers.methods.backprop import scenes
from solvers.methods.backprop.description import Settings
from solvers.methods.backprop.features import FEATURES, Survey, surveying
from solvers.methods.backprop.practice import Lesson, make_lesson
from solvers.methods.backprop.savings import Savings
from solvers.network import Network, sigmoid
from solvers.result import percent_above
from solvers.snapshot import Scene
from solvers.solver import Solver, Steps
from solvers.stopwatch import Stopwatch

EXAMPLES, BATCHES = 40, 1200  # twice as many of either hardly shortens the tours
FULL_EFFORT_CITIES = 100  # a smaller problem has less to gain, so it trains for less
LEAST_EFFORT = 0.25
HELD_BACK = 0.15  # of the practice problems
BATCH_EDGES = 128
WARM_UP = 0.3  # of the batches: the rate rises slowly, or all the sharpening would be over at once
TRUST = 0.2  # spacings for each unit of log-odds; with more, the last edges are left too long
SURE = 3.0  # log-odds beyond this, either way, count for no more: the saving then decides

REVIEWS = 60  # points on the charts
SLOW_START = 150  # the last batch gets this many times less screen time than the first
TRIAL_CITIES = 30_000  # in all the trial tours together, which are only for the chart
TRAINING_STARTS, BUILDING_STARTS = 0.05, 0.65  # progress
CAPTIONS = (  # each until training is this far on
    (0.2, "Training: with random weights, every edge looks much the same."),
    (0.55, "Errors flow back through the layers, and unlikely edges fade."),
    (math.inf, "The scores sharpen: brighter edges are likelier to be in the tour."),
)


class BackpropSolver(Solver[Settings]):
    def __init__(self, job: Job, stopwatch: Stopwatch) -> None:
        super().__init__(job, stopwatch)
        settings, size = self.settings, len(self.problem)
        effort = min(1.0, max(LEAST_EFFORT, size / FULL_EFFORT_CITIES))
        self.example_count = settings.examples or round(effort * EXAMPLES)
        self.batch_count = settings.batches or round(effort * BATCHES)
        self.network = Network(FEATURES, [settings.hidden, settings.hidden // 2, 1], seed=self.rng)
        self.survey = Survey(np.empty((0, 2), np.int32), np.empty(0), np.empty((0, FEATURES)))
        self.matching = Matching(size)
        self.latest: Tour = np.arange(size, dtype=np.int32)
        self.unaided = self.problem.length(self.latest)
        self.phase = "unaided"
        self.caption = "Listing the edges between near cities."
        self.last_step = ""  # the caption in close-up

    def run(self) -> Steps:
        self.survey = yield from surveying(self.problem)
        self.savings = Savings(self.problem, self.survey.edges)
        yield from self._trial_tour(np.zeros(len(self.survey.edges)))
        self.unaided = self.length()
        self._record_length()
        if self.settings.network:
            yield 0
            self.end_phase()
            lessons = yield from self._practise()
            yield from self._train(lessons)
        yield from self._build()

    def _practise(self) -> Stages[list[Lesson]]:
        self.phase, lessons = "practise", []
        for number in range(1, self.example_count + 1):
            lessons.append(make_lesson(number % 2 == 0, self.rng))
            self.caption = (
                f"Solving made-up problems to learn from: {number} of {self.example_count}."
            )
            self.progress = TRAINING_STARTS * number / self.example_count
            yield 1
        return lessons

    def _train(self, lessons: list[Lesson]) -> Steps:
        self.phase, held = "train", math.ceil(HELD_BACK * len(lessons))
        validation, training = Lesson.joined(lessons[:held]), Lesson.joined(lessons[held:])
        sample = training.sample(len(validation.answers), self.rng)
        shares = (np.geomspace(1, SLOW_START, REVIEWS) - 1) / (SLOW_START - 1)
        stops = np.unique(np.rint(self.batch_count * shares).astype(int)).tolist()
        trial_stops = stops[:: math.ceil(len(stops) * len(self.problem) / TRIAL_CITIES)]
        for start, stop in pairwise([0, *stops]):
            for batch in self.batches(stop - start):
                for index in batch:
                    self._learn(training, start + index + 1)
                yield len(batch)
            self.record(
                training=self.network.loss(*sample),
                validation=self.network.loss(*validation),
                precision=validation.precision(self.network),
            )
            if stop in trial_stops or stop == self.batch_count:
                yield from self._trial_tour(self._bonuses())
                self._record_length()

    def _learn(self, training: Lesson, number: int) -> None:
        """One batch. The rate rises at first, and falls to nothing over the second half."""
        done = (number - 0.5) / self.batch_count
        rate = self.settings.rate * min(done / WARM_UP, 1, 2 * (1 - done))
        loss = self.network.learn(*training.sample(BATCH_EDGES, self.rng), rate)
        share = math.log(1 + (SLOW_START - 1) * done, SLOW_START)
        self.progress = TRAINING_STARTS + (BUILDING_STARTS - TRAINING_STARTS) * share
        self.caption = next(text for until, text in CAPTIONS if share < until)
        self.last_step = f"Batch {number:,}: a loss of {loss:.3f} on {BATCH_EDGES} practice edges."

    def _build(self) -> Steps:
        self.phase, start, size = "build", self.progress, len(self.problem)
        bonuses = self._bonuses() if self.settings.network else np.zeros(len(self.survey.edges))
        for taken in self.savings.joining(self.matching, bonuses, lambda: self.allowance):
            self.progress = start + (1 - start) * len(self.matching.edges) / size
            yield taken
        self.latest = self.matching.tour()
        self._record_length()

    def _trial_tour(self, bonuses: Floats) -> Steps:
        """Build a tour out of sight, taking no steps."""
        matching = Matching(len(self.problem))
        for _ in self.savings.joining(matching, bonuses, lambda: len(self.problem)):
            yield 0
        self.latest = matching.tour()

    def _record_length(self) -> None:
        self.record(length=self.length(), unaided=self.unaided)

    def _log_odds(self) -> Floats:
        return self.network.sums(self.survey.features)[:, 0]

    def _bonuses(self) -> Floats:
        favour = self._log_odds().clip(-SURE, SURE) + SURE
        bonuses: Floats = self.settings.trust * TRUST * self.survey.spacing * favour
        return bonuses

    def tour(self) -> Tour:
        """The present network's, and not the luckiest of the trial tours."""
        return self.latest

    def scene(self, close_up: bool) -> Scene:
        scored = self.settings.network and len(self.survey.edges)
        chances = sigmoid(self._log_odds()) if scored else np.empty(0)
        edges = self.survey.edges[: len(chances)]
        if self.done:
            return Scene(self._outcome(), tour=self.latest, bars=scenes.histogram(chances))
        if self.phase == "build":
            hub = self.savings.hub
            return scenes.assembly(self.problem, self.matching, hub, edges, chances, close_up)
        return scenes.opinion((close_up and self.last_step) or self.caption, edges, chances)

    def _outcome(self) -> str:
        if "unaided" not in self.phases:
            return "The savings rule's own tour, with no network."
        change = percent_above(self.length(), self.unaided)
        if abs(change) < 0.05:
            return "The network's tour: as long as the savings rule builds alone."
        way = "longer" if change > 0 else "shorter"
        return f"The network's tour: {abs(change):.1f}% {way} than the savings rule builds alone."


SOLVER = BackpropSolver
