"""The whole site, and its ways out: into a folder, or as a zip."""

import re
import zlib
from collections.abc import Iterator, Mapping
from io import BytesIO
from os import PathLike
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from scarbook.app import Campaign, Reader
from scarbook.app.reading.views import GMS_COPY
from scarbook.app.storage.transaction import Progress
from scarbook.documents import folders
from scarbook.documents.chronicle.pages import Pages
from scarbook.domain.errors import Blank, Way
from scarbook.domain.text.control_characters import harmless

CHRONICLE = folders.Kind(
    name="chronicle",
    unit="page",
    patterns=("*.html", "*.css", "*.js"),
    index="index.html",
    gms=re.compile(rb"^(<!--|/\*) The GM's copy", re.MULTILINE),
    update_theirs=Way("To bring theirs up to date", "chronicle", out=Blank("PATH")),
    holds_one=True,
)


class Site(Mapping[str, bytes]):
    """Each file by its name. They are held compressed, as a long campaign has hundreds."""

    def __init__(self, reader: Reader, progress: Progress | None = None) -> None:
        self.players, self.title = reader.players, reader.name
        true_name = reader.transaction.history.name
        # A name that is masked today may be known tomorrow, and the seals must fit then too.
        self._sealed_as = [true_name, ""] if true_name == reader.name else ["", true_name]
        self._files: dict[str, bytes] = {}
        for name, text in Pages(reader, progress):
            comment = "<!-- {} -->\n" if name.endswith(".html") else "/* {} */\n"
            marked = ("" if reader.players else comment.format(GMS_COPY)) + harmless(text)
            self._files[name] = zlib.compress(folders.sealed(self._sealed_as[0], name, marked), 3)

    def __getitem__(self, name: str) -> bytes:
        return zlib.decompress(self._files[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)

    def write(self, folder: Path) -> folders.Update:
        return folders.update(folder, CHRONICLE, self._sealed_as, self, players=self.players)

    def zipped(self) -> bytes:
        with ZipFile(held := BytesIO(), "w", ZIP_DEFLATED) as archive:
            for name, content in self.items():
                archive.writestr(name, content)
        return held.getvalue()


def site_of(campaign: Campaign, *, secrets: bool = False, progress: Progress | None = None) -> Site:
    if secrets:
        campaign.sitting.actor.check_is_gm()
    return campaign.query(lambda reader: Site(reader, progress), players=not secrets)


def write_chronicle(
    campaign: Campaign, folder: str | PathLike[str], *, secrets: bool = False
) -> folders.Update:
    """Write the site, or bring it up to date. It is the players', unless it has `secrets`."""
    return site_of(campaign, secrets=secrets).write(Path(folder))
