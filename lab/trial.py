"""One trial: start a cluster, store data, make the moves, and look. It runs in a sandbox of its own."""

import pickle
import re
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from pathlib import Path

from lab import tools
from lab.client import STORED, Outcome, settle
from lab.manifests import Release
from lab.moves import Apply, DeleteSurplus, Instruct, Move
from lab.pod import hosts_file
from lab.program import Program, described
from lab.stateful_set import StatefulSet
from lab.waiting import POLL_SECONDS, LabError, begin, eventually

START_SECONDS = 300
LEAST_PATIENCE_SECONDS = 30


@dataclass(frozen=True)
class Trial:
    program: str
    first: Release
    moves: list[Move]


def sandbox(*mounts: str | Path) -> list[str | Path]:
    """Its network has only loopback. When its first process ends, or the lab does, the kernel kills all the others."""
    network = ["--unshare-user", "--unshare-net", "--die-with-parent"]
    # Bubblewrap would hide parts of /proc, and a pod could then mount none of its own.
    processes = ["unshare", "--map-root-user", "--pid", "--mount-proc", "--kill-child"]
    return [tools.BUBBLEWRAP, "--dev-bind", "/", "/", *network, *mounts, *processes]


def run(trial: Trial, folder: Path) -> Outcome:
    """Leaves the pods' logs in `folder`."""
    folder.mkdir(parents=True)
    (folder / "hosts").write_text(hosts_file(trial.program))
    mounts: list[str | Path] = ["--ro-bind", folder / "hosts", "/etc/hosts", "--tmpfs", folder / "volumes"]
    with (folder / "trial.log").open("wb") as log:
        result = subprocess.run(
            [*sandbox(*mounts), sys.executable, "-B", "-m", "lab.trial", folder],
            input=pickle.dumps(trial),
            stdout=subprocess.PIPE,
            stderr=log,
            cwd=tools.REPOSITORY,
            # A proxy that the user has set cannot be reached from in there.
            env={},
        )
    if result.returncode:
        raise LabError("".join((folder / "trial.log").read_text().strip().splitlines()[-1:]))
    outcome: Outcome = pickle.loads(result.stdout)
    return outcome


def version(program: Program) -> str:
    command = [*sandbox(), tools.BUBBLEWRAP, *tools.image(program.packages), *program.version]
    result = subprocess.run(command, capture_output=True, text=True)
    if found := re.search(r"\d+\.\d+(\.\d+)?|\d{4}-\d\d-\d\d", result.stdout):
        return found[0]
    raise LabError(f"{program.name} does not run in the sandbox: {result.stderr.strip()}")


def keep_calling(action: Callable[[], object]) -> None:
    while True:
        # The pods that it looks after are often not up yet. If it never works, they do not come to serve.
        with suppress(Exception):
            action()
        time.sleep(POLL_SECONDS * 4)


def start(program: Program, first: Release, folder: Path) -> StatefulSet:
    if program.daemon:
        subprocess.Popen([tools.BUBBLEWRAP, *tools.image(program.packages), *program.daemon], stdout=sys.stderr)
    cluster = StatefulSet(first, folder, program.packages)
    begin(partial(keep_calling, lambda: program.tend(cluster.pods)))
    eventually(
        "every pod to start",
        lambda: cluster.is_rolled_out or (program.forms_unready and len(cluster.pods) == first.replicas),
        START_SECONDS,
    )
    eventually("the cluster to form", lambda: program.form(cluster.pods), START_SECONDS)
    turns = cycle(cluster.pods)
    eventually("the first write", lambda: program.write(next(turns), STORED), START_SECONDS)
    outcome = settle(program, cluster, START_SECONDS, steady=0)
    if outcome.symptoms():
        raise LabError(f"it was not healthy before the step: {outcome}")
    return cluster


def carry_out(trial: Trial, folder: Path) -> Outcome:
    program, began = described()[trial.program], time.monotonic()
    cluster = start(program, trial.first, folder)
    # On a slow machine it waits as much longer for a recovery as it had to for the start.
    patience = LEAST_PATIENCE_SECONDS + program.slowness + (time.monotonic() - began)
    for move in trial.moves:
        print(f"{time.monotonic() - began:.0f} s: {move}", file=sys.stderr)
        match move:
            case Apply(release, until):
                cluster.apply(release)
                if until == "rolled out":
                    eventually("the rollout", lambda: cluster.is_rolled_out)
                elif until == "healthy" and move is not trial.moves[-1]:
                    outcome = settle(program, cluster, patience, steady=0)
                    if outcome.symptoms():
                        return outcome
            case Instruct(words, ordinal):
                program.instructions()[words](cluster.pods, ordinal)
            case DeleteSurplus():
                cluster.delete_surplus()
    return settle(program, cluster, patience)


if __name__ == "__main__":
    seen = carry_out(pickle.load(sys.stdin.buffer), Path(sys.argv[1]))
    print(seen, file=sys.stderr)
    sys.stdout.buffer.write(pickle.dumps(seen))
