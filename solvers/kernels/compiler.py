"""Three ways to compile a function. All switch off numba's reference counting.

That makes a NamedTuple of arrays free to pass around and roughly halves compile time. The price is
that compiled code cannot allocate or return an array: its caller makes the arrays in numpy.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from solvers.kernels.cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """A loop that Python calls. Always give it the same types, or it is compiled again."""
    dispatcher = numba.njit(nogil=True, **OPTIONS)(function)
    if function.__module__.startswith("solvers."):
        dispatcher._cache = KernelCache(function)
    return cast(Function, dispatcher)


def helper(function: Function) -> Function:
    """Part of a kernel. Called from Python it is the plain function."""
    return cast(Function, register_jitable(**OPTIONS)(function))


def inlined(function: Function) -> Function:
    """A helper so small or so hot that it is copied into each caller."""
    return cast(Function, register_jitable(forceinline=True, **OPTIONS)(function))


@kernel
def wake() -> None:
    """Nothing. The first call to any kernel makes numba load its tables, which takes a while."""
