import json

import pytest

from scarbook.app.games import BUILT_IN
from support.gm import DATA, Gm, contains

SCRIPTS = [path for system in BUILT_IN for path in sorted(DATA.glob(f"scenarios/{system}-*.txt"))]


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_a_scenario_refuses_its_bad_lines_and_ends_in_its_state(script, tmp_path):
    gm = Gm.new(tmp_path / "c.scarbook", system=script.stem.split("-")[0])
    expected = json.loads(script.with_suffix(".json").read_text())

    result = gm.attempt(f'run "{script}" --keep-going --json')

    printed = [json.loads(line) for line in result.out.splitlines()]
    assert [each["line"] for each in printed if "error" in each] == expected.pop("refused_lines")
    assert result.status == 1
    status = gm.json("status --all")
    assert contains(status, expected), status
    gm("rebuild")
    assert gm.json("status --all") == status
