"""A recap as Markdown. A dialect decides how text is made inert, and what a name links to."""

import re
from collections.abc import Iterable, Iterator

from scarbook.app.recaps.views import Carried, Chapter, Line, Passage, Recap, Scene, span
from scarbook.documents import addresses
from scarbook.domain.text.control_characters import harmless

# What means something anywhere in a line, to CommonMark, GitHub or Obsidian. A # before digits
# alone is a ruling's number, which none of them takes for a tag.
_INLINE = re.compile(r"[\\`*_\[\]<>|~$^]|&(?=#?\w+;)|#(?!\d+(?![\w/-]))|=(?==)|%(?=%)|(?<=%)%")
_BLOCK = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[-+=:]))")
_PING = re.compile(r"@(?=everyone|here)")


class Markdown:
    """Each method that yields gives blocks: paragraphs, headings and lists."""

    def inert(self, line: str) -> str:
        """One line of text, which shows as itself wherever in a line it is put."""
        parts = []
        for address, text in addresses.split(line):
            fenced = address and not self.stands_bare(address, text.partition(" ")[0])
            parts += [f"<{address}>" if fenced else address, self.escaped(text)]
        return no_block("".join(parts))

    def escaped(self, text: str) -> str:
        # The entity reads as an @, and pings no one if the Markdown is pasted into a chat.
        return _PING.sub("&#64;", _INLINE.sub(r"\\\g<0>", text))

    def stands_bare(self, address: str, next_to_it: str) -> bool:
        """Whether an address is read whole, and no further, without < and > around it."""
        return self.escaped(address + next_to_it) == address + next_to_it

    def text(self, text: str) -> str:
        return self.inert(harmless(" ".join(text.split())))

    def name(self, id: str, name: str) -> str:
        return f"**{self.text(name)}**"

    def heading(self, level: int, text: str) -> str:
        return f"{'#' * level} {self.text(text)}"

    def recap(self, recap: Recap) -> Iterator[str]:
        yield from self.warning(recap.warning)
        if recap.chronicle:
            yield self.heading(1, recap.heading)
        for chapter in recap.chapters:
            first = chapter is recap.chapters[0] and not recap.chronicle
            yield from self.chapter(
                chapter,
                level=1 + recap.chronicle,
                campaign=recap.campaign if first else None,
                ahead=recap.looks_ahead(chapter),
            )
        if not recap.short and not recap.whatif:
            yield from self.colophon(recap)

    def warning(self, text: str | None) -> Iterator[str]:
        if text:
            yield f"> **{self.text(text)}**"

    def chapter(
        self, chapter: Chapter, level: int, campaign: str | None, ahead: bool
    ) -> Iterator[str]:
        yield self.heading(level, chapter.heading)
        if dateline := chapter.dateline(campaign):
            yield f"*{self.text(dateline)}*"
        if not chapter.scenes and not chapter.corrections:
            yield "Nothing to tell yet."
        for scene in chapter.scenes:
            yield from self._scene(scene, level + 1)
        if chapter.tallies:
            yield self.heading(level + 1, "The reckoning")
        for tally in chapter.tallies:
            yield f"**{self.text(tally.heading)}**"
            yield "\n".join(
                f"- {self.name(entry.id, entry.name)}: {'; '.join(map(self.line, entry.lines))}"
                for entry in tally.entries
            )
        if chapter.corrections:
            yield self.heading(level + 1, "Corrections")
            yield "\n".join(f"- {self.text(each)}" for each in chapter.corrections)
        if ahead:
            yield self.heading(level + 1, "Next time")
            yield from map(self.text, chapter.unfinished)
            if chapter.marked:
                yield "\n".join(map(self._standing, chapter.marked))
            if chapter.unhurt:
                yield self.text(chapter.unhurt)

    def colophon(self, recap: Recap) -> Iterator[str]:
        yield f"*{self.text(recap.provenance)}* `scarbook verify --head {recap.head}`"

    def line(self, line: Line) -> str:
        return self.text(line.text) + _cite([line])

    def _scene(self, scene: Scene, level: int) -> Iterator[str]:
        if scene.heading:
            yield self.heading(level, scene.heading)
        if scene.sides:
            yield f"*{self.text(scene.sides)}.*"
        yield from map(self._passage, scene.passages)
        if scene.turning_point:
            yield f"**Turning point:** {self.line(scene.turning_point)}"
        if scene.outcome:
            yield f"**Outcome:** {self.line(scene.outcome)}"

    def _standing(self, standing: Carried) -> str:
        who = standing.combatant
        return f"- {self.name(who.id, who.name)} {self.text(standing.after_name)}"

    def _passage(self, passage: Passage) -> str:
        if passage.voice == "story":
            return self.text(" ".join(line.text for line in passage.lines)) + _cite(passage.lines)
        (note,) = passage.lines
        label = "**Secret:** " if passage.voice == "secret_note" else ""
        quoted = self.quote([self.text(line) for line in note.text.splitlines()])
        return f"> {label}{quoted}{_cite([note])}"

    def quote(self, lines: list[str]) -> str:
        """A note's own lines, after the first "> ". Two spaces keep a line break."""
        return "  \n> ".join(lines)


def no_block(line: str) -> str:
    """So that it begins no list, and underlines no heading."""
    return _BLOCK.sub(r"\1\\", line)


def _cite(lines: Iterable[Line]) -> str:
    return f" ({numbers})" if (numbers := span(lines)) else ""


def document(blocks: Iterator[str]) -> Iterator[str]:
    for number, block in enumerate(blocks):
        yield f"\n{block}\n" if number else f"{block}\n"
