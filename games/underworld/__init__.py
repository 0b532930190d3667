"""UnderWorld."""

from scarbook.games.manifest import GamePlugin

UNDERWORLD = GamePlugin(
    name="underworld",
    title="UnderWorld",
    rules="scarbook.games.underworld.rules.game:GAME",
    commands="scarbook.games.underworld.verbs",
    projections="scarbook.games.underworld.words.game:UnderworldProjections",
    demo="scarbook.games.underworld/demo.txt",
)
