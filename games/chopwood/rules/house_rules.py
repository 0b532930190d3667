"""Chopwood Opera's house rules."""

from scarbook.games import kit

WOUND_LIMIT = kit.HouseRule(
    "wound-limit", 3, "A creature dies of more wounds than this", numbers=range(1, 13)
)
BIG_FIGHT = kit.HouseRule(
    "big-fight",
    "ordered",
    "Whether an attack in a round must also match its target's roll",
    words=("ordered", "opposed"),
)
MAX_ARMOUR_HITS = kit.HouseRule(
    "max-armour-hits", 4, "The most hits that a piece can have", numbers=range(1, 100)
)
DEATH_INSTINCT = kit.HouseRule(
    "death-instinct", "all", "Who has Death Instinct", words=("all", "pcs", "off")
)
HEAL_AFTER_DAYS = kit.HouseRule(
    "heal-after-days",
    "off",
    "The age at which `rest` heals a crippled part",
    words=("off",),
    numbers=range(1, 10_001),
)
PROSTHETIC_WOUNDS = kit.HouseRule(
    "prosthetic-wounds",
    "count",
    "Whether the wounds of a part with a prosthetic count towards the wound limit",
    words=("count", "ignored"),
)
