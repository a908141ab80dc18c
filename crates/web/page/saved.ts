// Keeps the work in the browser: for each entry in this tab's history, the user's own latest for the next visit, and all
// that the latest has replaced. It is given work whose secrets are already left out.

import { isBlank, isSameWork, parseWork } from "./work.js";
import type { Work } from "./work.js";

const LATEST = "replica-guard work";
/** Each has a key of its own, so that two tabs cannot write over each other's. The time follows. */
const EARLIER = "replica-guard earlier ";

export interface SavedWork {
  key: string;
  work: Work;
  /** When other work took its place. The latest has none. */
  replacedAt?: Date;
}

function uniqueKey(prefix: string): string {
  return `${prefix}${String(Date.now())} ${String(Math.random())}`;
}

function currentEntry(): string {
  if (typeof history.state !== "string") history.replaceState(uniqueKey(`${LATEST} `), "");
  return history.state as string;
}

/** The entry whose work is on the page. By the time that Back is reported, the history has moved on. */
let shownEntry = currentEntry();
/** What the work on the page was before its last edit. Only that may be written over without keeping a copy. */
let editedFrom: string | undefined;

function earlierKeys(): string[] {
  return Object.keys(localStorage).filter((key) => key.startsWith(EARLIER));
}

function read(json: string | null): Work | undefined {
  try {
    return parseWork(json ?? "");
  } catch {
    return undefined;
  }
}

function replaceLatest(json: string): void {
  const latest = localStorage.getItem(LATEST);
  if (latest === json) return;
  const replaced = latest === editedFrom ? undefined : read(latest);
  const isKept = earlierKeys().some((key) => localStorage.getItem(key) === latest);
  // If there is no room for the copy, this throws, and the latest stays.
  if (replaced && !isBlank(replaced) && !isKept) localStorage.setItem(uniqueKey(EARLIER), JSON.stringify(replaced));
  localStorage.setItem(LATEST, json);
}

/** `isOwn` work is what the next visit opens with. False if the browser refuses. */
export function save(work: Work, isOwn: boolean): boolean {
  const json = JSON.stringify(work);
  try {
    sessionStorage.setItem(shownEntry, json);
    if (isOwn) replaceLatest(json);
    editedFrom = json;
    return true;
  } catch {
    return false;
  }
}

/** Says that what is saved next is other work, and no edit of what was saved last. */
export function startOtherWork(): void {
  editedFrom = undefined;
}

/** What is saved from now on goes into a new entry, so that Back returns to what was saved before. */
export function startEntry(): void {
  shownEntry = uniqueKey(`${LATEST} `);
  history.pushState(shownEntry, "", location.pathname + location.search);
}

/** The work of the history's current entry, or else the user's latest. */
export function restore(): Work | undefined {
  shownEntry = currentEntry();
  try {
    return read(sessionStorage.getItem(shownEntry) ?? localStorage.getItem(LATEST));
  } catch {
    return undefined;
  }
}

/** The user's own work, the newest first. */
export function allSaved(): SavedWork[] {
  try {
    return [LATEST, ...earlierKeys().sort().reverse()].flatMap((key) => {
      const work = read(localStorage.getItem(key));
      const replacedAt = key === LATEST ? undefined : new Date(parseInt(key.slice(EARLIER.length)));
      return work && !isBlank(work) ? [{ key, work, replacedAt }] : [];
    });
  } catch {
    return [];
  }
}

/** Deletes every copy of it. */
export function forget(work: Work): void {
  for (const saved of allSaved()) if (isSameWork(saved.work, work)) localStorage.removeItem(saved.key);
}
