import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { box, deployment, fill, onPage, paste, press, says, selection, textIn, titles } from "./browser.js";

onPage("each example shows its incident, and says what that is", async (page) => {
  const [shown, sentences] = [{}, new Set()];
  for (const button of await page.locator("#examples button").all()) {
    await button.click();
    shown[await button.textContent()] = (await titles(page))[0];
    sentences.add(await page.locator("#shows").textContent());
  }
  assert.deepEqual(shown, {
    "Lone operator": "Repaired: election-redundant",
    "Two without a lease": "Denied: election-missing",
    "Even control planes": "Denied: quorum-even",
    "3 to 1 by accident": "Denied: scale-down-unacknowledged",
    "Canary woken at 1": "Denied: autoscaler-floor",
    "Budget blocks drains": "Warning: budget-blocks-eviction",
    "Stale CRD": "Denied: crd-rollback",
    "Skipped validation": "Denied: replica-bounds",
    "Five pods, three members": "Denied: members-mismatch",
    "Rollout on one disk": "Warning: volume-surge",
    "No room to roll out": "Warning: rollout-no-room",
    "Autoscaler with no metric": "Warning: autoscaler-no-request",
    "Webhook scaled to 0": "Denied: webhook-unserved",
    "PostgreSQL short of standbys": "Denied: members-too-few",
    "A plain pass": undefined,
  });
  assert.ok(sentences.size === 15 && !sentences.has(""));
});

onPage("the whole repaired text can be copied, downloaded and applied", async (page) => {
  const added = await page.locator("#diff .added").allTextContents();
  assert.deepEqual(added, ["+  strategy: {type: Recreate}", "+            - --leader-elect=false"]);
  await press(page, "Copy");
  await says(page, "#notice", "were copied");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(copied, /^apiVersion: [^]*--leader-elect=false/m);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  assert.equal(readFileSync(await download.path(), "utf8"), copied);
  await press(page, "Apply");
  assert.deepEqual([await textIn(page, "Manifests"), await titles(page)], [copied, []]);
});

onPage("a pass says so, and only a pass", async (page) => {
  await press(page, "A plain pass");
  await says(page, "#summary", "Passed: the policy would admit 2 manifests");
  for (const [text, headline] of [
    [`${deployment("web", 2)}  replicas: 3\n`, "1 note to read"],
    [`${deployment("web", 2)}---\nreplicas: 3\n`, "1 document with no apiVersion or kind passed over"],
    ["{apiVersion: v1, kind: Service, metadata: {name: web}}", "no rule judges such objects"],
  ]) {
    await fill(page, { Manifests: text });
    await says(page, "#summary", headline);
    assert.doesNotMatch(await page.locator("#summary").textContent(), /Passed/);
  }
});

onPage("text that would be misread gets no verdict", async (page) => {
  const web = deployment("web", 2);
  for (const [texts, cause] of [
    [{ Manifests: web.replaceAll("  ", "\u00a0\u00a0") }, "non-breaking space"],
    [{ Manifests: web, Settings: "bounds: [{min: 3}]\nbounds: []\n" }, "bounds is written more than once"],
    [{ Manifests: web, "Stored now": "NAME   READY\nweb    3/3\n" }, "it holds no Kubernetes object"],
  ]) {
    await fill(page, texts);
    await says(page, "#findings", cause);
    assert.deepEqual([await page.locator("#summary").textContent(), await page.locator("#in-use li").count()], ["Nothing was checked", 0]);
  }
});

onPage("comments in Stored now are not in use, and an empty List is", async (page) => {
  await fill(page, { "Stored now": "# later\n---\n", Manifests: deployment("web", 2) });
  await says(page, "#summary", "Passed");
  assert.equal(await page.locator("#in-use li").count(), 0);
  await paste(page, "Stored now", "{apiVersion: v1, kind: List, items: []}");
  await says(page, "#in-use", "an empty list");
});

onPage("a file keeps its line ends through an edit, an undo, a reload and a download", async (page) => {
  const downloaded = async () => {
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
    return readFileSync(await download.path(), "utf8");
  };
  const [lone, repaired] = [await textIn(page, "Manifests"), await downloaded()];
  assert.doesNotMatch(repaired, /\r/);
  const buffer = Buffer.from(lone.replaceAll("\n", "\r\n"));
  await page.locator("#manifests-file").setInputFiles({ name: "a.yaml", mimeType: "text/plain", buffer });
  await says(page, "#notice", "a.yaml");
  await press(page, "Clear all");
  await press(page, "Undo");
  await box(page, "Manifests").press("Control+End");
  await page.keyboard.type("# one\n");
  await page.reload();
  assert.equal(await downloaded(), `${repaired}# one\n`.replaceAll("\n", "\r\n"));
});

onPage("with no clipboard, Copy and Share select the text instead", async (page) => {
  await page.evaluate(() => Object.defineProperty(globalThis.navigator, "clipboard", { value: undefined }));
  const selected = () => page.locator(":focus").evaluate((field) => field.value.slice(field.selectionStart, field.selectionEnd));
  await press(page, "Copy");
  await says(page, "#notice", "Copy the selected text");
  assert.match(await selected(), /^apiVersion: [^]*--leader-elect=false\n$/);
  await press(page, "Share a link");
  await says(page, "#notice", "Copy this link");
  assert.match(await selected(), /^#work=/);
});

onPage("a button that goes away hands the focus to the verdict", async (page) => {
  const assertHandedOver = async (name) => {
    await page.getByRole("button", { name, exact: true }).press("Enter");
    assert.equal(await page.evaluate(() => globalThis.document.activeElement.id), "summary", name);
  };
  for (const name of ["Apply", "Undo"]) await assertHandedOver(name);
  await press(page, "Canary woken at 1");
  for (const name of ["Use that setting", "Dismiss", "Clear Stored now"]) await assertHandedOver(name);
});

onPage("a finding is marked on its line, jumps there, and opens its rule", async (page) => {
  assert.equal(await page.locator("#manifests .cm-lintRange").allTextContents().then((parts) => parts.join("")), "- --leader-elect");
  await page.locator("#findings .place").click();
  assert.equal(await selection(page), "- --leader-elect");
  await page.getByText("About election-redundant").click();
  await says(page, "#findings details", "It finds");
});

onPage("dragging over a finding selects its text", async (page) => {
  await press(page, "3 to 1 by accident");
  const { x, y, width, height } = await page.locator("#findings .message").first().boundingBox();
  await page.clock.install();
  await page.mouse.move(x + 1, y + 5);
  await page.mouse.down();
  await page.mouse.move(x + width - 1, y + height - 5, { steps: 5 });
  await page.mouse.up();
  await page.clock.runFor(1000);
  assert.match(await selection(page), /acknowledge-scale-down/);
});

onPage("a finding says whether a setting would repair it", async (page) => {
  await press(page, "Stale CRD");
  await says(page, "#findings", "No setting repairs this");
  await press(page, "Canary woken at 1");
  await press(page, "Use that setting");
  assert.deepEqual(await titles(page), ["Warning: autoscaler-fight", "Repaired: autoscaler-floor"]);
});

onPage("a denial comes before 105 warnings", async (page) => {
  const warned = Array.from({ length: 105 }, (_, index) => deployment(`lone-${index}`, 1, "--leader-elect"));
  await fill(page, { Manifests: [...warned, deployment("pair", 2, "--leader-elect=false")].join("---\n") });
  await says(page, "#summary", "106 manifests: 1 denial, 105 warnings");
  assert.equal((await titles(page))[0], "Denied: election-missing");
  await page.locator("#findings").getByRole("button", { name: /more/ }).click();
  assert.equal((await titles(page)).length, 106);
});

onPage("each object says how it was judged, and one that misses its stored self says so", async (page) => {
  const plane = (metadata, count) =>
    `apiVersion: controlplane.cluster.x-k8s.io/v1beta1\nkind: KubeadmControlPlane\nmetadata: {${metadata}}\nspec: {replicas: ${count}}\n`;
  await fill(page, {
    Manifests: [plane("name: main", 1), deployment("web", 3), "apiVersion: v1\nkind: Service\nmetadata: {name: web}\n"].join("---\n"),
    "Stored now": [plane("name: main, namespace: clusters", 3), deployment("web", 2)].join("---\n"),
  });
  await says(page, "#findings", 'the stored one is in "clusters"');
  const judged = await page.locator("#objects li").allTextContents();
  assert.deepEqual(judged.map((text) => /as a create|as an update|not judged/.exec(text)[0]), ["as a create", "as an update", "not judged"]);
});

onPage("other input that is in use is named, and can be cleared", async (page) => {
  await press(page, "Canary woken at 1");
  await paste(page, "Manifests", deployment("mine", 1));
  await says(page, "#objects", "mine");
  await says(page, "#in-use", "HorizontalPodAutoscaler");
  await press(page, "Clear Stored now");
  assert.equal(await page.locator("#in-use li").count(), 0);
});

onPage("the profile switch writes the settings, and follows them", async (page) => {
  const members = "replicas: 4, template: {spec: {containers: [{name: etcd, image: etcd}]}}";
  await fill(page, { Manifests: `{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: etcd}, spec: {${members}}}` });
  await says(page, "#findings", "Warning: quorum-even");
  await page.getByLabel("Profile").selectOption("strict");
  assert.equal((await titles(page))[0], "Denied: quorum-even");
  assert.match(await textIn(page, "Settings"), /profile: strict/);
  await paste(page, "Settings", "{}");
  await says(page, "#findings", "Warning: quorum-even");
  assert.equal(await page.getByLabel("Profile").inputValue(), "standard");
});

onPage("an empty page invites, and a fault names its box and line", async (page) => {
  await fill(page, {});
  await says(page, "#summary", "Paste a manifest");
  assert.deepEqual(await titles(page), []);
  await fill(page, { Manifests: deployment("web", 1), "Stored now": "kind: Deployment\n  oops: [\n" });
  await says(page, "#findings", "Stored now, line 2");
  await fill(page, { Manifests: deployment("web", 1), Settings: "bounds:\n- mni: 2\n" });
  await says(page, "#findings", 'did you mean "min"?');
  await press(page, "Settings, line 2");
  assert.equal(await selection(page), "- mni: 2");
});
