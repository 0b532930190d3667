"""Completion as prompt_toolkit asks for it, with the prompt's own commands and aliases."""

import re
from collections.abc import Iterator

from prompt_toolkit import completion
from prompt_toolkit.document import Document

from scarbook.cli.prompt.loop import DICE, NOT_AT_THE_PROMPT, OWN_COMMANDS, PromptLoop
from scarbook.domain.text.control_characters import harmless
from scarbook.grammar.completion import fitting
from scarbook.grammar.offers import Choice, plain
from scarbook.grammar.words import half_typed


class Completer(completion.Completer):
    def __init__(self, loop: PromptLoop) -> None:
        self._loop = loop

    def get_completions(
        self, document: Document, complete_event: completion.CompleteEvent
    ) -> Iterator[completion.Completion]:
        words, begun, length = half_typed(document.current_line_before_cursor)
        for word, hint, _ in self._choices(self._loop.expanded(words), begun):
            text = f'"{word}"' if re.search(r"[\s,]", word) else word
            # A space follows, so that the next word can be typed at once.
            ending = "" if word.endswith("/") or document.text_after_cursor else " "
            yield completion.Completion(
                text + ending, -length, harmless(word), harmless(" ".join(hint.split()))
            )

    def _choices(self, words: list[str], begun: str) -> list[Choice]:
        if words == ["dice"]:
            return fitting(plain(*DICE), begun)
        found = self._loop.view.choices(words, begun, files=True)
        if words:
            return found
        own = [Choice(name, meaning) for name, meaning in OWN_COMMANDS.items()]
        return fitting(
            [*(each for each in found if each.word not in NOT_AT_THE_PROMPT), *own], begun
        )
