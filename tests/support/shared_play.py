"""Random play of what all games share: dice, tags, injuries, time, secrets, sides and fights."""

_DICE = ("d20", "2d6+1 3", "d100 --secret", "d66", "d66 35", "d20 -1 12", "2d10–1 0")
_TAGS = ("poisoned", "poisoned", "webbed", "-1 to hit", "+1 to hit")
_TIMES = ("2", "3 days", "1w", "d6 days", "2d4 days --faces 3")
_CALENDARS = ('"Frost 5, Thaw 9" --today 3 Thaw 12', "gregorian --today 2000-02-27", "none")
_ENTRANCES = ("--met", "--hidden", "--alias Mask", "--hidden --alias Mask")


def random_line(rng, status):
    living = [each for each in status["combatants"] if each["alive"]]
    one, other, third = (f'"{each["name"]}"' for each in rng.choices(living, k=3))
    tag, group = rng.choice(_TAGS), rng.choice([one, one, "party"])
    length = rng.choice(["", "--rounds 1", "--rounds 2", "--days 2", "--this-fight"])
    named = f" --fight {rng.choice(status['fights'])['number']}" if status["fights"] else ""
    injury, time = rng.choice(["Curse", "Sprain"]), rng.choice(_TIMES)
    effect = rng.choice(["", "--minus 1", "--secret"])
    hurts = (hurt for each in living if f'"{each["name"]}"' == one for hurt in each["hurts"])
    hurt = rng.choice([f'"{each["name"]}"' for each in hurts if not each["secret"]] or [injury])
    weighted = {
        f"roll {rng.choice(_DICE)}": 1,
        f"roll 2d6 --who {group} {rng.choice(['', '--secret'])}": 1,
        f"tag {group} {tag} {length} {rng.choice(['', '', '', '--secret', '--no-secret'])}": 5,
        f"tag {one} blessed {rng.choice(['--plus 1', '--minus 2'])} {length}": 1,
        f"injure {group} {injury} {rng.choice(['', f'--heals {time}'])} {effect}": 2,
        f"heal {group} {injury} {rng.choice(['', f'--in {time}'])} --scar Pale": 1.5,
        f"heal {group} --in {time} {rng.choice(['', '--scar Ragged'])}": 1.5,
        f"drawback {one} {hurt} Aches --minus 1": 1.5,
        f"prosthetic {one} {hurt} Brass": 1,
        f"rest {rng.choice([time, '--until-healed'])} {rng.choice(['', '--heal --repair'])}": 2,
        f"calendar {rng.choice(_CALENDARS)}": 0.7,
        f"untag {group} {tag}": 1,
        f"detail {group} loot {rng.choice(['A ring', 'A map --shown', '--clear'])}": 1,
        f"edit {one} --{rng.choice(['ally', 'no-ally'])}": 0.5,
        f"group Band {rng.choice([f'{one} {other}', f'{group} {third}', '--drop'])}": 0.8,
        f"tag band {tag} {length}": 0.5,
        f"note A whisper. --to {rng.choice([group, 'band'])}": 0.6,
        f"rule pc-numbers {rng.choice(['own', 'shared'])}": 0.3,
        "revive party": 0.3,
        f"fight Melee {one} vs {other} --alongside": 2,
        f"fight Melee {one} vs {other} vs {third}": 1,
        f"prepare Den {other}, {rng.choice(['1', '2', '1d2'])} {third}": 1,
        "prepare den --drop": 0.2,
        f"fight den {rng.choice(['', one])} {rng.choice(['', '--alongside'])}": 1,
        "resume melee --alongside": 0.5,
        f"join {one} {rng.choice(['', f'--with {other}', '--new-side'])}": 2,
        f"join {one}{named}": 1,
        f"yield {group}": 1,
        f"end --winner {one}": 1,
        f"end{named}": 0.5,
        f"heal {group}": 1.5,
        f"add Spy --count 1 {rng.choice(_ENTRANCES)}": 1.5,
    }
    # Only its own spies are shown and hidden, so a test's other secrets stay as it made them.
    if spies := [f'"{each["name"]}"' for each in living if "Spy" in each["name"]]:
        weighted[f"reveal {rng.choice(spies)}"] = 3
        weighted[f"edit {rng.choice(spies)} --{rng.choice(['met', 'hidden', 'no-hidden'])}"] = 1.5
    return rng.choices(list(weighted), list(weighted.values()))[0]
