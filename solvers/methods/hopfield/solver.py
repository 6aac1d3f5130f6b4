"""The Hopfield-Tank network, annealed or as published."""

from solvers.grids.solver import GridSolver, Network
from solvers.methods.hopfield.annealed import AnnealedNetwork
from solvers.methods.hopfield.description import Settings
from solvers.methods.hopfield.paper import PaperNetwork


class HopfieldSolver(GridSolver[Settings]):
    def build(self) -> Network:
        kind = PaperNetwork if self.settings.variant == "paper" else AnnealedNetwork
        return kind(self.problem.distance_matrix(), self.settings, self.rng)


SOLVER = HopfieldSolver
