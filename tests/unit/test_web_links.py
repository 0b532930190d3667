"""The tokens in the links."""

import os

import pytest

from scarbook.web.server.tokens import remembered_tokens


@pytest.fixture(autouse=True)
def state(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    return tmp_path / "state" / "scarbook" / "links"


def test_tokens_belong_to_one_campaign_and_last_until_renewed(tmp_path):
    first = remembered_tokens("a.scarbook")

    assert first.gm != first.players
    assert remembered_tokens(str(tmp_path / "a.scarbook")) == first
    assert remembered_tokens("b.scarbook") != first
    renewed = remembered_tokens("a.scarbook", renew=True)
    assert not {renewed.gm, renewed.players} & {first.gm, first.players}
    assert remembered_tokens("a.scarbook") == renewed


@pytest.mark.skipif(os.name != "posix", reason="Windows has no file modes.")
def test_tokens_are_kept_from_other_users(state):
    remembered_tokens("a.scarbook")
    assert [each.stat().st_mode & 0o777 for each in state.iterdir()] == [0o600]


@pytest.mark.parametrize("damage", [b"", b"\n\n", b"a\nb\n", b"\xff\xfe", (b"a" * 32 + b"\n") * 2])
def test_damaged_tokens_are_replaced_and_never_weak(state, damage):
    remembered_tokens("a.scarbook")
    next(state.iterdir()).write_bytes(damage)

    tokens = remembered_tokens("a.scarbook")

    assert len(tokens.gm) == len(tokens.players) == 32
    assert tokens.gm != tokens.players
