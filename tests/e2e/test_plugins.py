"""A game that is a package of its own: examples/hitpoints, and the least that a game can be.

tests/conformance has what it shares with the built-in games.
"""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from scarbook import app, cli
from scarbook.app import gamekit, games
from support.console import Opened
from support.gm import DATA, Gm, contains, scarbook
from support.plugins import EXAMPLE, declare, path_with
from support.terminal import SCARBOOK
from support.web import Served, words

ROOT = Path(__file__).parents[2]
RELEASE = DATA / "releases" / "1.1.0"


@pytest.fixture
def install(tmp_path_factory, monkeypatch):
    """Declare entry points as pip would, for this process alone."""

    def install(entries, **modules):
        site = declare(tmp_path_factory.mktemp("site"), entries)
        for name, source in modules.items():
            (site / f"{name}.py").write_text(source)
            monkeypatch.delitem(sys.modules, name, raising=False)
        monkeypatch.syspath_prepend(site)

    monkeypatch.syspath_prepend(EXAMPLE)
    yield install
    games.find_game.cache_clear()


@pytest.fixture
def example(tmp_path_factory, monkeypatch):
    for folder in path_with(EXAMPLE, tmp_path_factory.mktemp("site")):
        monkeypatch.syspath_prepend(folder)


@pytest.fixture
def gm(example):
    """The example's demo."""
    assert "Jo (PC): 2 of 8 hit points" in scarbook("demo", "--system", "hitpoints").out
    return Gm("demo/hitpoints.scarbook")


def manifest(**changes):
    fields = {
        "name": "hitpoints",
        "title": "Bare",
        "rules": "scarbook_hitpoints.rules:GAME",
        "commands": "scarbook_hitpoints.commands",
    }
    return f"from scarbook.app import GamePlugin\nGAME = GamePlugin(**{fields | changes})"


def test_the_example_imports_only_documented_names():
    public = {module.__name__: module.__all__ for module in (app, cli)}
    manual = "".join(
        (ROOT / "docs" / page).read_text() for page in ("reference/api.md", "adding-a-game.md")
    )
    sources = [path.read_text() for path in EXAMPLE.glob("*/*.py")]
    imports = [
        (node.module, each.name)
        for source in sources
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "scarbook"
        for each in node.names
        if (node.module, each.name, each.asname) != ("scarbook.app", "gamekit", "kit")
    ]
    of_the_kit = re.findall(r"\bkit\.(\w+)", "".join(sources))
    assert imports
    assert of_the_kit
    public[gamekit.__name__] = of_the_kit
    assert [name for name in of_the_kit if not hasattr(gamekit, name)] == []
    assert [name for module, name in imports if name not in public[module]] == []
    assert [name for names in public.values() for name in names if f"`{name}" not in manual] == []


def test_the_example_of_the_last_release_still_plays_is_amended_and_is_served(tmp_path):
    path = [*path_with(RELEASE / "hitpoints", tmp_path / "site"), str(ROOT / "tests")]
    settings = {"PYTHONPATH": os.pathsep.join(path), "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-m", "support.released_example"]
    seen = json.loads(subprocess.check_output(command, env=os.environ | settings))
    assert "Jo (PC): 2 of 8 hit points" in seen["demo"]
    assert "Ogre: dead -> alive" in seen["amend"]
    assert seen["ogre"]["traits"] == ["5 of 12 hit points", "defence 10"]
    assert "Ogre rolls ?, and hits Jo" in seen["recap"]
    assert "Hit Points has no rosters" in seen["roster"]
    assert seen["verify"]["ok"]
    assert seen["statuses"] == [200]
    assert "2 of 8 hit points" in seen["table"]
    assert "Troll" not in seen["table"]


def test_a_campaign_of_the_last_releases_example_opens_whole_with_todays(example):
    gm = Gm(shutil.copy(RELEASE / "hitpoints.scarbook", "."))
    then = json.loads((RELEASE / "hitpoints.json").read_text())
    assert gm.json("verify")["ok"]
    assert contains(gm.json("status --all"), then)
    # Inserting before the first ruling decodes every stored command, and decides it again.
    assert gm.json("insert --yes 1 note In the beginning")["conflicts"] == []
    assert contains(gm.json("status --all")["combatants"], then["combatants"])
    assert "Jo (PC): 6 of 12 hit points" in gm("edit jo --hp 12", "verify", "status")


def test_a_lower_maximum_hurts_no_one_who_is_whole_and_kills_no_one(gm):
    gm("edit jo --hp 4", "edit mara --hp 4", "edit ogre --hp 20")
    health = [each["traits"][0] for each in gm.json("status --all")["combatants"]]
    assert health == ["4 of 4 hit points", "1 of 4 hit points", "0 of 20 hit points"]


def test_undo_amendments_and_the_audit_need_nothing_of_the_game(gm):
    assert not gm.who("ogre")["alive"]
    preview = gm("amend --yes 6 attack mara ogre 2")
    assert "Ogre: dead -> alive" in preview
    assert gm.who("ogre")["traits"] == ["5 of 12 hit points", "defence 10"]
    assert "Amended #6" in gm("audit 6")
    gm("undo")
    assert not gm.who("ogre")["alive"]
    gm("revive ogre", "rebuild", "verify", "backup copy.scarbook", "export log --out log.jsonl")
    Gm("imported.scarbook")("import log log.jsonl")
    Gm("imported.scarbook")("attack mara ogre")


def test_recaps_stats_odds_and_sheets_work_and_keep_an_npcs_numbers_secret(gm):
    assert "Ogre rolls 11, and hits Jo" in gm("recap --secrets")
    for format in ("md", "discord", "html"):
        assert "Ogre rolls ?, and hits Jo" in gm(f"recap --players --format {format}")
    assert "? of ? hit points" in gm("export sheets --all --players")
    jo = gm.json("stats jo")["combatants"][0]
    assert (jo["kills"], jo["rolls"], jo["luck"]) == (1, 3, -0.77)
    assert gm.json("odds attack mara jo")["outcomes"] == {
        "No one dies": "13/24",
        "Jo dies": "11/24",
    }
    assert "is a command of Chopwood Opera" in gm.refused("duel mara head, jo head")


def test_the_table_view_and_the_prompt_work(gm):
    assert "misses" in gm.attempt("play --dice physical", stdin="attack mara jo\n1\n").out
    with Served(gm) as served:
        pages = served.crawl("/") | served.crawl(served.gm_link)
    assert {page.status_code for page in pages.values()} == {200}
    assert "2 of 8 hit points" in words(pages["/"])


def test_the_console_has_the_shared_screens_and_the_command_line(gm):
    with Opened(gm) as opened:
        assert "misses" in opened.tap(line="attack mara jo 1")["lines"][-1]
        assert "2 of 8 hit points" in words(opened.page())
        assert "2 of 8 hit points" in words(opened.page("Jo"))
        for panel in ("add", "fight", "end", "time", "more", "note", f"card?who={opened.id('Jo')}"):
            assert "Close" in opened.panel(panel)["html"]
        for view in ("party", "prepare", "story"):
            assert opened.client.get(f"{opened.link}&view={view}").status_code == 200
        gm("end", "add Hag")
        cards = opened.client.get("/gm/combatants", params={"token": opened.token()})
        for page in (cards, opened.page()):
            assert words(page).count("Off stage") == words(page).count("Show them") == 1


def test_rules_and_commands_are_enough(install):
    install({"hitpoints": "bare:GAME"}, bare=manifest())
    # In a process of its own, where the example's wording has never been registered.
    path = os.pathsep.join([sys.path[0], str(EXAMPLE)])

    def run(line):
        command = [SCARBOOK, "-c", "bare.scarbook", *line.split()]
        return subprocess.check_output(command, env=os.environ | {"PYTHONPATH": path}, text=True)

    assert "Mara (PC): hit points 8, defence 10" in run("demo --system hitpoints")
    told = json.loads(run("attack --json mara lookout 20 2"))["lines"]
    assert told[-1] == "Lookout: health changed (hit points 6, by Mara)."
    assert "Lookout: health changed (hit points ?, by Mara)" in run("recap --players")


ONLY_A_SHEET = """
from scarbook.app import GamePlugin, gamekit as kit
from scarbook.cli import sheet_verbs

WORD = kit.Kind(str, str.lower)
SHEET = kit.Sheet("{0}", ({1}))
add, edit = sheet_verbs(SHEET, "add Ogre", "edit ogre")

class Rules(kit.Game):
    system, sheet, messages = "{0}", SHEET, ()

RULES = Rules()
GAME = GamePlugin(name="{0}", title="Paper", rules="{0}:RULES", commands="{0}")
"""


def test_a_sheet_is_enough_and_says_which_of_its_stats_are_secret(install):
    stats = (
        'kit.Stat("might", kit.number(1, 6), 2), kit.Stat("foot_speed", kit.number(), 30, False), '
        'kit.Stat("bane", WORD, None)'
    )
    install({"paper": "paper:GAME"}, paper=ONLY_A_SHEET.format("paper", stats))
    gm = Gm.new("paper.scarbook", "paper")
    assert "Might 5, foot speed 30, bane salt." in gm("add Ogre --met --might 5 --bane SALT")
    gm("add Mara --pc --like ogre", "edit ogre --foot-speed 20", "rebuild")
    ogre, mara = gm.json("status --players")["combatants"]
    assert ogre["traits"] == ["might ?", "foot speed 20", "bane ?"]
    assert mara["traits"] == ["might 5", "foot speed 30", "bane salt"]
    assert "Might can't be 7. Choose 1 to 6." in gm.refused("edit ogre --might 7")


@pytest.mark.slow
@pytest.mark.parametrize("line", ["status", "add Rat --hp 2", "heal mara", "backup copy"])
def test_a_campaign_says_which_game_it_needs(gm, line):
    before = Path(gm.location).read_bytes()
    done = subprocess.run([SCARBOOK, "-c", gm.location, *line.split()], capture_output=True)
    assert done.returncode == 1
    assert b'needs the game "hitpoints", which is not installed' in done.stderr
    assert Path(gm.location).read_bytes() == before


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("raise ValueError('Oops')", "Oops"),
        ("GAME = 3", "is not a GamePlugin of that name"),
        (manifest(name="broken", rules="nowhere:GAME"), "No module named 'nowhere'"),
        (manifest(name="broken"), 'each topic must begin "broken."'),
        (ONLY_A_SHEET.format("broken", 'kit.Stat("count", WORD, ""),'), "can't be called count"),
    ],
)
def test_a_broken_game_is_named_and_harms_no_other(install, source, cause):
    install({"broken": "broken:GAME"}, broken=source)
    result = scarbook("init", "Test", "--system", "broken")
    assert (result.status, list(Path().iterdir())) == (1, [])
    assert 'The game "broken" can\'t be loaded' in result.err
    assert cause in result.err
    assert scarbook("--help").status == scarbook("init", "Test").status == 0
    assert "mythras, broken or" in scarbook("init", "Test", "--system", "other").err


def test_the_example_has_dice_tags_groups_and_several_fights(gm):
    gm("add Hob --ally", "add Rat1", "add Rat2", "fight Barn party vs rat1", "roll d20 --who mara")
    gm("tag mara poisoned --rounds 1", "detail hob pay Beer", "flee jo")
    gm("fight Loft jo vs rat2 --alongside")
    told = gm("attack mara rat1 1")
    assert all(each in told for each in ("[Barn]", "Mara (poisoned)", 'no longer "poisoned"'))
    gm("yield rat1", "end --winner party", "heal party", "end --fight loft")
    assert "Jo (PC): 8 of 8 hit points" in gm("status")
    assert "Rat1 has yielded" in gm("recap --secrets")
