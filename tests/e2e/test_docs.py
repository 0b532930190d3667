"""The docs are true: their sessions run, their examples parse, and their references are current."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

from scarbook import app
from scarbook.app.games import BUILT_IN
from scarbook.grammar.catalogue import Catalogue
from support.gm import scarbook

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S)


def as_pattern(shown):
    """What a page shows, where `...` stands for anything."""
    pieces = (re.escape(piece.strip("\n")) for piece in re.split(r" *\.\.\.", shown))
    return re.compile(".*".join(pieces) + r"\n*", re.S)


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/guide/tutorial.md",
        "docs/guide/corrections.md",
        "docs/guide/underworld.md",
        "docs/guide/odds.md",
        "docs/guide/fights.md",
        "docs/guide/secrets.md",
    ],
)
def test_a_pages_commands_run_and_print_what_it_shows(page):
    session = re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]
    assert session
    for exchange in session:
        line, _, shown = exchange.partition("\n")
        program, *words = shlex.split(line)
        assert program == "scarbook"
        result = scarbook(*words)
        printed = result.out + result.err
        if shown:
            assert as_pattern(shown).fullmatch(printed), f"{line}\n{printed}"
        assert result.status == 0 or (shown and result.err), f"{line}\n{printed}"


def test_the_api_page_runs_and_names_everything_public(capsys):
    exec("\n".join(blocks("docs/reference/api.md", "python")), {})
    assert capsys.readouterr().out == "".join(blocks("docs/reference/api.md", "text"))
    page = (ROOT / "docs/reference/api.md").read_text("utf-8")
    assert [name for name in app.__all__ if f"`{name}" not in page] == []
    assert all(getattr(app, name) for name in app.__all__)


@pytest.mark.parametrize("name", ["commands.md", "events.md"])
def test_a_generated_page_is_current(name):
    pages = runpy.run_path(str(ROOT / "docs/generate.py"))["PAGES"]
    assert (ROOT / "docs/reference" / name).read_text("utf-8") == pages[name](), "run `make docs`"


@pytest.mark.parametrize("system", BUILT_IN)
def test_every_command_has_help_and_an_example_that_parses(system):
    catalogue = Catalogue(system)
    for name, spec in catalogue.specs.items():
        assert spec.summary.endswith("."), name
        assert spec.example.startswith(name)
        arguments = shlex.split(spec.example)[len(name.split()) :]
        catalogue.find(name).make_context(name, arguments)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [each for each in targets if not (page.parent / each).exists()] == []
