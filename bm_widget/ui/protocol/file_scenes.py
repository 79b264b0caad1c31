"""What the kernel sends to Save and Open."""

from typing import NotRequired, TypedDict


class StoredFile(TypedDict):
    key: str
    title: str
    when: float  # In seconds since 1970.


class Listing(TypedDict):
    place: str
    name: str
    saves: list[StoredFile]
    copies: list[StoredFile]


class ResumeOffer(TypedDict):
    """A recovery copy, or else work that has just been `replaced`."""

    title: str
    when: NotRequired[float]
    replaced: bool


class FileStatus(TypedDict):
    offer: ResumeOffer | None
    warning: str
    kept: bool  # Whether running the cell again will offer the work that is on show.
