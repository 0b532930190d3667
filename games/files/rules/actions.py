"""The ruling that is one of a file's actions."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Annotated, NamedTuple, Self

from pydantic import AfterValidator

from scarbook.games import kit
from scarbook.games.files.rules.body import Body
from scarbook.games.files.rules.book.book import Action, Book
from scarbook.games.files.rules.book.values import LARGEST_NUMBER
from scarbook.games.files.rules.facts import Acted, Number, Struck
from scarbook.games.files.rules.interpreter import MOST_DICE, Frame, Run
from scarbook.games.files.rules.sheet import Numbers, book_of, numbers_of
from scarbook.games.files.rules.state import Character
from scarbook.games.kit.text import MINUS_SIGNS, matches, only, pick, quoted


def read_amount(typed: int | str) -> int | str:
    """A number, or dice in one spelling."""
    text = str(typed).strip()
    if text.lstrip(MINUS_SIGNS).isdecimal():
        if not text.isdecimal() or len(text) > 9 or int(text) > LARGEST_NUMBER:
            raise kit.Refusal(f"{quoted(text)} is not from 0 to {LARGEST_NUMBER:,}.", code="usage")
        return int(text)
    if not any(map(str.isdigit, text)) and text.lower() not in ("df", "d%"):
        raise kit.Refusal(
            f"{quoted(text)} is no amount. A number or dice goes there.", code="usage"
        )
    return str(kit.read_dice(text))


class _Key(NamedTuple):
    name: str
    key: str


def key_called(typed: str, titles: Mapping[str, str], unknown: str) -> str:
    """By its key, or else by its title."""
    keys = [_Key(key, key) for key in titles]
    titled = [_Key(title, key) for key, title in titles.items()]
    found = matches(typed, keys) or matches(typed, titled)
    return (only(typed, found) if found else pick(typed, keys, unknown)).key


def pool_called(typed: str, book: Book, action: Action | None = None) -> str:
    titles = {key: book.pools[key].title for key in (action.choices if action else book.pools)}
    whose = f"{action.title} takes no {action.chooses}" if action else f"{book.title} has no pool"
    return key_called(typed, titles, whose)


class Act(kit.Command):
    """One of the file's actions. Of its `numbers`, an amount may be dice.

    `faces` are those of the action's own dice, in order, and `amount_faces` those of the amount.
    """

    topic = "file.act"
    for_each = "who"
    action: str
    who: kit.Who
    numbers: tuple[Annotated[int | str, AfterValidator(read_amount)], ...] = ()
    chosen: str | None = None
    text: kit.Phrase | None = None
    words: tuple[str, ...] = ()
    by: kit.Target | None = None
    faces: Annotated[tuple[int | None, ...], kit.Face("roll")] = ()
    amount_faces: Annotated[
        tuple[int | None, ...], kit.Face("loose", of="by", roll=kit.LooseDieRolled.purpose)
    ] = ()

    def resolve(self, find: kit.Finder) -> Self:
        book, resolved = book_of(find.world), super().resolve(find)
        action = self._action(book)
        return resolved.but(chosen=self.chosen and pool_called(self.chosen, book, action))

    def spelled_out(self, world: kit.World) -> Iterator[Self]:
        """A die that is typed anew may lead to more than were thrown, so those get room."""
        amounts = (
            kit.RollDice.of(each).most_faces for each in self.numbers if isinstance(each, str)
        )
        room = (
            MOST_DICE * book_of(world).throws(self.action)
            if self.action in book_of(world).actions
            else 0
        )
        yield self.but(
            faces=_padded(self.faces, room), amount_faces=_padded(self.amount_faces, sum(amounts))
        )

    def decide(self, draft: kit.Draft) -> None:
        book = book_of(draft.world)
        action = self._action(book)
        self._check(action, book, draft)
        if action.blow:
            kit.engage_in_hit(draft, self.who, self.by)
        body = Body(draft, self.who, self.by).refit()
        if action.needs and not action.needs.holds(Numbers(numbers_of(body.who, book))):
            needs = f"{action.title} is only for someone of whom this holds: {action.needs.text}."
            raise kit.Needless(f"{body.who.name} can't do that now. {action.unless or needs}")
        numbers = {
            key: self._number(draft, action, e)
            for key, e in zip(action.numbers, self.numbers, strict=True)
        }
        run = Run(body, self.faces)
        chosen = self.chosen or (run.part_struck() if "part?" in action.takes else "")
        body.is_struck = action.blow
        draft.emit(
            (Struck if action.blow else Acted)(
                **self.model_dump(include={"who", "by", "words"}),
                title=action.title,
                says=action.says,
                numbers=tuple(Number(key=key, value=value) for key, value in numbers.items()),
                chosen=chosen and book.pools[chosen].title,
                text=self.text or "",
                for_recap=action.recap,
            )
        )
        values = {
            key: Fraction(value) for key, value in (numbers | dict.fromkeys(self.words, 1)).items()
        }
        run.action(self.action, Frame(action.title.lower(), dict(values), chosen, self.text or ""))
        run.name_unused_faces()

    def _action(self, book: Book) -> Action:
        if action := book.commands.get(self.action):
            return action
        raise kit.Refusal(f"The game has no action {quoted(self.action)} at that point.")

    def _check(self, action: Action, book: Book, draft: kit.Draft) -> None:
        """All this holds for a typed line, unless a correction has since changed the file."""
        for who in filter(None, (self.who, self.by)):
            draft.active(Character, who)
        if self.by == self.who and action.blow:
            name = draft.world.get(Character, self.who).name
            raise kit.Refusal(f"{name} can't deal their own wound. For an accident, credit no one.")
        is_left_out = self.chosen is None and (action.may_leave_out or not action.chooses)
        fits = (
            len(self.numbers) == len(action.numbers)
            and all(
                isinstance(e, int) or key == "amount"
                for key, e in zip(action.numbers, self.numbers, strict=True)
            )
            and (is_left_out or self.chosen in action.choices)
            and bool(self.text) == ("text" in action.takes)
            and set(self.words) <= set(action.words)
        )
        if not fits:
            raise kit.Refusal(
                f"That is not what `{self.action}` takes.",
                kit.Way("To see what is", "help", self.action),
            )
        if any(e is not None for e in self.faces) and not book.throws(self.action):
            raise kit.Refusal(
                f"`{self.action}` throws no dice of its own. For an amount, type its total."
            )

    def _number(self, draft: kit.Draft, action: Action, given: int | str) -> int:
        if isinstance(given, int):
            return given
        # No one's dice would tell all players how much was taken.
        is_shared = kit.PC_NUMBERS.value(draft.world) == "shared"
        secret = not self.by and not (is_shared and draft.world.get(Character, self.who).pc)
        dice = kit.RollDice.of(given).but(who=self.by, faces=self.amount_faces, secret=secret)
        return min(max(dice.total(draft, action.title.lower(), self.who), 0), LARGEST_NUMBER)


class PlayersAct(Act):
    """One that the file opens to players. It is stored as any other."""

    open_to_players = True

    def resolve(self, find: kit.Finder) -> Self:
        if find.for_players and (self.by or not self._action(book_of(find.world)).players):
            raise kit.Refusal("Only a GM may do that. Ask yours.", code="forbidden")
        return Act(**dict(super().resolve(find)))  # type: ignore[return-value]


def _padded(faces: tuple[int | None, ...], length: int) -> tuple[int | None, ...]:
    return (*faces, *[None] * (length - len(faces)))
