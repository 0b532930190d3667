"""A loopback relay in front of the tests' own PostgreSQL server, which can drop the line."""

import select
import socket
import threading
from contextlib import suppress

COMMIT = b"COMMIT\0"
"""The whole statement, and not the start of READ COMMITTED."""


class Relay:
    def __init__(self, port):
        self._server = ("127.0.0.1", port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._plan = None
        self._closed = False
        self.port = self._listener.getsockname()[1]
        self.down = False
        """Whether new connections are turned away."""
        self.cuts = 0
        self._accepting = threading.Thread(target=self._accept, daemon=True)
        self._accepting.start()

    def cut_at(self, words, *, delivered, stay_down=False):
        """Drop the next writer that sends `words`, before or after the server acts on them."""
        self._plan = words, delivered, stay_down

    def close(self):
        self._closed = True
        socket.create_connection(("127.0.0.1", self.port)).close()
        self._accepting.join()
        self._listener.close()

    def _accept(self):
        while not self._closed:
            client, _ = self._listener.accept()
            if self.down or self._closed:
                client.close()
            else:
                threading.Thread(target=self._carry, args=(client,), daemon=True).start()

    def _carry(self, client):
        writing = False
        with suppress(OSError), client, socket.create_connection(self._server) as server:
            while True:
                source = select.select([client, server], [], [])[0][0]
                if not (data := source.recv(65536)):
                    return
                if source is client and b"BEGIN" in data:
                    writing = b"READ ONLY" not in data
                if source is client and writing and self._plan and self._plan[0] in data:
                    (_, delivered, self.down), self._plan = self._plan, None
                    if delivered:
                        server.sendall(data)
                        server.settimeout(30)
                        server.recv(65536)
                    self.cuts += 1
                    return
                (server if source is client else client).sendall(data)
