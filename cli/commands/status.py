"""Looking at the present, and at how it came about."""

from collections.abc import Iterable, Iterator
from typing import Annotated

import typer

from scarbook import app
from scarbook.cli.running.shell import Reply, Shell
from scarbook.documents.text.lines import combatant_lines, ruling_lines, sides, status_lines
from scarbook.domain.text.english import counted
from scarbook.domain.text.lines import Line, Styled
from scarbook.grammar.options import Anyone, At, Gm, PartOrPiece, Players, Who
from scarbook.grammar.verbs import Section, command

_Afterwards = dict[int, "list[app.CombatantView]"]
All = Annotated[bool, typer.Option("--all", help="The dead and the retired too.")]


@command("status", Section.READING, "status mara --at 41", alias="s")
def status(
    shell: Shell, who: Anyone = None, all: All = False, at: At = None, players: Players = False
) -> Reply:
    """Show everyone in play, now or at any past moment.

    --all also shows templates and destroyed armour.
    """
    found = shell.read(lambda reader: reader.status(who, all=all, at=at), players)
    return Reply(found, lambda: status_lines(found))


@command("injuries", Section.READING, "injuries mara")
def injuries(shell: Shell, who: Anyone = None, all: All = False, players: Players = False) -> Reply:
    """Show the injury ledger: every wound, and every scar."""
    ledger, combatants = shell.read(
        lambda reader: (reader.injuries(who, all=all), reader.status(who, all=all).combatants),
        players,
    )

    def text() -> Iterator[Line]:
        if not ledger:
            yield "No injuries."
        for combatant in combatants:
            if own := [injury for injury in ledger if injury.who == combatant.name]:
                yield Styled(combatant.name + ("" if combatant.alive else " (dead)"), bold=True)
                yield from (line for injury in own for line in _injury(injury))
                yield from [f"  {combatant.peril}"] if combatant.peril else []

    return Reply({"injuries": ledger, "combatants": combatants}, text)


def _injury(injury: "app.InjuryView") -> Iterator[Line]:
    origin = [
        injury.dealer and f"by {injury.dealer}",
        injury.fight and f"in {injury.fight}",
        injury.session and f"session {injury.session}",
        f"{counted(injury.age_days, 'day')} ago" if injury.age_days else "today",
    ]
    heading = f"{f'#{injury.ruling} ' if injury.ruling else ''}{injury.part}, {injury.severity}"
    yield f"  {heading}: {', '.join(part for part in origin if part)}"
    if injury.healed:
        scar = f" {injury.scar}" if injury.scar else ""
        when = f" in #{injury.healed_ruling}" if injury.healed_ruling else ""
        yield f"      {(injury.treatment or '').capitalize()}{when}.{scar}"
    elif injury.drawback:
        treatment = f" ({injury.treatment})" if injury.treatment else ""
        yield Styled(f"      {injury.drawback}{treatment}", "yellow")


@command("armour", Section.READING, "armour mara")
def armour(shell: Shell, who: Anyone = None, all: All = False, players: Players = False) -> Reply:
    """Show each piece of armour, with its history, and those given away or dropped."""
    from scarbook.app.reading.ledger import former_armour

    pieces, former = shell.read(
        lambda reader: (reader.armour(who, all=all), former_armour(reader, who, all=all)), players
    )

    def text() -> Iterator[Line]:
        wearer = None
        if not pieces and not former:
            yield "No armour. Put some on with `wear`."
        wearers = list(dict.fromkeys(each.who for each in (*pieces, *former)))
        listing = [*((each, "") for each in pieces), *((e, "No longer theirs: ") for e in former)]
        for each, mark in sorted(listing, key=lambda each: wearers.index(each[0].who)):
            if wearer != (wearer := each.who):
                yield Styled(wearer, bold=True)
            yield f"  {mark}{each.piece.description}"
            for entry in each.history:
                left = (
                    "" if entry.hits_left is None else f", {counted(entry.hits_left, 'hit')} left"
                )
                whose = "" if entry.who == wearer else f" ({entry.who})"
                yield f"      #{entry.ruling} {entry.change}{left}{whose}"

    return Reply({"armour": pieces, "former": former}, text)


def _rulings(rulings: "list[app.Ruling]", if_none: str) -> Iterable[Line]:
    if not rulings:
        return [if_none]
    return (line for each in rulings for line in ruling_lines(each, details=True, typed=True))


@command("why", Section.READING, "why mara arms")
def why(
    shell: Shell,
    who: Who,
    part: PartOrPiece = None,
    players: Players = False,
) -> Reply:
    """Show the rulings, rolls and saves behind someone's wounds.

    PART narrows it to one part, or to one piece of gear.
    """
    rulings = shell.read(lambda reader: reader.why(who, part), players)

    def text() -> Iterator[Line]:
        if not rulings:
            yield "Nothing has happened to cause a wound there." if part else "No wounds, ever."
        for each in rulings:
            session = f"Session {each.session}" if each.session else "Outside any session"
            yield Styled(session + (f", {each.fight}" if each.fight else ""), bold=True)
            yield from ruling_lines(each, details=True)

    return Reply({"rulings": rulings}, text)


@command("log", Section.HISTORY, "log --who mara --session 2", alias="l --last 5")
def log(
    shell: Shell,
    who: Annotated[
        list[str] | None,
        typer.Option("--who", metavar="WHO", help="Only theirs. Repeat it for more."),
    ] = None,
    fight: Annotated[str | None, typer.Option(metavar="F", help="By name or number.")] = None,
    session: Annotated[int | None, typer.Option(metavar="N", help="One game session.")] = None,
    gm: Gm = None,
    last: Annotated[int | None, typer.Option(metavar="N", min=1, help="The last N.")] = None,
    players: Players = False,
) -> Reply:
    """List the rulings that stand. `audit` has the rest."""
    rulings = shell.read(
        lambda reader: list(reader.log(who=who, fight=fight, session=session, last=last, gm=gm)),
        players,
    )
    return Reply({"rulings": rulings}, lambda: _rulings(rulings, "No rulings."))


@command("replay", Section.HISTORY, "replay docks --step")
def replay(
    shell: Shell,
    fight: Annotated[str | None, typer.Argument(metavar="[FIGHT]")] = None,
    step: Annotated[
        bool, typer.Option("--step", help="After each blow, show those it touched, and wait.")
    ] = False,
    players: Players = False,
) -> Reply:
    """Replay a fight from its recorded facts.

    FIGHT is a name or a number; by default, your own, or else the latest.
    """

    def gather(reader: "app.Reader") -> "tuple[app.FightView, list[app.Ruling], _Afterwards]":
        found = reader.fight(fight)
        rulings = list(reader.log(fight=f"@{found.id}"))
        members = {member.id for side in found.sides for member in side.members}

        def touched(ruling: "app.Ruling") -> "list[app.CombatantView]":
            ids = [id for id in ruling.names if id in members]
            return sorted(reader.combatants(ids, at=ruling.ruling), key=lambda e: ids.index(e.id))

        return found, rulings, {each.ruling: touched(each) for each in rulings} if step else {}

    found, rulings, afterwards = shell.read(gather, players)

    def text() -> Iterator[Line]:
        yield Styled(f"{found.name}: {sides(found)}", bold=True)
        for each in rulings:
            yield from ruling_lines(each, details=True)
            if step:
                yield from (
                    line for who in afterwards[each.ruling] for line in combatant_lines(who)
                )
                yield ""
                wait = shell.console.interactive and each is not rulings[-1]
                if wait and shell.console.answer("Enter for the next blow, q to stop:") == "q":
                    return

    steps = [{"ruling": number, "combatants": views} for number, views in afterwards.items()]
    return Reply({"fight": found, "rulings": rulings, "steps": steps}, text)
