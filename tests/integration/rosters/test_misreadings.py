"""Files that are easy to misread: each gives the right party, or says what it was unsure of."""

import pytest

from support.gm import DATA, Gm
from support.rosters import everyone, in_brief, saved

CASES = DATA / "cases" / "rosters"
BITES = "d4 {Notes: Bites when cornered}"


def case(name):
    return f'import roster "{CASES / name}"'


@pytest.mark.parametrize(
    ("name", "party"),
    [
        ("two-tables.md", ["Mara pc d6", "Tom pc d8", "Assassin hidden d8"]),
        ("headings.md", ["Mara pc d6", "Assassin hidden d12"]),
        ("obsidian.md", ["Bron Ashe pc d8", "Cyd pc d6", "Dov d4"]),
        (
            "bestiary.md",
            ["Bandit d4 Gambeson", "Dire Wolf d8 Pelt {notes: Hunts in packs, and never by day.}"],
        ),
        ("sub-table.toml", ["Ila pc d6 {skills: climbing: 2}"]),
        ("count.csv", [f"Badger 1 {BITES}", f"Badger 2 {BITES}", f"Badger 3 {BITES}"]),
        ("count.txt", ["Rat 1 d4", "Rat 2 d4", "Rat 3 d4"]),
        ("cp1250.csv", ["Łukasz Żak d6"]),
    ],
)
def test_a_case_gives_its_party_and_a_second_import_adds_no_one(gm, name, party):
    gm(case(name))
    assert in_brief(gm) == party
    assert "adds no one" in gm(case(name))


def test_a_die_that_is_no_fight_die_is_refused(gm):
    assert 'Line 1, die: "2d6" is not a Fight Die' in gm.refused(case("odd-die.txt"))


def test_l_beside_r_is_left_in_a_roster_and_in_add(gm):
    gm(case("left-arm.csv"), 'add Squire --parts "head (L), torso*, arm (L), arm (R), legs"')
    for who in everyone(gm):
        assert list(who["parts"]) == ["head", "torso", "arm (L)", "arm (R)", "legs"]
        assert who["lethal_parts"] == ["head", "torso"]


def test_the_stars_of_lethal_parts_are_never_taken_for_italics(gm):
    gm(saved("Mara, d6\nParts: *head, *torso, arms\nWyrm, d12\nParts: maw*, coils*, *tail*, fin\n"))
    lethal = [who["lethal_parts"] for who in everyone(gm)]
    assert lethal == [["head", "torso"], ["maw", "coils", "tail"]]


def test_a_full_stop_is_no_part_of_a_body(gm):
    gm(saved("Eel\nFight die d12. Parts: jaws (lethal), tail.\n"))
    assert list(gm.who("Eel")["parts"]) == ["jaws", "tail"]


def test_underworlds_gear_is_parted_and_flagged(tmp_path):
    gm = Gm.new(tmp_path / "under.scarbook", "underworld")
    assert 'If it is a weapon, put "Weapon:" before it' in gm(case("underworld-gear.txt"))
    gm(case("underworld-weapons.csv"))
    gm(saved("Bo (PC) - Atk 3 / Def 2\nWeapons: axe (4) and cosh 1 non-lethal\nArmor: coat 1\n"))
    assert in_brief(gm) == [
        "Wren pc 1/1 Revolver",
        "Ash 1/1 <Cosh> <Knife>",
        "Bo pc 3/2 <cosh> <axe> coat",
    ]


@pytest.mark.parametrize(
    "gear", ["Cosh: 2 coins (non-lethal)", "Cosh (2, non-lethal)", "Cosh 2 nonlethal"]
)
def test_a_weapon_is_spelled_alike_in_a_roster_and_in_arm(tmp_path, gear):
    gm = Gm.new(tmp_path / "under.scarbook", "underworld")
    gm(saved(f"Ash\nWeapon: {gear}\n"), "add Bo", f'arm bo "{gear}"', "add Cy", f"arm cy {gear}")
    weapons = [who["weapons"][0]["description"] for who in everyone(gm)]
    assert weapons == ["Cosh: 2 coins (non-lethal)"] * 3


@pytest.mark.parametrize(
    ("text", "party"),
    [
        ("# Party\nMara\n## NPCs\nBen\n", ["Mara pc d4", "Ben d4"]),
        ("# Party\nMara (PC)\nMule\n", ["Mara pc d4", "Mule d4"]),
        ("# Party\nMara\n# Those on the road, later\nBen, d6\n", ["Mara pc d4", "Ben d6"]),
        ("# Heroes and villains\nBen, d6\n", ["Ben d6"]),
        ("# Non-player characters\nBen\n", ["Ben d4"]),
        ("# Hidden\n## Monsters\nOwl\n# Allies\nBen\n", ["Owl hidden d4", "Ben ally d4"]),
        ("PLAYERS\nMara d8\n\nTEMPLATES\nThug x5 d6\n", ["Mara pc d8", "Thug template d6"]),
        ("PCs: Mara (d6), Jo\nFoes: Orc (d8)\n", ["Mara pc d6", "Jo pc d4", "Orc d8"]),
        ("PC: Mara\nNPC: Al\nFoes: Orc\n", ["Mara pc d4", "Al d4", "Orc d4"]),
        ("- [[Foes#Big|Orc]], d6\n- [[Cast/Jo]], d8\n", ["Orc d6", "Jo d8"]),
        ("Mara (PC), Jo (PC)\n", ["Mara pc d4", "Jo pc d4"]),
        ("Jo, NPC\nHero, PC\nAlly (PC)\n", ["Jo d4", "Hero pc d4", "Ally pc d4"]),
        ("*Jo*, d6\n*FD:* d6\n2. Bo, d4\n", ["Jo d6", "Bo d4"]),
        ("Orcs x2, d6\n2x Silas\n", ["Orc 1 d6", "Orc 2 d6", "Silas 1 d4", "Silas 2 d4"]),
        ("name\nRat x2\nRat x1\n", ["Rat 1 d4", "Rat 2 d4", "Rat d4"]),
        ("Mara (played by Dana) — d8\n", ["Mara pc d8 {player: Dana}"]),
        (
            "Player,Character\nDana,Mara\nGM,Ben\n",
            ["Mara pc d4 {Player: Dana}", "Ben d4 {Player: GM}"],
        ),
        ("Name,Type\nMara,PC\nOwl,Beast\n", ["Mara pc d4", "Owl d4 {Type: Beast}"]),
        ("Party\nJo - the cook, d8\n", ["Jo pc d8 {notes: the cook}"]),
        ("Jo, d8\nWeapon: axe (d8)\n", ["Jo d8 {Weapon: axe (d8)}"]),
        (
            "Jo, d8, wears a cap (1/6 head 1 hit)\nBites for d6.\n",
            ["Jo d8 cap {notes: Bites for d6.}"],
        ),
        (
            "# Orlo\n> [!info] Stats\n> **FD:** d10\n## Tactics\n- Hangs Back\n",
            ["Orlo d10 {Tactics: Hangs Back}"],
        ),
        ("# Orlo\n## Stats\n| Die | d10 |\n|-|-|\n| PC | no |\n", ["Orlo d10"]),
        (
            "|Foe|Armour|\n|-|-|\n|[[Orc]]|Cap 1/6 head 1 hit<br>Rag 1/6 legs 1 hit|",
            ["Orc d4 Cap Rag"],
        ),
        (
            "|Name|Die|\n|-|-|\n|Jo|6|\n# Hidden\n|Name|Die|\n|-|\n|Owl|8|",
            ["Jo d6", "Owl hidden d8"],
        ),
        ("PCs,\nName,Die\nMara,6\n,\nFoes,\nName,Count\nOrc,1\n", ["Mara pc d6", "Orc d4"]),
        ('[party]\nmembers = ["Mara"]\n[Orc.stats]\ndie = 8\n', ["Mara pc d4", "Orc d8"]),
        ('[[foe]]\nname = "Rat"\nenemies = ["Cats"]\n', ["Rat d4 {enemies: Cats}"]),
    ],
)
def test_headings_counts_and_asides_mean_what_a_gm_means(gm, text, party):
    gm(saved(text))
    assert in_brief(gm) == party


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("name\nOgre 2d6\n", '"Ogre 2d6" is taken for a name'),
        ("name\n[[Jo]]\n", '"[[Jo]]" is taken for a name'),
        ("- [[Mara#Stats]], d6\n", '"[[Mara#Stats]]" is taken for a name'),
        ("- [[Foes#Orc]], d6\n", '"[[Foes#Orc]]" is taken for a name'),
        ("name\nMara PC\n", '"Mara PC" is taken for a name'),
        ("name\n47 Ronin\n", '"47 Ronin" is taken for a name'),
        ("Wolves x2\n", '"Wolves" is taken for the plural of Wolf.'),
        ("Zombies x2\n", "plural of Zombie."),
        ("2x Harpies\n", "plural of Harpy."),
        ("2x Witches\n", "plural of Witch."),
        ("2x Ogres\n", "plural of Ogre."),
        ("2x Bowmen\n", "plural of Bowman."),
        ("3 bandits, d4\n", '"3 bandits" is taken for a count of 3'),
        ("name,count\nRat,about 3\n", '"about 3" is kept as a detail, and not read as count'),
        ("Mara, Jo\n", "is taken for 2 people"),
        ("Jo, d8\nDamage: d6\n", '"Damage" is taken for someone'),
        ("Jo, d8\nCharacter: Brave\n", '"Brave" is taken for someone'),
        ("Name: Jo\nCharacter: Brave\n", '"Brave" is taken for someone'),
        ("Jo, d8\nLantern\n", '"Lantern" is taken for someone'),
        ("Mara, d6\nHidden\nAssassin, d12\n", '"Hidden" is said of Mara'),
    ],
)
def test_what_could_mean_two_things_is_flagged_to_the_gm_alone(gm, text, remark):
    assert any(remark in each for each in gm.json(saved(text) + " --dry-run")["remarks"])
    assert remark in gm(saved(text))
    assert remark not in gm("log --players")


def test_pc_and_template_say_what_the_file_does_not(gm):
    gm(saved("Mara\nMule (NPC)\n# Foes\nOrc\n") + " --pc")
    gm(saved("Jo (PC)\n# Foes\nRat\n") + " --template")
    assert in_brief(gm) == ["Mara pc d4", "Mule d4", "Orc d4", "Jo pc d4", "Rat template d4"]
    assert "not both" in gm.refused(saved("Bo\n") + " --pc --template", status=2)


def test_two_bad_pieces_in_one_cell_are_both_named(gm):
    message = gm.refused(saved("name,armour\nMara,Cap: 9 in 6 for head (1 hit); Vest\n"))
    assert "Cap can't be 9 in 6" in message
    assert '"Vest" is not armour notation' in message
