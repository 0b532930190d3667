"""What `/turn` shows: how things stand for one person, and what they can do next."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from scarbook.app import CombatantView, Reader
from scarbook.app.forms import Forms, title_of
from scarbook.app.reading.banners import in_a_whatif
from scarbook.app.reading.scene import Scene
from scarbook.app.reading.views import mark_of
from scarbook.app.rulings.calls import calls_for
from scarbook.app.rulings.petitions import petitions
from scarbook.bot.replies import MOST_CHOICES, Action, Button, Menu, Press
from scarbook.documents.text.lines import combatant_lines, ruling_lines, sides
from scarbook.domain.text.english import listed
from scarbook.domain.text.lines import Line, Styled

_MOST_BUTTONS = 9
"""With Refresh they make two rows, under three menus. A message has five."""
_ROOM_FOR_IDS = 45
"""Of the 100 characters in which a control keeps its press."""


def subjects(press: Press) -> list[str]:
    """What it acts on, and so must still be as it was shown."""
    who, fight = press.who, press.fight
    of_a_die = [] if press.what else [f"order:{who}", f"die:{who}"]
    return {
        Action.ROLL: of_a_die,
        Action.THROW: of_a_die,
        Action.ACT: [f"who:{who}"],
        Action.MOVE: [f"fight:{fight}", f"plans:{fight}"],
        Action.STEP: [f"fight:{fight}"],
        Action.UNDO: ["undo"],
    }.get(press.action, [])


class Turn:
    """Use it while its reader is open. `picked` are about to be given an order, at `target`."""

    def __init__(
        self, reader: Reader, fight: str = "", picked: Sequence[str] = (), target: str = ""
    ) -> None:
        self._reader, self._scene = reader, Scene(reader, onlookers=False)
        scene, self._me = self._scene, self._scene.me
        self._fight = (not self._me and scene.fights.get(fight)) or scene.status.fight
        self._there = {e.id: e for e in scene.members(self._fight)} if self._fight else {}
        theirs = [self._me.id] if self._me else [] if reader.players else picked
        self._picked = [who for who in theirs if who in self._there]
        self._target = target if target in self._there else ""

    def lines(self) -> Iterator[Line]:
        scene, reader, fight = self._scene, self._reader, self._fight
        if in_a_whatif(reader):
            yield Styled("WHAT-IF: only you see this.", bold=True)
        if self._me:
            for ruling in {e.ruling: e for e in (*scene.notes_to_me, *scene.mine[:1])}.values():
                yield from ruling_lines(ruling)
            yield from combatant_lines(self._me)
        if fight:
            yield Styled(fight.name, bold=True)
            yield from (sides(fight), *fight.situation, *self._orders())
        elif reader.players:
            yield "Between fights."
        else:
            yield "Between fights. Start one with /fight, or add someone: /do add Thug"
        for call in calls_for(reader) if self._me else ():
            yield f"{call.label}: {call.thrown.result.value if call.thrown else 'yours to throw'}."
        for each in petitions(reader):
            yield f"{each.text} It waits for {each.awaits or 'a GM'}."

    def _orders(self) -> Iterator[str]:
        assert self._fight
        orders = self._scene.orders(self._fight.id)
        for each in orders.standing.values():
            roll = "" if each.roll is None else f" ({each.roll})"
            changed = f", changed from {listed(map(str, each.was))}" if each.was else ""
            yield f"{each.who} → {each.told}{roll}{changed}"
        for who, why in orders.lapsed.items():
            yield f"{self._there[who].name}'s order has lapsed: {why}."
        if orders.standing and orders.idle:
            yield f"No order yet: {listed(self._there[who].name for who in orders.idle)}."
        plays = self._me or not self._reader.players
        if plays and not orders.are_taken and (verbs := self._forms.games_own()):
            yield f"With /do: {', '.join(each.name for each in verbs)}."
        if orders.are_taken and len(self._there) > MOST_CHOICES:
            yield f"A menu holds {MOST_CHOICES}. Reach the others with /declare."

    def controls(self) -> list[Button | Menu]:
        buttons = self._for_a_player(self._me) if self._me else self._for_a_gm()
        refresh = Button("Refresh", self._press(Action.TURN))
        return [*self._menus(), *islice(buttons, _MOST_BUTTONS), refresh]

    def _press(self, action: Action, who: str = "", what: str = "") -> Press:
        whatif, since = "w" * in_a_whatif(self._reader), str(self._scene.since)
        press = Press(action, who, what, self._fight_id, "", whatif, since)
        return press._replace(marks=",".join(map(self._scene.mark, subjects(press))))

    def _menus(self) -> Iterator[Menu]:
        if not self._fight:
            return
        orders, picked = self._scene.orders(self._fight.id), self._picked
        able = {} if self._reader.players else self._named(filter(orders.can_attack, self._there))
        if able:
            most = _ROOM_FOR_IDS // (max(map(len, able)) + 1)
            yield Menu("Give an order to…", self._press(Action.PICK), able, picked, most)
        if not picked:
            return
        own = self._scene.side_of(picked[0]).members
        open_to = (who for who in self._there if all(orders.aims(e, who) for e in picked))
        foes_first = sorted(open_to, key=lambda who: any(each.id == who for each in own))
        standing = None if picked[1:] else orders.standing.get(picked[0])
        target = self._target or (standing.order.target if standing else "")
        who = ",".join(picked)
        if foes_first:
            yield Menu(
                "Attack…", self._press(Action.TARGET, who), self._named(foes_first), [target]
            )
        aims = aims_at(self._scene, picked[0], target)
        if aims[1:] or (aims and self._target):
            choices = {str(n): each for n, each in enumerate(aims[:MOST_CHOICES])}
            chosen = standing.aim if standing and not self._target else None
            now = [n for n in choices if choices[n] == chosen]
            press = self._press(Action.AIM, who, target)._replace(marks=mark_of(aims))
            yield Menu("Choose the aim…", press, choices, now)

    def _named(self, ids: Iterable[str]) -> dict[str, str]:
        return {who: self._there[who].name for who in islice(ids, MOST_CHOICES)}

    def _for_a_player(self, me: CombatantView) -> Iterator[Button]:
        if self._target:  # A roll now would be for the order that they are changing.
            return
        calls = calls_for(self._reader)
        order = self._picked and self._scene.orders(self._fight_id).standing.get(me.id)
        unsettled = [e for e in calls if not e.thrown or e.thrown.result.source != "rolled"]
        if call := min(unsettled, key=lambda each: bool(each.thrown), default=None):
            yield from self._dice(f"Roll: {call.label}", me.id, call.id, bool(call.thrown))
        elif order and not calls and not (order.result and order.result.source == "rolled"):
            yield from self._dice("Roll", me.id, "", bool(order.result))
        if order:
            yield Button("Withdraw", self._press(Action.WITHDRAW, me.id))
        for form in self._forms.menu(me):
            if not any(each.required for each in form.fields):
                yield Button(form.title, self._press(Action.ACT, me.id, form.verb))

    def _dice(self, label: str, who: str, call: str, is_thrown: bool) -> Iterator[Button]:
        if not is_thrown:
            yield Button(label, self._press(Action.ROLL, who, call), is_next=True)
        own = "Correct my throw" if is_thrown else "My own dice"
        yield Button(own, self._press(Action.THROW, who, call))

    def _for_a_gm(self) -> Iterator[Button]:
        if self._reader.players:
            return
        for each in [each for each in petitions(self._reader) if not each.awaits][:1]:
            yield Button(f"Allow: {each.text}", self._press(Action.ALLOW, what=each.id), True)
            yield Button("Decline", self._press(Action.DECLINE, what=each.id))
        if step := self._scene.undo:
            what = f"#{step.ruling.ruling}" if step.ruling else "the correction"
            yield Button(f"Undo {what}", self._press(Action.UNDO, what="mine" * bool(step.ruling)))
        if not self._fight:
            return
        for verb in self._forms.steps(self._fight.id):
            yield Button(title_of(verb), self._press(Action.STEP, what=verb.name))
        orders = self._scene.orders(self._fight.id)
        for move in sorted(orders.moves(), key=lambda each: not each.is_next):
            whose = move.orders[0].who if move.way.arguments else ""
            first = orders.standing[move.orders[0].who]
            label = f"{move.name}: {first.who} → {first.target}" if whose else move.name
            yield Button(label, self._press(Action.MOVE, whose, move.way.verb), move.is_next)

    @property
    def _fight_id(self) -> str:
        return self._fight.id if self._fight else ""

    @cached_property
    def _forms(self) -> Forms:
        return Forms(self._reader)


def aims_at(scene: Scene, who: str, target: str) -> list[str]:
    """The parts or weapons that an order may name, as this reader knows them."""
    fight = scene.fight_of.get(who)
    aims = scene.orders(fight.id).aims(who, target) if fight else []
    return [scene.reader.viewer.screen.text(each.name) for each in aims]
