"""What stands at the top of a document that is not to be taken for the players' record."""

from scarbook.app.reading.reader import Reader
from scarbook.app.reading.views import GMS_COPY
from scarbook.app.storage.whatif_files import is_whatif

IMAGINED = "A what-if: this is imagined, and is not the campaign's record."


def banner(*, players: bool, whatif: bool) -> str | None:
    return " ".join([IMAGINED] * whatif + [GMS_COPY] * (not players)) or None


def in_a_whatif(reader: Reader) -> bool:
    return is_whatif(reader.transaction.log.database.label)
