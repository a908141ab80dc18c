// How each object was judged, and which other input the verdict rests on.

import { card } from "./cards.js";
import type { Controls } from "./cards.js";
import { button, count, element, fillList, find } from "./dom.js";
import type { Inspected, Inspection } from "./engine.js";
import { BOX_NAMES } from "./work.js";
import type { Box, Work } from "./work.js";

const MOST_NAMED = 3;

function howJudged({ judgedAs }: Inspected, hasStored: boolean): string {
  if (judgedAs === null) return "not judged, though other objects' rules may read it";
  if (judgedAs === "update") return "judged as an update of the stored one";
  return hasStored ? "judged as a create, as nothing in Stored now matches it" : "judged as a create";
}

export function showObjects(objects: Inspected[], hasStored: boolean, { jump }: Controls): void {
  const row = (object: Inspected) => (): HTMLElement => {
    const name = `${object.kind} ${object.namespace ? `${object.namespace}/` : ""}${object.name}`;
    const toLine = (): void => {
      jump("manifests", object.line);
    };
    return element("li", "", button(name, toLine, "place"), ` ${howJudged(object, hasStored)}`);
  };
  fillList(find("objects", HTMLElement), objects.map(row));
  find("judged", HTMLElement).hidden = objects.length === 0;
}

/** For an object that missed its stored self by the namespace alone. */
export function unmatchedCard({ kind, namespace, name, line, storedIn }: Inspected, { jump }: Controls): HTMLElement {
  const text = `${kind} "${name}" was judged as a create in the namespace "${namespace}", but the stored one is in \
"${storedIn ?? ""}". If they are the same object, give both the same metadata.namespace.`;
  return card("warn", "Nothing stored matched", `${kind} ${name}, line ${String(line)}`, text, () => {
    jump("manifests", line);
  });
}

function namesOf(stored: string[]): string {
  if (stored.length === 0) return "an empty list, so every manifest is new";
  const unnamed = stored.length > MOST_NAMED ? ` and ${String(stored.length - MOST_NAMED)} more` : "";
  return stored.slice(0, MOST_NAMED).join(", ") + unnamed;
}

/** With no inspection there is no verdict, so nothing is in use. */
export function showOtherInput(work: Work, inspection: Inspection | undefined, { jump, replace }: Controls): void {
  const row = (box: Box, contents: string): HTMLElement => {
    const show = (): void => {
      jump(box, 1);
    };
    const clear = button("Clear", () => {
      replace({ [box]: "" }, `${BOX_NAMES[box]} was cleared.`);
    });
    clear.ariaLabel = `Clear ${BOX_NAMES[box]}`;
    return element("li", "", element("span", "", "Also in use: ", button(BOX_NAMES[box], show, "place"), ` (${contents})`), clear);
  };
  const settings = work.settings.trim();
  const rows = [
    ...(inspection && settings ? [row("settings", count(settings.split("\n").length, "line"))] : []),
    ...(inspection?.usesAgainst ? [row("against", namesOf(inspection.stored))] : []),
  ];
  find("in-use", HTMLElement).replaceChildren(...rows);
}
