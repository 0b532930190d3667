"""Installing a game's package for one test, as pip would."""

import tomllib
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "hitpoints"


def declare(site, entries):
    """Put entry points in a folder, which has them once it is on the path."""
    (info := site / "a_game-1.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Name: a-game\nVersion: 1\n")
    lines = (f"{name} = {value}\n" for name, value in entries.items())
    (info / "entry_points.txt").write_text("[scarbook.games]\n" + "".join(lines))
    return site


def path_with(project, site):
    """What must be on the path for the games that a project's pyproject.toml declares."""
    points = tomllib.loads((project / "pyproject.toml").read_text())["project"]["entry-points"]
    return [str(project), str(declare(site, points["scarbook.games"]))]
