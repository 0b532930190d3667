"""Running an action's steps on one combatant."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from scarbook.games import kit
from scarbook.games.files.rules.body import Body
from scarbook.games.files.rules.book.book import Steps
from scarbook.games.files.rules.book.formulas import Formula, Value, read_formula
from scarbook.games.files.rules.book.steps import CHOSEN, Statement, blanks_in, filled_in
from scarbook.games.files.rules.facts import DieThrown, FacesUnused, Number, Said
from scarbook.games.files.rules.sheet import numbers_of

MOST_STEPS = 500
DEEPEST = 20
MOST_DICE = 200


class _Stop(Exception):
    """The action that is running ends here."""


@dataclass
class Frame:
    """What one action was given, and has worked out. Its tables share it."""

    title: str
    values: dict[str, Value] = field(default_factory=dict)
    chosen: str = ""
    """The key of its part or pool."""
    text: str = ""


class Run:
    """It is the scope of its own formulas. `faces` are the physical ones, in order."""

    def __init__(self, body: Body, faces: Iterable[int | None] = ()) -> None:
        self._body, self._book, self._draft = body, body.book, body.draft
        self._faces, self._thrown = iter(faces), Counter[tuple[str, int]]()
        self._frame, self._what = Frame(""), ""
        self._steps = self._depth = 0
        self._effects: int | None = None

    def action(self, key: str, frame: Frame) -> None:
        outer, self._frame = self._frame, frame
        try:
            self._follow(self._book.actions[key].steps)
        except _Stop:
            pass
        finally:
            self._frame = outer

    def roll(self, formula: Formula, what: str) -> int:
        self._what = what
        return formula.whole(self)

    def name_unused_faces(self) -> None:
        """It is no refusal, since a correction may leave a die with nothing to be thrown for."""
        if faces := tuple(each for each in self._faces if each is not None):
            self._draft.emit(FacesUnused(who=self._body.id, faces=faces))

    def part_struck(self) -> str:
        parts = {key: each.faces for key, each in self._book.pools.items() if each.faces}
        die, self._what = kit.Term(1, max(map(max, parts.values()))), "hit location"
        face = self.face(kit.Throw(die, 0, 0))
        return next(key for key, faces in parts.items() if face in faces)

    def value(self, name: str) -> Value:
        who, frame = self._body.who, self._frame
        if name in frame.values:
            return frame.values[name]
        if name == "effects":
            if self._effects is None:
                self._effects = kit.apply_effects(self._draft, who.id, who.effects)
            return Fraction(self._effects)
        if name.startswith(("pool-is-", "part-is-")):
            return Fraction(name.partition("-is-")[2] == frame.chosen)
        if (stem := name.partition(".")[0]) in CHOSEN:
            name = self._pool(stem) + name.removeprefix(stem).replace(".armour", "-armour")
        return Fraction(numbers_of(who, self._book).get(name, 0))

    def face(self, throw: kit.Throw) -> int:
        """A die is known by what it is for, so an amendment that adds another doesn't shift it."""
        who, what, term = self._body.who, self._what, throw.term
        if self._thrown.total() >= MOST_DICE:
            raise _too_much(f"throws more than {MOST_DICE} dice")
        index = self._thrown[what, term.sides]
        self._thrown[what, term.sides] += 1
        label = f"{who.name}'s {what}" + f", die {index + 1}" * bool(index or term.count > 1)
        die = kit.Die(
            "roll", who.id, what.replace("|", ""), term.sides, label, index, lowest=term.lowest
        )
        face, source, sides = self._draft.dice.roll(die, next(self._faces, None))
        thrown = DieThrown(who=who.id, what=what, source=source, sides=sides, face=face)
        self._draft.emit(thrown.but(low=self._book.roll_low, lowest=term.lowest))
        return face

    def _follow(self, steps: Steps) -> None:
        if self._depth >= DEEPEST:
            raise _too_much(f"leads through more than {DEEPEST} actions and tables")
        self._depth += 1
        try:
            for step in steps:
                self._count(1)
                self._what = self._frame.title
                if not step.test or step.test.holds(self):
                    self._count(len(step.statements) - 1)
                    self._do_all(step.statements)
        finally:
            self._depth -= 1

    def _count(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise _too_much(f"takes more than {MOST_STEPS} steps")

    def _do_all(self, statements: Sequence[Statement]) -> None:
        for each in statements:
            self._what = self._frame.title
            self._do(each)
            if not self._body.who.alive:
                raise _Stop

    def _do(self, step: Statement) -> None:
        body, frame, name = self._body, self._frame, step.name
        if step.verb == "let":
            assert step.amount
            self._what = name.replace("-", " ")
            frame.values[name] = step.amount.value(self)
            return
        if step.verb == "injure":
            self._what = "time to heal"
        amount = step.amount.whole(self) if step.amount else None
        text = self._text(step.text)
        match step.verb, amount:
            case "take" | "give", int(amount):
                self._move(self._pool(name), max(amount, 0), -1 if step.verb == "take" else 1)
            case "set", int(amount):
                body.set(self._pool(name), amount)
            case "mark" | "clear", _:
                body.mark(name, step.verb == "mark")
            case "end", _:
                body.end_conditions(name)
            case "fill", _:
                level = 1 if amount is None else amount
                fits = level < 1 or body.write(name, level, text or frame.text or "Unnamed")
                frame.values["left"] = Fraction(not fits)
            case "ease", _:
                body.ease(name)
            case "table", _:
                table = self._book.tables[name]
                if amount is None and table.dice:
                    amount = self.roll(table.dice, table.title)
                self._follow(table.row(amount or 0))
            case "run", _:
                action = self._book.actions[name]
                values: dict[str, Value] = {each: Fraction(amount or 0) for each in action.numbers}
                self.action(name, Frame(action.title.lower(), values, frame.chosen, frame.text))
            case "injure", _:
                self._injure(step, text, amount)
            case "say" | "recap" | "explain", _:
                self._say(step)
            case "die", _:
                self._draft.emit(
                    kit.Died(who=body.id, cause=text or "of their wounds", killer=body.by)
                )
            case _:
                raise _Stop

    def _move(self, pool: str, amount: int, sign: int) -> None:
        was = self._body.who.pool(pool).now
        moved = max(sign * (self._body.set(pool, was + sign * amount) - was), 0)
        self._frame.values["lost" if sign < 0 else "gained"] = Fraction(moved)
        self._frame.values["left"] = Fraction(amount - moved)

    def _injure(self, step: Statement, text: str, time: int | None) -> None:
        kit.Injure(
            who=self._body.id,
            text=text,
            part=self._book.pools[self._pool(step.name)].title if step.name else None,
            heals=None if time is None else max(time, 1) * step.days,
            minus=max(step.minus.whole(self), 0) if step.minus else 0,
        ).decide(self._draft)

    def _say(self, step: Statement) -> None:
        blanks = blanks_in(step.text)
        names = (each for each in blanks if each not in (*CHOSEN, "text"))
        numbers = tuple(Number(key=e, value=read_formula(e, [e]).whole(self)) for e in names)
        said = Said(who=self._body.id, says=step.text, numbers=numbers, chosen=self._text("{pool}"))
        text = self._frame.text if "text" in blanks else ""
        self._draft.emit(
            said.but(text=text, for_recap=step.verb == "recap", explains=step.verb == "explain")
        )

    def _pool(self, name: str) -> str:
        if name in CHOSEN and not self._frame.chosen:
            raise kit.Refusal(f"The game's steps use `{name}`, and none was given.")
        return self._frame.chosen if name in CHOSEN else name

    def _text(self, text: str) -> str:
        frame = self._frame
        title = self._book.pools[frame.chosen].title if frame.chosen else ""
        return filled_in(text, {"text": frame.text, **dict.fromkeys(CHOSEN, title)})


def _too_much(what: str) -> kit.Refusal:
    return kit.Refusal(f"That {what}, which no action may. Correct the game's file.")
