from dataclasses import dataclass

from solvers.grids.charts import ENERGY, LENGTH
from solvers.method import Chart, Method, parameter


@dataclass(frozen=True)
class Settings:
    variant: str = parameter(
        "annealed",
        "The network that decides slowly, or the published model and constants",
        choices=("annealed", "paper"),
    )
    sweeps: int | None = parameter(None, "Updates of the whole grid", 10, 1_000_000)
    penalty: float | None = parameter(
        None, "How hard the neurons in a row or a column hold each other down", 0.01, 10_000
    )
    noise: float = parameter(0.1, "How unevenly the neurons start", 0, 1)


METHOD = Method(
    name="hopfield",
    title="Hopfield network",
    summary="A grid of neurons, one for each city and position, sliding downhill into a tour.",
    explanation=(
        "There is a neuron for every city at every position in the tour: a row a city, a column a "
        "position. Its output, from 0 to 1, is the network's belief that the city goes there. "
        "Neurons in one row or column inhibit each other, and so do neurons in adjacent columns, "
        "by the distance between their cities. Each update goes downhill on one energy, which is "
        "lowest when the grid spells out a short tour.\n\n"
        "The published network decides all at once, and beyond about ten cities hardly ever ends "
        "with one neuron on in each row and column. The annealed network starts with negative "
        "feedback from each neuron to itself, which keeps it undecided. As that fades, the broad "
        "shape of the tour appears, and then the detail. Each row and column also has a "
        "multiplier, which rises while it holds less than one and falls while it holds more."
    ),
    rule=(
        "input = penalty * (2 - row sum - column sum) + multipliers\n"
        "      - distance to the cities in the adjacent columns\n"
        "      + feedback * output\n"
        "output += step * input, kept between 0 and 1"
    ),
    citation=(
        "J. J. Hopfield and D. W. Tank, 'Neural' computation of decisions in optimization "
        "problems, 1985."
    ),
    experiment=(
        "On hopfield10, set variant to paper and try several seeds: most runs stall with a city "
        "doubled or left out, and need repair. Then go back to annealed, which does not."
    ),
    step="sweep",
    settings=Settings,
    charts=(
        LENGTH,
        ENERGY,
        Chart(
            "violation",
            ("violation",),
            "How far the grid is from one neuron fully on in each row and column.",
        ),
        Chart(
            "decided",
            ("decided",),
            "The share of cities whose strongest neuron is more than half on.",
            measure="share",
        ),
    ),
    most_cities=200,
)
