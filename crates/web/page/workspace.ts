// The three editors, with an undo for the steps that fill several at once.

import { settingsCompletion } from "./completion.js";
import { find } from "./dom.js";
import { Editor } from "./editor.js";
import { BOX_NAMES, BOXES, byBox } from "./work.js";
import type { Box, Work } from "./work.js";

const HINTS = {
  manifests: "Paste YAML or JSON, or drop files here",
  settings: "Empty means the defaults. Ctrl+Space lists the keys",
  against: "Paste the output of kubectl get -o yaml",
};

interface Replacement {
  changed: Box[];
  depthsAfter: Record<Box, number>;
}

export class Workspace {
  readonly editors: Record<Box, Editor>;
  readonly #replacements: Replacement[] = [];
  #isReplacing = false;

  /** `edited` is called when the user changes one box. */
  constructor(edited: () => void) {
    const changed = (): void => {
      if (!this.#isReplacing) edited();
    };
    this.editors = byBox((box) => {
      const more = box === "settings" ? settingsCompletion : [];
      return new Editor(find(box, HTMLElement), BOX_NAMES[box], HINTS[box], changed, more);
    });
  }

  get work(): Work {
    return byBox((box) => this.editors[box].text);
  }

  /** For work that is loaded. Undoing the load would empty the boxes, and that would be saved. */
  reset(work: Work): void {
    this.#replacements.length = 0;
    this.#change(BOXES, (editor, box) => {
      editor.reset(work[box]);
    });
  }

  replace(work: Partial<Work>): void {
    const changed = BOXES.filter((box) => work[box] !== undefined && work[box] !== this.editors[box].text);
    this.#change(changed, (editor, box) => {
      editor.replace(work[box] ?? "");
    });
    if (changed.length > 0) this.#replacements.push({ changed, depthsAfter: byBox((box) => this.editors[box].undoDepth) });
  }

  /** Takes back the last replacement, unless something was typed since. */
  undoReplacement(): boolean {
    const last = this.#replacements.at(-1);
    if (!last || BOXES.some((box) => this.editors[box].undoDepth !== last.depthsAfter[box])) return false;
    this.#replacements.pop();
    this.#change(last.changed, (editor) => {
      editor.undo();
    });
    return true;
  }

  #change(boxes: Box[], change: (editor: Editor, box: Box) => void): void {
    this.#isReplacing = true;
    for (const box of boxes) change(this.editors[box], box);
    this.#isReplacing = false;
  }
}
