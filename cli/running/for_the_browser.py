"""The command line's grammar and its campaigns, as `open` lends them to the console."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from scarbook.app import Campaign, Refusal
from scarbook.app.catalogue import catalogue_of
from scarbook.app.reading.campaign_view import suggestions
from scarbook.app.request import Request
from scarbook.app.requests.exports import Export
from scarbook.app.requests.rulings import Rule
from scarbook.app.rulings.questions import Asker, Confirm
from scarbook.documents.text.plain import plain
from scarbook.documents.text.results import json_for, lines_for
from scarbook.domain.decider.instruction import Instruction
from scarbook.grammar.help import Help
from scarbook.grammar.words import join_words, split_command, split_line
from scarbook.web.console.grammar import Answer, Effect, Listening, Suggestions


class TyperGrammar:
    def join(self, words: Sequence[str]) -> str:
        return join_words(words)

    def spelled_out(self, campaign: Campaign, line: str) -> str:
        first, _, rest = line.strip().partition(" ")
        return " ".join([*catalogue_of(campaign.system).expanded([first]), rest])

    def effect(self, campaign: Campaign, line: str) -> Effect:
        with suppress(Refusal):  # `do` will say what is wrong.
            if words := split_command(line):
                call = catalogue_of(campaign.system).parse(words)
                made = None if call.verb.is_ruling else call.make()
                if call.verb.is_ruling or getattr(made, "effect", "") in ("change", "correct"):
                    asks = "dry_run" in call.fields and not call.fields.get("yes")
                    return "preview" if asks else "change"
        return "read"

    def do(
        self,
        campaign: Campaign,
        line: str,
        listening: Listening | None = None,
        fight: str | None = None,
    ) -> Answer:
        call = catalogue_of(campaign.system).parse(split_command(line), aliases=bool(listening))
        if fight and call.verb.takes_fight and call.fight is None:
            call = replace(call, fight=f"@{fight}")
        if isinstance(made := call.make(), Help):
            return Answer(tuple(plain(made.lines)), made)
        request = made if isinstance(made, Request) else Rule(made)
        asker = Asker(*listening[:2]) if listening else Asker()
        result = asker.run(lambda answers: campaign.run(request, answers=answers))
        if isinstance(result, Confirm):
            raise result.refusal
        data = json_for(request, result) if isinstance(request, Export) else result
        return Answer(tuple(plain(lines_for(request, result))), data)

    def instruction(self, campaign: Campaign, line: str) -> Instruction:
        words = split_line(line) or [line]
        return catalogue_of(campaign.system).parse(words, aliases=True).instruction()

    def suggestions(self, campaign: Campaign, line: str) -> Suggestions:
        catalogue = catalogue_of(campaign.system)
        with campaign.read() as reader:
            stem, choices = suggestions(catalogue, reader, line)
        return Suggestions(stem, [(word, hint) for word, hint, _ in choices])

    def examples(self, system: str) -> dict[str, str]:
        specs = catalogue_of(system).verbs
        return {name: spec.example for name, spec in specs.items()}
