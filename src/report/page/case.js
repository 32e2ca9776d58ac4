// What the page says about one case.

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

/** @param {object} entry @param {HTMLElement[]} commands */
function showDetails(entry, commands) {
  const lines = entry.explanation.map(({ text, file }) => element(file ? "b" : "span", {}, `${text}\n`));
  for (const [id, children] of Object.entries({ explanation: lines, commands, facts: factRows(entry) })) {
    byId(id).replaceChildren(...children);
    byId(id).parentNode.hidden = children.length === 0;
  }
  byId("download").hidden = !SERVED || !commands.some((row) => row.id.endsWith("-from"));
}

/** @param {object} entry */
function showHeading(entry) {
  byId("name").textContent = entry.name;
  Object.assign(byId("verdict"), { textContent: entry.verdict.replace("_", " "), className: `chip ${entry.verdict}` });
  byId("title").textContent = entry.title ?? "";
  Object.assign(byId("message"), { textContent: entry.message ?? "", className: `notice ${entry.verdict}` });
}

