from dataclasses import dataclass

from solvers.method import Chart, Method, parameter


@dataclass(frozen=True)
class Settings:
    network: bool = parameter(True, "Use the network; 0 builds the tour in the same way without it")
    examples: int | None = parameter(None, "Practice problems to learn from", 2, 1000)
    batches: int | None = parameter(None, "Batches of edges to train on", 1, 10_000_000)
    hidden: int = parameter(24, "Units in the first hidden layer; the second has half", 2, 256)
    rate: float = parameter(0.01, "The learning rate at its height", 1e-6, 1)
    trust: float = parameter(1.0, "The weight of the scores, as a multiple of the usual", 0, 1000)


METHOD = Method(
    name="backprop",
    title="backpropagation",
    summary="A network learns what good edges look like, then builds a tour from them.",
    explanation=(
        "The network starts with random weights and never sees an answer to your problem. It "
        "practises on made-up ones, which the Boltzmann machine solves first. For each edge it is "
        "told a few things that do not depend on scale, such as how long the edge is beside its "
        "neighbours, and it guesses whether the edge is in the tour. Backpropagation passes each "
        "error back through the layers, to find how every weight should change. The map shows its "
        "opinion of your edges as it learns.\n\n"
        "The tour is then built by Clarke and Wright's savings rule, which takes edges from the "
        "outskirts inwards and skips any that would make a fork or a loop. The network's score "
        "moves each edge up or down the queue. Nothing improves the tour afterwards."
    ),
    rule=(
        "error of a layer = (weights x error of the next) x slope\n"
        "gradient of a weight = its input x its unit's error\n"
        "priority of an edge = saving + trust x score"
    ),
    citation=(
        "D. E. Rumelhart, G. E. Hinton and R. J. Williams, Learning representations by "
        "back-propagating errors, 1986."
    ),
    experiment=(
        "Set network to 0 to see what the savings rule does alone. Set examples to 2 and watch "
        "the validation loss rise as the network learns its one problem by heart."
    ),
    step="practice problem, a batch of edges or an edge taken",
    settings=Settings,
    charts=(
        Chart(
            "loss",
            ("training", "validation"),
            "Cross-entropy on the practice problems that it trains on, and on those held back.",
            logarithmic=True,
        ),
        Chart(
            "precision",
            ("precision",),
            "Of the held-back edges that it scores highest, the share that are in the tour.",
            measure="share",
        ),
        Chart(
            "tour length",
            ("length", "unaided"),
            "The tour that the scores would build now, and the one built without them.",
            measure="length",
        ),
        Chart(
            "edge scores",
            ("scores",),
            "How many of your edges get about each chance of being in the tour.",
            kind="bars",
            categories=("10%", "30%", "50%", "70%", "90%"),
        ),
    ),
    most_cities=10_000,
)
