"""One request for a page: its reader, what it asks for, and the ways to answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from jinja2 import Environment

from scarbook.app import Reader, Refusal
from scarbook.web.server.access import Audience
from scarbook.web.server.long_poll import Page

PER_PAGE = 60
_LONGEST_LIVE_LIST = 500

T = TypeVar("T")


class NotFound(Exception):
    """It has no message, so that what is hidden looks exactly like what never was."""


@dataclass(frozen=True)
class Leaf(Generic[T]):
    """One page of a long list."""

    whole: Sequence[T]
    number: int

    @property
    def items(self) -> Sequence[T]:
        return self.whole[(self.number - 1) * PER_PAGE : self.number * PER_PAGE]

    @property
    def more(self) -> bool:
        return self.number * PER_PAGE < len(self.whole)

    @property
    def live(self) -> bool:
        """A very long list is not read again after every ruling, which would slow the table."""
        return len(self.whole) <= _LONGEST_LIVE_LIST


@dataclass(frozen=True)
class PageRequest:
    """The players' pages are given this and nothing else, so they can reach no secret."""

    reader: Reader
    audience: Audience
    asked: Mapping[str, str]
    """The parameters of the path and the query."""
    templates: Environment
    invitation: str | None
    """The link for players' phones, if they can reach the server."""

    def show(self, template: str, **values: object) -> Page:
        html = self.templates.get_template(template).render(
            campaign=self.reader.name,
            branch=self.reader.branch,
            audience=self.audience,
            link=self.audience.link,
            invitation=self.invitation,
            **values,
        )
        return Page(html)

    def number(self, name: str) -> int | None:
        if not (text := self.asked.get(name)):
            return None
        if not (number := number_in(text)):
            raise NotFound
        return number

    @property
    def reach(self) -> int:
        """How much of a list it takes to fill the page asked for, and to know if there is more."""
        return (self.number("page") or 1) * PER_PAGE + 1

    def leaf(self, items: Sequence[T]) -> Leaf[T]:
        leaf = Leaf(items, self.number("page") or 1)
        if leaf.number > 1 and not leaf.items:
            raise NotFound
        return leaf


def found(look_up: Callable[[], T]) -> T:
    """What a lookup gives. Its refusal is dropped, since that may suggest other names."""
    try:
        return look_up()
    except Refusal as refusal:
        if refusal.code not in ("refused", "usage", "unknown_name", "ambiguous_name"):
            raise  # A damaged campaign must not pass for a wrong address.
        raise NotFound from None


def number_in(text: str) -> int | None:
    """A whole number from a URL, if it is one."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None
