"""The one file writer. A write is atomic, and never replaces a file of another kind."""

import errno
import os
import stat
import time
from contextlib import suppress
from pathlib import Path

from bm_widget.core.errors import FileFormatError, OverwriteError
from bm_widget.storage.kinds import Kind, kind_of

PathLike = str | os.PathLike[str]

MAX_BYTES = 100_000_000  # No file of ours is larger.
_WRITE_FAILED = (errno.EIO, errno.ENOSPC, errno.EDQUOT)
_RETRY_DELAYS = (0.01, 0.05, 0.2, 0.7)


def write_file(path: PathLike, text: str, kind: Kind) -> None:
    """Write a new file, or replace an empty one or one of the same kind."""
    require_kind(path, read_existing(path), kind)
    replace_file(path, text.encode())


def require_kind(path: PathLike, content: bytes | None, kind: Kind) -> None:
    if content and content.strip() and (found := kind_of(content)) is not kind:
        holds = found.described if found else "something else"
        raise OverwriteError(
            f"{path} holds {holds}, so it is not replaced with {kind.described}. "
            "Use another name, or delete that file first."
        )


def read_file(path: Path) -> bytes:
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise FileFormatError(f"{path} is over {MAX_BYTES // 10**6} MB, far more than any save.")
    return content


def read_existing(path: PathLike) -> bytes | None:
    """What a write to that path would replace, or None if there is no such file."""
    target = real_path(path)
    if not target.exists():
        return None
    if not target.is_file():
        error = IsADirectoryError if target.is_dir() else OverwriteError
        raise error(f"{path} is a folder or a device. Give the name of a file.")
    with target.open("rb") as file:
        return file.read(MAX_BYTES)


def replace_file(path: PathLike, content: bytes, *, private: bool = False) -> None:
    """Write a temporary file and then rename it, so that a failure leaves the old file whole."""
    target = real_path(path)
    old_mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
    # The mode is checked as well, since root has access to everything.
    if old_mode is not None and not (old_mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(f"{path} is read-only, so it is not replaced. Use another name.")
    mode = old_mode or (0o600 if private else 0o666)
    temporary = target.with_name(f".bm-{os.urandom(4).hex()}.tmp")
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
            file.flush()
            _sync(file.fileno())
        if old_mode:
            with suppress(OSError):  # Network and cloud drives may have no modes.
                temporary.chmod(old_mode)
        _rename(temporary, target)
    except OSError as error:
        # The temporary file's name would mean nothing to the user.
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def real_path(path: PathLike) -> Path:
    """Links are followed, so that a link survives and one file has one name."""
    return Path(os.path.realpath(Path(path).expanduser()))


def _sync(descriptor: int) -> None:
    """Some drives cannot sync, and each says so with an error of its own."""
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno in _WRITE_FAILED:
            raise


def _rename(source: Path, target: Path) -> None:
    """On Windows, a virus scanner locks a new file for a moment."""
    for delay in _RETRY_DELAYS:
        with suppress(PermissionError):
            return os.replace(source, target)
        time.sleep(delay)
    return os.replace(source, target)
