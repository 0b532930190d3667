"""The command line's grammar and its campaigns, as `open` lends them to the console."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import typer

from scarbook.app import Campaign, Refusal
from scarbook.app.reading.campaign_view import CampaignView
from scarbook.cli.running.scripts import command_words
from scarbook.documents.text.answers import RemoteShell, carry_out
from scarbook.domain.decider.instruction import Instruction
from scarbook.grammar.catalogue import Call, catalogue_of
from scarbook.grammar.completion import Completion
from scarbook.grammar.help import HelpWanted
from scarbook.grammar.parse import parse, usage_message
from scarbook.grammar.vocabulary import load_vocabulary
from scarbook.grammar.words import half_typed, join_words, split_line
from scarbook.web.console.grammar import Answer, Effect, Listening, Suggestions


class _InAFight(RemoteShell):
    def __init__(self, campaign: Campaign, fight: str) -> None:
        super().__init__(campaign)
        self._fight = fight

    def carry_out(self, call: Call, words: Sequence[str]) -> object:
        if call.spec.takes_fight and call.fight is None:
            call = replace(call, fight=f"@{self._fight}")
        return super().carry_out(call, words)


class TyperGrammar:
    def join(self, words: Sequence[str]) -> str:
        return join_words(words)

    def spelled_out(self, campaign: Campaign, line: str) -> str:
        first, _, rest = line.strip().partition(" ")
        meant = load_vocabulary(campaign.system).aliases.get(first.lower())
        return f"{meant} {rest}" if meant else line

    def effect(self, campaign: Campaign, line: str) -> Effect:
        with suppress(Refusal, typer.TyperException, HelpWanted):  # `do` will say what is wrong.
            if words := command_words(line):
                call = parse(campaign.system, words)
                if call.spec.is_ruling or call.spec.moves_head:
                    asks = "dry_run" in call.options and not call.options.get("yes")
                    return "preview" if asks and call.spec.moves_head else "change"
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
            shell.aliases = load_vocabulary(campaign.system).aliases
        return Answer(*carry_out(shell, line))

    def instruction(self, campaign: Campaign, line: str) -> Instruction:
        try:
            words = split_line(self.spelled_out(campaign, line)) or [line]
            return Instruction.of(*RemoteShell(campaign).parse_ruling(words))
        except typer.TyperException as error:
            raise Refusal(usage_message(error), code="usage") from None
        except HelpWanted as help:
            raise Refusal(str(help), code="usage") from None

    def suggestions(self, campaign: Campaign, line: str) -> Suggestions:
        shell, (words, begun, length) = RemoteShell(campaign), half_typed(line)
        shell.aliases = load_vocabulary(campaign.system).aliases
        choices = Completion(CampaignView(shell), files=False).choices(shell.expanded(words), begun)
        local = {name for name, spec in shell.catalogue.specs.items() if spec.local and not words}
        offered = [(join_words([word]), hint) for word, hint in choices if word not in local]
        return Suggestions(line[: len(line) - length], offered)

    def examples(self, system: str) -> dict[str, str]:
        specs = catalogue_of(system).specs
        return {name: spec.example for name, spec in specs.items() if not spec.local}
