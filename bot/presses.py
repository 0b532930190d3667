"""What each button and menu does."""

from collections.abc import Iterable, Sequence

from scarbook.app import Confirm, Reader, Refusal, Seen, Way
from scarbook.app.catalogue import LOCAL
from scarbook.app.forms import Forms
from scarbook.app.reading.scene import Scene, Stale
from scarbook.app.reading.views import mark_of
from scarbook.app.requests.dice import AnswerCall
from scarbook.bot.answers import Asking
from scarbook.bot.replies import Action, Press, Reply
from scarbook.bot.turn import Turn, aims_at, subjects
from scarbook.documents.text.results import lines_for
from scarbook.domain.text.lines import Line, Styled
from scarbook.domain.text.matching import one_word
from scarbook.grammar.params import Fields
from scarbook.grammar.words import join_words, number

_SHOWN_BY_THE_TURN = ("declare", "decline")


def pressed(asking: Asking, press: Press, values: Sequence[str], line: str) -> Reply:
    """`values` were chosen or filled in. `line` is that of the question which was answered."""
    match press.action:
        case Action.CANCEL:
            return Reply.of(["Nothing was changed."])
        case Action.CONFIRM:
            return asking.answer(asking.typed(line), press)
        case Action.POST:
            return asking.post(line, press)
        case Action.TURN:
            return turn(asking, press.fight)
        case Action.PICK:
            return turn(asking, press.fight, picked=values)
        case Action.TARGET if asking.hands.query(lambda r: _has_parts(r, press, values[0])):
            return turn(asking, press.fight, picked=press.people, target=values[0])
    try:
        return _carried_out(asking, press, values)
    except Refusal as refusal:
        if refusal.is_about_storage:
            raise
        return turn(asking, press.fight, refused(refusal))


def turn(
    asking: Asking,
    fight: str = "",
    news: Iterable[Line] = (),
    picked: Sequence[str] = (),
    target: str = "",
) -> Reply:
    def read(reader: Reader) -> Reply:
        now = Turn(reader, fight, picked, target)
        return Reply.of([*news, *now.lines()], *now.controls())

    return asking.hands.query(read)


def refused(refusal: Refusal) -> list[Line]:
    first, *rest = refusal.cause.splitlines()
    news = refusal.news if isinstance(refusal, Stale) else ()
    return [Styled(first, bold=True), *rest, *news, *map(_as_typed_here, refusal.ways)]


def _as_typed_here(way: Way) -> str:
    if not way.verb or way.verb in LOCAL or "campaign" in way.options:
        return str(way)
    return f"{way.purpose}: /do {join_words(way.words)}"


def _has_parts(reader: Reader, press: Press, target: str) -> bool:
    scene = Scene(reader, onlookers=False)
    return press.fight in scene.fights and bool(scene.orders(press.fight).parts(target))


def _carried_out(asking: Asking, press: Press, values: Sequence[str]) -> Reply:
    marks = dict(zip(subjects(press), press.marks.split(","), strict=False))
    seen = Seen(marks, int(press.since or 0), press.fight, bool(press.whatif))
    die = number(values[0].strip(), "A die") if press.action is Action.THROW else None
    if press.action in (Action.ROLL, Action.THROW) and press.what:
        asking.run(AnswerCall(press.what, die), seen)
        return turn(asking)
    verb, fields = asking.hands.query(lambda reader: _tap(reader, press, values, die))
    call = asking.hands.catalogue().call(verb, fields)
    result, cautions = asking.run(request := asking.request(call), seen)
    if isinstance(result, Confirm):
        return asking.question(result, request, call.typed or "")
    is_shown = verb in _SHOWN_BY_THE_TURN or press.action is Action.ACT
    news = [*([] if is_shown else lines_for(request, result)), *cautions]
    return turn(asking, press.fight, news, press.people if verb == "declare" else ())


def _tap(
    reader: Reader, press: Press, values: Sequence[str], die: int | None
) -> tuple[str, Fields]:
    who = ",".join(f"@{each}" for each in press.people)
    match press.action:
        case Action.TARGET:
            return "declare", {"who": who, "target": f"@{values[0]}"}
        case Action.AIM:
            aims = aims_at(Scene(reader, onlookers=False), press.people[0], press.what)
            if mark_of(aims) != press.marks:
                raise Stale([], {})
            aim = one_word(aims[int(values[0])])
            return "declare", {"who": who, "target": f"@{press.what}", "aim": aim}
        case Action.ROLL | Action.THROW:
            return "declare", {"who": who, "roll": die, "rolled": die is None}
        case Action.WITHDRAW:
            return "declare", {"who": who, "clear": True}
        case Action.ACT | Action.MOVE:
            names = (one_word(reader.viewer.who(each)) for each in press.people)
            orders = {"orders": True} if press.action is Action.MOVE else {}
            verb, fields = Forms(reader).catalogue.bind(Way("", press.what, *names, **orders))
            return verb.name, fields
        case Action.ALLOW | Action.DECLINE:
            return press.action, {"id": press.what}
        case Action.UNDO:
            return "undo", {"mine": bool(press.what)}
    return press.what, {}
