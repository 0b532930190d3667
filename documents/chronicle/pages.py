"""The site's pages, all from one reader. They are made in turn, so that few are ever held."""

from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from importlib.resources import files

from scarbook.app import CombatantView, Reader, Ruling
from scarbook.app.reading.banners import banner, in_a_whatif
from scarbook.app.reading.records import Tally
from scarbook.app.recaps import write
from scarbook.app.recaps.fights import FightSummary, fights
from scarbook.app.recaps.timeline import Timeline
from scarbook.app.recaps.views import Chapter, Recap, Scene
from scarbook.app.storage.transaction import Progress
from scarbook.documents.chronicle.addresses import Addresses, page_of
from scarbook.documents.chronicle.replay import steps
from scarbook.documents.chronicle.word_list import WordList
from scarbook.documents.html.environment import templates
from scarbook.documents.html.life import life_of
from scarbook.domain.text.matching import unnumbered
from scarbook.projections.views.combatants import SideView

_SHARED, _OWN = "scarbook.documents.html", "scarbook.documents.chronicle"

File = tuple[str, str]


class Pages:
    def __init__(self, reader: Reader, progress: Progress | None = None) -> None:
        self._reader, self._progress, self._read = reader, progress, 0
        self._status = status = reader.status(all=True)
        self._named = {each.id: each for each in status.combatants if not each.numbered_foe}
        self._fights = list(fights(reader))
        names, injuries = {each.name for each in self._named.values()}, reader.injuries(all=True)
        self._addresses = Addresses(self._named, {each.id: each.ruling for each in injuries})
        own = (each for each in injuries if each.who in names)
        self._timeline = Timeline(reader, self._named, self._fights, own)
        self._tally, self._words = Tally(reader), WordList()
        self._contents: list[Chapter] = []
        self._scenes: defaultdict[str, list[Scene]] = defaultdict(list)
        self._templates = templates(reader.game, _OWN)
        self._templates.globals |= {
            "campaign": reader.name,
            "warning": banner(players=reader.players, whatif=in_a_whatif(reader)),
            "favicon": b64encode(_text(_SHARED, "static/icon.svg").encode()).decode(),
            "link": self._addresses.link,
            "link_to_ruling": self._addresses.ruling,
            "page_of": page_of,
            "day": reader.viewer.day,
            "is_past": True,
        }

    def __iter__(self) -> Iterator[File]:
        """Sessions come first, since the others draw on what is gathered from them."""
        latest = None
        for latest, rulings in write.each_session(self._reader):
            yield self._session(latest, rulings)
        yield from map(self._fight, range(len(self._fights)))
        yield from map(self._character, self._named.values())
        assert latest
        yield from self._overviews(latest)
        yield from self._assets()

    def _page(self, name: str, template: str | None = None, **values: object) -> File:
        return name, self._templates.get_template(template or name).render(values)

    def _advance(self, rulings: int) -> None:
        """Each ruling is read for its session, and most again for their fight."""
        self._read += rulings
        if self._progress:
            self._progress(self._read, 2 * (self._status.ruling or 0))

    def _session(self, story: Recap, rulings: list[Ruling]) -> File:
        chapter = story.chapters[0]
        name = page_of("session", chapter.session)
        self._addresses.enter(chapter.session, rulings)
        for ruling in rulings:
            self._timeline.add(ruling)
            self._tally.add(ruling)
            self._words.add(ruling, self._addresses.ruling(ruling.ruling) or name)
        for scene in (scene for each in story.chapters for scene in each.scenes):
            if scene.fight:
                self._scenes[scene.fight].append(scene)
        self._contents.append(replace(chapter, scenes=(), tallies=(), carried=(), cast=()))
        self._words.pages.append((name, "Session", chapter.heading))
        self._advance(len(rulings))
        return self._page(
            name,
            "session.html",
            recap=story,
            rulings=[each for each in rulings if not each.fight_id],
            sessions=self._reader.world.table.sessions,
        )

    def _fight(self, index: int) -> File:
        summary = self._fights[index]
        fight, cards = summary.fight, self._templates.get_template("cards.html").module
        name = page_of("fight", fight.id)
        replay = list(steps(self._reader, fight, vars(cards)["card"]))
        self._words.pages.append((name, "Fight", f"{fight.name}\n{summary.against}"))
        self._advance(len(replay))
        return self._page(
            name,
            "fight.html",
            summary=summary,
            scenes=self._scenes.pop(fight.id, []),
            steps=replay,
            first_side=next((n for n, e in enumerate(fight.sides) if self._has_party(e)), 0),
            before=self._fights[max(index - 1, 0) : index],
            after=self._fights[index + 1 : index + 2],
        )

    def _has_party(self, side: SideView) -> bool:
        return any(each.id in self._named and self._named[each.id].party for each in side.members)

    def _character(self, who: CombatantView) -> File:
        def had_them(summary: FightSummary) -> bool:
            return any(e.id == who.id for side in summary.fight.sides for e in side.members)

        name, scars = page_of("character", who.id), (each.text for each in who.scars)
        self._words.pages.append((name, "Character", "\n".join([who.name, *scars])))
        life = life_of(self._reader, who, all=True)
        fought = list(filter(had_them, self._fights))
        return self._page(name, "character.html", who=who, life=life, fights=fought)

    def _overviews(self, latest: Recap) -> Iterator[File]:
        people, deaths = list(self._named.values()), self._timeline.deaths()
        page = partial(self._page, people=people)
        yield page(
            "index.html",
            recap=latest,
            previously=write.recap(self._reader, short=True).chapters[0],
            contents=self._contents,
            status=self._status,
            fights=len(self._fights),
        )
        yield page("fights.html", fights=self._fights)
        yield page("characters.html")
        yield page("timeline.html", days=self._timeline.days())
        foes = [each for each in self._status.combatants if each.numbered_foe and not each.alive]
        yield page("fallen.html", deaths=deaths, foes=Counter(unnumbered(e.name) for e in foes))
        yield page("records.html", records=self._tally.records())
        yield page("search.html")

    def _assets(self) -> Iterator[File]:
        game = self._reader.game.packages_with("static")
        own = next(each for each in game if files(each).joinpath("static/game.css").is_file())
        styles = (
            *(_text(_SHARED, f"static/{each}.css") for each in ("palette", "site", "table")),
            _text(own, "static/game.css"),
            _text(_SHARED, "static/story.css"),
            _text(_OWN, "static/chronicle.css"),
        )
        yield "chronicle.css", "\n".join(styles)
        for script in ("theme.js", "replay.js", "search.js"):
            yield script, _text(_OWN, f"static/{script}")
        yield "words.js", self._words.script()


def _text(package: str, path: str) -> str:
    return files(package).joinpath(path).read_text("utf-8")
