"""The kernel cache, seen from fresh processes."""

import os
import subprocess
import sys

import pytest

SCRIPT = """
import numpy as np
from solvers.methods.ring.refine import follow
tour = np.empty(3, np.int32)
follow(np.array([2, 0, 1], np.int32), tour)
assert tour.tolist() == [0, 2, 1]
print("compiled" if follow.stats.cache_misses else "loaded")
"""


def start(cache):
    env = os.environ | {"TSP_TUI_CACHE": str(cache)}
    return subprocess.Popen([sys.executable, "-c", SCRIPT], env=env, stdout=subprocess.PIPE)


def outcome(process):
    said = process.communicate()[0].decode().strip()
    assert process.returncode == 0
    return said


def test_two_may_compile_at_once_and_damage_is_mended(tmp_path):
    assert "compiled" in [outcome(each) for each in (start(tmp_path), start(tmp_path))]
    (kernel,) = tmp_path.iterdir()
    whole = kernel.read_bytes()
    kernel.write_bytes(whole[:2000] + bytes(64) + whole[2064:])
    assert [outcome(start(tmp_path)) for _ in range(2)] == ["compiled", "loaded"]


@pytest.mark.skipif(sys.platform == "win32", reason="the null device is no folder's name there")
def test_with_nowhere_to_write_it_compiles_all_the_same():
    assert outcome(start(os.devnull)) == "compiled"
