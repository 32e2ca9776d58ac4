"use strict";
// Small SVG charts. Every text goes in as a text node.

const LABEL_WIDTH = 145;
const LETTER_WIDTH = 6.5;
const DIGIT_WIDTH = 7.5;
const ROW_HEIGHT = 18;

/**
 * @param {string} tag with "svg:" before it for an SVG element
 * @param {Object<string, string|number>} attributes
 * @param {...(Node|string)} children
 * @returns {Element}
 */
function element(tag, attributes, ...children) {
  const node = tag.startsWith("svg:")
    ? document.createElementNS("http://www.w3.org/2000/svg", tag.slice(4))
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** @type {(x: number, y: number, anchor: string, text: string) => Element} */
const label = (x, y, anchor, text) => element("svg:text", { x, y, "text-anchor": anchor }, text);

/**
 * A row's name, ending at x. One that would not fit loses its middle, since names differ at either end.
 * @type {(x: number, y: number, name: string) => Element}
 */
function nameLabel(x, y, name) {
  const letters = [...name];
  const half = Math.floor(x / LETTER_WIDTH / 2);
  const text = letters.length > 2 * half + 1 ? [...letters.slice(0, half), "\u2026", ...letters.slice(-half)].join("") : name;
  return element("svg:g", {}, element("svg:title", {}, name), label(x, y, "end", text));
}

/** @type {(value: number) => string} At least three significant digits, however small it is. */
const threeDigits = (value) => (value >= 99.95 ? value.toFixed(0) : value.toPrecision(3));

/** @type {(title: string, width: number, height: number, parts: Element[]) => Element} */
const chart = (title, width, height, parts) =>
  element("figure", { class: width > 400 ? "wide" : "" }, element("figcaption", {}, title),
    element("svg:svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": title }, ...parts));

/** @type {(entries: [string, string][]) => Element} */
const legend = (entries) =>
  element("div", { class: "legend" }, ...entries.map(([name, color]) =>
    element("span", {}, element("i", { style: `background: ${color}` }), name)));

/**
 * Horizontal bars, each a stack of parts.
 * @param {string} title
 * @param {{name: string, text: string, parts: {value: number, color: string}[]}[]} bars
 * @returns {Element}
 */
function barChart(title, bars) {
  const longest = Math.max(...bars.map((bar) => bar.parts.reduce((sum, part) => sum + part.value, 0))) || 1;
  const letters = bars.reduce((most, bar) => Math.max(most, bar.text.length), 0);
  const room = Math.min(150, 342 - LABEL_WIDTH - letters * DIGIT_WIDTH);
  return chart(title, 350, bars.length * ROW_HEIGHT + 4, bars.flatMap((bar, row) => {
    const y = row * ROW_HEIGHT + 3;
    let x = LABEL_WIDTH;
    const boxes = bar.parts.map((part) => {
      const width = (room * part.value) / longest;
      x += width;
      return element("svg:rect", { x: x - width, y, width, height: 13, fill: part.color });
    });
    return [nameLabel(LABEL_WIDTH - 6, y + 11, bar.name), ...boxes, label(x + 4, y + 11, "start", bar.text)];
  }));
}

/**
 * Lines on logarithmic axes. All have the same x values.
 * @param {string} title
 * @param {{color: string, points: [number, number][]}[]} lines
 * @returns {Element}
 */
function logChart(title, lines) {
  const xs = lines[0].points.map(([x]) => x);
  const powers = lines.flatMap((line) => line.points.map(([, y]) => Math.log10(y)));
  const bottom = Math.floor(Math.min(...powers));
  const top = Math.floor(Math.max(...powers)) + 1;
  const toX = (x) => 50 + (680 * Math.log(x / xs[0])) / Math.log(xs.at(-1) / xs[0]);
  const toY = (y) => 240 - (228 * (Math.log10(y) - bottom)) / (top - bottom);
  const parts = xs.map((x) => label(toX(x), 256, "middle", String(x)));
  for (let power = bottom; power <= top; power++) {
    const y = toY(10 ** power);
    parts.push(element("svg:line", { class: "grid", x1: 50, x2: 730, y1: y, y2: y }),
      label(44, y + 4, "end", String(Number(`1e${power}`))));
  }
  for (const line of lines) {
    const points = line.points.map(([x, y]) => `${toX(x)},${toY(y)}`).join(" ");
    parts.push(element("svg:polyline", { points, fill: "none", stroke: line.color, "stroke-width": 2 }));
  }
  return chart(title, 760, 264, parts);
}

/**
 * Intervals round 1, over a band that marks the threshold.
 * @param {string} title
 * @param {{name: string, color: string, ratio: number, low: number, high: number}[]} rows
 * @param {number} threshold
 * @returns {Element}
 */
function intervalChart(title, rows, threshold) {
  const ends = rows.flatMap((row) => [row.low, row.high]).map((end) => Math.abs(Math.log(end)));
  const reach = Math.max(3 * Math.log1p(threshold), ...ends);
  const toX = (ratio) => 490 + (250 * Math.log(ratio)) / reach;
  const height = rows.length * ROW_HEIGHT;
  const [fast, slow] = [1 / (1 + threshold), 1 + threshold];
  return chart(title, 760, height + 16, [
    element("svg:rect", { class: "band", x: toX(fast), width: toX(slow) - toX(fast), height }),
    ...[Math.exp(-reach), 1, Math.exp(reach)].map((ratio) => label(toX(ratio), height + 13, "middle", threeDigits(ratio))),
    ...rows.flatMap((row, index) => {
      const y = (index + 0.5) * ROW_HEIGHT;
      return [nameLabel(225, y + 4, row.name),
        element("svg:line", { x1: toX(row.low), x2: toX(row.high), y1: y, y2: y, stroke: row.color, "stroke-width": 2 }),
        element("svg:circle", { cx: toX(row.ratio), cy: y, r: 3.5, fill: row.color })];
    }),
  ]);
}
