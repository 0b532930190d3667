"""The command line's grammar and its campaigns, as `open` lends them to the console."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from scarbook.app import Campaign, Refusal
from scarbook.app.catalogue import catalogue_of
from scarbook.app.reading.campaign_view import suggestions
from scarbook.cli.running.scripts import command_words
from scarbook.cli.running.shell import LOCAL_HOME
from scarbook.documents.text.answers import RemoteShell, carry_out
from scarbook.domain.decider.instruction import Instruction
from scarbook.grammar.calls import Call
from scarbook.grammar.words import join_words, split_line
from scarbook.web.console.grammar import Answer, Effect, Listening, Suggestions


class _InAFight(RemoteShell):
    def __init__(self, campaign: Campaign, fight: str) -> None:
        super().__init__(campaign)
        self._fight = fight

    def carry_out(self, call: Call, words: Sequence[str]) -> object:
        if call.verb.takes_fight and call.fight is None:
            call = replace(call, fight=f"@{self._fight}")
        return super().carry_out(call, words)


class TyperGrammar:
    def join(self, words: Sequence[str]) -> str:
        return join_words(words)

    def spelled_out(self, campaign: Campaign, line: str) -> str:
        first, _, rest = line.strip().partition(" ")
        return " ".join([*catalogue_of(campaign.system, local=LOCAL_HOME).expanded([first]), rest])

    def effect(self, campaign: Campaign, line: str) -> Effect:
        with suppress(Refusal):  # `do` will say what is wrong.
            if words := command_words(line):
                call = catalogue_of(campaign.system, local=LOCAL_HOME).parse(words)
                if call.verb.is_ruling or call.verb.moves_head:
                    asks = "dry_run" in call.fields and not call.fields.get("yes")
                    return "preview" if asks and call.verb.moves_head else "change"
        return "read"

    def do(
        self,
        campaign: Campaign,
        line: str,
        listening: Listening | None = None,
        fight: str | None = None,
    ) -> Answer:
        shell = _InAFight(campaign, fight) if fight else RemoteShell(campaign)
        if listening:
            shell.ask, shell.show_settled, shell.review = listening
            shell.aliases = True
        return Answer(*carry_out(shell, line))

    def instruction(self, campaign: Campaign, line: str) -> Instruction:
        words = split_line(self.spelled_out(campaign, line)) or [line]
        return Instruction.of(*RemoteShell(campaign).parse_ruling(words))

    def suggestions(self, campaign: Campaign, line: str) -> Suggestions:
        catalogue = catalogue_of(campaign.system, local=LOCAL_HOME)
        with campaign.read() as reader:
            stem, choices = suggestions(catalogue, reader, line)
        local = {name for name, spec in catalogue.verbs.items() if spec.local and not stem}
        return Suggestions(stem, [(word, hint) for word, hint, _ in choices if word not in local])

    def examples(self, system: str) -> dict[str, str]:
        specs = catalogue_of(system, local=LOCAL_HOME).verbs
        return {name: spec.example for name, spec in specs.items() if not spec.local}
