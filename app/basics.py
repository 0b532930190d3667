"""What the front ends need from below before a campaign is open. It imports no SQLAlchemy."""

from scarbook.domain.dice import Ask, Die, Pool
from scarbook.domain.game import SYSTEMS
from scarbook.domain.names import key_of, pick
from scarbook.domain.wording import counted, listed, quoted
from scarbook.store.peek import peek_system

__all__ = [
    "SYSTEMS",
    "Ask",
    "Die",
    "Pool",
    "counted",
    "key_of",
    "listed",
    "peek_system",
    "pick",
    "quoted",
]
