"""The tokens in the links."""

import hashlib
import os
from pathlib import Path

import pytest

from scarbook.web.console.links import GMS_VIEW, HOST, VIEWS, Holder, Links
from support.gm import Gm

MARA = Holder("player", "c1.1")


@pytest.fixture(autouse=True)
def state(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    return tmp_path / "state" / "scarbook" / "links"


def links_of(gm, renew=None):
    with gm.open() as campaign:
        return Links.remembered(campaign, renew)


def tokens(gm, renew=None, holders=(*VIEWS, HOST, MARA)):
    return list(map(links_of(gm, renew).token, holders))


def test_tokens_belong_to_one_campaign_and_last_until_renewed(gm):
    first = tokens(gm)

    assert len(set(first)) == 4
    assert tokens(Gm(Path(gm.location).name)) == first
    assert not set(tokens(Gm.new("b.scarbook"))) & set(first)
    renewed = tokens(gm, "all")
    assert not set(renewed) & set(first)
    assert tokens(gm) == renewed


def test_the_table_views_can_be_renewed_alone_even_while_a_console_is_open(gm):
    first, console = tokens(gm), links_of(gm)

    renewed = tokens(gm, "views")
    console.token(Holder("gm", "Ann"))

    assert not set(renewed[:2]) & set(first)
    assert renewed[2:] == first[2:]
    assert tokens(gm) == renewed


def test_the_table_views_are_no_ones_own(gm):
    links = links_of(gm)
    assert [links.holder(links.token(each)) for each in (*VIEWS, HOST)] == [None, None, HOST]
    assert links.gms() == [HOST]


@pytest.mark.skipif(os.name != "posix", reason="Windows has no file modes.")
def test_tokens_are_in_one_file_and_kept_from_other_users(gm, state):
    tokens(gm)
    assert [each.stat().st_mode & 0o777 for each in state.iterdir()] == [0o600]


@pytest.mark.parametrize("damage", [b"", b"\n\n", b"\xff\xfe", b'{"a": ["view", "gm"]}'])
def test_damaged_tokens_are_replaced_and_never_weak(gm, state, damage):
    tokens(gm)
    next(state.iterdir()).write_bytes(damage)

    assert list(map(len, set(tokens(gm)))) == [32] * 4


def as_an_old_release_kept_them(gm, state, text):
    state.mkdir(parents=True)
    (state / hashlib.sha256(gm.location.encode()).hexdigest()[:32]).write_bytes(text)


def test_the_links_that_an_old_release_gave_out_still_work(gm, state):
    as_an_old_release_kept_them(gm, state, b"a1" * 16 + b"\n" + b"b2" * 16 + b"\n")

    for _ in range(2):
        assert tokens(gm, holders=VIEWS) == ["a1" * 16, "b2" * 16]
    assert len(list(state.iterdir())) == 1


@pytest.mark.parametrize("damage", [b"", b"a\nb\n", b"\xff\xfe", (b"a" * 32 + b"\n") * 2])
def test_an_old_releases_damaged_tokens_are_never_weak_or_shared(gm, state, damage):
    as_an_old_release_kept_them(gm, state, damage)

    assert list(map(len, set(tokens(gm, holders=VIEWS)))) == [32, 32]
    assert links_of(gm).token(GMS_VIEW) != "a" * 32
