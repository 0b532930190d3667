"""Bringing in a roster from the console, once the GM has seen who is in it."""

from collections.abc import Sequence

from scarbook.app import Campaign
from scarbook.app.rosters.reading import read_roster
from scarbook.web.console.grammar import Grammar
from scarbook.web.console.questions import Questions
from scarbook.web.console.tap import Tap


def import_roster(
    tap: Tap, campaign: Campaign, grammar: Grammar, questions: Questions
) -> Sequence[str]:
    notices = list[str]()
    roster = read_roster(tap.data, tap.name, campaign.system, notices.append, default=tap.kind)
    questions.confirm("roster", campaign.preview_roster(roster), notices=notices)
    words = ["import", "roster", tap.name, *([f"--{tap.kind}"] if tap.kind else [])]
    return campaign.rule(roster, typed=grammar.join(words)).lines
