"""Input and output that are closed, full or endless, in real processes."""

import os
import subprocess
from pathlib import Path

import pytest

from support.gm import Result
from support.terminal import SCARBOOK

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's devices"),
]


def sh(line, **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    line = line.replace("scarbook", f"'{SCARBOOK}'")
    done = subprocess.run(["bash", "-c", line], text=True, timeout=120, **streams)
    return Result(done.returncode, done.stdout, done.stderr)


@pytest.fixture
def no_reader():
    """A pipe as it is once `head` has had enough."""
    read, write = os.pipe()
    os.close(read)
    yield write
    os.close(write)


def last_ruling(gm):
    return gm.json("status")["ruling"]


@pytest.mark.parametrize(
    ("line", "done"),
    [
        ("note x", "#2 was stored"),
        ("note --json x", "#2 was stored"),
        ("undo", "The undo was stored"),
        ("amend --yes 1 rest 2", "The correction was stored"),
        ("branch idea", "You are on the branch idea"),
    ],
)
def test_a_change_that_cannot_be_shown_is_said_to_be_stored(gm, line, done):
    gm("rest 1")
    head = gm.head()
    result = sh(f"scarbook {line} >/dev/full")
    assert result.status == 1
    assert result.err == f"{done}, but the output can't be written: No space left on device.\n"
    assert gm.head() != head


@pytest.mark.parametrize("line", ["status", "export log", "amend --dry-run 1 rest 2"])
def test_a_command_that_only_reads_claims_nothing(gm, line, no_reader):
    gm("rest 1")
    full = sh(f"scarbook {line} >/dev/full")
    assert (full.status, full.err) == (1, "The output can't be written: No space left on device.\n")
    assert sh(f"scarbook {line}", stdout=no_reader).err == ""


@pytest.mark.parametrize("line", ["run script --keep-going", "play <script"])
def test_a_script_whose_reader_has_gone_says_where_it_stopped(gm, line, no_reader):
    Path("script").write_text("# Three days.\nrest 1\nrest 1\nrest 1\n")
    result = sh(f"scarbook {line}", stdout=no_reader)
    assert (result.status, last_ruling(gm)) == (1, 1)
    assert result.err == (
        "Line 2: #1 was stored, but the output can't be written: its reader has gone. "
        "No later line was run.\n"
    )


def test_with_standard_output_closed_nothing_is_done(gm):
    head = gm.head()
    result = sh("scarbook rest 1 >&-")
    assert (result.status, gm.head()) == (1, head)
    assert result.err.startswith("Standard output is closed, so nothing was done.")


@pytest.mark.parametrize("streams", ["<&-", "2>&-", "2>/dev/full"])
def test_the_other_two_streams_are_not_needed(gm, streams):
    result = sh(f"scarbook rest 1 {streams}; scarbook kill nobody {streams}; echo $?")
    assert result.out.splitlines()[-1] == "1"
    assert "Traceback" not in result.out + result.err
    assert last_ruling(gm) == 1


@pytest.mark.parametrize(
    "line",
    [
        "scarbook run /dev/zero",
        "scarbook play </dev/zero",
        "tr '\\0' x </dev/zero | scarbook run - --keep-going",
    ],
)
def test_endless_input_is_refused(gm, line):
    result = sh(f"ulimit -v 2000000; {line}")
    assert result.status == 1
    assert "is over 50 MB, the limit for a script" in result.err
