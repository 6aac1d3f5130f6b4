"""The manual's examples run as they stand."""

import re
import shlex
import sys
from pathlib import Path
from types import ModuleType

import pytest
from click.testing import CliRunner

import solvers
from solvers import registry
from tests.problems import scattered
from tui_tsp.commands.main import tsp_tui

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
HEADLESS = re.compile(r"^tsp-tui ((?:solve|score|compare|methods)\b.*)", re.MULTILINE)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def executed(page, monkeypatch):
    module = ModuleType("example")
    monkeypatch.setitem(sys.modules, "example", module)
    exec("\n".join(blocks(page, "python")), vars(module))
    return module


@pytest.fixture(params=PAGES, ids=lambda page: page.stem)
def page(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("stops.csv").write_text(blocks(ROOT / "docs" / "files.md", "csv")[0])
    return request.param


def test_the_examples_run(page, monkeypatch):
    executed(page, monkeypatch)
    for command in HEADLESS.findall("".join(blocks(page, "sh"))):
        result = CliRunner().invoke(tsp_tui, shlex.split(command, comments=True))
        assert result.exit_code == 0, f"{command}: {result.output}"


def test_the_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_the_example_method_needs_only_its_name_in_the_registry(monkeypatch):
    module = executed(ROOT / "docs" / "architecture.md", monkeypatch)
    for part in ("description", "solver"):
        monkeypatch.setitem(sys.modules, f"solvers.methods.luck.{part}", module)
    monkeypatch.setattr(registry, "METHOD_NAMES", (*registry.METHOD_NAMES, "luck"))
    assert solvers.solve(scattered(6), "luck").gap == 0
