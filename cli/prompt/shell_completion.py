"""Answering bash, zsh, fish and PowerShell with the prompt's own completion."""

import re
from collections.abc import Sequence
from typing import Any

from typer._click.shell_completion import CompletionItem
from typer.core import TyperCommand

from scarbook.app.reading.campaign_view import CampaignView
from scarbook.cli.running.shell import Shell
from scarbook.grammar.completion import Completion


class Completing(TyperCommand):
    """Stands in for the command being typed.

    typer completes one parameter at a time, so it can't tell that after `hit mara` come Mara's
    parts. With no parameters of its own, this is asked about every word.
    """

    def __init__(self, shell: Shell, words: Sequence[str]) -> None:
        super().__init__(words[0], add_help_option=False)
        self._shell = shell
        self._words = [piece for word in words for piece in re.split("(,)", word) if piece]

    def shell_complete(self, ctx: Any, incomplete: str) -> list[CompletionItem]:
        choices = Completion(CampaignView(self._shell), files=False).choices(
            self._words, incomplete
        )
        # Hints are users' text, which zsh's script would evaluate. The words are only letters.
        return [CompletionItem(choice.word) for choice in choices]
