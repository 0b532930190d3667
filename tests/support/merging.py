"""Comparing copies of a campaign, whose rulings have other numbers."""

import datetime
import re
from itertools import count

from scarbook.app import as_json

_OWN = ("id", "ruling", "fight_id", "names", "branch", "amended", "gm", "made_at")
"""What is each copy's own. Where two GMs amend a ruling alike, each copy credits its own."""


def tick_steadily(monkeypatch):
    """Each transaction is a little later than the last, so neither order nor hashes vary."""
    start, ticks = datetime.datetime(2026, 3, 7, 19), count()

    def now():
        moment = start + datetime.timedelta(milliseconds=300 * next(ticks))
        return moment.strftime("%Y-%m-%dT%H:%M:%S.%fZ")

    for module in ("campaign", "storage.transaction"):
        monkeypatch.setattr(f"scarbook.app.{module}.now", now)


def without_numbers(node):
    if isinstance(node, dict):
        return {key: without_numbers(each) for key, each in node.items() if key not in _OWN}
    if isinstance(node, list):
        return list(map(without_numbers, node))
    return re.sub(r"\b[a-z]+\d+\.\d\S*|#\d+", "", node) if isinstance(node, str) else node


def story(campaign):
    """All that a GM can read of the current branch, but for the numbers of rulings."""
    with campaign.acting_as(gm="GM").read() as reader:  # Each GM has a fight of their own.
        seen = [reader.status(all=True), reader.fights(), reader.sessions(), list(reader.log())]
        return without_numbers([as_json(each) for each in seen])
