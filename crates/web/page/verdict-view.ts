// Judges the work, and shows the outcome.

import { boxOf, card, findingCard, problemCard } from "./cards.js";
import type { Controls } from "./cards.js";
import { count, fillList, find } from "./dom.js";
import type { Editor, Mark } from "./editor.js";
import { judge, repairingSettings } from "./engine.js";
import type { Finding, Inspected, Inspection, Problem } from "./engine.js";
import { showObjects, showOtherInput, unmatchedCard } from "./objects-view.js";
import { showRepair } from "./repair-view.js";
import { BOXES } from "./work.js";
import type { Box, Work } from "./work.js";

const SEVERITIES = { deny: "error", warn: "warning", fix: "info" } as const;

/** A pass is said only where something was judged, and nothing casts doubt on how it was read. */
function isPass({ findings, remarks, notes, objects, summary }: Inspection): boolean {
  const doubts = findings.length + remarks.length + notes.length + summary.helmReleases + summary.passedOver;
  return doubts === 0 && objects.some(({ judgedAs }) => judgedAs !== null) && !objects.some(missedItsStoredSelf);
}

function missedItsStoredSelf({ judgedAs, storedIn }: Inspected): boolean {
  return judgedAs !== null && storedIn !== null;
}

function headline(inspection: Inspection): string {
  const { manifests, denied, warned, repaired, helmReleases, passedOver } = inspection.summary;
  if (manifests === 0 && passedOver > 0) return "Nothing was checked: a Kubernetes object needs an apiVersion and a kind";
  if (manifests === 0) return "Paste a manifest, drop a file, or pick an example";
  if (isPass(inspection)) return `Passed: the policy would admit ${count(manifests, "manifest")} with no warning`;
  const isJudged = inspection.objects.some(({ judgedAs }) => judgedAs !== null);
  const tally = [count(denied, "denial"), count(warned, "warning"), count(repaired, "repair")].join(", ");
  const notes = inspection.remarks.length + inspection.notes.length + inspection.objects.filter(missedItsStoredSelf).length;
  return [
    `${count(manifests, "manifest")}: ${isJudged || inspection.findings.length > 0 ? tally : "no rule judges such objects"}`,
    ...(notes > 0 ? [`${count(notes, "note")} to read`] : []),
    ...(helmReleases > 0 ? [`${count(helmReleases, "HelmRelease")} not examined`] : []),
    ...(passedOver > 0 ? [`${count(passedOver, "document")} with no apiVersion or kind passed over`] : []),
  ].join("; ");
}

function cards({ findings, notes, remarks, objects }: Inspection, work: Work, controls: Controls): (() => HTMLElement)[] {
  const settingsFor = repairingSettings(work);
  const ofAction = (wanted: Finding["action"]): (() => HTMLElement)[] =>
    findings
      .filter(({ action }) => action === wanted)
      .map((finding) => () => findingCard(finding, wanted === "fix" ? undefined : settingsFor(finding), controls));
  const noteCard = ({ kind, name, line, message }: Finding) => (): HTMLElement =>
    card("note", "Note", `${kind} ${name}, line ${String(line)}`, `${message} If it is installed already, this does not apply.`, () => {
      controls.jump("manifests", line);
    });
  return [
    ...ofAction("deny"),
    ...objects.filter(missedItsStoredSelf).map((object) => () => unmatchedCard(object, controls)),
    ...ofAction("warn"),
    ...ofAction("fix"),
    ...remarks.map((remark) => () => problemCard(remark, "note", "Note", controls)),
    ...notes.map(noteCard),
  ];
}

function marksIn(box: Box, outcome: Inspection | Problem[]): Mark[] {
  const ofProblems = (problems: Problem[], severity: Mark["severity"]): Mark[] =>
    problems.filter((problem) => boxOf(problem) === box).map(({ line, cause }) => ({ line: line ?? 1, severity, message: cause }));
  if (Array.isArray(outcome)) return ofProblems(outcome, "error");
  const findings = box === "manifests" ? outcome.findings : [];
  return [
    ...findings.map(({ line, action, rule, message }) => ({ line, severity: SEVERITIES[action], message: `${rule}: ${message}` })),
    ...ofProblems(outcome.remarks, "info"),
  ];
}

export function showVerdict(work: Work, editors: Record<Box, Editor>, controls: Controls): void {
  const outcome = judge(work);
  const [inspection, problems] = Array.isArray(outcome) ? [undefined, outcome] : [outcome, []];
  const summary = find("summary", HTMLElement);
  summary.textContent = inspection ? headline(inspection) : "Nothing was checked";
  summary.classList.toggle("passed", inspection !== undefined && isPass(inspection));
  const problemCards = problems.map((problem) => () => problemCard(problem, "deny", "Cannot read", controls));
  fillList(find("findings", HTMLElement), inspection ? cards(inspection, work, controls) : problemCards);
  showOtherInput(work, inspection, controls);
  showRepair(work.manifests, inspection?.text ?? work.manifests, controls);
  showObjects(inspection?.objects ?? [], Boolean(inspection?.stored.length), controls);
  for (const box of BOXES) editors[box].mark(marksIn(box, outcome));
}
