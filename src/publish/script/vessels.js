// The stage for vessels. A scene has a number for each: the place of its level in `amounts`.

/* exported Bench */

/** How long the water runs, and how far a pointer moves before it drags. */
const POUR_MS = 850;
const DRAG_PIXELS = 8;

/** @implements {Stage} */
class Bench {
  /**
   * @param {HTMLElement} root
   * @param {string[]} amounts
   */
  constructor(root, amounts) {
    this.root = root;
    this.amounts = amounts;
    this.spots = parts(root, "[data-spot]", HTMLButtonElement);
    this.vessels = parts(root, ".vessel", HTMLButtonElement);
    this.stream = part(root, ".stream path", SVGPathElement);
    /** @type {HTMLButtonElement | null} */
    this.picked = null;
    /** @type {((gesture: string) => void) | null} */
    this.hand = null;
    for (const spot of this.spots) {
      spot.addEventListener("click", () => this.choose(spot));
      spot.addEventListener("pointerdown", (event) => this.drag(spot, event));
    }
  }

  /** @param {((gesture: string) => void) | null} hand */
  listen(hand) {
    this.hand = hand;
    this.pick(null);
    for (const spot of this.spots) spot.disabled = !hand;
  }

  /** @param {string} name */
  spot(name) {
    return this.spots.find((spot) => spot.dataset.spot === name);
  }

  /** @param {HTMLButtonElement | null} picked */
  pick(picked) {
    this.picked = picked;
    for (const spot of this.spots) spot.setAttribute("aria-pressed", String(spot === picked));
  }

  /** @param {HTMLButtonElement} spot */
  choose(spot) {
    if (this.picked) this.carry(this.picked, spot);
    else this.pick(spot);
  }

  /**
   * The tap only gives and the drain only takes, so either may be named first.
   * @param {HTMLButtonElement} first
   * @param {HTMLButtonElement} second
   */
  carry(first, second) {
    const ends = [first.dataset.spot, second.dataset.spot];
    if (ends[0] === "drain" || ends[1] === "tap") ends.reverse();
    this.pick(null);
    if (first !== second) this.hand?.(ends.join(">"));
  }

  /**
   * @param {HTMLButtonElement} spot
   * @param {PointerEvent} down
   */
  drag(spot, down) {
    if (!this.hand || down.button !== 0) return;
    const until = new AbortController();
    const options = { signal: until.signal };
    const drop = part(this.root, ".drop", HTMLElement);
    const under = (/** @type {PointerEvent} */ { clientX, clientY }) =>
      this.spots.find((each) => each.contains(document.elementFromPoint(clientX, clientY)));
    const end = () => {
      until.abort();
      drop.hidden = true;
    };
    const follow = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      if (Math.hypot(clientX - down.clientX, clientY - down.clientY) < DRAG_PIXELS) return;
      const { left, top } = this.root.getBoundingClientRect();
      drop.hidden = false;
      drop.style.translate = `${clientX - left}px ${clientY - top}px`;
    };
    const release = (/** @type {PointerEvent} */ up) => {
      const target = under(up);
      end();
      if (target && target !== spot) this.carry(spot, target);
    };
    addEventListener("pointermove", follow, options);
    addEventListener("pointerup", release, options);
    addEventListener("pointercancel", end, options);
  }

  /** @param {string} key */
  press(key) {
    if (!this.hand) return false;
    const named = this.spot({ t: "tap", d: "drain" }[key] ?? String(parseInt(key) - 1));
    const way = { arrowleft: -1, arrowright: 1 }[key];
    if (named) {
      named.focus();
      this.choose(named);
    } else if (way) {
      const at = this.spots.findIndex((spot) => spot === document.activeElement);
      this.spots.at((at + way) % this.spots.length)?.focus();
    } else if (key === "escape") {
      this.pick(null);
    }
    return Boolean(named || way);
  }

  /** @param {Scene} scene */
  describe(scene) {
    const levels = this.vessels.map(
      ({ dataset }, at) => `${dataset.name} has ${this.amounts[scene[at]]} of ${dataset.capacity}`,
    );
    return `${levels.join(", ")}.`;
  }

  /**
   * @param {Scene[]} scenes
   * @param {string | null} [gesture]
   */
  show(scenes, gesture) {
    const scene = scenes[scenes.length - 1];
    this.pick(null);
    for (const running of this.root.getAnimations({ subtree: true })) running.finish();
    if (gesture && !isCalm()) this.pour(gesture);
    this.vessels.forEach((vessel, at) => {
      const level = this.amounts[scene[at]];
      vessel.style.setProperty("--full", String(Number(level) / Number(vessel.dataset.capacity) || 0));
      part(vessel, ".level", HTMLElement).textContent = level;
    });
    return POUR_MS;
  }

  /**
   * Carries the source over the target, leans it if it is a glass, and lets the water fall.
   * @param {string} gesture
   */
  pour(gesture) {
    const [source, target] = gesture.split(">").map((name) => part(this.spot(name) ?? this.root, ".shape", Element));
    const [frame, from, to] = [this.root, source, target].map((it) => it.getBoundingClientRect());
    const water = source.querySelector(".water");
    const way = to.left > from.left ? 1 : -1;
    // Where the water leaves the source: over a glass's lip, or from the tap's spout.
    const lip = water ? { x: way > 0 ? from.width : 0, y: 0 } : { x: 0.82 * from.width, y: 0.6 * from.height };
    const x = to.left + to.width * (water ? 0.5 - 0.15 * way : 0.5);
    const y = Math.min(from.top + lip.y, to.top + (target.matches(".glass") ? 0 : to.height / 2) - 10);
    const lean = water ? way * Math.min(0.7, 90 / from.height) : 0;
    const rest = { transformOrigin: `${lip.x}px ${lip.y}px`, zIndex: 1, transform: "none" };
    const shift = `translate(${x - from.left - lip.x}px, ${y - from.top - lip.y}px)`;
    /** @type {(rest: Keyframe, held: Keyframe) => Keyframe[]} */
    const hold = (rest, held) => [
      { ...rest, easing: "ease-out" },
      { ...rest, ...held, offset: 0.28 },
      { ...rest, ...held, offset: 0.75, easing: "ease-in" },
      rest,
    ];
    source.animate(hold(rest, { transform: `${shift} rotate(${lean}rad)` }), POUR_MS);
    water?.animate(hold({ transform: "none" }, { transform: `skewY(${-lean}rad)` }), POUR_MS);
    this.stream.setAttribute("d", `M${x - frame.left} ${y - frame.top}V${to.bottom - 8 - frame.top}`);
    const flow = { strokeDashoffset: [1, 0, 0, 0, -1], opacity: [1, 1] };
    this.stream.animate(flow, { delay: 0.25 * POUR_MS, duration: 0.55 * POUR_MS });
  }
}
