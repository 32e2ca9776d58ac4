// Shows a case's pictures. All panes share one zoom, one centre and one inspected pixel.

/**
 * @typedef {object} Picture
 * @property {string} label
 * @property {number} width
 * @property {number} height
 * @property {Samples} [samples] Absent where the picture can be shown but not read.
 * @property {boolean} [translucent]
 * @property {Record<string, CanvasImageSource>} layers By "color", "alpha" or "blended"; made on first use.
 * @property {Record<string, HTMLCanvasElement>} [shrunk] Its differing pixels, by layer.
 *
 * @typedef {{canvas: HTMLCanvasElement, caption: HTMLElement, pictures: Picture[], layer: string}} Pane
 * @typedef {{x: number, y: number}} Point
 * @typedef {{left: number, top: number, across: number, down: number}} Placement
 *   Where pixel (0, 0) starts on a canvas, and the size of one pixel there.
 */

const LOUPE_PIXELS = 9;
const GRID_FROM_SCALE = 10;
const LARGEST_SCALE = 128;
const CLOSE_SCALE = 16;
const LEAST_MARK_PIXELS = 3;
const FLICKER_MILLISECONDS = 450;

const viewer = {
  entry: null,
  /** @type {Picture[]} The golden and the actual picture, where they exist. */
  compared: [],
  /** @type {Picture | null} */
  diff: null,
  /** @type {Differences | null} */
  differences: null,
  /** The region that was last stepped to. */
  region: -1,
  /** @type {Pane[]} */
  panes: [],
  /** @type {Pane[]} */
  loupes: [],
  size: { x: 1, y: 1 },
  stretch: { x: 1, y: 1 },
  centre: { x: 0, y: 0 },
  cursor: { x: 0, y: 0 },
  held: false,
  /** Device pixels for each picture pixel; null fits the pane. */
  scale: null,
  mode: "side",
  blended: false,
  flickerPhase: 0,
};

/** @param {string} id @returns {HTMLElement} */
const byId = (id) => document.getElementById(id);

/** @param {number} value @param {number} least @param {number} most @returns {number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * Strings among the children become text, never markup.
 * @param {string} tag @param {object} properties @param {...(Node | string)} children @returns {HTMLElement}
 */
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** @param {Samples} samples @param {string} layer @returns {HTMLCanvasElement} */
function paintLayer({ width, height, rgba, most, shown }, layer) {
  const image = new ImageData(width, height);
  const { data } = image;
  const scale = 255 / most;
  const [red, green, blue] = layer === "alpha" ? [3, 3, 3] : [0, 1, 2];
  const opaque = layer !== "blended";
  for (let i = 0; i < rgba.length; i += 4) {
    if (shown && shown[i / 4] === 0) continue;
    data[i] = rgba[i + red] * scale;
    data[i + 1] = rgba[i + green] * scale;
    data[i + 2] = rgba[i + blue] * scale;
    data[i + 3] = opaque ? 255 : rgba[i + 3] * scale;
  }
  const canvas = element("canvas", { width, height });
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

/** Whole numbers keep the pixels even. @returns {number} */
function currentScale() {
  const { canvas } = viewer.panes[0];
  const { size, stretch } = viewer;
  const fit = Math.min(canvas.width / (size.x * stretch.x), canvas.height / (size.y * stretch.y));
  return viewer.scale ?? (fit >= 1 ? Math.min(Math.floor(fit), LARGEST_SCALE) : fit);
}

/** @param {HTMLCanvasElement} canvas @param {Point} centre @param {number} scale @returns {Placement} */
function place(canvas, centre, scale) {
  const [across, down] = [scale * viewer.stretch.x, scale * viewer.stretch.y];
  const left = Math.round(canvas.width / 2 - centre.x * across);
  return { left, top: Math.round(canvas.height / 2 - centre.y * down), across, down };
}

/**
 * Shrinking a picture averages a lone pixel away, so those that differ are drawn again at full strength. In the diff they
 * are also made large enough to catch the eye.
 * @param {CanvasRenderingContext2D} context @param {Picture} picture @param {string} layer @param {Placement} at
 */
function drawDifferences(context, picture, layer, { left, top, across, down }) {
  const isDiff = picture === viewer.diff;
  const density = Math.max(1, devicePixelRatio);
  if (!viewer.differences || Math.min(across, down) >= (isDiff ? density : 1)) return;
  const least = density * (isDiff ? LEAST_MARK_PIXELS : 1);
  const [width, height] = [picture.width * across, picture.height * down].map((side) => Math.max(Math.round(side), least));
  const [columns, rows] = [Math.min(picture.width, Math.floor(width / least)), Math.min(picture.height, Math.floor(height / least))];
  const kept = (picture.shrunk ??= {})[layer];
  if (kept?.width !== columns || kept.height !== rows) {
    picture.shrunk[layer] = paintLayer(shrinkDifferences(viewer.differences, picture.samples, columns, rows), layer);
  }
  context.imageSmoothingEnabled = false;
  context.drawImage(picture.shrunk[layer], left, top, width, height);
}

/** @param {CanvasRenderingContext2D} context @param {Picture} picture @param {string} layer @param {Placement} at */
function drawPicture(context, picture, layer, at) {
  const { left, top, across, down } = at;
  // Only the visible pixels are drawn: a whole picture, zoomed, would overflow the browser's arithmetic.
  const x = clamp(Math.floor(-left / across), 0, picture.width);
  const y = clamp(Math.floor(-top / down), 0, picture.height);
  const width = clamp(Math.ceil((context.canvas.width - left) / across), x, picture.width) - x;
  const height = clamp(Math.ceil((context.canvas.height - top) / down), y, picture.height) - y;
  const area = [left + x * across, top + y * down, width * across, height * down];
  picture.layers[layer] ??= paintLayer(picture.samples, layer);
  context.imageSmoothingEnabled = Math.min(across, down) < 1;
  context.imageSmoothingQuality = "high";
  context.clearRect(...area);
  context.drawImage(picture.layers[layer], x, y, width, height, ...area);
  drawDifferences(context, picture, layer, at);
  if (Math.min(across, down) < GRID_FROM_SCALE) return;
  context.fillStyle = "#8884";
  for (let i = 0; i <= width; i++) context.fillRect(Math.round(area[0] + i * across), area[1], 1, area[3]);
  for (let i = 0; i <= height; i++) context.fillRect(area[0], Math.round(area[1] + i * down), area[2], 1);
}

/** @param {CanvasRenderingContext2D} context @param {Placement} at */
function drawCursor(context, { left, top, across, down }) {
  // The ring stands clear of a mark that has been enlarged.
  const margin = Math.max(0, ((2 * LEAST_MARK_PIXELS + 1) * devicePixelRatio - across) / 2);
  for (const [color, ring] of [["#000", 1.5], ["#fff", 0.5]]) {
    const out = margin + ring;
    context.strokeStyle = color;
    context.strokeRect(left + viewer.cursor.x * across - out, top + viewer.cursor.y * down - out,
      across + 2 * out, down + 2 * out);
  }
}

/** @param {Pane} pane @param {Point} centre @param {number} scale */
function drawPane({ canvas, caption, pictures, layer }, centre, scale) {
  const context = canvas.getContext("2d");
  const at = place(canvas, centre, scale);
  const swiping = pictures.length === 2 && viewer.mode === "swipe";
  const shown = swiping ? pictures : [pictures[viewer.flickerPhase % pictures.length]];
  caption.replaceChildren(...shown.map(({ label }) => element("span", {}, layer === "alpha" ? `${label}: alpha` : label)));
  context.clearRect(0, 0, canvas.width, canvas.height);
  drawPicture(context, shown[0], layer, at);
  if (swiping) {
    const split = Math.round(canvas.width * byId("swipe").valueAsNumber);
    context.save();
    context.beginPath();
    context.rect(split, 0, canvas.width, canvas.height);
    context.clip();
    context.clearRect(0, 0, canvas.width, canvas.height);
    drawPicture(context, shown[1], layer, at);
    context.restore();
    context.fillStyle = "#4c9aff";
    context.fillRect(split - 1, 0, 2, canvas.height);
  }
  if (viewer.loupes.length > 0) drawCursor(context, at);
}

/** In bytes, as the comparison is, unless every picture has 16 bits. @param {Samples} samples @returns {number[] | null} */
function valuesAtCursor({ width, height, rgba, most }) {
  const { x, y } = viewer.cursor;
  if (x >= width || y >= height) return null;
  const common = Math.min(...viewer.compared.map(({ samples }) => samples.most));
  return Array.from(rgba.subarray(4 * (y * width + x)).subarray(0, 4), (value) => Math.round((value * common) / most));
}

function showValues() {
  const values = viewer.compared.map(({ samples }) => valuesAtCursor(samples));
  const change = values[0] && values[1] ? values[1].map((value, channel) => value - values[0][channel]) : null;
  const row = (tag, heading, cells) => element("tr", {}, element("th", {}, heading),
    ...cells.map((cell, channel) => element(tag, { className: change?.[channel] ? "changed" : "" }, `${cell}`)));
  byId("values").replaceChildren(
    row("th", `${viewer.cursor.x}, ${viewer.cursor.y}${viewer.held ? " (held)" : ""}`, ["R", "G", "B", "A"]),
    ...viewer.compared.map(({ label }, index) => row("td", label, values[index] ?? ["-", "-", "-", "-"])),
    ...(change ? [row("td", "change", change.map((step) => (step > 0 ? `+${step}` : step)))] : []));
}

function drawViewer() {
  if (viewer.panes.length === 0) return;
  for (const { canvas } of [...viewer.panes, ...viewer.loupes]) {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  }
  const scale = currentScale();
  for (const pane of viewer.panes) drawPane(pane, viewer.centre, scale);
  const middle = { x: viewer.cursor.x + 0.5, y: viewer.cursor.y + 0.5 };
  for (const loupe of viewer.loupes) drawPane(loupe, middle, Math.floor(loupe.canvas.height / LOUPE_PIXELS));
  if (viewer.loupes.length > 0) showValues();
  const aspect = viewer.stretch.x === viewer.stretch.y ? "" : `, pixels ${viewer.entry.pixel_aspect.join(":")}`;
  const region = viewer.region < 0 ? "" : `Difference ${viewer.region + 1} of ${viewer.differences.regions.length} · `;
  byId("scale").textContent = `${region}${viewer.size.x} × ${viewer.size.y}${aspect}, at ${Math.round(scale * 100)}%`;
}

/** @param {number} x @param {number} y */
function setCursor(x, y) {
  viewer.cursor = { x: clamp(Math.floor(x), 0, viewer.size.x - 1), y: clamp(Math.floor(y), 0, viewer.size.y - 1) };
}

/** @param {number} x @param {number} y */
function setCentre(x, y) {
  viewer.centre = { x: clamp(x, 0, viewer.size.x), y: clamp(y, 0, viewer.size.y) };
}

/** @param {number} right @param {number} down */
function moveCursor(right, down) {
  setCursor(viewer.cursor.x + right, viewer.cursor.y + down);
  if (viewer.scale !== null) setCentre(viewer.cursor.x + 0.5, viewer.cursor.y + 0.5);
  drawViewer();
}

/** @param {number} scale @param {(scale: number) => number} round Makes a scale above 1 whole. */
function setScale(scale, round) {
  viewer.scale = clamp(scale > 1 ? round(scale) : scale, 1 / 64, LARGEST_SCALE);
}

/** @param {number} factor @param {Point} [fixed] The point that stays where it is; otherwise the cursor is centred. */
function zoomBy(factor, fixed) {
  if (viewer.panes.length === 0) return;
  const before = currentScale();
  setScale(before * factor, factor > 1 ? Math.ceil : Math.floor);
  const towards = (axis) => fixed[axis] + ((viewer.centre[axis] - fixed[axis]) * before) / viewer.scale;
  if (fixed) setCentre(towards("x"), towards("y"));
  else setCentre(viewer.cursor.x + 0.5, viewer.cursor.y + 0.5);
  drawViewer();
}

function zoomToFit() {
  viewer.scale = null;
  setCentre(viewer.size.x / 2, viewer.size.y / 2);
  drawViewer();
}

function zoomToWorst() {
  const worst = viewer.entry?.difference?.worst;
  if (!worst) return;
  viewer.scale = Math.round(CLOSE_SCALE * devicePixelRatio);
  setCursor(...worst.at);
  moveCursor(0, 0);
}

/** Shows the whole of the next region that differs, and inspects its worst pixel. @param {1 | -1} step */
function stepDifference(step) {
  const { differences, stretch } = viewer;
  const regions = differences ? (differences.regions ??= findRegions(differences)) : [];
  if (regions.length === 0) return;
  viewer.region = ((viewer.region < 0 && step < 0 ? 0 : viewer.region) + step + regions.length) % regions.length;
  const { left, top, right, bottom, worst } = regions[viewer.region];
  const { canvas } = viewer.panes[0];
  const fit = Math.min(canvas.width / ((right - left + 3) * stretch.x), canvas.height / ((bottom - top + 3) * stretch.y));
  setScale(Math.min(fit, CLOSE_SCALE * devicePixelRatio), Math.floor);
  setCentre((left + right + 1) / 2, (top + bottom + 1) / 2);
  setCursor(worst % differences.width, Math.floor(worst / differences.width));
  drawViewer();
}

/** @param {Picture[]} pictures @param {string} layer @returns {Pane} */
function makePane(pictures, layer) {
  return { canvas: element("canvas", {}), caption: element("figcaption", {}), pictures, layer };
}

function arrangePanes() {
  const { compared, diff } = viewer;
  const mode = compared.length === 2 ? viewer.mode : "side";
  const translucent = compared.some((picture) => picture.translucent);
  const layer = viewer.blended ? "blended" : "color";
  const sets = mode === "side" ? compared.map((picture) => [picture]) : [compared];
  const colors = [...sets, ...(diff && mode === "side" ? [[diff]] : [])].map((set) => makePane(set, layer));
  const alphas = translucent && !viewer.blended ? sets.map((set) => makePane(set, "alpha")) : [];
  viewer.panes = [...colors, ...alphas];
  viewer.loupes = compared.every((picture) => picture.samples) ? compared.map((picture) => makePane([picture], layer)) : [];

  const figure = ({ canvas, caption }) => element("figure", {}, caption, canvas);
  const columns = mode === "side" ? colors.length : viewer.panes.length;
  const panes = byId("panes");
  byId("viewer").style.setProperty("--columns", columns);
  panes.style.setProperty("--rows", Math.ceil(viewer.panes.length / columns));
  panes.style.setProperty("--shape", (viewer.size.x * viewer.stretch.x) / (viewer.size.y * viewer.stretch.y));
  panes.replaceChildren(...viewer.panes.map(figure));
  byId("loupes").replaceChildren(...viewer.loupes.map(figure));
  for (const { canvas } of viewer.panes) followPointer(canvas);

  for (const button of byId("modes").children) button.setAttribute("aria-pressed", button.dataset.mode === mode);
  byId("blend").setAttribute("aria-pressed", viewer.blended);
  byId("modes").hidden = compared.length < 2;
  byId("blend").hidden = !translucent;
  byId("zoom-worst").hidden = !viewer.entry.difference?.worst;
  byId("zoom-next").hidden = !viewer.differences || !viewer.entry.difference?.pixels;
  byId("swipe").hidden = mode !== "swipe";
  byId("inspector").hidden = viewer.loupes.length === 0;
  drawViewer();
}

/** @param {{mode?: string, blended?: boolean}} choice */
function chooseView(choice) {
  Object.assign(viewer, choice);
  if (viewer.entry) arrangePanes();
}

/** @param {object} entry @param {?Picture} golden @param {?Picture} actual @param {?Picture} diff */
function viewPictures(entry, golden, actual, diff) {
  const readable = [golden, actual, diff].map((picture) => picture?.samples);
  const compared = [golden, actual].filter(Boolean);
  const [wide, high] = entry.pixel_aspect ?? [1, 1];
  const largest = (side) => Math.max(1, ...compared.map((picture) => picture[side]));
  Object.assign(viewer, {
    entry,
    compared,
    diff,
    differences: readable.every(Boolean) ? findDifferences(...readable) : null,
    region: -1,
    size: { x: largest("width"), y: largest("height") },
    stretch: { x: Math.max(1, wide / high || 1), y: Math.max(1, high / wide || 1) },
    held: false,
    scale: null,
  });
  setCentre(viewer.size.x / 2, viewer.size.y / 2);
  setCursor(...(entry.difference?.worst?.at ?? [viewer.centre.x, viewer.centre.y]));
  byId("viewer").hidden = compared.length === 0;
  arrangePanes();
}

function startViewer() {
  for (const button of byId("modes").children) button.onclick = () => chooseView({ mode: button.dataset.mode });
  byId("blend").onclick = () => chooseView({ blended: !viewer.blended });
  byId("zoom-in").onclick = () => zoomBy(2);
  byId("zoom-out").onclick = () => zoomBy(1 / 2);
  byId("zoom-fit").onclick = zoomToFit;
  byId("zoom-worst").onclick = zoomToWorst;
  byId("zoom-next").onclick = () => stepDifference(1);
  byId("swipe").oninput = drawViewer;
  new ResizeObserver(drawViewer).observe(byId("panes"));
  setInterval(() => {
    if (viewer.mode !== "flicker") return;
    viewer.flickerPhase++;
    drawViewer();
  }, FLICKER_MILLISECONDS);
}

