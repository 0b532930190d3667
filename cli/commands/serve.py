"""The table view, for a TV and for players' phones."""

import io
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from scarbook.app import Refusal
from scarbook.app.frontend import listed
from scarbook.cli.grammar.catalogue import Section, command
from scarbook.cli.output.console import Line, Styled
from scarbook.cli.running.shell import Shell

if TYPE_CHECKING:
    from scarbook.web.server.run import Server
    from scarbook.web.server.tokens import Tokens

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


@command("serve", Section.READING, "serve --lan", local=True)
def serve(shell: Shell, port: Port = 7227, lan: Lan = False, new_links: NewLinks = False) -> None:
    """Show the campaign live in a browser, until Ctrl-C.

    It is read-only. It prints one link for the players, and one for the GM that shows the secrets.
    """
    from scarbook.web.server.run import Server

    with Server(shell.campaign, _tokens(shell, new_links), port=port, lan=lan) as server:
        if lan and not server.addresses:
            shell.console.warn(["This machine is on no network. Join one, and serve again."])
        if shell.json:
            links = {"players": server.players_link, "gm": server.gm_link}
            shell.say_json(links | {"port": server.port})
        else:
            shell.console.say(_announcement(shell.campaign.name, server, lan))
        server.run()


def _tokens(shell: Shell, renew: bool) -> "Tokens":
    from scarbook.web.server.tokens import Tokens, remembered_tokens

    try:
        return remembered_tokens(shell.campaign.location, renew=renew)
    except (OSError, RuntimeError) as error:  # The latter is for a user with no home folder.
        trouble = f"The links can't be saved ({error})"
        way_out = "Set XDG_STATE_HOME to a folder that you can write to."
        if renew:
            raise Refusal(f"{trouble}, so the old ones might come back. {way_out}") from error
        shell.console.warn([f"{trouble}, so they will last only for this run. {way_out}"])
        return Tokens.random()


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
    if others := server.addresses[1:]:
        yield f"If a phone can't connect, try {listed(others, 'or')} in the link."


def _qr_code(link: str) -> list[str]:
    import segno

    drawn = io.StringIO()
    segno.make(link).terminal(drawn, compact=True, border=2)
    return drawn.getvalue().splitlines()
