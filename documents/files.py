"""Writing a document to a file."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from scarbook.app import Refusal


def write_whole(path: Path, chunks: Iterable[bytes]) -> int:
    """Write a file all or not at all, and give its size."""
    if path.exists() and not path.is_file():
        with path.open("wb") as device:  # A pipe or a device can't be replaced.
            return pour(chunks, device)
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".scarbook-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode & 0o777)
            size = pour(chunks, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise Refusal(
            f"{path} can't be written: {error.strerror or error}. "
            "Put that right, or name another place with --out.",
            code="unavailable",
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()
    return size


def pour(chunks: Iterable[bytes], file: BinaryIO) -> int:
    return sum(file.write(chunk) for chunk in chunks)
