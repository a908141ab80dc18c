"""Today's verdicts against what the programs did when they were last run."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from lab import results
from lab.plan import plan
from lab.program import described
from lab.tools import REPOSITORY
from lab.verdict import Policy

WRONG = Policy(Path(__file__).parent / "wrong-entries.yaml")


@cache
def recorded(name, policy=Policy()):  # noqa: B008
    runs = results.load(name).runs
    return [(check, runs.get(check.label)) for check in plan(described()[name], policy)]


def disagreements(pairs):
    return {check.label: fault for check, runs in pairs if runs and (fault := check.disagreement(runs))}


@pytest.mark.parametrize("name", described())
def test_the_verdicts_agree_with_what_the_program_did(name):
    assert disagreements(recorded(name)) == {}


@pytest.mark.parametrize("name", described())
def test_each_kind_of_verdict_and_each_remedy_has_been_run(name):
    missing = [check.label for check, runs in recorded(name) if check.is_hardest and not runs]
    assert not missing, f"run: make lab PROGRAM={name} LAB_FLAGS=--record"


def test_an_entry_that_misses_an_outage_disagrees():
    assert "passes in silence" in disagreements(recorded("etcd", WRONG))["scale 2 to 1"]


def test_an_entry_that_denies_a_safe_step_disagrees():
    assert "we say" in disagreements(recorded("galera", WRONG))["scale 2 to 1"]


def test_the_manual_has_the_counts():
    page = (REPOSITORY / "docs/accuracy.md").read_text()
    rows = []
    for name in described():
        pairs = [(check, runs) for check, runs in recorded(name) if runs]
        claims = Counter(check.claim for check, _ in pairs)
        doubtful = [run for check, runs in pairs if check.claim == "uncertain" for run in runs]
        broke = f"{sum(map(bool, doubtful))} of {len(doubtful)}" if doubtful else ""
        cells = [f"`{name}`", claims["denied"], claims["passed"], claims["uncertain"], broke, claims["remedy"]]
        rows.append(re.sub(" +", " ", f"| {' | '.join(map(str, cells))} |"))
    table = "\n".join(rows)
    assert table in page, f"docs/accuracy.md must have these rows:\n{table}"
