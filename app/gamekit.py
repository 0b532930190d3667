"""What a game is made from: the kit that the built-in games use. See docs/adding-a-game.md."""

from scarbook.games.kit import *  # noqa: F403
from scarbook.games.kit.words import *  # noqa: F403
