// Pages that the real binary published, open in Chromium.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const REPOSITORY = resolve(import.meta.dirname, "../..");
const BINARY = resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? "target", "debug/pourchase");

/**
 * Runs the binary among the test puzzles.
 * @param {string[]} words
 */
export function pourchase(words, input = "") {
  const ran = spawnSync(BINARY, words, { cwd: join(import.meta.dirname, "puzzles"), input, encoding: "utf8" });
  if (ran.error) throw ran.error;
  return ran;
}

export async function openSite() {
  const places = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = places.find((place) => existsSync(place));
  assert(executablePath, "there is no `chromium` on PATH");
  // Chromium's sandbox does not start as root.
  const browser = await chromium.launch({ executablePath, chromiumSandbox: process.getuid?.() !== 0 });
  const folder = mkdtempSync(join(tmpdir(), "pourchase-"));
  /** @type {string[]} */
  const faults = [];
  let pages = 0;
  return {
    folder,

    /**
     * Returns the address of the page.
     * @param {string[]} words
     */
    publish(...words) {
      const file = join(folder, `${(pages += 1)}.html`);
      const { status, stderr } = pourchase(["publish", ...words, "--out", file]);
      assert.equal(status, 0, stderr);
      return pathToFileURL(file).href;
    },

    /**
     * A new reader, whose browser remembers nothing.
     * @param {string} address
     * @param {import("playwright-core").BrowserContextOptions} options
     */
    async visit(address, options = {}) {
      const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"], ...options });
      page.on("pageerror", (error) => faults.push(String(error)));
      page.on("console", (message) => faults.push(message.text()));
      page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
      await page.goto(address);
      return page;
    },

    /** Fails if any page threw, logged or loaded anything. */
    async close() {
      await browser.close();
      rmSync(folder, { recursive: true });
      assert.deepEqual(faults, []);
    },
  };
}

/**
 * Follows a puzzle's link, and waits until it can be played.
 * @param {Page} page
 * @param {string} anchor
 */
export async function enter(page, anchor) {
  await page.evaluate((hash) => (location.hash = hash), anchor);
  await page.locator(`[id="${anchor}"].open .desk`).waitFor();
}

/**
 * @param {Page} page
 * @param {string} name
 */
export function control(page, name) {
  return page.getByRole("button", { name, exact: true });
}

/** @param {Page} page */
export function news(page) {
  return page.locator(".open .news .words").innerText();
}

/**
 * @param {Page} page
 * @param {string[]} keys
 */
export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/**
 * The plan that "Copy my moves" gives.
 * @param {Page} page
 */
export async function copied(page) {
  await control(page, "Copy my moves").click();
  await page.locator(".open .news", { hasText: "Copied" }).waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}
