// Reads the samples that a PNG stores. A browser's own decoder will not do: it applies gamma and
// colour profiles, multiplies colour by alpha, and drops the low half of 16-bit samples.

/**
 * @typedef {object} Samples
 * @property {number} width
 * @property {number} height
 * @property {Uint8Array | Uint16Array} rgba
 * @property {number} most The value of a full sample: 255 or 65535.
 */

const PNG_CHANNELS = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
const PNG_PALETTE = 3;

// For each pass: the first column and row, then the steps between columns and between rows.
const PNG_PLAIN = [[0, 0, 1, 1]];
const PNG_ADAM7 = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

/** @param {Uint8Array} bytes @returns {Record<string, Uint8Array[]>} */
function pngChunks(bytes) {
  const view = new DataView(bytes.buffer);
  const chunks = {};
  for (let at = 8; at + 12 <= bytes.length && !chunks.IEND; at += 12 + view.getUint32(at)) {
    const type = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    (chunks[type] ??= []).push(bytes.subarray(at + 8, at + 8 + view.getUint32(at)));
  }
  if (!chunks.IHDR || !chunks.IDAT) throw new Error("it is not a PNG file");
  return chunks;
}

/** @param {number} left @param {number} above @param {number} corner @returns {number} */
function paeth(left, above, corner) {
  const toLeft = Math.abs(above - corner);
  const toAbove = Math.abs(left - corner);
  const toCorner = Math.abs(left + above - 2 * corner);
  if (toLeft <= toAbove && toLeft <= toCorner) return left;
  return toAbove <= toCorner ? above : corner;
}

/** @param {number} filter @param {Uint8Array} row @param {Uint8Array} above @param {number} step */
function unfilterRow(filter, row, above, step) {
  for (let i = 0; filter && i < row.length; i++) {
    const left = i < step ? 0 : row[i - step];
    if (filter === 1) row[i] += left;
    else if (filter === 2) row[i] += above[i];
    else if (filter === 3) row[i] += (left + above[i]) >> 1;
    else row[i] += paeth(left, above[i], i < step ? 0 : above[i - step]);
  }
}

/** @param {Uint8Array} row @param {number} index @param {number} depth @returns {number} */
function pngSample(row, index, depth) {
  if (depth === 8) return row[index];
  if (depth === 16) return (row[2 * index] << 8) | row[2 * index + 1];
  const bit = index * depth;
  return (row[bit >> 3] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
}

/**
 * @param {Record<string, Uint8Array[]>} chunks @param {number} type @param {number} depth @param {Samples} samples
 * @returns {(row: Uint8Array, column: number, to: number) => void} Stores one pixel of a row as RGBA.
 */
function pngPixelReader(chunks, type, depth, { rgba, most }) {
  const transparency = chunks.tRNS?.[0];
  if (type === PNG_PALETTE) {
    const palette = chunks.PLTE[0];
    return (row, column, to) => {
      const index = pngSample(row, column, depth);
      for (let channel = 0; channel < 3; channel++) rgba[to + channel] = palette[3 * index + channel];
      rgba[to + 3] = transparency?.[index] ?? most;
    };
  }
  const channels = PNG_CHANNELS[type];
  const stride = channels < 3 ? 0 : 1;
  const scale = most / (2 ** depth - 1);
  const key = [0, 1, 2].map((channel) => (transparency ? pngSample(transparency, channel * stride, 16) : -1));
  return (row, column, to) => {
    const first = column * channels;
    let keyed = true;
    for (let channel = 0; channel < 3; channel++) {
      const value = pngSample(row, first + channel * stride, depth);
      keyed &&= value === key[channel];
      rgba[to + channel] = value * scale;
    }
    if (channels % 2 === 0) rgba[to + 3] = pngSample(row, first + channels - 1, depth);
    else rgba[to + 3] = keyed ? 0 : most;
  };
}

/** @param {Uint8Array} bytes @returns {Promise<Samples>} */
async function decodePng(bytes) {
  const chunks = pngChunks(bytes);
  const header = new DataView(chunks.IHDR[0].slice().buffer);
  const [width, height] = [header.getUint32(0), header.getUint32(4)];
  const [depth, type, interlaced] = [header.getUint8(8), header.getUint8(9), header.getUint8(12)];
  const inflating = new Blob(chunks.IDAT).stream().pipeThrough(new DecompressionStream("deflate"));
  const data = new Uint8Array(await new Response(inflating).arrayBuffer());

  const rgba = new (depth === 16 ? Uint16Array : Uint8Array)(width * height * 4);
  const samples = { width, height, rgba, most: depth === 16 ? 65535 : 255 };
  const readPixel = pngPixelReader(chunks, type, depth, samples);
  const bits = depth * PNG_CHANNELS[type];
  let at = 0;
  for (const [left, top, across, down] of interlaced ? PNG_ADAM7 : PNG_PLAIN) {
    const columns = Math.ceil((width - left) / across);
    let above = new Uint8Array(Math.ceil((columns * bits) / 8));
    for (let y = top; y < height && columns > 0; y += down) {
      const row = data.subarray(at + 1, at + 1 + above.length);
      if (row.length < above.length) throw new Error("its data ends early");
      unfilterRow(data[at], row, above, Math.ceil(bits / 8));
      for (let column = 0; column < columns; column++) readPixel(row, column, 4 * (y * width + left + column * across));
      at += 1 + row.length;
      above = row;
    }
  }
  return samples;
}

/** @param {string} path A path below the report's folder. @returns {string} */
function pictureUrl(path) {
  return path.split("/").map(encodeURIComponent).join("/");
}

/**
 * Loads a picture through its script twin, the one way that works from a file: URL.
 * @param {string} path @returns {Promise<Samples>}
 */
async function loadSamples(path) {
  const script = document.createElement("script");
  script.src = `${pictureUrl(path)}.js`;
  await new Promise((resolve, reject) => {
    script.onload = resolve;
    script.onerror = () => reject(new Error(`${path}.js is missing; unpack the whole report`));
    document.head.append(script);
  }).finally(() => script.remove());
  const text = atob(script.png);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return decodePng(bytes);
}

