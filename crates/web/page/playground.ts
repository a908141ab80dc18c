// Connects the editors, the verdict, the examples and what is saved.

import type { Controls } from "./cards.js";
import { button, find, keepingFocus } from "./dom.js";
import { loadEngine } from "./engine.js";
import { exampleIn, markExample, offerExamples } from "./examples-view.js";
import { EXAMPLES } from "./examples.js";
import type { Example } from "./examples.js";
import { acceptFiles } from "./files.js";
import { isLink, workIn } from "./link.js";
import { attempt, dismiss, tell } from "./notice.js";
import { showEarlierWork, showUnsaved } from "./saved-view.js";
import { restore, save, startEntry, startOtherWork } from "./saved.js";
import { withoutSecrets } from "./secrets/index.js";
import { profileOf, withSetting } from "./settings-text.js";
import { share } from "./share.js";
import { showVerdict } from "./verdict-view.js";
import { BOX_NAMES, byBox } from "./work.js";
import type { Work } from "./work.js";
import { Workspace } from "./workspace.js";

const TYPING_PAUSE_MS = 250;

const profile = find("profile", HTMLSelectElement);
let pendingRefresh: number | undefined;

const workspace = new Workspace(() => {
  dismiss();
  clearTimeout(pendingRefresh);
  pendingRefresh = setTimeout(acceptEdit, TYPING_PAUSE_MS);
});

const controls: Controls = {
  jump(box, line) {
    workspace.editors[box].select(line);
  },
  replace(work, announcement) {
    workspace.replace(work);
    tell(announcement, button("Undo", undo));
    acceptEdit();
  },
};

/** For a step that discards what is on the page, which then stays among the earlier work. */
function replaceWithOtherWork(work: Partial<Work>, announcement: string): void {
  acceptPendingEdit();
  startOtherWork();
  controls.replace(work, announcement);
}

function reopen(work: Work, title: string): void {
  replaceWithOtherWork(work, `${title} was opened.`);
}

/** `isOwn` work is what the next visit opens with. An example or a link that was only looked at must not replace it. */
function keep(isOwn: boolean): void {
  const redaction = withoutSecrets(workspace.work);
  showUnsaved(redaction, save(redaction.work, isOwn));
  showEarlierWork(redaction.work, reopen);
}

function refresh(isOwn: boolean): void {
  clearTimeout(pendingRefresh);
  pendingRefresh = undefined;
  const { work } = workspace;
  keep(isOwn);
  markExample(work);
  try {
    keepingFocus(() => {
      showVerdict(work, workspace.editors, controls);
    });
    profile.value = profileOf(work.settings);
  } catch (error) {
    find("summary", HTMLElement).textContent = `The check failed: ${String(error)}`;
  }
}

function acceptEdit(): void {
  // Otherwise a reload would put the link's work over the edit.
  if (isLink(location.hash)) history.replaceState(history.state, "", location.pathname + location.search);
  refresh(!exampleIn(workspace.work));
}

function acceptPendingEdit(): void {
  if (pendingRefresh !== undefined) acceptEdit();
}

function load(work: Work): void {
  workspace.reset(work);
  refresh(false);
}

function undo(): boolean {
  if (!workspace.undoReplacement()) return false;
  dismiss();
  acceptEdit();
  return true;
}

function pick({ title, work }: Example): void {
  acceptPendingEdit();
  dismiss();
  if (isLink(location.hash) || !exampleIn(workspace.work)) {
    startEntry();
    tell(`"${title}" replaced your work.`, button("Undo", undo));
  }
  workspace.replace(work);
  refresh(false);
  // On a narrow screen the verdict is below the editors.
  const verdict = find("verdict", HTMLElement);
  verdict.scrollTo(0, 0);
  if (verdict.getBoundingClientRect().top > innerHeight / 2) verdict.scrollIntoView();
}

function switchProfile(): void {
  const settings = withSetting(workspace.work.settings, [], "profile", profile.value === "strict" ? "strict" : undefined);
  if (settings !== undefined) controls.replace({ settings }, `The settings now use the ${profile.value} profile.`);
  else {
    tell("The profile is a key of the settings, and they cannot be read. Correct them first.");
    profile.value = "standard";
  }
}

async function followHistory(): Promise<void> {
  const [fragment, saved] = [location.hash, restore()];
  dismiss();
  load(saved ?? EXAMPLES[0].work);
  if (isLink(fragment)) load(await workIn(fragment));
}

function onUndoKey(event: KeyboardEvent): void {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
  if (!isUndo || !undo()) return;
  event.preventDefault();
  event.stopPropagation();
}

async function start(): Promise<void> {
  await loadEngine();
  offerExamples(pick);
  acceptFiles((box, text, names) => {
    replaceWithOtherWork({ [box]: text }, `${BOX_NAMES[box]} now holds ${names}.`);
  });
  profile.addEventListener("change", switchProfile);
  find("share", HTMLElement).addEventListener("click", () => {
    acceptPendingEdit();
    void attempt(() => share(workspace.work));
  });
  find("clear", HTMLElement).addEventListener("click", () => {
    replaceWithOtherWork(byBox(() => ""), "Every box was cleared.");
  });
  document.addEventListener("keydown", onUndoKey, { capture: true });
  addEventListener("beforeunload", acceptPendingEdit);
  addEventListener("pagehide", acceptPendingEdit);
  document.addEventListener("visibilitychange", acceptPendingEdit);
  addEventListener("popstate", () => {
    if (pendingRefresh !== undefined) keep(true);
    void attempt(followHistory);
  });
  await attempt(followHistory);
}

start().catch((error: unknown) => {
  find("summary", HTMLElement).textContent = `The engine did not load: ${String(error)}`;
});
