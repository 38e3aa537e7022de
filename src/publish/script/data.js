// What the program wrote for one puzzle (see `data.rs`), and a few words to read a page with.
//
// The files of this folder are joined into one script, so each sees the names of the others.

/* exported unpack, part, parts, button, count, isCalm */

/**
 * One moment as numbers. Only a stage knows what they mean.
 * @typedef {number[]} Scene
 */

/**
 * @typedef {object} Action
 * @property {string} gesture What a hand does for it, such as "0>drain" or "north".
 * @property {string} label
 * @property {string} line As a plan has it.
 */

/**
 * What comes of a move, besides the position that it leads to.
 * @typedef {object} Effect
 * @property {string} [why] Why it leads nowhere.
 * @property {boolean} [isLoss] Whether it can be made all the same, and loses.
 * @property {[number, number][][]} film For each scene in passing: which numbers change, and by how much.
 * @property {string} [volume]
 */

/**
 * @typedef {object} Guide
 * @property {number[]} left By position: the moves of the best way on, or -1 if there is none.
 * @property {number[]} hint By position: the first of them.
 * @property {{moves: number, volume: string} | null} best From the start.
 * @property {boolean} isExact Whether the goal itself can be met.
 */

/**
 * @typedef {object} Table
 * @property {number} start
 * @property {number[]} goals
 * @property {number[][]} scenes By number of a scene, then by position.
 * @property {Action[]} actions
 * @property {number[][]} jump By action, then by position: how far on the next position is.
 * @property {number[][]} effect By the same: a place in `effects`.
 * @property {Effect[]} effects
 * @property {{moves: number, why: string} | null} allowance The most moves that may be made.
 * @property {number | null} places The decimal places of a volume, if volumes count.
 * @property {boolean} maySettle Whether coming close will do where the goal cannot be met.
 * @property {Guide | null} guide
 */

/**
 * @typedef {object} Step
 * @property {Scene[]} scenes
 * @property {string} caption
 * @property {string | null} gesture
 */

/**
 * @typedef {object} Answer
 * @property {string} sentence
 * @property {string | null} figure The number that is asked for, if there is one.
 * @property {Step[]} replay
 */

/**
 * @typedef {object} Data
 * @property {string[]} amounts What the numbers in a scene of vessels stand for.
 * @property {Table | null} table
 * @property {Answer | null} answer
 */

/**
 * Draws scenes, and turns what a hand does into gestures.
 * @typedef {object} Stage
 * @property {(scenes: Scene[], gesture?: string | null) => number} show Plays the scenes and
 *   stays on the last. Returns the milliseconds that this takes.
 * @property {(scene: Scene) => string} describe
 * @property {(key: string) => boolean} press Whether the key meant something.
 * @property {(hand: ((gesture: string) => void) | null) => void} listen
 */

/**
 * @param {string} packed JSON, deflated, in base 64.
 * @returns {Promise<Data>}
 */
async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(text).json();
}

/**
 * An element that the templates put there.
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function part(root, selector, type) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/**
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T[]}
 */
function parts(root, selector, type) {
  return [...root.querySelectorAll(selector)].flatMap((found) => (found instanceof type ? [found] : []));
}

/**
 * The button for a job, which from now on does it.
 * @param {ParentNode} root
 * @param {string} job
 * @param {() => void} work
 */
function button(root, job, work) {
  const found = part(root, `[data-do="${job}"]`, HTMLButtonElement);
  found.addEventListener("click", work);
  return found;
}

/**
 * @param {number} number
 * @param {string} noun
 */
function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** Whether the reader has asked for less motion. */
function isCalm() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
