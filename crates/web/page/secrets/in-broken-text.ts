// Finds the secret values in text that no parser can read, by its indentation. A value that may be a Secret's counts as one.

import { DATA_KEY, INSTALLER_KEY, LAST_APPLIED, OBJECT_KEY, SECRET_KIND } from "./cut.js";
import type { Cut } from "./cut.js";

interface Line {
  /** The columns of its first character, and of the first after any list dashes. */
  indent: number;
  column: number;
  /** Empty where the line has none. */
  key: string;
  /** What follows the key, or else the whole line. */
  value: string;
  cut: Cut;
}

/** A stray character in it counts as a space. */
const INDENT = /(\s*(?:["'[{:]\s+(?=\w))?)/;
const DASHES = /((?:-\s+)*)/;
/** The slip may be right beside one of these, so they are known without a colon, and amid stray punctuation. */
const TELLING_KEY = /[^\w\s]?(kind|data|stringData)(?:[^\w\s]?\s*:+\s*|\s+|$)/;
const OTHER_KEY = /["']?([\w./-]+)["']?\s*:\s*/;
const LINE = new RegExp(`^${INDENT.source}${DASHES.source}(?:${TELLING_KEY.source}|${OTHER_KEY.source})?(.*)$`);
/** A map in braces, up to the end of its line if it is never closed. */
const DATA_IN_BRACES = /\b(?:data|stringData)\\*["']?\s*:?\s*(\{(?:"(?:\\.|[^"\\\n])*"(?=\s*[:,}])|'[^'\n]*'|[^}\n])*\}?)/g;
const KIND_ANYWHERE = /\bkind\\*["']?\s*:?\s*\\*["']?(\w+)/g;

/** Without blank lines and comments. */
function linesOf(text: string): Line[] {
  return [...text.matchAll(/^.+$/gm)].flatMap(({ 0: whole, index }) => {
    const [, spaces = "", dashes = "", tellingKey, otherKey, rest = ""] = LINE.exec(whole) ?? [];
    if (/^\s*(#|$)/.test(whole)) return [];
    const from = index + whole.length - rest.length;
    // The comma belongs to the JSON around the value.
    const value = rest.trimEnd().replace(/(?<="),$/, "");
    const [indent, column] = [spaces.length, spaces.length + dashes.length];
    return [{ indent, column, key: tellingKey ?? otherKey ?? "", value, cut: { from, to: from + value.length } }];
  });
}

function kindOn({ key, value }: Line): string | undefined {
  return key === "kind" ? /\w+/.exec(value)?.[0] : undefined;
}

/** The nearest kind above a line and the nearest below it, in the map at `column` that holds the line. */
function kindsBeside(lines: Line[], index: number, column: number): string[] {
  const kindAt = (line: Line | undefined): string | undefined => (line?.column === column ? kindOn(line) : undefined);
  const isInside = (line: Line | undefined): boolean => line !== undefined && line.indent >= column;
  let [above, below] = [index, index + 1];
  while (isInside(lines[above]) && !kindAt(lines[above])) above -= 1;
  while (isInside(lines[below]) && !kindAt(lines[below])) below += 1;
  const kinds = [kindAt(lines[above]), isInside(lines[below]) ? kindAt(lines[below]) : undefined];
  return kinds.filter((kind) => kind !== undefined).filter((kind) => kind !== "List");
}

/** The innermost object that names its kind decides. If none does, the slip may be on the very line that says Secret. */
function isInSecret(lines: Line[], index: number): boolean {
  for (let column = lines[index]?.column ?? 0; column >= 0; column -= 1) {
    const kinds = kindsBeside(lines, index, column);
    if (kinds.length > 0) return kinds.some((kind) => SECRET_KIND.test(kind));
  }
  return lines.some((line) => SECRET_KIND.test(kindOn(line) ?? ""));
}

/** The lines after the one at `index`, for as long as they belong. */
function following(lines: Line[], index: number, belongs: (line: Line) => boolean): Line[] {
  let end = index + 1;
  for (let line = lines[end]; line && belongs(line); line = lines[end]) end += 1;
  return lines.slice(index + 1, end);
}

/** A value, with the deeper lines that go on with it. */
function wholeValue(lines: Line[], index: number, line: Line): Cut {
  const rest = following(lines, index, ({ indent }) => indent > line.column);
  return { from: line.value === "" ? (rest[0] ?? line).cut.from : line.cut.from, to: (rest.at(-1) ?? line).cut.to };
}

/** An entry may have lost its indentation, so the data runs on to the object's next field, or to the next object. */
function dataEntries(lines: Line[], index: number, data: Line): Cut[] {
  const isEntry = ({ indent, column, key }: Line): boolean =>
    column > data.column || (indent === column && key !== "" && !OBJECT_KEY.test(key) && !DATA_KEY.test(key));
  const entries = following(lines, index, isEntry);
  // Inside a block, what looks like a key can be secret too.
  const cutOf = (line: Line, position: number): Cut => (/^[|>]/.test(line.value) ? wholeValue(entries, position, line) : line.cut);
  const onItsOwnLine = /^(\{$|#)/.test(data.value) ? [] : [data.cut];
  return [...onItsOwnLine, ...entries.map(cutOf)];
}

function isInstallConfig(lines: Line[]): boolean {
  const column = lines.find(({ key }) => key === "apiVersion")?.column;
  const hasKind = lines.some((line) => line.key === "kind" && line.column === column);
  return column !== undefined && !hasKind && lines.some(({ key }) => key === "baseDomain");
}

/** For objects that are written on one line, where indentation tells nothing. */
function dataInBraces(text: string): Cut[] {
  return [...text.matchAll(/^.*\bkind\b.*$/gm)].flatMap(({ 0: line, index: lineStart }) => {
    const kinds = [...line.matchAll(KIND_ANYWHERE)];
    return [...line.matchAll(DATA_IN_BRACES)].flatMap(({ 0: whole, 1: braces = "", index }) => {
      const [before, after] = [kinds.filter((kind) => kind.index < index).at(-1), kinds.find((kind) => kind.index > index)];
      // kubectl sorts the keys, which puts the data between the apiVersion and the kind.
      const isKindAfter = !before || /apiVersion\W+v1\W+$/.test(line.slice(Math.max(index - 30, 0), index));
      const isSecret = [isKindAfter ? after : before, before?.[1] === "SecretList" ? before : undefined].some((kind) =>
        SECRET_KIND.test(kind?.[1] ?? ""),
      );
      const to = lineStart + index + whole.length;
      return isSecret ? [{ from: to - braces.length, to }] : [];
    });
  });
}

export function cutsInBrokenText(text: string): Cut[] {
  const lines = linesOf(text);
  const isConfig = isInstallConfig(lines);
  const byLine = lines.flatMap((line, index) => {
    if (DATA_KEY.test(line.key) && isInSecret(lines, index)) return dataEntries(lines, index, line);
    const isSecret = line.key === LAST_APPLIED ? isInSecret(lines, index) : isConfig && INSTALLER_KEY.test(line.key);
    return isSecret ? [wholeValue(lines, index, line)] : [];
  });
  return [...byLine, ...dataInBraces(text)].filter(({ from, to }) => from < to);
}
