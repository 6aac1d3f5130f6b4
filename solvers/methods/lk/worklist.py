"""A queue of nodes in which none waits twice."""

from typing import NamedTuple

import numpy as np

from cities.arrays import Flags
from solvers.kernels.compiler import inlined
from solvers.methods.lk.circuit import Indices, Record, record


class Worklist(NamedTuple):
    ring: Indices
    waiting: Flags  # by node
    span: Record  # the `head` of the queue in the ring, and its `count`


def worklist(size: int, full: bool) -> Worklist:
    span = record(head=0, count=size if full else 0)
    return Worklist(np.arange(size, dtype=np.uint32), np.full(size, full), span)


@inlined
def push(queue: Worklist, node: int) -> None:
    if not queue.waiting[node]:
        tail = queue.span.head + queue.span.count
        queue.ring[tail if tail < len(queue.ring) else tail - len(queue.ring)] = node
        queue.waiting[node] = True
        queue.span.count += 1


@inlined
def pop(queue: Worklist) -> int:
    node: int = queue.ring[queue.span.head] + 0
    queue.waiting[node] = False
    queue.span.head = queue.span.head + 1 if queue.span.head + 1 < len(queue.ring) else 0
    queue.span.count -= 1
    return node
