"""Checking what was given for a verb's fields, whether it was typed or came as JSON."""

from collections.abc import Collection, Mapping, Sequence

import typer

from scarbook.domain.text.english import listed, quoted
from scarbook.grammar.params import Fields, Kind, Param, flags_set, usage
from scarbook.grammar.verbs import WrongUsage
from scarbook.grammar.words import MOST_WORDS, check_words, number, split_line


def as_typed(params: Sequence[Param], fields: object) -> Fields:
    """A tap's fields, in the form that typing them gives. One that is empty was left out."""
    if not isinstance(fields, Mapping):
        raise WrongUsage("Give the fields as an object, each under its key.")
    by_key = {each.key: each for each in params}
    if unknown := [key for key in fields if key not in by_key]:
        raise WrongUsage(f"There is no field {quoted(str(unknown[0]))}, only {listed(by_key)}.")
    given = ((by_key[key], value) for key, value in fields.items() if value not in (None, "", []))
    return {param.key: _as_typed(param, value) for param, value in given}


def _as_typed(param: Param, value: object) -> object:
    values = list(value) if isinstance(value, list | tuple) else [value]
    if param.kind is Kind.CLAUSES:
        return [as_typed(param.params, each) for each in values]
    if param.compose and isinstance(value, Mapping):
        return param.compose(**checked(param.params, as_typed(param.params, value)))
    if param.kind is Kind.FLAG:
        if not isinstance(value, bool):
            raise WrongUsage(f"{param.name} is true or false.")
        return value if value in param.switches.values() else param.default
    if not all(type(each) in (str, int, float) for each in values):
        raise WrongUsage(f"{param.name} needs text or a number.")
    words = check_words([str(each) for each in values])
    if param.is_command and isinstance(value, str):
        return split_line(value)
    if param.many or param.is_command or param.size > 1:
        return words
    if len(words) > 1:
        raise WrongUsage(f"{param.name} takes one value, not several.")
    return _amount(param, words[0]) if param.kind is Kind.MODIFIER else words[0]


def _amount(param: Param, word: str) -> int:
    amount = number(word.removeprefix("+"), param.name)
    if not param.flags and not 0 <= amount <= MOST_WORDS:  # Its word is written once for each.
        raise WrongUsage(f"{param.name} can't be given {amount} times.")
    return amount


def checked(params: Sequence[Param], given: Fields, flags: Collection[str] = ()) -> Fields:
    """A value for every field. `flags` are those that are set outside a clause."""
    flags = {*flags, *flags_set(given)}
    for param in params:
        if given.get(param.key, []) == [] and param.is_needed(flags):
            raise WrongUsage(f"{param.name} is missing. Write `{usage(params)}`.")
    return {
        each.key: _value(each, given[each.key], flags) if each.key in given else each.default
        for each in params
    }


def _value(param: Param, given: object, flags: Collection[str]) -> object:
    if given == "_" and not param.required and param.kind in (Kind.FACE, Kind.NUMBER):
        return param.default
    if param.convert:
        try:
            return param.convert(given)
        except typer.BadParameter as error:
            if "valid integer" in error.message:
                raise WrongUsage(
                    f"{param.name} needs a whole number, not {quoted(str(given))}."
                ) from None
            raise WrongUsage(f"{param.name} can't be that. {error.message.rstrip('.')}.") from None
    if not isinstance(given, list):
        return _one(param, given)
    if param.kind is Kind.CLAUSES:
        return [checked(param.params, each, flags) for each in given]
    if param.size > 1 and len(given) != param.size:
        raise WrongUsage(f"{param.name} takes {param.size} values: {param.label}.")
    return [_one(param, each) for each in given]


def _one(param: Param, given: object) -> object:
    if not isinstance(given, str):
        return given
    if param.is_number:
        return number(given, param.name)
    choices = param.choices or tuple(map(str, param.switches.values()))
    if param.kind is not Kind.TEXT or param.phrase or not choices:
        return given
    if (word := given.lower().replace("defense", "defence")) not in choices:
        raise WrongUsage(f"{quoted(given)} is not one of {listed(choices, 'or')}.")
    return word
