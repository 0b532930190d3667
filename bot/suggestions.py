"""What Discord offers while an option is typed. It all comes through the asker's own screen."""

from scarbook.app import Campaign, Reader
from scarbook.app.reading.campaign_view import choices, suggestions
from scarbook.bot.replies import MOST_CHOICES
from scarbook.grammar.completion import fitting
from scarbook.grammar.offers import named
from scarbook.grammar.params import Fields, Param

_LONGEST = 100


def is_words(param: Param) -> bool:
    """Whether its option holds several words, as a line would."""
    return param.many or param.is_command


def for_a_line(hands: Campaign, typed: str, before: str = "") -> dict[str, str]:
    """Labels, by value. `before` is what the other options have put at the start of the line."""
    catalogue = hands.catalogue()
    stem, found = hands.query(lambda reader: suggestions(catalogue, reader, before + typed))
    # Discord puts a label in the box as it is, and someone may type on from there.
    lines = [stem.removeprefix(before) + each.word for each in found]
    return _fitting({each: each for each in lines})


def for_a_field(hands: Campaign, param: Param, given: Fields, typed: str) -> dict[str, str]:
    def read(reader: Reader) -> dict[str, str]:
        found = fitting(choices(reader, param, given), typed)
        return {e.word: e.name or f"{e.word} {e.hint}".strip() for e in found}

    return _fitting(hands.query(read))


def for_a_character(hands: Campaign, typed: str) -> dict[str, str]:
    found = (named(each.name) for each in hands.status().combatants if each.pc)
    return _fitting({each.word: each.name for each in fitting(found, typed)})


def _fitting(labels: dict[str, str]) -> dict[str, str]:
    values = [each for each in labels if len(each) <= _LONGEST][:MOST_CHOICES]
    return {each: labels[each][:_LONGEST] for each in values}
