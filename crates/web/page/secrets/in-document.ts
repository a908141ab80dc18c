// Finds the secret values in a document that parses.

import { isAlias, isMap, isNode, isScalar, isSeq, visit } from "yaml";
import type { Document, Pair, Scalar, YAMLMap } from "yaml";

import { DATA_KEY, INSTALLER_KEY, LAST_APPLIED, mayHoldSecrets, OBJECT_KEY, shifted } from "./cut.js";
import type { Cut } from "./cut.js";

const MERGE_KEY = "<<";

/** Without stray punctuation at its ends: `data::` parses, and what it holds is no less secret. */
function wordIn(node: unknown): string {
  const text = isScalar(node) ? String(node.value) : "";
  return /^\W*(\w+)\W*$/.exec(text)?.[1] ?? text;
}

function keyOf({ key }: Pair): string {
  return wordIn(key);
}

/** Two objects with no `---` between them are one map, in which the second starts where a key repeats. */
function objectsAmong(pairs: Pair[]): Pair[][] {
  const [objects, seen] = [[] as Pair[][], new Set<string>()];
  for (const pair of pairs) {
    if (seen.has(keyOf(pair))) seen.clear();
    if (seen.size === 0) objects.push([]);
    seen.add(keyOf(pair));
    objects.at(-1)?.push(pair);
  }
  return objects;
}

class Search {
  readonly cuts: Cut[] = [];
  readonly #document: Document;
  readonly #text: string;

  constructor(document: Document, text: string) {
    this.#document = document;
    this.#text = text;
  }

  /** Any map can be a Secret: Lists, Templates and Helm values all hold whole objects. */
  inMap(map: YAMLMap): void {
    const pairs = this.#pairsOf(map);
    const kinds = objectsAmong(pairs).map((object) => ({ object, kind: this.#coreKindOf(object) }));
    if (kinds.some(({ kind }) => kind === "Secret")) {
      for (const { object, kind } of kinds) if (kind !== "ConfigMap") this.#inSecret(object, kind === "Secret");
    }
    if (kinds.some(({ kind }) => kind === "SecretList")) {
      const items = this.#valuesAt(pairs, "items").flatMap((list) => (isSeq(list) ? list.items : []));
      for (const item of items) this.#inSecret(this.#pairsOf(item), true);
    }
    const has = (key: string): boolean => this.#valuesAt(pairs, key).some(isScalar);
    if (map === this.#document.contents && has("apiVersion") && has("baseDomain") && !has("kind")) this.#inInstallConfig(map);
  }

  /** Text that is itself a manifest, as in a patch or a ConfigMap. Only a block keeps its characters in their places. */
  inScalar(scalar: Scalar, searchText: (text: string) => Cut[]): void {
    const value = String(scalar.value);
    if (!scalar.range || !value.includes(":") || !mayHoldSecrets(value)) return;
    const [from, to] = scalar.range;
    if (scalar.type === "BLOCK_LITERAL" || scalar.type === "BLOCK_FOLDED") {
      const body = this.#text.indexOf("\n", from) + 1;
      for (const cut of shifted(searchText(this.#text.slice(body, to)), body)) this.cuts.push(cut);
    } else if (scalar.type !== "PLAIN" && searchText(value).length > 0) this.cuts.push({ from, to });
  }

  /** `isWhollySecret` is false for pairs that only share a map with a Secret, where a `---` is missing or a key repeats. */
  #inSecret(pairs: Pair[], isWhollySecret: boolean): void {
    // A mere reference, such as `{kind: Secret, name: tls}`, has no data that could stray.
    const mayHaveStrayData = isWhollySecret && pairs.some((pair) => DATA_KEY.test(keyOf(pair)));
    for (const pair of pairs) {
      const value = this.#resolved(pair.value);
      if (DATA_KEY.test(keyOf(pair))) for (const entry of isMap(value) ? this.#pairsOf(value) : [pair]) this.#cutValue(entry);
      else if (mayHaveStrayData && !OBJECT_KEY.test(keyOf(pair)) && isScalar(value)) this.#cutValue(pair);
    }
    const within = (above: Pair[], key: string): Pair[] => this.#valuesAt(above, key).flatMap((map) => this.#pairsOf(map));
    const metadata = within(pairs, "metadata");
    // Indented one step too far, the data lands in the metadata.
    const misplaced = [...within(metadata, "data"), ...within(metadata, "stringData")];
    const copies = within(metadata, "annotations").filter((annotation) => keyOf(annotation) === LAST_APPLIED);
    if (isWhollySecret) for (const pair of [...misplaced, ...copies]) this.#cutValue(pair);
  }

  #inInstallConfig(config: YAMLMap): void {
    visit(config, {
      Pair: (_, pair) => {
        if (INSTALLER_KEY.test(keyOf(pair))) this.#cutValue(pair);
      },
    });
  }

  #cutValue(pair: Pair): void {
    const value = this.#resolved(pair.value);
    if (!isNode(value) || !value.range) return;
    const [start, end] = value.range;
    // A password that starts with ! or & is read as a tag or an anchor on nothing.
    const keyEnd = start === end && (value.tag ?? value.anchor) && isNode(pair.key) ? pair.key.range?.[1] : undefined;
    const from = keyEnd === undefined ? start : keyEnd + this.#text.slice(keyEnd, end).search(/[!&]/);
    if (keyEnd === undefined && isScalar(value) && value.value === "") return;
    this.cuts.push({ from, to: from + this.#text.slice(from, end).trimEnd().length });
  }

  /** Empty for a kind of another API group, whatever its name. */
  #coreKindOf(object: Pair[]): string {
    const textAt = (key: string): string => wordIn(this.#valuesAt(object, key)[0]);
    return /\..*\//.test(textAt("apiVersion")) ? "" : textAt("kind");
  }

  #valuesAt(pairs: Pair[], key: string): unknown[] {
    return pairs.filter((pair) => keyOf(pair) === key).map(({ value }) => this.#resolved(value));
  }

  /** With those that merge keys bring in. `merged` ends a map that merges itself. */
  #pairsOf(node: unknown, merged = new Set<unknown>()): Pair[] {
    const map = this.#resolved(node);
    if (!isMap(map) || merged.has(map)) return [];
    merged.add(map);
    return map.items.flatMap((pair) => {
      if (keyOf(pair) !== MERGE_KEY) return [pair];
      return (isSeq(pair.value) ? pair.value.items : [pair.value]).flatMap((source) => this.#pairsOf(source, merged));
    });
  }

  #resolved(node: unknown): unknown {
    return isAlias(node) ? (node.resolve(this.#document) ?? node) : node;
  }
}

/** `searchText` finds the secrets in a manifest that is nested as text. */
export function cutsInDocument(document: Document, text: string, searchText: (text: string) => Cut[]): Cut[] {
  const search = new Search(document, text);
  visit(document, {
    Map(_, map) {
      search.inMap(map);
    },
    Scalar(_, scalar) {
      search.inScalar(scalar, searchText);
    },
  });
  return search.cuts;
}
