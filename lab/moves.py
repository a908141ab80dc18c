"""The things that a user does to a running cluster in a trial."""

from dataclasses import dataclass
from typing import Literal

from lab.manifests import Release


@dataclass(frozen=True)
class Apply:
    release: Release
    # What the user waits for before the next move.
    until: Literal["healthy", "rolled out", "nothing"] = "healthy"


@dataclass(frozen=True)
class Instruct:
    """One of the program's `instructions`, about one pod."""

    words: str
    ordinal: int


@dataclass(frozen=True)
class DeleteSurplus:
    """`kubectl delete pod` on each that is past the count."""


Move = Apply | Instruct | DeleteSurplus
