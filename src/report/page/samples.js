// Unpacks the samples that report/twins.c hands over. A browser's own PNG decoder will not do: it applies gamma and
// colour profiles, multiplies colour by alpha, and drops the low half of 16-bit samples.

/**
 * @typedef {object} Samples
 * @property {number} width
 * @property {number} height
 * @property {Uint8Array | Uint16Array} rgba
 * @property {number} most The value of a full sample: 255 or 65535.
 * @property {Uint16Array} [shown] For each pixel, 0 if it is to be left out.
 *
 * @typedef {{width: number, height: number, channels: number, depth: number, palette: string, rows: string}} Twin
 */

/** @param {string} base64 @returns {Uint8Array} */
function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/**
 * The first `size` bytes of a zlib stream. Anything after the stream's end makes a browser drop the output of the piece
 * that holds it, so after a failure that piece is fed again, a byte at a time.
 * @param {Uint8Array} bytes @param {number} size @param {number} [singlyFrom] @returns {Promise<Uint8Array>}
 */
async function inflate(bytes, size, singlyFrom = Infinity) {
  const [HEADER, CHECKSUM, PIECE] = [2, 4, 16384];
  const packed = bytes.subarray(HEADER, -CHECKSUM);
  const stream = new DecompressionStream("deflate-raw");
  const [writer, reader] = [stream.writable.getWriter(), stream.readable.getReader()];
  let fed = 0;
  const feed = async () => {
    while (fed < packed.length) {
      const length = fed < singlyFrom ? PIECE : 1;
      await writer.write(packed.subarray(fed, fed + length));
      fed += length;
    }
    await writer.close();
  };
  feed().catch(() => {}); // the reader gets the same error
  const data = new Uint8Array(size);
  try {
    for (let at = 0; at < size; ) {
      const { value, done } = await reader.read();
      if (done) throw new Error("the data ends early");
      data.set(value.subarray(0, size - at), at);
      at += value.length;
    }
  } catch (error) {
    if (singlyFrom < Infinity) throw error;
    return inflate(bytes, size, fed);
  }
  return data;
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

/** @param {Twin} twin @returns {Promise<Samples>} */
async function unpackSamples({ width, height, channels, depth, palette, rows }) {
  const step = (channels * depth) / 8;
  const length = width * step;
  const data = await inflate(bytesOf(rows), (length + 1) * height);
  const colors = bytesOf(palette);
  const most = 2 ** depth - 1;
  const rgba = new (depth === 16 ? Uint16Array : Uint8Array)(width * height * 4).fill(most);
  let above = new Uint8Array(length);
  for (let y = 0, to = 0; y < height; y++) {
    const start = y * (length + 1);
    const row = data.subarray(start + 1, start + 1 + length);
    unfilterRow(data[start], row, above, step);
    for (let from = 0; from < length; from += step, to += 4) {
      if (channels === 1) for (let c = 0; c < 3; c++) rgba[to + c] = colors[3 * row[from] + c];
      else if (depth === 8) for (let c = 0; c < channels; c++) rgba[to + c] = row[from + c];
      else for (let c = 0; c < channels; c++) rgba[to + c] = (row[from + 2 * c] << 8) | row[from + 2 * c + 1];
    }
    above = row;
  }
  return { width, height, rgba, most };
}

