"""The odds of a command, in a game that has no `odds` of its own."""

from scarbook.cli.running.shell import Reply, Shell
from scarbook.documents.text.odds import Question, plain_reply
from scarbook.grammar.verbs import Section, command


@command("odds", Section.READING, "odds d4 d20", wraps=True)
def odds(shell: Shell, words: Question) -> Reply:
    """Show who may die of one of the game's commands.

    Nothing is stored. Chopwood Opera and UnderWorld have a fuller `odds` of their own.
    """
    return plain_reply(shell, words, "To the finish")
