"""The browser: the console, and the table view for a TV and for players' phones."""

import io
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from scarbook.app import Campaign, Refusal
from scarbook.app.local.folder import campaigns_in_folder, file_name
from scarbook.cli.commands.demo import open_demo
from scarbook.cli.running.shell import Shell
from scarbook.cli.running.sitting import sitting
from scarbook.domain.text.english import listed
from scarbook.domain.text.lines import Line, Styled
from scarbook.grammar.params import switch
from scarbook.grammar.verbs import Section, WrongUsage, command

if TYPE_CHECKING:
    from scarbook.web.console.links import Links
    from scarbook.web.console.server import Server

Port = Annotated[
    int,
    typer.Option("--port", metavar="N", min=0, max=65535, help="The port. 0 takes any free one."),
]
Lan = Annotated[bool, switch("--lan", "Let other devices in, with a link and a QR code.")]
Public = Annotated[
    str | None,
    typer.Option(
        "--public-url", metavar="URL", help="The https:// address of your proxy or tunnel."
    ),
]
NewLinks = Annotated[
    bool, switch("--new-links", "Make new links, so that the old ones stop working.")
]


@command("open", Section.CAMPAIGN, "open --lan")
def open_(
    shell: Shell,
    port: Port = 7227,
    lan: Lan = False,
    public_url: Public = None,
    no_browser: Annotated[bool, switch("--no-browser", "Only print the link.")] = False,
    new_links: NewLinks = False,
) -> None:
    """Run the game from a browser, until Ctrl-C.

    It opens the GM's console, which has a link for each player, and serves the table view too.
    With no campaign in the folder, or several, it asks which.
    """

    def begin(campaign: Campaign) -> None:
        server.begin(campaign, _links(shell, "all" if new_links and not server.room else None))
        shell.start_backups()

    with sitting(shell), _server(port, lan, public_url) as server:
        _warn_of_no_network(shell, server)
        if "://" not in (shell.named or ""):  # There would be no way back to a database.
            server.offer(_Folder(shell), begin)
        if shell.named or len(campaigns_in_folder()) == 1:
            begin(shell.campaign)
        if shell.json:
            shell.say_json(server.described())
        else:
            shell.console.say(_console_announcement(server))
        if not no_browser:
            link = server.here + server.console_path  # It works before any proxy does.
            # A browser may not return until it is closed.
            Thread(target=webbrowser.open, args=[link], daemon=True).start()
        server.run()


def _server(port: int, lan: bool, public_url: str | None, *, read_only: bool = False) -> "Server":
    from scarbook.web.console.server import Server
    from scarbook.web.server.public_url import PublicUrl

    if lan and public_url is not None:
        raise WrongUsage(
            "`--lan` would let links round the proxy, unencrypted.",
            advice="Give `--public-url` alone: phones in the room can use that address too.",
        )
    public = None if public_url is None else PublicUrl.of(public_url)
    return Server(port=port, lan=lan, public=public, read_only=read_only)


def _console_announcement(server: "Server") -> Iterator[Line]:
    yield Styled("The console is open. Leave this running; Ctrl-C stops it.", bold=True)
    yield f"  {server.console_link}"
    yield "That link can change the game and shows every secret, so keep it to yourself."
    yield "Players' links are in the console." + " `--lan` lets their phones in." * (
        not server.is_shared
    )
    yield from _other_addresses(server)


def _other_addresses(server: "Server") -> Iterator[str]:
    if server.public:
        yield f"Your proxy or tunnel must pass {server.public.origin} on to {server.here}."
    if others := server.addresses[1:]:
        first = server.addresses[0]
        yield f"If a phone can't connect, try {listed(others, 'or')} in its link, for {first}."


def _warn_of_no_network(shell: Shell, server: "Server") -> None:
    if server.is_shared and not (server.addresses or server.public):
        shell.console.warn(["This machine is on no network. Join one, and serve again."])


@command("serve", Section.READING, "serve --lan")
def serve(
    shell: Shell,
    port: Port = 7227,
    lan: Lan = False,
    public_url: Public = None,
    new_links: NewLinks = False,
) -> None:
    """Show the campaign live in a browser, until Ctrl-C.

    It is read-only. It prints one link for the players, and one for the GM that shows the secrets.
    """
    with _server(port, lan, public_url, read_only=True) as server:
        server.begin(shell.campaign, _links(shell, "views" if new_links else None))
        _warn_of_no_network(shell, server)
        if shell.json:
            shell.say_json(server.described())
        else:
            shell.console.say(_announcement(shell.campaign.name, server))
        server.run()


def _links(shell: Shell, renew: Literal["all", "views"] | None) -> "Links":
    from scarbook.web.console.links import Links

    campaign = shell.campaign
    try:
        return Links.remembered(campaign, renew)
    except (OSError, RuntimeError) as error:  # The latter is for a user with no home folder.
        trouble = f"The links can't be saved ({error})"
        way_out = "Make that folder writable, or set XDG_STATE_HOME to one that is."
        if renew:
            raise Refusal(f"{trouble}, so the old ones might come back. {way_out}") from error
        shell.console.warn([f"{trouble}, so they will last only for this run. {way_out}"])
        return Links()


def _announcement(name: str, server: "Server") -> Iterator[Line]:
    yield Styled(f"Serving {name}. Ctrl-C stops it.", bold=True)
    yield f"  Players: {server.players_link}"
    yield f"  GM:      {server.gm_link}"
    yield "The GM's link shows every secret, so keep it to yourself."
    if not (server.is_shared and server.players_link):
        yield "Only this machine can open them. `--lan` lets phones in."
        return
    yield "Players can scan:" if server.public else "Players on this network can scan:"
    yield from _qr_code(server.players_link)
    yield from _other_addresses(server)


def _qr_code(link: str) -> list[str]:
    import segno

    drawn = io.StringIO()
    segno.make(link).terminal(drawn, compact=True, border=2)
    return drawn.getvalue().splitlines()


class _Folder:
    """The campaigns where `open` was typed, and any other that it has had open."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._opened = [shell.named] if shell.named else []

    def files(self) -> list[str]:
        found = (each for each in (*self._opened, *campaigns_in_folder()) if Path(each).exists())
        return sorted({Path(each).resolve(): each for each in found}.values())

    def open(self, file: str) -> Campaign:
        if file not in self.files():
            raise Refusal("That campaign is no longer in this folder.", code="no_campaign")
        return self._use(self._shell.open(file))

    def create(self, name: str, system: str) -> Campaign:
        notify = self._shell.notify
        return self._use(Campaign.create(file_name(name), name, system=system, notify=notify))

    def demo(self, system: str) -> Campaign:
        return self._use(open_demo(self._shell, system, None))

    def _use(self, campaign: Campaign) -> Campaign:
        with ExitStack() as undo:  # One that can't be read must not end the one that is open.
            undo.enter_context(campaign).status()
            undo.pop_all()
        self._opened.append(campaign.location)
        return self._shell.use(campaign)
