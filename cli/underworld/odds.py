"""The odds of an attack, a check or a throw of the tokens."""

from scarbook.cli.grammar.catalogue import Section, command
from scarbook.cli.output import odds as shared
from scarbook.cli.output.odds import Question
from scarbook.cli.running.shell import Reply, Shell


@command("odds", Section.READING, "odds attack ash ghoul", wraps=True)
def odds(shell: Shell, words: Question) -> Reply:
    """Show the odds of an attack, a check or a throw.

    They are for the combatants as they stand, and nothing is stored. Heads that you type stay
    fixed. For an attack, it also shows who wins if the two trade attacks until one drops.
    """
    return shared.plain_reply(shell, words, "Until one drops")
