// A person's way through the table of moves. It looks everything up, and decides no rule.

/* exported Walk */

/**
 * @typedef {object} Made
 * @property {Action} action
 * @property {number} position
 * @property {bigint} volume So far.
 * @property {Scene[]} scenes How the move looked. The last is how it ended.
 * @property {string | null} loss How it lost, if it did.
 */

class Walk {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.goals = new Set(table.goals);
    /** @type {Made[]} */
    this.history = [];
  }

  get position() {
    return this.history.at(-1)?.position ?? this.table.start;
  }

  get volume() {
    return this.history.at(-1)?.volume ?? 0n;
  }

  get loss() {
    return this.history.at(-1)?.loss ?? null;
  }

  get isWon() {
    return !this.loss && this.goals.has(this.position);
  }

  get scene() {
    return this.history.at(-1)?.scenes.at(-1) ?? this.sceneOf(this.position);
  }

  /** @param {number} position */
  sceneOf(position) {
    return this.table.scenes.map((column) => column[position]);
  }

  /**
   * What would come of an action now.
   * @param {number} action
   * @returns {Effect}
   */
  effectOf(action) {
    const { allowance, effect, effects } = this.table;
    if (allowance && this.history.length >= allowance.moves) {
      return { why: allowance.why, film: [] };
    }
    return effects[effect[action][this.position]];
  }

  /** The actions that can be made now, wise or not. */
  get choices() {
    return this.table.actions.filter((_, action) => {
      const { why, isLoss } = this.effectOf(action);
      return !why || isLoss;
    });
  }

  /**
   * Makes a move, even one that loses, or returns what is in its way.
   * @param {number} action
   */
  play(action) {
    const { why, isLoss, film, volume } = this.effectOf(action);
    if (why && !isLoss) return why;
    const position = this.position + this.table.jump[action][this.position];
    const scene = [...this.scene];
    const scenes = film.map((changes) => {
      for (const [at, change] of changes) scene[at] += change;
      return [...scene];
    });
    if (!isLoss || !scenes.length) scenes.push(this.sceneOf(position));
    this.history.push({
      action: this.table.actions[action],
      position,
      volume: this.volume + BigInt(volume ?? 0),
      scenes,
      loss: why ?? null,
    });
    return null;
  }

  /**
   * The best way on after so many of the moves made, if there is one.
   * @param {number} made
   */
  onward(made = this.history.length) {
    const { guide, allowance, actions, start } = this.table;
    const { position = start, loss = null } = this.history[made - 1] ?? {};
    const left = guide?.left[position] ?? -1;
    if (!guide || loss || left < 0 || made + left > (allowance?.moves ?? Infinity)) return null;
    return { left, action: actions[guide.hint[position]] };
  }

  /** How many moves have to be undone for there to be a way on. */
  get astray() {
    let made = this.history.length;
    while (made > 0 && !this.onward(made)) made -= 1;
    return this.history.length - made;
  }
}
