"""Running a typed line for a program, such as a chat bot."""

from dataclasses import dataclass
from typing import Any

from scarbook.app.campaign import Campaign
from scarbook.app.rulings.questions import Confirm
from scarbook.documents.text.plain import plain
from scarbook.documents.text.results import json_for, lines_for


@dataclass(frozen=True)
class Answer:
    lines: tuple[str, ...]
    """What the command prints."""
    data: Any
    """What it prints under --json."""


def do(campaign: Campaign, line: str) -> Answer:
    """Carry out one line as whoever is acting in `campaign`, or raise `Refusal`."""
    result = campaign.run(request := campaign.request(line))
    if isinstance(result, Confirm):
        raise result.refusal
    return Answer(tuple(plain(lines_for(request, result))), json_for(request, result))
