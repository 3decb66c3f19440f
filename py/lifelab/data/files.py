"""The data files of a run, as a value."""

from collections.abc import Iterator, Mapping
from typing import Any


class Files(Mapping[str, bytes]):
    """Each name has a reference, `sha256:DIGEST:SIZE`, for which pool.py finds the bytes."""

    def __init__(self, references: Mapping[str, str], held: object = None) -> None:
        self.references = dict(sorted(references.items()))
        self._held = held  # Bytes stay known for as long as something holds them.

    def __getitem__(self, name: str) -> bytes:
        from lifelab.data.pool import content_of  # The first screen has no files.

        return content_of(name, self.references[name], self.references.values())

    def __contains__(self, name: object) -> bool:
        return name in self.references

    def __iter__(self) -> Iterator[str]:
        return iter(self.references)

    def __len__(self) -> int:
        return len(self.references)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Files):
            return self.references == other.references
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(tuple(self.references.items()))

    def __repr__(self) -> str:
        return f"<files {list(self)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _received, (self.references, dict(self))

    def __or__(self, other: "Files") -> "Files":
        """Names that differ only in case are one file on most computers."""
        if not other:
            return self
        taken = {name.lower() for name in other}
        ours = {name: one for name, one in self.references.items() if name.lower() not in taken}
        return Files(ours | other.references, (self._held, other._held)) if ours else other

    def without(self, *names: str) -> "Files":
        return Files({n: one for n, one in self.references.items() if n not in names}, self._held)

    @property
    def nbytes(self) -> int:
        return sum(int(one.rpartition(":")[2]) for one in self.references.values())


NO_FILES = Files({})


def _received(references: dict[str, str], contents: dict[str, bytes]) -> Files:
    from lifelab.data.pool import hold

    return Files(references, [hold(references[name], data) for name, data in contents.items()])
