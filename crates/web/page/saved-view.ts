// What was not saved, and the list of earlier work.

import { button, count, element, fillList, find, keepingFocus } from "./dom.js";
import { allSaved, forget } from "./saved.js";
import type { SavedWork } from "./saved.js";
import { LEFT_OUT } from "./secrets/index.js";
import type { Redaction } from "./secrets/index.js";
import { BOXES, isSameWork } from "./work.js";
import type { Work } from "./work.js";

const LONGEST_TITLE = 60;

function whatIsMissing({ work, count: leftOut }: Redaction, isSaved: boolean): string {
  if (!isSaved) return "This browser refuses to save the work, so it may be lost. If its storage is full, delete some earlier work.";
  if (leftOut > 0) return `Left out of what is saved: ${count(leftOut, "secret value")}. After a reload you will see ${LEFT_OUT} instead.`;
  const isMarked = BOXES.some((box) => work[box].includes(LEFT_OUT));
  return isMarked ? `Secret values were left out of this work when it was saved or shared. ${LEFT_OUT} marks each place.` : "";
}

export function showUnsaved(redaction: Redaction, isSaved: boolean): void {
  const [line, text] = [find("unsaved", HTMLElement), whatIsMissing(redaction, isSaved)];
  // A screen reader would repeat it at each pause in typing.
  if (line.textContent !== text) line.textContent = text;
}

/** The first kind and name that are written, or else the first line. The work need not parse. */
function titleOf(work: Work): string {
  const text = BOXES.map((box) => work[box]).join("\n").trim();
  const [kind, name] = [/\bkind"?:\s*["']?(\w+)/, /\bname"?:\s*["']?([\w.-]+)/].map((field) => field.exec(text)?.[1]);
  return (kind && name ? `${kind} ${name}` : (text.split("\n", 1)[0] ?? "")).slice(0, LONGEST_TITLE);
}

function detailsOf({ work, replacedAt }: SavedWork): string {
  const lines = BOXES.flatMap((box) => work[box].split("\n")).filter((line) => line.trim() !== "");
  const when = replacedAt?.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return `${count(lines.length, "line")}, ${when ? `set aside ${when}` : "your latest"}`;
}

/** Lists all that is saved, but for what is on the page. */
export function showEarlierWork(shown: Work, open: (work: Work, title: string) => void): void {
  const isFirstCopy = ({ work }: SavedWork, index: number, all: SavedWork[]): boolean =>
    all.findIndex((other) => isSameWork(other.work, work)) === index;
  const others = allSaved().filter(isFirstCopy).filter(({ work }) => !isSameWork(work, shown));
  const row = (saved: SavedWork) => (): HTMLElement => {
    const title = titleOf(saved.work);
    const reopen = (): void => {
      open(saved.work, title);
    };
    const remove = button("Delete", () => {
      forget(saved.work);
      showEarlierWork(shown, open);
    });
    remove.ariaLabel = `Delete ${title}`;
    return element("li", "", element("span", "", button(title, reopen, "place"), ` ${detailsOf(saved)}`), remove);
  };
  keepingFocus(() => {
    find("earlier", HTMLElement).hidden = others.length === 0;
    find("earlier-count", HTMLElement).textContent = `Earlier work (${String(others.length)})`;
    fillList(find("earlier-list", HTMLElement), others.map(row));
  }, "earlier-count");
}
