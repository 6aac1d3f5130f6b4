"""Kohonen's ring: pull, narrow the neighbourhood, add nodes, and at last refine patch by patch."""

import numpy as np

from cities.arrays import Points, Segments, Tour
from solvers.job import Job
from solvers.kernels.chance import dice_from
from solvers.kernels.kdtree import building
from solvers.kernels.loop import UnitSquare, boxes_around, circle, read_tour, resample
from solvers.kernels.metric import metric_of
from solvers.methods.ring.description import Settings
from solvers.methods.ring.refine import Links, empty_patch, follow, links_of, refine
from solvers.methods.ring.training import Ring, neighbourhood, train
from solvers.snapshot import Scene
from solvers.solver import Solver, Steps
from solvers.stopwatch import Stopwatch

FEWEST_NODES = 16
RADIUS_IN_NODES = 5  # a ring needs no more nodes than this to a radius, so it starts with few
GROWTH = 1.1  # nodes are added when this many times more are wanted
START_RADIUS = 0.03
LAST_RATE = 0.6  # of the first; with less, the ring ends short of its cities
GENTLE_START = 0.03  # an epoch has this / radius^2 picks at most: wide pulls shake the whole ring
SMALL_EPOCH = 50  # picks; a handful of cities still needs this many
EARLY_BIAS = 0.3  # progress follows radius ** this, since wide bends are the ones to be seen
RING_SHARE = 0.76  # of the progress, when refining follows
REFINE_EXTRA = 300  # small problems are refined as if they had this many more cities: it is cheap
REFINE_RECORDS = 100
REFINE_BIAS = 3  # trials follow progress ** this, since the first ones gain the most
GLOW = 0.3  # an edge is marked as new for this share of the trials so far
MOST_NODES_SHOWN = 20_000


class RingSolver(Solver[Settings]):
    def __init__(self, job: Job, stopwatch: Stopwatch) -> None:
        super().__init__(job, stopwatch)
        self.square, self.dice = UnitSquare(self.problem), dice_from(self.rng)
        self.cities = self.square.cities
        self.most_nodes = max(round(self.settings.nodes * len(self.cities)), FEWEST_NODES)
        self.radius = self.settings.radius  # as a share of the ring
        self.nodes = self.first_nodes()
        self.winners, self.picks = np.zeros((2, len(self.cities)), np.int32)
        self.picked = 0
        self.reach = 0
        self.links: Links | None = None
        self.patch = empty_patch(self.cities)
        self.patch_size = self.patch_nodes = self.trial = 0
        self.trials = round(self.settings.refine * (len(self.cities) + REFINE_EXTRA))
        self.phase = "ring"

    def nodes_wanted(self) -> int:
        return max(min(self.most_nodes, int(RADIUS_IN_NODES / self.radius)), FEWEST_NODES)

    def first_nodes(self) -> Points:
        if self.settings.start == "random":
            return self.rng.uniform(0, self.cities.max(axis=0), (self.nodes_wanted(), 2))
        return circle(self.cities.mean(axis=0), START_RADIUS, self.nodes_wanted())

    def run(self) -> Steps:
        yield from self.organise()
        if self.trials:
            self.end_phase()
            yield from self.retrain_patches()

    def organise(self) -> Steps:
        """The rate and the radius fall geometrically, the radius to a single node."""
        settings, epochs = self.settings, self.settings.epochs
        last_radius = min(1 / self.most_nodes, settings.radius / 2)
        radii = np.geomspace(settings.radius, last_radius, epochs + 1)
        rates = np.geomspace(settings.rate, settings.rate * LAST_RATE, epochs)
        marks = radii[0] ** EARLY_BIAS - radii**EARLY_BIAS
        marks *= (RING_SHARE if self.trials else 1.0) / marks[-1]
        for epoch in range(epochs):
            self.radius = radii[epoch + 1]
            self.add_nodes()
            self.record(
                length=self.square.length(self.nodes), rate=rates[epoch], radius=self.radius
            )
            yield from self.train_epoch(rates[epoch], marks[epoch], marks[epoch + 1])

    def add_nodes(self) -> None:
        wanted = self.nodes_wanted()
        if wanted >= min(GROWTH * len(self.nodes), self.most_nodes) > len(self.nodes):
            self.nodes, successors = resample(self.nodes, wanted)
            self.winners = successors[self.winners]

    def train_epoch(self, rate: float, from_progress: float, to_progress: float) -> Steps:
        nodes = self.nodes
        ring = Ring(nodes, boxes_around(nodes), self.cities, self.winners, self.picks)
        strengths = neighbourhood(rate, self.radius * len(nodes), len(nodes))
        self.reach = len(strengths) // 2
        gentle = 1 + int(GENTLE_START / self.radius**2 * Settings.epochs / self.settings.epochs)
        picks = min(max(len(self.cities), SMALL_EPOCH), 2 * len(nodes), gentle)
        for batch in self.batches(picks):
            self.picked = train(ring, strengths, self.dice, len(batch))
            self.progress = from_progress + (to_progress - from_progress) * batch.stop / picks
            yield len(batch)

    def retrain_patches(self) -> Steps:
        tree = yield from building(np.column_stack([self.cities, np.zeros(len(self.cities))]))
        metric = metric_of(self.problem)
        self.links, self.phase = links_of(self.tour()), "refine"
        for share in np.linspace(0, 1, REFINE_RECORDS + 1)[1:] ** REFINE_BIAS:
            for batch in self.batches(round(share * self.trials) - self.trial):
                first, self.trial = self.trial, self.trial + len(batch)
                self.patch_size, self.patch_nodes = refine(
                    self.links, self.patch, tree, metric, self.dice, first, self.trial
                )
                refined = (self.trial / self.trials) ** (1 / REFINE_BIAS)
                self.progress = RING_SHARE + (1 - RING_SHARE) * refined
                yield len(batch)
            self.record(length=self.length())

    def tour(self) -> Tour:
        if self.links is None:
            return read_tour(self.nodes, self.cities, self.winners)
        tour = np.empty(len(self.cities), np.int32)
        follow(self.links.after, tour)
        return tour

    def scene(self, close_up: bool) -> Scene:
        if self.links is None:
            return self.ring_scene(close_up and self.step > 0)
        return self.refine_scene(self.links, close_up)

    def ring_scene(self, close_up: bool) -> Scene:
        bars = {"picks": self.picks.astype(np.float64)}
        curve = self.square.to_plane(self.nodes[:: 1 + len(self.nodes) // MOST_NODES_SHOWN])
        if not close_up:
            return Scene(self.ring_caption(), curve=curve, bars=bars)
        followers = self.winners[self.picked] + np.arange(-self.reach, self.reach + 1)
        moved = self.square.to_plane(self.nodes.take(followers, axis=0, mode="wrap"))
        return Scene(
            f"A city is picked; the nearest node and {2 * self.reach} neighbours move to it.",
            curve=curve,
            marked_segments=chained(moved),
            marked_points=moved[self.reach : self.reach + 1],
            marked_cities=np.array([self.picked], np.int32),
            bars=bars,
        )

    def ring_caption(self) -> str:
        if self.radius > 0.6 * self.settings.radius:
            return "Random cities tug at the ring, and it swells towards them."
        if self.radius * len(self.cities) > 0.7:
            return "Fewer neighbours follow each pull, so the ring begins to bend."
        return "Only a few nodes follow now: the ring settles on single cities."

    def refine_scene(self, links: Links, close_up: bool) -> Scene:
        bars, plane = {"picks": self.picks.astype(np.float64)}, self.problem.plane
        if not close_up:
            fresh = np.flatnonzero(links.changed >= (1 - GLOW) * self.trial)
            return Scene(
                "Refining: small patches are trained afresh, and kept if shorter.",
                tour=self.tour(),
                marked_segments=plane[np.column_stack([fresh, links.after[fresh]])],
                bars=bars,
            )
        chains, nodes = self.patch.chains, self.patch_nodes
        points = self.patch.origin + np.column_stack([chains.x[:nodes], chains.y[:nodes]])
        verdict = "shorter, so kept" if links.changed.max() == self.trial - 1 else "no shorter"
        return Scene(
            f"A patch of {self.patch_size} cities was trained afresh: {verdict}.",
            tour=self.tour(),
            marked_segments=chained(self.square.to_plane(points))[
                np.diff(chains.owner[:nodes]) == 0
            ],
            marked_cities=self.patch.members[: self.patch_size],
            bars=bars,
        )


def chained(points: Points) -> Segments:
    return np.stack([points[:-1], points[1:]], axis=1)


SOLVER = RingSolver
