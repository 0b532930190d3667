"""From a command, or a question's button, to a request, and from its result to the answer."""

from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any

from scarbook.app import Answers, Campaign, Confirm, Preview, Recap, Refusal, Request, Seen
from scarbook.app.reading.views import mark_of
from scarbook.app.requests.calls import request_of
from scarbook.app.requests.corrections import OfOneRuling
from scarbook.app.requests.exports import (
    Export,
    ExportRolls,
    ExportRoster,
    ExportSheets,
    Format,
    TellRecap,
)
from scarbook.app.requests.upkeep import ExportLog
from scarbook.app.rulings.cautions import Caution
from scarbook.bot.replies import LONGEST_LINE, Action, Button, File, Press, Reply
from scarbook.bot.table import HOW_TO_LINK, Table
from scarbook.documents import discord
from scarbook.documents.exports import document_for
from scarbook.documents.text.previews import preview_lines
from scarbook.documents.text.results import lines_for
from scarbook.domain.text.lines import Line
from scarbook.grammar.calls import Call
from scarbook.grammar.words import split_command

_LARGEST_FILE = 10_000_000
_FILE_NAMES = {
    TellRecap: "recap.html",
    ExportSheets: "sheets.html",
    ExportRolls: "rolls.csv",
    ExportRoster: "roster.csv",
    ExportLog: "log.jsonl",
}
_KEEP, _DECIDE = "keep", "decide"
_cautions = ContextVar[list[str] | None]("cautions", default=None)


def pass_on(notice: str) -> bool:
    """Give a caution to the GM whose ruling has just caused it. Says whether there is one."""
    if (waiting := _cautions.get()) is None or not isinstance(notice, Caution):
        return False
    waiting.append(notice)
    return True


@dataclass(frozen=True)
class Asking:
    """One interaction. However often its `key` comes, it is done once."""

    table: Table
    hands: Campaign
    key: str

    @property
    def is_player(self) -> bool:
        return self.hands.sitting.actor.is_player

    def typed(self, line: str) -> Call:
        return self.hands.catalogue().parse(split_command(line), aliases=True)

    def request(self, call: Call) -> Request[Any]:
        return request_of(call.make(), player=self.is_player)

    def run(
        self, request: Request[Any], seen: Seen | None = None, answers: Answers | None = None
    ) -> tuple[object, list[Line]]:
        """Its result, and whatever its GM is to be cautioned of."""
        if request.effect == "read":
            return self.hands.run(request, seen=seen), []
        cautions: list[str] = []
        _cautions.set(None if self.is_player else cautions)
        chat = self.table.chat
        was_imagining = not self.is_player and self.hands.gm in chat.imagining
        seen = seen or Seen(whatif=was_imagining)
        try:
            result = self.hands.run(request, answers=answers, once=self.key, seen=seen)
        finally:
            if (is_imagining := self.hands.sitting.whatif is not None) != was_imagining:
                self.table.note_whatif(self.hands.gm, is_imagining)
        return result, [*cautions, *[HOW_TO_LINK] * (not chat.channel)]

    def answer(self, call: Call, press: Press | None = None) -> Reply:
        """`press` is the button of a question that this call has met before."""
        request, answers = self.request(call), None
        if press:
            keep = {_KEEP: True, _DECIDE: False}.get(press.what)
            answers = Answers(confirmed=press.marks, keep_outcomes=keep)
        seen = press and Seen(whatif=bool(press.whatif))
        result, cautions = self.run(request, seen, answers)
        if isinstance(result, Confirm):
            return self.question(result, request, call.typed or "")
        if isinstance(result, Recap) and isinstance(request, TellRecap):
            return self._recap(request, result, call.typed or "")
        if isinstance(request, Export):
            return _as_a_file(request, result)
        return Reply.of([*lines_for(request, result), *cautions])

    def question(self, asked: Confirm, request: Request[Any], line: str) -> Reply:
        if len(line) > LONGEST_LINE:
            raise Refusal(f"A command that asks first has at most {LONGEST_LINE} characters here.")
        yes = Press(Action.CONFIRM, marks=asked.mark, whatif="w" * bool(self.hands.sitting.whatif))
        cancel = Button("Cancel", Press(Action.CANCEL))
        if not isinstance(asked, Preview):
            return Reply.of([asked.text], Button("Yes", yes, is_next=True), cancel, line=line)
        made = asked.amendment
        yes = yes._replace(what=_KEEP if made.keeps_outcomes else _DECIDE)
        buttons = [Button("Store it", yes, is_next=True)]
        if isinstance(request, OfOneRuling) and (made.rewrites or made.keeps_outcomes):
            label, way = "Keep the later rulings as played", _KEEP
            if made.keeps_outcomes:
                label, way = "Decide the later rulings again", _DECIDE
            buttons.append(Button(label, yes._replace(what=way, marks="")))
        lines = preview_lines(made, full=getattr(request, "full", False))
        return Reply.of([*lines, "Nothing is stored yet."], *buttons, cancel, line=line)

    def _recap(self, request: TellRecap, story: Recap, line: str) -> Reply:
        if request.format is Format.HTML:
            return _as_a_file(request, story)
        messages = discord.messages(story)
        if self.is_player or request.secrets or story.whatif:
            return Reply.of_messages(messages)
        post = Button("Post it in the channel", Press(Action.POST, marks=mark_of(messages)), True)
        return Reply.of_messages(messages, post, line=line)

    def post(self, line: str, press: Press) -> Reply:
        """It is read again as an onlooker, so that no secret can get into it."""
        self.hands.sitting.actor.check_is_gm()
        if not self.table.chat.channel:
            raise Refusal(HOW_TO_LINK)
        public = replace(self, hands=self.table.campaign.as_onlooker())
        story, _ = public.run(public.request(public.typed(line)))
        assert isinstance(story, Recap)
        if mark_of(messages := discord.messages(story)) != press.marks:
            again = self.answer(self.typed(line))
            return replace(again, messages=["The story has changed. It is now:", *again.messages])
        return Reply(["It is posted."], for_the_channel=messages)


def _as_a_file(request: Export[Any], result: object) -> Reply:
    data = document_for(request, result).text().encode()
    if len(data) > _LARGEST_FILE:
        raise Refusal("That is over 10 MB, which is too large for Discord. Use the terminal.")
    name = _FILE_NAMES.get(type(request), "export.txt")
    return Reply(["Here it is."], file=File(name, data))
