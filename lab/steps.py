"""The changes of count that are tried."""

from dataclasses import dataclass
from itertools import permutations

from lab.manifests import Release
from lab.program import Program
from lab.verdict import Finding, Policy


@dataclass(frozen=True)
class Step:
    start: int
    end: int
    # The chart is rendered for the new count, so its lists follow. Otherwise only spec.replicas changes.
    is_rendered: bool = False
    # One of the program's `factors`, which is set before the step and after it.
    factor: str = ""

    def __str__(self) -> str:
        way = "render" if self.is_rendered else "scale"
        return f"{way} {self.start} to {self.end}" + (f" with {self.factor}" if self.factor else "")

    @property
    def steepness(self) -> float:
        return max(self.start, self.end) / min(self.start, self.end)

    def values(self, program: Program) -> dict[str, int]:
        return {self.factor: program.factors[self.factor]} if self.factor else {}

    def before(self, program: Program) -> Release:
        return program.chart(self.start, self.values(program))

    def at(self, program: Program, count: int) -> Release:
        """What this step's way of changing the count gives for `count`."""
        return program.chart(count, self.values(program)) if self.is_rendered else self.before(program).scaled(count)

    def after(self, program: Program) -> Release:
        return self.at(program, self.end)


def every_step(program: Program) -> list[Step]:
    pairs = list(permutations(program.sizes, 2))
    scaled = [Step(start, end) for start, end in pairs]
    rendered = [Step(start, end, is_rendered=True) for start, end in pairs]
    short = [
        Step(start, end, factor=factor)
        for factor in program.factors
        for start, end in pairs
        if start == program.sizes[-1] and end < start
    ]
    return scaled + [step for step in rendered if step.after(program) != step.before(program).scaled(step.end)] + short


def judge_steps(program: Program, policy: Policy) -> dict[Step, list[Finding]]:
    """Every step from an install that the policy admits, and does not think too small to work."""
    steps = every_step(program)
    installs = {(step.start, step.factor): step.before(program) for step in steps}
    refused = {
        key
        for key, first in installs.items()
        if any(one.is_denial or one.rule == "members-too-few" for one in policy.judge(None, first))
    }
    return {
        step: policy.judge(step.before(program), step.after(program))
        for step in steps
        if (step.start, step.factor) not in refused
    }


def hardest(verdicts: dict[Step, list[Finding]]) -> list[Step]:
    """Of the steps that the rules treat alike, the one most likely to prove them wrong.

    That is the mildest of those that are denied, and the steepest of the others. A lone member often runs in a mode of
    its own, so steps from 1 are kept apart.
    """
    alike: dict[object, list[Step]] = {}
    for step, findings in verdicts.items():
        # A warning about an even count is about the next failure, and so claims no more of the step than silence does.
        claims = frozenset(str(one) for one in findings if one.rule != "quorum-even")
        alike.setdefault((step.is_rendered, step.factor, step.end > step.start, step.start == 1, claims), []).append(
            step
        )

    def risk(step: Step) -> tuple[float, int]:
        is_denied = any(one.is_denial for one in verdicts[step])
        return (-step.steepness if is_denied else step.steepness, -step.start)

    return [max(steps, key=risk) for steps in alike.values()]
