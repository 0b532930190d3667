"""An evening in `play` or `open`, which is backed up however it ends."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from scarbook.cli.running.shell import Shell

_Handler = Callable[[int, FrameType | None], object] | int | None

# A closed terminal sends SIGHUP, which Windows lacks.
_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def sitting(shell: Shell) -> Iterator[None]:
    """A signal that would end the process on the spot ends it after the backup."""
    received: list[int] = []
    show_notice = shell.show_notice

    def leave(number: int, _: object) -> None:
        received.append(number)
        if len(received) == 1:  # A shell that is closed passes its SIGHUP on, so two may come.
            raise SystemExit(128 + number)

    with _handling(_ENDINGS, leave):
        try:
            yield
        finally:
            shell.show_notice = show_notice  # No prompt is left to show them.
            with _handling([signal.SIGINT, *_ENDINGS], signal.SIG_IGN):
                shell.finish_backups()


@contextmanager
def _handling(signals: list[signal.Signals], handler: _Handler) -> Iterator[None]:
    """A signal that is ignored, as under `nohup`, stays so. Only the main thread gets any."""
    in_main = threading.current_thread() is threading.main_thread()
    heeded = [each for each in signals if in_main and signal.getsignal(each) != signal.SIG_IGN]
    before = {each: signal.signal(each, handler) for each in heeded}
    try:
        yield
    finally:
        for each, earlier in before.items():
            signal.signal(each, earlier)
