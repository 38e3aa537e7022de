// One open puzzle: its stage, its line of news, and whichever panel of controls is in use.

/* exported Desk */

/**
 * @typedef {object} Panel
 * @property {HTMLElement} root
 * @property {() => void} enter
 * @property {() => void} [leave]
 * @property {(key: string) => boolean} [press] Whether the key meant something.
 */

class Desk {
  /**
   * @param {HTMLElement} article
   * @param {Data} data
   * @param {() => void} onSolved
   */
  constructor(article, { amounts, table, answer }, onSolved) {
    const blank = part(document, "#_desk", HTMLTemplateElement).content;
    this.root = /** @type {HTMLElement} */ (part(blank, ".desk", HTMLElement).cloneNode(true));
    // The picture of the start stays as it is, for paper.
    const start = part(article, ".start .stage", HTMLElement);
    const live = /** @type {HTMLElement} */ (start.cloneNode(true));
    live.querySelector("[id]")?.removeAttribute("id");
    this.root.prepend(live);
    part(article, ".start", HTMLElement).before(this.root);

    /** @type {Stage} */
    this.stage = live.matches(".bench") ? new Bench(live, amounts) : new Board(live);
    this.news = part(this.root, ".news", HTMLElement);
    this.onSolved = onSolved;
    this.replay = answer && new Replay(this, answer);
    /** @type {Panel} */
    this.home = table
      ? new Play(this, table, answer)
      : article.matches("[data-guess]")
        ? new Guess(this, answer)
        : new Watch(this);
    this.panel = this.home;
    this.use(this.home);
    article.addEventListener("keydown", (event) => this.press(event));
  }

  /** @param {Panel} panel */
  use(panel) {
    const hadFocus = this.root.contains(document.activeElement);
    this.panel.leave?.();
    this.panel.root.hidden = true;
    this.panel = panel;
    panel.root.hidden = false;
    this.stage.listen(null);
    panel.enter();
    if (hadFocus) panel.root.focus({ preventScroll: true });
  }

  /** Plays the solution out. */
  reveal(lead = "", tone = "") {
    if (!this.replay) return;
    Object.assign(this.replay, { lead, tone });
    this.use(this.replay);
  }

  /**
   * @param {string} words
   * @param {string} tone "good", "bad" or "hint".
   * @param {string} unseen What the stage shows, for those who hear the page.
   */
  say(words, tone = "", unseen = "") {
    this.news.dataset.tone = tone;
    part(this.news, ".words", HTMLElement).textContent = words;
    part(this.news, ".unseen", HTMLElement).textContent = unseen;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { target, key, altKey, ctrlKey, metaKey } = event;
    const takesKeys = key === " " ? "input, textarea, button, summary" : "input:not([type=checkbox]), textarea";
    if (altKey || ctrlKey || metaKey || (target instanceof Element && target.matches(takesKeys))) return;
    const name = key.toLowerCase();
    if (this.panel.press?.(name) || this.stage.press(name)) event.preventDefault();
  }
}
