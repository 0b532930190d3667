"""A random party, written down in any style, is read back as it was meant."""

import csv
import io
import json
import random
from itertools import groupby, zip_longest

import pytest

from scarbook.app.games import BUILT_IN
from support.gm import Gm
from support.rosters import everyone, ods, saved, xlsx

NAMES = (
    *("Mara", "Zoë Marsh", "Old Tom", "Łukasz Żak", "Ó Néill", "D'Arcy", "Jean-Luc", "Thug 2"),
    *("Mr. Sallow", "Tom (the elder)", "Anne of Cleves", "龍王", "Bog Wyrm", "Hero", "R2-D2"),
)
HEADINGS = {
    "pc": ("PCs", "Player characters", "The party", "HEROES"),
    "npc": ("Monsters", "NPCs", "Enemies"),
    "hidden": ("Hidden", "Hidden foes", "Monsters (hidden)"),
    "template": ("Templates",),
}
ARMOUR = ("{}: {} in 6 for {} ({} hits remain)", "{} ({}/6 {}, {} hits)", "{}, {}-in-6 {} {} hits")
COINS = ("{}: {} coins", "{} {}", "{} ({})")
NOTES = ("Owes the ferryman.", "Hunts in packs, and never by day.", "Says little; sees all.")


def someone(rng, name, system):
    """What is written of them, by its label, and what `status` must then say."""
    written, meant = {}, {}
    if system == "chopwood":
        die, part = rng.choice([4, 6, 8, 12]), rng.choice(["torso", "maw"])
        written["Die"] = f"d{die}"
        if part == "maw":
            written["Parts"] = rng.choice(["maw*, tail", "maw (lethal), tail"])
        pieces = [(e, rng.randint(1, 5), part, rng.randint(2, 4)) for e in some(rng, "Hide", "Cap")]
        written["Armour"] = [rng.choice(ARMOUR).format(*each) for each in pieces]
        meant["die"], meant["lethal_parts"] = die, ["maw"] if part == "maw" else ["head", "torso"]
        meant["armour"] = sorted(ARMOUR[0].format(*each) for each in pieces)
    else:
        for pool in ("Attack", "Defence"):
            written[pool] = meant[pool.lower()] = rng.randint(1, 9)
        for label, names in (("Weapons", ("Knife", "Spark Gun")), ("Armour", ("Coat", "Lid"))):
            pieces = [(each, rng.randint(2, 5)) for each in some(rng, *names)]
            written[label] = [rng.choice(COINS).format(*each) for each in pieces]
            meant[label.lower()] = sorted(COINS[0].format(*each) for each in pieces)
    written["Notes"] = rng.choice([*NOTES, "", ""])
    meant["details"] = list(filter(None, [written["Notes"]]))
    kind = rng.choice(list(HEADINGS))
    written["Count"] = rng.choice(["", "", 2]) if kind == "npc" else ""
    meant |= {flag: kind == flag for flag in ("pc", "hidden", "template")}
    return kind, {"Name": name} | {k: v for k, v in written.items() if v}, meant


def some(rng, *things):
    return rng.sample(things, rng.randint(0, len(things)))


def table(rng, people, between):
    labels = list(dict.fromkeys(label for each in people for label in each))
    rng.shuffle(labels)
    called = {"Name": rng.choice(["Name", "Character", "NAME"]), "Die": rng.choice(["FD", "Die"])}
    cells = [[each.get(label, "") for label in labels] for each in people]
    return [
        [called.get(label, label) for label in labels],
        *([between.join(e) if isinstance(e, list) else e for e in row] for row in cells),
    ]


def as_csv(rng, groups):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=rng.choice(",;\t"))
    writer.writerows(rng.choice([[], [["The Marsh"], []]]))
    for heading, people in groups.items():
        writer.writerows([[heading], *table(rng, people, rng.choice(["; ", ", ", "\n"])), []])
    return text.getvalue()


def as_sheets(rng, groups):
    title = rng.choice([[], [["The Marsh"], []]])
    return {heading: title + table(rng, people, "\n") for heading, people in groups.items()}


def as_markdown_tables(rng, groups):
    lines = ["---", "tags: [marsh]", "---", "# The Marsh"]
    for heading, people in groups.items():
        marked = [each | {"Name": marked_up(rng, each["Name"])} for each in people]
        header, *rows = table(rng, marked, rng.choice(["<br>", "; "]))
        rows = [header, ["---"] * len(header), *rows]
        lines += ["", f"## {heading}", *(f"| {' | '.join(map(str, row))} |" for row in rows)]
    return "\n".join(lines)


def marked_up(rng, name):
    return rng.choice(["{}", "**{}**", "[[{}]]", "[{}](people.md)"]).format(name)


def as_toml(rng, groups):
    lines, listed = [], rng.random() < 0.5
    for heading, people in groups.items():
        for each in map(dict, people):
            name = "" if listed else json.dumps(each.pop("Name"))
            lines.append(f'[["{heading}"]]' if listed else f'["{heading}".{name}]')
            lines += [f"{key.lower()} = {json.dumps(value)}" for key, value in each.items()]
    return "\n".join(lines)


def as_notes(rng, groups):
    top, opener, under = rng.choice(
        [
            ("# {}", "## {}", "{}"),
            ("## {}", "- {}", "    - {}"),
            ("{}:", "{}", "  {}"),
            ("**{}**", "{}", "- {}"),
            ("# {}", "- [ ] {}", "\t- {}"),
        ]
    )
    lines, gap = [], rng.choice([[], [""]])
    for heading, people in groups.items():
        lines += ["", top.format(heading)]
        for each in map(dict, people):
            name = marked_up(rng, each.pop("Name"))
            if count := each.pop("Count", None):
                name = rng.choice([f"{count}x {name}", f"{name} x{count}"])
            if rng.random() < 0.5 and "Die" in each:
                name += rng.choice([", {}", " ({})", " - {}"]).format(each.pop("Die"))
            lines += [*gap, opener.format(name)]
            for label, value in each.items():
                text = ", ".join(value) if isinstance(value, list) else value
                bare = label == "Notes" and rng.random() < 0.5
                lines.append(under.format(text if bare else f"{label}: {text}"))
    return "\n".join(lines)


STYLES = {
    "party.csv": as_csv,
    "party.xlsx": lambda rng, groups: xlsx(as_sheets(rng, groups)),
    "party.ods": lambda rng, groups: ods(as_sheets(rng, groups)),
    "tables.md": as_markdown_tables,
    "party.toml": as_toml,
    "notes.md": as_notes,
}


def as_meant(who, keys):
    gear = {
        key: sorted(e["description"] for e in who.get(key, ())) for key in ("armour", "weapons")
    }
    facts = who | gear | {"details": list(who["details"].values())}
    return {key: facts[key] for key in keys}


@pytest.mark.slow
@pytest.mark.parametrize("system", BUILT_IN)
@pytest.mark.parametrize("style", STYLES)
def test_a_random_party_is_read_back(tmp_path, style, system):
    gm = Gm.new(tmp_path / "c.scarbook", system)
    for seed in range(25):
        rng = random.Random(seed)
        party = [someone(rng, name, system) for name in rng.sample(NAMES, rng.randint(1, 8))]
        party.sort(key=lambda each: each[0])
        groups = {
            rng.choice(HEADINGS[kind]): [written for _, written, _ in people]
            for kind, people in groupby(party, key=lambda each: each[0])
        }
        meant = [
            {"name": written["Name"] + number} | facts
            for _, written, facts in party
            for number in ((" 1", " 2") if "Count" in written else ("",))
        ]
        content = STYLES[style](rng, groups)
        gm(saved(content, style))
        read = [as_meant(who, meant[0]) for who in everyone(gm)]
        for each in zip_longest(read, meant):
            assert each[0] == each[1], seed
        gm("undo")
