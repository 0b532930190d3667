"""From a request's result to its lines.

The writer of a request in app/requests/NAME.py is in the table `WRITERS` of NAME.py here.
"""

from collections.abc import Iterable
from importlib import import_module

from scarbook.app.door import Repeated
from scarbook.app.request import Request
from scarbook.domain.text.lines import Line


def lines_for(request: Request[object], result: object) -> Iterable[Line]:
    if isinstance(result, Repeated):
        return ["That has been done already.", *result.data.get("lines", ())]
    name = request.__module__.rpartition(".")[2]
    writer = import_module(f"{__package__}.{name}").WRITERS[type(request)]
    lines: Iterable[Line] = writer(request, result)
    return lines
