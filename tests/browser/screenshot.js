// Takes `docs/page.png`: a puzzle in the middle of a pour.

import { join } from "node:path";

import { REPOSITORY, enter, openSite, press } from "./site.js";

const site = await openSite();
const address = site.publish(join(REPOSITORY, "puzzles/pouring"), "--title", "Water puzzles");
const page = await site.visit(address, { viewport: { width: 960, height: 736 } });
await enter(page, "four-from-three-and-five");
await press(page, "t", "2");
await page.locator(".open").evaluate((puzzle) => {
  for (const running of document.getAnimations()) running.finish();
  for (const key of "21") puzzle.dispatchEvent(new KeyboardEvent("keydown", { key }));
  for (const running of document.getAnimations()) {
    running.pause();
    running.currentTime = 400;
  }
  if (puzzle instanceof HTMLElement) puzzle.focus();
});
await page.screenshot({ path: join(REPOSITORY, "docs/page.png") });
await site.close();
