"""As much of Discord's own servers as a bot needs to log in and stay on, on loopback."""

import asyncio
import json
import sys
import threading

from aiohttp import web

TOKEN = "not.a.real-token"
_USER = {"id": "7", "username": "Scarbook", "discriminator": "0", "avatar": None}
_APPLICATION = {"id": "7", "name": "Scarbook", "description": "", "icon": None, "owner": _USER}
_APPLICATION |= {"bot_public": False, "bot_require_code_grant": False, "verify_key": ""}
_POINTED_HERE = """
import sys, discord.gateway, discord.http, yarl
from scarbook.cli.main import main
port = sys.argv.pop(1)
discord.http.Route.BASE = f"http://127.0.0.1:{port}"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")
main()
"""


def scarbook_on(port):
    """The command that runs Scarbook with its Discord at a port of this machine."""
    return [sys.executable, "-c", _POINTED_HERE, str(port)]


class Gateway:
    def __enter__(self):
        self.commands, self.intents, self.connected = [], None, threading.Event()
        app = web.Application()
        app.router.add_get("/", self._socket)
        app.router.add_route("*", "/{path:.+}", self._answer)
        self._loop, self._runner = asyncio.new_event_loop(), web.AppRunner(app)
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._thread.start()
        self._wait_for(self._runner.setup())
        self._wait_for(web.TCPSite(self._runner, "127.0.0.1", 0).start())
        self.port = self._runner.addresses[0][1]
        return self

    def __exit__(self, *_):
        self._wait_for(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _wait_for(self, step):
        asyncio.run_coroutine_threadsafe(step, self._loop).result()

    async def _answer(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        if "/guilds/" in request.path:
            return _json({"message": "Missing Access", "code": 50001}, 403)
        if request.method == "PUT":
            self.commands = await request.json()
            return _json([])
        return _json(_USER if request.path == "/users/@me" else _APPLICATION)

    async def _socket(self, request):
        await (socket := web.WebSocketResponse()).prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 600_000}})
        async for message in socket:
            if (sent := message.json())["op"] == 2:
                self.intents = sent["d"]["intents"]
                ready = {"user": _USER, "guilds": [], "session_id": "s"}
                ready["resume_gateway_url"] = f"ws://127.0.0.1:{self.port}/"
                await socket.send_json({"op": 0, "t": "READY", "s": 1, "d": ready})
                self.connected.set()
        return socket


def _json(value, status=200):
    """discord.py reads it only if its type names no character set."""
    return web.Response(
        body=json.dumps(value).encode(), status=status, content_type="application/json"
    )
