"""Verbs as forms: what each asks for, and which of them someone's card offers."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from scarbook.app.catalogue import catalogue_of, is_petition
from scarbook.app.reading.campaign_view import choices
from scarbook.app.reading.reader import Reader
from scarbook.app.reading.roster_rows import as_typed
from scarbook.app.rulings.make import resolve, routed
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.state import Routing
from scarbook.domain.errors import SAME, Needless, Refusal
from scarbook.domain.text.matching import one_word
from scarbook.grammar.params import Fields, Kind, Param
from scarbook.grammar.verbs import Section, Verb
from scarbook.projections.views.combatants import CombatantView

Control = Literal["text", "number", "date", "one of", "several of", "box"]

_PEOPLE = (Kind.ACTOR, Kind.TARGET)
_NAMED = (*_PEOPLE, Kind.PART, Kind.PIECE, Kind.FIGHT, Kind.BRANCH)
_FOR_THOSE_IN_PLAY = (Section.ATTACKS, Section.HEALING, Section.FIGHTING)
_MENU = (*_FOR_THOSE_IN_PLAY, *Section)


@dataclass(frozen=True)
class Field:
    key: str
    """That of a piece of a notation is "notation.chance"."""
    label: str
    control: Control
    choices: dict[str, str]
    """What each word is called. Beside text, they are only suggestions."""
    required: bool
    example: str
    value: object

    @property
    def is_impossible(self) -> bool:
        return self.control in ("one of", "several of") and not self.choices


@dataclass(frozen=True)
class Form:
    verb: str
    title: str
    fixed: Fields
    """The fields that it doesn't ask for."""
    fields: list[Field]
    edits: bool
    """Whether its values are the present ones, so that only those which are changed count."""


def title_of(verb: Verb) -> str:
    return verb.title or verb.name.capitalize()


class Forms:
    """Use it while its reader is open. It offers only what that reader may see and do."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.catalogue = catalogue_of(reader.game, player=reader.players)

    @staticmethod
    def by_word(names: Sequence[str]) -> dict[str, str]:
        return {one_word(name): name for name in names}

    def of(
        self,
        name: str,
        given: Mapping[str, object] = {},
        *,
        without: Collection[str] = (),
        among: Mapping[str, Sequence[str]] = {},
        edits: bool = False,
    ) -> Form:
        """Whoever is `given` as an argument is not asked for, and the rest is filled in.

        `among` has the only names that some fields are to offer.
        """
        verb = self.catalogue.find(name.split())[0]
        asked = [
            each
            for each in verb.params
            if each.key not in without
            and each.in_forms
            and each.size == 1
            and each.kind is not Kind.CLAUSES
            and not (each.is_argument and each.kind in _PEOPLE and each.key in given)
        ]
        fixed = {key: given[key] for key in given.keys() - {each.key for each in asked}}
        fields = [field for each in asked for field in self._fields(each, dict(given), among)]
        fields = [each for each in fields if each.required or not each.is_impossible]
        fields.sort(key=lambda each: each.control == "box")
        return Form(verb.name, title_of(verb), fixed, fields, edits)

    def _fields(
        self, param: Param, given: Fields, among: Mapping[str, Sequence[str]], within: str = ""
    ) -> Iterator[Field]:
        if param.compose and param.key not in given:
            for piece in param.params:
                yield from self._fields(piece, given, among, f"{param.key}.")
            return
        key, control = within + param.key, _control(param)
        is_preset = param.required and control == "number"
        yield Field(
            key,
            param.title or param.key.replace("_", " ").capitalize(),
            control,
            self.by_word(among[key]) if key in among else self._choices(param, given),
            param.required,
            param.example or ("Rolled" if param.kind is Kind.FACE else ""),
            given.get(key, param.example if is_preset else None),
        )

    def _choices(self, param: Param, given: Fields) -> dict[str, str]:
        if param.kind is Kind.TEXT and param.switches:
            found = {str(value): str(value) for value in param.switches.values()}
        else:
            found = {e.word: e.name or e.word for e in choices(self._reader, param, given)}
        taken = given.values() if param.kind in _PEOPLE and param.key not in given else ()
        return {word: param.titles.get(word, found[word]) for word in found if word not in taken}

    def menu(self, who: CombatantView) -> list[Form]:
        """A form for each ruling whose first word is a combatant, if it can be this one."""
        verbs = [
            verb
            for verb in self.catalogue.offered
            if verb.is_ruling
            and not (self._reader.players and is_petition(self.catalogue, verb.name))
            and verb.params
            and verb.params[0].is_argument
            and verb.params[0].kind in _PEOPLE
        ]
        verbs.sort(key=lambda verb: _MENU.index(verb.section))
        return [form for verb in verbs if (form := self._on_the_card(verb, who))]

    def games_own(self) -> list[Verb]:
        """Its rulings that are made in a fight."""
        own = {each.name for each in self._reader.game.verbs()}
        verbs = (e for e in self.catalogue.offered if e.name in own and e.is_ruling)
        return [each for each in verbs if each.section in (*_FOR_THOSE_IN_PLAY, Section.BESIDES)]

    def steps(self, fight: str) -> list[Verb]:
        """Those of them that move a fight on, if they need no words and are possible now."""
        verbs = (each for each in self.games_own() if each.section is Section.FIGHTING)
        return [each for each in verbs if self._is_possible(each, fight)]

    def _is_possible(self, verb: Verb, fight: str) -> bool:
        finder = routed(self._reader.finder, Routing(gm=self._reader.actor.name), f"@{fight}")
        return not self._refusal_of(verb.name, {}, finder)

    def _refusal_of(self, verb: str, fields: Fields, finder: Finder) -> Refusal | None:
        """What the rules would say to it. Nothing is stored."""
        try:
            command = self.catalogue.call(verb, fields).instruction().command
            command = resolve(self._reader.transaction, command, finder)
            command.carry_out(Draft.to_look_at(finder.world))
        except Refusal as refusal:
            return refusal
        return None

    def _on_the_card(self, verb: Verb, who: CombatantView) -> Form | None:
        subject, word = verb.params[0], one_word(who.name)
        edits = verb.name == "edit"
        present = as_typed(self._reader, who.id) if edits else {}
        present = {each.key: present[each.key] for each in verb.params if each.key in present}
        without = ("orders", "like", *["met"] * who.met)
        form = self.of(verb.name, present | {subject.key: word}, without=without, edits=edits)
        if subject.offers:
            is_meant = word in (each.word for each in choices(self._reader, subject, {}))
        else:
            in_play = who.alive and not who.retired and not who.template
            is_meant = in_play or verb.section not in _FOR_THOSE_IN_PLAY
        if not is_meant or any(each.is_impossible for each in form.fields):
            return None
        return None if self._would_be_refused(form) else form

    def _would_be_refused(self, form: Form) -> bool:
        """Whatever it is filled in with. The rules know secrets, so players get no such hint."""
        if self._reader.players or form.edits or any(each.required for each in form.fields):
            return False
        if not (refusal := self._refusal_of(form.verb, form.fixed, self._reader.finder)):
            return False
        more_would_help = any(way.verb == SAME for way in refusal.ways)
        return not form.fields or (isinstance(refusal, Needless) and not more_would_help)


def _control(param: Param) -> Control:
    if param.kind is Kind.FLAG:
        return "box"
    if param.is_number:
        return "text" if param.many else "number"
    if param.kind in _NAMED or ((param.choices or param.switches) and not param.phrase):
        return "several of" if param.many else "one of"
    return "date" if param.label == "DATE" else "text"
