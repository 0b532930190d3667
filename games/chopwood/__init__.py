"""Chopwood Opera."""

from scarbook.games.manifest import GamePlugin

CHOPWOOD = GamePlugin(
    name="chopwood",
    title="Chopwood Opera",
    rules="scarbook.games.chopwood.rules.game:GAME",
    commands="scarbook.games.chopwood.verbs",
    projections="scarbook.games.chopwood.words.game:ChopwoodProjections",
    demo="scarbook.games.chopwood/demo.txt",
)
