"""Which trials a program gets, and what each must show."""

from collections.abc import Iterator
from dataclasses import dataclass

from lab import claims
from lab.manifests import Release
from lab.moves import Apply, Move
from lab.program import Program
from lab.remedies import Route, routes
from lab.steps import Step, hardest, judge_steps
from lab.trial import Trial
from lab.verdict import Finding, Policy
from lab.waiting import LabError

RUNS_OF_A_RACE = 3


@dataclass(frozen=True)
class Check:
    label: str
    trial: Trial
    # None for a remedy, which must end in health whatever is said of its last write.
    findings: list[Finding] | None
    # A quick run leaves out the others.
    is_hardest: bool = True

    def __str__(self) -> str:
        return f"{self.label} [{self.claim}]"

    @property
    def runs(self) -> int:
        return RUNS_OF_A_RACE if self.findings and claims.is_uncertain(self.findings) else 1

    @property
    def claim(self) -> str:
        if self.findings is None:
            return "remedy"
        if any(one.is_denial for one in self.findings):
            return "denied"
        return "uncertain" if claims.is_uncertain(self.findings) else "passed"

    def disagreement(self, runs: list[claims.Symptoms]) -> str | None:
        if self.findings is not None:
            return claims.disagreement(self.findings, runs)
        return f"the remedy ended badly ({', '.join(sorted(set().union(*runs)))})" if any(runs) else None


def plan(program: Program, policy: Policy) -> list[Check]:
    verdicts = judge_steps(program, policy)
    chosen = hardest(verdicts)
    checks = [
        Check(
            str(step), Trial(program.name, step.before(program), [Apply(step.after(program))]), findings, step in chosen
        )
        for step, findings in verdicts.items()
    ]
    # Each wording is followed once in each direction and way, from the steepest step that draws it.
    remedies: dict[object, Check] = {}
    for step in sorted(verdicts, key=lambda step: -step.steepness):
        for route in whole_remedies(program, policy, step, verdicts[step]):
            trial = Trial(program.name, step.before(program), route.moves)
            key = (route.wording, step.is_rendered, step.end > step.start)
            # A remedy that only names another count is often a step that must end in health anyway.
            if not any(check.claim == "passed" and check.trial == trial for check in checks):
                remedies.setdefault(key, Check(f"{step}: {route.wording}", trial, None))
    return checks + list(remedies.values())


def whole_remedies(program: Program, policy: Policy, step: Step, findings: list[Finding]) -> Iterator[Route]:
    """The routes that leave none of the step's other faults. One that leads into a new denial is an error."""
    for finding in findings:
        others = {one.rule for one in findings if one is not finding}
        for route in routes(program, policy, step, finding):
            left = list(findings_along(policy, step.before(program), route.moves))
            if new := [one for one in left if one.is_denial and one.rule not in others]:
                raise LabError(f'{step}: "{route.words}" is itself denied: {new[0].message}')
            is_mended = not any(one.is_denial or one.rule == "members-too-few" for one in left)
            if is_mended and not claims.is_uncertain([one for one in left if one.rule != "members-mismatch"]):
                yield route


def findings_along(policy: Policy, release: Release, moves: list[Move]) -> Iterator[Finding]:
    for move in moves:
        if isinstance(move, Apply):
            yield from policy.judge(release, move.release)
            release = move.release
