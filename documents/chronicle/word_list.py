"""What the site's search reads. It is a script, since a page from a folder may fetch nothing."""

import json
from dataclasses import dataclass, field

from scarbook.app import Ruling
from scarbook.app.reading.search import text_of
from scarbook.domain.text.matching import unaccented

_ACCENTED = "".join(map(chr, range(0xC0, 0x180)))


@dataclass
class WordList:
    pages: list[tuple[str, str, str]] = field(default_factory=list)
    rulings: list[tuple[str, str, str]] = field(default_factory=list)
    """Both as an address, a label and the text."""

    def add(self, ruling: Ruling, address: str) -> None:
        text = "\n".join(text_of(ruling))
        self.rulings.append((address, f"{ruling.setting} · #{ruling.ruling}", text))

    def script(self) -> str:
        """`plain` gives each letter as `search` compares it, which no browser can work out."""
        letters = set(_ACCENTED).union(*(text for _, _, text in (*self.pages, *self.rulings)))
        cased = {form for each in letters for form in (each, each.lower(), each.upper())}
        plain = {e: unaccented(e) for e in sorted(cased) if len(e) == 1 and not e.isascii()}
        data = {"plain": plain, "pages": self.pages, "rulings": self.rulings[::-1]}
        return f"const WORDS = {json.dumps(data, separators=(',', ':'))};\n"
