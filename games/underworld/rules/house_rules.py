"""UnderWorld's house rules: the two numbers that its author leaves open (U6), and ours."""

from scarbook.games import kit

LIGHTS_PER_SERIOUS = kit.HouseRule(
    "lights-per-serious", 3, "The Light wounds that make a Serious one", numbers=range(1, 21)
)
SERIOUS_TO_DROP = kit.HouseRule(
    "serious-to-drop", 2, "The Serious wounds that kill, or knock out", numbers=range(1, 21)
)
LIGHT_HEALS_AFTER_DAYS, SERIOUS_HEALS_AFTER_DAYS = (
    kit.HouseRule(
        f"{severity.lower()}-heals-after-days",
        "off",
        f"The age at which `rest` heals a {severity} wound",
        words=("off",),
        numbers=range(1, 10_001),
    )
    for severity in ("Light", "Serious")
)
