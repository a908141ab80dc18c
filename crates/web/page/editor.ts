// One box of YAML. Tab is not bound, so a keyboard leaves it as it leaves any field.

import { defaultKeymap, history, historyKeymap, isolateHistory, undo, undoDepth } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import type { Diagnostic } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import type { Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

import { adoptLineEndsOf, startWithLineEndsOf, textWithLineEnds } from "./line-ends.js";

export interface Mark {
  line: number;
  severity: Diagnostic["severity"];
  message: string;
}

/** The workspace tells steps apart by their depth, which would shift if old ones were dropped. */
const UNDO_DEPTH = 100_000;

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;

  constructor(parent: HTMLElement, label: string, hint: string, changed: () => void, more: Extension) {
    this.#extensions = [
      more,
      lintGutter(),
      lineNumbers(),
      history({ minDepth: UNDO_DEPTH }),
      yaml(),
      syntaxHighlighting(classHighlighter),
      placeholder(hint),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) changed();
      }),
    ];
    this.#view = new EditorView({ parent });
    this.reset("");
  }

  get text(): string {
    return textWithLineEnds(this.#view.state);
  }

  get undoDepth(): number {
    return undoDepth(this.#view.state);
  }

  /** Starts anew with this text, and with nothing to undo. */
  reset(text: string): void {
    this.#view.setState(EditorState.create({ doc: text, extensions: [this.#extensions, startWithLineEndsOf(text)] }));
  }

  replace(text: string): void {
    const changes = { from: 0, to: this.#view.state.doc.length, insert: text };
    this.#view.dispatch({ changes, selection: { anchor: 0 }, effects: adoptLineEndsOf(text), annotations: isolateHistory.of("full") });
    this.#view.scrollDOM.scrollTo(0, 0);
  }

  undo(): void {
    undo(this.#view);
  }

  mark(marks: Mark[]): void {
    const diagnostics = marks.map(({ line, severity, message }) => ({ ...this.#extent(line), severity, message }));
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  select(line: number): void {
    const { from, to } = this.#extent(line);
    // CodeMirror measures nothing while it is off the screen, so it cannot scroll itself into view.
    this.#view.dom.scrollIntoView({ block: "nearest" });
    this.#view.dispatch({
      selection: { anchor: from, head: to },
      effects: EditorView.scrollIntoView(from, { y: "nearest", yMargin: 100 }),
    });
    this.#view.focus();
  }

  /** A line without its indentation. */
  #extent(number: number): { from: number; to: number } {
    const { doc } = this.#view.state;
    const { to, text } = doc.line(Math.min(Math.max(number, 1), doc.lines));
    return { from: to - text.trimStart().length, to };
  }
}
