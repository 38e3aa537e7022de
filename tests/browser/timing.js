// Prints how soon a puzzle can be played after its link is opened: the best of three runs, for the
// puzzle with the largest table. The arguments are paths to publish, by default the collection.

import { join, resolve } from "node:path";

import { REPOSITORY, openSite } from "./site.js";

const site = await openSite();
const paths = process.argv.slice(2).map((path) => resolve(path));
const address = site.publish(...(paths.length ? paths : [join(REPOSITORY, "puzzles")]));
const page = await site.visit(address);
const anchor = await page.evaluate(() => {
  const tables = [...document.querySelectorAll(".puzzle script")];
  return tables.sort((a, b) => b.textContent.length - a.textContent.length)[0].parentElement?.id;
});
await page.addInitScript(() => {
  const note = () => document.querySelector(".open .desk") && requestAnimationFrame(() => performance.mark("ready"));
  new MutationObserver(note).observe(document, { childList: true, subtree: true });
});
const times = [];
for (let run = 0; run < 3; run += 1) {
  await page.goto("about:blank");
  await page.goto(`${address}#${anchor}`);
  const ready = await page.waitForFunction(() => performance.getEntriesByName("ready")[0]?.startTime);
  times.push(await ready.jsonValue());
}
console.log(`#${anchor} is ready after ${Math.min(...times).toFixed()} ms`);
await site.close();
