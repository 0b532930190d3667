"""The browser: the console, and the table view for a TV and for players' phones."""

import io
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from scarbook import app
from scarbook.app import Refusal
from scarbook.cli.running.shell import Shell, campaigns_in_folder
from scarbook.domain.text.english import listed
from scarbook.domain.text.lines import Line, Styled
from scarbook.grammar.verbs import Section, command

if TYPE_CHECKING:
    from scarbook.web.server.run import Host, Server
    from scarbook.web.server.tokens import Tokens

T = TypeVar("T")

Port = Annotated[
    int,
    typer.Option("--port", metavar="N", min=0, max=65535, help="The port. 0 takes any free one."),
]
Lan = Annotated[
    bool, typer.Option("--lan", help="Let other devices in, with a link and a QR code.")
]
NewLinks = Annotated[
    bool, typer.Option("--new-links", help="Make new links, so that the old ones stop working.")
]


@command("open", Section.CAMPAIGN, "open --lan", local=True)
def open_(
    shell: Shell,
    port: Port = 7227,
    lan: Lan = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
    new_links: NewLinks = False,
) -> None:
    """Run the game from a browser, until Ctrl-C.

    It opens the GM's console, which has a link for each player, and serves the table view too.
    With no campaign in the folder, or several, it asks which.
    """
    import threading
    import webbrowser

    from scarbook.cli.running.for_the_browser import Folder, TyperGrammar
    from scarbook.cli.running.sitting import sitting
    from scarbook.web.console.links import Links
    from scarbook.web.console.server import ConsoleServer

    def begin(campaign: "app.Campaign") -> None:
        tokens = _tokens(shell, new_links)
        links = _remembered(shell, new_links, partial(Links.remembered, campaign), Links)
        server.begin(campaign, tokens, links)
        shell.start_backups()

    with sitting(shell), ConsoleServer(TyperGrammar(), port=port, lan=lan) as server:
        _warn_of_no_network(shell, server)
        if shell.named or len(campaigns_in_folder()) == 1:
            begin(shell.campaign)
        else:
            server.offer(Folder(shell), begin)
        if shell.json:
            shell.say_json(server.described())
        else:
            shell.console.say(_console_announcement(server.console_link, server))
        if not no_browser:
            # A browser may not return until it is closed.
            threading.Thread(
                target=webbrowser.open, args=[server.console_link], daemon=True
            ).start()
        server.run()


def _console_announcement(link: str, host: "Host") -> Iterator[Line]:
    yield Styled("The console is open. Leave this running; Ctrl-C stops it.", bold=True)
    yield f"  {link}"
    yield "That link can change the game and shows every secret, so keep it to yourself."
    yield "Players' links are in the console." + " `--lan` lets their phones in." * (not host.lan)
    yield from _other_addresses(host)


def _other_addresses(host: "Host") -> Iterator[str]:
    if others := host.addresses[1:]:
        first = host.addresses[0]
        yield f"If a phone can't connect, try {listed(others, 'or')} in its link, for {first}."


def _warn_of_no_network(shell: Shell, host: "Host") -> None:
    if host.lan and not host.addresses:
        shell.console.warn(["This machine is on no network. Join one, and serve again."])


@command("serve", Section.READING, "serve --lan", local=True)
def serve(shell: Shell, port: Port = 7227, lan: Lan = False, new_links: NewLinks = False) -> None:
    """Show the campaign live in a browser, until Ctrl-C.

    It is read-only. It prints one link for the players, and one for the GM that shows the secrets.
    """
    from scarbook.web.server.run import Server

    with Server(shell.campaign, _tokens(shell, new_links), port=port, lan=lan) as server:
        _warn_of_no_network(shell, server)
        if shell.json:
            links = {"players": server.players_link, "gm": server.gm_link}
            shell.say_json(links | {"port": server.port})
        else:
            shell.console.say(_announcement(shell.campaign.name, server, lan))
        server.run()


def _tokens(shell: Shell, renew: bool) -> "Tokens":
    from scarbook.web.server.tokens import Tokens, remembered_tokens

    remembered = partial(remembered_tokens, shell.campaign.location)
    return _remembered(shell, renew, remembered, Tokens.random)


def _remembered(shell: Shell, renew: bool, kept: Callable[..., T], passing: Callable[[], T]) -> T:
    try:
        return kept(renew=renew)
    except (OSError, RuntimeError) as error:  # The latter is for a user with no home folder.
        trouble = f"The links can't be saved ({error})"
        way_out = "Set XDG_STATE_HOME to a folder that you can write to."
        if renew:
            raise Refusal(f"{trouble}, so the old ones might come back. {way_out}") from error
        shell.console.warn([f"{trouble}, so they will last only for this run. {way_out}"])
        return passing()


def _announcement(name: str, server: "Server", lan: bool) -> Iterator[Line]:
    yield Styled(f"Serving {name}. Ctrl-C stops it.", bold=True)
    yield f"  Players: {server.players_link}"
    yield f"  GM:      {server.gm_link}"
    yield "The GM's link shows every secret, so keep it to yourself."
    if not lan:
        yield "Only this machine can open them. `--lan` lets phones in."
        return
    yield "Players on this network can scan:"
    yield from _qr_code(server.players_link)
    yield from _other_addresses(server)


def _qr_code(link: str) -> list[str]:
    import segno

    drawn = io.StringIO()
    segno.make(link).terminal(drawn, compact=True, border=2)
    return drawn.getvalue().splitlines()
