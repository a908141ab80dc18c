// In each text, «this» marks what must be left out. Every other character must stay.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";

const entry = fileURLToPath(new URL("../page/secrets/index.ts", import.meta.url));
const [bundle] = buildSync({ entryPoints: [entry], bundle: true, format: "esm", write: false }).outputFiles;
const { LEFT_OUT, withoutSecrets } = await import(`data:text/javascript;base64,${Buffer.from(bundle.contents).toString("base64")}`);

const redact = (manifests) => withoutSecrets({ manifests, settings: "", against: "" });
const indented = (text, by) => text.replace(/^(?=.)/gm, by);
const item = (text) => `- ${indented(text, "  ").trimStart()}`;

const HEAD = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: key\n";
const SECRET = `${HEAD}stringData:\n  password: «hunter2»\ntype: Opaque\n`;
const SORTED = "apiVersion: v1\ndata:\n  password: «aHVudGVyMg==»\nkind: Secret\nmetadata:\n  name: key\n";
const JSON_SECRET = '{"apiVersion":"v1","kind":"Secret","metadata":{"name":"key"},"data":{"a":«"eA=="»}}';
const CONFIG = "apiVersion: v1\ndata:\n  password: public\nkind: ConfigMap\nmetadata:\n  name: config\n";
const WEB = "# The password comes from a Secret\napiVersion: apps/v1\nkind: Deployment\nmetadata:   {name: 'web'}\nspec:\n  replicas: 02\n";
const INSTALL = "apiVersion: v1\nbaseDomain: example.com\nplatform:\n  vsphere:\n    password: «hunter2»\npullSecret: «'{\"auths\": {}}'»\nsshKey: public\n";
const LIST = `apiVersion: v1\nitems:\n${item(CONFIG)}${item(SORTED)}${item(CONFIG)}${item(SECRET)}${item(WEB.replace(/#.*\n/, ""))}kind: List\n`;
const APPLIED = "  annotations:\n    kubectl.kubernetes.io/last-applied-configuration: ";
const SLIP = "oops: [\n";

const READABLE = {
  "a Secret between other documents": `${WEB}--- # key\n${SECRET}---\n${CONFIG}`,
  "comments, quotes and spacing": `${HEAD.replace("Secret", '"Secret"')}data:   # keys\n  a:   «'x'»   # first\n\n  empty: ""\n  none:\n`,
  "values of several lines": `${HEAD}stringData:\n  key: «|\n    BEGIN\n    # a: b\n    END»\n  other: «one\n    two»\ntype: Opaque\n`,
  "values that YAML reads as something else": `${HEAD}stringData:\n  a: «{hunter2}»\n  b: «*hunter2»\n  c: «!hunter2»\n  d: «&hunter3»\n`,
  "a List": LIST,
  "a SecretList, whose items name no kind": "apiVersion: v1\nkind: SecretList\nitems:\n- metadata: {name: key}\n  data: {a: «eA==»}\n",
  "JSON objects in a row": `${JSON_SECRET}\n{"apiVersion":"v1","kind":"ConfigMap","data":{"a":"b"}}\n${JSON_SECRET}\n`,
  "an AdmissionReview": `{"kind":"AdmissionReview","request":{"kind":{"kind":"Secret","version":"v1"},"object":${JSON_SECRET}}}`,
  "the last-applied annotation": `${HEAD}${APPLIED}«|\n      {"kind":"Secret","data":{"a":"eA=="}}»\n    team: shop\n`,
  "another kind's last-applied annotation": `${CONFIG}${APPLIED}|\n      {"kind":"ConfigMap","data":{"a":"Secret"}}\n`,
  "anchors and merge keys": "items:\n- &base {apiVersion: v1, kind: Secret}\n- &shared {a: «x»}\n- &one «y»\n- {<<: *base, data: {<<: *shared, b: *one}}\n",
  "a map that merges itself": "&self {kind: Secret, <<: *self, data: {a: «x»}}\n",
  "a missing ---": `${CONFIG}${SECRET}${WEB}`,
  "repeated data": `${SECRET}stringData:\n  other: «x»\n`,
  "data with too little indentation": `${HEAD}stringData:\npassword: «hunter2»\ntype: Opaque\n`,
  "data with too much indentation": `${HEAD}  stringData:\n    password: «hunter2»\n`,
  "a byte order mark": `\uFEFF${SECRET}`,
  "a Secret with no apiVersion": SECRET.replace("apiVersion: v1\n", ""),
  "a Secret in a patch": `patches:\n  - patch: |\n${indented(SECRET, "      ")}    target: {kind: Secret}\n`,
  "a Secret in a quoted string": `manifest: «${JSON.stringify(JSON_SECRET.replace(/[«»]/g, ""))}»\nother: "kind: Secret"\n`,
  "a Secret that is commented out": `${WEB}# ---\n${indented(SECRET, "# ")}  paused: true\n`,
  "an install config": INSTALL,
  "a CRD with baseDomain and password": "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec:\n  properties:\n    baseDomain: {type: string}\n    password: {type: string}\n",
  "Helm values with baseDomain": "baseDomain: example.com\npassword: fromSecret\n",
  "references to a Secret": "kind: Gateway\nspec:\n  refs:\n    - {kind: Secret, name: tls, namespace: shop}\n  data: {a: b}\n",
  "another group's Secret": "apiVersion: example.com/v1\nkind: Secret\ndata: {a: b}\n",
  "a Deployment with a slip, and a comment about a Secret": `${WEB} oops: 1\n`,
  "a ConfigMap with a slip, and a comment about a Secret": `# kind: Secret would be better\n${CONFIG}${SLIP}`,
  "a reference with a slip": "kind: Gateway\nspec:\n  data: {a: b}\n  refs:\n    - kind: Secret\n      name: tls\n   oops: 1\n",
  "a slip in the document before a Secret": `${WEB}${SLIP}---\n${SECRET}`,
  "nesting that is too deep to parse": `${"- ".repeat(20_000)}Secret\n`,
};

const BROKEN = {
  "a slip in the metadata": `${WEB}---\n${SECRET.replace("  name: key", "  name: key\n   team: shop")}---\n${CONFIG}`,
  "a slip in a List": LIST.replace("replicas: 02", "replicas: 'two"),
  "an indented kind": SECRET.replace("kind", " kind"),
  "a kind with no colon": SORTED.replace("kind:", "kind"),
  "data with no colon": SECRET.replace("stringData:", "stringData"),
  "indented data": SECRET.replace("stringData", " stringData"),
  "an entry with no colon": `${HEAD}data:\n  a: «x»\n  «password hunter2»\n  b: «y»\ntype: Opaque\n`,
  "entries out of line": `${HEAD}data:\n    a: «x»\n  b: «y»\nc: «z»\ntype: Opaque\n`,
  "a tab": `${HEAD}data:\n\ta: «x»\n`,
  "an open quote": `${HEAD}data:\n  a: «"hunter2»\n  b: «y»\ntype: Opaque\n`,
  "a block": `${HEAD}stringData:\n  config: «|\n    hunter2: a\n    # hunter3\n    b»\ntype: Opaque\n bad: 1\n`,
  "data in braces": `${HEAD}data: «{a: x, b: y»\ntype: Opaque\n`,
  "the last-applied annotation": `${HEAD}${APPLIED}«|\n      {"data":{"a":"eA=="},"kind":"Secret"}»\n   team: shop\n`,
  "JSON that lacks a comma": '{\n  "apiVersion": "v1"\n  "kind": "Secret",\n  "data": {\n    "a": «"eA=="»,\n    "b": «"eQ=="»\n  },\n  "type": "Opaque"\n}\n',
  "JSON on one line, cut short": '{"kind":"List","items":[{"apiVersion":"v1","data":{"a":"b"},"kind":"ConfigMap"},{"apiVersion":"v1","data":«{"a":"}x"}»,"kind":"Secret"},{"apiVersion":"v1","kind":"ConfigMap","data":{"a":"b"}},{"kind":"Secret","data":«{"a":"eA»',
  "a Helm template": `{{- if .Values.on }}\n${SECRET}{{- end }}\n`,
  "an install config": INSTALL + SLIP,
};

for (const [texts, isBroken] of [[READABLE, false], [BROKEN, true]]) {
  for (const [name, text] of Object.entries(texts)) {
    test(`${isBroken ? "in a broken document" : "exactly the secrets are left out"}: ${name}`, () => {
      for (const marked of [text, text.replaceAll("\n", "\r\n")]) {
        const { work, count, slip } = redact(marked.replace(/[«»]/g, ""));
        assert.equal(work.manifests, marked.replace(/«[^»]*»/g, LEFT_OUT));
        assert.deepEqual([count, slip !== undefined], [marked.split("«").length - 1, isBroken]);
        assert.deepEqual(redact(work.manifests).work, work);
      }
    });
  }
}

test("a Secret that is indented with non-breaking spaces is left out too", () => {
  const pasted = SECRET.replaceAll("  ", "\u00a0\u00a0");
  assert.equal(redact(pasted.replace(/[«»]/g, "")).work.manifests, pasted.replace(/«.*»/, LEFT_OUT));
});

test("no stray or missing punctuation mark leaks a value, or touches the documents around it", () => {
  const [before, after] = [`${WEB}---\n`, `\n---\n${CONFIG}`];
  const leaks = [];
  for (const secret of [SECRET, SORTED, LIST].map((text) => text.replace(/«[^»]*»/g, "hunter2"))) {
    for (let at = 0; at < secret.length; at += 1) {
      // A word that is split, or runs into the next line, no longer says that the text is a Secret's.
      const isInWord = /\w/.test(secret[at]) && /\w/.test(secret[at - 1] ?? "");
      const slips = [...(/[^\w\n]/.test(secret[at]) ? [["", 1]] : []), ...(isInWord ? [] : [..." \t\"'[{:-"].map((typed) => [typed, 0]))];
      for (const [typed, erased] of slips) {
        const slipped = secret.slice(0, at) + typed + secret.slice(at + erased);
        const kept = redact(before + slipped + after).work.manifests;
        assert.ok(kept.startsWith(before) && kept.endsWith(after), kept);
        if (kept.includes("hunter2")) leaks.push(JSON.stringify(slipped.slice(Math.max(at - 20, 0), at + 20)));
      }
    }
  }
  assert.equal(leaks.join("\n"), "");
});
