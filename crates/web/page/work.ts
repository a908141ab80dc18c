// What the three boxes hold.

export const BOX_NAMES = { manifests: "Manifests", settings: "Settings", against: "Stored now" };
export type Box = keyof typeof BOX_NAMES;
export type Work = Record<Box, string>;
export const BOXES = Object.keys(BOX_NAMES) as Box[];

/** The most text that a link or a file may bring in. More would freeze the page at each pause in typing. */
export const MOST_BYTES = 2_000_000;

export function byBox<T>(make: (box: Box) => T): Record<Box, T> {
  return { manifests: make("manifests"), settings: make("settings"), against: make("against") };
}

export function isSameWork(one: Work, other: Work): boolean {
  return BOXES.every((box) => one[box] === other[box]);
}

export function isBlank(work: Work): boolean {
  return BOXES.every((box) => work[box].trim() === "");
}

/** Throws unless the JSON is some work. */
export function parseWork(json: string): Work {
  const parsed = JSON.parse(json) as Partial<Record<Box, unknown>>;
  return byBox((box) => {
    const text = parsed[box];
    if (typeof text !== "string") throw new TypeError(`${box} is not text`);
    return text;
  });
}
