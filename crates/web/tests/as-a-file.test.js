// Browsers differ in what a page that is opened as a file may store and copy, so these run in two.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import puppeteer from "puppeteer-core";

import { deployment, OFFLINE_CHROMIUM, PAGE, pathOf } from "./fixtures.js";

const BROWSERS = {
  // Chromium's sandbox does not start in a container, or as root.
  chromium: { browser: "chrome", args: [...OFFLINE_CHROMIUM, "--no-sandbox"] },
  firefox: {
    browser: "firefox",
    extraPrefsFirefox: {
      "network.dns.disabled": true,
      "network.proxy.type": 0,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "dom.push.connection.enabled": false,
    },
  },
};
const MINE = deployment("mine", 2);

const says = (page, id, text) =>
  page.waitForFunction((id, text) => globalThis.document.querySelector(id).textContent.includes(text), {}, id, text);
const press = (page, label) => page.locator(`::-p-xpath(//button[.="${label}"])`).click();
const manifests = (page) => page.$$eval("#manifests .cm-line", (lines) => lines.map((line) => line.textContent).join("\n"));

async function control(page, key) {
  await page.keyboard.down("Control");
  await page.keyboard.press(key);
  await page.keyboard.up("Control");
}

async function selectManifests(page) {
  await page.focus("#manifests .cm-content");
  await control(page, "a");
}

/** Starts the browser on a profile, and quits it after `body`. */
async function inBrowser(name, userDataDir, address, body) {
  const browser = await puppeteer.launch({ ...BROWSERS[name], executablePath: pathOf(name), userDataDir, timeout: 120_000 });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    await page.setViewport({ width: 1280, height: 1000 });
    await page.goto(address);
    await says(page, "#summary", "manifest");
    return await body(page);
  } finally {
    await browser.close();
  }
}

function newProfile(context) {
  const profile = mkdtempSync(join(tmpdir(), "playground-"));
  context.after(() => rmSync(profile, { recursive: true, maxRetries: 5 }));
  return profile;
}

for (const name of Object.keys(BROWSERS)) {
  test(`${name}: work outlasts a reload, Ctrl+Z, a changed example and a restart`, async (context) => {
    const profile = newProfile(context);
    await inBrowser(name, profile, PAGE, async (page) => {
      await selectManifests(page);
      await page.$eval("#manifests .cm-content", (content, text) => content.ownerDocument.execCommand("insertText", false, text), MINE);
      await says(page, "#objects", "mine");
      await page.reload();
      await says(page, "#objects", "mine");
      await page.focus("#manifests .cm-content");
      await control(page, "z");
      assert.equal(await manifests(page), MINE);
      await press(page, "Stale CRD");
      await page.select("#profile", "strict");
    });
    await inBrowser(name, profile, PAGE, async (page) => {
      assert.match(await manifests(page), /CustomResourceDefinition/);
      await page.click("#earlier summary");
      await press(page, "Deployment mine");
      assert.equal(await manifests(page), MINE);
    });
  });

  test(`${name}: the repair and a link reach the clipboard, and the link opens elsewhere`, async (context) => {
    const link = await inBrowser(name, newProfile(context), PAGE, async (page) => {
      await press(page, "Copy");
      await says(page, "#notice", "were copied");
      await selectManifests(page);
      await control(page, "v");
      await says(page, "#summary", "Passed");
      assert.match(await manifests(page), /--leader-elect=false/);
      await press(page, "Share a link");
      await says(page, "#notice", "The link was copied");
      await selectManifests(page);
      await control(page, "v");
      await says(page, "#manifests", "#work=");
      return manifests(page);
    });
    assert.match(link, /^#work=[\w-]+$/);
    await inBrowser(name, newProfile(context), PAGE + link, async (page) => {
      await says(page, "#summary", "Passed");
      assert.match(await manifests(page), /--leader-elect=false/);
    });
  });
}
