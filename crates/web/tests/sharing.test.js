import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { inflateSync } from "node:zlib";

import { deployment, fill, linkTo, onPage, PAGE, press, says, textIn } from "./browser.js";

async function share(page) {
  await press(page, "Share a link");
  return page.getByLabel("Link", { exact: true }).inputValue();
}

async function follow(page, link) {
  const other = await page.context().newPage();
  await other.goto(link);
  return other;
}

onPage("a link holds the work", async (page) => {
  await press(page, "Canary woken at 1");
  const [stored, link] = [await textIn(page, "Stored now"), await share(page)];
  await fill(page, {});
  assert.match(link, /^#work=[\w-]+$/, "the path of the file is no part of it");
  const other = await follow(page, PAGE + link);
  await says(other, "#findings", "Denied: autoscaler-floor");
  assert.equal(await textIn(other, "Stored now"), stored);
  await page.goto(PAGE + link);
  await says(page, "#findings", "Denied: autoscaler-floor");
});

onPage("Secrets stay out of links and of what is saved", async (page) => {
  const secret = { apiVersion: "v1", kind: "Secret", metadata: { name: "key" }, stringData: { token: "hunter2" } };
  await fill(page, {
    Manifests: `${deployment("mine", 2)}---\napiVersion: v1\nkind: "Secret"\nmetadata: {name: key}\nstringData: {token: hunter2}\n`,
    "Stored now": JSON.stringify({ apiVersion: "v1", kind: "List", items: [secret] }),
  });
  const inLink = inflateSync(Buffer.from((await share(page)).split("#work=")[1], "base64url")).toString();
  await says(page, "#notice", "Left out of it: 2 secret values");
  await says(page, "#unsaved", "Left out of what is saved: 2 secret values");
  const saved = await page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));
  for (const kept of [inLink, saved]) assert.ok(kept.includes("mine") && !kept.includes("hunter2"), kept);
  assert.match(await textIn(page, "Manifests"), /hunter2/);
  await page.reload();
  await says(page, "#unsaved", "Secret values were left out");
  assert.match(await textIn(page, "Manifests"), /^metadata: {name: key}\nstringData: {token: "<left out>"}$/m);
});

onPage("text that only mentions a Secret is saved whole, slip and all", async (page) => {
  const text = `# The password comes from a Secret\n${deployment("mine", 2)} oops: 1\n`;
  await fill(page, { Manifests: text });
  await page.reload();
  await says(page, "#findings", "Cannot read");
  assert.deepEqual([await textIn(page, "Manifests"), await page.locator("#unsaved").textContent()], [text, ""]);
});

onPage("a Secret with a slip is saved without its values, and makes no link", async (page) => {
  const text = `${deployment("mine", 2)}---\napiVersion: v1\nkind: Secret\ndata:\n  a: hunter2\n b: hunter2\n`;
  await fill(page, { Manifests: text });
  await press(page, "Share a link");
  await says(page, "#notice", "First correct the YAML in Manifests, near line 15");
  await page.reload();
  await says(page, "#findings", "Cannot read");
  assert.equal(await textIn(page, "Manifests"), text.replaceAll("hunter2", '"<left out>"'));
});

onPage("from a server, a link is the whole address", async (page) => {
  const types = { html: "text/html", css: "text/css", js: "text/javascript" };
  const server = createServer(({ url }, response) => {
    response.setHeader("Content-Type", types[url.split(".").at(-1)]).end(readFileSync(new URL(`.${url}`, PAGE)));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  try {
    const address = `http://127.0.0.1:${server.address().port}/index.html`;
    await page.goto(address);
    await press(page, "Stale CRD");
    const link = await share(page);
    assert.ok(link.startsWith(`${address}#work=`), link);
    await says(await follow(page, link), "#findings", "crd-rollback");
  } finally {
    server.close().closeAllConnections();
  }
});

onPage("a damaged or oversized link gets a message", async (page) => {
  for (const [link, message] of [
    [linkTo({ manifests: deployment("web", 1) }).slice(0, -9), "is damaged"],
    [`${PAGE}#work=%%`, "is damaged"],
    [linkTo({ manifests: 3 }), "is damaged"],
    [linkTo({ manifests: "#".repeat(5e6) }), "holds more than this page can open"],
  ]) {
    await says(await follow(page, link), "#notice", message);
  }
  await page.bringToFront();
  await fill(page, { Manifests: `# ${randomBytes(60_000).toString("hex")}` });
  await press(page, "Share a link");
  await says(page, "#notice", "too large for a link");
});

onPage("markup from a link stays text", async (page) => {
  const name = "<img src=x onerror=alert(1)></li><script>alert(2)</script>";
  const work = { manifests: deployment(name, 1), settings: "{bounds: [{min: 2}], rules: {replica-bounds: fix}}", against: deployment(`${name}2`, 1) };
  const other = await follow(page, linkTo(work));
  for (const id of ["#findings", "#diff", "#objects", "#in-use"]) await says(other, id, name);
  assert.equal(await other.locator("main img[src=x], main script").count(), 0);
});
