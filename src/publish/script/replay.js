// The panels for onlookers: a guess, and the solution played out.

/* exported Guess, Watch, Replay */

/**
 * For a puzzle that runs by itself.
 * @implements {Panel}
 */
class Guess {
  /**
   * @param {Desk} desk
   * @param {Answer | null} answer
   */
  constructor(desk, answer) {
    this.desk = desk;
    this.answer = answer;
    this.root = part(desk.root, ".guess", HTMLElement);
    if (!answer) return;
    const field = part(this.root, "input", HTMLInputElement);
    this.root.addEventListener("submit", (event) => {
      event.preventDefault();
      this.judge(String(BigInt(field.value.replace(/\D/g, ""))));
    });
    button(this.root, "never", () => this.judge(null));
    button(this.root, "reveal", () => desk.reveal());
  }

  enter() {
    const start = this.answer?.replay[0].scenes;
    if (start) this.desk.stage.show(start);
    this.desk.say(`At which tick is the goal reached, if ever?${start ? "" : " Work it out on paper."}`);
  }

  /** @param {string | null} guess */
  judge(guess) {
    const isRight = guess === this.answer?.figure;
    if (isRight) this.desk.onSolved();
    const lead = `Your guess, ${guess === null ? "never" : `tick ${guess}`}, ${isRight ? "is right!" : "is not it."}`;
    this.desk.reveal(lead, isRight ? "good" : "bad");
  }
}

/**
 * For a puzzle whose moves did not fit in the page.
 * @implements {Panel}
 */
class Watch {
  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    this.root = part(desk.root, ".watch", HTMLElement);
    if (desk.replay) button(this.root, "reveal", () => desk.reveal());
  }

  enter() {
    if (this.desk.replay) this.desk.stage.show(this.desk.replay.steps[0].scenes);
    this.desk.say("This puzzle is too large to play here.");
  }
}

/** The rest between two steps of a run. */
const PAUSE_MS = 140;

/** @implements {Panel} */
class Replay {
  /**
   * @param {Desk} desk
   * @param {Answer} answer
   */
  constructor(desk, { replay, sentence }) {
    this.desk = desk;
    this.steps = replay;
    this.sentence = sentence;
    /** What is said of a guess, and in what tone. */
    this.lead = "";
    this.tone = "";
    this.at = 0;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    this.timer = undefined;
    this.root = part(desk.root, ".replay", HTMLElement);
    this.slider = part(this.root, "input", HTMLInputElement);
    this.slider.max = String(replay.length - 1);
    this.slider.addEventListener("input", () => this.stop(this.slider.valueAsNumber));
    this.runner = button(this.root, "run", () => this.toggle());
    button(this.root, "back", () => this.stop(this.at - 1));
    button(this.root, "on", () => this.stop(this.at + 1));
    button(this.root, "close", () => desk.use(desk.home));
    part(this.root, ".transport", HTMLElement).hidden = replay.length < 2;
  }

  enter() {
    this.desk.say(`${this.lead} ${this.sentence}`.trim(), this.tone);
    this.stop(0);
    if (!isCalm() && this.steps.length > 1) this.run(4 * PAUSE_MS);
  }

  leave() {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.runner.textContent = "Run";
    // A screen reader could not keep up with a run.
    part(this.root, ".caption", HTMLElement).setAttribute("aria-live", "polite");
  }

  /** @param {string} key */
  press(key) {
    const step = { arrowleft: this.at - 1, arrowright: this.at + 1, home: 0, end: Infinity }[key];
    if (step !== undefined) this.stop(step);
    else if (key === " ") this.toggle();
    return step !== undefined || key === " ";
  }

  /**
   * Shows a step, and returns how long that takes.
   * @param {number} wanted
   */
  go(wanted) {
    const step = Math.max(0, Math.min(wanted, this.steps.length - 1));
    const { scenes, caption, gesture } = this.steps[step];
    const { stage } = this.desk;
    const time = step === this.at + 1 ? stage.show(scenes, gesture) : stage.show(scenes.slice(-1));
    this.at = step;
    this.slider.valueAsNumber = step;
    this.slider.setAttribute("aria-valuetext", caption);
    part(this.root, ".caption .words", HTMLElement).textContent = caption;
    part(this.root, ".caption .unseen", HTMLElement).textContent = stage.describe(scenes[scenes.length - 1]);
    return time;
  }

  /** @param {number} step */
  stop(step) {
    this.leave();
    this.go(step);
  }

  toggle() {
    if (this.timer !== undefined) return this.leave();
    const isOver = this.at === this.steps.length - 1;
    this.run(isOver ? this.go(0) : 0);
  }

  /** @param {number} delay */
  run(delay) {
    this.runner.textContent = "Pause";
    part(this.root, ".caption", HTMLElement).setAttribute("aria-live", "off");
    this.timer = setTimeout(() => {
      if (this.at + 2 < this.steps.length) this.run(this.go(this.at + 1) + PAUSE_MS);
      else this.stop(this.at + 1);
    }, delay);
  }
}
