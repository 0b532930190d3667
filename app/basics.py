"""What the front ends need from below before a campaign is open. It imports no SQLAlchemy."""

from scarbook.domain.dice import Ask, Die, Pool
from scarbook.domain.errors import Harmed, Mended
from scarbook.domain.game import SYSTEMS
from scarbook.domain.house_rules import pick_house_rule
from scarbook.domain.names import key_of, pick
from scarbook.domain.wording import counted, listed, quoted
from scarbook.store.peek import peek_system
from scarbook.store.urls import place_for, refuse_stray_urls

__all__ = [
    "SYSTEMS",
    "Ask",
    "Die",
    "Harmed",
    "Mended",
    "Pool",
    "counted",
    "key_of",
    "listed",
    "peek_system",
    "pick",
    "pick_house_rule",
    "place_for",
    "quoted",
    "refuse_stray_urls",
]
