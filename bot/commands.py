"""The slash commands. Most are made from a verb's own fields."""

from collections.abc import Callable, Coroutine, Iterator
from functools import partial
from inspect import Parameter, Signature
from typing import Any, NamedTuple, Protocol

from discord import Interaction, app_commands

from scarbook.app import Campaign
from scarbook.bot import suggestions
from scarbook.bot.answers import Asking
from scarbook.bot.presses import turn
from scarbook.bot.replies import LONGEST_LINE, Reply
from scarbook.grammar.catalogue import Catalogue
from scarbook.grammar.params import Fields, Kind, Param
from scarbook.grammar.verbs import Verb
from scarbook.grammar.words import join_words, split_line

Command = app_commands.Command[Any, ..., None]
Choices = list[app_commands.Choice[str]]


class Host(Protocol):
    async def answer(self, interaction: Interaction, work: Callable[[Asking], Reply]) -> None: ...

    async def suggest(
        self, interaction: Interaction, work: Callable[[Campaign], dict[str, str]]
    ) -> Choices: ...


class _Slash(NamedTuple):
    verb: str
    about: str
    options: dict[str, str]
    """What each field is for. One that the game's verb lacks is left out."""
    flag: str = ""
    """One that it always sets."""


_YOURS = "Whose. A player's own, if you leave it out."
_RULING = "The ruling's number."
_REASON = "Why. Players see it."
_MADE_FROM_VERBS = {
    "status": _Slash("status", "How someone stands.", {"who": _YOURS}),
    "scars": _Slash("injuries", "Every wound and scar.", {"who": _YOURS}, "all"),
    "search": _Slash("search", "Find rulings by their words.", {"words": "What to look for."}),
    "roll": _Slash("roll", "Roll loose dice.", {"dice": "Such as 2d6+1.", "secret": "For a GM."}),
    "declare": _Slash(
        "declare",
        "Give an order: one attack, to be rolled with the rest.",
        {
            "target": "Whom to attack.",
            "aim": "The part, or the weapon.",
            "roll": "What your own dice show.",
            "who": "Who attacks. A player's own, if you leave it out.",
        },
    ),
    "recap": _Slash(
        "recap",
        "The story of a session. A GM can post it.",
        {"session": "Its number, or such as 3-5.", "short": "In one message."},
    ),
    "note": _Slash("note", "GM: write a note.", {"text": "The note.", "secret": "Only for GMs."}),
    "fight": _Slash(
        "fight", "GM: start a fight.", {"name": "Its name.", "who": "Such as: party vs thug1-3"}
    ),
    "end": _Slash("end", "GM: end the fight.", {"winner": "One of the side that won."}),
    "undo": _Slash("undo", "GM: take back the last ruling.", {}),
    "amend": _Slash(
        "amend",
        "GM: put another command in a past ruling's place. It is previewed first.",
        {"ruling": _RULING, "command": "What it should have been.", "reason": _REASON},
    ),
    "strike": _Slash(
        "strike",
        "GM: take a past ruling out. It is previewed first.",
        {"ruling": _RULING, "reason": _REASON},
    ),
}


def commands(host: Host, catalogue: Catalogue) -> Iterator[Command]:
    for name, slash in _MADE_FROM_VERBS.items():
        yield _from_a_verb(host, name, slash, catalogue.verbs[slash.verb])

    async def complete(interaction: Interaction, typed: str) -> Choices:
        return await host.suggest(interaction, partial(suggestions.for_a_line, typed=typed))

    @app_commands.command(description="Any command, as you would type it. Try: help")
    @app_commands.describe(line="Such as: duel mara head, thug legs")
    @app_commands.autocomplete(line=complete)
    async def do(interaction: Interaction, line: app_commands.Range[str, 1, LONGEST_LINE]) -> None:
        await host.answer(interaction, lambda asking: asking.answer(asking.typed(line)))

    @app_commands.command(name="turn", description="How things stand, and what you can do now.")
    async def show_turn(interaction: Interaction) -> None:
        await host.answer(interaction, turn)

    yield from (do, show_turn)


def _from_a_verb(host: Host, name: str, slash: _Slash, verb: Verb) -> Command:
    params = {each.key: each for each in verb.params if each.key in slash.options}

    async def callback(interaction: Interaction, **given: object) -> None:
        def work(asking: Asking) -> Reply:
            fields = _fields(asking.hands, params, given) | (
                {slash.flag: True} if slash.flag else {}
            )
            return asking.answer(asking.hands.catalogue().call(verb.name, fields))

        await host.answer(interaction, work)

    options = sorted(
        (_option(params[key]) for key in slash.options if key in params),
        key=lambda each: each.default is None,
    )
    first = Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD, annotation=Interaction)
    # discord.py reads a command's options from its function's signature.
    vars(callback).update(__signature__=Signature([first, *options]))
    callback.__name__ = callback.__qualname__ = name
    command: Command = app_commands.Command(name=name, description=slash.about, callback=callback)
    app_commands.describe(**{key: slash.options[key] for key in params})(command)
    for key, param in params.items():
        if param.kind not in (Kind.FLAG, Kind.TEXT, Kind.FACE):
            command.autocomplete(key)(_completer(host, verb, params, param))
    return command


def _option(param: Param) -> Parameter:
    kind = bool if param.kind is Kind.FLAG else app_commands.Range[str, 1, LONGEST_LINE]
    is_needed = param.required and param.key != "who"
    default = Parameter.empty if is_needed else None
    return Parameter(param.key, Parameter.KEYWORD_ONLY, annotation=kind, default=default)


def _fields(hands: Campaign, params: dict[str, Param], given: Fields) -> Fields:
    fields = {
        key: split_line(value) if suggestions.is_words(params[key]) else value
        for key, value in given.items()
        if value is not None
    }
    own = hands.sitting.actor.character
    return ({"who": f"@{own}"} if own and "who" in params else {}) | fields


def _completer(
    host: Host, verb: Verb, params: dict[str, Param], param: Param
) -> Callable[[Interaction, str], Coroutine[Any, Any, Choices]]:
    async def complete(interaction: Interaction, typed: str) -> Choices:
        given = {key: value for key, value in interaction.namespace if key != param.key}

        def work(hands: Campaign) -> dict[str, str]:
            if not suggestions.is_words(param):
                return suggestions.for_a_field(hands, param, _fields(hands, params, given), typed)
            start = join_words([verb.name, given.get(verb.params[0].key) or "1"])
            return suggestions.for_a_line(hands, typed, f"{start} ")

        return await host.suggest(interaction, work)

    return complete
