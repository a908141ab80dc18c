import assert from "node:assert/strict";

import axe from "axe-core";

import { deployment, onPage, paste, PHONE, press, says, selection } from "./browser.js";

async function isInView(page, locator) {
  const { y, height } = await locator.boundingBox();
  return y >= 0 && y + height <= page.viewportSize().height;
}

onPage("on a phone, an example shows its verdict, and a tap on that shows the line", async (page) => {
  await page.getByRole("button", { name: "Two without a lease" }).tap();
  assert.ok(await isInView(page, page.locator("#findings .head").first()));
  await page.locator("#findings .message").first().tap();
  await page.locator("#manifests .cm-focused").waitFor();
  assert.match(await selection(page), /leader-elect|replicas/);
  assert.ok(await isInView(page, page.locator("#manifests .cm-lintRange").first()));
  assert.equal(await page.locator("html").evaluate((root) => root.scrollWidth), PHONE.viewport.width);
}, PHONE);

onPage("at 320 px, nothing is wider than the page", async (page) => {
  const assertFits = async (what) => {
    const outside = await page.locator("button, select, input, h1, h2, .card, #notice > div").evaluateAll((all, width) =>
      all.filter((one) => one.getBoundingClientRect().right > width).map((one) => one.outerHTML), PHONE.viewport.width);
    assert.deepEqual([outside, await page.locator("html").evaluate((root) => root.scrollWidth)], [[], PHONE.viewport.width], what);
  };
  await paste(page, "Manifests", deployment("long".repeat(15), 2, "--leader-elect=false"));
  await says(page, "#objects", "longlong");
  await assertFits("a long name");
  await press(page, "Clear all");
  await page.getByText("Earlier work (1)").click();
  for (const example of await page.locator("#examples button").all()) {
    await example.click();
    await assertFits(await example.textContent());
  }
  await press(page, "Share a link");
  await says(page, "#notice", "Whoever has it");
  await assertFits("a link");
}, PHONE);

for (const [name, options] of Object.entries({ light: {}, dark: { colorScheme: "dark" }, phone: PHONE })) {
  onPage(`axe finds no fault: ${name}`, async (page) => {
    await page.evaluate(axe.source);
    await page.getByLabel("Profile").selectOption("strict");
    await press(page, "Clear all");
    await page.getByText("Earlier work (1)").click();
    for (const example of ["Lone operator", "Canary woken at 1", "Rollout on one disk"]) {
      await press(page, example);
      await page.locator("#findings summary").first().click();
      const { violations } = await page.evaluate(() => globalThis.axe.run({ preload: false }));
      assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html + node.failureSummary).join()}`), []);
    }
  }, options);
}
