"""Lists that print a line for each item and convert to a pandas table."""

from typing import Any, TypeVar

from bm_widget.core.optional import data_frame

Item = TypeVar("Item")


class RowList(list[Item]):
    __slots__ = ()

    def _row(self, item: Item) -> dict[str, object]:
        raise NotImplementedError

    def _line(self, item: Item) -> str:
        return str(item)

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return type(self)(found) if isinstance(index, slice) else found

    def to_pandas(self) -> Any:
        """A DataFrame with a row for each item."""
        return data_frame([self._row(item) for item in self])

    def __repr__(self) -> str:
        return "\n".join(map(self._line, self)) or "(none)"
