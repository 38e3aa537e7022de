// The page as a whole: which puzzle is open, and which are solved.

const TITLE = document.title;
const CONTENTS = part(document, ".contents", HTMLElement);
const CARDS = parts(CONTENTS, ".card", HTMLAnchorElement);
/** @type {Map<HTMLElement, Promise<Desk>>} */
const desks = new Map();
/** The keys of the solved puzzles. A key stands for a puzzle's rules, on whichever page. */
const solved = new Set();
/** @type {HTMLElement | null} */
let opened = null;

/**
 * Where a browser keeps nothing for a page, the ticks last for the visit.
 * @param {(storage: Storage, name: string, key: string) => void} work
 * @param {string[]} keys
 */
function withStorage(work, keys) {
  try {
    for (const key of keys) work(localStorage, `pourchase:${key}`, key);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

function showTicks() {
  const ticked = CARDS.filter((card) => card.classList.toggle("solved", solved.has(card.dataset.key)));
  part(CONTENTS, ".progress span", HTMLElement).textContent = `${ticked.length} of ${CARDS.length} solved`;
  part(CONTENTS, "progress", HTMLProgressElement).value = ticked.length;
  part(CONTENTS, '[data-do="forget"]', HTMLElement).hidden = !ticked.length;
}

/** @param {HTMLElement} article */
async function setUp(article) {
  const key = article.dataset.key ?? "";
  const data = await unpack(part(article, "script", HTMLScriptElement).text);
  return new Desk(article, data, () => {
    solved.add(key);
    withStorage((storage, name) => storage.setItem(name, "solved"), [key]);
    showTicks();
  });
}

/** Shows the puzzle that the address names, or else the contents. */
function route() {
  const cardOf = (/** @type {string} */ hash) => CARDS.find((card) => card.hash === hash);
  const left = opened;
  opened = document.getElementById(cardOf(location.hash)?.dataset.id ?? "");
  left?.classList.remove("open");
  if (left) desks.get(left)?.then((desk) => desk.panel.leave?.());
  CONTENTS.hidden = opened !== null;
  document.title = opened ? `${part(opened, "h2 .title", HTMLElement).textContent} · ${TITLE}` : TITLE;
  if (!opened) return CARDS.find((card) => card.dataset.id === left?.id)?.focus();
  opened.classList.add("open");
  opened.focus({ preventScroll: true });
  scrollTo(0, 0);
  if (!desks.has(opened)) desks.set(opened, setUp(opened));
}

const ALL_KEYS = CARDS.map((card) => card.dataset.key ?? "");
withStorage((storage, name, key) => storage.getItem(name) && solved.add(key), ALL_KEYS);
button(CONTENTS, "print", () => print());
button(CONTENTS, "forget", () => {
  solved.clear();
  withStorage((storage, name) => storage.removeItem(name), ALL_KEYS);
  showTicks();
});
addEventListener("hashchange", route);
// A click beside the puzzle does not take the keys from it.
addEventListener("click", () => document.activeElement === document.body && opened?.focus({ preventScroll: true }));
showTicks();
route();
