"""Running a typed line for a program, such as a chat bot."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from scarbook import app
from scarbook.app.catalogue import catalogue_of
from scarbook.app.request import Request
from scarbook.app.requests.rulings import Rule
from scarbook.app.rulings.questions import Confirm
from scarbook.documents.text.plain import plain
from scarbook.documents.text.results import json_for, lines_for
from scarbook.grammar.help import Help
from scarbook.grammar.words import split_command


@dataclass(frozen=True)
class Answer:
    lines: tuple[str, ...]
    """What the command prints."""
    data: Any
    """What it prints under --json."""


def do(campaign: app.Campaign, line: str) -> Answer:
    """Carry out one line as whoever is acting in `campaign`, or raise `Refusal`."""
    catalogue = catalogue_of(campaign.system, player=campaign.sitting.actor.is_player)
    made = catalogue.parse(split_command(line)).make()
    if isinstance(made, Help):
        return Answer(tuple(plain(made.lines)), app.as_json(made))
    request = made if isinstance(made, Request) else Rule(made)
    result = campaign.run(request)
    if isinstance(result, Confirm):
        raise result.refusal
    return Answer(tuple(plain(lines_for(request, result))), json_for(request, result))
