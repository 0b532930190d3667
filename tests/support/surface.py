"""What a program can rely on, as a set of short statements. A release may only add to them.

Run this file on a release, with its folder in tests/data/releases, to write that folder's
surface.txt. The folder's scripts use every command and flag: a line that begins with ! must fail.
"""

import dataclasses
import inspect
import io
import json
import os
import re
import shutil
import sys
import typing
from contextlib import redirect_stdout
from importlib import import_module
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[1])

from pydantic import BaseModel

from scarbook import app
from support.gm import DATA, Gm, scarbook
from support.web import TOKENS, Served, without_serving

RELEASES = DATA / "releases"
GAMES = ("chopwood", "underworld")
MODULES = ("scarbook.app", *(f"scarbook.app.{name}" for name in ("commands", *GAMES)))
GROUPS = ("session", "import", "export")
PAGES = (
    *("/", "/fights", "/fights?page=1", "/fights/f17.1", "/fights/f17.1?step=2", "/combatants"),
    *("/combatants/c2.1", "/combatants/c2.1?all=1", "/recaps", "/recaps/1", "/recaps/all", "/join"),
)
GM_PAGES = ("", "/audit", "/audit?ruling=14", "/branches", "/branches?compare=what-if")


def options(command, help):
    """Each spelling of each option in a command's help, and whether it takes a value."""
    for row in re.findall(r"^  (-\S+(?: \S+)*)", help.partition("Options:")[2], re.M):
        words = re.split("[ ,/]+", row)
        takes = "" if words[-1].startswith("-") else " VALUE"
        yield from (f"{command} {word}{takes}" for word in words if word.startswith("-"))


def help_of(gm, command=""):
    with redirect_stdout(io.StringIO()) as typers:
        ours = gm(f"{command} --help")
    return ours + typers.getvalue()


def commands(gm):
    help = help_of(gm)
    yield from options("scarbook", help)
    for name in re.findall(r"^  ([a-z]+(?: [a-z]+)?)  ", help, re.M):
        yield name
        yield from options(name, help_of(gm, name))


def keys(path, value):
    """The way to everything in some JSON. An event's keys go under its type."""
    if isinstance(value, dict):
        for key, each in value.items():
            yield from keys(f"{path}.{key}", each)
    elif isinstance(value, list):
        for each in value:
            is_event = path.endswith(".events")
            yield from keys(f"event {each['type']} " if is_event else f"{path}[]", each)
    yield path
    if value is not None:
        kind = {int: "number", float: "number"}.get(type(value), type(value).__name__)
        yield f"{path} is {kind}"


def played(gm, release, game):
    """Run the release's scripts with --json, and give the keys that each command prints."""
    for name in ("opening", game, "closing"):
        for line in (release / f"{name}.txt").read_text("utf-8").splitlines():
            words = [word.strip('"') for word in re.findall(r'"[^"]*"|\S+', line.lstrip("! "))]
            place = words[:2] if words[0].startswith("-") else []
            words = words[len(place) :]
            length = 2 if words[0] in GROUPS else 1
            if words[0] == "recap" and "--players" not in words:
                words.append("--secrets")  # The changelog's step for 1.2.0.
            result = scarbook(
                *(place or ["-c", gm.location]),
                *(*words[:length], "--json", *words[length:]),
                stdin=(release / "prompt.txt").read_text("utf-8"),
            )
            assert result.status == line.startswith("!"), f"{line}\n{result.err}"
            for printed in result.out.splitlines():
                yield from keys(f"{' '.join(words[:length])} ", json.loads(printed))


def aliases(gm):
    listing = gm.attempt("play", stdin="help").out.partition("Aliases")[2]
    return (" ".join(row.split()) for row in listing.strip().splitlines())


def routes(gm):
    with Served(gm, lan=True) as served:
        paths = [(path, TOKENS.players) for path in PAGES]
        paths += [(f"/gm{path}", TOKENS.gm) for path in (*PAGES, *GM_PAGES)]
        for path, token in paths:
            answer = served.get(f"{path}{'&' if '?' in path else '?'}token={token}")
            kind = answer.headers["content-type"].partition(";")[0]
            yield f"GET {path} gives {answer.status_code} {kind}"


def seen_by_a_gm(release, game):
    """Play a game's scripts in the current folder."""
    shutil.copytree(release, ".", dirs_exist_ok=True)
    gm = Gm.new(Path("played.scarbook").absolute(), game)
    with without_serving():
        kinds = {"command": commands(gm), "json": played(gm, release, game)}
        found = {f"{game} {kind} {each}" for kind, all in kinds.items() for each in all}
    found |= {f"{game} alias {each}" for each in aliases(gm)}
    return found | {f"{game} route {each}" for each in routes(gm)}


def signature(path, function):
    """Each parameter, by name and by place. One that is newly required changes `requires`."""
    parameters = inspect.signature(function).parameters.values()
    parameters = [each for each in parameters if each.name != "self"]
    for place, each in enumerate(parameters):
        if each.kind is not each.POSITIONAL_ONLY:
            yield f"{path}({each.name}=)"
        if each.kind is not each.KEYWORD_ONLY:
            yield f"{path}() takes {each.name} in place {place}"
        if each.default is not each.empty:
            yield f"{path}({each.name}=) is by default {each.default!r}"
    yield f"{path}() requires {[each.name for each in parameters if each.default is each.empty]}"


def inner_types(annotation):
    """The dataclasses that an annotation leads to and that have no public name."""
    if dataclasses.is_dataclass(annotation) and annotation.__name__ not in app.__all__:
        yield annotation
    for each in typing.get_args(annotation):
        yield from inner_types(each)


def hints(thing):
    public = {name: getattr(app, name) for name in app.__all__}
    try:
        return typing.get_type_hints(thing, localns=public)
    except NameError:  # It takes or gives something that is not public.
        return {}


def model(path, cls):
    """A command's fields, and the class methods that make one."""
    for name, field in cls.model_fields.items():
        yield f"{path}({name}=)"
        if not field.is_required():
            default = field.get_default(call_default_factory=True)
            yield f"{path}({name}=) is by default {default!r}"
    yield f"{path}() requires {sorted(n for n, f in cls.model_fields.items() if f.is_required())}"
    for name, member in inspect.getmembers_static(cls):
        if isinstance(member, classmethod) and not hasattr(BaseModel, name):
            yield from signature(f"{path}.{name}", getattr(cls, name))


def members(path, cls):
    """A class's fields and methods. What they give is followed by its path, not by its name."""
    for field in dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ():
        if not field.name.startswith("_"):
            yield f"{path}.{field.name}"
            for inner in inner_types(hints(cls).get(field.name)):
                yield from members(f"{path}.{field.name}", inner)
    for name in dir(cls):
        special = name in ("__enter__", "__exit__", "__iter__")
        if special or not (name.startswith("_") or hasattr(Exception, name)):
            yield f"{path}.{name}"
            if inspect.isroutine(member := getattr(cls, name)) and not special:
                yield from signature(f"{path}.{name}", member)
                for inner in inner_types(hints(member).get("return")):
                    yield from members(f"{path}.{name}()", inner)


def instances():
    """The attributes that only an instance has."""
    with app.Campaign.create("python.scarbook", "Python", gm="Ann") as campaign:
        campaign.rule(import_module("scarbook.app.commands").Rest(days=1))
        with campaign.read() as reader:
            things = [campaign, reader]
        with app.Campaign.open("python.scarbook", gm="Bo") as other:
            try:
                other.undo()
            except app.AnothersRuling as refusal:
                things.append(refusal)
        for thing in things:
            names = (name for name in dir(thing) if not hasattr(Exception, name))
            path = f"scarbook.app.{type(thing).__name__}"
            yield from (f"{path}.{name}" for name in names if not name.startswith("_"))


def seen_by_a_program():
    found = set(instances())
    for module in map(import_module, MODULES):
        for name in module.__all__:
            path, thing = f"{module.__name__}.{name}", getattr(module, name)
            found.add(path)
            if inspect.isclass(thing):
                bases = (each for each in app.__all__ if getattr(app, each) in thing.__mro__[1:])
                found.update(f"{path} is a {base}" for base in bases)
                found.update((model if issubclass(thing, BaseModel) else members)(path, thing))
            elif callable(thing):
                found.update(signature(path, thing))
    return {f"python {each}" for each in found}


def promised(release, kind):
    lines = (release / "surface.txt").read_text("utf-8").splitlines()
    return {line for line in lines if line.startswith(f"{kind} ")}


def _in_a_new_folder(look, *arguments):
    with TemporaryDirectory() as folder:
        homes = dict.fromkeys(("XDG_STATE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), folder)
        with mock.patch.dict(os.environ, homes):
            os.chdir(folder)
            return look(*arguments)


if __name__ == "__main__":
    release = Path(sys.argv[1]).absolute()
    parts = [_in_a_new_folder(seen_by_a_gm, release, game) for game in GAMES]
    lines = sorted(chain(_in_a_new_folder(seen_by_a_program), *parts))
    with (release / "surface.txt").open("x", encoding="utf-8") as surface:
        surface.writelines(f"{line}\n" for line in lines)
