// The commands that the page offers, and copying them.

const STATUS_MILLISECONDS = 2500;
const SERVED = location.protocol !== "file:";

let statusTimer;

/** @param {string[]} words @returns {string} One line for a POSIX shell. */
function shellCommand(words) {
  const quote = (word) => (/^[\w+.,/:@%-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  return words.map(quote).join(" ");
}

/**
 * @param {object} run The results.
 * @param {object[]} entries Cases that a new golden would mend.
 * @param {string} [folder] A word for the shell: the report to take the pictures from.
 * @returns {string}
 */
function acceptCommand(run, entries, folder) {
  if (!run.accept) return entries.map((entry) => shellCommand(entry.accept)).join("\n");
  // The command of `diff` and `collect` ends with the place where their report was written.
  const words = folder && run.accept.at(-2) === "--from" ? run.accept.slice(0, -2) : run.accept;
  const from = folder ? ["--from", folder] : [];
  return [shellCommand(words), ...from, shellCommand(entries.map((entry) => entry.filter))].join(" ");
}

/** Fetches what `bless --from` reads into a new folder, $report. @param {object[]} entries @returns {string} */
function downloadCommand(entries) {
  const paths = ["results.json", ...entries.flatMap(({ pictures, original }) => [pictures.golden, pictures.actual, original])].filter(Boolean);
  const base = new URL(".", location).href;
  const files = paths.flatMap((path) => ["-o", path, base + pictureUrl(path)]);
  const curl = shellCommand(["curl", "-fsSLg", "--fail-early", "--create-dirs", ...files]);
  return `report=$(mktemp -d) && (cd "$report" && ${curl})`;
}

/** @param {object} run @param {object[]} entries @returns {string} */
function acceptFromReportCommand(run, entries) {
  const folder = SERVED ? byId("folder").value.trim() : decodeURIComponent(new URL(".", location).pathname);
  if (!folder) return `${downloadCommand(entries)} && ${acceptCommand(run, entries, '"$report"')}`;
  const home = SERVED && /^~\/./.test(folder) ? "~/" : "";
  return acceptCommand(run, entries, home + shellCommand([folder.slice(home.length)]));
}

/** The button may be out of sight, so this shows over the page. @param {string} text */
function showStatus(text) {
  byId("status").textContent = text;
  clearTimeout(statusTimer);
  statusTimer = setTimeout(() => (byId("status").textContent = ""), STATUS_MILLISECONDS);
}

/** @param {HTMLElement | null} row */
async function copyCommand(row) {
  if (!row) return showStatus("Nothing copied: a new golden would mend nothing here");
  const code = row.querySelector("code");
  getSelection().selectAllChildren(code);
  // Over plain http there is no navigator.clipboard.
  const copied = await navigator.clipboard?.writeText(code.textContent).then(() => true, () => false) ||
    document.execCommand("copy");
  showStatus(copied ? `Copied: ${row.dataset.says}` : "Nothing copied: the command is selected, so press Ctrl+C");
}

/** @param {string} id @param {string} label @param {string} command @param {string} [says] @returns {HTMLElement} */
function commandRow(id, label, command, says = label) {
  const code = element("code", { tabIndex: -1 }, command);
  const row = element("div", { id, className: "command" }, element("span", {}, label), code,
    element("button", { onclick: () => copyCommand(row) }, "Copy"));
  row.dataset.says = says;
  return row;
}

/**
 * @param {object} run @param {object} entry
 * @param {object[]} group The listed cases of the entry's group.
 * @param {object[]} failures All the listed failures.
 * @returns {HTMLElement[]}
 */
function commandRows(run, entry, group, failures) {
  const rows = [];
  if (entry.reproduce) rows.push(commandRow("reproduce", "Reproduce", shellCommand(entry.reproduce)));
  const offer = (id, label, entries) => {
    rows.push(commandRow(id, label, entries.length > 1 ? acceptCommand(run, entries) : shellCommand(entries[0].accept)));
    if (!run.accept) return;
    rows.push(commandRow(`${id}-from`, "… from this report", acceptFromReportCommand(run, entries), `${label}, from this report`));
  };
  const [inGroup, inAll] = [group, failures].map((entries) => entries.filter((other) => other.accept));
  if (entry.accept) offer("accept", "Accept this case", [entry]);
  if (inGroup.some((other) => other !== entry)) {
    const count = inGroup.length === group.length && group.length > 1 ? `all ${group.length}` : inGroup.length;
    offer("accept-group", `Accept ${count} in the group`, inGroup);
  }
  if (inAll.length > inGroup.length && inGroup.length > 0) offer("accept-listed", `Accept ${inAll.length} in the list`, inAll);
  return rows;
}

/** A group of one has no row of its own. @param {boolean} listed Whether the open case passes the filter. */
function copyGroupCommand(listed) {
  copyCommand(byId("accept-group") ?? (listed ? byId("accept") : null));
}

