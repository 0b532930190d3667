"""A campaign stored by any release opens, whole, in this one."""

import json
import shutil

import pytest

from scarbook.app.games import BUILT_IN
from scarbook.store.log.upcasters import UPCASTERS
from support.games import MESSAGES
from support.gm import Gm, contains
from support.golden import GOLDEN, SCHEMAS, current_shapes, observed

CAMPAIGNS = sorted(path.stem for path in GOLDEN.glob("*.txt"))


def assert_whole(gm, name):
    expected = json.loads((GOLDEN / f"{name}.json").read_text())
    seen = observed(gm)
    assert [key for key in expected if not contains(seen[key], expected[key])] == []


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_a_golden_database_opens_rebuilds_and_can_be_amended(name, tmp_path):
    gm = Gm(shutil.copy(GOLDEN / f"{name}.scarbook", tmp_path))
    assert gm.json("verify")["ok"]
    assert_whole(gm, name)
    gm("rebuild")
    assert_whole(gm, name)
    # Inserting before the first ruling decodes every stored command, and decides it again.
    before = gm.json("status --all")["combatants"]
    assert gm.json("insert --yes 1 note In the beginning")["conflicts"] == []
    assert gm.json("status --all")["combatants"] == before


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_a_golden_log_imports(name, location):
    gm = Gm(location)
    gm(f'import log "{GOLDEN / name}.jsonl"')
    assert_whole(gm, name)


@pytest.mark.parametrize("system", BUILT_IN)
def test_a_games_golden_campaigns_hold_every_event_and_command(system):
    held = set()
    for log in GOLDEN.glob(f"{system}-*.jsonl"):
        for row in map(json.loads, log.read_text("utf-8").splitlines()[1:]):
            command = row["state"].get("command", {})
            grouped = command.get("fields", {}).get("commands", [])
            held |= {row["topic"], *(each.get("topic") for each in (command, *grouped))}
    others = set(BUILT_IN) - {system}
    assert {topic for topic in MESSAGES if topic.split(".")[0] not in others} - held == set()


def test_nothing_stored_changes_shape_without_a_new_version():
    recorded = json.loads(SCHEMAS.read_text())
    changed = [name for name, shape in current_shapes().items() if recorded.get(name) != shape]
    assert changed == [], "see 'Changing it' in docs/architecture.md"


def test_every_version_ever_stored_still_has_its_class_and_its_upcasters():
    current_shapes()
    names = (name.split() for name in json.loads(SCHEMAS.read_text()))
    stored = [(name[0], int(name[1])) for name in names if name[1:] and "." in name[0]]
    assert stored
    for topic, version in stored:
        assert version == MESSAGES[topic].version or (topic, version) in UPCASTERS
