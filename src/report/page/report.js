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
  unexpected_unsupported: "Unsupported unexpectedly",
};
const MOST_NOTICES = 3;
const OTHER_VERDICTS = { known_failure: "Known failures", unsupported: "Unsupported", passed: "Passed" };

const run = JSON.parse(byId("results").textContent);
/** @type {Map<object, {group: Group, row: HTMLElement, tile?: HTMLElement, searched: string}>} */
const listings = new Map();
/** @type {Group[]} */
let groups = [];
let openEntry = null;
/** @type {HTMLElement | null} The one row or heading of the list that Tab stops at. */
let tabStop = null;

/** @param {object} entry @returns {string} */
const addressOf = (entry) => `#/${pictureUrl(entry.name)}`;

/** Failures that blame one line form a group, and the others go by their causes. @returns {Group[]} */
function groupCases() {
  const causes = Object.keys(CAUSES);
  const failed = run.cases.filter((entry) => entry.verdict === "failed")
    .sort((first, second) => causes.indexOf(first.cause) - causes.indexOf(second.cause));
  const byHeading = new Map();
  for (const entry of failed) {
    const heading = entry.group ?? CAUSES[entry.cause] ?? entry.cause;
    if (!byHeading.has(heading)) byHeading.set(heading, []);
    byHeading.get(heading).push(entry);
  }
  const group = (heading, verdict, entries) => ({ heading, verdict, entries, listed: entries });
  return [
    ...[...byHeading].map(([heading, entries]) => group(heading, "failed", entries)),
    ...Object.entries(OTHER_VERDICTS).map(([verdict, heading]) =>
      group(heading, verdict, run.cases.filter((entry) => entry.verdict === verdict))),
  ].filter(({ entries }) => entries.length > 0);
}

/** @param {object} entry @returns {HTMLElement} */
function makeRow(entry) {
  const pixels = entry.difference?.pixels;
  const cause = entry.group && entry.cause !== "pixels_differ" && entry.cause.replace("_", " ");
  const remark = cause || (pixels ? `${pixels} px` : entry.warnings.length > 0 ? "warning" : "");
  return element("a", { href: addressOf(entry), title: entry.name, tabIndex: -1 },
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
    image.onerror = () => image.replaceWith("picture missing");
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
  byId("pipelines").append(...run.pipelines.map(({ name, status, why, ran, engine }) => {
    const remark = !ran ? " skipped" : status === "emulated" ? " emulated" : "";
    return element("span", { className: ran ? "chip" : "chip skipped", title: why ?? "" },
      name + remark + (engine ? ` \u00b7 ${engine}` : ""));
  }));
  if (run.renderer) byId("pipelines").append(element("code", {}, run.renderer));

  showNotices(run.problems, "failed", "problems");
  showNotices(run.warnings, "", "warnings");
  if (run.orphans.length > 0) {
    showFoldedNotice(`Goldens that no scene uses: ${run.orphans.length}. bless --prune removes them.`, run.orphans, "known_failure");
  }
}

/** @param {string} summary @param {string[]} lines @param {string} verdict */
function showFoldedNotice(summary, lines, verdict) {
  byId("notices").append(element("details", { className: `notice ${verdict}` },
    element("summary", {}, summary), element("pre", {}, lines.join("\n"))));
}

/** Many would push the case out of sight. @param {string[]} texts @param {string} verdict @param {string} plural */
function showNotices(texts, verdict, plural) {
  if (texts.length > MOST_NOTICES) showFoldedNotice(`${texts.length} ${plural}, such as: ${texts[0]}`, texts, verdict);
  else if (texts.length > 0) byId("notices").append(element("p", { className: `notice ${verdict}` }, texts.join("\n")));
}

function buildList() {
  groups = groupCases();
  for (const group of groups) {
    group.node = element("details", { className: group.verdict, open: run.ok || group.verdict !== "passed" },
      element("summary", { tabIndex: -1 }, element("span", {}, group.heading), element("small", {})));
    for (const entry of group.entries) {
      const searched = [entry.name, entry.title, entry.message, entry.cause, CAUSES[entry.cause], group.heading].join("\n").toLowerCase();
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

/** @param {HTMLElement | null} node */
function setTabStop(node) {
  if (tabStop) tabStop.tabIndex = -1;
  tabStop = node;
  if (tabStop) tabStop.tabIndex = 0;
}

/** @returns {HTMLElement[]} The headings and rows that can be seen. */
function listStops() {
  return groups.filter(({ node }) => !node.hidden).flatMap(({ node, listed }) =>
    [node.firstChild, ...(node.open ? listed.map((entry) => listings.get(entry).row) : [])]);
}

function keepTabStopInSight() {
  const stops = listStops();
  if (!stops.includes(tabStop)) setTabStop(stops[0] ?? null);
}

function showOpenDetails() {
  const failures = groups.flatMap(({ verdict, listed }) => (verdict === "failed" ? listed : []));
  showDetails(openEntry, commandRows(run, openEntry, listings.get(openEntry).group.listed, failures));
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
  keepTabStopInSight();
  if (openEntry) showOpenDetails();
  else if (!byId("gallery").hidden) showGallery();
}

/** The keys that scroll act on whatever has the focus. */
function focusContent() {
  byId("content").focus({ preventScroll: true });
}

/** @param {object | null} entry Null for the gallery. @param {string} [unknownName] Shows neither. */
function show(entry, unknownName) {
  const gallery = !entry && unknownName === undefined;
  listings.get(openEntry)?.row.removeAttribute("aria-current");
  openEntry = entry;
  byId("case").hidden = !entry;
  byId("gallery").hidden = !gallery;
  byId("show-gallery").setAttribute("aria-pressed", gallery);
  byId("unknown").textContent = entry || gallery ? "" : `This report has no case named “${unknownName}”.`;
  byId("content").scrollTop = 0;
  focusContent();
  if (gallery) showGallery();
  if (!entry) return;
  const { group, row } = listings.get(entry);
  group.node.open = true;
  row.setAttribute("aria-current", true);
  row.scrollIntoView({ block: "nearest" });
  if (!row.hidden) setTabStop(row);
  showHeading(entry);
  showOpenDetails();
  showPictures(entry);
}

/** Decodes what it can, and leaves a stray % as it is. @param {string} text @returns {string} */
function unescapeAddress(text) {
  return text.replace(/(%[0-9a-f]{2})+/gi, (escapes) =>
    new TextDecoder().decode(Uint8Array.from(escapes.slice(1).split("%"), (digits) => parseInt(digits, 16))));
}

// Mail, chat and CI systems escape links in their own ways, some of them twice.
function followAddress() {
  const written = location.hash.slice(1);
  if (written === "passed") return show(null);
  if (written === "" || written === "/") return show(groups.find((group) => group.verdict === "failed")?.entries[0] ?? null);
  const once = unescapeAddress(written);
  const names = [once, written, unescapeAddress(once)].map((name) => name.replace(/^\//, ""));
  const find = (form) => names.map((name) => run.cases.find((entry) => form(entry.name) === form(name))).find(Boolean);
  show(find((name) => name) ?? find((name) => name.normalize()) ?? null, names[0]);
}

/** @param {number} step @param {boolean} [held] Back returns to where a held key started. */
function stepCase(step, held) {
  const listed = groups.flatMap((group) => group.listed);
  const next = listed[clamp(listed.indexOf(openEntry) + step, 0, listed.length - 1)];
  if (!next || next === openEntry) return;
  history[held ? "replaceState" : "pushState"](null, "", addressOf(next));
  show(next);
}

function startPage() {
  byId("plain").remove();
  for (const part of document.querySelectorAll("body > [hidden]")) part.hidden = false;
  showRun();
  buildList();
  applyFilter();
  startViewer();
  followAddress();
  byId("filter").oninput = applyFilter;
  byId("folder").oninput = showOpenDetails;
  byId("show-gallery").onclick = () => (location.hash = "passed");
  byId("groups").addEventListener("toggle", keepTabStopInSight, true);
  // Choosing the case that is open changes no address.
  byId("groups").onclick = ({ target }) => target.closest("a") && focusContent();
  addEventListener("hashchange", followAddress);
}

startPage();

