import io
import json
import zipfile
from pathlib import Path

import pytest

from support.gm import DATA, Gm, contains
from support.rosters import everyone, in_brief, saved

ROSTERS = DATA / "rosters"
SAMPLES = sorted(path.name for path in ROSTERS.iterdir() if path.name != "expected.json")
PARTY = json.loads((ROSTERS / "expected.json").read_text(encoding="utf-8"))
VEST = "Vest: 2 in 6 for torso (2 hits)"


@pytest.mark.parametrize("name", SAMPLES)
def test_every_sample_gives_the_same_party_whatever_it_is_called(gm, name):
    for called in (name, "party"):
        assert "Not read" not in gm(saved((ROSTERS / name).read_bytes(), called))
        assert contains(gm.json("status --all"), PARTY)
        assert [who["pc"] for who in everyone(gm)] == [True, True, False]
        gm("undo")
        assert everyone(gm) == []


@pytest.mark.parametrize("name", ["clean.csv", "notes.txt", "party.toml"])
@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-16", "\r\n"), ("cp1252", "\r"), ("utf-8-sig", "\r\n"), ("utf-32", "\n")],
)
def test_any_common_encoding_and_line_end_is_read(gm, name, encoding, line_end):
    text = (ROSTERS / name).read_text(encoding="utf-8")
    gm(saved(text.replace("\n", line_end).encode(encoding), name))
    assert contains(gm.json("status --all"), PARTY)


@pytest.mark.parametrize(
    "text",
    [
        f"Name\tPC\tDie\tArmor\nMara\tx\t8\t{VEST}\nJo\n",
        f'sep=;\nCharacter;PC?;Fight die;Armour 1;Armour 2\nMara;WAHR;d8;;"{VEST}"\nJo;FALSCH',
        f"# Party\n| name | pc | die | armour |\n|---|:-:|--|--|\n| Mara | ✓ | 8 | {VEST} |\n|Jo|",
        f'Character\n\n,name, pc, die, armour\n,Mara, 1.0, 8.0, "{VEST}" \n# dead: Vic\n,Jo,,n/a,',
        f"name,pc,die,armour\nMara,y,8,{VEST}\nname,pc,die,armour\nJo,,,\n",
        f'[Mara]\nPC = true\ndie = 8\narmor = "{VEST}"\n[Jo]\n',
        f'[party.Mara]\npc = "yes"\ndie = 8\narmour = ["{VEST}"]\n[[foes]]\nname = "Jo"\n',
        f"The Marsh\n\nMara (PC, d8)\n{VEST}\nJo\n",
        f"# The Marsh\n## Mara\nPC\nDie: d8\nArmour:\n* {VEST}\n## Jo (NPC)\n",
        f"Party:\n1. **Mara** - PC - d8\n   - {VEST}\n2. Jo\n",
        f"Name: Mara\nPC: yes\nFight Die = 8\nArmour: {VEST}\n\nName: Jo\n",
        f"Mara d8 [pc]\n\t{VEST}\n-----\nJo: d4\n",
    ],
)
def test_tables_and_notes_are_read_as_people_lay_them_out(gm, text):
    gm(saved(text))
    assert in_brief(gm) == ["Mara pc d8 Vest", "Jo d4"]


@pytest.mark.parametrize("name", ["clean.csv", "notes.txt", "party.toml"])
def test_a_roster_pasted_from_a_chat_is_read(gm, name):
    text = (ROSTERS / name).read_text(encoding="utf-8").replace(" ", "\xa0")
    gm(saved(f"```text\n{text}```\n"))
    assert contains(gm.json("status --all"), PARTY)


def test_a_name_in_notes_keeps_its_own_brackets_commas_and_numbers(gm):
    gm(saved("Tom (the elder) (PC)\nSmith, John, d6\nThug 2\nR2-D2\n"))
    names = [who["name"] for who in everyone(gm)]
    assert names == ["Tom (the elder)", "Smith, John", "Thug 2", "R2-D2"]


def test_a_remark_in_notes_is_a_detail_and_never_a_combatant(gm):
    said = gm(saved("Mara (PC)\nShe owes the ferryman.\n- a lantern\nJo, d6\n"))
    assert in_brief(gm) == ["Mara pc d4 {notes: She owes the ferryman.\na lantern}", "Jo d6"]
    assert 'Kept as the GM\'s details: "notes"' in said
    assert "ferryman" not in gm("status --players --json") + gm("log --players")


def test_bad_armour_in_notes_is_named_by_its_own_line(gm):
    message = gm.refused(saved("Mara\n- Cap: 9 in 6 for head (1 hit)\n- Vest: 2 in 6\n"))
    assert "Line 2, armour: Cap can't be 9 in 6" in message
    assert 'Line 3, armour: "Vest: 2 in 6" is not armour notation' in message


def test_one_refusal_names_every_bad_row_and_column_and_adds_no_one(gm):
    rows = [
        "The Marsh",
        "name,pc,die,parts,armour,wound limit",
        "Mara,yes,d6,,,",
        "Jo,perhaps,d7,,,",
        "",
        "Blob,,,goo,,",
        "Vic,,,,Guard: 1 in 6 for tail (1 hit),",
        ",yes,,,,",
        "MARA,,,,,",
        "Troll,,,,,0",
        "Imp,,,,,,surplus",
    ]
    message = gm.refused(saved("\n".join(rows), "party.csv"))
    assert [line.split(":")[0].strip() for line in message.splitlines()[1:-1]] == [
        "Row 4, pc",
        "Row 4, die",
        "Row 6, parts",
        "Row 7, armour",
        "Row 8, name",
        "Row 9, name",
        "Row 10, wound limit",
        "Row 11, column 7",
    ]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", 'name,notes\nMara,"brave\nJo,\n', "Row 2: A cell doesn't end"),
        ("a.csv", 'name,notes\nMara,"brave\nJo,"shy"\n', "Row 2: A cell doesn't end"),
        ("a.csv", "Mara,yes,d6\n", "no header row with a `name` column"),
        ("a.csv", "pc,die\nyes,d6\n", "Row 1: No column is called `name`"),
        ("a.csv", "name,die\n", "has no one in it"),
        ("a.txt", "", "has no one in it"),
        ("a.csv", "name,die,dice\nMara,6,8\n", "Row 2, die: It is given twice"),
        ("a.toml", '[[combatant]]\nname = "Mara\n', "line 2"),
        ("a.toml", '[[combatant]]\nname = "Mara"\narmour = [{hits = 2}]', "Entry 1, armour"),
        ("a.toml", "[[combatant]]\ndie = 6\n", "Entry 1, name: The name is missing"),
        ("a.txt", f"{VEST}\nMara\n", "belongs to no one"),
    ],
)
def test_a_garbled_file_is_refused_with_the_place(gm, name, text, cause):
    assert cause in gm.refused(saved(text, name))


@pytest.mark.parametrize(
    ("text", "report"),
    [
        ("name,armuor\nMara,x\n", 'If "armuor" means armour, call it that'),
        ("name,No.\nMara,3\n", 'If "No." means count, call it that'),
        ("name,remarks\nMara,\n,see map\n", 'row 3, "see map", which has nothing in a known'),
        ("name,,die\nMara,brave,6\n", 'details: "column 2"'),
        ('[[combatant]]\nname = "Mara"\nage = 30\n', 'details: "age"'),
        ('title = "Marsh"\n[[combatant]]\nname = "Mara"\n', 'the key "title"'),
        ("[marsh.Mara]\ndie = 6\n", 'the table "marsh", taken for a title'),
        ("The Marsh,\nname,die\nMara,6\n", 'Row 1: "The Marsh" is taken for a title'),
        ("Mara (PC)\nAge: 30\n", 'details: "Age"'),
        ("Mara (PC)\n\n# Monsters\n", 'line 3, "Monsters", taken for a title'),
        ("Mara (PC)\n\n# Loot\n- Silver Sword\n", '"Silver Sword", which belongs to no one'),
        ("name,hp\nMara,3\nTotal,3\n", 'row 3, "Total", taken for a row of totals'),
        ("player,name\nDana,Mara\nTotal,1\n", 'row 3, "Total", taken for a row of totals'),
        ("name,count\nMara,1\nRat,0\n", '"Rat", of whom there are none'),
        ("Mara (PC) %%a spy%%\n", "Not read: a comment"),
        ("Mara (PC)\n```dataview\nlist\n```\n", "line 2, a block of code"),
        ("|Name|Die|\n|-|-|\n|Mara|6|\n\n|Name|Price|\n|-|-|\n|Rope|2|", "the table at line 5"),
        ("The Marsh\n\nMara (PC)\n", 'line 1, "The Marsh", taken for a title'),
    ],
)
def test_what_is_not_read_as_a_combatant_is_reported(gm, text, report):
    assert report in gm(saved(text))
    assert [who["name"] for who in everyone(gm)] == ["Mara"]


def _zipped(member):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as zipped:
        zipped.writestr(member, "")
    return archive.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "called"),
    [
        ("party", _zipped("word/document.xml"), "Word document"),
        ("party.zip", _zipped("party.csv"), "archive"),
        ("party.txt", b"%PDF-1.7\n", "PDF"),
        ("party.txt", b"{\\rtf1\\ansi Mara}", "RTF"),
        ("party.txt", b'[{"name": "Mara"}]', "JSON"),
        ("party.yaml", b"- name: Mara", "YAML"),
    ],
)
def test_another_format_is_named_with_the_way_to_csv(gm, name, content, called):
    message = gm.refused(saved(content, name))
    assert called in message
    assert "CSV" in message


def test_importing_twice_adds_no_one_and_resets_no_wound(gm):
    line = f'import roster "{ROSTERS / "clean.csv"}"'
    gm(line, "hit zoe arms save 1", "hit zoe legs", "kill wyrm", "rename tom Thomas")
    before = everyone(gm)

    said = gm(line)
    assert "left unchanged: Zoë Marsh, Thomas and Bog Wyrm" in said
    assert "adds no one" in said
    assert everyone(gm) == before


def test_a_dry_run_says_what_would_happen_and_stores_nothing(gm):
    gm("add Jo")
    head, line = gm.head(), saved("name\nMara\nJo\n")

    assert "Mara is added" in gm(f"{line} --dry-run")
    assert contains(gm.json(f"{line} --dry-run"), {"added": ["Mara"], "kept": ["Jo"]})
    assert gm.head() == head
    assert "Row 2, die" in gm.refused(saved("name,die\nVic,7") + " --dry-run")


def test_an_amended_roster_leaves_each_wound_with_its_owner(gm):
    gm(saved(f"Mara\n{VEST}\nJo\n{VEST}\n"), "hit jo legs", "hit mara torso save 1")
    gm("amend --yes 1 " + saved(f"Vic\n{VEST}\nJo, d8\n{VEST}\nMara\n{VEST}\n"))

    state = [(w["name"], w["die"], w["wounds"], w["armour"][0]["hits"]) for w in everyone(gm)]
    assert state == [("Vic", 4, 0, 2), ("Jo", 8, 1, 2), ("Mara", 4, 0, 1)]
    assert gm.json("verify")["ok"]


def test_a_roster_is_decided_again_without_its_file(gm):
    gm("note Before.", saved("Mara\nJo\n"), "hit jo legs")
    Path("roster.txt").unlink()
    gm("insert --yes 2 add Mara --die d12")

    assert [(w["name"], w["die"], w["wounds"]) for w in everyone(gm)] == [
        ("Mara", 12, 0),
        ("Jo", 4, 1),
    ]


def test_a_rosters_secrets_stay_behind_the_screen(gm):
    line = saved("name,alias,hidden,met,villainy\nDuke,Stranger,,yes,\nSniper,,yes,yes,\n")
    gm(line, line)
    seen = gm("log --players") + gm("log --players --json") + gm("status --players --json")
    assert "Stranger" in seen
    assert not any(secret in seen.lower() for secret in ("duke", "sniper", "villainy"))


def test_a_roster_can_be_piped_in(gm):
    assert gm.attempt("import roster -", stdin="Mara (PC), d6\n").status == 0
    assert in_brief(gm) == ["Mara pc d6"]


@pytest.mark.parametrize(
    "text",
    [
        "Name,PC,Attack,Defense,Init,Weapon,Armor\n"
        "Ash,yes,4,2 coins,3,Cosh 1 non-lethal; Knife: 2 coins,Coat: 1 coin\nKing\n",
        '[[combatant]]\nname = "Ash"\npc = true\nattack = 4\ndefence = 2\ninitiative = 3\n'
        'weapon = ["Cosh: 1 (non-lethal)", "Knife 2"]\narmour = "Coat: 1 coin"\n'
        '[[combatant]]\nname = "King"\n',
        "Ash (PC), attack 4, defence 2\nInitiative: 3\n- Cosh: 1 coin (non-lethal)\n"
        "Weapon: Knife: 2 coins\n- Coat: 1 coin\n\nKing\n",
        "Ash (PC)\nAttack: 4, Defense: 2, Init: 3\nWeapons:\n- Cosh 1 non-lethal\n- Knife: 2\n"
        "Armour:\n- Coat (1)\n\nKing\n",
    ],
)
def test_an_underworld_roster_gives_what_its_commands_would(tmp_path, text):
    typed, imported = (Gm.new(tmp_path / f"{name}.scarbook", "underworld") for name in "ab")
    typed(
        "add Ash --pc --attack 4 --defence 2 --initiative 3",
        "arm ash Cosh 1 --non-lethal",
        "arm ash Knife 2",
        'wear ash "Coat: 1 coin"',
        "add King",
    )
    imported(saved(text), "note Later.", "insert --yes 1 note Earlier.")
    assert imported("status").splitlines()[1:] == typed("status").splitlines()[1:]


def test_underworld_names_bad_pools_and_reports_chopwoods_columns(tmp_path):
    gm = Gm.new(tmp_path / "under.scarbook", "underworld")
    message = gm.refused(saved("name,attack,defence,weapon\nAsh,2,101,\nBo,many,,Colt 45\n"))
    assert all(at in message for at in ("Row 2, defence", "Row 3, attack", "Row 3, weapon"))
    assert 'details: "die"' in gm(saved("name,die\nAsh,d6\n"))


@pytest.mark.parametrize(
    ("page", "block"),
    [
        ("guide/rosters.md", "csv marsh.csv"),
        ("guide/rosters.md", "markdown marsh.md"),
        ("reference/roster-files.md", "toml"),
    ],
)
def test_the_rosters_in_the_docs_give_one_party(gm, page, block):
    text = (DATA.parents[1] / "docs" / page).read_text(encoding="utf-8")
    gm(saved(text.split(f"```{block}\n")[1].partition("```")[0]))
    assert in_brief(gm) == ["Mara pc d6 Oilskin", "Bog Wyrm d12 Slime"]
