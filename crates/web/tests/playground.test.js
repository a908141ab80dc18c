import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after, before, beforeEach, test } from "node:test";

import { chromium } from "playwright-core";

const PAGE = new URL("../../../dist/playground/index.html", import.meta.url).href;
let browser, page;
const surprises = [];

before(async () => {
  browser = await chromium.launch({ executablePath: execSync("command -v chromium").toString().trim() });
  page = await browser.newPage();
  page.on("request", (request) => request.url().startsWith("file:") || surprises.push(request.url()));
  page.on("pageerror", (error) => surprises.push(error.message));
  page.on("console", (message) => surprises.push(message.text()));
});
beforeEach(() => page.goto(PAGE).then(() => page.locator("#findings li").waitFor()));
after(() => browser.close());

const titles = () => page.locator("#findings strong").allTextContents();
const selection = (id) => page.locator(id).evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd));

test("each example shows its incident", async () => {
  const shown = {};
  for (const button of await page.locator("#examples button").all()) {
    await button.click();
    shown[await button.textContent()] = (await titles())[0];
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
  });
});

test("a finding jumps to its line, and the repair is a diff", async () => {
  await page.locator("#findings button").click();
  assert.equal((await selection("#manifests")).trim(), "- --leader-elect");
  const added = await page.locator("#diff .added").allTextContents();
  assert.deepEqual(added, ["+  strategy: {type: Recreate}", "+            - --leader-elect=false"]);
});

test("bad settings are shown at their line", async () => {
  await page.locator("#settings").fill("bounds:\n- mni: 2\n");
  await page.getByText('did you mean "min"?').click();
  assert.equal(await selection("#settings"), "- mni: 2");
  assert.equal(await page.locator("#repair").isVisible(), false);
});

test("markup in a name stays text", async () => {
  const name = "<img src=x onerror=alert(1)></li><script>alert(2)</script>";
  await page.locator("#settings").fill("{bounds: [{min: 2}], rules: {replica-bounds: fix}}");
  await page.locator("#manifests").fill(`apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: "${name}"}\nspec: {replicas: 1}\n`);
  await page.locator("#findings").getByText(name).waitFor();
  assert.ok((await page.locator("#diff").textContent()).includes(name));
  assert.equal(await page.locator("main img, main script").count(), 0);
});

test("it fits a phone", async () => {
  await page.setViewportSize({ width: 360, height: 740 });
  assert.equal(await page.locator("html").evaluate((root) => root.scrollWidth), 360);
});

test("nothing was sent anywhere, and nothing went wrong", () => {
  assert.deepEqual(surprises, []);
});
