"""What a file beside a catalog entry says of its program: how to start it, and how a client uses it."""

import importlib.util
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache
from typing import ClassVar

from lab.manifests import Release
from lab.moves import Move
from lab.pod import Pod, host_name
from lab.tools import REPOSITORY

# Takes the pods that exist, and the ordinal that the instruction is about.
Instruction = Callable[[list[Pod], int], object]
# Takes the old count and the new one.
Edit = Callable[[int, int], list[Move]]


class Program(ABC):
    """One way of running a program. Each subclass in a file catalog/programs/*_lab.py is run."""

    # The StatefulSet's name, which also names the results.
    name: ClassVar[str]
    # The `name` of its entry in the catalog.
    entry: ClassVar[str]
    # Each is conda:PACKAGE or debian:PACKAGE.
    packages: ClassVar[list[str]]
    # The first dotted number that this prints is the version.
    version: ClassVar[list[str]]
    # The counts that are tried.
    sizes: ClassVar[range] = range(1, 6)
    # The settings that ask for a least count, with values that do. `chart` takes one as `factor`.
    factors: ClassVar[dict[str, int]] = {}
    # Its pods are not ready until `form` has run.
    forms_unready: ClassVar[bool] = False
    # The seconds that its own timers, or a slow start, add to a recovery.
    slowness: ClassVar[int] = 0
    # The process that it needs once for each machine, since the pods share one network.
    daemon: ClassVar[list[str]] = []

    @abstractmethod
    def chart(self, members: int, factor: dict[str, int]) -> Release:
        """The manifests that a chart would render for this count."""

    @abstractmethod
    def write(self, pod: Pod, key: str) -> None:
        """Stores `key` through this pod, and fails unless the program confirms it."""

    @abstractmethod
    def holds(self, pod: Pod, key: str) -> bool:
        """Whether a client of this pod finds `key`. It fails where the pod cannot say."""

    def could_fail_over(self, pod: Pod) -> bool:
        """For a program whose quorum decides only that, so that writes go on without one."""
        return True

    def form(self, pods: list[Pod]) -> None:  # noqa: B027
        """What an installer does once, after the first start. It is repeated until it does not fail."""

    def tend(self, pods: list[Pod]) -> None:  # noqa: B027
        """What the usual chart's scripts do for a pod that starts, such as joining it. It is called over and over."""

    def instructions(self) -> dict[str, Instruction]:
        """How to do what the catalog tells users to do about one pod, by the catalog's own words."""
        return {}

    def edits(self) -> dict[str, Edit]:
        """The same, for advice that changes the manifests."""
        return {}

    def hosts(self, members: int) -> list[str]:
        return [host_name(self.name, ordinal) for ordinal in range(members)]


@cache
def described() -> dict[str, Program]:
    programs = {}
    for path in sorted((REPOSITORY / "catalog/programs").glob("*_lab.py")):
        spec = importlib.util.spec_from_file_location(path.stem, path)
        assert spec is not None
        assert spec.loader is not None
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        for value in vars(module).values():
            if isinstance(value, type) and issubclass(value, Program) and "name" in vars(value):
                programs[value.name] = value()
    return programs
