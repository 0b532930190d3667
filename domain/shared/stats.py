"""A stat: one line of a game's sheet, such as a Fight Die, and how it is typed."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any, Generic, TypeVar

from scarbook.domain.decider.messages import Model, Public, Role
from scarbook.domain.errors import Refusal
from scarbook.domain.shared.roster_columns import whole_number

T = TypeVar("T")


@dataclass(frozen=True)
class Kind(Generic[T]):
    """What a stat holds, and how that is read from text and written back."""

    holds: type[T]
    read: Callable[[str], T]
    metavar: str = "TEXT"
    """What help calls it. With "N", the command line takes a whole number."""
    _: KW_ONLY
    write: Callable[[T], str] = str
    check: Callable[[T, str], object] = lambda value, name: None
    """Refuses a value, however it came. It is given the stat's name, to begin a sentence."""
    choices: tuple[str, ...] = ()
    """What a form offers."""
    looks_like: str | None = None
    """A pattern by which a roster's plain notes give a value away, without naming the stat."""


def number(least: int = 0, most: int = 999_999) -> Kind[int]:
    def check(value: int, name: str) -> None:
        if not least <= value <= most:
            raise Refusal(f"{name} can't be {value}. Choose {least} to {most:,}.")

    return Kind(int, whole_number, "N", check=check)


@dataclass(frozen=True)
class Stat(Generic[T]):
    key: str
    """Its field in `add` and `edit`. With spaces, it is its name and its column in a roster."""
    kind: Kind[T]
    default: T
    secret: bool = True
    """Whether players don't see an NPC's."""
    _: KW_ONLY
    help: str = ""
    label: str = ""
    """What a form calls it, if not by its name."""
    options: tuple[str, ...] = ()
    """What the command line calls it, without the dashes, if not by its key."""
    spellings: tuple[str, ...] = ()
    """What else a roster may call it, if not as the command line does."""
    field: str = ""
    """Its field in the combatant and in the fact that sets it, if not its key."""

    @property
    def name(self) -> str:
        return self.key.replace("_", " ")

    @property
    def held_in(self) -> str:
        return self.field or self.key

    @property
    def annotation(self) -> Any:
        """The type of its field, which tells the screen who may see it."""
        if self.secret:
            return Annotated[self.kind.holds, Role.SECRET]
        return Public if self.kind.holds is int else self.kind.holds

    def of(self, combatant: Model) -> T:
        value: T | None = getattr(combatant, self.held_in)
        return self.default if value is None else value
