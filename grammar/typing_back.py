"""A stored command as the line that would make it, for one that was changed without typing."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.state import Combatant, Fight
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Missing, Refusal
from scarbook.domain.shared.groups import Group
from scarbook.domain.text.matching import one_word
from scarbook.grammar.catalogue import Catalogue
from scarbook.grammar.params import Fields, Kind, Param
from scarbook.grammar.verbs import Verb
from scarbook.grammar.words import join_words
from scarbook.grammar.writing import written


def line_of(catalogue: Catalogue, command: Command, world: World) -> str | None:
    """None if no verb's fields hold all of it, or if something in it has no name in `world`."""
    if isinstance(command, Group) and len(command.commands) == 1:
        command = command.commands[0]
    for verb in catalogue.verbs.values():
        with suppress(Refusal):
            if verb.is_ruling and (fields := _fields(catalogue, verb, command)) is not None:
                return join_words(written(verb, _named(verb.params, fields, world)))
    return None


def _fields(catalogue: Catalogue, verb: Verb, command: Command) -> Fields | None:
    """Most verbs' fields are their command's own. That is tried, by reading what they write."""
    if verb.unmake:
        return verb.unmake(command)
    fields = dict(command)
    if verb.wants_shell or any(each.required and each.key not in fields for each in verb.params):
        return None
    made = catalogue.parse(written(verb, _named(verb.params, fields, None))).instruction()
    return fields if made.command == command else None


def _named(params: Sequence[Param], fields: Mapping[str, Any], world: World | None) -> Fields:
    """The fields as they are typed: with a world, by names in the place of ids."""

    def typed(param: Param, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [typed(param, each) for each in value]
        if param.kind is Kind.CLAUSES:
            return _named(param.params, dict(value), world)
        if not world or value is None or value in (*param.choices, *param.switches):
            return value
        return _name(param, value, fields, world)

    return {each.key: typed(each, fields[each.key]) for each in params if each.key in fields}


def _name(param: Param, value: Any, fields: Mapping[str, Any], world: World) -> object:
    match param.kind:
        case Kind.ACTOR | Kind.TARGET:
            return one_word(world.get(Combatant, value).name)
        case Kind.PART:
            return one_word(value)
        case Kind.FIGHT:
            return world.get(Fight, value).number
        case Kind.PIECE:
            gear = world.get(Combatant, fields.get(param.of, "")).gear
            if piece := next((each for each in gear if each.id == value), None):
                return one_word(piece.name)
            raise Missing("gear", value)
    return value
