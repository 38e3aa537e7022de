// The panel for a person's own moves.

/* exported Play */

/**
 * @param {bigint} units
 * @param {number} places
 */
function decimal(units, places) {
  const digits = String(units).padStart(places + 1, "0");
  const point = digits.length - places;
  return `${digits.slice(0, point)}.${digits.slice(point)}`.replace(/\.?0*$/, "");
}

/** @implements {Panel} */
class Play {
  /**
   * @param {Desk} desk
   * @param {Table} table
   * @param {Answer | null} answer
   */
  constructor(desk, table, answer) {
    this.desk = desk;
    this.answer = answer;
    this.walk = new Walk(table);
    this.root = part(desk.root, ".play", HTMLElement);
    this.plan = part(this.root, "textarea", HTMLTextAreaElement);
    /** @type {HTMLInputElement | null} */
    this.warning = this.root.querySelector(".warning input");
    this.warning?.addEventListener("change", () => this.report());
    this.takeBacks = [
      button(this.root, "undo", () => this.undo(1)),
      button(this.root, "restart", () => this.undo(Infinity)),
    ];
    button(this.root, "copy", () => this.copy());
    button(this.root, "impossible", () => this.deny());
    if (answer) {
      button(this.root, "hint", () => this.hint());
      button(this.root, "reveal", () => desk.reveal());
    }
    for (const key of parts(this.root, "[data-gesture]", HTMLButtonElement)) {
      const gesture = key.dataset.gesture ?? "";
      key.hidden = !table.actions.some((action) => action.gesture === gesture);
      key.addEventListener("click", () => this.move(gesture));
    }
  }

  enter() {
    this.desk.stage.listen((gesture) => this.move(gesture));
    this.undo(0);
  }

  /** @param {string} key */
  press(key) {
    const job = { u: "undo", z: "undo", backspace: "undo", r: "restart", h: "hint" }[key];
    const control = this.root.querySelector(`[data-do="${job}"]`);
    if (control instanceof HTMLElement) control.click();
    return Boolean(control);
  }

  /** @param {string} gesture */
  move(gesture) {
    const { walk, desk } = this;
    const action = walk.table.actions.findIndex((each) => each.gesture === gesture);
    if (walk.isWon || walk.loss) return this.report();
    if (action < 0) return desk.say("The rules have no such move.", "bad");
    const why = walk.play(action);
    if (why !== null) return desk.say(`Cannot ${walk.table.actions[action].label}: ${why}.`, "bad");
    desk.stage.show(walk.history[walk.history.length - 1].scenes, gesture);
    this.report();
  }

  /** @param {number} moves */
  undo(moves) {
    const { history } = this.walk;
    history.length = Math.max(0, history.length - moves);
    this.desk.stage.show([this.walk.scene]);
    this.report();
  }

  /** Brings the words and the counts up to date. */
  report() {
    const { history, table, volume, isWon, loss, scene } = this.walk;
    const most = table.allowance ? ` of ${table.allowance.moves}` : "";
    const moved = table.places === null ? "" : `, volume\u00a0${decimal(volume, table.places)}`;
    part(this.root, ".tally", HTMLElement).textContent = `Moves ${history.length}${most}${moved}`;
    for (const control of this.takeBacks) control.setAttribute("aria-disabled", String(!history.length));
    this.plan.value = history.map(({ action }) => `${action.line}\n`).join("");

    const ways = isWon || loss ? [] : this.walk.choices.filter(({ gesture }) => WAYS.includes(gesture));
    const open = ways.length ? ` Open: ${ways.map(({ gesture }) => gesture).join(", ")}.` : "";
    const [words, tone] = this.standing();
    this.desk.say(words, tone, this.desk.stage.describe(scene) + open);
    if (isWon) this.desk.onSolved();
  }

  /** How things stand, and in what tone. */
  standing() {
    const { history, table, isWon, loss } = this.walk;
    const last = history.at(-1);
    if (loss) return [`${loss} Undo a move.`, "bad"];
    if (isWon) return [this.praise(), "good"];
    if (!last) return ["Your move."];
    const move = `Move ${history.length}: ${last.action.label}.`;
    const isAstray = this.warning?.checked && table.guide?.best && !this.walk.onward();
    return isAstray ? [`${move} ${this.wayBack()}`, "hint"] : [move];
  }

  praise() {
    const { history, volume, table: { guide, places } } = this.walk;
    const tell = (/** @type {number} */ moves, /** @type {bigint} */ units) =>
      count(moves, "move") + (places === null ? "" : ` with a volume of ${decimal(units, places)}`);
    const own = tell(history.length, volume);
    const feat = `${guide?.isExact === false ? "As close as can be," : "Solved"} in ${own}`;
    if (!guide?.best) return `${feat}!`;
    const best = tell(guide.best.moves, BigInt(guide.best.volume));
    return `${feat}! ${own === best ? "That is the best possible." : `The best is ${best}.`}`;
  }

  wayBack() {
    return `The goal can no longer be reached from here. Undo ${count(this.walk.astray, "move")}.`;
  }

  hint() {
    const onward = this.walk.onward();
    if (this.walk.isWon) this.report();
    else if (onward) this.desk.say(`Hint: ${onward.action.label} (${count(onward.left, "move")} to go).`, "hint");
    else if (this.walk.table.guide?.best) this.desk.say(this.wayBack(), "hint");
    else this.desk.say("Hint: no moves reach the goal. Can you see why?", "hint");
  }

  /** The claim that the puzzle has no solution. */
  deny() {
    const { guide, maySettle } = this.walk.table;
    if (guide?.best) {
      return this.desk.say(maySettle ? "Meet the goal, or come as close as you can." : "It can be done. Keep trying!", "hint");
    }
    this.plan.value = "impossible\n";
    if (!this.answer) return this.desk.say("Your answer is “impossible”. Copy it to hand it in.");
    this.desk.say(`Right! ${this.answer.sentence}`, "good");
    this.desk.onSolved();
  }

  async copy() {
    if (!this.plan.value) return this.desk.say("Make a move first.");
    try {
      await navigator.clipboard.writeText(this.plan.value);
      this.desk.say("Copied. Paste it wherever you hand it in.");
    } catch {
      // A browser may keep its clipboard from a page.
      part(this.root, ".written", HTMLElement).hidden = false;
      this.plan.focus();
      this.plan.select();
      this.desk.say("Your moves are selected below. Copy them from there.");
    }
  }
}
