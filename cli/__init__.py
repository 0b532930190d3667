"""The command line: parsing and showing. No rules, and no SQL.

`do` runs a typed line for a program. A game makes its commands with `ruling` and `Section`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scarbook.documents.chronicle.site import write_chronicle
    from scarbook.documents.text.answers import Answer, do
    from scarbook.grammar.sheet import sheet_verbs
    from scarbook.grammar.verbs import Section, ruling

__all__ = ["Answer", "Section", "do", "ruling", "sheet_verbs", "write_chronicle"]

# Each name is imported on first use, since the entry point has something to do first.
_HOMES = {
    "Answer": "documents.text.answers",
    "Section": "grammar.verbs",
    "do": "documents.text.answers",
    "ruling": "grammar.verbs",
    "sheet_verbs": "grammar.sheet",
    "write_chronicle": "documents.chronicle.site",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"scarbook.{_HOMES[name]}"), name)
