// Opens the built playground as a file, in a browser profile of its own for each test.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { chromium } from "playwright-core";

import { OFFLINE_CHROMIUM, PAGE, pathOf } from "./fixtures.js";

export { deployment, linkTo, PAGE } from "./fixtures.js";
export const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };
let browser;

before(async () => {
  browser = await chromium.launch({ executablePath: pathOf("chromium"), args: OFFLINE_CHROMIUM });
});
after(() => browser.close());

/** Every such test also fails if the page sends anything, throws, or logs. */
export function onPage(name, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    context.setDefaultTimeout(60_000);
    const [page, surprises] = [await context.newPage(), []];
    context.on("request", (request) => /^(file:|blob:|data:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || surprises.push(request.url()));
    context.on("weberror", (error) => surprises.push(error.error().message));
    context.on("console", (message) => surprises.push(message.text()));
    try {
      await page.goto(PAGE);
      await page.locator("#findings li").first().waitFor();
      await body(page);
      assert.deepEqual(surprises, []);
    } finally {
      await context.close();
    }
  });
}

export const box = (page, name) => page.getByRole("textbox", { name, exact: true });
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const titles = (page) => page.locator("#findings strong").allTextContents();
export const selection = (page) => page.evaluate(() => String(globalThis.getSelection()));
export const says = (page, id, text) => page.locator(id).getByText(text).first().waitFor();

/** An editor draws only the lines in view, so its whole text is taken as a user would take it. */
export async function textIn(page, name) {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await box(page, name).press("Control+a");
  await page.keyboard.press("Control+c");
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function paste(page, name, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await box(page, name).press("Control+a");
  await page.keyboard.press("Control+v");
}

/** Starts from an empty page, and fills the boxes that are named. */
export async function fill(page, texts) {
  await press(page, "Clear all");
  for (const [name, text] of Object.entries(texts)) await paste(page, name, text);
}
