"""What the policy says of a change, by the command that this repository builds."""

import json
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from lab.manifests import Release
from lab.tools import REPOSITORY
from lab.waiting import LabError

COMMAND = REPOSITORY / "target/debug/replica-guard"
# The rules whose claims a running program can show. The others are about budgets, nodes and rollouts.
RULES = re.compile("members-.*|quorum-even|resize-unsupported|scale-down-unacknowledged")


@dataclass(frozen=True)
class Finding:
    rule: str
    action: str
    harm: str
    confidence: str
    message: str

    @property
    def is_denial(self) -> bool:
        return self.action == "deny"

    def __str__(self) -> str:
        return f"{self.rule} {self.harm}" + (" (guess)" if self.confidence == "guess" else "")


@dataclass(frozen=True)
class Policy:
    settings: Path | None = None

    def judge(self, old: Release | None, new: Release) -> list[Finding]:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "new.json").write_text(new.text())
            arguments: list[str | Path] = [COMMAND, "check", "--format", "json", "new.json"]
            if old:
                Path(folder, "old.json").write_text(old.text())
                arguments += ["--against", "old.json"]
            if self.settings:
                arguments += ["--settings", self.settings]
            result = subprocess.run(arguments, cwd=folder, capture_output=True, text=True)
        if result.returncode not in (0, 1):
            raise LabError(result.stderr)
        return [
            Finding(found["rule"], found["action"], found["harm"], found["confidence"], found["message"])
            for found in json.loads(result.stdout)["findings"]
            if RULES.fullmatch(found["rule"])
        ]
