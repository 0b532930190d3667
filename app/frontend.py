"""What the front ends need from below before a campaign is open. It imports no SQLAlchemy."""

from scarbook.domain.decider.dice import Ask, Die, Pool
from scarbook.domain.history.revisions import DONE
from scarbook.domain.shared.house_rules import pick_house_rule
from scarbook.domain.text.control_characters import harmless
from scarbook.domain.text.english import MINUS_SIGNS, capital, counted, listed, percent, quoted
from scarbook.domain.text.matching import key_of, one_word, pick, unaccented
from scarbook.projections.views.masked import Masked
from scarbook.store.errors import Harmed
from scarbook.store.sqlite.folders import COMPANIONS, how_to_bring_back
from scarbook.store.sqlite.peek import peek_system
from scarbook.store.urls import is_url, path_of, place_for, refuse_stray_urls

__all__ = [
    "COMPANIONS",
    "DONE",
    "MINUS_SIGNS",
    "Ask",
    "Die",
    "Harmed",
    "Masked",
    "Pool",
    "capital",
    "counted",
    "harmless",
    "how_to_bring_back",
    "is_url",
    "key_of",
    "listed",
    "one_word",
    "path_of",
    "peek_system",
    "percent",
    "pick",
    "pick_house_rule",
    "place_for",
    "quoted",
    "refuse_stray_urls",
    "unaccented",
]
