"""Two campaigns that differ only in their secrets look the same to players, in every output."""

import re
import shutil
from itertools import product
from pathlib import Path

import pytest

from scarbook.app import Refusal, as_json
from scarbook.cli import do
from support.games import terminal_catalogue
from support.gm import Gm
from support.harm import copied
from support.twins import all_that_a_phone_gets, all_that_discord_gives, timeless

SECRETS = (
    {
        "villain": "Zarquon",
        "was": "Quibble",
        "spy": "Xerxes",
        "plot": "poisoned",
        "n": 2,
        "m": 3,
        "gone": "Ulric",
        "first": "Aldous",
        "boss": "Grimhilde",
        "loot": "Sceptre",
        "struck": "Norbert",
    },
    {
        "villain": "Belgrave",
        "was": "Fenwick",
        "spy": "Yorick",
        "plot": "haunted",
        "n": 3,
        "m": 4,
        "gone": "Wystan",
        "first": "Crispin",
        "boss": "Ottoline",
        "loot": "Diadem",
        "struck": "Percival",
    },
)
FIRSTS, SECONDS = (
    re.compile("|".join(word for word in each.values() if isinstance(word, str)), re.IGNORECASE)
    for each in SECRETS
)
OPENING = """
session start "Meeting {villain}" --date 2026-01-01
add Mara --pc
add {was} --alias Stranger
rename {was} "Lord {first} {villain}"
add {spy} --hidden
add Thug
note The well is {plot}. --secret --note "Quite {plot}."
note {villain} bows to Mara, and {spy} watches. {was} is an old name.
fight "Ambush by {villain}" mara vs {villain} {spy} thug
tag mara {plot} --secret --rounds {m}
tag party Watched by {villain} --this-fight
tag {spy} {plot}
detail mara fear The {plot} well
detail mara rival {villain} --shown
roll d{m} --secret
roll 2d{n} --secret --who mara
roll d{die}+{n} --who {villain}
add {boss}
add "{boss} Hound" --count {n}
add "{spy} Twin" --like {spy} --count {n}
tag {boss} {plot} --days {m}
detail {boss} hoard A {loot} --shown --note "For {boss}."
rename "{boss} Hound 1" "{boss} Whelp"
kill "{boss} Hound 2"
roll d{die} --who {boss}
fight "The {plot} trial" {boss} vs "{boss} Whelp" --alongside
end --fight 2
tag mara In debt to {first} --note "So says {first}."
detail mara "{first} mark" Signed {first}, of the {villain}s --shown
add Miller --met
add Hob --ally
add {struck} --hidden
note {struck} poisons the well.
"""
PLAY = {
    "chopwood": """
edit {villain} --die d{die}
wear {villain} "Cloak of {villain}: {n} in 6 for torso ({m} hits remain)"
wear {spy} "Mask: {n} in 6 for head ({m} hits remain)"
wear mara "Vest: 2 in 6 for torso (2 hits remain)"
duel mara torso 4 save 1, {villain} head {n} --note "{villain} flinches."
duel mara arms 1, {spy} arms {m}
round {villain} mara torso {m} plus {n} save 1, mara thug head 1 instinct {m}, {spy} thug legs {n}
drawback mara arms Cut by {spy}
give {spy} mask {villain}
repair {villain} cloak
hit {spy} legs
add Idol --met --parts "body*, mask of {villain}"
hit idol mask
wear {boss} "{loot}: {n} in 6 for head ({m} hits remain)" --note "From {boss}."
hit {boss} legs
hit "{boss} Whelp" arms by {boss}
give {boss} {loot} "{boss} Whelp"
wear mara "{first} Family Plate: 1 in 6 for legs (1 hit remains)"
prosthetic mara arms Hook from {first}
hit mara legs save 6 instinct 6 by miller
heal mara legs --scar "Branded by {first}"
end
edit miller --hidden
wear miller "{loot}: {n} in 6 for head ({m} hits remain)"
hit miller arms
drawback miller arms Quite {plot}
""",
    "underworld": """
edit {villain} --attack {m} --defence {n} --initiative {m}
edit {spy} --attack {m}
arm {villain} "Cane of {villain}" {n}
wear {villain} "Cloak: {m} coins"
initiative {villain} {n}, mara 1, thug 0, {spy} 0
attack {villain} mara heads {n} 1 damage 1 0 --note "{villain} grins."
attack {spy} mara heads {n} 1 damage 1 0
attack mara {villain} heads 1 0 damage 2 1
check {villain} 1 --coins {m} --heads {n}
hit {spy} light
end
fight Parley mara vs {villain} {spy} --abstract
goal mara "Unmask {villain}, or {first}"
goal {spy} capture
advantage mara "Favour of {first}" --keep
advantage {spy} "Help from {villain}"
advantage mara "Grudge against {villain}"
advantage mara "Trick of {spy}"
throw HHT HTT
flip {spy} help theirs attack --note "{spy} trips her."
arm {boss} {loot} {n} --note "From {boss}."
hit {boss} light
hit "{boss} Whelp" light by {boss}
give {boss} {loot} "{boss} Whelp"
wear mara "{first} Family Plate: 1 coin"
hit mara light
heal mara --scar "Branded by {first}"
edit miller --hidden
arm miller {loot} {n}
hit miller light by {boss}
""",
    "5e": """
edit {villain} --hp 2{n} --ac 1{m} --init {n}
edit {spy} --hp 3{m}
initiative {villain} 2{n}, mara 11, thug {m}, {spy} 1
next
damage {villain} {n} by mara --note "{villain} flinches."
damage {villain} d{die}
temp {villain} {m}
damage mara 2 by {spy}
damage mara d4 faces 1 by {villain}
damage {spy} {m} crit by mara
set {spy} exhaustion {n}
mark {spy} stable
linger {spy} roll 6 {n}
drawback mara hit Cut by {spy}
damage {boss} {m}
damage "{boss} Whelp" {n} by {boss}
heal mara --scar "Branded by {first}"
end
edit miller --hidden
damage miller {n} by {boss}
""",
    "blades": """
edit {villain} --stress {n}
harm mara 1 Cut by {villain} --note "{villain} grins."
harm mara 2 "Bitten, as {first} wished" by {spy}
harm {villain} 1 "Mark of {first}" by mara
harm {spy} {n} {plot}
stress {villain} {m}
resist {villain} {n} roll 5 {m}
harm {boss} {n} {loot}
heal mara bitten --scar "Branded by {first}"
end
edit miller --hidden
harm miller {n} {loot} by {boss}
""",
}
CLOSING = """
rename miller "Master {loot}"
tag "Master {loot}" {plot}
strike --yes --reason "{struck} was a slip" 32
fight "The {plot} ambush" hob vs "{spy} Twin 1" --alongside
tag hob wary --this-fight
session start "The {first} affair" --date 2026-01-08
insert --yes --reason "{boss} was {plot}" 22 tag {boss} {loot}
strike --yes --reason "It was never {plot}" 7
amend --yes --reason "Spelled {villain}" 8 note {villain} bows.
note The mill is {plot} too. --secret
group "Friends of {villain}" mara {spy}
note {first} whispers. --to mara
add {gone} --hidden
note {gone} was never here.
undo --steps 2
branch "{villain} wins"
"""
ARGUMENTS = {
    "status": ["", "--session 1", "--all", "--at 9", "--at 26", "--at 33", "stranger", "party"],
    "injuries": ["", "--all"],
    "why": ["mara", "stranger"],
    "log": ["", "--last 2", "--who stranger", "--who miller", "--fight 1"],
    "replay": ["", "1 --step"],
    "recap": [
        "",
        "1",
        "--short",
        "--all",
        "--format html",
        "--format discord",
        "1-2",
        "--who mara",
    ],
    "export vault": ["--out vault"],
    "chronicle": ["--out vault"],
    "search": [
        "stranger",
        "someone",
        "zarquon",
        "xerx",
        "the",
        "mara --session 1",
        "a --who stranger",
    ],
    "stats": ["", "--records"],
    "fights": ["", "--who stranger", "--session 1"],
}


def takes_players(system):
    catalogue = terminal_catalogue(system)
    return [
        n for n, spec in catalogue.verbs.items() if any(p.key == "players" for p in spec.params)
    ]


@pytest.fixture(scope="module", params=PLAY)
def twins(request, tmp_path_factory):
    gms = []
    for secrets in SECRETS:
        gm = Gm.new(tmp_path_factory.mktemp("twin") / "c.scarbook", request.param)
        script = OPENING + PLAY[request.param] + CLOSING
        result = gm.attempt("run -", stdin=script.format(**secrets, die=secrets["m"] * 2))
        assert result.status == 0, result.err
        gms.append(gm)
    return request.param, gms


def seen(gm, line):
    """All that a command prints or writes, but for the hashes and the times."""
    shutil.rmtree("vault", ignore_errors=True)
    result = gm.attempt(line)
    notes = sorted(Path("vault").rglob("*.*"))
    text = result.out + result.err + "".join(f"{p}\n{p.read_text('utf-8')}" for p in notes)
    return result.status, timeless(text)


@pytest.mark.parametrize("json", ["", "--json"])
def test_no_output_for_players_depends_on_a_secret(twins, json):
    system, gms = twins
    names = takes_players(system)
    required = {"status", "injuries", "armour", "log", "replay", "stats", "recap"}
    assert required | {"export rolls", "export sheets", "export vault"} <= set(names)
    for name in names:
        for arguments in ARGUMENTS.get(name, [""]):
            line = f"{name} {arguments} {json} --players"
            one, other = (seen(gm, line) for gm in gms)
            assert one[0] == 0, (line, one)
            assert one == other, line
            assert not FIRSTS.search(one[1]), line


@pytest.mark.parametrize("line", ["status zarquo", "status xerxe", "why x", "replay ambus-zarq"])
def test_a_refusal_gives_no_secret_away(twins, line):
    status, text = seen(twins[1][0], f"{line} --players")
    assert status == 1
    assert not re.search("zarquon|xerxes", text, re.IGNORECASE)


GUESSES = ("zarquon", "zarq", "zarquom", "quibble", "xerxes", "x", "ulric", "@c5.1", "stranger")
GUESSES += ("aldous", "grimhilde", "grimhilde-hound-1-2", "@c18.1", "sceptre", "poisoned")
"""Right for the first campaign and wrong for the second, whole, begun or nearly so."""
PROBES = (
    *("status {}", "status {} --at 9", "injuries {}", "armour {}", "stats {}", "export sheets {}"),
    *("why {}", "why mara {}", "why stranger {}", "why stranger cloak-of-{}", "why idol {}"),
    *("why idol mask-of-{}", "log --who {}", "log --fight {}", "replay ambush-by-{}"),
    *("check {} 1", "check mara 1 --note {}", "flip {} grudge own goal", "flip mara {} own goal"),
    *(
        "replay {}",
        "fights {}",
        "fights --who {}",
        "search {}",
        "search a --who {}",
        "recap --who {}",
        "status miller --at 30",
    ),
    *("roll d6 --who {}", "check mara 1 --fight {}", "log --gm {}"),
    *("flip mara grudge-against-{} own goal", "flip mara trick-of-{} theirs goal", "kill {}"),
    *("status friends-of-{}", "challenge mara {} kill"),
)


def all_that_a_player_gets(gm, system):
    """Every command's example, each way of reading, and each guess in each place for a name."""
    lines = [spec.example for spec in terminal_catalogue(system).verbs.values()]
    lines += [probe.format(guess) for probe in PROBES for guess in GUESSES]
    lines += ["flip mara trick own goal"] * 2 + [f"status --at {n}" for n in range(1, 80)]
    lines += [
        f"{name} {more}" for name in takes_players(system) for more in ARGUMENTS.get(name, [""])
    ]
    with copied(gm, "played.scarbook").open() as campaign:
        mara = campaign.acting_as(player="mara")
        for line in lines:
            try:
                yield line, "done", timeless(repr(do(mara, line)))
            except Refusal as refusal:
                yield line, refusal.code, str(refusal)
        gets = mara.name, mara.changes(), mara.recap(all=True), mara.stats(), mara.status(all=True)
        yield "methods", "done", timeless(repr(as_json(gets)))


@pytest.mark.slow
def test_nothing_that_a_player_does_or_is_refused_depends_on_a_secret(twins):
    system, gms = twins
    one, other = (list(all_that_a_player_gets(gm, system)) for gm in gms)
    assert [(a, b) for a, b in zip(one, other, strict=True) if a != b] == []
    assert not SECONDS.search(repr(other))
    endings = {(line.split()[0], code) for line, code, _ in one}
    assert {("why", "done"), ("why", "unknown_name"), ("kill", "forbidden")} <= endings
    if system == "underworld":
        ruled = ("done", "forbidden", "unknown_name")
        assert {*product(["check", "flip"], ruled), ("flip", "refused")} <= endings


@pytest.mark.parametrize("line", ["recap --all", "recap --short", "export sheets --all"])
def test_what_is_made_to_be_handed_out_needs_no_flag(twins, line):
    gm = twins[1][0]
    assert seen(gm, line) == seen(gm, f"{line} --players")
    assert FIRSTS.search(gm(f"{line} --secrets"))


@pytest.mark.slow
def test_no_page_or_route_of_the_players_depends_on_a_secret(twins):
    one, other = (all_that_a_phone_gets(copied(gm, "served.scarbook")) for gm in twins[1])
    assert one.keys() == other.keys()
    for path in one:
        assert one[path] == other[path], path
        assert not FIRSTS.search(one[path][1]), path
    assert {status for status, _ in one.values()} == {200, 403, 404, 422}
    shown = {path for path, (status, _) in one.items() if status == 200}
    assert {"/seat/?token=", "/recaps/1", "/combatants/c3.1", "/fights/f9.1"} <= shown
    assert not {"/combatants/c18.1", "/fights/f26.1"} & shown


def test_nothing_on_discord_but_a_gms_own_answers_depends_on_a_secret(twins):
    one, other = (all_that_discord_gives(copied(gm, "on-discord.scarbook")) for gm in twins[1])
    for what in one:
        assert one[what] == other[what], what
    assert len(one["channel"]) > 20
    assert "mara" in one["player's options"][0]
    assert not FIRSTS.search(repr(one | {"picture": None}))


def test_the_gm_sees_what_players_do_not(twins):
    audit = twins[1][0]("audit")
    assert all(word in audit for word in SECRETS[0].values() if isinstance(word, str))


def test_players_see_their_own_numbers_and_none_of_an_npcs(gm):
    gm("add Mara --pc --die d8", "add Thug --die d6")
    gm('wear thug "Mail: 3 in 6 for arms (2 hits remain)"', "duel mara arms 7 save 2, thug head 5")
    assert "Mara rolls 7, Thug rolls ?" in gm("log --players")
    mara, thug = gm.json("status --players")["combatants"]
    assert (mara["die"], thug["die"], thug["armour"][0]["hits"]) == (8, None, None)


def test_reveal_opens_the_past_too(gm):
    gm("add Zarquon --alias Stranger --hidden", "hit zarquon arms")
    assert gm("log --players") == "No rulings.\n"
    gm("reveal zarquon")
    assert "A hit to Stranger's arms" in gm("log --players")
    gm("reveal zarquon")
    assert "A hit to Zarquon's arms" in gm("log --players")


def test_a_secret_name_that_is_also_one_of_scarbooks_words_garbles_nothing(gm):
    gm("add Mara --pc", "add Healed --hidden", "add Crippled --hidden", "hit mara arms")
    gm("heal mara arms")
    assert "is healed" in gm("log --players")
    assert gm.json("injuries --players") == gm.json("injuries mara")


def test_a_part_named_after_a_secret_is_screened_too(gm):
    gm("add Zarquon --hidden", 'add Idol --parts "body*, mask of Zarquon"', "hit idol mask")
    assert "Zarquon" not in gm("injuries --players") + gm("status --players") + gm("log --players")
