import pytest

from lab.claims import disagreement
from lab.moves import Apply, DeleteSurplus, Instruct
from lab.program import described
from lab.remedies import routes
from lab.steps import Step
from lab.verdict import Finding, Policy
from lab.waiting import LabError

DENIAL = Finding("resize-unsupported", "deny", "breaks", "certain", "It cannot be resized.")
EXITS = Finding("members-mismatch", "deny", "breaks", "certain", "The others exit at start.")
GUESS = Finding("scale-down-unacknowledged", "warn", "breaks", "guess", "It loses the quorum.")
FRAGILE = Finding("quorum-even", "warn", "fragile", "certain", "It survives no failure.")
HEALTHY, BROKEN = [], ["no writes"]


@pytest.mark.parametrize(
    ("findings", "runs", "fault"),
    [
        ([], [HEALTHY], None),
        ([], [HEALTHY, BROKEN], "passes in silence"),
        ([FRAGILE], [BROKEN], "draws only quorum-even fragile"),
        ([GUESS], [HEALTHY, BROKEN], None),
        ([DENIAL], [BROKEN], None),
        ([DENIAL], [BROKEN, HEALTHY], "stayed healthy"),
        ([EXITS], [BROKEN], "did not show pods exit"),
    ],
)
def test_a_verdict_must_fit_every_run(findings, runs, fault):
    found = disagreement(findings, runs)
    assert found is None if fault is None else fault in found


def follow(remedy):
    finding = Finding("scale-down-unacknowledged", "deny", "breaks", "certain", f"It loses the quorum. {remedy}")
    return routes(described()["etcd"], Policy(), Step(3, 1), finding)


def test_a_remedy_is_followed_in_the_order_of_its_words():
    [route] = follow(
        'For each that goes, run etcdctl member remove; then annotate it replica-guard/acknowledge-scale-down: "3->1",'
        " and delete any surplus pod."
    )
    first = Step(3, 1).before(described()["etcd"])
    assert route.moves == [
        Instruct("run etcdctl member remove", 2),
        Instruct("run etcdctl member remove", 1),
        Apply(first.scaled(1).acknowledged("3->1"), until="nothing"),
        DeleteSurplus(),
    ]


@pytest.mark.parametrize("remedy", ["Hope for the best.", "For each that goes, run etcdctl defrag."])
def test_a_remedy_that_the_lab_does_not_know_is_an_error(remedy):
    with pytest.raises(LabError, match="cannot follow|no instruction"):
        follow(remedy)
