"""The campaigns in the working folder."""

import re
from pathlib import Path

from scarbook.domain.errors import Blank, Refusal, Way
from scarbook.domain.text.english import listed
from scarbook.store.errors import INIT
from scarbook.store.sqlite.folders import how_to_bring_back
from scarbook.store.urls import place_for

_NAME_ONE = Way("To name one, put it before the command", "status", campaign=Blank("FILE"))
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def file_name(campaign: str) -> str:
    """ "The Marsh" as the-marsh.scarbook, which is safe on any system."""
    stem = "-".join(re.findall(r"[^\W_]+", campaign.lower().replace("'", "")))[:60] or "campaign"
    return f"{stem}{'-campaign' if _RESERVED_ON_WINDOWS.fullmatch(stem) else ''}.scarbook"


def demo_place(given: str | None, system: str) -> str:
    """A folder of its own, so that it is never taken for the GM's campaign."""
    return str(place_for(given or Path("demo", f"{system}.scarbook"), f"{system} demo"))


def campaigns_in_folder() -> list[str]:
    """macOS leaves a ._ file beside each file on a memory stick."""
    files = (path.name for path in Path().glob("*.scarbook") if path.is_file())
    return sorted(name for name in files if not name.startswith("._"))


def campaign_in_folder(but: Path | None = None) -> str | None:
    """The one campaign here, if any."""
    found = campaigns_in_folder()
    if but and len(found) > 1:
        found = [name for name in found if not but.samefile(name)]
    if len(found) > 1:
        raise Refusal(f"This folder has {listed(found)}.", _NAME_ONE, code="no_campaign")
    return found[0] if found else None


def find_campaign() -> str:
    if found := campaign_in_folder():
        return found
    raise Refusal(
        "There is no campaign in this folder.",
        INIT,
        _NAME_ONE,
        *how_to_bring_back(Path()),
        code="no_campaign",
    )
