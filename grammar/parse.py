"""From the words after a verb's name to what they give each of its fields."""

from collections import deque
from collections.abc import Collection, Iterable, Sequence

from scarbook.domain.text.english import listed, quoted
from scarbook.grammar.dashes import refuse_a_mistyped_option
from scarbook.grammar.params import Fields, Kind, Param, flags_set, sharing, spellings, usage
from scarbook.grammar.verbs import WrongUsage
from scarbook.grammar.words import IN_POWERSHELL, clauses, is_count, number

HELP = ("--help", "-h")


class HelpWanted(Exception):
    """The words ask for help, and so say nothing else."""


class Unfinished(WrongUsage):
    """The words end where a flag's value should be."""

    def __init__(self, cause: str, param: Param) -> None:
        super().__init__(cause)
        self.param = param


class Parser:
    """Sorts one line's words, or one clause's, into `given`. Their values are checked later."""

    def __init__(
        self, params: Sequence[Param], flags: Collection[str] = (), *, clause: bool = False
    ) -> None:
        self.params = params
        self.given: Fields = {}
        self.places = deque(each for each in params if each.is_argument)
        """The arguments that have yet to be reached."""
        self._flags, self._is_clause = set(flags), clause
        self._keywords = _by_word(each for each in params if each.is_keyword)

    def options(self, words: Sequence[str]) -> list[str]:
        """Take the options, and give the other words."""
        options = _by_word(each for each in self.params if each.is_option)
        last = self.places[-1] if self.places else Param("")
        rest, others = deque(words), list[str]()
        # A verb that holds another command leaves that one's options alone.
        while rest and not (last.is_command and others):
            word = rest.popleft()
            flag, has_value, value = word.partition("=")
            # Once the text has begun, `--` is a dash in it, and a later --secret still counts.
            if word == "--" and not ("TEXT..." in last.label and len(others) >= len(self.places)):
                break
            if word in HELP:
                raise HelpWanted
            if flag not in options:
                refuse_a_mistyped_option(flag, [*options, *HELP])
                others.append(word)
                continue
            if has_value and flag not in options[flag][0].flags:
                raise WrongUsage(f"{flag} takes no value.")
            rest.extendleft([value] if has_value else [])
            self._flagged(flag, options[flag], rest)
        return [*others, *rest]

    def arguments(self, words: Sequence[str]) -> Fields:
        """Take the arguments, and then the keywords."""
        rest = deque(words)
        self._flags |= flags_set(self.given)
        while rest and self.places:
            if self._fits(param := self.places.popleft(), rest[0]):
                self.given[param.key] = self._argument(param, rest)
        while rest:
            if (word := rest.popleft()).lower() not in self._keywords:
                raise self._left_over(word)
            self._flagged(word.lower(), self._keywords[word.lower()], rest)
        return self.given

    def _fits(self, param: Param, word: str) -> bool:
        """Before other kinds of word, an argument that may be left out is known by its looks."""
        is_last_number = param.is_number and any(not each.is_number for each in self.places)
        if param.is_needed(self._flags) or not (self._keywords or is_last_number):
            return True
        is_dice = param.is_number and bool(param.convert) and any(map(str.isdigit, word))
        return word.lower() not in self._keywords and (is_dice or param.is_number == is_count(word))

    def _argument(self, param: Param, rest: deque[str]) -> object:
        is_one_word = not (param.many or param.phrase or param.is_command or param.params)
        if is_one_word and param.size == 1:
            return rest.popleft()
        wanted = param.size if is_one_word else len(rest) - sum(e.required for e in self.places)
        if param.phrase:  # It ends at the first keyword: `harm mara 2 Cut arm by thug`.
            wanted = next(
                (n for n, e in enumerate(rest) if n and e.lower() in self._keywords), wanted
            )
        words = [rest.popleft() for _ in range(min(wanted, len(rest)))]
        if param.kind is Kind.CLAUSES:
            one_will_do = sum(each.is_needed(self._flags) for each in param.params) == 1
            found = clauses(words, one_will_do=one_will_do)
            if one_will_do and list(map(len, found)) == [param.size] != [1]:  # `odds duel mara jo`
                found = [[who] for who in found[0]]
            return [Parser(param.params, self._flags, clause=True).arguments(e) for e in found]
        return " ".join(words) if param.phrase else words

    def _flagged(self, flag: str, group: Sequence[Param], rest: deque[str]) -> None:
        for param in group:
            if flag in param.switches:
                self._give(param, flag, param.switches[flag])
            elif param.label.startswith("[") and not (rest and is_count(rest[0])):
                return
            elif len(rest) < param.size:
                labels = " ".join(each.label for each in group)
                what = "a number" if param.is_number else "a value"
                raise Unfinished(f"`{flag}` needs {what}. Write `{flag} {labels}`.", param)
            else:
                size = param.extent(list(rest)) if param.extent else param.size
                words = [rest.popleft() for _ in range(size)]
                self._give(param, flag, words if param.size > 1 else " ".join(words))

    def _give(self, param: Param, flag: str, value: object) -> None:
        if param.kind is Kind.MODIFIER:
            sign = -1 if flag in param.flags[1:] else 1
            value = self.given.get(param.key, 0) + sign * number(str(value), f"`{flag}`")
        elif param.many:
            value = [*self.given.get(param.key, []), value]
        elif param.key in self.given and not (value is True is self.given[param.key]):
            raise WrongUsage(f"`{flag}` repeats or contradicts an earlier word. Give only one.")
        self.given[param.key] = value

    def _left_over(self, word: str) -> WrongUsage:
        keywords = spellings(each for each in self.params if each.is_keyword)
        cause = f"is not one of {listed(keywords, 'or')}" if keywords else "is a word too many"
        form = usage(self.params)
        quotes = f" Write `{form}`, with double quotes round a name of several words." * bool(form)
        commas = f" Put a comma between one and the next. {IN_POWERSHELL}" * self._is_clause
        return WrongUsage(f"{quoted(word)} {cause}.{quotes}{commas}")


def _by_word(params: Iterable[Param]) -> dict[str, list[Param]]:
    return {word: group for group in sharing(params) for word in group[0].words}
