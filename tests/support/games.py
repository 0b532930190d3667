"""The messages of both built-in games."""

from scarbook.app.games import BUILT_IN, find_game

MESSAGES = {topic: cls for game in BUILT_IN for topic, cls in find_game(game).codec.classes.items()}
