"""A tour in which reversing a stretch, and undoing that, is quick however long the stretch.

Node i has two ports, 2i and 2i + 1, and an edge is a pair of ports that are each other's mates.
Going round the tour the ports have places 0, 1, 2 and so on; a port in an odd place faces forwards.

Places are not stored, since a reversal would change thousands. Each port keeps its home: its place
when the tour was last flattened. The homes are cut into pieces, each of which has since moved as a
whole, so a reversal splits two pieces and then updates one number for each piece.
"""

import math
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cities.arrays import Edges, Floats, Ints
from solvers.kernels.compiler import inlined, kernel

Indices: TypeAlias = NDArray[np.uint32]  # unsigned, so that numba need not test for negatives
Record: TypeAlias = Any  # named numbers that a kernel can change

LOCKED = -np.inf  # the worth of cutting an edge that must stay: no gain survives it
SPARE_PIECES = 2048  # for one kick and its repair, which rarely need a tenth of this
JOURNAL_ENTRIES = 4 * SPARE_PIECES
SCRAMBLER = 6364136223846793005  # any large odd number with no pattern in its bits


class Pieces(NamedTuple):
    at: NDArray[np.uint16]  # by home // 2
    low: Ints  # a piece's first home
    stop: Ints  # and the home after its last
    shift: Ints  # home + shift is the place, or ~place if the piece is reversed
    parent: Ints  # what it was split from


class Journal(NamedTuple):
    """Each change to a port, with the mate and the worth that it had before."""

    ports: Indices
    mates: Indices
    worths: Floats


class Circuit(NamedTuple):
    mates: Indices  # by port
    worths: Floats  # by port: its edge's cost, or LOCKED
    homes: Indices  # by node, of its even port
    pieces: Pieces
    journal: Journal
    used: Record  # how many `pieces`, and `entries` of the journal
    flat_pieces: int  # how many pieces flattening leaves


def record(**fields: float) -> Record:
    layout = [(name, type(value)) for name, value in fields.items()]
    return np.array([tuple(fields.values())], (np.record, layout))[0]


def circuit_through(cycle: Ints, costs: Floats, locked: Edges) -> Circuit:
    """From the nodes in order and the cost of the edge after each."""
    size = len(cycle)
    mates, worths = np.empty((size, 2), np.uint32), np.empty((size, 2))
    mates[cycle] = np.column_stack([2 * np.roll(cycle, 1) + 1, 2 * np.roll(cycle, -1)])
    worths[cycle] = np.column_stack([np.roll(costs, 1), costs])
    for node, other in (locked.T, locked.T[::-1]):
        worths[node, (mates[node, 1] // 2 == other).astype(int)] = LOCKED
    homes = np.empty(size, np.uint32)
    homes[cycle] = np.arange(0, 2 * size, 2)
    flat_pieces = math.isqrt(size) // 8 + 1  # fewer make splits slow, and more make reversals slow
    room = 8 * flat_pieces + SPARE_PIECES
    pieces = Pieces(np.zeros(size, np.uint16), *np.zeros((4, room), np.int32))
    ports = np.empty(JOURNAL_ENTRIES, np.uint32)
    journal = Journal(ports, np.empty_like(ports), np.empty(JOURNAL_ENTRIES))
    pieces.stop[0] = 2 * size
    used = record(pieces=1, entries=0)
    return Circuit(mates.ravel(), worths.ravel(), homes, pieces, journal, used, flat_pieces)


@inlined
def mate(circuit: Circuit, port: int) -> int:
    other: int = circuit.mates[port] + 0
    return other


@inlined
def _unsigned(signed: int) -> int:
    return signed ^ (signed >> 63)


@inlined
def place(circuit: Circuit, port: int) -> int:
    home = circuit.homes[port >> 1] ^ (port & 1)
    return _unsigned(home + circuit.pieces.shift[circuit.pieces.at[home >> 1]])


@inlined
def exchange(circuit: Circuit, a: int, b: int) -> None:
    """Join two ports that face the same way, and join their mates: a 2-opt move.

    The worths of the new edges are left for the caller to set.
    """
    after_a, after_b = mate(circuit, a), mate(circuit, b)
    for port, other in ((a, b), (b, a), (after_a, after_b), (after_b, after_a)):
        entry, journal = circuit.used.entries, circuit.journal
        journal.ports[entry], journal.mates[entry] = port, circuit.mates[port]
        journal.worths[entry] = circuit.worths[port]
        circuit.used.entries = entry + 1
        circuit.mates[port] = other
    for port in (a, b):
        _split(circuit, ((circuit.homes[port >> 1] ^ (port & 1)) + 1) & ~1, port)
    gap_a, gap_b = (place(circuit, a) + 1) & ~1, (place(circuit, b) + 1) & ~1
    _reverse(circuit, min(gap_a, gap_b), max(gap_a, gap_b))


@inlined
def set_worth(circuit: Circuit, port: int, worth: float) -> None:
    circuit.worths[port] = circuit.worths[circuit.mates[port]] = worth


@inlined
def _split(circuit: Circuit, home: int, port: int) -> None:
    """Make sure that the port's piece ends at the gap before this home."""
    pieces, new = circuit.pieces, circuit.used.pieces
    old = pieces.at[circuit.homes[port >> 1] >> 1]
    low, stop = pieces.low[old], pieces.stop[old]
    if low < home < stop:
        if home - low < stop - home:
            pieces.low[new], pieces.stop[new], pieces.low[old] = low, home, home
        else:
            pieces.low[new], pieces.stop[new], pieces.stop[old] = home, stop, home
        pieces.shift[new], pieces.parent[new] = pieces.shift[old], old
        _label(pieces, new, new)
        circuit.used.pieces = new + 1


@inlined
def _label(pieces: Pieces, piece: int, label: int) -> None:
    homes = pieces.at[pieces.low[piece] >> 1 : pieces.stop[piece] >> 1]
    for index in range(len(homes)):
        homes[index] = label


@inlined
def _reverse(circuit: Circuit, first: int, stop: int) -> None:
    """Mirror the pieces between two places. In 32 bits and without branches, it is vectorised."""
    low, shift = circuit.pieces.low, circuit.pieces.shift
    for piece in range(circuit.used.pieces):
        signed = np.int32(low[piece] + shift[piece])
        sign = np.int32(signed >> 31)
        inside = np.uint32((signed ^ sign) - first) < np.uint32(stop - first)
        shift[piece] -= ((first + stop) ^ sign) - sign if inside else 0


@inlined
def save_shifts(circuit: Circuit, shifts: Ints) -> None:
    for piece in range(circuit.used.pieces):
        shifts[piece] = circuit.pieces.shift[piece]


@inlined
def restore(circuit: Circuit, entries: int, piece_count: int, shifts: Ints) -> None:
    """Go back to when this much was used, and the shifts were saved."""
    pieces, journal = circuit.pieces, circuit.journal
    for entry in range(circuit.used.entries - 1, entries - 1, -1):
        circuit.mates[journal.ports[entry]] = journal.mates[entry]
        circuit.worths[journal.ports[entry]] = journal.worths[entry]
    for piece in range(circuit.used.pieces - 1, piece_count - 1, -1):
        parent = pieces.parent[piece]
        _label(pieces, piece, parent + 0)
        pieces.low[parent] = min(pieces.low[parent], pieces.low[piece])
        pieces.stop[parent] = max(pieces.stop[parent], pieces.stop[piece])
    for piece in range(piece_count):
        pieces.shift[piece] = shifts[piece]
    circuit.used.entries, circuit.used.pieces = entries, piece_count


@inlined
def exchanges_since(circuit: Circuit, entry: int) -> int:
    count: int = (circuit.used.entries - entry) // 4
    return count


@inlined
def is_as_committed(circuit: Circuit) -> bool:
    """Whether the exchanges in the journal cancel out.

    An edge hashes to the product of its nodes' hashes. Joining a-b and c-d in place of a-c and b-d
    then adds (a - d)(b - c) to the sum over the tour.
    """
    ports, change = circuit.journal.ports, 0
    for entry in range(0, circuit.used.entries, 4):
        a, b = _hash(ports[entry] // 2), _hash(ports[entry + 1] // 2)
        c, d = _hash(ports[entry + 2] // 2), _hash(ports[entry + 3] // 2)
        change += (a - d) * (b - c)
    return change == 0


@inlined
def _hash(node: int) -> int:
    bits = (node + 1) * SCRAMBLER
    return bits ^ (bits >> 29)


@inlined
def has_room(circuit: Circuit, exchanges: int) -> bool:
    enough: bool = (
        circuit.used.pieces + 2 * exchanges <= len(circuit.pieces.low)
        and circuit.used.entries + 4 * exchanges <= JOURNAL_ENTRIES
    )
    return enough


@inlined
def commit(circuit: Circuit) -> None:
    """Give up the chance to go back, and flatten the tour if it is in too many pieces."""
    circuit.used.entries = 0
    if circuit.used.pieces <= 8 * circuit.flat_pieces:
        return
    pieces, size, count = circuit.pieces, len(circuit.homes), circuit.flat_pieces
    for node in range(size):
        circuit.homes[node] = place(circuit, 2 * node)
    for piece in range(count):
        pieces.low[piece] = 2 * (piece * size // count)
        pieces.stop[piece] = 2 * ((piece + 1) * size // count)
        pieces.shift[piece] = 0
        _label(pieces, piece, piece)
    circuit.used.pieces = count


def cycle_of(mates: Indices) -> Ints:
    """The nodes in order from node 0, which is left by its odd port."""
    cycle = np.empty(len(mates) // 2, np.int32)
    _walk(mates, cycle)
    return cycle


@kernel
def _walk(mates: Indices, cycle: Ints) -> None:
    port = 0
    for position in range(len(cycle)):
        cycle[position] = port >> 1
        port = mates[port ^ 1]
