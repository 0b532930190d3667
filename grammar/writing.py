"""From a verb's fields back to the line that gives them."""

from collections.abc import Iterable, Iterator, Sequence

from scarbook.grammar.dashes import LIKE_AN_OPTION
from scarbook.grammar.params import Fields, Kind, Param, sharing
from scarbook.grammar.verbs import Verb


def written(verb: Verb, given: Fields) -> list[str]:
    params = verb.all_params
    words = _phrase(params, given)
    options = list(_flagged((each for each in params if each.is_option), given))
    if any(each.is_command for each in params):
        words = [*options, *words]
    elif any(word == "--" or LIKE_AN_OPTION.match(word) for word in words):
        words = [*options, "--", *words]
    else:
        words += options
    return [*verb.name.split(), *words]


def _phrase(params: Sequence[Param], given: Fields) -> list[str]:
    """The arguments, and then the keywords."""
    words: list[str] = []
    gaps = 0
    for param in (each for each in params if each.is_argument):
        if (value := given.get(param.key)) is None:
            gaps += param.kind not in (Kind.TARGET, Kind.PART)  # Those are known by their looks.
        elif param.kind is Kind.CLAUSES:
            for clause in value:
                words[-1:] = [f"{last}," for last in words[-1:]]
                words += _phrase(param.params, clause)
        else:
            words, gaps = [*words, *["_"] * gaps, *_words(value)], 0
    return [*words, *_flagged((each for each in params if each.is_keyword), given)]


def _flagged(params: Iterable[Param], given: Fields) -> Iterator[str]:
    for param, *others in sharing(params):
        value, *more = (given.get(each.key, each.default) for each in (param, *others))
        if value in (None, param.default) and more == [each.default for each in others]:
            continue
        if param.kind is Kind.MODIFIER:
            flag = param.words[-1 if value < 0 else 0]
            yield from (flag, str(abs(value))) if param.flags else [flag] * value
        elif switch := next((word for word, it in param.switches.items() if it == value), None):
            yield switch
        else:
            for one in value if param.many else [value]:
                yield from (param.flags[0], *_words(one), *_words(more))


def _words(value: object) -> list[str]:
    values = value if isinstance(value, list | tuple) else [value]
    return ["_" if each is None else str(each) for each in values]
