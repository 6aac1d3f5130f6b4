from contextlib import closing
from functools import partial

import pytest

from tests.pilot import watching
from tui_tsp.host.process import SolverProcess


@pytest.fixture(scope="session")
def host():
    with closing(SolverProcess("ring")) as process:
        yield process


@pytest.fixture
def watch(host, tmp_path, monkeypatch):
    """Opens the app, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("NO_COLOR", raising=False)
    return partial(watching, host)
