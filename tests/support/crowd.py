"""Real processes that act at the same moment."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager

from scarbook.app import AnothersRuling, Campaign, Refusal
from scarbook.app.commands import Note, Rest
from support.gm import Gm

SIZE = 8
_start = None


def _join(start):
    global _start
    _start = start


def _on_the_signal(action, *arguments):
    _start.wait(timeout=180)
    return action(*arguments)


@contextmanager
def crowd():
    """Gives `together(action, location)`, which has each process call it with its own name."""
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(SIZE, context, _join, (context.Barrier(SIZE),)) as pool:

        def together(action, location):
            started = [
                pool.submit(_on_the_signal, action, location, f"GM {n}") for n in range(SIZE)
            ]
            return [each.result(timeout=300) for each in started]

        yield together


def write(location, name):
    with Campaign.open(location, gm=name) as campaign:
        return play(campaign, name)


def play(campaign, name):
    """Ten rulings. A rest adds to the day, so it shows a decision made on stale state."""
    made = {}
    for turn in range(10):
        note = f"{name}, turn {turn}"
        made[campaign.rule(Rest(days=1), note=note).ruling] = note
    return made


def create_or_open(location, name):
    """Whether this process made the campaign, and the name and ruling number that it got."""
    try:
        campaign, created = Campaign.create(location, name), True
    except Refusal as refusal:
        assert "already exists" in str(refusal), refusal
        campaign, created = Campaign.open(location), False
    with campaign:
        return created, campaign.name, campaign.rule(Note(text=name)).ruling


def rule_and_undo(location, name):
    """The notes of the rulings that this GM's undos took back."""
    undone = []
    with Campaign.open(location, gm=name) as campaign:
        for _ in range(5):
            campaign.rule(Rest(days=1), note=name)
            try:
                undone += [step.ruling.note for step in campaign.undo()]
            except AnothersRuling:
                continue
    return undone


def amend_or_rule(location, name):
    """Half correct the first ruling with --yes, while the others keep the campaign changing."""
    line = "amend --yes 1 rest 2" if name in ("GM 0", "GM 1", "GM 2", "GM 3") else "rest 1"
    return [Gm(location).attempt(line).status for _ in range(5)]


def rebuild_or_read(location, name):
    """How many combatants each look found."""
    seen = []
    with Campaign.open(location, gm=name) as campaign:
        for _ in range(3 if name in ("GM 0", "GM 1") else 0):
            campaign.rebuild()
        for _ in range(15):
            seen.append(len(campaign.status().combatants))
    return seen
