"""The odds of an attack, a check or a throw of the tokens."""

from scarbook.cli.running.shell import Reply, Shell
from scarbook.documents.text import odds as shared
from scarbook.documents.text.odds import Question
from scarbook.grammar.verbs import Section, command


@command("odds", Section.READING, "odds attack ash ghoul", wraps=True)
def odds(shell: Shell, words: Question) -> Reply:
    """Show the odds of an attack, a check or a throw.

    They are for the combatants as they stand, and nothing is stored. Heads that you type stay
    fixed. For an attack, it also shows who wins if the two trade attacks until one drops.
    """
    return shared.plain_reply(shell, words, "Until one drops")
