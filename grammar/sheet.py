"""The verbs `add` and `edit`, made from a game's sheet."""

import inspect
from typing import Annotated, Any

import typer

from scarbook.domain.shared.sheet import Sheet
from scarbook.grammar import options
from scarbook.grammar.verbs import Section, Verb, ruling


def sheet_verbs(sheet: Sheet, add: str, edit: str) -> tuple[Verb, Verb]:
    """`add` and `edit` are their examples."""
    stats: dict[str, Any] = {}
    for each in sheet.stats:
        flags = (f"--{name}" for name in each.options or [each.key.replace("_", "-")])
        option = typer.Option(*flags, metavar=each.kind.metavar, help=each.help)
        holds = int if each.kind.metavar == "N" else str
        stats[each.key] = Annotated[holds | None, option]
    shared = ("ally", "count", "like", "template", "alias", "hidden", "met")
    fields = {"pc": options.Pc, **stats, **{k: getattr(options, k.capitalize()) for k in shared}}

    def verb(name: str, example: str, first: str, kind: object, cls: Any) -> Verb:
        def make(**given: Any) -> object:
            given = {
                k: v for k, v in (given | {"met": given["met"] or None}).items() if v is not None
            }
            read = {s.key: s.kind.read for s in sheet.stats if s.kind.metavar != "N"}
            return cls(**{k: read[k](v) if k in read else v for k, v in given.items()})

        only = inspect.Parameter.KEYWORD_ONLY
        own = [
            inspect.Parameter(k, only, annotation=v, default=False if k == "met" else None)
            for k, v in fields.items()
            if k in cls.model_fields
        ]
        make.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
            [inspect.Parameter(first, only, annotation=kind), *own]
        )
        make.__doc__ = cls.__doc__
        return ruling(name, Section.ROSTER, example)(make)

    return (
        verb("add", add, "name", options.Name, sheet.add),
        verb("edit", edit, "who", options.Who, sheet.edit),
    )
