import json
import random
import re
from pathlib import Path

import pytest

from support.gm import Gm, scarbook
from support.harm import played, tamper, versions

PAGE = 4096
CAUSE_AND_WAY_OUT = (
    r"(is damaged|is not a Scarbook campaign|is not as Scarbook made it|replay of it differs)"
    r".*\. .*(export log --salvage|`init NAME`|`rebuild`)"
)


@pytest.fixture
def gm(tmp_path):
    return played(tmp_path / "test.scarbook")


def salvaged(gm, original):
    """How many events are saved. They must begin the original log, and import."""
    result = gm.attempt("export log --salvage")
    assert result.status == 0, result.err
    _, *events = result.out.splitlines()
    assert events == original[1 : len(events) + 1]
    assert scarbook("-c", "new.scarbook", "import", "log", "-", stdin=result.out).status == 0
    Path("new.scarbook").unlink()
    return len(events)


def stops(gm):
    """The versions after which nothing is half done."""
    within = {*versions(gm, "history.ruling_revised"), *versions(gm, "history.amended")}
    opening = min(within)
    starts = [each for each in versions(gm, "history.%") if each == opening or each not in within]
    return [each - 1 for each in starts[1:]]


def test_damage_costs_only_its_own_ruling_or_amendment_and_those_after(gm):
    original, whole = gm("export log").splitlines(), stops(gm)
    for version in sorted({*versions(gm, "history.%")[-8:], *versions(gm)[2::7]}, reverse=True):
        tamper(gm, f"UPDATE events SET state = 'x' WHERE originator_version = {version}")
        assert salvaged(gm, original) == max(each for each in whole if each < version)


def test_a_plain_export_hands_over_what_it_can_and_fails(gm):
    tamper(gm, "UPDATE events SET hash = '' WHERE originator_version = 4")
    result = gm.attempt("export log --out log.jsonl --json")
    assert result.status == 1
    assert "damaged at event 4" in result.err
    assert "first 3 events" in result.err
    assert json.loads(result.out)["events"] == 3
    assert Gm("new.scarbook")("import log log.jsonl", "sessions").count("The ford") == 1


@pytest.mark.parametrize("flag", ["", "--salvage"])
def test_a_partial_export_never_replaces_an_earlier_one(gm, flag):
    whole = gm("export log")
    gm("export log --out log.jsonl")
    tamper(gm, "DELETE FROM events WHERE originator_version = 9")
    result = gm.attempt(f"export log --out log.jsonl {flag}")
    assert (result.status, Path("log.jsonl").read_text()) == (1, whole)
    assert "is left as it is. To write elsewhere, add --out PATH." in result.err


def test_salvaging_a_sound_campaign_is_an_export(gm):
    assert gm("export log --salvage") == gm("export log")


@pytest.mark.slow
def test_a_file_cut_short_gives_up_all_the_rulings_on_its_remaining_pages(gm):
    """The log is made long enough that the pages which lead to its first rows come late."""
    script = "".join(f"note {number} {'x' * 2100}\n" for number in range(330))
    assert gm.attempt("run -", stdin=script).status == 0
    original, path = gm("export log").splitlines(), Path(gm.location)
    hashes = [json.loads(line)["hash"].encode() for line in original[1:]]
    data, whole = path.read_bytes(), [*stops(gm), len(hashes)]
    for size in (*random.Random(1).sample(range(len(data) // 8, len(data)), 3), len(data) - PAGE):
        path.write_bytes(data[:size])
        assert "export log --salvage" in gm.attempt("status").err
        assert gm.attempt("verify").status == 1
        left = data[: size - size % PAGE]
        there = next((count for count, hash in enumerate(hashes) if hash not in left), len(hashes))
        assert salvaged(gm, original) == max(each for each in whole if each <= there)


def test_a_file_whose_first_page_is_gone_loses_nothing(gm):
    original, path = gm("export log").splitlines(), Path(gm.location)
    path.write_bytes(bytes(PAGE) + path.read_bytes()[PAGE:])
    assert "export log --salvage" in gm.attempt("status").err
    assert salvaged(gm, original) == len(original) - 1


def test_noise_on_any_page_gives_a_result_or_a_clear_refusal(gm):
    original, path = gm("export log").splitlines(), Path(gm.location)
    data, noise = path.read_bytes(), random.Random(2)
    for page in range(0, len(data), PAGE):
        at = page + noise.choice([0, 3, 8, PAGE - 200])
        path.write_bytes(data[:at] + noise.randbytes(100) + data[at + 100 :])
        result = gm.attempt("export log --salvage")
        if result.status:
            assert "Nothing can be saved" in result.err
        else:
            events = result.out.splitlines()[1:]
            assert events == original[1 : len(events) + 1]
        for line in ("verify", "status"):
            result = gm.attempt(line)
            assert (result.status, bool(result.err)) in ((0, False), (1, True))
            assert not result.err or re.search(CAUSE_AND_WAY_OUT, result.err), result.err
