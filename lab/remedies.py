"""Reads a finding's remedy, and turns each way out that it offers into moves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from lab.manifests import ACKNOWLEDGEMENT
from lab.moves import Apply, DeleteSurplus, Instruct, Move
from lab.program import Program
from lab.steps import Step
from lab.verdict import Finding, Policy
from lab.waiting import LabError

ANNOTATE = rf'annotate it {ACKNOWLEDGEMENT}: "(?P<step>\d+->\d+)"'
# These change nothing, or only overrule the finding.
NO_MOVES = re.compile(r"Keep it at|If that is intended|Resolve that|(Use|Run|Keep) \d")


@dataclass(frozen=True)
class Route:
    words: str
    moves: list[Move]

    @property
    def wording(self) -> str:
        """Its words without the counts, which remedies that are alike agree on."""
        return re.sub(r"\d+", "N", re.sub(ANNOTATE, "annotate it", self.words))


def routes(program: Program, policy: Policy, step: Step, finding: Finding) -> list[Route]:
    found = [
        *removals(program, step, finding.message),
        *other_counts(program, step, finding.message),
        *detours(program, policy, step, finding.message),
    ]
    for words, edit in program.edits().items():
        if words in finding.message and not any(words in route.words for route in found):
            found.append(Route(words, edit(step.start, step.end)))
    if not found and not NO_MOVES.search(finding.message):
        raise LabError(f"the lab cannot follow this remedy: {finding.message}")
    return [route for route in found if route.moves]


def instruct(program: Program, words: str, ordinal: int) -> Instruct:
    if words not in program.instructions():
        raise LabError(f'{program.name} has no instruction "{words}"')
    return Instruct(words, ordinal)


def removals(program: Program, step: Step, message: str) -> Iterator[Route]:
    ending = rf"(; then {ANNOTATE}(?P<deletes>, and delete any surplus pod)?|(?P<corrects>, and correct the setting))?"
    if found := re.search(rf"[Ff]or each that goes, (?P<words>.+?){ending}\.( |$)", message):
        words, moves = found["words"], list[Move]()
        if words in program.edits():
            *moves, last = program.edits()[words](step.start, step.end)
            assert isinstance(last, Apply)
            release = last.release
        else:
            moves += (instruct(program, words, ordinal) for ordinal in reversed(range(step.end, step.start)))
            release = replace(step, is_rendered=step.is_rendered or bool(found["corrects"])).after(program)
        release = release.acknowledged(found["step"]) if found["step"] else release
        moves += [Apply(release, until="nothing"), DeleteSurplus()] if found["deletes"] else [Apply(release)]
        yield Route(found[0].strip(" .").replace("For", "for", 1), moves)
    if found := re.search(rf"{ANNOTATE}; once they have gone, (?P<words>[^.]+)", message):
        apply = Apply(step.after(program).acknowledged(found["step"]), until="rolled out")
        yield Route(found[0], [apply, instruct(program, found["words"], 0)])


def other_counts(program: Program, step: Step, message: str) -> Iterator[Route]:
    if found := re.search(r"(?:Use|Run|Keep) (\d+)(?: or (\d+))?", message):
        for count in {int(count) for count in found.groups() if count} - {step.start}:
            yield Route(f"use {count}", [Apply(step.at(program, count))])
    if "or lower that setting" in message and step.factor:
        lowered = program.chart(step.start, {step.factor: step.end - 1})
        yield Route(f"lower {step.factor}", [Apply(lowered), Apply(lowered.scaled(step.end))])


def detours(program: Program, policy: Policy, step: Step, message: str) -> Iterator[Route]:
    """The step from that count on may be told to make another detour."""
    if found := re.search(r"Go to (\d+) first, and let them catch up", message):
        rest = replace(step, start=int(found[1]))
        findings = policy.judge(rest.before(program), rest.after(program))
        further = next(detours(program, policy, rest, " ".join(one.message for one in findings)), None)
        yield Route(
            found[0], [Apply(rest.before(program)), *(further.moves if further else [Apply(rest.after(program))])]
        )
