"""From words to a command and its options. It needs no shell, console or campaign."""

import re
from collections.abc import Sequence

import typer

from scarbook.grammar.catalogue import Call, catalogue_of
from scarbook.store.urls import refuse_stray_urls


def parse(system: str | None, words: Sequence[str]) -> Call:
    """It may raise typer's own errors, which `usage_message` words, or `HelpWanted`."""
    refuse_stray_urls(words)
    found = catalogue_of(system).find(words[0])
    with found.make_context(words[0], list(words[1:])) as context:
        call: Call = found.invoke(context)
    return call


def usage_message(error: typer.TyperException) -> str:
    message, context = error.format_message(), getattr(error, "ctx", None)
    if context is None:
        return message
    if not message.endswith((".", "?")):
        message += "."
    message = re.sub(r"Input should be a valid integer[^.]*", "give a whole number", message)
    metavars = " ".join(each.metavar or "" for each in context.command.params)
    if "extra argument" in message and re.search("WHO|NAME|FIGHT|FILE|BRANCH|GEAR", metavars):
        message += " Put double quotes round a name of several words."
    return f"{message} See `{context.command_path} --help`."
