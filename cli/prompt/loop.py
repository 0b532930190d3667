"""The prompt's loop: what each line means, wherever the lines come from."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from scarbook.app import Refusal
from scarbook.app.storage.whatif_files import is_waiting
from scarbook.cli.output.console import OutputLost
from scarbook.cli.prompt.physical_dice import HOW_TO_ANSWER, PhysicalDice
from scarbook.cli.prompt.present import Present
from scarbook.cli.running.scripts import command_words, read_lines, run_numbered
from scarbook.cli.running.shell import Outcome, Shell
from scarbook.domain.text.lines import Line, Styled
from scarbook.grammar.verbs import WrongUsage

OWN_COMMANDS = {
    "dice": "`dice physical` asks for each die; `dice auto` rolls them.",
    "quit": "Leave. Every ruling is stored already.",
}
DICE = ("physical", "auto")
NOT_AT_THE_PROMPT = {
    "bot": "`bot` would keep this prompt waiting. Run it in another terminal.",
    "open": "`open` would keep this prompt waiting. Run it in another terminal.",
    "play": "You are in `play` already. Type a command, or `quit`.",
    "serve": "`serve` would keep this prompt waiting. Run it in another terminal.",
    "demo": "`demo` opens a campaign of its own. Run it in another terminal.",
}
_OWN_ALIASES = {"q": "quit", "exit": "quit", "--help": "help", "-h": "help"}


class PromptLoop:
    """`answer` asks the GM a question, and gives the line typed."""

    def __init__(self, shell: Shell, answer: Callable[[str], str], *, physical: bool) -> None:
        self.shell = shell
        self.over = False
        self.view = Present(shell)
        self._dice = PhysicalDice(self.view, answer)
        self.physical = physical
        shell.with_dice = lambda send: self._dice.asking(send) if self.physical else send
        shell.at_prompt = shell.goes_on = True
        if is_waiting(shell.campaign.sitting.real, shell.campaign.gm):
            shell.notify(
                "A what-if was left open. `whatif` goes back to it; or `keep` or `discard` it."
            )

    def expanded(self, words: Sequence[str]) -> list[str]:
        if words and words[0].lower() in _OWN_ALIASES:
            return [_OWN_ALIASES[words[0].lower()], *words[1:]]
        return self.shell.catalogue.expanded(words)

    def enter(self, line: str | Refusal) -> Outcome:
        """Carry out one line. Whatever goes wrong is returned, so that play goes on."""
        try:
            return self.shell.attempt(lambda: self._carry_out(self.expanded(command_words(line))))
        except OutputLost:
            raise
        except Exception as error:
            return Outcome(
                1, f"Scarbook failed: {error!r}. `log --last 1` shows what stands.", "failed"
            )

    def _carry_out(self, words: list[str]) -> Outcome:
        if not words:
            return Outcome(0)
        name, rest = words[0].lower(), words[1:]
        if name == "help" and self.expanded(rest)[:1] in ([], *([own] for own in OWN_COMMANDS)):
            outcome = Outcome(0) if rest else self.shell.execute(words)
            self.shell.console.say(() if self.shell.json else self._help())
            return outcome
        if name in NOT_AT_THE_PROMPT and "--help" not in rest:
            return Outcome(1, NOT_AT_THE_PROMPT[name], "usage")
        if name == "dice":
            self._set_dice(rest)
        elif name == "quit":
            self.over = True
            if self.shell.whatif:
                self.shell.notify("The what-if is left open, and `play` will offer it again.")
        else:
            return self._dice.during(lambda: self.shell.execute(words), is_script=name == "run")
        return Outcome(0)

    def _set_dice(self, words: list[str]) -> None:
        chosen = [word.lower() for word in words if word != "--json"]
        if chosen and (len(chosen) > 1 or chosen[0] not in DICE):
            raise WrongUsage("Say `dice physical` to roll your own, or `dice auto`.")
        if chosen:
            self.physical = chosen == ["physical"]
        if self.shell.json or "--json" in words:
            self.shell.say_json({"dice": "physical" if self.physical else "auto"})
        elif self.physical:
            self.shell.console.say([f"You are asked for each die. {HOW_TO_ANSWER}"])
        else:
            self.shell.console.say(["Scarbook rolls whatever you don't type."])

    def _help(self) -> Iterator[Line]:
        yield ""
        yield Styled("At this prompt", bold=True)
        yield from (f"  {name}  {meaning}" for name, meaning in OWN_COMMANDS.items())
        yield "  Tab completes. Up and Ctrl-R recall. Ctrl-C clears a line or abandons a ruling."
        yield Styled("Aliases", bold=True)
        aliases = self.shell.catalogue.aliases | {"q": ["quit"]}
        yield from (f"  {alias}  {' '.join(meant)}" for alias, meant in aliases.items())


def play_piped(shell: Shell, *, physical: bool) -> None:
    """With no terminal, commands and the answers about dice are the lines of standard input."""
    lines = enumerate(read_lines(shell, shell.console.stdin.buffer, "The input"), start=1)

    def answer(question: str) -> str:
        shell.console.warn([question])
        for _, line in lines:
            return str(line)
        raise KeyboardInterrupt

    loop = PromptLoop(shell, answer, physical=physical)
    for number, line in lines:
        run_numbered(shell, number, partial(loop.enter, line))
        if loop.over:
            return
