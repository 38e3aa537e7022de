// Each sort of puzzle, played to its goal in each way.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { control, copied, enter, news, openSite, pourchase, press } from "./site.js";

/** @typedef {import("./site.js").Page} Page */

const site = await openSite();
const ADDRESS = site.publish(".");
after(() => site.close());

/** @type {Record<string, [string, number, number]>} */
const WAYS = {
  north: ["ArrowUp", 0, -1],
  east: ["ArrowRight", 1, 0],
  south: ["ArrowDown", 0, 1],
  west: ["ArrowLeft", -1, 0],
  wait: ["w", 0, 0],
};

/** @param {string} name */
const planOf = (name) => pourchase(["solve", `${name}.toml`, "--format", "plan"]).stdout.trim().split("\n");

/**
 * The two ends of a move among jugs A, B and C.
 * @param {string} line
 */
function endsOf(line) {
  const [verb, ...jugs] = line.split(" ");
  return verb === "fill" ? ["tap", ...jugs] : verb === "empty" ? [...jugs, "drain"] : jugs;
}

/** @param {string} line */
function keysOf(line) {
  return line in WAYS ? [WAYS[line][0]] : endsOf(line).map((end) => String("ABC".indexOf(end) + 1 || end[0]));
}

/**
 * @param {string} anchor
 * @param {import("playwright-core").BrowserContextOptions} options
 */
async function opened(anchor, options = {}, address = ADDRESS) {
  const page = await site.visit(address, { reducedMotion: "reduce", ...options });
  await enter(page, anchor);
  return page;
}

/**
 * @param {Page} page
 * @param {string} name
 */
const spot = (page, name) => page.getByRole("button", { name: new RegExp(`^${name}\\b`) });

test("jugs by clicks and drags, and the tick is remembered", async () => {
  const page = await site.visit(ADDRESS);
  await page.getByRole("link", { name: "Cups" }).click();
  for (const [index, line] of planOf("cups").entries()) {
    const [from, to] = endsOf(line).map((end) => spot(page, end));
    if (index % 2) await from.dragTo(to);
    else for (const end of [from, to]) await end.click();
  }
  assert.equal(await news(page), "Solved in 9 moves! That is the best possible.");
  assert.deepEqual(await page.locator(".open .desk .level").allInnerTexts(), ["5", "5", "0"]);
  await page.getByRole("link", { name: "All puzzles" }).click();
  await page.reload();
  assert.deepEqual(await page.locator(".solved .title").allInnerTexts(), ["Cups"]);
  await control(page, "Clear the ticks").click();
  await page.reload();
  assert.match(await page.locator(".progress").innerText(), /^0 of/);
});

test("jugs by keys alone, with refusals, undo and the least volume", async () => {
  const page = await site.visit(ADDRESS);
  const isOnWell = () => page.evaluate(() => document.activeElement?.matches('[href="#well"]'));
  for (let tabs = 0; tabs < 20 && !(await isOnWell()); tabs += 1) await press(page, "Tab");
  await press(page, "Enter");
  await page.locator("#well .desk").waitFor();
  await press(page, "1", "2");
  assert.equal(await news(page), "Cannot pour A → B: A is already empty.");
  await press(page, "t", "Enter", "Enter", "ArrowRight", "Enter");
  assert.equal(await news(page), "Cannot fill A: this state is forbidden.");
  await press(page, "t", "2", "2", "1", "u", "2", "d", ...planOf("well").flatMap(keysOf));
  const { moves, volume } = JSON.parse(pourchase(["solve", "well.toml", "--format", "json"]).stdout);
  const [own, best] = [[moves + 2, (10 * volume + 18) / 10], [moves, volume]].map(([m, v]) => `${m} moves with a volume of ${v}`);
  assert.equal(await news(page), `Solved in ${own}! The best is ${best}.`);
  await press(page, "r");
  assert.equal(await page.locator(".open .tally").innerText(), "Moves 0, volume\u00a00");
});

test("a maze by keys, by taps and by swipes", async () => {
  const page = await opened("lock-and-key", { viewport: { width: 360, height: 740 }, hasTouch: true });
  const plan = planOf("gates");
  const won = `Solved in ${plan.length} moves! That is the best possible.`;
  await press(page, ...plan.flatMap(keysOf));
  assert.equal(await news(page), won);
  await control(page, "Restart").tap();
  for (const [index, line] of plan.entries()) {
    const [, across, down] = WAYS[line];
    const player = await page.locator(".open .desk .player").boundingBox();
    assert(player);
    const [x, y] = [player.x + player.width / 2, player.y + player.height / 2];
    if (index % 2) {
      await page.touchscreen.tap(x + 35 * across, y + 35 * down);
    } else {
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + 50 * across, y + 50 * down);
      await page.mouse.up();
    }
  }
  assert.equal(await news(page), won);
});

test("a hunter's steps are shown one by one, and a loss is undone", async () => {
  const file = join(site.folder, "lane.toml");
  const walkers = 'walkers = { P = { role = "player" }, H = { role = "hunter", steps = 3 } }';
  writeFileSync(file, `kind = "chase"\nmap = "E.P...H"\n${walkers}`);
  const page = await site.visit(site.publish(file));
  await page.clock.install();
  await enter(page, "puzzle-1");
  await page.clock.pauseAt(Date.now() + 60_000);
  await press(page, "ArrowRight");
  const columns = new Set();
  for (let moment = 0; moment < 8; moment += 1) {
    columns.add(await page.locator(".desk .hunter").getAttribute("data-column"));
    await page.clock.runFor(100);
  }
  assert.deepEqual([...columns], ["6", "5", "4", "3"]);
  await press(page, "ArrowLeft");
  assert.equal(await news(page), "H catches P in [1, 4]. Undo a move.");
  await press(page, "u", "ArrowUp");
  assert.equal(await news(page), "Cannot go north: there is a wall north of [1, 3].");
});

test("a chase with no player is guessed, stepped, scrubbed and run", async () => {
  const page = await opened("round");
  const caption = page.locator(".open .caption .words");
  await control(page, "Never").click();
  assert.match(await news(page), /^Your guess, never, is not it\. At tick 9/);
  await control(page, "Step").click();
  await press(page, "ArrowRight");
  assert.equal(await caption.innerText(), "Tick 2 of 9.");
  await page.getByRole("slider").fill("7");
  await control(page, "Run").click();
  await caption.getByText("they meet").waitFor();
  assert.equal(await page.locator(".solved").count(), 0);
  await control(page, "Try it myself").click();
  await press(page, "Tab", "9", "Enter");
  assert.match(await news(page), /^Your guess, tick 9, is right!/);
  assert.equal(await page.locator(".solved").count(), 1);
});

test("hints lead the canonical way, and dead ends are told on request", async () => {
  const page = await opened("near");
  await press(page, "t", "2");
  assert.equal(await news(page), "Move 1: fill B.");
  await press(page, "2", "d");
  await page.getByLabel("Warn me of dead ends").check();
  assert.match(await news(page), /^Move 2: empty B\. The goal can no longer be reached from here\. Undo \d/);
  await press(page, "t", "1", "t", "3");
  assert.equal(await news(page), "Cannot fill C: max_moves allows only 3 moves.");
  await press(page, "r");
  const plan = planOf("near");
  for (const [index, line] of plan.entries()) {
    await press(page, "h");
    assert.match((await news(page)).replace(" → ", " "), new RegExp(`^Hint: ${line} \\(${plan.length - index} move`));
    await press(page, ...keysOf(line));
  }
  assert.match(await news(page), /^As close as can be, in \d moves! That is the best/);
});

test("what cannot be done, or played, is still answered", async () => {
  const page = await opened("cups");
  await control(page, "It cannot be done").click();
  assert.equal(await news(page), "It can be done. Keep trying!");
  await enter(page, "odd");
  await control(page, "It cannot be done").click();
  assert.match(await news(page), /^Right! Unsolvable/);
  assert.equal(pourchase(["verify", "odd.toml", "-"], await copied(page)).status, 0);
  await enter(page, "vast");
  await control(page, "Show the solution").click();
  await press(page, "End");
  assert((await page.locator(".open .desk .level").allInnerTexts()).includes("5"));
});

test("without answers a puzzle is played, and nothing is offered", async () => {
  const page = await opened("cups", {}, site.publish(".", "--no-answers"));
  await press(page, "h", ...planOf("cups").flatMap(keysOf));
  assert.equal(await news(page), "Solved in 9 moves!");
  for (const anchor of ["cups", "round", "vast"]) {
    await enter(page, anchor);
    assert.equal(await page.getByRole("button", { name: /Hint|solution|Run|Check/ }).count(), 0);
  }
});

test("random walks end as `verify` says", async () => {
  let seed = 1;
  const roll = (/** @type {number} */ sides) => (seed = (seed * 48271) % 2147483647) % sides;
  const jugs = ["fill", "empty"].flatMap((verb) => [..."ABC"].map((jug) => `${verb} ${jug}`));
  const pours = [..."ABC"].flatMap((from) => [..."ABC".replace(from, "")].map((to) => `pour ${from} ${to}`));
  const games = [
    { name: "cups", anchor: "cups", lines: pours },
    { name: "well", anchor: "well", lines: [...jugs, ...pours].filter((line) => !line.includes("C")) },
    { name: "near", anchor: "near", lines: [...jugs, ...pours] },
    { name: "gates", anchor: "lock-and-key", lines: Object.keys(WAYS) },
  ];
  const page = await opened("cups");
  const seen = new Set();
  for (const { name, anchor, lines } of games) {
    await enter(page, anchor);
    const verify = (/** @type {string[]} */ plan) => pourchase(["verify", `${name}.toml`, "-"], plan.join("\n"));
    // Walks that set out on the solution also come to the goal.
    for (const lead of [0, 0.5, 0.9].map((share) => planOf(name).slice(0, share * planOf(name).length))) {
      /** @type {string[]} */
      const made = [];
      await press(page, "r");
      for (const line of [...lead, ...Array.from({ length: 12 }, () => lines[roll(lines.length)])]) {
        await press(page, ...keysOf(line));
        const [words, { status, stdout, stderr }] = [await news(page), verify([...made, line])];
        const [ruling, story] = [stdout + stderr, `${name}: ${[...made, line]}: ${words}\n${stdout}${stderr}`];
        const sort = /^Cannot/.test(words) ? "refused" : /Undo/.test(words) ? "lost" : /!/.test(words) ? "won" : "on";
        seen.add(sort);
        assert.equal(status, sort === "won" ? 0 : 1, story);
        assert.equal(ruling.includes("not reached"), sort === "on", story);
        if (sort === "refused") assert(ruling.includes(words.replace(/^.*?: |\.$/g, "")), story);
        if (sort === "lost") await press(page, "u");
        if (sort === "on") {
          // The page shows what `verify` has come to.
          const shown = await page.locator(".open .news .unseen").textContent();
          const places = [...(shown ?? "").matchAll(/(\w) has ([\d.]+)|(\(\w\)) is in row (\d+), column (\d+)/g)];
          const clauses = places.map((it) => (it[1] ? `${it[1]} = ${it[2]}` : `${it[3]} is in [${it[4]}, ${it[5]}]`));
          assert(clauses.length > 0 && clauses.every((clause) => ruling.includes(clause)), story + shown);
        }
        if (sort === "on" || sort === "won") made.push(line);
        if (sort === "won") break;
      }
      if (made.length) assert.deepEqual((await copied(page)).trim().split("\n"), made);
    }
  }
  assert.deepEqual([...seen].sort(), ["lost", "on", "refused", "won"]);
});
