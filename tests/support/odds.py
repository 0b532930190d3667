"""Asking for odds at a table with no store."""

from importlib import import_module

from scarbook.cli.grammar.words import split_line
from scarbook.projections.views.odds import reckon
from support.table import Table


def table_of(*bodies):
    table = Table()
    table.given(*(line for body in bodies for line in body.commands()))
    return table


def odds_of(table, line):
    import_module(f"scarbook.projections.{table.world.game.system}.odds")
    return reckon(table._shell.parse_ruling(split_line(line)).command, table._finder)
