"""A real Caddy or nginx on loopback, set up as the guide shows, with a throwaway certificate."""

import base64
import hashlib
import os
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

from support.manual import blocks
from support.postgres import is_listening
from support.web import PATIENCE, PUBLIC, installed

GUIDE = Path(__file__).parents[2] / "docs/guide/online.md"
NAME = PUBLIC.removeprefix("https://")

_CADDY_ALONE = """
admin off
auto_https off
ocsp_stapling off
default_bind 127.0.0.1
https_port {port}
servers {{
protocols h1 h2
}}
"""
_NGINX_ALONE = """
daemon off;
master_process off;
pid pid;
error_log stderr;
events {{}}
http {{
access_log /dev/stdout;
{folders}
{server}
}}
"""


@contextmanager
def reserved_port():
    """A server may listen on it, and meanwhile no one is given it as a free one."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


def shown(language, changes):
    """A block of the guide. All that is to be changed in it must be there."""
    text = blocks(GUIDE, language)[0].text
    for old, new in changes.items():
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


class Proxy:
    """It takes `PUBLIC` on the port `front`, and passes it on to the port `back`."""

    def __init__(self, folder, front, back):
        self._folder, self.front, self.back = folder, front, back
        self._certificate, self._key = folder / "certificate.pem", folder / "key.pem"
        self.log = folder / "log"
        self._openssl(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
            f" -subj /CN={NAME} -addext subjectAltName=DNS:{NAME}"
            f" -keyout {self._key.name} -out {self._certificate.name}"
        )

    def _openssl(self, line):
        words = [installed("openssl"), *line.split()]
        return subprocess.run(words, cwd=self._folder, capture_output=True, check=True).stdout

    def caddy(self):
        changes = {
            ":7227": f":{self.back}",
            "\tlog {": _CADDY_ALONE.format(port=self.front) + "log {",
            f"{NAME} {{": f"{NAME} {{\ntls {self._certificate} {self._key}",
        }
        (self._folder / "Caddyfile").write_text(shown("caddyfile", changes))
        return self._running(installed("caddy"), "run", "--config", "Caddyfile")

    def nginx(self, passes_host=True):
        changes = {
            ":7227": f":{self.back}",
            "listen 443": f"listen 127.0.0.1:{self.front}",
            "/etc/ssl/marsh/fullchain.pem": str(self._certificate),
            "/etc/ssl/marsh/privkey.pem": str(self._key),
        }
        if not passes_host:
            changes["proxy_set_header Host $host;"] = ""
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        text = _NGINX_ALONE.format(folders=folders, server=shown("nginx", changes))
        (self._folder / "nginx.conf").write_text(text)
        return self._running(installed("nginx"), "-p", ".", "-e", "stderr", "-c", "nginx.conf")

    def nginx_that_drops_the_host(self):
        return self.nginx(passes_host=False)

    @contextmanager
    def _running(self, *words):
        self.log.write_text("")
        home = {"HOME": str(self._folder), "PATH": os.defpath}
        with (
            self.log.open("a") as log,
            subprocess.Popen(words, cwd=self._folder, env=home, stdout=log, stderr=log) as process,
        ):
            try:
                deadline = time.monotonic() + PATIENCE
                while not is_listening(self.front):
                    assert process.poll() is None, self.log.read_text()
                    assert time.monotonic() < deadline, self.log.read_text()
                    time.sleep(0.02)
                yield self
            finally:
                process.kill()

    def client(self):
        """It checks the certificate, and looks up no name."""
        front = self.front

        class ToTheProxy(httpx.HTTPTransport):
            def handle_request(self, request):
                assert str(request.url).startswith(f"{PUBLIC}/")
                request.url = request.url.copy_with(host="127.0.0.1", port=front)
                request.extensions["sni_hostname"] = NAME
                return super().handle_request(request)

        transport = ToTheProxy(verify=ssl.create_default_context(cafile=self._certificate))
        return httpx.Client(base_url=PUBLIC, transport=transport, timeout=PATIENCE, trust_env=False)

    def chromium_options(self):
        """With them it knows no other name than the proxy's, and trusts that one's key."""
        key = self._openssl(f"pkey -in {self._key.name} -pubout -outform der")
        digest = base64.b64encode(hashlib.sha256(key).digest()).decode()
        return [
            f"--host-resolver-rules=MAP {NAME} 127.0.0.1:{self.front}, MAP * ~NOTFOUND",
            f"--ignore-certificate-errors-spki-list={digest}",
            "--no-proxy-server",
        ]
