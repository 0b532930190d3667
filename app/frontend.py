"""What the front ends need from below before a campaign is open. It imports no SQLAlchemy."""

from scarbook.domain.decider.dice import Ask, Die, Pool
from scarbook.domain.shared.house_rules import pick_house_rule
from scarbook.domain.text.english import counted, listed, quoted
from scarbook.domain.text.matching import key_of, pick, unaccented
from scarbook.projections.views.masked import Masked
from scarbook.store.errors import Harmed
from scarbook.store.sqlite.peek import peek_system
from scarbook.store.urls import place_for, refuse_stray_urls

__all__ = [
    "Ask",
    "Die",
    "Harmed",
    "Masked",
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
    "unaccented",
]
