"""A private answer, with its buttons and menus."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple, Self

from scarbook.documents.text.chat import told
from scarbook.domain.text.lines import Line

MOST_CHOICES = 25
"""Of a menu, and of an option's suggestions."""
LONGEST_LINE = 2000
"""It must fit the footer that carries it from a question to its answer."""
_MOST_MESSAGES = 5


class Action(StrEnum):
    TURN = auto()
    PICK = auto()
    TARGET = auto()
    AIM = auto()
    ROLL = auto()
    THROW = auto()
    """It asks for a physical die, and then goes on as ROLL."""
    WITHDRAW = auto()
    ACT = auto()
    MOVE = auto()
    STEP = auto()
    ALLOW = auto()
    DECLINE = auto()
    UNDO = auto()
    CONFIRM = auto()
    CANCEL = auto()
    POST = auto()


class Press(NamedTuple):
    """What a button or a menu does. Discord keeps it, so it works after a restart."""

    action: Action
    who: str = ""
    """Ids, with commas between them."""
    what: str = ""
    fight: str = ""
    marks: str = ""
    """Digests of what it acts on as that was shown, with commas between them."""
    whatif: str = ""
    since: str = ""
    """The latest ruling that was shown with it."""

    @property
    def custom_id(self) -> str:
        return "|".join(self)

    @classmethod
    def of(cls, custom_id: str) -> Self:
        action, *rest = custom_id.split("|")
        return cls(Action(action), *rest)

    @property
    def people(self) -> list[str]:
        return self.who.split(",") if self.who else []


class Button(NamedTuple):
    label: str
    press: Press
    is_next: bool = False


class Menu(NamedTuple):
    prompt: str
    press: Press
    choices: dict[str, str]
    """Their labels, by value."""
    chosen: Sequence[str] = ()
    most: int = 1


class File(NamedTuple):
    name: str
    data: bytes


@dataclass(frozen=True)
class Reply:
    messages: Sequence[str]
    controls: Sequence[Button | Menu] = ()
    line: str = ""
    """The command that its buttons are about."""
    file: File | None = None
    for_the_channel: Sequence[str] = ()

    @classmethod
    def of(cls, lines: Iterable[Line], *controls: Button | Menu, line: str = "") -> Self:
        return cls.of_messages(told(lines) or ["Done."], *controls, line=line)

    @classmethod
    def of_messages(cls, messages: Sequence[str], *controls: Button | Menu, line: str = "") -> Self:
        if len(messages) <= _MOST_MESSAGES:
            return cls(messages, controls, line)
        whole = File("answer.md", "\n".join(messages).encode())
        return cls([messages[0], "It goes on in this file."], controls, line, whole)


YOUR_TURN = Button("Your turn", Press(Action.TURN))
"""The one button in the channel. It is the same for everyone, so it tells nothing."""
