"""The messages of both built-in games."""

from scarbook.app.games import BUILT_IN, load_codec

MESSAGES = {topic: cls for game in BUILT_IN for topic, cls in load_codec(game).classes.items()}
