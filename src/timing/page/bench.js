// Each table of the figures, under the charts that go with it.

const { figures, tables, captions, failures, heatMaps } = JSON.parse(document.getElementById("data").textContent);

const PIPELINE_COLORS = { scalar: "#8a94a3", sse: "#4ea8de", avx2: "#2767d0", avx512: "#7a4fd6", neon: "#1fa187" };
const PEER_COLOR = "#e08a1e";
const STAGE_COLORS = {
  vertex: "#7a4fd6", bin: "#c75fb5", cover: "#e08a1e", shade: "#2767d0", output: "#1fa187", transfer: "#8a94a3",
};
const VERDICT_COLORS = { faster: "#1fa187", same: "#8a94a3", inconclusive: "#e08a1e", slower: "#e5484d" };
const WRONG_COLOR = VERDICT_COLORS.slower;
// The stops of heat_map.c.
const HEAT_COLORS = [["0", "#000"], ["1", "#2040a0"], ["2", "#18a090"], ["4", "#e8d840"], ["8", "#f08820"],
  ["16", "#d02030"], ["32 or more fragments", "#fff"]];

/** @type {(rows: Object[], key: string) => [string, Object[]][]} */
const groups = (rows, key) =>
  [...new Set(rows.map((row) => row[key]))].map((name) => [name, rows.filter((row) => row[key] === name)]);

/** @type {(row: Object) => string} Scalar has only one engine. */
const engineOf = (row) =>
  (!row.engine || row.pipeline === "scalar" ? "" : row.engine === "compiler" ? "compiled " : "interpreted ");

/** @type {(row: Object) => string} */
const nameOf = (row) => engineOf(row) + (row.peer ?? row.pipeline ?? "") + (row.threads > 1 ? ` \u00d7${row.threads}` : "");

/** @type {(name: string, value: number, color: string) => Object} */
const plainBar = (name, value, color) => ({ name, text: threeDigits(value), parts: [{ value, color }] });

/** @type {(row: Object, value: number) => Object} A wrong picture's figure must not pass for a result. */
const checkedBar = (row, value) => ((row.pixels_right ?? row.same_picture)
  ? plainBar(nameOf(row), value, PIPELINE_COLORS[row.pipeline] ?? PEER_COLOR)
  : { ...plainBar(nameOf(row), value, WRONG_COLOR), text: `${threeDigits(value)} wrong` });

/** @type {(title: string, valueOf: (row: Object) => number) => Element} */
const commandChart = (title, valueOf) => barChart(title, figures.commands.map((row) => {
  const verdict = figures.comparisons.find((compared) => compared.case === row.case)?.verdict;
  return plainBar(row.case, valueOf(row), VERDICT_COLORS[verdict] ?? PIPELINE_COLORS.avx2);
}));

/** @type {Object<string, () => Element[]>} by the title of their table */
const CHARTS = {
  "Speed": () =>
    groups([...figures.results, ...figures.peers].filter((row) => row.mpixels_per_second), "case").map(([name, rows]) =>
      barChart(`${name}, Mpixel/s`,
        rows.sort((a, b) => a.threads - b.threads).map((row) => checkedBar(row, row.mpixels_per_second)))),

  "Emulated": () =>
    groups(figures.results.filter((row) => row.instructions_per_pixel), "case").map(([name, rows]) =>
      barChart(`${name}, instructions a pixel`, [
        plainBar("scalar Arm", rows[0].scalar_instructions_per_pixel, PIPELINE_COLORS.scalar),
        ...(rows[0].engine === "compiler"
          ? [checkedBar({ ...rows[0], engine: "interpreter" }, rows[0].interpreter_instructions_per_pixel)] : []),
        ...rows.map((row) => checkedBar(row, row.instructions_per_pixel))])),

  "Commands": () => [commandChart("ms a run", (row) => row.seconds.median * 1e3),
    ...(figures.commands[0].pixels ? [commandChart("Mpixel/s", (row) => row.mpixels_per_second)] : [])],

  "Frames": () => [legend(HEAT_COLORS), ...figures.frames.flatMap((frame, index) => heatMaps[index]
    ? element("figure", {}, element("figcaption", {}, `${frame.case}, overdraw`),
      element("img", { src: `data:image/png;base64,${heatMaps[index]}`, alt: `Overdraw of ${frame.case}` }))
    : [])],

  "Profile": () => [legend(Object.entries(STAGE_COLORS)), ...groups(figures.profiles, "case").map(([name, rows]) =>
    barChart(`${name}, ms`, rows.map((row) => ({
      name: nameOf(row),
      text: threeDigits(row.seconds * 1e3),
      parts: Object.entries(STAGE_COLORS).map(([stage, color]) => ({ value: row.stages[stage].seconds ?? 0, color })),
    }))))],

  "Triangle size": () => {
    const sweeps = groups(figures.sweep.map((row) => ({ ...row, name: nameOf(row) })), "name");
    const colorOf = ([row]) => PIPELINE_COLORS[row.pipeline] + (engineOf(row) === "interpreted " ? "80" : "");
    const lines = (key) => sweeps.map(([, rows]) =>
      ({ color: colorOf(rows), points: rows.map((row) => [row.pixels_per_triangle, row[key]]) }));
    return [legend(sweeps.map(([name, rows]) => [name, colorOf(rows)])),
      logChart("Mpixel/s, by pixels a triangle", lines("mpixels_per_second")),
      logChart("Mtriangle/s, by pixels a triangle", lines("mtriangles_per_second"))];
  },

  "Speed gate": () => [legend(Object.entries(VERDICT_COLORS)),
    intervalChart(captions.slice(1).join(". "), figures.comparisons.map((row) =>
      ({ name: `${row.case} ${nameOf(row)}`.trim(), color: VERDICT_COLORS[row.verdict], ...row.time })),
    figures.comparisons[0].threshold)],
};

/**
 * @param {{rows: string[][], numeric: boolean[]}} table
 * @returns {Element}
 */
function tableOf({ rows, numeric }) {
  const kind = (cell, column) => (numeric[column] ? "number" : cell === "NO" || cell === "slower" ? "bad" : "");
  return element("div", { class: "table" }, element("table", {}, ...rows.map((row, index) =>
    element("tr", {}, ...row.map((cell, column) => element(index ? "td" : "th", { class: kind(cell, column) }, cell))))));
}

document.getElementById("captions").append(...captions.map((line) => element("div", {}, line)));
document.getElementById("failures").hidden = failures.length === 0;
document.getElementById("failures").append(element("strong", {}, "This run failed."),
  element("ul", {}, ...failures.map((line) => element("li", {}, line))));
document.getElementById("sections").append(...tables.map((table) =>
  element("section", {}, element("h2", {}, table.title), element("p", { class: "note" }, table.note),
    element("div", { class: "charts" }, ...(CHARTS[table.title]?.() ?? [])), tableOf(table))));
