"""The list of fights."""

from scarbook.cli.running.shell import Reply, Shell
from scarbook.documents.text.lines import sides
from scarbook.grammar.options import Players
from scarbook.grammar.verbs import Section, command


@command("fights", Section.READING, "fights")
def fights(shell: Shell, players: Players = False) -> Reply:
    """List the fights."""
    found = shell.read(lambda reader: reader.fights(), players)
    rows = [(each.number, each.name, each.state, sides(each)) for each in found]
    return Reply(
        {"fights": found},
        lambda: (
            shell.console.table(("Fight", "Name", "State", "Sides"), rows)
            if rows
            else ["There has been no fight yet."]
        ),
    )
