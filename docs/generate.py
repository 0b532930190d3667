"""Writes the two reference pages from the code. `make docs` runs it; a test keeps them current."""

import inspect
from collections.abc import Iterator
from pathlib import Path

import typer

from scarbook.app.games import BUILT_IN, find_game
from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.messages import Message
from scarbook.grammar.catalogue import specs_of, typer_command
from scarbook.grammar.verbs import Section, Verb

HERE = Path(__file__).parent
GENERATED = "<!-- Made by `make docs`. Change the code, not this page. -->"
COMMANDS = "[Conventions](conventions.md) has what they share: names, dice, JSON and limits."
EVENTS = """
Each event is one row of the log, with its ruling, time and game session. A ruling is an opening
`history` event, which holds its command and its dice, followed by its facts. A field at its default
is left out of the stored JSON. Combatants are stored by id; `--json` gives their names.
"""


def command_reference() -> str:
    parts = [GENERATED, "# Commands", COMMANDS]
    for system in (None, *BUILT_IN):
        title = find_game(system).title if system else "Any campaign"
        specs = sorted(specs_of(system).values(), key=lambda s: list(Section).index(s.section))
        parts.append(f"## {title}")
        parts.extend(part for spec in specs for part in _command(spec))
    return _page(parts)


def _command(spec: Verb) -> Iterator[str]:
    built = typer_command(spec)
    context = typer.Context(built, info_name=f"scarbook {spec.name}", terminal_width=92)
    yield f"### {spec.name}"
    yield f"```text\n{built.get_help(context)}\n```"


def event_catalogue() -> str:
    messages = {t: cls for game in BUILT_IN for t, cls in find_game(game).codec.classes.items()}
    parts = [GENERATED, "# Events and stored commands", EVENTS]
    for kind, title in ((Event, "Events"), (Command, "Stored commands")):
        rows = [_message(cls) for _, cls in sorted(messages.items()) if issubclass(cls, kind)]
        header = ["| Topic | Version | Meaning | Fields |", "| --- | --- | --- | --- |"]
        parts += [f"## {title}", "\n".join(header + rows)]
    return _page(parts)


def _message(cls: type[Message]) -> str:
    meaning = " ".join(inspect.cleandoc(cls.__doc__ or "").split())
    fields = ", ".join(f"`{name}`" for name in cls.model_fields)
    return f"| `{cls.topic}` | {cls.version} | {meaning} | {fields} |"


def _page(parts: list[str]) -> str:
    return "\n\n".join(part.strip() for part in parts) + "\n"


PAGES = {"commands.md": command_reference, "events.md": event_catalogue}

if __name__ == "__main__":
    for name, write in PAGES.items():
        (HERE / "reference" / name).write_text(write(), encoding="utf-8", newline="\n")
