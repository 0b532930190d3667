"""Two campaigns that differ only in their secrets look the same to players."""

import re

from scarbook.documents.chronicle.site import site_of

READINGS = (
    *("status --all", "status --at 6", "log", "injuries --all", "armour --all", "stats", "fights"),
    *("why mara", "why thug", "replay alley", "recap", "recap --format html", "export rolls"),
    *("export roster", "export sheets --all"),
    *("search rider", "search someone", "search zarquon", "search xerx", "search belgrave"),
    *("stats --records", "status --session 1", "recap --who mara", "fights --who mara"),
)


def campaign_with(begin, game, value, villain, spy):
    play, stat = begin(), f"--{game.stat} {value}"
    play("session start --date 2026-01-01", "add Mara --pc", f"add Thug {stat}")
    play(f"add {villain} --alias Rider", f"add {spy} --hidden {stat}")
    play(f"fight Alley mara vs thug {villain} {spy}", f"edit {villain} {stat}")
    play(f"add Ghoul --template {stat}", "add Ghoul --like ghoul --count 2 --met")
    play(*(game.wound.format("mara", who) for who in ("thug", villain, spy)))
    play(game.wound.format(spy, "mara"), f"heal {villain}", f"note {villain} bows to {spy}.")
    return play


def readings(play, flags):
    told = (f"{play(f'{line} {flags}')}\n{play.json(f'{line} {flags}')}" for line in READINGS)
    return [re.sub(r"[0-9a-f]{64}|\d{4}-\d\d-\d\d[T ][\d:]+|cursor\W+\d+", "", e) for e in told]


def test_nothing_that_players_read_depends_on_a_secret(begin, game):
    secrets = zip(game.values, ("Zarquon", "Belgrave"), ("Xerxes", "Yorick"), strict=True)
    one, other = (campaign_with(begin, game, *each) for each in secrets)
    assert one("status") != other("status")
    seen = readings(one, "--players")
    assert seen == readings(other, "--players")
    assert "Rider" in seen[0]
    assert not re.search("zarquon|xerxes", "".join(seen), re.IGNORECASE)


def test_the_chronicle_is_the_same_but_for_the_head_hash(begin, game):
    secrets = zip(game.values, ("Zarquon", "Belgrave"), ("Xerxes", "Yorick"), strict=True)
    twins = [campaign_with(begin, game, *each).campaign for each in secrets]

    def files(campaign, **whose):
        head = campaign.verify().head.encode()
        return {name: e.replace(head, b"") for name, e in site_of(campaign, **whose).items()}

    one, other = map(files, twins)
    assert one == other
    assert b"Rider" in one["words.js"]
    assert not re.search(b"zarquon|xerxes", b"".join(one.values()), re.IGNORECASE)
    assert b"Zarquon" in files(twins[0], secrets=True)["words.js"]
