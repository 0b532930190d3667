import json
import shutil
import stat
import sys
from pathlib import Path

import pytest

from support.gm import Gm

pytest.importorskip("pty", reason="Pseudo-terminals are POSIX's.")
from support.terminal import BACKSPACE, CTRL_C, CTRL_D, CTRL_U, ENTER, SCARBOOK, TAB, UP, Terminal

pytestmark = pytest.mark.slow


@pytest.fixture
def start(tmp_path):
    home, started = tmp_path / "home", []
    home.mkdir()

    def start(*command, **environment):
        environment |= {"HOME": str(home), "XDG_CONFIG_HOME": str(home)}
        started.append(Terminal(*command, **environment))
        return started[-1]

    yield start
    for terminal in started:
        terminal.close()


@pytest.fixture
def play(start):
    def play(gm, *options):
        terminal = start(SCARBOOK, "-c", gm.location, "play", *options)
        terminal.type("", line=">")
        return terminal

    return play


@pytest.fixture
def party(gm):
    gm("add Mara --pc --die d6", 'add "Old Tom"', 'wear mara "Vest: 3 in 6 for torso (2 hits)"')
    return gm


def test_a_duel_is_completed_with_tab_and_its_dice_are_asked_for_one_by_one(party, play):
    prompt = play(party)
    prompt.type(f"dice ph{TAB}", line="> dice physical")
    prompt.type(ENTER, shows="| dice physical", line=">")
    prompt.type(f"d ma{TAB}", line="> d mara")
    prompt.type(f"legs,to{TAB}", line="> d mara legs,old-tom")
    prompt.type(f"t{TAB}", line="> d mara legs,old-tom torso")
    prompt.type(ENTER, line="  Mara's Fight Die? (d6)")
    prompt.type(f"7{ENTER}", shows="a d6 has no 7", line="  Mara's Fight Die? (d6)")
    prompt.type(f"1{ENTER}", line="  Old Tom's Fight Die? (d4)")
    prompt.type(f"4{ENTER}", line="  Mara's torso save, 3 or under? (d6, against Old Tom)")
    prompt.type(f"6{ENTER}", shows="Mara's Death Instinct")
    prompt.type(ENTER, shows="1 against 1 | #4", line=">")
    prompt.type(f"quit{ENTER}")

    assert prompt.ends() == 0
    duel = party.json("log --last 1")["rulings"][0]
    assert duel["typed"] == "duel mara legs,old-tom torso"
    assert [(roll["result"], roll["source"]) for roll in duel["rolls"][:3]] == [
        (4, "typed"),
        (1, "typed"),
        (6, "typed"),
    ]
    assert duel["rolls"][3]["source"] == "rolled"


def test_ctrl_c_abandons_a_ruling_and_holds_up_no_other_terminal(party, play):
    prompt = play(party, "--dice", "physical")
    prompt.type(f"duel mara legs, tom legs{ENTER}", line="  Mara's Fight Die? (d6)")
    prompt.type(f"5{ENTER}", line="  Old Tom's Fight Die? (d4)")
    party("note Written while the other GM looks for a die.")
    head = party.head()
    prompt.type(CTRL_C, shows="Abandoned. Nothing was stored.", line=">")
    prompt.type("half a line", line="> half a line")
    prompt.type(CTRL_C, line=">")
    prompt.type(CTRL_D)

    assert prompt.ends() == 0
    assert party.head() == head


def test_a_mistyped_line_comes_back_with_the_cursor_at_the_mistake(party, play):
    prompt = play(party)
    typo = "hit mara lgs no-save"
    prompt.type(typo + ENTER, shows="Did you mean legs?", line=f"> {typo}")
    prompt.type(f"{BACKSPACE * 2}egs{ENTER}", shows="#4 ", line=">")
    prompt.type(f"hit nobody legs{ENTER}", shows="No one is called", line="> hit nobody legs")
    prompt.type(CTRL_U, line=">")
    prompt.type(f"redo{ENTER}", shows="to redo", line=">")

    assert party.who("mara")["parts"]["legs"] == 1


def test_a_bare_amend_offers_the_old_command_and_its_conflicts_are_gone_through(party, play):
    party("hit tom legs", "hit tom arms")
    prompt = play(party)
    prompt.type(f"amend 4{ENTER}", line="> amend 4 hit tom legs")
    prompt.type(f"{BACKSPACE * 12}kill tom{ENTER}", shows="Accept the mend [Enter]")
    prompt.type(f"h mara arms{ENTER}", shows="Store this?")
    assert party.who("tom")["alive"]
    prompt.type(f"y{ENTER}", shows="Amended #4.", line=">")
    assert not party.who("tom")["alive"]
    assert party.json("log --last 1")["rulings"][0]["typed"] == "hit mara arms"


def test_a_whatif_is_marked_and_is_offered_again_after_a_crash(party, play):
    prompt = play(party)
    prompt.type(f"whatif{ENTER}", shows="WHAT-IF: only you see this.", line=">")
    prompt.type(f"kill tom{ENTER}", shows="Old Tom dies", line=">")
    prompt.close()
    assert party.who("tom")["alive"]

    prompt = play(party)
    prompt.type("", shows="A what-if was left open.")
    prompt.type(f"keep{ENTER}", shows="You are back in the real campaign.", line=">")
    assert not party.who("tom")["alive"]


def test_the_status_line_follows_another_terminal_while_a_line_is_half_typed(party, play):
    prompt = play(party)
    prompt.type("hit ", line="> hit")
    party("fight Docks mara vs tom", "hit tom head no-save", "add Zed")
    prompt.until(lambda: "One wound from death: Old Tom (head)" in prompt.text)
    prompt.type(f"z{TAB}", shows="Docks: 1 against 1 | #6", line="> hit zed")
    assert "From another terminal (GM):\n#6  Zed is added" in prompt.text

    party("undo --steps 2")
    prompt.until(lambda: "| #4 " in prompt.text and "One wound" not in prompt.text)


def test_pasted_lines_run_in_turn_and_wait_at_a_refused_one(party, play):
    prompt = play(party)
    pasted = "\x1b[200~add Jo\nkill nobody\nadd Vic\x1b[201~"
    prompt.type(pasted + ENTER, shows="No one is called", line="> kill nobody")
    assert party.json("status")["ruling"] == 4
    prompt.type(f"{BACKSPACE * 6}jo{ENTER}", shows="#6  Vic is added", line=">")


def test_history_outlives_the_prompt_and_only_its_user_can_read_it(party, play, tmp_path):
    prompt = play(party)
    prompt.type(f"note --secret The butler did it{ENTER}", shows="#4 ", line=">")
    prompt.type(CTRL_D)
    prompt.ends()
    play(party).type(UP, line="> note --secret The butler did it")

    [kept] = (path for path in (tmp_path / "home").rglob("*") if path.is_file())
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600
    beside = {path.name for path in tmp_path.iterdir() if not path.name.startswith("test.scarbook")}
    assert beside == {"home"}


def test_coins_are_asked_for_as_counts_or_as_faces(tmp_path, play):
    gm = Gm.new(tmp_path / "under.scarbook", "underworld")
    gm("add Ash --pc --attack 3", "add King", "arm ash Knife 2", "arm ash Cosh 1 --non-lethal")
    prompt = play(gm, "--dice", "physical")
    prompt.type(f"a ash king with kn{TAB}", line="> a ash king with knife")
    prompt.type(ENTER, shows="(heads of 3 coins)")
    prompt.type(f"hTh{ENTER}", shows="(H or T)")
    prompt.type(f"t{ENTER}", shows="(heads of 4 coins)")
    prompt.type(f"2{ENTER}", shows="One wound from death: King (Serious)", line=">")

    assert gm.who("king")["lethal"] == {"light": 0, "serious": 1}


def test_json_goes_to_standard_output_while_the_prompt_keeps_the_terminal(party, start):
    prompt = start("sh", "-c", f'"{SCARBOOK}" play --json > out.jsonl')
    prompt.type("", line=">")
    prompt.type(f"add Jo{ENTER}", shows="| #4 ", line=">")

    assert json.loads(Path("out.jsonl").read_text())["ruling"] == 4


@pytest.mark.skipif(not shutil.which("bash"), reason="It needs bash.")
def test_bash_completes_commands_names_and_parts(party, start):
    path = f"{Path(sys.executable).parent}:/usr/bin:/bin"
    bash = start("bash", "--norc", "--noprofile", PS1="$ ", PATH=path)
    bash.type("", line="$")
    script = 'eval "$(_SCARBOOK_COMPLETE=source_bash scarbook)"; echo $((6 * 7))'
    bash.type(script + ENTER, shows="\n42\n", line="$")
    bash.type(f"scarbook hi{TAB}", line="$ scarbook hit")
    bash.type(f"ol{TAB}", line="$ scarbook hit old-tom")
    bash.type(f"le{TAB}", line="$ scarbook hit old-tom legs")
    bash.type(ENTER, shows="#4 ", line="$")

    assert party.who("tom")["parts"]["legs"] == 1


def test_a_file_that_is_replaced_is_told_of_above_the_line_being_typed(party, play):
    older = shutil.copy(party.location, "older")
    party("add Jo")
    prompt = play(party)
    prompt.type("note Half", line="> note Half")
    Path(older).replace(party.location)
    prompt.type("", shows="has been replaced", line="> note Half")
    prompt.type(ENTER, shows="#4  ", line=">")


@pytest.mark.parametrize(
    ("answer", "told", "last"), [("n", "Nothing was restored.", 4), ("y", "is kept as", 3)]
)
def test_a_restore_is_confirmed_first(party, start, answer, told, last):
    party("backup backup", "add Jo")
    terminal = start(SCARBOOK, "restore", "backup")
    terminal.type("", line="Set test.scarbook aside, and restore the backup? [y/N]")
    terminal.type(f"{answer}{ENTER}", shows=told)
    assert party.json("status")["ruling"] == last
