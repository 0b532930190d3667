"""An evening in `play` or `open`, which is backed up however it ends."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from types import FrameType

from scarbook.cli.running.shell import Shell

_Handler = Callable[[int, FrameType | None], object] | int | None


def _leave(*_: object) -> None:
    raise SystemExit(128 + signal.SIGTERM)


_ENDINGS: dict[int, _Handler] = {signal.SIGTERM: _leave}
if sys.platform != "win32":
    # A closed terminal. uvicorn finishes its requests on SIGTERM, and only then passes it on.
    _ENDINGS[signal.SIGHUP] = lambda *_: signal.raise_signal(signal.SIGTERM)


@contextmanager
def sitting(shell: Shell) -> Iterator[None]:
    """A signal that would end the process on the spot ends it after the backup."""
    show_notice = shell.show_notice
    with _handling(_ENDINGS):
        try:
            yield
        finally:
            with _handling(dict.fromkeys([signal.SIGINT, *_ENDINGS], signal.SIG_IGN)):
                shell.show_notice = show_notice  # No prompt is left to show them.
                shell.finish_backups()


@contextmanager
def _handling(handlers: Mapping[int, _Handler]) -> Iterator[None]:
    """A signal that is ignored, as under `nohup`, stays so. Only the main thread gets any."""
    in_main = threading.current_thread() is threading.main_thread()
    heeded = [each for each in handlers if in_main and signal.getsignal(each) != signal.SIG_IGN]
    before = {each: signal.signal(each, handlers[each]) for each in heeded}
    try:
        yield
    finally:
        for each, earlier in before.items():
            signal.signal(each, earlier)
