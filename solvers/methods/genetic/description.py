from dataclasses import dataclass

from solvers.method import Chart, Method, parameter

CROSSOVERS = ("one-point", "two-point", "uniform", "random")


@dataclass(frozen=True)
class Settings:
    population: int | None = parameter(None, "Members in each generation", 4, 5000)
    crossover: str = parameter(
        "random", "How two parents are mixed; random picks anew each time", choices=CROSSOVERS
    )
    crossover_probability: float = parameter(0.15, "The chance that a child has two parents", 0, 1)
    mutation_probability: float = parameter(0.9, "The chance that a child mutates", 0, 1)
    random_parents: float = parameter(
        0.5, "The share of mates picked at random, not by fitness", 0, 1
    )
    generations: int | None = parameter(None, "The most generations in the main run", 1, 10**9)
    tolerance: float = parameter(0.001, "Stop when the mean is within this share of the best", 0, 1)
    preliminary_runs: int = parameter(0, "Short runs whose winners seed the main run", 0, 5000)
    preliminary_generations: int = parameter(500, "Generations in each preliminary run", 1, 10**9)
    nearby: float = parameter(0.9, "The share of mutations that join a city to a near one", 0, 1)


METHOD = Method(
    name="genetic",
    title="genetic algorithm",
    summary="A population of tours that breed, mutate and compete.",
    explanation=(
        "It starts with a population of random tours. In each generation every tour has one child. "
        "Crossover gives the child some cities in the order that a mate visits them, and mutation "
        "reverses a stretch or shifts it elsewhere, usually so that two near cities meet. Neither "
        "looks at whether the change helps. Only then is the child measured, and it takes its "
        "parent's place if it is no longer.\n\n"
        "Because a child competes only with the parent that it takes after, a rule called "
        "crowding, one lucky family cannot take over. Different tours solve different parts of the "
        "map, and crossover brings the parts together. The faint edges are the whole population's: "
        "they die away as it comes to agree."
    ),
    rule=(
        "child = mutate(cross(parent, mate))\n"
        "the child replaces its parent unless its tour is longer"
    ),
    citation=(
        "J. H. Holland, Adaptation in Natural and Artificial Systems, 1975; "
        "S. W. Mahfoud, Crowding and preselection revisited, 1992."
    ),
    experiment=(
        "Set crossover_probability to 0: each family is left to itself, so the faint edges never "
        "die away and the best tour ends longer."
    ),
    step="generation",
    settings=Settings,
    charts=(
        Chart(
            "tour length",
            ("best", "mean", "worst"),
            "The best, mean and worst tours in the population.",
            measure="length",
            logarithmic=True,
        ),
        Chart(
            "diversity",
            ("diversity",),
            "The share of the population's edges that are not in the best tour.",
            measure="share",
        ),
        Chart(
            "child wins",
            ("success",),
            "The share of children that beat their parent.",
            measure="share",
        ),
        Chart(
            "new best made by",
            ("operators",),
            "How often each crossover, inversion and shift had a hand in a new best tour.",
            kind="bars",
            categories=("1pt", "2pt", "uni", "inv", "shf"),
        ),
    ),
    most_cities=1000,
)
