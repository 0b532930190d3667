"""A program's subclasses of the public commands."""

from typing import ClassVar

import pytest

from scarbook.app import Command, Refusal
from scarbook.app.commands import Note, Rest
from scarbook.domain.decider.events import Event
from support.gm import Gm
from support.harm import edit, rehash, tamper


@pytest.fixture
def strangers():
    class Whisper(Note):
        topic: ClassVar[str] = "bot.whisper"

    class Signed(Note):
        author: str = "A bot"

    class Later(Note):
        version: ClassVar[int] = Note.version + 1

    class Hummed(Event):
        topic: ClassVar[str] = "bot.hummed"

    class Hum(Note):
        def decide(self, draft):
            draft.emit(Hummed())

    return [*(cls(text="Psst") for cls in (Whisper, Signed, Later, Hum)), Command(), "rest 1"]


def test_a_message_of_no_installed_game_is_never_stored(gm, strangers):
    gm("rest 1")
    head = gm.head()
    with gm.open() as campaign:
        for command in strangers:
            with pytest.raises(Refusal, match="belongs to no installed game"):
                campaign.rule(command)
            with pytest.raises(Refusal, match="belongs to no installed game"):
                campaign.amend(1, command)
    assert gm.head() == head


def test_a_subclass_that_only_adds_methods_is_its_parent(gm):
    class Week(Rest):
        @classmethod
        def one(cls):
            return cls(days=7)

    with gm.open() as campaign:
        campaign.rule(Week.one())
        assert campaign.verify().ok
    assert gm.json("status")["day"] == 7


def test_a_campaign_that_holds_such_a_command_can_be_verified_and_copied(gm):
    gm("note Psst", "rest 1")
    tamper(gm, edit(2, Note.topic, "bot.whisper"))
    rehash(gm)
    assert "bot.whisper" in gm("export log")
    gm("verify", "backup copy.scarbook", "export log --out log.jsonl")
    Gm("imported.scarbook")("import log log.jsonl")
    assert Gm("copy.scarbook").head() == Gm("imported.scarbook").head() == gm.head()
    assert "Psst" not in gm("strike --yes 1", "log")
