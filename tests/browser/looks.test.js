// The page for every reader, and on paper.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";

import axe from "axe-core";

import { control, copied, enter, news, openSite, pourchase, press } from "./site.js";

const site = await openSite();
const ADDRESS = site.publish(".", "--title", "Week <b>3</b>");
after(() => site.close());

/**
 * @param {import("./site.js").Page} page
 * @param {string} view
 */
async function audit(page, view) {
  /** @type {axe.AxeResults} */
  const { violations } = await page.evaluate("axe.run()");
  assert.deepEqual(violations.map(({ id, nodes }) => `${view}: ${id} at ${nodes[0].html}`), []);
  assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${view} is too wide`);
}

for (const [colorScheme, width] of /** @type {const} */ ([["light", 1200], ["dark", 360]])) {
  test(`axe finds nothing in ${colorScheme} at ${width} pixels, and all fits`, async () => {
    const page = await site.visit(ADDRESS, { colorScheme, viewport: { width, height: 800 }, reducedMotion: "reduce" });
    await page.evaluate(axe.source);
    const views = { well: ["1", "2"], "lock-and-key": ["h"], round: [] };
    for (const [anchor, keys] of Object.entries(views)) {
      await enter(page, anchor);
      await press(page, ...keys);
      await audit(page, anchor);
    }
    await page.getByRole("textbox", { name: "At tick" }).fill("9");
    await control(page, "Check").click();
    await audit(page, "a replay");
    await page.getByRole("link", { name: "All puzzles" }).click();
    await page.getByRole("img", { name: "solved" }).waitFor();
    await audit(page, "the contents");
  });
}

test("water moves, unless the reader wants less motion", async () => {
  for (const reducedMotion of /** @type {const} */ (["no-preference", "reduce"])) {
    const page = await site.visit(ADDRESS, { reducedMotion });
    await enter(page, "cups");
    const moving = await page.evaluate(() => {
      for (const spot of [0, 1]) document.querySelector(`.open .desk [data-spot="${spot}"]`)?.dispatchEvent(new Event("click"));
      return document.getAnimations().length;
    });
    assert.equal(moving > 0, reducedMotion !== "reduce");
  }
});

test("titles, names and descriptions stay text", async () => {
  const page = await site.visit(ADDRESS);
  const title = '</title></script><i>Tea & "milk"</i> {{ 1 + 1 }}';
  const names = ["</script><i>\"a'", "]]></svg><i>b & c"];
  await page.getByRole("link", { name: title }).click();
  await page.locator(".open .desk").waitFor();
  assert.equal(await page.title(), `${title} · Week <b>3</b>`);
  const statement = await page.locator(".open").innerText();
  for (const text of [...names, "<!-- 3 < 5 --> <script>document.title = 'changed'</script> &amp;", "<a href='#'>"]) {
    assert(statement.includes(text), text);
  }
  await press(page, "t", "2", "h");
  assert.equal(await news(page), `Hint: pour ${names[1]} → ${names[0]} (1 move to go).`);
  await press(page, "2", "1");
  assert.equal(pourchase(["verify", "awkward.toml", "-"], await copied(page)).status, 0);
  assert.equal(await page.locator("i:not(.boxes i), h1 b, .source a").count(), 0);
  assert.match((await page.locator(".key svg").first().textContent()) ?? "", /<\/script>/);
});

/**
 * The text of each sheet of paper.
 * @param {import("./site.js").Page} page
 * @param {string} format
 */
async function printed(page, format) {
  const input = await page.pdf({ format });
  return execFileSync("pdftotext", ["-layout", "-", "-"], { input, encoding: "utf8" }).split("\f").slice(0, -1);
}

test("it prints as a worksheet, with no puzzle split and the key apart", async () => {
  const page = await site.visit(ADDRESS);
  const puzzles = await page.locator(".card").count();
  // What is on the screen does not show on paper.
  await enter(page, "cups");
  await press(page, "1", "2");
  const occurrences = (/** @type {string} */ text, /** @type {RegExp} */ pattern) => text.match(pattern)?.length ?? 0;
  for (const format of ["A4", "Letter"]) {
    const sheets = await printed(page, format);
    const key = sheets.findIndex((sheet) => /^\s*Key\n/.test(sheet));
    const worksheet = sheets.slice(0, key).join("");
    assert.match(sheets[0], /^\s*Week <b>3<\/b>\s+Name\s+Date/);
    assert.match(worksheet, /10 of 10/);
    assert.doesNotMatch(worksheet, /Solved in|Undo/);
    assert.equal(occurrences(worksheet, /^ *Answer/gm), puzzles);
    assert(key > 0 && key < 0.75 * puzzles, `${key} sheets`);
    for (const sheet of sheets.slice(0, key)) {
      assert.equal(occurrences(sheet, /^ *\d+\. \S/gm), occurrences(sheet, /^ *Answer/gm), sheet);
    }
    assert.match(sheets.slice(key).join(""), /Solved in 9 moves[^]*1\. pour A → B/);
  }
  const bare = await printed(await site.visit(site.publish(".", "--no-answers")), "A4");
  assert.equal(occurrences(bare.join(""), /^ *Answer/gm), puzzles);
  assert.doesNotMatch(bare.join(""), /^\s*Key\n|Solved in/m);
});
