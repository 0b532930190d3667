"""Two GMs run one game at random, and prepare quite different things. Players can't tell which."""

import re
from random import Random

import pytest

from scarbook.app import Refusal, as_json
from scarbook.cli import do
from scarbook.documents.chronicle.site import site_of
from support import chopwood_play, underworld_play
from support.gm import Gm

PLAY = {"chopwood": chopwood_play, "underworld": underworld_play}
OWN = {
    "chopwood": ("hit {a} legs", "hit {a} arms by {b}", "wear {a} Loot: 2 in 6 for head (2 hits)"),
    "underworld": ("hit {a} light", "hit {a} serious by {b}", "arm {a} Loot 2"),
}
PREPARING = (
    *("add {new}", "add {new} --count 2", "add {new} --hidden", "add {new} --alias Wraith"),
    *("add {new} --like {a}", "add {new} --template", "rename {a} {new}", "edit {a} --hidden"),
    *("tag {a} lurking --days 2", "detail {a} hoard Gold --shown", "give {a} loot {b}", "kill {a}"),
    *("heal {a} --scar Burnt", "retire {a}", "roll d6 --who {a}", "roll d6 --secret"),
    *("injure {a} Curse --heals d6 --scar Pale --minus 1", "heal {a} --in 2"),
    *("injure @c1.1 {new} --secret --heals d6 --scar Pale", "injure @c2.1 {new} --secret"),
    *("note A plot. --secret", "prepare {new} {a}, 1d4 {b}", "prepare {new} @c1.1, 3 {a}"),
)
STAGING = ("edit {} --hidden", "edit {} --no-hidden", "edit {} --alias Masked", "reveal {}")
READINGS = ("status --all", "log", "injuries --all", "armour --all", "fights", "stats")
READINGS += (
    "orders",
    "help",
    "recap --all",
    "recap --short",
    "export sheets --all",
    "export rolls",
    *("stats --records", "recap --who @c1.1", "fights --who @c1.1", "status --session 1"),
    *("search mask", "search someone", "search zq", "search pale", "search day", "search a"),
)
BACKSTAGE = re.compile("Zq", re.IGNORECASE)


def attempt(campaign, line):
    try:
        return do(campaign, line).data
    except Refusal:
        return None


def prepare(campaign, rng):
    """Make exactly one ruling, about people whom no one will ever meet, or a secret."""
    names = [e.name for e in campaign.status().combatants if BACKSTAGE.match(e.name)] or ["Zq"]
    while True:
        a, b = (f'"{name}"' for name in rng.choices(names, k=2))
        new = f"Zq{''.join(rng.choices('bcdfg', k=6))}"
        line = rng.choice([*PREPARING, *OWN[campaign.system] * 2])
        if made := attempt(campaign, f"{line.format(a=a, b=b, new=new)} --note {new}"):
            return made["ruling"]


def public_line(campaign, rng, prepared):
    status = as_json(campaign.status(all=True))
    cast = status["combatants"] = [e for e in status["combatants"] if "Zq" not in e["name"]]
    if (chance := rng.random()) < 0.12:
        return rng.choice(STAGING).format(
            f'"{rng.choice([e for e in cast if not e["pc"]])["name"]}"'
        )
    if chance < 0.15:
        return "undo"
    if chance < 0.19:
        first = len(PLAY[campaign.system].SETUP) + 2  # After the start of the game session.
        recent = range(max(first, status["ruling"] - 12), status["ruling"])
        public = [n for n in recent if n not in prepared]
        return f"strike --yes --mend {rng.choice(public or [0])}"
    if chance < 0.27:
        who, target = (f'"{each["name"]}"' for each in rng.choices(cast, k=2))
        plays = {"chopwood": "round --orders", "underworld": f"attack {who} --orders"}
        declares = [f"declare {who} {target}"] * 3 + [f"declare {who} --roll"]
        return rng.choice([*declares, plays[campaign.system]])
    return PLAY[campaign.system].random_line(rng, status)


def seen(campaign):
    mara = campaign.acting_as(player="@c1.1")
    answers = [repr(do(mara, line)) for line in READINGS]
    answers += [repr([as_json(each) | {"cursor": 0} for each in mara.changes()])]
    answers += [repr(dict(site_of(campaign)))]
    return [re.sub(r"[0-9a-f]{64}|\d{4}-\d\d-\d\d[T ][\d:]+Z?", "", each) for each in answers]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("system", PLAY)
def test_players_cannot_tell_what_was_prepared(tmp_path, system, seed):
    rng, own, prepared = Random(seed), [Random(f"{seed} {n}") for n in range(2)], set()
    gms = [Gm.new(tmp_path / f"{n}.scarbook", system, seed) for n in range(2)]
    with gms[0].open() as one, gms[1].open() as other:
        for line in (*PLAY[system].SETUP, "session start --date 2026-01-01"):
            do(one, line), do(other, line)
        for step in range(1, 151):
            if rng.random() < 0.3:
                prepared |= {prepare(one, own[0]), prepare(other, own[1])}
            else:
                line = public_line(one, rng, prepared)
                assert (attempt(one, line) is None) == (attempt(other, line) is None), line
            if step % 50 == 0:
                for reading, first, second in zip(
                    [*READINGS, "changes", "chronicle"], seen(one), seen(other), strict=True
                ):
                    assert first == second, reading
                    assert not BACKSTAGE.search(first), reading
        assert do(one, "log").lines != do(other, "log").lines
        assert len(do(one, "log --players").data["rulings"]) > 20
