"""What a game's figure is drawn with."""

from scarbook.projections.views.svg import (
    AMBER,
    HEIGHT,
    HURT,
    INK,
    LOST,
    RED,
    SOUND,
    WIDTH,
    Attributes,
    Drawing,
    cross,
    slash,
    tag,
)
