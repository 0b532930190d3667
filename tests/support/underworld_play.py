"""Plausible UnderWorld rulings at random, for property tests. Some of them are refused."""

from support import shared_play

SETUP = [
    "add Ash --pc --attack 4 --defence 2 --initiative 2",
    "add Bo --pc --attack 3 --defence 3",
    "add King --attack 3 --defence 2 --initiative 3",
    "add Rook --attack 2",
    "arm ash Knife 2",
    "arm bo Cosh 2 --non-lethal",
    "arm king Spike 1",
    'wear king "Leather coat: 2 coins"',
    'wear ash "Charm: 1 coin"',
]

_GOALS = ("kill", "knockout", "capture", "subdue", "steal the map")
_TOKENS = ("attack", "defence", "goal")


def random_line(rng, status):
    """A ruling that fits `status`, which is the JSON of `status --all`."""
    everyone = status["combatants"]
    living = [each for each in everyone if each["alive"] and not each["retired"]]
    if len(living) < 2:
        return _reinforce(rng, everyone)
    if rng.random() < 0.2:
        return shared_play.random_line(rng, status)
    fight = status["fight"]
    if rng.random() < 0.35:
        return _between_blows(rng, everyone, living)
    if fight and fight["mode"] == "abstract":
        return _abstract(rng, fight)
    if rng.random() < (0.1 if fight else 0.6):
        names = [_name(each) for each in rng.sample(living, len(living))]
        cut = rng.randrange(1, len(names))
        sides = f"{' '.join(names[:cut])} vs {' '.join(names[cut:])}"
        abstract = f" --abstract{_maybe(rng, ' --goals capture subdue')}"
        return f"fight Brawl {sides}{_maybe(rng, abstract, 0.6)}"
    return _detailed(rng, fight, living)


def _name(each):
    return f'"{each["name"]}"'


def _maybe(rng, text, chance=0.5):
    return text if rng.random() < chance else ""


def _heads(rng, coins):
    return rng.choice(["_", rng.randint(0, coins), rng.randint(0, coins)])


def _reinforce(rng, everyone):
    dead = [each for each in everyone if not each["alive"]]
    if dead and rng.random() < 0.6:
        return f"revive {_name(rng.choice(dead))}"
    like = f" --like {_name(rng.choice(everyone))}" if everyone else ""
    return f"add Pawn --count 1{_maybe(rng, like)}"


def _between_blows(rng, everyone, living):
    one, other = rng.sample(living, 2)
    who, scale = _name(one), _maybe(rng, " --non-lethal")
    group = rng.choice([who, who, "party"])
    lines = [
        f"arm {group} {rng.choice(['Knife', 'Cosh', 'Pipe'])} {rng.randint(0, 3)}{scale}",
        f'wear {group} "{rng.choice(["Helmet", "Charm", "Hide"])}: {rng.randint(1, 2)} coins"',
        f'wear {group} "Plate: 1 coin, initiative -1"',
        f"rule {rng.choice(['light', 'serious'])}-heals-after-days {rng.randint(1, 4)}",
        f"check {group} {rng.randint(1, 3)} --trait --guild --heads {_heads(rng, 4)}",
        f"hit {who} {rng.choice(['light', 'light', 'light', 'serious', 'out'])}{scale}",
        f"hit {who} light{scale}{_maybe(rng, f' by {_name(other)}')}",
        f"advantage {group} {rng.choice(['Luck', 'Nerve'])} --keep",
        f"edit {who} --{rng.choice(['attack', 'defence', 'initiative'])} {rng.randint(1, 4)}",
        f"rule {rng.choice(['lights-per-serious', 'serious-to-drop'])} {rng.randint(1, 4)}",
        rng.choice([f"join {who}", f"flee {who}", f"kill {who}", "resume Brawl", "rest 2"]),
        _reinforce(rng, everyone),
        f"challenge {who} {_name(other)} kill --advantage Net{_maybe(rng, ' --their-goal kill')}",
    ]
    if gear := one["weapons"] + one["armour"]:
        piece = _name(rng.choice(gear))
        lines += [f"give {who} {piece} {_name(other)}", f"drop {who} {piece}"]
    for each in living:
        lines += [f"wake {_name(each)}"] * 2 * (not each["conscious"])
        for key, flag in (("lethal", ""), ("non_lethal", " --non-lethal")):
            lines += [f"heal {_name(each)} {kind}{flag}" for kind, n in each[key].items() if n]
    return rng.choice(lines)


def _detailed(rng, fight, living):
    attacker, target = rng.sample(living, 2)
    if fight and rng.random() < 0.35:
        entrant = f" {_name(attacker)} {_heads(rng, attacker['initiative'])} plus 1"
        onward = ["next", "next"] if fight["initiative"] else ["initiative"]
        return rng.choice([*onward, f"initiative{_maybe(rng, entrant)}", "end"])
    weapon = rng.choice(["unarmed", *map(_name, attacker["weapons"])])
    defence = target["defence"] if target["conscious"] else 0
    armour = sum(piece["coins"] for piece in target["armour"])
    throws = rng.choice(
        [
            "",
            f" heads {_heads(rng, attacker['attack'])} {_heads(rng, defence)}",
            f" coins 5 _ heads {_heads(rng, 5)} _",
        ]
    )
    return (
        f"attack {_name(attacker)} {_name(target)}{_maybe(rng, f' with {weapon}', 0.3)}{throws}"
        + _maybe(rng, f" damage {_heads(rng, 2)} {_heads(rng, armour)}")
    )


def _abstract(rng, fight):
    sides = fight["sides"]
    if not all(side["members"] for side in sides) or rng.random() < 0.03:
        return "end"
    side = next((each for each in sides if not each["goal"]), rng.choice(sides))
    who = _name(rng.choice(side["members"]))
    if not side["goal"]:
        return f"goal {who} {rng.choice(_GOALS)}"
    if not side["tokens"]:
        if rng.random() < 0.6:
            return f"advantage {who} {rng.choice(['Numbers', 'Cover', 'Skill', 'Surprise'])}"
        tokens = (rng.choice(["_", "".join(rng.choices("HHT", k=3))]) for _ in sides)
        return f"throw {' '.join(tokens)}"
    unspent = [each for each in side["advantages"] if not each["spent"]]
    if unspent and rng.random() < 0.9:
        whose = rng.choice(["own", "theirs"])
        return f"flip {who} {_name(rng.choice(unspent))} {whose} {rng.choice(_TOKENS)}"
    winner = _maybe(rng, f" --winner {who}", 0.2)
    return f"settle{winner}{_maybe(rng, ' --apply', 0.7)}{_maybe(rng, f' --spare {who}', 0.3)}"
