"""The places in a command where a die can be typed: its fields that have a `Face`."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar, cast

from scarbook.domain.decider.dice import Die, Pool, Result
from scarbook.domain.decider.messages import Face, Model

M = TypeVar("M", bound=Model)


class Place(NamedTuple):
    """`holder` is the command, or the part of it, that has the field."""

    face: Face
    holder: Model
    path: tuple[str | int, ...]
    """The fields and indexes that lead to it from the command."""
    typed: int | None

    @property
    def name(self) -> str:
        return self.face.purpose

    @property
    def roller(self) -> str:
        return vars(self.holder).get(self.face.of) or ""

    @property
    def subject(self) -> str:
        return vars(self.holder).get(self.face.against) or ""

    def filled(self, command: M, typed: int | None) -> M:
        """The command, with something else typed here."""
        return cast(M, _replaced(command, self.path, typed))


def places_in(holder: Model, path: tuple[str | int, ...] = ()) -> Iterator[Place]:
    """In the order of the fields, at any depth."""
    for name, field in type(holder).model_fields.items():
        face = next((each for each in field.metadata if isinstance(each, Face)), None)
        held = getattr(holder, name)
        for index, value in enumerate(held if isinstance(held, tuple) else [held]):
            here = (*path, name, index) if isinstance(held, tuple) else (*path, name)
            if face:
                yield Place(face, holder, here, value)
            elif isinstance(value, Model):
                yield from places_in(value, here)


def untyped(command: M, asked: Die | Pool | None = None) -> M:
    """The command without what was typed for one die, or for any."""
    for place in places_in(command):
        die = place.face.purpose, place.roller, place.subject
        if not asked or die == (asked.purpose, asked.roller, place.subject and asked.subject):
            command = place.filled(command, None)
    return command


def spare_dice(command: Model | None) -> dict[str, Result]:
    """What was typed and perhaps never used, by its key. It has no size until it is."""
    spare = {}
    for place in places_in(command) if command else ():
        if place.typed is not None and (size := place.face.spare):
            whose = place.face.purpose, place.roller, place.subject
            asked = Pool(*whose, 0, "") if size == "coins" else Die(*whose, size, "")
            spare[asked.key] = Result(place.typed, "typed", 0)
    return spare


def _replaced(within: object, path: tuple[str | int, ...], new: object) -> object:
    match within, path:
        case Model() as model, (str(name), *rest):
            return model.but(**{name: _replaced(getattr(model, name), tuple(rest), new)})
        case tuple(items), (int(n), *rest):
            return (*items[:n], _replaced(items[n], tuple(rest), new), *items[n + 1 :])
    return new
