"""PostgreSQL URLs, read so that no message can give a password away.

A mistyped URL can have its password anywhere. So one that doesn't fit the grammar is refused
without quoting any of it, and the driver, whose errors quote freely, is never given a URL.
"""

import os
import re
import unicodedata
from dataclasses import dataclass, field, replace
from itertools import cycle
from pathlib import Path
from urllib.parse import quote, unquote

from scarbook.domain.errors import Refusal

Location = str | os.PathLike[str]

EXAMPLE = "postgresql://USER:PASSWORD@HOST:PORT/DATABASE?campaign=NAME"
LONGEST_KEY = 54
"""In bytes: what PostgreSQL's 63 for a schema's name leave after `scarbook_`."""

_PLAINLY_A_PATH = re.compile(r"/(?!/)|[.~\\]|[a-z]:[/\\]", re.IGNORECASE)
_MEANT_AS_URL = re.compile(
    r"^\W*postgres(ql)?:|^[^:]*:.*@|(password|pwd)\s*=", re.IGNORECASE | re.DOTALL
)
_SCHEME = re.compile(r"postgres(ql)?(\+psycopg)?://", re.IGNORECASE)
_SERVER = re.compile(r"(?:\[([0-9a-fA-F:.]+)\]|([^:\[\]]*))(?::([0-9]{1,5}))?")
_AFTER_SCHEME = re.compile(
    r"""
    (?: (?P<user>[^:/?]*) (?: : (?P<password>[^/?]*) )? @ )?
    (?P<servers>[^/?@]*)
    (?: / (?P<dbname>[^/?@]*) )?
    (?: \? (?P<query>[^@]*) )?
    """,
    re.VERBOSE,
)
_SECRET = re.compile(r"password|pwd|secret|_key$")
_IPV6 = re.compile(r"[0-9a-f]*(:[0-9a-f.]*){2,}", re.IGNORECASE)
_SHOWN_OPTIONS = ("service", "sslmode")


@dataclass(frozen=True)
class Address:
    """A database, and perhaps one campaign in it. As a string it is a URL without secrets."""

    parameters: dict[str, str] = field(repr=False)
    """libpq's connection parameters."""
    campaign: str | None = None
    has_options: bool = False

    def of(self, campaign: str | None) -> "Address":
        return replace(self, campaign=campaign)

    def __str__(self) -> str:
        user, database = (
            quote(self.parameters.get(key, ""), safe=":") for key in ("user", "dbname")
        )
        hosts, ports = (
            quote(self.parameters.get(key, ""), safe=":,").split(",") for key in ("host", "port")
        )
        servers = ",".join(
            (f"[{host}]" if ":" in host else host) + (port and f":{port}")
            for host, port in zip(hosts, cycle(ports))
        )
        options = {key: self.parameters.get(key) for key in _SHOWN_OPTIONS}
        options["campaign"] = self.campaign
        query = "&".join(f"{key}={value}" for key, value in options.items() if value)
        return f"postgresql://{user and f'{user}@'}{servers}/{database}{query and f'?{query}'}"


def is_url(location: Location) -> bool:
    """Whether this is meant as a URL, however badly, and so must not be shown as a path."""
    text = os.fspath(location)
    return "://" in text or bool(_MEANT_AS_URL.search(text) and not _PLAINLY_A_PATH.match(text))


def parse_url(location: Location) -> Address:
    text = os.fspath(location).strip()
    scheme = _SCHEME.match(text)
    if not scheme:
        raise Refusal(
            f"A campaign is a file or a PostgreSQL URL, and this is neither. Write {EXAMPLE}, "
            "or begin a file's name with ./",
            code="usage",
        )
    parts = _AFTER_SCHEME.fullmatch(text, scheme.end())
    if not parts:
        raise _malformed()
    found = parts.groupdict()
    found |= _hosts_and_ports(found.pop("servers"))
    given = {key: value for key, value in found.items() if value}
    for option in filter(None, given.pop("query", "").split("&")):
        key, equals, value = option.partition("=")
        if not equals or key in given:
            raise _malformed()
        given[key] = value
    parameters = {key: _decoded(key, value) for key, value in given.items()}
    campaign = parameters.pop("campaign", None)
    return Address(parameters, None if campaign is None else _checked_key(campaign), "?" in text)


def _hosts_and_ports(servers: str) -> dict[str, str]:
    """libpq tries each of `one:5432,two:5433` in turn, and takes them as two lists."""
    hosts, ports = [], []
    for server in servers.split(","):
        if not (parts := _SERVER.fullmatch(server)):
            raise _malformed()
        hosts.append(parts[1] or parts[2])
        ports.append(parts[3] or "")
    return {"host": ",".join(hosts), "port": ",".join(ports) if any(ports) else ""}


def _decoded(key: str, value: str) -> str:
    text = unquote(value, errors="surrogateescape")
    if any(unicodedata.category(c) in ("Cc", "Cs") for c in text):
        raise _malformed()
    if _SECRET.search(key):
        return text
    if _holds_a_password(key, text) or (key == "user" and " " in value):
        raise _malformed()
    return text


def _holds_a_password(key: str, text: str) -> bool:
    """After a wrong separator, the password is the tail of some other value."""
    if key == "options":
        return bool(_SECRET.search(text.lower()))
    if key in ("user", "host", "dbname", "campaign") and ":" in text:
        with_colons = [each for each in text.split(",") if ":" in each]
        if key != "host" or not all(map(_IPV6.fullmatch, with_colons)):
            return True
    return bool(re.search("[=;?]|:.*@", text))


def _malformed() -> Refusal:
    return Refusal(
        f"That URL can't be read. Write it as {EXAMPLE}. In a password, write @ as %40, / as %2F, "
        "? as %3F, & as %26 and % as %25, or leave it out and set PGPASSWORD.",
        code="usage",
    )


def campaign_key(name: str) -> str:
    """How a URL spells a campaign: "The Marsh" and "the_marsh" are both the-marsh."""
    letters = unicodedata.normalize("NFC", re.sub("['’]", "", name).casefold())
    spaced = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters)
    return "-".join(spaced.split())


def _checked_key(name: str) -> str:
    key = campaign_key(name)
    if not 0 < len(key.encode()) <= LONGEST_KEY:
        raise Refusal(
            f"The NAME in ?campaign=NAME needs a letter or a digit, and has at most {LONGEST_KEY} "
            "bytes. Choose another.",
            code="usage",
        )
    return key


def place_for(location: Location, name: str) -> Location:
    """Where a new campaign goes. A URL that picks no campaign gets this one's name."""
    if not is_url(location) or parse_url(location).campaign:
        return location
    key = campaign_key(name).encode()[:LONGEST_KEY].decode(errors="ignore") or "campaign"
    url = os.fspath(location).strip()
    return f"{url}{'&' if '?' in url else '?'}campaign={quote(key)}"


def path_of(location: Location) -> Path:
    """A path as it was typed. No shell expands the ~ in `play` or in a script."""
    if "\0" in str(location):
        raise Refusal("No file's name holds a null character. Type it again.", code="usage")
    try:
        return Path(location).expanduser()
    except RuntimeError:  # ~name is no user's home, so it is a file's name, as in a shell.
        return Path(location)
