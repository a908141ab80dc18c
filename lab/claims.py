"""Compares what the policy says of a step with what the program did."""

from lab.verdict import Finding

Symptoms = list[str]

# Where a certain finding says these words, one of these symptoms must be seen.
PROMISED = {
    "exit at start.": {"pods exit"},
    "exit at start or run alone": {"pods exit", "data missing"},
    "loses the quorum": {"no writes", "no failover"},
    "writes are refused": {"no writes"},
    "no failover can start": {"no failover"},
    "empty cluster": {"data missing"},
}


def is_uncertain(findings: list[Finding]) -> bool:
    """Whether it only warns that the step may break something, so that a race or an unseen setting decides."""
    return not any(one.is_denial for one in findings) and any(
        one.harm == "breaks"
        or " could " in one.message
        or (one.rule, one.confidence) == ("members-unclustered", "guess")
        for one in findings
    )


def disagreement(findings: list[Finding], runs: list[Symptoms]) -> str | None:
    promised: set[str] = set()
    for finding in (one for one in findings if one.confidence == "certain"):
        for expected in (expected for words, expected in PROMISED.items() if words in finding.message):
            promised |= expected
            if not all(expected.intersection(symptoms) for symptoms in runs):
                return f"it did not show {' or '.join(sorted(expected))}, but we say: {finding.message}"
    if denial := next((one for one in findings if one.is_denial), None):
        return None if all(runs) else f"it stayed healthy, but is denied: {denial.message}"
    if (unforeseen := set().union(*runs) - promised) and not is_uncertain(findings):
        said = f"draws only {', '.join(map(str, findings))}" if findings else "passes in silence"
        return f"it broke ({', '.join(sorted(unforeseen))}), but {said}"
    return None
