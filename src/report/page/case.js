// What the page says about one case, and the commands that it offers.

/** @param {string[]} words @returns {string} One line for a POSIX shell. */
function shellCommand(words) {
  const quote = (word) => (/^[\w+.,/:@%-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  return words.map(quote).join(" ");
}

/**
 * @param {object} run The results.
 * @param {object[]} entries Cases that a new golden would mend.
 * @param {string[]} [options]
 * @returns {string}
 */
function acceptCommand(run, entries, options = []) {
  if (!run.accept) return entries.map((entry) => shellCommand(entry.accept)).join("\n");
  return shellCommand([...run.accept, ...options, ...entries.map((entry) => entry.filter)]);
}

/** @returns {string} */
function reportFolder() {
  return location.protocol === "file:" ? decodeURIComponent(new URL(".", location).pathname) : "REPORT_DIR";
}

/** @param {HTMLElement} code @param {HTMLElement} button */
async function copyCommand(code, button) {
  getSelection().selectAllChildren(code);
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Press Ctrl+C";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

/** @param {string} id @param {string} label @param {string} command @returns {HTMLElement} */
function commandRow(id, label, command) {
  const code = element("code", {}, command);
  const button = element("button", { onclick: () => copyCommand(code, button) }, "Copy");
  return element("div", { id, className: "command" }, element("span", {}, label), code, button);
}

/** @param {object} run @param {object} entry @param {object[]} group @returns {HTMLElement[]} */
function commandRows(run, entry, group) {
  const rows = [];
  if (entry.reproduce) rows.push(commandRow("reproduce", "Reproduce", shellCommand(entry.reproduce)));
  const offer = (id, label, entries, command) => {
    rows.push(commandRow(id, label, command));
    if (!run.accept) return;
    const fromReport = acceptCommand(run, entries, ["--from", reportFolder()]);
    rows.push(commandRow(`${id}-from`, "… from this report", fromReport));
  };
  if (entry.accept) offer("accept", "Accept this case", [entry], shellCommand(entry.accept));
  const mendable = group.filter((other) => other.accept);
  if (mendable.length > 1) offer("accept-group", `Accept all ${mendable.length} in the group`, mendable, acceptCommand(run, mendable));
  return rows;
}

/** @param {{file: ?string, line: ?number}} place @returns {string} */
function fileAndLine({ file, line }) {
  return [file, line].filter(Boolean).join(":");
}

/** @param {object} entry @returns {HTMLElement[]} */
function factRows(entry) {
  const { difference, tolerance } = entry;
  const facts = [
    ["Source", fileAndLine(entry) || entry.scene],
    ["Listed as failing", entry.expectation],
    ["Changed", difference?.changed && `${difference.changed} of ${difference.compared} pixels`],
    ["Largest change", difference?.changed && difference.largest.map((step, i) => `${"RGBA"[i]} ${step}`).join(", ")],
    ["Within", difference?.box && `${difference.box[2]} × ${difference.box[3]} pixels from ${difference.box[0]}, ${difference.box[1]}`],
    ["Tolerance", tolerance && `channel ${tolerance.channel}, pixels ${tolerance.pixels}${tolerance.reason ? `: ${tolerance.reason}` : ""}`],
    ["Pipelines", entry.pipelines.map(({ name, status }) => `${name}: ${status}`).join(", ")],
    ...entry.warnings.map((warning) => ["Warning", [fileAndLine(warning), warning.text].filter(Boolean).join(": ")]),
    ...entry.notes.map((note) => ["Note", note]),
  ];
  return facts.filter(([, text]) => text).flatMap(([name, text]) => [element("dt", {}, name), element("dd", {}, text)]);
}

/** @param {object} run @param {object} entry @param {object[]} group The listed cases of the entry's group. */
function showDetails(run, entry, group) {
  const section = (heading, tag, id, children) =>
    children.length > 0 ? [element("h3", {}, heading), element(tag, { id }, ...children)] : [];
  const lines = entry.explanation.map(({ text, file }) => element(file ? "b" : "span", {}, `${text}\n`));
  byId("details").replaceChildren(
    ...section("Explanation", "pre", "explanation", lines),
    ...section("Commands", "div", "commands", commandRows(run, entry, group)),
    ...section("Facts", "dl", "facts", factRows(entry)));
}

/** @param {object} entry */
function showHeading(entry) {
  byId("name").textContent = entry.name;
  Object.assign(byId("verdict"), { textContent: entry.verdict.replace("_", " "), className: `chip ${entry.verdict}` });
  byId("title").textContent = entry.title ?? "";
  Object.assign(byId("message"), { textContent: entry.message ?? "", className: `notice ${entry.verdict}` });
}

