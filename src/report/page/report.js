// The list of cases, the gallery, and moving between them. The address after # names the open case.

/** @typedef {{heading: string, verdict: string, entries: object[], listed: object[], node?: HTMLElement}} Group */

// In the order shown: what no new golden can mend comes first.
const CAUSES = {
  crash: "Crashed",
  timeout: "Timed out",
  system_error: "System errors",
  undecided: "No verdict",
  pipelines_differ: "Pipelines disagree",
  pipeline_failed: "A pipeline failed",
  renderer_failed: "The renderer failed",
  scene_error: "Scene errors",
  error_expected: "Expected error not seen",
  probe_failed: "Probes failed",
  pixels_differ: "Pixels differ",
  size_differs: "Size differs",
  files_differ: "Files differ",
  scenes_differ: "Scenes should be equal",
  scenes_equal: "Scenes should differ",
  golden_unreadable: "Golden unreadable",
  actual_unreadable: "Picture unreadable",
  golden_missing: "No golden",
  actual_missing: "Picture missing",
  unexpected_pass: "Passed unexpectedly",
};
const OTHER_VERDICTS = { known_failure: "Known failures", unsupported: "Unsupported", passed: "Passed" };

const run = JSON.parse(byId("results").textContent);
/** @type {Map<object, {group: Group, row: HTMLElement, tile?: HTMLElement, searched: string}>} */
const listings = new Map();
/** @type {Group[]} */
let groups = [];
let openEntry = null;

/** @param {object} entry @returns {string} */
const addressOf = (entry) => `#/${encodeURIComponent(entry.name)}`;

/** @returns {Group[]} */
function groupCases() {
  const failed = run.cases.filter((entry) => entry.verdict === "failed");
  const causes = new Set([...Object.keys(CAUSES), ...failed.map((entry) => entry.cause)]);
  const group = (heading, verdict, entries) => ({ heading, verdict, entries, listed: entries });
  return [
    ...[...causes].map((cause) => group(CAUSES[cause] ?? cause, "failed", failed.filter((entry) => entry.cause === cause))),
    ...Object.entries(OTHER_VERDICTS).map(([verdict, heading]) =>
      group(heading, verdict, run.cases.filter((entry) => entry.verdict === verdict))),
  ].filter(({ entries }) => entries.length > 0);
}

/** @param {object} entry @returns {HTMLElement} */
function makeRow(entry) {
  const pixels = entry.difference?.pixels;
  const remark = pixels ? `${pixels} px` : entry.warnings.length > 0 ? "warning" : "";
  return element("a", { href: addressOf(entry), title: entry.name },
    element("span", {}, entry.name), element("small", {}, remark));
}

/** @param {object} entry @returns {HTMLElement} */
function makeTile(entry) {
  const frame = element("div", {});
  if (entry.pictures?.actual) {
    const image = element("img", { loading: "lazy", alt: "", src: pictureUrl(entry.pictures.actual) });
    const [width, height] = (entry.size ?? [1, 1]).map((side, axis) => side * (entry.pixel_aspect?.[axis] || 1));
    image.style.width = `${100 * Math.min(1, width / height)}%`;
    image.style.height = `${100 * Math.min(1, height / width)}%`;
    image.classList.toggle("crisp", Math.max(...(entry.size ?? [0])) <= 160);
    frame.append(image);
  } else {
    frame.append("no picture");
  }
  return element("a", { href: addressOf(entry), title: entry.title ?? "" }, frame, element("span", {}, entry.name));
}

function showRun() {
  const outcome = run.ok ? "passed" : "failed";
  const counts = ["failed", ...Object.keys(OTHER_VERDICTS)].filter((verdict) => run.totals[verdict] > 0)
    .map((verdict) => `${run.totals[verdict]} ${verdict === "known_failure" ? "known to fail" : verdict}`);
  const shard = run.shard ? [`shard ${run.shard.index} of ${run.shard.count}`] : [];
  document.title = `rastergate ${outcome}: ${counts.join(", ") || "no cases"}`;
  Object.assign(byId("outcome"), { textContent: outcome, className: `chip ${outcome}` });
  byId("totals").textContent = [...counts, ...shard, `${run.seconds.toFixed(1)} s`].join(" · ");
  byId("pipelines").append(...run.pipelines.map(({ name, status, why, ran }) => {
    const remark = !ran ? " skipped" : status === "emulated" ? " emulated" : "";
    return element("span", { className: ran ? "chip" : "chip skipped", title: why ?? "" }, name + remark);
  }));
  if (run.renderer) byId("pipelines").append(element("code", {}, run.renderer));

  for (const problem of run.problems) byId("notices").append(element("p", { className: "notice failed" }, problem));
  for (const warning of run.warnings) byId("notices").append(element("p", { className: "notice" }, warning));
  if (run.orphans.length > 0) {
    byId("notices").append(element("details", { className: "notice known_failure" },
      element("summary", {}, `Goldens that no scene uses: ${run.orphans.length}. bless --prune removes them.`),
      element("pre", {}, run.orphans.join("\n"))));
  }
}

function buildList() {
  groups = groupCases();
  for (const group of groups) {
    group.node = element("details", { className: group.verdict, open: run.ok || group.verdict !== "passed" },
      element("summary", {}, element("span", {}, group.heading), element("small", {})));
    for (const entry of group.entries) {
      const searched = [entry.name, entry.title, entry.message, entry.cause, group.heading].join("\n").toLowerCase();
      listings.set(entry, { group, row: group.node.appendChild(makeRow(entry)), searched });
    }
    byId("groups").append(group.node);
  }
}

function showGallery() {
  const passed = groups.find((group) => group.verdict === "passed")?.listed ?? [];
  const tiles = document.createDocumentFragment();
  for (const entry of passed) tiles.append((listings.get(entry).tile ??= makeTile(entry)));
  byId("tiles").replaceChildren(tiles);
  byId("gallery-heading").textContent = `${passed.length} passed`;
}

function applyFilter() {
  const words = byId("filter").value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const group of groups) {
    group.listed = group.entries.filter((entry) => {
      const { row, searched } = listings.get(entry);
      row.hidden = !words.every((word) => searched.includes(word));
      return !row.hidden;
    });
    group.node.hidden = group.listed.length === 0;
    group.node.open ||= words.length > 0;
    group.node.querySelector("small").textContent = group.listed.length;
  }
  if (openEntry) showDetails(run, openEntry, listings.get(openEntry).group.listed);
  else if (!byId("gallery").hidden) showGallery();
}

/** @param {object | null} entry Null for the gallery. */
function show(entry) {
  listings.get(openEntry)?.row.removeAttribute("aria-current");
  openEntry = entry;
  byId("case").hidden = !entry;
  byId("gallery").hidden = Boolean(entry);
  byId("show-gallery").setAttribute("aria-pressed", !entry);
  if (!entry) return showGallery();
  const { group, row } = listings.get(entry);
  group.node.open = true;
  row.setAttribute("aria-current", true);
  row.scrollIntoView({ block: "nearest" });
  document.querySelector("main").scrollTop = 0;
  showHeading(entry);
  showDetails(run, entry, group.listed);
  showPictures(entry);
}

function followAddress() {
  const named = run.cases.find((entry) => addressOf(entry) === location.hash);
  const firstFailure = groups.find((group) => group.verdict === "failed")?.entries[0];
  show(location.hash === "#passed" ? null : (named ?? firstFailure ?? null));
}

/** @param {number} step */
function stepCase(step) {
  const listed = groups.flatMap((group) => group.listed);
  const next = listed[clamp(listed.indexOf(openEntry) + step, 0, listed.length - 1)];
  if (!next || next === openEntry) return;
  history.replaceState(null, "", addressOf(next));
  show(next);
}

/** @type {Record<string, (event: KeyboardEvent) => void>} */
const PAGE_KEYS = {
  j: () => stepCase(1),
  k: () => stepCase(-1),
  g: () => byId("show-gallery").click(),
  "/": () => byId("filter").focus(),
};

/** @type {Record<string, (event: KeyboardEvent) => void>} */
const CASE_KEYS = {
  c: () => document.querySelector("#accept button")?.click(),
  C: () => document.querySelector("#accept-group button")?.click(),
  1: () => chooseView({ mode: "side" }),
  2: () => chooseView({ mode: "flicker" }),
  3: () => chooseView({ mode: "swipe" }),
  a: () => chooseView({ blended: !viewer.blended }),
  w: zoomToWorst,
  0: zoomToFit,
  "+": () => zoomBy(2),
  "=": () => zoomBy(2),
  "-": () => zoomBy(1 / 2),
  ArrowLeft: ({ shiftKey }) => moveCursor(shiftKey ? -10 : -1, 0),
  ArrowRight: ({ shiftKey }) => moveCursor(shiftKey ? 10 : 1, 0),
  ArrowUp: ({ shiftKey }) => moveCursor(0, shiftKey ? -10 : -1),
  ArrowDown: ({ shiftKey }) => moveCursor(0, shiftKey ? 10 : 1),
};

/** @param {KeyboardEvent} event */
function handleKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target === byId("filter")) {
    if (event.key === "Enter") stepCase(0);
    if (event.key === "Enter" || event.key === "Escape") event.target.blur();
    return;
  }
  if (event.target === byId("swipe") && event.key.startsWith("Arrow")) return;
  const action = PAGE_KEYS[event.key] ?? (openEntry && CASE_KEYS[event.key]);
  if (!action) return;
  event.preventDefault();
  action(event);
}

showRun();
buildList();
applyFilter();
startViewer();
followAddress();
byId("filter").oninput = applyFilter;
byId("show-gallery").onclick = () => (location.hash = "passed");
addEventListener("hashchange", followAddress);
addEventListener("keydown", handleKey);
