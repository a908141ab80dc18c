import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { check, fix, initSync, inspect, rules } from "../../../dist/npm/replica_guard_web.js";

initSync({ module: readFileSync(new URL("../../../dist/npm/replica_guard_web_bg.wasm", import.meta.url)) });

const LONE = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec:\n  replicas: 1\n";

test("check returns plain findings", () => {
  assert.deepEqual(check(LONE).findings, []);
  const [{ message, ...finding }] = check(LONE, { settings: "bounds: [{min: 2}]", namespace: "shop" }).findings;
  assert.match(message, /Raise it to 2/);
  assert.deepEqual(finding, {
    rule: "replica-bounds",
    action: "deny",
    harm: "breaks",
    confidence: "certain",
    file: "manifests",
    line: 5,
    kind: "Deployment",
    namespace: "shop",
    name: "web",
    path: "spec.replicas",
  });
});

test("fix returns the text and the report", () => {
  const { text, summary } = fix(LONE, { settings: "{bounds: [{min: 2}], rules: {replica-bounds: fix}}" });
  assert.deepEqual([text, summary.repaired], [LONE.replace(": 1", ": 2"), 1]);
});

test("unusable input throws, and the engine goes on working", () => {
  assert.throws(() => check(LONE.replace(": 1", ": one")), (error) => error.problems[0].line === 5);
  assert.throws(() => check("- ".repeat(10_000)), (error) => error.problems.length === 1);
  assert.throws(() => check(LONE, { setings: "" }), /unknown field `setings`/);
  assert.equal(check(LONE).summary.manifests, 1);
});

test("an against of nothing but comments is not used", () => {
  const uses = (against) => inspect(LONE, { against }).usesAgainst;
  assert.deepEqual(["", "# later\n---\n", "{apiVersion: v1, kind: List, items: []}", LONE].map(uses), [false, false, true, true]);
});

test("inspect says how each object was judged, and rules explains each finding", () => {
  const { objects, findings } = inspect(LONE, { settings: "bounds: [{min: 2}]", against: LONE.replace(": 1", ": 2") });
  assert.deepEqual(objects.map(({ name, judgedAs }) => [name, judgedAs]), [["web", "update"]]);
  assert.ok(rules().find(({ id }) => id === findings[0].rule).repair);
});
