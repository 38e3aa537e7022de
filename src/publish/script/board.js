// The stage for pieces on a board. A scene says whether the gates are switched, and then has
// three numbers for each piece: its row, its column and its bearing.

/* exported Board */

const WAYS = ["north", "east", "south", "west"];
/** The bearing of a piece that is gone. That of a piece that looks somewhere is in `WAYS`. */
const GONE = -1;
/** The side of a cell in the picture's units. */
const CELL = 40;
/** How long one step of a piece is shown, and how far a pointer moves before it swipes. */
const STEP_MS = 190;
const SWIPE_PIXELS = 24;
/** @type {Record<string, string | undefined>} */
const KEYS = {
  arrowup: "north",
  arrowright: "east",
  arrowdown: "south",
  arrowleft: "west",
  w: "wait",
  ".": "wait",
  " ": "wait",
};

/**
 * @param {number} across
 * @param {number} down
 */
function wayOf(across, down) {
  if (Math.abs(across) > Math.abs(down)) return across > 0 ? "east" : "west";
  return down > 0 ? "south" : "north";
}

/** @implements {Stage} */
class Board {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.picture = part(root, "svg", SVGSVGElement);
    this.pieces = parts(root, ".piece", SVGGElement);
    /** @type {Scene} */
    this.scene = [];
    /** In quarter turns, which add up so that a piece turns the short way. */
    this.turns = this.pieces.map(() => 0);
    /** @type {ReturnType<typeof setTimeout>[]} */
    this.timers = [];
    /** @type {((gesture: string) => void) | null} */
    this.hand = null;
    /** @type {PointerEvent | null} */
    this.down = null;
    this.picture.addEventListener("pointerdown", (event) => {
      this.down = event.button === 0 ? event : null;
      this.picture.setPointerCapture(event.pointerId);
    });
    this.picture.addEventListener("pointerup", (event) => this.release(event));
  }

  /** @param {((gesture: string) => void) | null} hand */
  listen(hand) {
    this.hand = hand;
    this.picture.classList.toggle("playable", Boolean(hand));
  }

  /**
   * A swipe steps its way. A tap steps toward the place, or waits if the player is there.
   * @param {PointerEvent} up
   */
  release({ clientX, clientY }) {
    const player = this.pieces.findIndex((piece) => piece.matches(".player"));
    if (!this.down || !this.hand || player < 0) return;
    const swipe = { x: clientX - this.down.clientX, y: clientY - this.down.clientY };
    this.down = null;
    if (Math.hypot(swipe.x, swipe.y) >= SWIPE_PIXELS) return this.hand(wayOf(swipe.x, swipe.y));
    const at = new DOMPoint(clientX, clientY).matrixTransform(this.picture.getScreenCTM()?.inverse());
    const { row, column } = this.poses(this.scene)[player];
    const [across, down] = [at.x / CELL - 0.5 - column, at.y / CELL - 0.5 - row];
    this.hand(Math.max(Math.abs(across), Math.abs(down)) < 0.5 ? "wait" : wayOf(across, down));
  }

  /** @param {string} key */
  press(key) {
    const gesture = KEYS[key];
    if (gesture) this.hand?.(gesture);
    return Boolean(gesture && this.hand);
  }

  /** @param {Scene} scene */
  poses(scene) {
    return this.pieces.map((_, at) => {
      const [row, column, bearing] = scene.slice(1 + 3 * at);
      return { row, column, bearing };
    });
  }

  /** @param {Scene} scene */
  describe(scene) {
    const pieces = this.poses(scene).map(({ row, column, bearing }, at) => {
      const { label } = this.pieces[at].dataset;
      const facing = WAYS[bearing] ? `, facing ${WAYS[bearing]}` : "";
      return bearing === GONE
        ? `${label} is gone.`
        : `${label} is in row ${row + 1}, column ${column + 1}${facing}.`;
    });
    return [...pieces, ...(scene[0] ? ["The gates are switched."] : [])].join(" ");
  }

  /**
   * @param {Scene[]} scenes
   * @param {string | null} [gesture]
   */
  show(scenes, gesture) {
    const film = scenes.filter((scene, at) => String(scene) !== String(scenes[at - 1]));
    this.timers.forEach(clearTimeout);
    this.timers = film.slice(1).map((scene, at) => setTimeout(() => this.draw(scene), (at + 1) * STEP_MS));
    this.draw(film[0]);
    this.scene = film[film.length - 1];
    return (film.length + (gesture ? 1 : 0)) * STEP_MS;
  }

  /** @param {Scene} scene */
  draw(scene) {
    const poses = this.poses(scene);
    this.picture.style.setProperty("--switched", String(scene[0]));
    poses.forEach((pose, at) => {
      const { style, classList, dataset } = this.pieces[at];
      classList.toggle("gone", pose.bearing === GONE);
      if (pose.bearing === GONE) return;
      // Pieces that share a cell stand side by side in it.
      const crowd = poses.filter(
        ({ row, column, bearing }) => row === pose.row && column === pose.column && bearing !== GONE,
      );
      const angle = Math.PI * (1.25 + (2 * crowd.indexOf(pose)) / crowd.length);
      const aside = crowd.length > 1 ? 0.23 : 0;
      const x = (pose.column + 0.5 + aside * Math.cos(angle)) * CELL;
      const y = (pose.row + 0.5 + aside * Math.sin(angle)) * CELL;
      // A piece slides only to a neighbouring cell, and never through walls.
      const way = Math.abs(pose.row - Number(dataset.row)) + Math.abs(pose.column - Number(dataset.column));
      classList.toggle("sliding", way <= 1);
      Object.assign(dataset, { row: pose.row, column: pose.column });
      if (WAYS[pose.bearing]) this.turns[at] += ((((pose.bearing - this.turns[at]) % 4) + 5) % 4) - 1;
      style.transform = `translate(${x}px, ${y}px) scale(${crowd.length > 1 ? 0.72 : 1})`;
      style.setProperty("--turns", String(this.turns[at]));
    });
  }
}
