"""The page's documents to and from one zip."""

from lifelab.app.rpc.context import Context
from lifelab.formats import backup
from lifelab.work import Work


def write(context: Context, documents: list[backup.Outgoing]) -> Work[bytes]:
    return (yield from backup.writing(documents))


def read(context: Context, data: bytes) -> Work[list[backup.Document] | None]:
    """None if the file is no backup."""
    return (yield from backup.reading(data))


def check_size(context: Context, size: float) -> None:
    """Before the page reads a file."""
    backup.check_size(size)
