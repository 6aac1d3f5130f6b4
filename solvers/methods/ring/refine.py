"""The refine phase: retrain the pieces of tour that cross one small patch, and keep any gain.

Each piece becomes a chain pinned to the cities just outside the patch. While the chains train, a
city may pass from one to another. The tour is a linked list, so a trial costs only its patch.
"""

import math
from typing import NamedTuple

import numpy as np

from cities.arrays import Flags, Floats, Ints, Points, Tour
from solvers.kernels.chance import Dice, below, shuffle, uniform
from solvers.kernels.compiler import helper, inlined, kernel
from solvers.kernels.kdtree import Tree, find_nearest, insert
from solvers.kernels.metric import Metric, distance
from solvers.methods.ring.chains import (
    Chains,
    empty_chains,
    nearest_node,
    place_on_chain,
    pull,
    set_neighbourhood,
    whole_blocks,
)

FEWEST_MEMBERS, MOST_MEMBERS = 8, 80  # small patches are cheap; large ones mend more
NODES_PER_CITY = 3
NODES_PER_CHAIN = 3  # two pins and a node to bend
EPOCHS = 4  # more trials gain more than longer ones
RATE = 0.9  # violent on purpose: a trial that only repeats the present tour is wasted
WIDEST_RADIUS, LAST_RADIUS = 28.0, 2.0  # in nodes
PIN_REACH = 1.7  # radii; nearer to a pin than this, a node is held back
LEAST_GAIN = 1e-9  # relative, so that rounding is never taken for a gain
FAR_AWAY = 1e18


class Links(NamedTuple):
    """The tour, as each city's successor and predecessor."""

    after: Ints
    before: Ints
    changed: Ints  # the trial that last gave each city a new successor


class Patch(NamedTuple):
    cities: Points  # everyone
    inside: Flags  # by city
    members: Ints
    origin: Floats  # chains are measured from here, to keep their precision
    heads: Ints  # the city outside at each chain's start
    tails: Ints  # and at its end
    keys: Floats  # what the members, or the chains, are being ordered or sized by
    chains: Chains


def links_of(tour: Tour) -> Links:
    after, before = np.empty((2, len(tour)), np.int32)
    after[tour], before[tour] = np.roll(tour, -1), np.roll(tour, 1)
    return Links(after, before, np.full(len(tour), -(2**31), np.int32))


def empty_patch(cities: Points) -> Patch:
    members, heads, tails = np.zeros((3, MOST_MEMBERS), np.int32)
    inside, keys = np.zeros(len(cities), np.bool_), np.zeros(MOST_MEMBERS)
    return Patch(cities, inside, members, np.zeros(2), heads, tails, keys, empty_chains())


@kernel
def follow(after: Ints, tour: Tour) -> None:
    tour[0] = 0
    for position in range(1, len(tour)):
        tour[position] = after[tour[position - 1]]


@kernel
def refine(
    links: Links, patch: Patch, tree: Tree, metric: Metric, dice: Dice, first: int, stop: int
) -> tuple[int, int]:
    """Make these trials, and return how many members and nodes the last one had."""
    size = nodes = 0
    for trial in range(first, stop):
        size = choose_members(patch, tree, dice)
        members = patch.members[:size]
        pieces, old_length = find_pieces(links, patch, members, metric)
        nodes = lay_chains(links, patch, pieces, size)
        train(patch, members, nodes, dice)
        sort_along_chains(patch, members, nodes)
        if join(links, patch, pieces, members, metric, -1) < old_length * (1 - LEAST_GAIN):
            join(links, patch, pieces, members, metric, trial)
        for city in members:
            patch.inside[city] = False
    return size, nodes


@inlined
def choose_members(patch: Patch, tree: Tree, dice: Dice) -> int:
    """A random city and its nearest. At least one city stays outside, to hold the pins."""
    size = FEWEST_MEMBERS + below(dice, MOST_MEMBERS - FEWEST_MEMBERS + 1)
    members = patch.members[: min(size, len(patch.cities) - 1)]
    centre = members[0] = below(dice, len(patch.cities))
    find_nearest(tree, centre, members[1:], patch.keys)
    patch.origin[0], patch.origin[1] = patch.cities[centre, 0], patch.cities[centre, 1]
    for city in members:
        patch.inside[city] = True
    return len(members)


@inlined
def find_pieces(links: Links, patch: Patch, members: Ints, metric: Metric) -> tuple[int, float]:
    """Note where the tour enters and leaves the patch; return how often, and the length inside."""
    pieces, length = 0, 0.0
    for city in members:
        length += distance(metric, city, links.after[city])
        if not patch.inside[links.before[city]]:
            length += distance(metric, links.before[city], city)
            patch.heads[pieces] = links.before[city]
            while patch.inside[city]:
                city = links.after[city]
            patch.tails[pieces] = city
            pieces += 1
    return pieces, length


@inlined
def local(patch: Patch, city: int) -> tuple[np.float32, np.float32]:
    x, y = patch.cities[city, 0] - patch.origin[0], patch.cities[city, 1] - patch.origin[1]
    return np.float32(x), np.float32(y)


@inlined
def leg_after(links: Links, patch: Patch, city: int) -> float:
    """As drawn; never zero, because it is divided by."""
    here, there = patch.cities[city], patch.cities[links.after[city]]
    return math.sqrt((here[0] - there[0]) ** 2 + (here[1] - there[1]) ** 2) + 1e-30


@helper
def lay_chains(links: Links, patch: Patch, pieces: int, size: int) -> int:
    """Share the nodes among the pieces by length, and return how many there are."""
    total, lengths, chains = 0.0, patch.keys, patch.chains
    for chain in range(pieces):
        city = patch.heads[chain]
        lengths[chain] = leg_after(links, patch, city)
        while patch.inside[links.after[city]]:
            city = links.after[city]
            lengths[chain] += leg_after(links, patch, city)
        total += lengths[chain]
    for chain in range(pieces):
        share = int(NODES_PER_CITY * size * lengths[chain] / total)
        chains.starts[chain + 1] = chains.starts[chain] + NODES_PER_CHAIN + share
        lay_chain(links, patch, chain, lengths[chain])
    nodes = int(chains.starts[pieces])
    for spare in range(nodes, whole_blocks(nodes)):
        chains.x[spare] = FAR_AWAY
    return nodes


@inlined
def lay_chain(links: Links, patch: Patch, chain: int, length: float) -> None:
    """Space a chain's nodes evenly along its piece of the tour."""
    chains = patch.chains
    first, last = chains.starts[chain], chains.starts[chain + 1] - 1
    city, along = patch.heads[chain], 0.0
    leg = leg_after(links, patch, city)
    for node in range(first, last + 1):
        while along > leg and patch.inside[links.after[city]]:
            city, along = links.after[city], along - leg
            leg = leg_after(links, patch, city)
        (x, y), (next_x, next_y) = local(patch, city), local(patch, links.after[city])
        chains.x[node] = x + along / leg * (next_x - x)
        chains.y[node] = y + along / leg * (next_y - y)
        chains.owner[node], chains.slack[node] = chain, min(node - first, last - node)
        along += length / (last - first)


@helper
def train(patch: Patch, members: Ints, nodes: int, dice: Dice) -> None:
    radius = WIDEST_RADIUS * (0.3 + 0.7 * uniform(dice))
    shrink = (LAST_RADIUS / radius) ** (1 / (EPOCHS - 1))
    for _ in range(EPOCHS):
        reach = set_neighbourhood(patch.chains, RATE, radius)
        grip = np.float32(1 / (PIN_REACH * radius))
        shuffle(dice, members)
        for city in members:
            x, y = local(patch, city)
            pull(patch.chains, nearest_node(patch.chains, nodes, x, y), x, y, reach, grip)
        radius *= shrink


@helper
def sort_along_chains(patch: Patch, members: Ints, nodes: int) -> None:
    for count in range(len(members)):
        x, y = local(patch, members[count])
        place = place_on_chain(patch.chains, nearest_node(patch.chains, nodes, x, y), x, y)
        insert(members, patch.keys, count, members[count], place)


@helper
def join(
    links: Links, patch: Patch, pieces: int, members: Ints, metric: Metric, trial: int
) -> float:
    """The length of the trained chains as pieces of tour. A trial from 0 up also links them in."""
    length, slot = 0.0, 0
    for chain in range(pieces):
        city, more = patch.heads[chain], True
        while more:
            more = slot < len(members) and patch.keys[slot] < patch.chains.starts[chain + 1] - 0.5
            ahead = members[slot] if more else patch.tails[chain]
            slot += more
            length += distance(metric, city, ahead)
            if trial >= 0 and links.after[city] != ahead:
                links.after[city], links.before[ahead], links.changed[city] = ahead, city, trial
            city = ahead
    return length
