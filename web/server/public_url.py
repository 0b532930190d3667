"""The address at which a reverse proxy or a tunnel offers this server."""

import re
from typing import NamedTuple, Self

from pydantic import AnyUrl, ValidationError

from scarbook.grammar.verbs import WrongUsage

_NAME_OR_NUMBER = re.compile(r"([\w-]+\.)*[\w-]+\.?|\[[0-9a-f:]+\]")


class PublicUrl(NamedTuple):
    """Spelt as a browser sends it: in lower case, in ASCII, and without the port 443."""

    origin: str
    name: str

    @classmethod
    def of(cls, typed: str) -> Self:
        """No refusal repeats what was typed, which may hold a password or a token."""
        if not re.match(r"\s*https://[^/]", typed, re.IGNORECASE):
            raise _wrong("must begin with https://, and then a host name")
        try:
            url = AnyUrl(typed)
        except ValidationError as error:
            cause = error.errors()[0].get("ctx", {}).get("error", "it is not text")
            raise _wrong(f"can't be read ({cause})") from None
        if url.username or url.password:
            raise _wrong("can't hold a user name or a password")
        if url.path != "/" or url.query or url.fragment:
            raise _wrong("can't have a path, a ? or a #. Scarbook needs a host name to itself")
        if not url.host or not _NAME_OR_NUMBER.fullmatch(url.host):
            raise _wrong("needs one whole host name")
        if url.port == 0:
            raise _wrong("can't have the port 0")
        port = "" if url.port == 443 else f":{url.port}"
        return cls(f"https://{url.host}{port}", url.host.strip("[]"))


def _wrong(fault: str) -> WrongUsage:
    return WrongUsage(f"The public URL {fault}.", advice="Give one like https://marsh.example.org.")
