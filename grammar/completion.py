"""What may come next in a command. It is read from the commands' own parameters."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperGroup, TyperOption

from scarbook.app import Refusal
from scarbook.app.reading.campaign_view import CampaignView
from scarbook.domain.text.matching import unaccented
from scarbook.grammar.vocabulary import Choice, load_vocabulary, plain

_PATHS = ("FILE", "FILE|-", "FILE|BRANCH", "PATH")


class Completion:
    """`files` is whether to offer file names, which a shell does better by itself."""

    def __init__(self, view: CampaignView, *, files: bool) -> None:
        self._view = view
        self._files = files
        self._catalogue = view.shell.catalogue
        self._vocabulary = load_vocabulary(self._catalogue.system)

    def choices(self, words: Sequence[str], begun: str) -> list[Choice]:
        """The choices after some whole words, for a word that has been begun."""
        # A half-typed line, or a campaign out of reach, has no choices. It is not an error yet.
        with suppress(Refusal, typer.TyperException, OSError):
            return fitting(self._command(words, begun, inner=False), begun)
        return []

    def _command(self, words: Sequence[str], begun: str, *, inner: bool) -> Iterable[Choice]:
        specs = self._catalogue.specs
        if not words:
            return self._names("", inner=inner)
        command: Any = self._catalogue.find(words[0])
        name, rest = command.name, words[1:]
        if isinstance(command, TyperGroup):
            if not rest:
                return self._names(f"{name} ", inner=inner)
            if rest[0] not in command.commands:
                return []
            command, name, rest = command.commands[rest[0]], f"{name} {rest[0]}", rest[1:]
        options = [each for each in command.params if isinstance(each, TyperOption)]
        arguments = [each for each in command.params if not isinstance(each, TyperOption)]
        takes_value = {flag: each for each in options if not each.is_flag for flag in each.opts}
        phrase = self._vocabulary.phrases.get(name.split()[-1])

        values: list[str] = []
        waiting = None
        for place, word in enumerate(rest):
            if waiting or word.startswith("--"):
                waiting = None if waiting else takes_value.get(word)
            elif specs[name].wraps and len(values) == len(arguments) - 1:
                return self._command(rest[place:], begun, inner=True)
            else:
                values.append(word)

        if waiting:
            return self._slot(waiting, values, begun)
        if begun.startswith("-"):
            flags = ((flag, each) for each in options for flag in each.opts + each.secondary_opts)
            return (Choice(flag, each.help or "") for flag, each in flags if flag not in rest)
        if specs[name].wraps and len(values) == len(arguments) - 1:
            return self._names("", inner=True)
        if phrase:
            return phrase(self._view, values)
        if len(values) < len(arguments) or (arguments and arguments[-1].nargs == -1):
            return self._slot(arguments[min(len(values), len(arguments) - 1)], values, begun)
        return []

    def _names(self, group: str, *, inner: bool) -> Iterable[Choice]:
        """The commands, or those of one group. An inner command must be a ruling."""
        for name, spec in self._catalogue.specs.items():
            if name.startswith(group) and (spec.is_ruling or not inner):
                word, _, more = name.removeprefix(group).partition(" ")
                yield Choice(word, "" if more else spec.summary)

    def _slot(self, parameter: Any, values: Sequence[str], begun: str) -> Iterable[Choice]:
        placeholder = (parameter.metavar or "").strip("[].")
        slots = self._vocabulary.slots
        files = _file_names(begun) if self._files and placeholder in _PATHS else ()
        if source := slots.get(parameter.opts[0]) or slots.get(placeholder):
            return [*source(self._view, values), *files]
        if placeholder in _PATHS:
            return files
        return plain(*(word for word in placeholder.split("|") if word.islower()))


def _file_names(begun: str) -> Iterable[Choice]:
    folder = begun[: max(begun.rfind("/"), begun.rfind("\\")) + 1]
    for path in sorted(Path(folder).iterdir()):
        if not path.name.startswith("."):
            yield Choice(f"{folder}{path.name}{'/' * path.is_dir()}")


def fitting(choices: Iterable[Choice], begun: str) -> list[Choice]:
    """Those that begin so, else those that do but for case and accents, else by a later word."""
    unique = {choice.word: choice for choice in choices}.values()
    key = unaccented(begun)
    return (
        [each for each in unique if each.word.startswith(begun)]
        or [each for each in unique if key and unaccented(each.word).startswith(key)]
        or [
            each
            for each in unique
            if key and any(unaccented(word).startswith(key) for word in each.word.split("-"))
        ]
    )
