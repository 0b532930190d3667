"""Ids derive from ruling numbers, so a ruling that comes under a new number needs new ids."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from scarbook.domain.decider.dice import Pool, Result, RulingDice
from scarbook.domain.decider.messages import Model, Role, fields_with
from scarbook.domain.history.revisions import RevisionOpened

M = TypeVar("M", bound=Model)

# c5.1 is the first combatant of #5. g7.1/c5.1.9 is the copy of g7.1 that #9 made for them.
_MADE_BY = re.compile(r"(?<![^/])([a-z]+)(\d+)(?=\.\d)")
_COPIED_BY = re.compile(r"(/[^/]+\.)(\d+)(?![^/])")


class Renumbering:
    def __init__(self, number: Callable[[int], int]) -> None:
        self._number = number

    def id(self, id: str) -> str:
        for pattern in (_MADE_BY, _COPIED_BY):
            id = pattern.sub(lambda found: f"{found[1]}{self._number(int(found[2]))}", id)
        return id

    def model(self, model: M) -> M:
        ids = fields_with(type(model), Role.WHO) + fields_with(type(model), Role.ID)
        return model.but(**{name: self._value(value, name in ids) for name, value in model})

    def _value(self, value: Any, is_id: bool) -> Any:
        if isinstance(value, Model):
            return self.model(value)
        if type(value) is tuple:
            return tuple(self._value(each, is_id) for each in value)
        return self.id(value) if is_id and isinstance(value, str) else value

    def dice(self, record: Mapping[str, Result]) -> dict[str, Result]:
        return {"|".join(map(self.id, key.split("|"))): result for key, result in record.items()}


def every_coin(header: RevisionOpened, seed: int) -> dict[str, Result]:
    """A ruling's dice with each thrown coin written down, as it follows from the number and ids."""
    dice, record = RulingDice(seed, header.number, header.dice), dict(header.dice)
    for key, (_, source, size) in header.dice.items():
        purpose, roller, subject, *rest = key.split("|")
        if rest == ["heads"] and source == "rolled":
            for coin in map(Pool(purpose, roller, subject, size, "").coin, range(size)):
                record[coin.key] = Result(dice.coin(coin), "rolled", 2)
    return record


def ids_in(model: Model) -> set[str]:
    """All that it names, at any depth."""
    roles = fields_with(type(model), Role.WHO) + fields_with(type(model), Role.ID)
    found: set[str] = set()
    for name, value in model:
        for each in value if type(value) is tuple else (value,):
            if isinstance(each, Model):
                found |= ids_in(each)
            elif name in roles and isinstance(each, str):
                found.add(each)
    return found


def numbers_in(model: Model) -> set[int]:
    """The rulings that made whatever it names."""
    ids, patterns = ids_in(model), (_MADE_BY, _COPIED_BY)
    return {int(found[2]) for id in ids for each in patterns for found in each.finditer(id)}
