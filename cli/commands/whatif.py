"""Trying things in private, at the prompt."""

from dataclasses import replace

from scarbook import app
from scarbook.app import Refusal
from scarbook.cli.running.correcting import Correcting, Mend
from scarbook.cli.running.shell import Reply, Shell
from scarbook.grammar.options import At
from scarbook.grammar.verbs import Section, command


@command("whatif", Section.HISTORY, "whatif --at 41", local=True)
def whatif(shell: Shell, at: At = None) -> Reply:
    """In `play`, go on in a private copy, until `keep` or `discard`.

    No other GM, player or screen sees it.
    """
    if not shell.at_prompt:
        raise Refusal("A what-if lasts as long as a prompt. Open one with `play`.", code="usage")
    if shell.whatif:
        raise Refusal("You are in a what-if already. `keep` or `discard` it first.")
    shell.whatif = opened = shell.campaign.whatif(at=at)
    which = "the what-if that was left open" if opened.resumed else "a what-if"
    line = f"You are in {which}. No one else sees it, until `keep`. `discard` drops it."
    return Reply({"whatif": True, "resumed": opened.resumed}, lambda: [line])


@command("keep", Section.HISTORY, "keep", local=True)
def keep(shell: Shell, mend: Mend = False) -> Reply:
    """Merge the what-if into the campaign, with any branches that it has, and leave it."""
    opened = _leave(shell)
    try:
        amendment = opened.keep(mend=True, ask=shell.ask)
        correcting = Correcting(shell, mend=mend, yes=mend or not amendment.conflicts)
        reply = correcting.settle(amendment)
    except BaseException:
        shell.whatif = opened
        raise
    opened.discard()
    return replace(reply, text=lambda: [*reply.text(), "You are back in the real campaign."])


@command("discard", Section.HISTORY, "discard", local=True)
def discard(shell: Shell) -> Reply:
    """Drop the what-if, and leave no trace of it."""
    _leave(shell).discard()
    return Reply({"whatif": False}, lambda: ["The what-if is gone. You are in the real campaign."])


def _leave(shell: Shell) -> "app.WhatIf":
    """The one that is open, or that was left open."""
    opened, shell.whatif = shell.whatif, None
    if not opened and not shell.has_whatif_waiting:
        raise Refusal("There is no what-if. In `play`, `whatif` opens one.")
    return opened or shell.campaign.whatif()
