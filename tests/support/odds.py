"""Asking for odds at a table with no store."""

from scarbook.app.games import find_game
from support.table import Table


def table_of(*bodies):
    table = Table()
    table.given(*(line for body in bodies for line in body.commands()))
    return table


def odds_of(table, line):
    return find_game(table.world.game.system).words.odds(table.parse(line), table._finder)
