"""The notes of an Obsidian vault: an index, the game sessions and all who have a name, linked."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain

from scarbook.app import Reader
from scarbook.app.reading.banners import banner
from scarbook.app.reading.ledger import LedgerLine
from scarbook.app.reading.sheets import Sheet, sheets_of
from scarbook.app.recaps.views import Chapter, Recap
from scarbook.app.recaps.write import chronicle
from scarbook.documents.markdown import Markdown, document
from scarbook.documents.vault.folder import COMBATANTS, SESSIONS, distinct_names, safe_name


def notes(reader: Reader) -> dict[str, str]:
    """Each note's text, by its path in the vault."""
    story, everyone = chronicle(reader), reader.status(all=True).combatants
    people = sheets_of(reader, [each for each in everyone if not each.numbered_foe])
    names = distinct_names(sheet.combatant.name for sheet in people)
    # A session's note is named for its number alone, so links to it outlast a change of title.
    chapters = {
        f"{SESSIONS}/{f'Session {each.session}' if each.session else each.heading}": each
        for each in story.chapters
    }
    vault = _Vault(
        {
            each.combatant.id: f"{COMBATANTS}/{name}"
            for each, name in zip(people, names, strict=True)
        },
        {
            each.id: each.name
            for each in reader.combatants(story.gone, at=None)
            if not each.numbered_foe
        },
        chapters,
        banner(players=story.players, whatif=story.whatif),
    )
    appearances: dict[str, list[str]] = {}
    for place, chapter in chapters.items():
        for id in chapter.cast:
            appearances.setdefault(id, []).append(place)

    index = replace(vault, top=".").index(story, people)
    found = {safe_name(story.campaign): vault.note("campaign", index)}
    for place, chapter in chapters.items():
        dated = [f"date: {chapter.date}"] if chapter.date else []
        found[place] = vault.note("session", vault.session(chapter), *dated)
    for sheet in people:
        who = sheet.combatant
        facts = (f"pc: {who.pc}".lower(), f"alive: {who.alive}".lower())
        blocks = vault.combatant(sheet, appearances.get(who.id, []))
        found[vault.places[who.id]] = vault.note("combatant", blocks, *facts)
    return {f"{place}.md": text for place, text in found.items()}


def _bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


@dataclass(frozen=True)
class _Vault(Markdown):
    places: Mapping[str, str]
    """Each combatant's note, by their id."""
    gone: Mapping[str, str]
    """The names of those who have none, since they have been hidden again."""
    chapters: Mapping[str, Chapter]
    caution: str | None
    top: str = ".."
    """The way from the note that is being written to the vault's folder."""

    def link(self, place: str) -> str:
        """Relative, since Obsidian would look for any other in a second vault of ours too."""
        return f"[[{self.top}/{place}|{place.rpartition('/')[2]}]]"

    def note(self, kind: str, blocks: Iterator[str], *properties: str) -> str:
        text = "".join(document(chain(self.warning(self.caution), blocks)))
        return "\n".join([f"tags: [scarbook/{kind}]", *properties, "---", text])

    def name(self, id: str, name: str) -> str:
        return self.link(self.places[id]) if id in self.places else super().name(id, name)

    def index(self, story: Recap, people: Iterable[Sheet]) -> Iterator[str]:
        yield self.heading(1, story.campaign)
        yield self.heading(2, "Sessions")
        yield _bullets(
            f"{self.link(place)}: {self.text(each.dateline(each.title))}".removesuffix(": ")
            for place, each in self.chapters.items()
        )
        groups: dict[str, list[str]] = {"The party": [], "Others": [], "The dead": []}
        for who in (sheet.combatant for sheet in people):
            group = "The dead" if not who.alive else "The party" if who.pc else "Others"
            groups[group].append(self.name(who.id, who.name))
        for heading, links in groups.items():
            if links:
                yield from (self.heading(2, heading), ", ".join(links))
        # The head hash changes with every ruling, so only this note has it.
        if not story.whatif:
            yield from self.colophon(story)

    def session(self, chapter: Chapter) -> Iterator[str]:
        ahead = bool(chapter.carried or chapter.unfinished)
        yield from self.chapter(chapter, level=1, campaign=None, ahead=ahead)
        named = (who for who in chapter.cast if who in self.places or who in self.gone)
        if cast := [self.name(who, self.gone.get(who, "")) for who in named]:
            yield from (self.heading(2, "Cast"), ", ".join(cast))

    def combatant(self, sheet: Sheet, appearances: list[str]) -> Iterator[str]:
        who = sheet.combatant
        yield self.heading(1, who.name)
        yield f"*{self.text(' · '.join([*sheet.labels, *who.traits]))}*"
        sections = {
            "Condition": [*map(self.text, filter(None, (*who.troubles, who.peril)))],
            "Tags": [self.text(tag.description) for tag in who.tags],
            "Details": [self.text(f"{key}: {text}") for key, text in who.details.items()],
            "Armour": [self.text(piece.description) for piece in who.armour],
            "Wounds, scars and gear": [*map(self._entry, sheet.ledger)],
            "Appears in": [self._appearance(who.id, place) for place in appearances],
        }
        for heading, items in sections.items():
            if items:
                yield from (self.heading(2, heading), _bullets(items))

    def _entry(self, line: LedgerLine) -> str:
        session = f"{self.link(f'{SESSIONS}/Session {line.session}')}, " if line.session else ""
        remark = self.text(line.remark or "")
        return f"{self.text(line.text)} ({session}#{line.ruling}). {remark}".rstrip()

    def _appearance(self, who: str, place: str) -> str:
        listed = (
            f"\n    - {self.text(tally.heading)}: {'; '.join(map(self.line, entry.lines))}"
            for tally in self.chapters[place].tallies
            for entry in tally.entries
            if entry.id == who
        )
        return self.link(place) + "".join(listed)
