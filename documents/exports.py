"""The document that answers each `Export`. HTML's modules are slow to load, so they wait."""

from collections.abc import Iterable
from pathlib import PurePath
from typing import Any, NamedTuple

from scarbook import app
from scarbook.app.requests.exports import Export, ExportSheets, Format, TellRecap
from scarbook.app.requests.upkeep import ExportLog
from scarbook.documents import discord, markdown
from scarbook.domain.text.control_characters import harmless

_BY_SUFFIX = {".md": Format.MD, ".html": Format.HTML, ".htm": Format.HTML}


class Document(NamedTuple):
    chunks: Iterable[str]
    """Its text, with its own line ends. It can be read once."""
    about: tuple[object, ...] = ()
    """What its JSON has the keys of, besides the text or the file that holds it."""

    def data(self, **more: object) -> dict[str, Any]:
        return {key: v for each in (*self.about, more) for key, v in app.as_json(each).items()}

    def text(self) -> str:
        return "".join(self.chunks)


def document_for(request: Export[Any], result: Any) -> Document:
    match request:
        case TellRecap():
            return _recap(request, result)
        case ExportSheets():
            from scarbook.documents.html.pages import sheets_html

            names = [sheet.combatant.name for sheet in result.sheets]
            return Document(map(harmless, sheets_html(result)), ({"sheets": names},))
        case ExportLog():
            return Document(result.lines, (result,))
    return Document([result])


def _recap(request: TellRecap, story: app.Recap) -> Document:
    format = request.format or _BY_SUFFIX.get(PurePath(request.out or "").suffix.lower())
    match format or (Format.DISCORD if request.short else Format.MD):
        case Format.MD:
            return Document(markdown.document(markdown.Markdown().recap(story)), (story,))
        case Format.DISCORD:
            messages = discord.messages(story)
            return Document(discord.transcript(messages), (story, {"messages": messages}))
        case Format.HTML:
            from scarbook.documents.html.pages import recap_html

            return Document(map(harmless, recap_html(story)), (story,))
