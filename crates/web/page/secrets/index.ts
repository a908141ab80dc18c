// Takes secret values out of the work before it is saved or shared, and changes no other character.

import { parseDocument } from "yaml";

import { BOXES, byBox } from "../work.js";
import type { Box, Work } from "../work.js";
import { LEFT_OUT, mayHoldSecrets, shifted } from "./cut.js";
import type { Cut } from "./cut.js";
import { cutsInBrokenText } from "./in-broken-text.js";
import { cutsInDocument } from "./in-document.js";

export { LEFT_OUT };

export interface Redaction {
  work: Work;
  /** How many values were left out. */
  count: number;
  /** A YAML error in a document that holds some. There, where they end is a guess. */
  slip?: { box: Box; line: number };
}

interface Search {
  cuts: Cut[];
  slipOffset?: number;
}

/** At a marker, or where one JSON object follows another, as `jq` prints them. */
const DOCUMENT_START = /(?=^\uFEFF?---(?:\s|#|$))|(?=^\{)(?<=\}\s*\n)/m;
const COMMENT_LINES = /(?:^[ \t]*#.*\r?\n?)+/gm;

function inOneDocument(text: string): Search {
  if (!mayHoldSecrets(text)) return { cuts: [] };
  const document = parseDocument(text, { schema: "failsafe", uniqueKeys: false, prettyErrors: false });
  const [error] = document.errors;
  if (!error) return { cuts: cutsInDocument(document, text, (nested) => inDocuments(nested).cuts) };
  const cuts = cutsInBrokenText(text);
  return { cuts, slipOffset: cuts.length > 0 ? error.pos[0] : undefined };
}

function inDocuments(text: string): Search {
  const search: Search = { cuts: [] };
  let start = 0;
  for (const document of text.split(DOCUMENT_START)) {
    const { cuts, slipOffset } = inOneDocument(document);
    for (const cut of shifted(cuts, start)) search.cuts.push(cut);
    if (slipOffset !== undefined) search.slipOffset ??= start + slipOffset;
    start += document.length;
  }
  return search;
}

/** A Secret that is commented out is as secret as before. Spaces stand in for the marks, so that no offset moves. */
function inComments(text: string): Cut[] {
  return [...text.matchAll(COMMENT_LINES)].flatMap(({ 0: comments, index }) => {
    const uncommented = comments.replace(/^[ \t]*#+(?: ?---)?/gm, (mark) => " ".repeat(mark.length));
    return shifted(inDocuments(uncommented).cuts, index);
  });
}

function redactText(text: string): { text: string; count: number; slipLine?: number } {
  // Text from a web page may be indented with non-breaking spaces.
  const spaced = text.replace(/^[^\S\r\n\uFEFF]+/gm, (indentation) => indentation.replace(/[^\t]/g, " "));
  const { cuts, slipOffset } = inDocuments(spaced);
  let [kept, copied, count] = ["", 0, 0];
  for (const { from, to } of [...cuts, ...inComments(spaced)].sort((one, other) => one.from - other.from || other.to - one.to)) {
    if (from >= copied && from < to && text.slice(from, to) !== LEFT_OUT) {
      kept += text.slice(copied, from) + LEFT_OUT;
      count += 1;
      copied = to;
    } else if (from < copied) copied = Math.max(copied, to);
  }
  const slipLine = slipOffset === undefined ? undefined : text.slice(0, slipOffset).split("\n").length;
  return { text: kept + text.slice(copied), count, slipLine };
}

export function withoutSecrets(work: Work): Redaction {
  const boxes = byBox((box) => redactText(work[box]));
  const [slip] = BOXES.flatMap((box) => {
    const line = boxes[box].slipLine;
    return line === undefined ? [] : [{ box, line }];
  });
  return { work: byBox((box) => boxes[box].text), count: BOXES.reduce((sum, box) => sum + boxes[box].count, 0), slip };
}
