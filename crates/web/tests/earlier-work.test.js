import assert from "node:assert/strict";

import { box, deployment, linkTo, onPage, PAGE, paste, press, says, textIn } from "./browser.js";

const MINE = deployment("mine", 2);

/** A new tab, which shares only what is saved for the next visit. */
async function visit(page, address = PAGE) {
  const tab = await page.context().newPage();
  await tab.goto(address);
  await tab.locator("#examples [aria-pressed]").first().waitFor();
  return tab;
}

async function write(page, text, name) {
  await paste(page, "Manifests", text);
  await says(page, "#objects", name);
}

async function reopen(page, title) {
  if (!(await page.locator("#earlier-list").isVisible())) await page.getByText(/^Earlier work/).click();
  await press(page, title);
  return textIn(page, "Manifests");
}

const tweak = (page) => page.getByLabel("Profile").selectOption("strict");

const DETOURS = {
  "an example that is changed": async (page) => {
    await press(page, "Stale CRD");
    await tweak(page);
  },
  "every example, each changed": async (page) => {
    for (const example of await page.locator("#examples button").all()) {
      await example.click();
      await tweak(page);
    }
  },
  "a link that is changed": async (page) => {
    const tab = await visit(page, linkTo({ manifests: deployment("theirs", 3) }));
    await says(tab, "#objects", "theirs");
    await tweak(tab);
  },
  "a file": async (page) => {
    await page.locator("#manifests-file").setInputFiles({ name: "a.yaml", mimeType: "text/plain", buffer: Buffer.from(deployment("opened", 3)) });
    await says(page, "#objects", "opened");
  },
  "Clear all": (page) => press(page, "Clear all"),
};

for (const [name, detour] of Object.entries(DETOURS)) {
  onPage(`the next visit has a way back to the work, after ${name}`, async (page) => {
    await write(page, MINE, "mine");
    await detour(page);
    assert.equal(await reopen(await visit(page), "Deployment mine"), MINE);
  });
}

onPage("editing makes no earlier work, and two tabs do not write over each other", async (page) => {
  await write(page, deployment("draft", 2), "draft");
  await write(page, MINE, "mine");
  assert.ok(await page.locator("#earlier").isHidden());
  const other = await visit(page);
  await write(other, deployment("other", 2), "other");
  await page.bringToFront();
  await write(page, deployment("first", 2), "first");
  const next = await visit(page);
  assert.equal(await reopen(next, "Deployment other"), deployment("other", 2));
  assert.equal(await reopen(next, "Deployment first"), deployment("first", 2));
});

onPage("earlier work can be deleted for good", async (page) => {
  await write(page, MINE, "mine");
  await press(page, "Clear all");
  await page.getByText("Earlier work (1)").click();
  await press(page, "Delete Deployment mine");
  assert.ok(await page.locator("#earlier").isHidden());
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }])), /mine/);
});

onPage("with the storage full, the saved work stays, and the page says that it cannot save", async (page) => {
  await write(page, MINE, "mine");
  await page.evaluate(() => {
    for (let [size, filler] = [1 << 23, ""]; size >= 1; size >>= 1) {
      try {
        localStorage.setItem("filler", filler + "x".repeat(size));
        filler += "x".repeat(size);
      } catch {
        // The next try is half the size.
      }
    }
  });
  await press(page, "Clear all");
  await says(page, "#unsaved", "refuses to save");
  assert.equal(await textIn(await visit(page), "Manifests"), MINE);
});

onPage("loading cannot be undone: not the first visit, a reload, Back or a link", async (page) => {
  const assertNothingToUndo = async (tab) => {
    const before = await textIn(tab, "Manifests");
    for (const name of ["Settings", "Manifests"]) await box(tab, name).press("Control+z");
    assert.ok(before !== "" && before === (await textIn(tab, "Manifests")));
  };
  await assertNothingToUndo(page);
  await write(page, MINE, "mine");
  await page.reload();
  await says(page, "#objects", "mine");
  await assertNothingToUndo(page);
  await press(page, "Stale CRD");
  await page.goBack();
  await says(page, "#objects", "mine");
  await assertNothingToUndo(page);
  const tab = await visit(page, linkTo({ manifests: deployment("theirs", 3) }));
  await says(tab, "#objects", "theirs");
  await assertNothingToUndo(tab);
  assert.equal(await textIn(await visit(page), "Manifests"), MINE);
});

onPage("work and links from the first release open whole", async (page) => {
  const work = { manifests: `${MINE}---\n# A Secret was left out here.\n`, settings: "profile: strict # é\n", against: deployment("mine", 3) };
  await page.evaluate((work) => localStorage.setItem("replica-guard work", JSON.stringify(work)), work);
  const assertWhole = async (tab) => {
    await says(tab, "#objects", "as an update");
    assert.deepEqual([await textIn(tab, "Manifests"), await textIn(tab, "Settings"), await textIn(tab, "Stored now")], Object.values(work));
  };
  await assertWhole(await visit(page));
  await page.evaluate(() => localStorage.clear());
  await assertWhole(await visit(page, `${PAGE}#work=eJy9UEtOQzEMvIqVbl9aPhsUiQVSb4DEhrAwqd_D4sWJYkNBVQ_EObgYeZXoDcC7sccz9hxcRuGR1NQFh5UfqCkXCYC16ub9Msoryy7AlupcPjOJRclkuEPDAAfBTAGiyywU3TGKVkohCkDrC5xQA1wt0CjXGY1OM4AzbalUxLALND23APyveO6jATjj1AF9YNehdSp5s6fnAbBN3eLR-1qa3d5cPPUbvPdRVnAH95QaGexRYabRoLwZvFCjdRQ3OCUzlml5vLYy8tz11RongxV8f504OHV3tT_L5vq_s3HHH-1tqAQ`));
});
