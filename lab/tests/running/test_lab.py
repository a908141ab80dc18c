"""The lab itself, on real etcd members. `make lab` runs these first."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from lab.waiting import eventually

LAB = [sys.executable, "-m", "lab", "etcd", "--every-step", "--only", "scale 3 to 1"]


def members():
    found = []
    for path in Path("/proc").glob("[0-9]*/environ"):
        with suppress(OSError):
            found += [path] if b"ETCD_NAME=etcd-" in path.read_bytes() else []
    return found


def test_a_wrong_entry_fails_it():
    wrong = Path(__file__).parent.parent / "wrong-entries.yaml"
    result = subprocess.run([*LAB, "--settings", wrong], capture_output=True, text=True)
    assert result.returncode == 1
    assert "no writes" in result.stdout
    assert "passes in silence" in result.stdout
    assert members() == []


def test_no_process_is_left_even_if_it_is_killed():
    with subprocess.Popen(LAB) as lab:
        eventually("a member to start", lambda: members() != [])
        lab.kill()
    eventually("the members to go", lambda: members() == [], 10)
