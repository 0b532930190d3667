"""Random play of Chopwood Opera. Most lines are possible; some are meant to be refused."""

from support import shared_play

SETUP = [
    "add Mara --pc --die d8",
    "add Jo --pc --die d6",
    "add Thug --count 2",
    'add Wyrm --die d12 --parts "maw*, coils*, tail" --wound-limit 5',
    'wear mara "Vest: 3 in 6 for torso, arms (3 hits remain)"',
    'wear wyrm "Slime: 2 in 6 for any body part (4 hits remain)"',
]
_RULES = [
    "big-fight opposed",
    "big-fight ordered",
    "death-instinct pcs",
    "death-instinct all",
    "wound-limit 5",
    "wound-limit 2",
    "heal-after-days 3",
    "prosthetic-wounds ignored",
]


def random_attack(rng, attacker, target):
    """What follows the names in a duel or a round."""
    words = [rng.choice([p for p, wounds in target["parts"].items() if wounds < 2] or ["none"])]
    if rng.random() < 0.4:
        words.append(str(rng.randint(1, attacker["die"])))
    extras = [f"save {rng.randint(1, 6)}", f"instinct {rng.randint(1, 6)}", "through", "plus 1"]
    return " ".join(words + [extra for extra in extras if rng.random() < 0.2])


def random_round(rng, living):
    attacks = []
    for attacker in rng.sample(living, rng.randint(2, len(living))):
        target = rng.choice([each for each in living if each is not attacker])
        names = f'"{attacker["name"]}" "{target["name"]}"'
        attacks.append(f"{names} {random_attack(rng, attacker, target)}")
    return attacks


def random_line(rng, status):
    everyone = status["combatants"]
    living = [each for each in everyone if each["alive"]]
    if len(living) < 3:
        return f"add Thug --count 2 --die d{rng.choice([4, 6, 10])}"
    if rng.random() < 0.25:
        return shared_play.random_line(rng, status)
    one, other = rng.sample(living, 2)
    a, b = f'"{one["name"]}"', f'"{other["name"]}"'
    part = rng.choice(list(one["parts"]))
    hurt = rng.choice([name for name, wounds in one["parts"].items() if wounds] or [part])
    part, hurt = f'"{part}"', f'"{hurt}"'
    piece = rng.choice(one["armour"])["name"] if one["armour"] else "nothing"
    duel = f"duel {a} {random_attack(rng, one, other)}, {b} {random_attack(rng, other, one)}"
    name = rng.choice(["Cloak", "Plate", "Charm"])
    who = rng.choice([a, a, a, "party"])
    wear = f'wear {who} "{name}: {rng.randint(1, 5)} in 6 for any part ({rng.randint(1, 3)} hits)"'
    weapon = rng.choice([each["name"] for each in one["weapons"]] + ["Sledge"])
    weighted = {
        duel: 8,
        f"round {', '.join(random_round(rng, living))}": 4,
        "round": 1,
        f"round --again {a} {b} {random_attack(rng, one, other)}": 2,
        f"repair {rng.choice([a, 'party'])}": 1,
        f"edit {a} --with {part}": 0.5,
        f'edit {a} --parts "head*, {rng.choice(["torso*, arms", "left arm, right arm"])}"': 0.3,
        f"hit {a} {part}": 2,
        f"hit {a} arms no-save": 1,
        wear: 4,
        f'arm {who} "{weapon}: {rng.choice(["plus 1", "through, minus 1", "plain"])}"': 1.5,
        f"give {a} {weapon} {b}": 0.7,
        f"drop {a} {weapon}": 0.5,
        f"repair {a} {piece}": 2,
        f"stack {a} {piece} {rng.choice(['chance', 'hits'])}": 1,
        f"give {a} {piece} {b}": 1,
        f"drop {a} {piece}": 0.5,
        f"heal {a} {hurt} --regrow": 3,
        f"prosthetic {a} {hurt} A hook": 1,
        f"improve {who}": 1,
        f'revive "{rng.choice(everyone)["name"]}"': 2,
        f"kill {a}": 0.3,
        f"rename {a} Renamed{rng.randint(1, 99)}": 0.5,
        f"add Copy --count 1 --like {a}": 0.5,
        f"fight Brawl {a} vs {b}": 1,
        "resume brawl": 0.5,
        f"flee {a}": 0.5,
        "end": 2,
        f"rest {rng.randint(1, 4)}": 1,
        f"rule {rng.choice(_RULES)}": 1,
        "session start --date 2026-01-01": 1,
        "session end": 0.3,
        "note Something happens.": 0.5,
    }
    return rng.choices(list(weighted), list(weighted.values()))[0]
