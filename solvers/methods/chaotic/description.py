from dataclasses import dataclass

from solvers.grids.charts import ENERGY, LENGTH
from solvers.method import Chart, Method, parameter


@dataclass(frozen=True)
class Settings:
    variant: str = parameter(
        "multipliers",
        "The network that enforces its own constraints, or the published model and constants",
        choices=("multipliers", "paper"),
    )
    beta: float | None = parameter(None, "Share of the self-feedback lost in a sweep", 1e-5, 0.5)
    feedback: float | None = parameter(None, "The self-feedback at the start", 0.001, 10)
    distance_weight: float | None = parameter(
        None, "How much a short tour counts, against a valid one", 0, 100
    )


METHOD = Method(
    name="chaotic",
    title="chaotic annealing",
    summary="A grid of neurons that searches by chaos, then freezes as its self-feedback decays.",
    explanation=(
        "The grid is Hopfield's: a neuron for every city at every position, inhibited by its row, "
        "its column and the distance to the cities beside it. But each neuron also inhibits "
        "itself. While that self-feedback is strong, a neuron that turns on is thrown off again, "
        "and the grid wanders chaotically among near-tours without sticking in any. No dice are "
        "thrown after the start.\n\n"
        "The self-feedback decays with every sweep. The chaos gives way to cycles, the cycles "
        "merge, and each neuron comes to rest: the chart of one neuron is a bifurcation diagram "
        "run backwards. The published constants suit about ten cities. By default each row and "
        "column also has a multiplier, which rises while it holds less than one and falls while "
        "it holds more, so that larger grids too end as tours."
    ),
    rule=(
        "state = k * state - feedback * (output - bias) + alpha * input\n"
        "output = 1 / (1 + exp(-state / epsilon))\n"
        "input: the row's, the column's and the distances' inhibition\n"
        "after each sweep: feedback *= 1 - beta"
    ),
    citation=(
        "L. Chen and K. Aihara, Chaotic simulated annealing by a neural network model with "
        "transient chaos, 1995."
    ),
    experiment=(
        "On hopfield10, set variant to paper and beta to 0.001, and watch the one neuron's cloud "
        "of outputs narrow to a single line, which then rises as the neuron wins."
    ),
    step="sweep",
    settings=Settings,
    charts=(
        LENGTH,
        Chart("self-feedback", ("feedback",), "How hard each neuron inhibits itself."),
        ENERGY,
        Chart(
            "one neuron",
            ("neuron",),
            "The output of the neuron that the first city favours: chaos, cycles, then rest.",
            kind="scatter",
        ),
    ),
    most_cities=200,
)
