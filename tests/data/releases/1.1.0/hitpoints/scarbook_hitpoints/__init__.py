"""Hit Points: roll a d20 against a defence, and take a d6 off the target."""

from scarbook.app import GamePlugin

HITPOINTS = GamePlugin(
    name="hitpoints",
    title="Hit Points",
    rules="scarbook_hitpoints.rules:GAME",
    commands="scarbook_hitpoints.commands",
    projections="scarbook_hitpoints.words:Projections",
    demo="scarbook_hitpoints/demo.txt",
)
