// The keyboard.

/** @type {Record<string, (event: KeyboardEvent) => void>} */
const PAGE_KEYS = {
  j: ({ repeat }) => stepCase(1, repeat),
  k: ({ repeat }) => stepCase(-1, repeat),
  g: () => byId("show-gallery").click(),
  "/": () => byId("filter").focus(),
};

/** @type {Record<string, (event: KeyboardEvent) => void>} */
const CASE_KEYS = {
  c: () => copyCommand(byId("accept")),
  C: () => copyGroupCommand(!listings.get(openEntry).row.hidden),
  1: () => chooseView({ mode: "side" }),
  2: () => chooseView({ mode: "flicker" }),
  3: () => chooseView({ mode: "swipe" }),
  a: () => chooseView({ blended: !viewer.blended }),
  w: zoomToWorst,
  n: () => stepDifference(1),
  N: () => stepDifference(-1),
  0: zoomToFit,
  "+": () => zoomBy(2),
  "=": () => zoomBy(2),
  "-": () => zoomBy(1 / 2),
  ArrowLeft: ({ shiftKey }) => moveCursor(shiftKey ? -10 : -1, 0),
  ArrowRight: ({ shiftKey }) => moveCursor(shiftKey ? 10 : 1, 0),
  ArrowUp: ({ shiftKey }) => moveCursor(0, shiftKey ? -10 : -1),
  ArrowDown: ({ shiftKey }) => moveCursor(0, shiftKey ? 10 : 1),
};

/** @param {number} step */
function moveInList(step) {
  const stops = listStops();
  setTabStop(stops[clamp(stops.indexOf(document.activeElement) + step, 0, stops.length - 1)]);
  tabStop.focus();
}

const LIST_KEYS = { ArrowUp: () => moveInList(-1), ArrowDown: () => moveInList(1) };
const SCROLLING_KEYS = ["PageUp", "PageDown", "Home", "End", " "];

/** @param {KeyboardEvent} event */
function handleKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target === byId("filter") || target === byId("folder")) {
    if (key === "Enter" && target === byId("filter")) stepCase(0);
    if (key === "Enter" || key === "Escape") focusContent();
    return;
  }
  if (target === byId("swipe") && key.startsWith("Arrow")) return;
  const presses = key === " " && target.matches("button, summary");
  if (SCROLLING_KEYS.includes(key) && !presses && !byId("content").contains(target)) focusContent();
  const action = (byId("groups").contains(target) && LIST_KEYS[key]) || PAGE_KEYS[key] || (openEntry && CASE_KEYS[key]);
  if (!action) return;
  event.preventDefault();
  action(event);
}

addEventListener("keydown", handleKey);
