"""Results of slow steps, kept under a digest of all that went into them.

An entry is made under a temporary name and then renamed, so it is whole or absent, and several
checkouts can share one cache. Deleting the cache is always safe.
"""

import hashlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from tools.project import ROOT

CACHE = Path(os.environ.get("LIFELAB_CACHE") or ROOT / ".cache").resolve()


def digest(*parts: str | bytes) -> str:
    hashes = (hashlib.sha256(p.encode() if isinstance(p, str) else p).digest() for p in parts)
    return hashlib.sha256(b"".join(hashes)).hexdigest()[:16]


def tree_digest(files: dict[str, bytes]) -> str:
    return digest(*files, *files.values())


def entry(kind: str, key: str) -> Path:
    return CACHE / kind / key


def cached(kind: str, key: str, make: Callable[[Path], object]) -> Path:
    """The path of an entry. If it is absent, `make(path)` first creates a file or a folder."""
    path = entry(kind, key)
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            draft = Path(scratch) / key
            make(draft)
            try:
                draft.rename(path)
            except OSError:
                if not path.exists():  # Otherwise another build got there first.
                    raise
    return path


def cached_bytes(kind: str, key: str, make: Callable[[], bytes]) -> bytes:
    return cached(kind, key, lambda path: path.write_bytes(make())).read_bytes()
