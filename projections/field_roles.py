"""What each field of a model holds. The screen lets nothing through whose role it doesn't know."""

import datetime
from collections.abc import Iterator
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from scarbook.domain.decider.messages import Model, Role
from scarbook.domain.errors import Refusal

_Held = Role | Literal["text", "collection", "unknown"]
_OPEN = {Role.FIXED, Role.ID}
_HARMLESS = (bool, NoneType, datetime.date, Enum)
_SHAPES = (tuple, Union, UnionType)
"""What the screen can take apart and put together again."""


@cache
def screened_fields(cls: type[Model]) -> list[tuple[str, Role | None]]:
    """Those that could hold a secret. One with no role holds the GM's text, or other models."""
    found: list[tuple[str, Role | None]] = []
    for name, held in _holdings(cls):
        if held <= {*_OPEN, "collection"}:
            continue
        if held == {Role.WHO}:
            found.append((name, Role.WHO))
        elif held - _OPEN - {"collection"} == {Role.SECRET}:
            found.append((name, Role.SECRET))
        elif held - _OPEN == {"text"}:
            found.append((name, None))
        else:
            raise Refusal(
                f"Players can't be shown {cls.__name__}, since its game doesn't say who may see "
                f"its `{name}`.",
                advice="The game's author must give it a role, such as Public or Secret.",
            )
    return found


def texts_in(value: object) -> Iterator[str]:
    """The GM's own text in a model, at any depth."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        yield from (text for each in value for text in texts_in(each))
    elif isinstance(value, Model):
        fields = (name for name, held in _holdings(type(value)) if "text" in held)
        yield from texts_in(tuple(getattr(value, name) for name in fields))


@cache
def _holdings(cls: type[Model]) -> list[tuple[str, set[_Held]]]:
    return [(name, set(_held(f.rebuild_annotation()))) for name, f in cls.model_fields.items()]


def _held(annotation: object) -> Iterator[_Held]:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        roles = [each for each in parts if isinstance(each, Role)]
        yield from roles or _held(parts[0])
    elif origin is Literal or annotation is Ellipsis:
        return
    elif parts:
        if origin not in _SHAPES:
            yield "collection"
        yield from (each for part in parts for each in _held(part))
    elif not isinstance(annotation, type):
        yield "unknown"
    elif not issubclass(annotation, _HARMLESS):
        yield "text" if issubclass(annotation, str | Model) else "unknown"
