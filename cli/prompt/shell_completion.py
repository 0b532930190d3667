"""Answering bash, zsh, fish and PowerShell with the prompt's own completion."""

import re
from collections.abc import Sequence

from typer._click.shell_completion import CompletionItem

from scarbook.cli.prompt.present import Present
from scarbook.cli.running.shell import Shell


def completions(shell: Shell, words: Sequence[str], begun: str) -> list[CompletionItem]:
    words = [piece for word in words for piece in re.split("(,)", word) if piece]
    # Hints are users' text, which zsh's script would evaluate. The words are only letters.
    return [CompletionItem(each.word) for each in Present(shell).choices(words, begun, files=False)]
