"""The demo: a bundled script, played through the real rules with seeded dice."""

import io
from contextlib import closing

from scarbook.app import Campaign, Refusal, as_json
from scarbook.app.game_files import game_called
from scarbook.app.local.folder import demo_place
from scarbook.cli.commands.campaigns import System
from scarbook.cli.output.console import Console
from scarbook.cli.running.scripts import run_script
from scarbook.cli.running.shell import Shell
from scarbook.domain.text.lines import Styled
from scarbook.grammar.verbs import Section, command
from scarbook.grammar.words import join_words

SEED = 2021
_SHOWN = (("status",), ("injuries",), ("armour",), ("recap",))


@command("demo", Section.CAMPAIGN, "demo")
def demo(shell: Shell, system: System = "chopwood") -> int:
    """Play a few game sessions, and leave the campaign to explore.

    It writes demo/SYSTEM.scarbook, unless -c names a place. Run again, it shows that campaign.
    """
    shell.use(open_demo(shell, system, shell.given))
    if shell.json:
        where = {"location": shell.campaign.location}
        shell.say_json(where | as_json(shell.campaign.status(all=True)))
        return 0
    has_armour = any(each.armour for each in shell.campaign.status(all=True).combatants)
    for words in (each for each in _SHOWN if has_armour or each != ("armour",)):
        shell.console.say([Styled(f"$ scarbook {join_words(words)}", "cyan", bold=True)])
        if status := shell.report(shell.execute(words)):
            return status
        shell.console.say([""])
    label = shell.campaign.location
    scarbook = f'scarbook -c "{label}"' if set(label) & set(" ?&") else f"scarbook -c {label}"
    shell.console.say([f"Play on in your browser with `{scarbook} open`, or in `play`."])
    return 0


def open_demo(shell: Shell, system: str, place: str | None) -> Campaign:
    location = demo_place(place, game_called(system).name)
    try:
        return shell.open(location)
    except Refusal:
        # If something is there that isn't a campaign, creating refuses too, and leaves it alone.
        _play(location, system)
        return shell.open(location)


def _play(location: str, system: str) -> None:
    game, errors = game_called(system), io.StringIO()
    with closing(Shell(Console(stdout=io.StringIO(), stderr=errors))) as quiet:
        name = f"{game.title} demo"
        quiet.use(Campaign.create(location, name, system=system, seed=SEED, notify=quiet.notify))
        if run_script(quiet, game.demo.splitlines(), keep_going=False):
            raise Refusal(f"The demo stopped. {errors.getvalue().strip()}")
