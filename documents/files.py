"""Writing a document to a file."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from scarbook.app import Refusal
from scarbook.app.local.paths import ELSEWHERE


def write_whole(path: Path, chunks: Iterable[bytes]) -> int:
    """Write a file all or not at all, and give its size."""
    if path.exists() and not path.is_file():
        with path.open("wb") as device:  # A pipe or a device can't be replaced.
            return sum(map(device.write, chunks))
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".scarbook-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode & 0o777)
            size = sum(map(file.write, chunks))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise Refusal(
            f"{path} can't be written: {error.strerror or error}. Put that right first.",
            ELSEWHERE,
            code="unavailable",
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()
    return size
