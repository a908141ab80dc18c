"""What the programs did when they were last run. `make test` compares today's verdicts with it."""

import json
from dataclasses import dataclass
from pathlib import Path

from lab.claims import Symptoms

FOLDER = Path(__file__).parent / "results"


@dataclass(frozen=True)
class Results:
    entry: str
    version: str
    # The symptoms of each run, by the label of its check. A healthy run has none.
    runs: dict[str, list[Symptoms]]


def load(name: str) -> Results:
    return Results(**json.loads((FOLDER / f"{name}.json").read_text()))


def save(name: str, results: Results) -> None:
    """One line for each check, so that a diff shows which of them changed."""
    lines = ",\n".join(f"  {json.dumps(label)}: {json.dumps(runs)}" for label, runs in results.runs.items())
    head = f'"entry": {json.dumps(results.entry)}, "version": {json.dumps(results.version)}'
    (FOLDER / f"{name}.json").write_text(f'{{{head}, "runs": {{\n{lines}\n}}}}\n')
