// Remembers whether a text came with Windows line ends, which CodeMirror itself forgets. Undo restores that too.

import { invertedEffects } from "@codemirror/commands";
import { StateEffect, StateField } from "@codemirror/state";
import type { EditorState, Extension } from "@codemirror/state";

const setLineEnd = StateEffect.define<string>();

const lineEnd = StateField.define<string>({
  create: () => "\n",
  update: (value, { effects }) => effects.reduce((last, effect) => (effect.is(setLineEnd) ? effect.value : last), value),
});

const undoable = invertedEffects.of(({ effects, startState }) =>
  effects.some((effect) => effect.is(setLineEnd)) ? [setLineEnd.of(startState.field(lineEnd))] : [],
);

/** In a text that has both, the more common. */
function lineEndOf(text: string): string {
  const occurrences = (end: string): number => text.split(end).length - 1;
  return occurrences("\r\n") * 2 > occurrences("\n") ? "\r\n" : "\n";
}

export function startWithLineEndsOf(text: string): Extension {
  return [lineEnd.init(() => lineEndOf(text)), undoable];
}

export function adoptLineEndsOf(text: string): StateEffect<string> {
  return setLineEnd.of(lineEndOf(text));
}

export function textWithLineEnds(state: EditorState): string {
  return state.doc.sliceString(0, state.doc.length, state.field(lineEnd));
}
