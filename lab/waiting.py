"""Waits on conditions, and on clients that may never return."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")

POLL_SECONDS = 0.25
CALL_SECONDS = 15


class LabError(Exception):
    """The lab could not carry out a trial, which says nothing of the verdict."""


def begin(call: Callable[[], T]) -> Future[T]:
    """An executor would wait at exit for a client that hangs, and some do so for ever without a quorum."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(call())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def eventually(what: str, condition: Callable[[], T], seconds: float = 120) -> T:
    """Repeats `condition` until it neither fails nor returns False."""
    deadline, last = time.monotonic() + seconds, "it never held"
    while time.monotonic() < deadline:
        try:
            if (result := begin(condition).result(max(0, deadline - time.monotonic()))) is not False:
                return result
        except Exception as error:
            last = f"{type(error).__name__}: {error}"
        time.sleep(POLL_SECONDS)
    raise LabError(f"waited {seconds:.0f} s for {what}: {last}")
