"""A pytest plugin: a throwaway PostgreSQL server, and a place for a campaign on each database."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest

USER = "gm"
_SETTINGS = """
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
shared_buffers = 32MB
fsync = off
"""
_POOLER = """
[databases]
club = host=127.0.0.1 port={server}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = transaction
default_pool_size = 1
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Server:
    """A real server, with its own folder, port and password. Its `gm` is no superuser."""

    def __init__(self, programs):
        self.password = secrets.token_hex(12)
        self.port = free_port()
        self._programs = programs
        self._numbers = count(1)
        # PostgreSQL won't run as root, and pytest's own folders are closed to other users.
        self.owner = "postgres" if os.name == "posix" and os.geteuid() == 0 else None
        self._folder = Path(tempfile.mkdtemp(prefix="scarbook-postgres-"))
        self._data = self._folder / "data"

    def create(self):
        (self._folder / "password").write_text(self.password)
        if self.owner:
            shutil.chown(self._folder, self.owner)
            shutil.chown(self._folder / "password", self.owner)
        self._run(
            *("initdb", "--username=admin", "--pwfile=password", "--auth=scram-sha-256"),
            *("--encoding=UTF8", "--no-locale", "--no-sync"),
        )
        with (self._data / "postgresql.conf").open("a") as settings:
            settings.write(_SETTINGS)
        try:
            self.start()
        except RuntimeError:  # Another program took the port meanwhile.
            self.port = free_port()
            self.start()
        self.sql(f"CREATE ROLE {USER} LOGIN PASSWORD '{self.password}'")
        self.sql(f"CREATE DATABASE club OWNER {USER}")

    @contextmanager
    def standby(self):
        """A real standby, which has all that is stored so far and hears of nothing more."""
        standby = Server(self._programs)
        standby.password = self.password
        try:
            if self.owner:
                shutil.chown(standby._folder, self.owner)
            source = f"host=127.0.0.1 port={self.port} user=admin password={self.password}"
            standby._run("pg_basebackup", f"--dbname={source}", "--checkpoint=fast", "--no-sync")
            (standby._data / "standby.signal").touch(0o644)
            standby.start()
            yield standby
        finally:
            standby.destroy()

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log=log", f"--options=-p {self.port}")

    def stop(self, mode="fast"):
        """pg_ctl signals only the process whose id is in this server's own folder."""
        if (self._data / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", f"--mode={mode}")

    def destroy(self):
        self.stop("immediate")
        shutil.rmtree(self._folder)

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self._programs / program, "-D", self._data, *arguments],
            cwd=self._folder,
            user=self.owner,
            capture_output=True,
            text=True,
            timeout=180,
        )
        if done.returncode:
            log = self._folder / "log"
            raise RuntimeError(
                done.stdout + done.stderr + (log.read_text() if log.exists() else "")
            )

    def url(self, database="club", *, port=None):
        return f"postgresql://{USER}:{self.password}@127.0.0.1:{port or self.port}/{database}"

    def new_campaign(self, *, port=None):
        """The URL of a campaign that doesn't exist yet, in a database that others share."""
        return f"{self.url(port=port)}?campaign=c{next(self._numbers)}"

    def new_database(self, options=""):
        """The URL of an empty database."""
        name = f"d{next(self._numbers)}"
        self.sql(f"CREATE DATABASE {name} OWNER {USER} {options}")
        return self.url(name)

    def sql(self, statement, database="postgres"):
        """Run a statement as the superuser, and give its rows."""
        import psycopg

        login = {"user": "admin", "password": self.password, "dbname": database}
        with psycopg.connect(host="127.0.0.1", port=self.port, autocommit=True, **login) as admin:
            cursor = admin.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def drop_connections(self):
        """End every connection that Scarbook has to this server, and wait until they are gone."""
        everyone = f"FROM pg_stat_activity WHERE usename = '{USER}'"
        return len(self.sql(f"SELECT pg_terminate_backend(pid, 30000) {everyone}"))


@contextmanager
def pgbouncer(server):
    """A real PgBouncer before the server, whose clients all share one session. Gives its port."""
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    if not program:
        _unavailable("PgBouncer is not installed (Debian: apt install pgbouncer)")
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="scarbook-pgbouncer-") as folder:
        Path(folder, "users").write_text(f'"{USER}" "{server.password}"\n')
        Path(folder, "ini").write_text(_POOLER.format(server=server.port, port=port))
        if server.owner:
            shutil.chown(folder, server.owner)
        with subprocess.Popen([program, "--quiet", "ini"], cwd=folder, user=server.owner) as pooler:
            try:
                while not is_listening(port):
                    assert pooler.poll() is None, "PgBouncer did not start"
                    time.sleep(0.05)
                yield port
            finally:
                pooler.kill()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _programs():
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    for initdb in filter(None, [shutil.which("initdb"), *installed]):
        # Some systems ship initdb with the client, and no server beside it.
        if shutil.which("postgres", path=(folder := Path(initdb).resolve().parent)):
            return folder
    return None


def _unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@contextmanager
def running_server():
    try:
        import psycopg  # noqa: F401
    except ImportError:
        _unavailable("psycopg is not installed: install the extra `postgres`")
    if not (programs := _programs()):
        _unavailable("PostgreSQL is not installed: no initdb on PATH or in /usr/lib/postgresql")
    with pytest.MonkeyPatch.context() as patch:
        # PGHOSTADDR and its like would send a test to the developer's own server.
        for name in [name for name in os.environ if name.startswith("PG")]:
            patch.delenv(name)
        server = Server(programs)
        try:
            server.create()
            yield server
        finally:
            server.destroy()


@pytest.fixture(scope="session")
def postgres():
    """This process's own server. Under pytest-xdist, each worker has one."""
    with running_server() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    """A place with no campaign in it yet, as a string: once a file, and once a URL."""
    if request.param == "sqlite":
        return str(tmp_path / "campaign.scarbook")
    return request.getfixturevalue("postgres").new_campaign()
