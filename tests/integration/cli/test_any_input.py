"""Whatever is typed or imported ends in a result, or in a refusal that changes nothing."""

import shutil
from contextlib import closing, contextmanager
from io import BytesIO, StringIO, TextIOWrapper
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scarbook.app import Campaign
from scarbook.cli.output.console import Console
from scarbook.cli.prompt.present import Present
from scarbook.cli.running.shell import Shell
from scarbook.grammar.words import split_line
from support.games import terminal_catalogue
from support.garbling import AWKWARD, garbled, noise
from support.gm import DATA, Gm

pytestmark = pytest.mark.slow

SET_UP = {
    "chopwood": (
        "session start",
        "add Mara --pc",
        "add Jo",
        "add Thug --count 3",
        'wear mara "Vest: 2 in 6 for torso (1 of 2 hits)"',
        "fight Docks mara jo vs thug1-3",
        "hit mara arms",
    ),
    "underworld": (
        "session start",
        "add Ash --pc --attack 4",
        "add Mara",
        "add King",
        "arm ash Knife 2",
        "fight Platform ash vs king --abstract",
        "advantage ash Greater",
    ),
}
# These never return, or make files wherever their words say.
LEFT_OUT = ("bot", "open", "serve", "play", "demo", "init", "backup", "export", "import")
ROSTERS = [path.read_bytes() for path in sorted((DATA / "rosters").iterdir())] + [
    b"name,attack,defence,weapon,armour\nAsh,4,2,Cosh 2 non-lethal,Coat: 1 coin\n",
    b"Ash (PC), attack 4\nWeapons:\n- Knife: 2 coins\nArmour: Coat: 1 coin\n",
]


@pytest.fixture(scope="module", params=SET_UP)
def start(request, tmp_path_factory):
    gm = Gm.new(tmp_path_factory.mktemp("any") / "start.scarbook", request.param)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SCARBOOK_GM", "GM")
        gm(*SET_UP[request.param])
    return gm.location, request.param


@contextmanager
def shell_at(location):
    """One shell for all of a test's examples, on a copy of the campaign."""
    console = Console(TextIOWrapper(BytesIO()), StringIO(), StringIO())
    with closing(Shell(console)) as shell:
        shell.use(Campaign.open(shutil.copy(location, "copy.scarbook")))
        yield shell
    assert Gm("copy.scarbook").json("verify")["ok"]


def head(shell):
    with shell.campaign.read() as reader:
        return reader.head


def ends_cleanly(shell, words):
    """Gives whether it succeeded. A ruling is undone, so the next starts from the same state."""
    before = head(shell)
    outcome = shell.execute(words)
    if outcome.status:
        assert outcome.status in (1, 2), words
        assert head(shell) == before, words
    elif head(shell) != before:
        shell.execute(["redo"] if words[0] == "undo" else ["undo"])
    return not outcome.status


def examples(system):
    """Every command's own example, so that a new command is covered without a line here."""
    specs = terminal_catalogue(system).verbs.values()
    lines = [spec.example for spec in specs if not spec.name.startswith(LEFT_OUT)]
    return [line.replace("41", "7") for line in lines if "--out" not in line]


def test_each_awkward_word_in_each_place_of_each_command_ends_cleanly(start):
    location, system = start
    worst = ("", "-1", "9" * 19, "9" * 5000, "a\0b", "a\udcffb")
    with shell_at(location) as shell:
        for words in map(split_line, examples(system)):
            for place in range(1, len(words)):
                for word in worst:
                    ends_cleanly(shell, [*words[:place], word, *words[place + 1 :]])


def test_each_awkward_value_of_each_option_ends_cleanly(start):
    location, tried = start[0], set()
    with shell_at(location) as shell:
        for spec in shell.catalogue.verbs.values():
            name, words = spec.name.split(), split_line(spec.example.replace("41", "7"))
            words = words[: words.index("--out")] if "--out" in words else words
            options = (p.flags[0] for p in spec.all_params if p.is_option and p.flags)
            for option in () if spec.wants_shell else options:
                tried.add(f"{spec.name} {option}")
                for value in ("", "-1", "9" * 19, "a\0b", "a\udcffb") * (option != "--out"):
                    ends_cleanly(shell, [*words, option, value])
                    ends_cleanly(shell, [*name, option, value])
    assert {"session start --date", "session end --note", "log --last"} <= tried


def test_a_garbled_command_ends_cleanly_and_can_be_completed(start):
    location, system = start
    done = []

    @settings(max_examples=250)
    @given(garbled(examples(system), split=split_line, join=list) | st.lists(noise, max_size=4))
    def check(words):
        if words and not words[0].lower().startswith(LEFT_OUT):
            done.append(ends_cleanly(shell, words))
            Present(shell).choices(words[:-1], words[-1], files=False)

    with shell_at(location) as shell:
        check()
    assert set(done) == {True, False}


def test_a_script_of_any_bytes_ends_cleanly(start):
    location, system = start
    script = "\n".join(SET_UP[system][-3:])
    encoded = [script.encode(encoding) for encoding in ("utf-8", "utf-16")]

    @settings(max_examples=100)
    @given(st.binary(max_size=60) | garbled_bytes(encoded))
    def check(data):
        Path("script.txt").write_bytes(data)
        assert shell.execute(["run", "script.txt", "--keep-going"]).status in (0, 1)

    with shell_at(location) as shell:
        check()


def test_a_roster_of_any_bytes_ends_cleanly(start):
    done = []

    @settings(max_examples=150)
    @given(
        st.binary(max_size=60) | garbled_bytes(ROSTERS),
        st.sampled_from(["party", "party", "party.csv", "party.toml"]),
    )
    def check(data, name):
        Path(name).write_bytes(data)
        done.append(ends_cleanly(shell, ["import", "roster", name]))

    with shell_at(start[0]) as shell:
        check()
    assert set(done) == {True, False}


def garbled_bytes(samples):
    awkward = [word.encode(errors="surrogatepass") for word in AWKWARD]
    return garbled(
        samples,
        split=lambda data: [bytes([byte]) for byte in data],
        join=b"".join,
        noise=st.sampled_from(awkward) | st.binary(max_size=4),
    )
