"""Runs the lab. It exits 1 if a program disagrees with the policy, or if a trial could not be carried out."""

import argparse
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from lab import results, tools, trial
from lab.claims import Symptoms
from lab.plan import Check, plan
from lab.program import Program, described
from lab.verdict import Policy
from lab.waiting import LabError

LOGS = tools.REPOSITORY / "target/lab"


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="make lab", description=__doc__)
    parser.add_argument("programs", nargs="*", metavar="PROGRAM", help="by default, all of them")
    parser.add_argument("--every-step", action="store_true", help="not only the hardest of those that are judged alike")
    parser.add_argument("--only", default="", metavar="TEXT", help="only the checks whose label has this text")
    parser.add_argument("--repeat", type=int, default=1, metavar="N", help="run each check at least this often")
    parser.add_argument(
        "--settings", type=Path, metavar="FILE", help="the policy's settings, to try an entry of your own"
    )
    parser.add_argument("--record", action="store_true", help="keep what was seen in lab/results")
    parser.add_argument("--jobs", type=int, default=2 * (os.cpu_count() or 1), metavar="N", help="trials at a time")
    return parser.parse_args()


def choose(names: list[str]) -> list[Program]:
    """A program is named by itself, by its entry, or by the file that both are in."""
    known = {program: {program.name, program.entry, type(program).__module__[:-4]} for program in described().values()}
    if unknown := set(names).difference(*known.values()):
        raise LabError(f"no program is called {', '.join(sorted(unknown))}. There are: {', '.join(described())}")
    return [program for program, aliases in known.items() if not names or aliases & set(names)]


def logs_of(check: Check) -> Path:
    return LOGS / check.trial.program / re.sub(r"\W+", "-", check.label)[:100]


def report(check: Check, futures: list[Future[Symptoms]]) -> list[Symptoms] | None:
    """None where the check fails."""
    try:
        runs = [future.result() for future in futures]
        fault = check.disagreement(runs)
    except LabError as error:
        runs, fault = [], f"the trial failed: {error}"
    seen = " | ".join(", ".join(symptoms) or "healthy" for symptoms in runs)
    print(f"{'FAIL' if fault else 'ok  '} {check.trial.program} {check} {seen}", flush=True)
    if fault:
        print(f"     {fault}\n     logs: {logs_of(check)}", flush=True)
    return None if fault else runs


def record(program: Program, version: str, checks: list[Check], seen: dict[str, list[Symptoms]]) -> None:
    """What was not run this time is kept, unless it was seen in another version."""
    if (results.FOLDER / f"{program.name}.json").exists() and (
        earlier := results.load(program.name)
    ).version == version:
        seen = earlier.runs | seen
    runs = {check.label: seen[check.label] for check in checks if check.label in seen}
    results.save(program.name, results.Results(program.entry, version, runs))


def run(options: argparse.Namespace, pool: ThreadPoolExecutor) -> int:
    programs, policy = choose(options.programs), Policy(options.settings and options.settings.resolve())
    tools.install(package for program in programs for package in program.packages)

    def once(check: Check, number: int) -> Symptoms:
        return trial.run(check.trial, logs_of(check) / str(number)).symptoms()

    def start(check: Check) -> list[Future[Symptoms]]:
        shutil.rmtree(logs_of(check), ignore_errors=True)
        return [pool.submit(once, check, number) for number in range(max(check.runs, options.repeat))]

    started = []
    for program in programs:
        version, checks = trial.version(program), plan(program, policy)
        wanted = [check for check in checks if (check.is_hardest or options.every_step) and options.only in str(check)]
        started.append((program, version, checks, [(check, start(check)) for check in wanted]))
    total = failures = 0
    for program, version, checks, running in started:
        print(f"{program.name} {version}", flush=True)
        seen = {check.label: runs for check, futures in running if (runs := report(check, futures)) is not None}
        total, failures = total + len(running), failures + len(running) - len(seen)
        if options.record:
            record(program, version, checks, seen)
    if not total:
        raise LabError(f'no check has "{options.only}" in its label')
    print(f"{total} checks, {failures} failed")
    return int(failures > 0)


def main() -> int:
    options = arguments()
    pool = ThreadPoolExecutor(options.jobs)
    try:
        return run(options, pool)
    except (LabError, subprocess.CalledProcessError) as error:
        print(f"lab: {error}", file=sys.stderr)
        return 1
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


if __name__ == "__main__":
    sys.exit(main())
