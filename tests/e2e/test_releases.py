"""A program written against any release keeps working in this one."""

import re

import pytest

from support.surface import GAMES, RELEASES, promised, seen_by_a_gm, seen_by_a_program, signature

pytestmark = pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda p: p.name)


@pytest.mark.parametrize("game", GAMES)
def test_every_command_flag_json_key_and_route_is_still_there(release, game):
    assert promised(release, game)
    assert sorted(promised(release, game) - seen_by_a_gm(release, game)) == []


def test_every_python_name_and_signature_is_still_there(release):
    assert promised(release, "python")
    assert sorted(promised(release, "python") - seen_by_a_program()) == []


@pytest.mark.parametrize("game", GAMES)
def test_the_scripts_use_every_command_and_every_flag(release, game):
    scripts = "".join(
        (release / f"{n}.txt").read_text("utf-8") for n in ("opening", game, "closing")
    )
    used = set(re.split(r"\s", scripts)) | {"scarbook", "VALUE", "--json"}
    words = {word for line in promised(release, f"{game} command") for word in line.split()[2:]}
    assert words - used == {
        "-h",
        "--help",
        "--version",
        "--install-completion",
        "--show-completion",
    }


@pytest.mark.parametrize(
    ("later", "keeps"),
    [
        (lambda steps=1, *, anyones=False, head=None, mine=False: None, True),
        (lambda steps=1, anyones=False, *, head=None: None, True),
        (lambda steps=1, *, anyones=False: None, False),
        (lambda count=1, *, anyones=False, head=None: None, False),
        (lambda *, steps=1, anyones=False, head=None: None, False),
        (lambda steps=2, *, anyones=False, head=None: None, False),
        (lambda steps=1, *, anyones=False, head=None, gm: None, False),
    ],
)
def test_only_an_addition_to_a_signature_gets_through(release, later, keeps):
    path = "python scarbook.app.Campaign.undo"
    before = {line for line in promised(release, "python") if line.startswith(f"{path}(")}
    assert (before <= set(signature(path, later))) == keeps
