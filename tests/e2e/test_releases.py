"""Scripts and programs that follow the docs of any release keep working in this one.

Each release's folder has scripts for the commands and options that it brought. A line that begins
with ! must be refused, and the keys after => are those that its docs promise in the JSON.
"""

import json
import runpy
import shlex
import shutil

import pytest

from support.gm import DATA, Gm, scarbook
from support.web import without_serving

RELEASES = DATA / "releases"
GROUPS = ("session", "import", "export", "games")
ALIASES = {
    "chopwood": ["d mara arms 4, thug legs 1", "r mara thug legs 2", "h mara arms"],
    "underworld": ["i", "a mara thug", "c mara 1", "x", "h mara light"],
}


def has(value, path):
    """Whether some JSON has a key, by a way that may lead through any item of a list."""
    if isinstance(value, list) and path:
        return any(has(each, path) for each in value)
    return not path or (path[0] in (value or ()) and has(value[path[0]], path[1:]))


@pytest.mark.slow
@pytest.mark.parametrize("game", ["chopwood", "underworld"])
@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda path: path.name)
def test_its_commands_options_and_json_keys_work(release, game, tmp_path):
    shutil.copytree(release, tmp_path, dirs_exist_ok=True)
    gm = Gm.new(tmp_path / "played.scarbook", game)
    prompt = (release / "prompt.txt").read_text("utf-8")
    scripts = (release / f"{name}.txt" for name in ("opening", game, "closing"))
    for line in "".join(each.read_text("utf-8") for each in scripts).splitlines():
        command, _, keys = line.removeprefix("! ").partition(" => ")
        words = shlex.split(command)
        if not words[0].startswith("-"):
            words = ["-c", gm.location, *words]
        words.insert(4 if words[2] in GROUPS else 3, "--json")
        with without_serving():
            result = scarbook(*words, stdin=prompt)
        assert result.status == line.startswith("!"), f"{line}\n{result.err}"
        printed = [json.loads(each) for each in result.out.splitlines()]
        assert [key for key in keys.split() if not has(printed, key.split("."))] == [], line


@pytest.mark.parametrize("game", ALIASES)
def test_the_prompts_aliases_work(game):
    gm = Gm.new("played.scarbook", game)
    gm("add Mara --pc", "add Thug")
    rulings = ["f Docks mara vs thug", *ALIASES[game], "n Kept."]
    typed = [*rulings, "n Undone.", "u", "s", "l", "?", "q", "n Never read."]

    result = gm.attempt("play", stdin="\n".join(typed))

    assert (result.status, result.err) == (0, "")
    assert len(gm.json("log")["rulings"]) == 2 + len(rulings)


@pytest.mark.slow
@pytest.mark.parametrize(
    "program", sorted(RELEASES.glob("*/programs/*.py")), ids=lambda p: f"{p.parts[-3]}-{p.stem}"
)
def test_its_programs_run(program, capsys):
    """They check their own results, or else what they must print is beside them."""
    runpy.run_path(str(program))
    expected = program.with_suffix(".out")
    assert capsys.readouterr().out == (expected.read_text("utf-8") if expected.exists() else "")
