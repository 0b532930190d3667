"""How a game file's combatants and fights are shown."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, cast

from scarbook.games import kit
from scarbook.games.files.rules.actions import Act
from scarbook.games.files.rules.book.book import Book
from scarbook.games.files.rules.sheet import Numbers, book_of, numbers_of
from scarbook.games.files.rules.state import Character, FileFight
from scarbook.games.files.words import recap, tellings, views
from scarbook.games.files.words.odds import odds_of
from scarbook.games.kit import words
from scarbook.games.kit.text import listed

# Importing it is what registers the tellings.
__all__ = ["FileProjections", "tellings"]


class FileProjections(words.GameProjections):
    blows = staticmethod(recap.blows)
    close_calls = staticmethod(recap.close_calls)

    def combatant(self, combatant: kit.Combatant, rules: kit.World) -> views.CharacterView:
        who = cast(Character, combatant)
        pools = {each.key: words.view_of(each, views.PoolView, max=each.most) for each in who.pools}
        seen = (each for each in who.stats if words.known(each.value))
        scores = tuple(f"{e.title} {e.value}" for e in seen if e.given or not e.of_part)
        rows = {
            row.key: words.view_of(
                row, views.RowView, texts=tuple(e.text for e in who.written(row.slots, row.level))
            )
            for row in who.rows
        }
        return views.CharacterView(
            **words.identity(who),
            traits=(*(each.description for each in pools.values() if each.is_shown), *scores),
            condition=tuple(_condition(who)) if who.alive else (),
            stats={each.key: each.value for each in who.stats},
            pools=pools,
            conditions=tuple(each.key for each in who.conditions if who.alive),
            slots={key: row.texts for key, row in rows.items()},
            scores=scores,
            rows=tuple(rows.values()),
            actions=tuple(_actions(who, book_of(rules))),
        )

    def fight(
        self, fight: kit.Fight, view: words.FightView, names: words.Names
    ) -> views.FileFightView:
        fight = cast(FileFight, fight)
        order = tuple(views.StandingView(**each) for each in words.standings(fight, view))
        shared: dict[str, Any] = vars(view) | {"situation": words.situation(fight.round, order)}
        return views.FileFightView(**shared, initiative=order, round=fight.round or None)

    def odds(self, command: kit.Command, finder: kit.Finder) -> words.Odds | None:
        return odds_of(command.resolve(finder), finder.world) if isinstance(command, Act) else None

    def down(self, who: kit.Combatant) -> str | None:
        return next((each.title for each in cast(Character, who).conditions if each.down), None)

    def carried(self, who: words.CombatantView) -> list[str]:
        view = cast(views.CharacterView, who)
        pools = (each for each in view.pools.values() if each.is_known)
        spent = [f"{e.title} at {e.held}" for e in pools if e.now != (e.max or 0) * e.starts_full]
        harms = [f"“{text}”" for row in view.rows for text in row.texts]
        states = view.condition[: len(view.conditions)]
        said = [
            states and f"is {listed(states)}",
            (spent or harms) and f"has {listed([*harms, *spent])}",
        ]
        told = listed(each for each in said if isinstance(each, str))
        return [f"{who.name} {told}."] if told else super().carried(who)


def _condition(who: Character) -> Iterator[str]:
    yield from (each.title for each in who.conditions)
    several = sum(each.is_health for each in who.pools) > 1
    for each in (each for each in who.pools if each.word):
        yield f"{each.title}: " * (several or not each.is_health) + str(each.word)
    yield from (f"{each.text} (level {each.level})" for each in who.harms)


def _actions(who: Character, book: Book) -> Iterator[views.ActionView]:
    """There are none for a reader who may not see their numbers."""
    if not who.active or not words.known(
        *(e.now for e in who.pools), *(e.value for e in who.stats)
    ):
        return
    scope = Numbers(numbers_of(who, book))
    for key, each in book.commands.items():
        with suppress(kit.Refusal):  # A formula that fails says so when its action is tried.
            if not each.needs or each.needs.holds(scope):
                asks = bool(each.takes or each.words)
                yield views.ActionView(verb=key, title=each.title, asks=asks, players=each.players)
