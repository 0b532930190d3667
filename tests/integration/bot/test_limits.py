"""Users' text stays text, and everything fits. The simulation checks the sizes as they are sent."""

import re

import pytest

from scarbook.documents.text.chat import told
from scarbook.domain.text.lines import Columns
from support.discord import Discord
from support.discord import server as server

_MENTION = re.compile(r"@everyone|@here|<@[!&]?\d")


def test_no_name_or_note_mentions_anyone(gm, server):
    victim = server.user("victim").id
    pings = f"@everyone @here <@{victim}> <@&{server.guild.default_role.id}>"
    gm(f'rename mara "Mara {pings}"', f'tag jo "{pings}"', "roll d6 --who mara")
    gm(f'amend --yes --reason "{pings}" 7 roll d8 --who mara')
    owner = server.owner
    answers = [owner("note", text=pings), owner("status"), owner("turn"), owner.do("stats")]
    answers += [owner("status", who=pings), owner("recap")]
    answers.append(answers[-1].press("Post it in the channel"))
    everything = [*server.told, server.fight.content, *(each.text for each in answers)]
    assert sum("everyone" in each for each in everything) > 10
    assert not _MENTION.search("\n".join(everything))


def test_markup_in_a_note_is_shown_as_it_was_typed(server):
    server.owner("note", text='--secret "a" **b** ||c|| [d](https://example.org)')
    assert server.told[-1] == (
        r'#5 Note: --secret "a" \*\*b\*\* \|\|c\|\| \[d\](https://example.org)'
    )


def test_a_long_table_keeps_its_fences_whatever_its_cells_hold():
    messages = told([Columns(["Who"], [["```😀" * 15]] * 100)])
    assert len(messages) > 1
    for each in messages:
        assert each.count("```") == 2 and len(each.encode("utf-16-le")) <= 4000


@pytest.mark.parametrize(("party", "foes"), [(5, 20), (5, 35)])
def test_a_large_round_with_long_names_fits(gm, party, foes):
    names = [f"Hero {n} {'😀&<_' * 17}" for n in "ABCDE"[:party]]
    gm(*(f'add "{each}" --pc' for each in names), f"add {'Long_' * 14}thug --count {foes}")
    with Discord(gm) as server:
        owner, hero = server.owner, server.user("hero")
        owner("link player", user=hero.actor, character="@c1.1")
        foe_ids = [each["id"] for each in gm.json("status")["combatants"][party:]]
        owner("fight", name="Docks", who=f"party vs {' '.join(f'@{e}' for e in foe_ids)}")
        gm(*(f"declare @{e} @c{n % party + 1}.1 arms" for n, e in enumerate(foe_ids)))
        gm(f"declare party @{foe_ids[0]} legs")
        assert len(hero("turn").choices("Attack")) == min(party + foes - 1, 25)
        assert len(hero.suggested("declare", "target")) == 25

        turn = owner("turn")
        most = turn.menu("Give an order")["max_values"]
        assert turn.choose_values("Give an order", foe_ids[-foes:][:most]).choices("Attack")
        owner("turn").press("Round")
        lines = gm.json("log --players")["rulings"][-1]["lines"]
        assert "".join(server.told).count(" hits ") == "".join(lines).count(" hits ") > 5
        assert len(server.picture) < 1_000_000
        assert server.fight.content.startswith("**Docks**")


def test_a_very_long_answer_goes_on_in_a_file(gm, server):
    gm(*(f"note {n} {'word ' * 390}" for n in range(8)))
    name, text = server.owner.do("log --players").file
    assert (name, text.count("word")) == ("answer.md", 8 * 390)


def test_an_export_comes_as_a_private_file(gm, server):
    assert server.player("Mara").do("export sheets").file[0] == "sheets.html"
    name, text = server.owner.do("export roster").file
    assert (name, text.splitlines()) == ("roster.csv", gm("export roster").splitlines())


@pytest.mark.parametrize(
    ("die", "cause"), [("9", "has no 9"), ("four", "whole number"), ("-", "whole number")]
)
def test_a_die_that_cant_be_is_refused_and_can_be_given_again(gm, server, die, cause):
    mara = server.player("Mara")
    mara("declare", target="thug1", aim="arms")
    refused = mara("turn").throw(die)
    assert cause in refused.text
    assert "arms (2)" in refused.throw(2).text


def test_options_are_completed_from_what_has_been_filled_in(server):
    owner = server.owner
    assert list(owner.suggested("do", "line", "duel m")) == ["duel mara"]
    assert list(owner.suggested("declare", "aim", "l", target="thug1")) == ["legs"]
    assert list(owner.suggested("fight", "who", "jo vs th", name="A b")) == [
        "jo vs thug1",
        "jo vs thug2",
    ]
    assert "round" in owner.suggested("amend", "command", "ro", ruling="4")
    assert owner.suggested("strike", "ruling")["4"].startswith("4 fight Docks")
    assert not owner.suggested("do", "line", 'note "' + "x" * 200)
