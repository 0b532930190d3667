"""Rosters, scripts and logs become text in one way."""

from pathlib import Path

import pytest

from support.gm import Gm

NAMES = ["Łucja Żółć", "Paweł Śliwiński", "Małgorzata Dąbrowska"]
FILES = {
    "import roster": "name\n" + "".join(f"{name}\n" for name in NAMES),
    "run": "".join(f'add "{name}"\n' for name in NAMES),
}
each_command = pytest.mark.parametrize("command", FILES)


def names(gm):
    return [each["name"] for each in gm.json("status")["combatants"]]


@each_command
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_unicode_is_read_without_a_word(gm, command, encoding):
    Path("file").write_text(FILES[command], encoding)
    assert gm.attempt(f"{command} file").err == ""
    assert names(gm) == NAMES


@each_command
def test_a_guess_is_named_with_what_it_made_of_the_names(gm, command):
    Path("file").write_text(FILES[command], "cp1250")
    said = gm.attempt(f"{command} file").err
    assert "file is not Unicode, and was read as" in said
    assert "--encoding" in said
    assert all(word in said for name in names(gm) for word in name.split())


@each_command
@pytest.mark.parametrize("encoding", ["cp1250", "iso-8859-2", "cp852"])
def test_a_named_encoding_is_used(gm, command, encoding):
    data = FILES[command].encode(encoding)
    assert gm.attempt(f"{command} - --encoding {encoding}", stdin=data).err == ""
    assert names(gm) == NAMES


@each_command
def test_an_encoding_that_is_wrong_or_unknown_is_refused(gm, command):
    Path("file").write_text(FILES[command], "cp1250")
    for wrong in ("utf-8", "utf-16"):
        assert "is not text that Scarbook can read" in gm.refused(
            f"{command} file --encoding {wrong}"
        )
    for unknown in ("klingon", "base64"):
        assert "There is no encoding" in gm.refused(f"{command} file --encoding {unknown}")


def test_a_log_takes_an_encoding_too(gm):
    gm("add Mara")
    Path("log").write_text(gm("export log"), "cp500")
    Gm("copy")("import log log --encoding cp500")
    assert Gm("copy").head() == gm.head()
