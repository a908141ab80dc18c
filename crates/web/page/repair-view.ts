// The repair as a diff, with the ways to take the whole repaired text away.

import { structuredPatch } from "diff";

import type { Controls } from "./cards.js";
import { copy, fieldToCopy } from "./clipboard.js";
import { button, element, find } from "./dom.js";
import { download } from "./files.js";
import { tell } from "./notice.js";

const TONES: Partial<Record<string, string>> = { "+": "added", "-": "removed" };
/** A diff takes time in the square of its changes. */
const MOST_CHANGED_LINES = 1000;

function diffLines(before: string, after: string): HTMLElement[] {
  const patch = structuredPatch("", "", before, after, "", "", { context: 2, maxEditLength: MOST_CHANGED_LINES });
  if (!patch) return [element("span", "hunk", "There are too many changes to show. The buttons give the whole text.")];
  return patch.hunks.flatMap((hunk) => [
    element("span", "hunk", `@@ line ${String(hunk.oldStart)}`),
    ...hunk.lines.map((line) => element("span", TONES[line.charAt(0)] ?? "", line.replace(/\r$/, ""))),
  ]);
}

async function copyRepair(text: string): Promise<void> {
  if (await copy(text)) {
    tell("The repaired manifests were copied.");
    return;
  }
  const field = fieldToCopy("Repaired manifests", text);
  tell("This browser does not let the page copy. Copy the selected text yourself.", field);
  field.focus();
  field.select();
}

export function showRepair(before: string, after: string, { replace }: Controls): void {
  find("repair", HTMLElement).hidden = before === after;
  find("diff", HTMLElement).replaceChildren(...diffLines(before, after));
  find("repair-buttons", HTMLElement).replaceChildren(
    button("Apply", () => {
      replace({ manifests: after }, "The repair was applied to the manifests.");
    }),
    button("Copy", () => void copyRepair(after)),
    button("Download", () => {
      download("repaired.yaml", after);
    }),
  );
}
