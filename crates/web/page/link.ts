// A link that holds the work in its fragment, which a browser sends to no server.

import { Refusal } from "./notice.js";
import { MOST_BYTES, parseWork } from "./work.js";
import type { Work } from "./work.js";

const PREFIX = "#work=";
/** Browsers take longer ones, but chats and mail cut them short. */
const LONGEST_FRAGMENT = 64_000;

export function isLink(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

export async function fragmentFor(work: Work): Promise<string> {
  const json = new Blob([JSON.stringify(work)]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const fragment = PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (fragment.length > LONGEST_FRAGMENT || json.size > MOST_BYTES) {
    throw new Refusal("This work is too large for a link. Remove the objects that do not matter, or send the files.");
  }
  return fragment;
}

export async function workIn(fragment: string): Promise<Work> {
  let size = fragment.length > LONGEST_FRAGMENT ? Infinity : 0;
  // A short link can unpack to far more than the page can hold.
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MOST_BYTES) stream.error();
      else stream.enqueue(chunk);
    },
  });
  try {
    const base64 = fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const packed = new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
    return parseWork(await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).text());
  } catch {
    const cause = size > MOST_BYTES ? "holds more than this page can open" : "is damaged, perhaps cut short when it was copied";
    throw new Refusal(`This link ${cause}. Nothing was loaded from it.`);
  }
}
