"""What a client sees of a cluster: whether it can write, and whether the data is there."""

import time
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Any

from lab.program import Program
from lab.stateful_set import StatefulSet
from lab.waiting import CALL_SECONDS, POLL_SECONDS, begin

STORED = "stored"
# Members take a moment to notice that others have gone, so health counts only once it has lasted this long.
STEADY_SECONDS = 5
WRITES = (f"write{number}" for number in count())


@dataclass(frozen=True)
class Outcome:
    """Each is true of a healthy cluster."""

    takes_writes: bool
    # No pod answers that the stored data is not there.
    keeps_data: bool
    # Every pod that should exist answers with it.
    all_serve: bool
    # No pod is exiting over and over.
    all_stay_up: bool
    rolled_out: bool
    could_fail_over: bool
    errors: list[str] = field(default_factory=list, compare=False)

    def symptoms(self) -> list[str]:
        named = {
            "no writes": self.takes_writes,
            "data missing": self.keeps_data,
            "pods do not serve": self.all_serve,
            "pods exit": self.all_stay_up,
            "rollout stuck": self.rolled_out,
            "no failover": self.could_fail_over,
        }
        return [symptom for symptom, is_well in named.items() if not is_well]


def look(program: Program, cluster: StatefulSet) -> Outcome:
    rolled_out, replicas = cluster.is_rolled_out, cluster.release.replicas
    pods = [pod for pod in cluster.pods if pod.ordinal < replicas]
    writes = [begin(partial(program.write, pod, next(WRITES))) for pod in pods]
    reads = [begin(partial(program.holds, pod, STORED)) for pod in pods]
    votes = [begin(partial(program.could_fail_over, pod)) for pod in pods]
    calls: list[Future[Any]] = [*writes, *reads, *votes]
    done, _ = wait(calls, CALL_SECONDS)
    returned = {call: call.result() for call in done if not call.exception()}
    answers = [returned[read] for read in reads if read in returned]
    return Outcome(
        takes_writes=any(write in returned for write in writes),
        could_fail_over=any(returned.get(vote) for vote in votes),
        keeps_data=all(answers),
        all_serve=len(answers) == replicas,
        all_stay_up=all(pod.is_ready or pod.exits < 2 for pod in pods),
        rolled_out=rolled_out,
        errors=sorted({repr(call.exception())[:300] if call in done else "no answer" for call in calls} - {"None"}),
    )


def settle(program: Program, cluster: StatefulSet, patience: float, steady: float = STEADY_SECONDS) -> Outcome:
    """Waits for health. Nothing shows that it will never come, so it gives up once no pod changes for `patience`."""
    seen: set[object] = set()
    deadline, healthy_since = 0.0, None
    while True:
        pods = frozenset((id(pod), pod.is_ready) for pod in cluster.pods)
        if pods not in seen:
            deadline = time.monotonic() + patience
        seen.add(pods)
        began = time.monotonic()
        outcome = look(program, cluster)
        healthy_since = None if outcome.symptoms() else healthy_since or began
        if began >= (healthy_since + steady if healthy_since else deadline):
            return outcome
        time.sleep(POLL_SECONDS * 4)
