"""The messages of both built-in games, and the commands of any."""

from scarbook.app.catalogue import catalogue_of
from scarbook.app.games import BUILT_IN, find_game

MESSAGES = {topic: cls for game in BUILT_IN for topic, cls in find_game(game).codec.classes.items()}


def terminal_catalogue(system):
    return catalogue_of(system, local="scarbook.cli.commands")
