from tempfile import mkdtemp

import pytest
from hypothesis import HealthCheck, settings

from scarbook.app.storage.backup_keeper import BackupKeeper
from scarbook.cli.main import collect_garbage_seldom
from support import compiled_sql
from support.gm import Gm

pytest_plugins = ["support.postgres"]

# Property tests are seeded, so that a failure is one that anyone can repeat.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
collect_garbage_seldom()  # As the entry point does.


def pytest_itemcollected(item):
    """Whatever needs a browser or a PostgreSQL server is slow."""
    place = item.callspec.params.get("location") if hasattr(item, "callspec") else None
    if place == "postgresql" or {"browser", "postgres"} & set(item.fixturenames):
        item.add_marker("slow")


_BACK_UP = BackupKeeper.back_up


@pytest.fixture(autouse=True, scope="session")
def _no_automatic_backups(tmp_path_factory):
    """They would slow every test. A `scarbook` that is started as a program still makes them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setattr(BackupKeeper, "back_up", lambda keeper: None)
        yield


@pytest.fixture(autouse=True, scope="session")
def _sql_compiled_once():
    with pytest.MonkeyPatch.context() as patch:
        compiled_sql.share(patch)
        yield


@pytest.fixture
def automatic_backups(monkeypatch):
    """Have them made in this process too."""
    monkeypatch.setattr(BackupKeeper, "back_up", _BACK_UP)


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, tmp_path_factory, monkeypatch):
    """No test sees the developer's campaigns, name or bot."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SCARBOOK_CAMPAIGN", raising=False)
    monkeypatch.delenv("SCARBOOK_DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("SCARBOOK_GM", "GM")
    for variable in ("XDG_STATE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        # Numbering a folder, as `mktemp` does, lists all of those that have been made so far.
        monkeypatch.setenv(variable, mkdtemp(prefix="home", dir=tmp_path_factory.getbasetemp()))


@pytest.fixture
def gm(tmp_path):
    """A GM with an empty Chopwood campaign."""
    return Gm.new(tmp_path / "test.scarbook")
