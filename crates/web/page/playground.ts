// The page. Everything that a user typed reaches the document through textContent, never as markup.

import { structuredPatch } from "diff";

import init, { fix } from "../../../dist/npm/replica_guard_web.js";
import type { Finding, InputError, Problem, Summary } from "../../../dist/npm/replica_guard_web.js";
import engine from "engine-bytes";
import { EXAMPLES } from "./examples.js";
import type { Example } from "./examples.js";

const TYPING_PAUSE_MS = 150;
const MOST_FINDINGS_SHOWN = 200;
const VERDICTS = { deny: "Denied", warn: "Warning", fix: "Repaired" };

function find<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

const editors = {
  manifests: find("manifests", HTMLTextAreaElement),
  settings: find("settings", HTMLTextAreaElement),
  against: find("against", HTMLTextAreaElement),
};
const examples = find("examples", HTMLElement);
const summary = find("summary", HTMLElement);
const findings = find("findings", HTMLElement);
const repair = find("repair", HTMLElement);
const diff = find("diff", HTMLElement);

function element(tag: string, text: string, className = ""): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function selectLine(editor: HTMLTextAreaElement, line: number): void {
  const lines = editor.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((offset, text) => offset + text.length + 1, 0);
  editor.focus();
  editor.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  editor.scrollTo(0, line * parseFloat(getComputedStyle(editor).lineHeight) - editor.clientHeight / 2);
}

function card(tone: string, title: string, place: string, text: string, jump: () => void): HTMLElement {
  const [item, button] = [element("li", "", tone), element("button", "")];
  button.append(element("strong", title), element("small", place), element("span", text));
  button.addEventListener("click", jump);
  item.append(button);
  return item;
}

function findingCard({ action, rule, kind, name, line, message }: Finding): HTMLElement {
  return card(action, `${VERDICTS[action]}: ${rule}`, `${kind} ${name}, line ${String(line)}`, message, () => {
    selectLine(editors.manifests, line);
  });
}

function problemCard({ file, line, cause, hint }: Problem): HTMLElement {
  const editor = editors[file === "context" ? "against" : file];
  const place = line === null ? file : `${file}, line ${String(line)}`;
  return card("deny", "Cannot read", place, hint === null ? cause : `${cause} (${hint})`, () => {
    selectLine(editor, line ?? 1);
  });
}

function describe({ manifests, denied, warned, repaired, helmReleases }: Summary): string {
  const count = (number: number, noun: string): string => `${String(number)} ${noun}${number === 1 ? "" : "s"}`;
  const unexamined = helmReleases > 0 ? `; ${count(helmReleases, "HelmRelease")} not examined` : "";
  const tally = [count(denied, "denial"), count(warned, "warning"), count(repaired, "repair")].join(", ");
  return `${count(manifests, "manifest")}: ${tally}${unexamined}`;
}

function showDiff(before: string, after: string): void {
  const tones: Partial<Record<string, string>> = { "+": "added", "-": "removed" };
  const lines = structuredPatch("", "", before, after, "", "", { context: 2 }).hunks.flatMap((hunk) => [
    element("span", `@@ line ${String(hunk.oldStart)}`, "hunk"),
    ...hunk.lines.map((line) => element("span", line, tones[line.charAt(0)])),
  ]);
  diff.replaceChildren(...lines);
  repair.hidden = lines.length === 0;
}

function isInputError(error: unknown): error is InputError {
  return error instanceof Error && "problems" in error;
}

function judge(): void {
  const manifests = editors.manifests.value;
  try {
    const result = fix(manifests, { settings: editors.settings.value, against: editors.against.value });
    const unshown = result.findings.length - MOST_FINDINGS_SHOWN;
    summary.textContent = describe(result.summary);
    findings.replaceChildren(...result.findings.slice(0, MOST_FINDINGS_SHOWN).map(findingCard));
    if (unshown > 0) findings.append(element("li", `and ${String(unshown)} more`));
    showDiff(manifests, result.text);
  } catch (error) {
    const problems = isInputError(error) ? error.problems.slice(0, MOST_FINDINGS_SHOWN) : [];
    summary.textContent = isInputError(error) ? "Nothing was checked" : `The check failed: ${String(error)}`;
    findings.replaceChildren(...problems.map(problemCard));
    repair.hidden = true;
  }
}

function markChosen(chosen?: HTMLElement): void {
  for (const button of examples.children) button.setAttribute("aria-pressed", String(button === chosen));
}

function exampleButton(example: Example): HTMLElement {
  const button = element("button", example.title);
  button.addEventListener("click", () => {
    editors.manifests.value = example.manifests;
    editors.settings.value = example.settings ?? "";
    editors.against.value = example.against ?? "";
    markChosen(button);
    judge();
  });
  return button;
}

async function start(): Promise<void> {
  // The engine is inside this script, because a page opened from a file may not fetch.
  await init({ module_or_path: engine });
  let pending = 0;
  document.addEventListener("input", () => {
    markChosen();
    clearTimeout(pending);
    pending = window.setTimeout(judge, TYPING_PAUSE_MS);
  });
  const buttons = EXAMPLES.map(exampleButton);
  examples.append(...buttons);
  buttons[0]?.click();
}

start().catch((error: unknown) => {
  summary.textContent = `The engine did not load: ${String(error)}`;
});
