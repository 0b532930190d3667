"""A verb: a word that can be typed or tapped, its fields, and what is made of them."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import TypeVar

import typer

T = TypeVar("T", bound=type)


class Section(Enum):
    CAMPAIGN = "The campaign"
    ROSTER = "Combatants"
    GEAR = "Gear"
    FIGHTING = "Fighting"
    ATTACKS = "Attacks"
    HEALING = "Healing"
    BESIDES = "Besides wounds"
    READING = "Reading and sharing"
    HISTORY = "History"


@dataclass(frozen=True)
class Verb:
    name: str
    """One word, or two for a command in a group: "session start"."""
    section: Section
    example: str
    function: Callable[..., object]
    is_ruling: bool
    wraps: bool
    """Whether its last argument is another command, whose options are not its own."""

    local: bool
    """Whether it uses this machine's files or its terminal."""
    takes_fight: bool = False
    moves_head: bool = False
    """Whether it changes history, although it is no ruling."""

    @property
    def wants_shell(self) -> bool:
        return "shell" in self.function.__annotations__

    @property
    def summary(self) -> str:
        return inspect.cleandoc(self.function.__doc__ or "").partition("\n")[0]


Decorator = Callable[[Callable[..., object]], Verb]


def command(
    name: str,
    section: Section,
    example: str,
    *,
    is_ruling: bool = False,
    wraps: bool = False,
    local: bool = False,
    takes_fight: bool = False,
    moves_head: bool = False,
) -> Decorator:
    return lambda function: Verb(
        name, section, example, function, is_ruling, wraps, local, takes_fight, moves_head
    )


def ruling(name: str, section: Section, example: str) -> Decorator:
    """Make a command of a function that takes typer's parameters, and gives a `Command`."""
    in_a_fight = section in (Section.FIGHTING, Section.ATTACKS)
    return command(name, section, example, is_ruling=True, takes_fight=in_a_fight)


def verb(name: str, section: Section, example: str, *, wraps: bool = False) -> Callable[[T], T]:
    """Give a request its verb. The request's fields are the verb's, and its docstring the help."""

    def attach(request: T) -> T:
        setattr(request, "verb", command(name, section, example, wraps=wraps)(request))  # noqa: B010
        return request

    return attach


class WrongUsage(typer.TyperException):
    """A command line that can't be understood. Its exit status is 2."""

    exit_code = 2
