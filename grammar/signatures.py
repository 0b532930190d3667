"""The fields of a verb that is declared by a signature, with typer's annotations."""

import inspect
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperOption

from scarbook.grammar.params import Kind, Param

_KINDS = {
    "WHO": Kind.ACTOR,
    **dict.fromkeys(("TARGET", "ALLY"), Kind.TARGET),
    **dict.fromkeys(("FACE", "ROLL"), Kind.FACE),
    **dict.fromkeys(("PART", "LIMB"), Kind.PART),
    **dict.fromkeys(("PIECE", "GEAR"), Kind.PIECE),
    **dict.fromkeys(("FIGHT", "F"), Kind.FIGHT),
    **dict.fromkeys(("FILE", "FILE|-", "PATH"), Kind.FILE),
    **dict.fromkeys(("BRANCH", "FILE|BRANCH"), Kind.BRANCH),
    "RULING": Kind.RULING,
    "COMMAND": Kind.COMMAND,
}
"""By metavar."""


class Signature(Sequence[Param]):
    """The parameters of a function, or a request's fields. They are read when first wanted.

    One may be annotated with a `Param` in place of typer's. A request's field that has neither is
    for programs alone.
    """

    def __init__(self, make: Callable[..., object]) -> None:
        self._make = make

    def __len__(self) -> int:
        return len(self._params)

    def __getitem__(self, index: Any) -> Any:
        return self._params[index]

    @cached_property
    def _params(self) -> list[Param]:
        params, owner = [], "who"
        for param in self._read():  # A part or a piece is that of whoever was named last.
            params.append(replace(param, of=owner) if param.of == "who" else param)
            is_owner = param.is_argument and param.kind in (Kind.ACTOR, Kind.TARGET)
            owner = param.key if is_owner else owner
        return params

    def _read(self) -> Iterator[Param]:
        for name, each in inspect.signature(self._make, eval_str=True).parameters.items():
            marks = getattr(each.annotation, "__metadata__", ())
            if param := next((mark for mark in marks if isinstance(mark, Param)), None):
                required = each.default is each.empty
                default = param.default if required else each.default
                yield replace(param, key=name, required=required, default=default)
            elif name != "shell" and (marks or not isinstance(self._make, type)):
                yield _from_typer(each)


def _from_typer(parameter: inspect.Parameter) -> Param:
    def alone() -> None: ...

    alone.__signature__ = inspect.Signature([parameter])  # type: ignore[attr-defined]
    alone.__annotations__ = {parameter.name: parameter.annotation}
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command()(alone)
    command = typer.main.get_command(app)
    [read] = command.params
    assert isinstance(command, TyperCommand)
    assert isinstance(read, TyperArgument | TyperOption)
    many = read.multiple or read.nargs == -1

    def convert(given: object) -> object:
        value = read.process_value(typer.Context(command), given)
        return list(value) if many else value

    listed = "|".join(str(getattr(e, "value", e)) for e in read.type_descriptor.choices or ())
    is_int = read.type_descriptor.annotation is int
    label = re.sub(r"^\[(.*)\]$", r"\1", read.metavar or listed or parameter.name.upper())
    param = Param(
        parameter.name,
        _KINDS.get(label.rstrip("."), Kind.NUMBER if is_int else Kind.TEXT),
        label,
        required=read.required,
        default=read.default() if callable(read.default) else read.default,
        many=many,
        size=max(read.nargs, 1),
        choices=tuple(word for word in label.split("|") if word.islower() and "|" in label),
        help=read.help or "",
        convert=convert,
    )
    if isinstance(read, TyperArgument):
        return param
    if read.count:
        return replace(param, kind=Kind.MODIFIER, switches=dict.fromkeys(read.opts, 1))
    if read.is_flag:
        switches = dict.fromkeys(read.opts, True) | dict.fromkeys(read.secondary_opts, False)
        return replace(param, kind=Kind.FLAG, switches=switches)
    return replace(param, flags=tuple(read.opts), label=read.metavar or ("N" if is_int else label))
