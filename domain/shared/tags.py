"""Tags: reminders such as "poisoned", which may change rolls and may expire."""

import re
from collections.abc import Callable
from typing import Literal, Self

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.dice import Roll
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.events import Event, Remark
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.messages import Who
from scarbook.domain.decider.routing import fight_of
from scarbook.domain.decider.state import Combatant, Fight, Tag
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Blank, Needless, Refusal, Way
from scarbook.domain.shared.combatants import Died, RetirementChanged
from scarbook.domain.shared.effects import Size, shows_in_rolls
from scarbook.domain.shared.fight_facts import FightEnded, FightLeft
from scarbook.domain.shared.rest import DaysPassed
from scarbook.domain.text.english import MINUS_SIGNS, listed, quoted
from scarbook.domain.text.limits import Name
from scarbook.domain.text.matching import key_of, matches, only

MOST_TAGS = 20
LONGEST_WHILE = 100_000

Expiry = Literal["rounds", "days", "left", "fight_ended", "dead"]

_MINUS = re.compile(rf"(?<!\S)[{MINUS_SIGNS}]\S|[{MINUS_SIGNS}]\d")


def _has_minus(text: str) -> bool:
    return _MINUS.search(text) is not None


def tag_key(text: str) -> tuple[str, bool]:
    """Tags match as names do, but "-1 to hit" is not "+1 to hit"."""
    return key_of(text), _has_minus(text)


def _tag_of(owner: Combatant, text: str) -> Tag | None:
    return next((each for each in owner.tags if tag_key(each.text) == tag_key(text)), None)


class TagEvent(Event):
    who: Who
    tag: Tag

    @property
    def gm_only(self) -> bool:
        return self.tag.secret

    def _put(self, world: World, key: Callable[[str], object] = tag_key) -> None:
        had = world.get(Combatant, self.who).tags
        tags = tuple(self.tag if key(each.text) == key(self.tag.text) else each for each in had)
        world.change(Combatant, self.who, tags=tags if self.tag in tags else (*tags, self.tag))


class HeldTagEvent(TagEvent):
    def check_applies(self, world: World) -> None:
        owner = world.get(Combatant, self.who)
        if tag_key(self.tag.text) not in (tag_key(each.text) for each in owner.tags):
            raise Refusal(f"{owner.name} has no tag {quoted(self.tag.text)} at that point.")


class TagEnded(HeldTagEvent):
    def evolve(self, world: World) -> None:
        tags, key = world.get(Combatant, self.who).tags, tag_key(self.tag.text)
        world.change(Combatant, self.who, tags=tuple(t for t in tags if tag_key(t.text) != key))


class Tagged(TagEvent):
    """Someone has a tag. It replaces one with the same text."""

    topic = "table.tagged"
    version = 3
    keeps_opposite: bool = False
    """Whether one that differs only by a minus stays."""

    def evolve(self, world: World) -> None:
        self._put(world, tag_key if self.keeps_opposite else key_of)


class TagAged(HeldTagEvent):
    """A round or some days have passed, and a tag has this long left."""

    topic = "table.tag_aged"
    version = 2

    def evolve(self, world: World) -> None:
        self._put(world)


class TagExpired(TagEnded):
    """A tag ended by itself."""

    topic = "table.tag_expired"
    version = 2
    why: Expiry


class Untagged(TagEnded):
    """The GM took a tag away."""

    topic = "table.untagged"
    version = 2


class TagRecalled(TagEvent, Remark):
    """Someone who rolled in this ruling had a tag."""

    topic = "table.tag_recalled"
    version = 2


class AddTag(Command):
    """Tag someone: for some later `rounds`, some `days`, `this_fight`, or until it is removed.

    It adds `plus` to their rolls, or takes `minus` off.
    One that replaces a secret tag is secret too, unless `secret` is False.
    """

    topic = "table.add_tag"
    version = 3
    for_each = "who"
    sets = ("who", "text")
    who: Who
    text: Name
    rounds: int | None = None
    days: int | None = None
    this_fight: bool = False
    secret: bool | None = None
    plus: Size = 0
    minus: Size = 0

    def resolve(self, find: Finder) -> Self:
        """The secret is written down, so that it outlasts a strike of the earlier tag."""
        owner = find.combatant(self.who)
        return self.but(who=owner.id, secret=self._is_secret(owner) or self.secret)

    def _is_secret(self, owner: Combatant) -> bool:
        had = _tag_of(owner, self.text)
        return bool(had and had.secret) if self.secret is None else self.secret

    def decide(self, draft: Draft) -> None:
        lengths = [each for each in (self.rounds, self.days) if each is not None]
        if len(lengths) + self.this_fight > 1:
            raise Refusal(
                "A tag lasts some rounds, some days or this fight. Give only one.", code="usage"
            )
        if not all(1 <= each <= LONGEST_WHILE for each in lengths):
            raise Refusal(
                f"A tag lasts 1 to {LONGEST_WHILE:,} rounds or days. Give a number in that range."
            )
        if self.plus and self.minus:
            raise Refusal("A tag has a plus or a minus. Give only one.", code="usage")
        owner = draft.living(Combatant, self.who)
        given = self.model_dump(include={"text", "rounds", "days", "this_fight"})
        tag = Tag(**given, secret=self._is_secret(owner), modifier=self.plus - self.minus)
        if tag.secret and tag.modifier:
            raise shows_in_rolls()
        keys = {tag_key(each.text) for each in (*owner.tags, tag)}
        if len(keys) > MOST_TAGS:
            raise Refusal(
                f"{owner.name} has {MOST_TAGS} tags, the most there can be.",
                Way("To take one away", "untag", owner.name, Blank("TEXT")),
            )
        if tag.ends_with_fight and (fight := fight_of(draft.world, self.who)):
            tag = tag.but(fight=fight.id, mid_round=fight.mid_round and not self.this_fight)
        opposite = key_of(tag.text), not _has_minus(tag.text)
        draft.emit(Tagged(who=self.who, tag=tag, keeps_opposite=opposite in keys))


class RemoveTag(Command):
    """Take a tag away. Its beginning is enough."""

    topic = "table.remove_tag"
    for_each = "who"
    who: Who
    text: str

    def resolve(self, find: Finder) -> Self:
        owner = find.combatant(self.who)
        same_sign = [each for each in owner.tags if _has_minus(each.text) == _has_minus(self.text)]
        is_signed = "+" in self.text or _has_minus(self.text)
        found = matches(self.text, same_sign if is_signed else owner.tags)
        return self.but(who=owner.id, text=only(self.text, found).text if found else self.text)

    def decide(self, draft: Draft) -> None:
        owner = draft.world.get(Combatant, self.who)
        if (tag := _tag_of(owner, self.text)) is None:
            held = listed(quoted(each.text) for each in owner.tags)
            raise Needless(
                f"{owner.name} has no tag {quoted(self.text)}.",
                advice=f"They have {held or 'none'}.",
            )
        draft.emit(Untagged(who=self.who, tag=tag))


def follow_tags(draft: Draft) -> None:
    """Recall the tags of those who rolled, then age or end each tag that the ruling bears on."""
    facts = tuple(draft.facts)
    rollers = dict.fromkeys(fact.who for fact in facts if isinstance(fact, Roll) and fact.who)
    for roller in draft.before.find_all(Combatant, rollers):
        for tag in roller.tags:
            draft.emit(TagRecalled(who=roller.id, tag=tag))
    endings = DaysPassed, Died, RetirementChanged, FightLeft, FightEnded
    if not (draft.ends_round or draft.round_for or any(isinstance(f, endings) for f in facts)):
        return
    rested = any(isinstance(fact, DaysPassed) for fact in facts)
    days = draft.world.table.day - draft.before.table.day
    for owner in draft.world.everyone("timed"):
        for tag in owner.tags:
            by_days = tag.days or (rested and tag.rounds)
            fate = _after_days(owner, tag, days) if by_days else _after_ruling(draft, owner, tag)
            if not isinstance(fate, Tag):
                draft.emit(TagExpired(who=owner.id, tag=tag, why=fate))
            elif fate != tag:
                draft.emit(TagAged(who=owner.id, tag=fate))


def _after_days(owner: Combatant, tag: Tag, days: int) -> Tag | Expiry:
    if tag.days is None:  # Any rest is longer than its rounds.
        return "rounds"
    left = tag.days - days
    return tag.but(days=left) if left > 0 else "days" if owner.alive else "dead"


def _after_ruling(draft: Draft, owner: Combatant, tag: Tag) -> Tag | Expiry:
    if not tag.ends_with_fight:
        return tag
    if not owner.alive:
        return "dead"
    fight = tag.fight or draft.fight
    member = draft.world.member(fight, owner.id) if fight else None
    if not fight or not member:
        return tag
    if member.left or owner.retired:
        was = draft.before.member(fight, owner.id)
        # A tag from after they left is waiting for their next fight.
        return "left" if tag.fight or (was and not was.left and not owner.retired) else tag
    if draft.world.get(Fight, fight).state == "ended":
        return "fight_ended"
    is_their_round = fight == draft.fight and (draft.ends_round or owner.id in draft.round_for)
    if tag.rounds is None or not is_their_round:
        return tag
    left = tag.rounds if tag.mid_round else tag.rounds - 1
    return tag.but(rounds=left, mid_round=False, fight=fight) if left else "rounds"
