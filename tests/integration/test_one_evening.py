"""One evening leaves the same log, whichever front end it comes through."""

import json
from typing import NamedTuple

import pytest

from scarbook.cli import do
from support.console import Opened
from support.gm import Gm


class Step(NamedTuple):
    """A line, and the tap that means the same: its verb is the line's first word or two."""

    line: str
    fields: dict
    player: str | None = None


def attack(who, target, part, **words):
    return {"who": who, "target": target, "part": part, **words}


def opening(stat, value):
    return [
        Step("session start Ferry --date 2026-03-14", {"title": "Ferry", "date": "2026-03-14"}),
        Step(f"add Mara --pc --{stat} {value}", {"name": "Mara", "pc": True, stat: value}),
        Step("add Thug --count 2", {"name": "Thug", "count": 2}),
        Step("add Eel --hidden", {"name": "Eel", "hidden": True}),
        Step(
            "fight Docks mara vs thug1-2 eel",
            {"name": "Docks", "who": ["mara", "vs", "thug1-2", "eel"]},
        ),
    ]


CLOSING = [
    Step("tag mara soaked --rounds 2", {"who": "mara", "text": "soaked", "rounds": 2}),
    Step("roll d20", {"dice": "d20"}, "Mara"),
    Step("undo --yes", {"yes": True}),
    Step("redo", {}),
    Step(
        "amend --yes --reason Bigger 3 add Thug --count 3",
        {"yes": True, "reason": "Bigger", "ruling": 3, "command": "add Thug --count 3"},
    ),
    Step("whatif", {}),
    Step("kill thug3", {"who": "thug3"}),
    Step("discard", {}),
    Step("whatif", {}),
    Step("reveal eel", {"who": "eel"}),
    Step("keep", {}),
    Step("note Dusk. --secret", {"text": "Dusk.", "secret": True}),
    Step("end --winner mara", {"winner": "mara"}),
    Step("session end", {}),
]
EVENINGS = {
    "chopwood": [
        *opening("die", "d8"),
        Step(
            "round mara thug1 legs 5, thug1 mara arms 1",
            {
                "attacks": [
                    attack("mara", "thug1", "legs", roll=5),
                    attack("thug1", "mara", "arms", roll=1),
                ]
            },
        ),
        Step(
            "declare mara thug2 arms 7",
            {"who": "mara", "target": "thug2", "aim": "arms", "roll": 7},
            "Mara",
        ),
        Step(
            "declare thug1-2 mara legs minus 1",
            {"who": "thug1-2", "target": "mara", "aim": "legs", "modifier": -1},
        ),
        Step("round --orders", {"orders": True}),
        *CLOSING,
    ],
    "underworld": [
        *opening("attack", "4"),
        Step("initiative", {}),
        Step("declare mara thug2", {"who": "mara", "target": "thug2"}, "Mara"),
        Step("declare mara --roll", {"who": "mara", "rolled": True}, "Mara"),
        Step("attack mara --orders", {"who": "mara", "orders": True}),
        Step("check mara 1 --trait", {"who": "mara", "needed": 1, "trait": 1}, "Mara"),
        *CLOSING,
    ],
}


def in_a_terminal(gm, evening):
    """A player has no terminal, so their lines come through `do`, between the GM's scripts."""
    script = []
    for step in [*evening, None]:
        if step and not step.player:
            script.append(step.line)
            continue
        result = gm.attempt("run -", stdin="\n".join(script))
        assert result.status == 0, result.err
        script.clear()
        if step:
            with gm.open() as campaign:
                do(campaign.acting_as(player=step.player), step.line)


def through_do(gm, evening):
    with gm.open() as campaign:
        for line, _, player in evening:
            do(campaign.acting_as(player=player) if player else campaign, line)


def over_http(gm, evening):
    with Opened(gm) as opened:
        for line, _, player in evening:
            answer = opened.do(line, player)
            assert answer.status_code == 200, answer.text


def by_taps(gm, evening):
    imagining = False
    with Opened(gm) as opened:
        for line, fields, player in evening:
            verb = " ".join(line.split()[: 2 if line.startswith("session") else 1])
            reply = opened.verb(verb, fields, player=player, whatif=imagining)
            assert "lines" in reply, reply
            imagining = verb == "whatif" or (imagining and verb not in ("keep", "discard"))


def the_log(gm):
    """All of it but the times, and the hashes that follow from them."""
    timed = {"made_at", "microsecond", "recorded_at", "at"}
    timed |= {"hash", "identity", "changes", "follows", "since"}
    return [
        json.loads(line, object_hook=lambda each: {k: each[k] for k in each.keys() - timed})
        for line in gm("export log").splitlines()[1:]
    ]


@pytest.mark.parametrize("front_end", [through_do, over_http, by_taps])
@pytest.mark.parametrize("system", EVENINGS)
def test_it_is_the_log_that_the_terminal_leaves(system, front_end):
    typed, other = (Gm.new(f"{name}.scarbook", system) for name in ("typed", "other"))
    in_a_terminal(typed, EVENINGS[system])
    front_end(other, EVENINGS[system])
    assert the_log(other) == the_log(typed)
    rulings = typed.json("log")["rulings"]
    assert [each["typed"] for each in rulings if each["amended"]] == ["add Thug --count 3"]
    assert any(
        roll["by_player"] for each in rulings if each["gm"] == "GM" for roll in each["rolls"]
    )
    assert (typed.who("thug3")["alive"], typed.who("eel")["hidden"]) == (True, False)
