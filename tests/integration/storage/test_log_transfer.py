import io
import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scarbook.app import Campaign, Refusal
from scarbook.app.games import BUILT_IN
from scarbook.store.log import json_lines, mapper
from support.gm import Gm, scarbook
from support.harm import chained, edit, played, query, rehash, tamper, versions

ENVELOPE = ("version", "topic", "topic_version", "ruling", "session", "recorded_at")


@pytest.fixture
def gm(tmp_path):
    return played(tmp_path / "old" / "test.scarbook")


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    return played(tmp_path_factory.mktemp("log") / "test.scarbook")("export log")


def imported(data):
    """Import into the current folder, and give the new campaign."""
    result = scarbook("import", "log", "-", stdin=data)
    assert result.status == 0, result.err
    return Gm("test.scarbook")


def refusal(data):
    before = set(Path().iterdir())
    result = scarbook("import", "log", "-", stdin=data)
    assert result.status == 1
    assert set(Path().iterdir()) == before
    return result.err


def forged(events):
    """A log of these events, with every hash made to fit."""
    hash = ""
    for event in events:
        state = json.dumps(event["state"], separators=(",", ":"), ensure_ascii=False).encode()
        hash = event["hash"] = chained(hash, [event[key] for key in ENVELOPE], state)
    heading = {"scarbook": "log", "format": 1, "events": len(events), "head": hash}
    return "".join(json.dumps(each, separators=(",", ":")) + "\n" for each in (heading, *events))


def events_of(log):
    return [json.loads(line) for line in log.splitlines()[1:]]


def test_a_log_carries_every_row_and_branch(gm):
    gm("export log --out log.jsonl")
    assert "Imported Test into test.scarbook" in scarbook("import", "log", "log.jsonl").out
    copy = Gm("test.scarbook")
    assert query(copy, "SELECT * FROM events") == query(gm, "SELECT * FROM events")
    for line in ("verify", "status --all", "audit", "branches", "diff main mercy"):
        assert copy.json(line) == gm.json(line)
    assert copy("undo", "status") == gm("undo", "status")


@pytest.mark.parametrize("system", BUILT_IN)
def test_each_games_demo_verifies_and_travels(system):
    gm = Gm("demo.db")
    gm(f"demo --system {system}")
    copy = Gm("copy.db")
    assert copy.attempt("import log -", stdin=gm("export log")).status == 0
    assert copy.json("verify") == gm.json("verify")
    assert copy.json("status --all") == gm.json("status --all")


def test_a_log_is_ascii_and_follows_the_published_recipe(log):
    assert log.isascii()
    assert forged(events_of(log)) == log


def test_stored_bytes_that_are_spelled_unusually_still_travel(gm):
    tamper(gm, edit(2, '"number":', '"number": '))
    rehash(gm)
    assert imported(gm("export log")).head() == gm.head()


def test_import_goes_where_the_variable_says_and_never_overwrites(log, monkeypatch):
    monkeypatch.setenv("SCARBOOK_CAMPAIGN", "mine.scarbook")
    Path("mine.scarbook").write_text("precious")
    assert "mine.scarbook already exists" in refusal(log)
    assert Path("mine.scarbook").read_text() == "precious"


def reworded(log):
    lines = (json.dumps(json.loads(line), ensure_ascii=False) for line in log.splitlines())
    return "\n".join(lines).encode()


@pytest.mark.parametrize(
    "resave",
    [
        lambda log: log.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda log: log.replace("\n", "\r\n").encode("utf-16"),
        lambda log: log.encode("utf-16-be"),
        lambda log: log.encode("utf-32"),
        lambda log: log.replace("\n", "\r").encode("cp1252"),
        lambda log: ("\n" + log.replace("\n", "  \n\n") + "\x1a").encode(),
        reworded,
    ],
    ids=["notepad", "powershell", "no-bom", "utf-32", "cr", "blanks", "reworded"],
)
def test_a_log_survives_being_saved_again(log, resave):
    assert imported(resave(log))("export log") == log


def test_a_log_cut_after_any_line_is_refused_with_its_line(log):
    lines = log.splitlines(keepends=True)
    for kept in range(1, len(lines)):
        assert f"line {kept + 1}: it is cut short" in refusal("".join(lines[:kept]))
    assert f"line {len(lines)}: it is not a whole JSON object" in refusal(log[:-20])


@pytest.mark.parametrize(
    ("line", "old", "new", "cause"),
    [
        (3, "The ford", "The fort", "doesn't match its hash"),
        (3, '"ruling":1', '"ruling":"1"', "field 'ruling' is missing or wrong"),
        (3, '"version":2', '"version":3', "missing or out of place"),
        (3, '"version":2', '"extra":0,"version":2', "field 'extra'"),
        (1, '"format":1', '"format":2,"more":[]', "newer Scarbook wrote it in format 2"),
        (1, '"scarbook"', '"other"', "not the heading"),
    ],
)
def test_an_edited_line_is_refused_with_its_number(log, line, old, new, cause):
    lines = log.splitlines()
    lines[line - 1] = lines[line - 1].replace(old, new, 1)
    message = refusal("\n".join(lines))
    assert f"at line {line}:" in message
    assert cause in message


def test_a_log_must_end_where_its_heading_says(log):
    last = len(log.splitlines())
    assert f"line {last + 1}: it goes on past" in refusal(log + log)
    assert f"line {last}: the heading says" in refusal(log.replace('"head":"', '"head":"0', 1))
    assert "is cut short" in refusal(forged(events_of(log)[:-1]))


@pytest.mark.parametrize(
    ("line", "change"),
    [
        (2, lambda event: event["state"].update(format=2)),
        (2, lambda event: event["state"].update(format=2, novelty=True)),
        (2, lambda event: event["state"].update(system="chess")),
        (3, lambda event: event["state"]["command"].update(version=2)),
        (4, lambda event: event.update(topic_version=2)),
        (4, lambda event: event.update(topic="os.system")),
    ],
)
def test_a_log_from_a_newer_version_is_refused_with_its_line(log, line, change):
    events = events_of(log)
    change(events[line - 2])
    message = refusal(forged(events))
    assert f"at line {line}:" in message
    assert "Upgrade Scarbook" in message


def test_other_files_are_told_apart(gm):
    assert "the file is empty" in refusal(b"")
    assert "a database, not a log" in refusal(Path(gm.location).read_bytes())
    assert "not the heading" in refusal("name,die\nMara,d6\n")
    assert "No such file" in scarbook("import", "log", "missing.jsonl").err


@pytest.mark.parametrize(
    ("system", "column", "shortest"),
    [("chopwood", "armour", "{} 1/6 all(1hit)"), ("underworld", "weapon", "{} 1")],
)
def test_the_densest_roster_would_fit_a_line_at_its_full_size(system, column, shortest):
    """Gear with one-letter names, in an encoding of one byte a letter, grows the most."""
    gear = ";".join(map(shortest.format, "àáâãäåæçèéêëìíîïñòóôõöøùúûü"))
    roster = f"name,{column}\n" + "".join(f'A{n},"{gear}"\n' for n in range(10))
    Path("roster.csv").write_text(roster, "cp1252")
    log = Gm.new("dense.scarbook", system)("import roster roster.csv", "export log")
    line, full_size = max(log.splitlines(), key=len), 10 * 2**20 / len(roster)
    assert len(roster) < len(line) < json_lines.LONGEST_LINE / full_size
    assert line.count("[") + line.count("{") < json_lines.MOST_LISTS_AND_OBJECTS / full_size
    assert line.count(",") < json_lines.MOST_COMMAS / full_size


@pytest.mark.parametrize(
    ("values", "limit"), [("{},", "6,000,000 lists and objects"), ("0,0,0,", "15,000,000 commas")]
)
def test_a_line_of_countless_tiny_values_is_refused_unparsed(log, monkeypatch, values, limit):
    heading = log[: log.index("\n") + 1]
    monkeypatch.setattr(json_lines, "json", None)
    text = heading + '{"version":1,"state":[' + values * 6_000_000 + "{}]}\n"
    with pytest.raises(Refusal, match=f"line 2: it has over {limit}"):
        Campaign.import_log(io.BytesIO(text.encode()), "new.scarbook")


@pytest.mark.parametrize(("limit", "text"), [("LONGEST_LINE", "é"), ("MOST_COMMAS", ",")])
def test_what_is_stored_can_be_imported_again(monkeypatch, limit, text):
    monkeypatch.setattr(mapper, "LARGE_EVENT", 0)
    monkeypatch.setattr(json_lines, limit, 5000)
    gm = Gm.new("large.scarbook")
    assert "too much for one ruling" in gm.refused(f"note {text * 3000}")
    gm(f"note {text * 300}", "export log --out large.jsonl")
    assert Gm("again.scarbook").json("import log large.jsonl")["head"] == gm.head()


@pytest.mark.parametrize(
    "state", ["[" * 100_000, '{"a":' * 900 + "1" + "}" * 900, '"\\ud800"', '{"a":"\\ud800"}']
)
def test_a_state_that_is_too_deep_or_is_not_text_is_refused(log, state):
    heading, first = log.splitlines()[:2]
    line = json.dumps(json.loads(first) | {"state": None}).replace(
        '"state": null', f'"state":{state}'
    )
    assert "line 2: it is not a whole JSON object" in refusal(f"{heading}\n{line}\n")


def test_an_endless_line_is_refused_at_the_limit(log):
    class Endless(io.RawIOBase):
        served = 0

        def readable(self):
            return True

        def readinto(self, buffer):
            data = b"x" * len(buffer) if self.served else log[: log.index("\n") + 1].encode()
            buffer[: len(data)] = data
            self.served += len(data)
            return len(data)

    stream = Endless()
    with pytest.raises(Refusal, match="line 2: it is over 256 MB"):
        Campaign.import_log(stream, "new.scarbook")
    assert stream.served < json_lines.LONGEST_LINE + 2**20


def whole_or_nothing(data):
    """Import anything. Gives the head of the campaign, which must verify, or None if refused."""
    head = None
    with suppress(Refusal), Campaign.import_log(io.BytesIO(data), "new.scarbook") as campaign:
        verdict = campaign.verify()
        assert verdict.ok, verdict
        head = verdict.head
    if head:
        Path("new.scarbook").unlink()
    assert not list(Path().iterdir())
    return head


@given(data=st.binary() | st.text().map(str.encode), after_heading=st.booleans())
def test_arbitrary_input_is_refused_cleanly(log, data, after_heading):
    heading = log[: log.index("\n") + 1].encode() if after_heading else b""
    assert whole_or_nothing(heading + data) is None


@given(choose=st.data())
def test_a_mutated_log_is_refused_or_is_the_same_campaign(log, choose):
    lines = log.encode().splitlines(keepends=True)
    line = choose.draw(st.integers(0, len(lines) - 1))
    at = choose.draw(st.integers(0, len(lines[line])))
    put = choose.draw(st.binary(max_size=3) | st.sampled_from([b" ", b"\\ud800", b"[" * 9999]))
    lines[line] = lines[line][:at] + put + lines[line][at + choose.draw(st.integers(0, 3)) :]
    assert whole_or_nothing(b"".join(lines)) in (None, events_of(log)[-1]["hash"])


@settings(max_examples=60)
@given(choose=st.data())
def test_a_forgery_with_true_hashes_is_refused_or_is_a_sound_campaign(log, choose):
    events = events_of(log)
    state = choose.draw(st.sampled_from(events))["state"]
    odd = st.sampled_from([None, -1, 0, 1, 2, 7, 2**70, "", "c2.1", "\0", [], {}, True])
    state[choose.draw(st.sampled_from([*state, "extra"]))] = choose.draw(odd)
    assert whole_or_nothing(forged(events).encode()) in (None, events[-1]["hash"])


def test_a_backup_is_the_same_campaign(gm):
    reply = gm.json("backup copy.scarbook")
    copy = Gm("copy.scarbook")
    assert reply == {"path": "copy.scarbook", "events": len(versions(gm)), "head": gm.head()}
    assert copy("export log") == gm("export log")
    assert copy.json("status --all") == gm.json("status --all")
    assert query(copy, "PRAGMA journal_mode") == [("wal",)]


def test_a_backup_never_overwrites(gm):
    Path("copy.scarbook").write_text("precious")
    Path("link").symlink_to("nowhere")
    for path in ("copy.scarbook", gm.location, "link"):
        assert "already exists" in gm.refused(f'backup "{path}"')
    assert Path("copy.scarbook").read_text() == "precious"


def test_a_backup_into_a_folder_is_named_after_the_campaign(gm):
    path = Path(gm.json("backup shelf/")["path"])
    assert list(Path("shelf").glob("test-2*.scarbook")) == [path]


def test_a_backup_is_of_one_moment_and_holds_up_no_ruling(gm):
    before, made = gm.head(), []
    with gm.open() as campaign:
        verdict = campaign.backup("copy.scarbook", progress=lambda *_: made.append(gm("rest 1")))
    assert made
    assert verdict.head == Gm("copy.scarbook").head() == before != gm.head()


def test_a_backup_that_does_not_read_back_is_not_kept(gm):
    harmed = []

    def failing_disk(done, total):
        if done >= total * 2 // 3 and not harmed:
            (draft,) = Path().glob(".*-draft")
            harmed.append(draft.write_bytes(draft.read_bytes().replace(b"The ford", b"The fort")))

    with gm.open() as campaign, pytest.raises(Refusal, match="did not read back"):
        campaign.backup("copy.scarbook", progress=failing_disk)
    assert [path.name for path in Path().iterdir()] == ["old"]


def test_a_damaged_log_is_not_backed_up_as_if_it_were_sound(gm):
    tamper(gm, edit(2, "The ford", "The fort"))
    assert "damaged at event 2" in gm.refused("backup copy.scarbook")
    assert [path.name for path in Path().iterdir()] == ["old"]
