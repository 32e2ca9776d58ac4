// Makes the reports that report.js tests, in the current folder.
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const zlib = require("node:zlib");

const LONG = "a-long-name-that-goes-on-and-on-well-past-the-width-of-the-list-";

function rastergate(status, ...words) {
  const result = spawnSync(process.env.RASTERGATE, words, { encoding: "utf8" });
  assert.equal(result.status, status, result.stdout + result.stderr);
}

function write(file, content) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
}

/** A suite whose golden comes from version 0, checked at version 1 into "suite". */
function makeSuite() {
  write("cases/_square.lua", `return function()
    gfx.draw { mesh = gfx.quad(4, 4, 8, 8), color = {require("_version"), 1, 0} } end`);
  write("cases/a/b.lua", `return { size = {16, 16}, frames = {0, 1, 2}, draw = require("_square") }`);
  for (const name of ["100% ça", `${LONG}1`, `${LONG}2`, ...Array.from({ length: 20 }, (_, i) => `row-${i}`)]) {
    write(`cases/${name}.lua`, `return { size = {16, 16}, draw = require("_square") }`);
  }
  write("cases/large.lua", `return { size = {1920, 1080}, frames = {0, 1, 2, 3, 4}, draw = function()
    gfx.clear { color = {0.2, 0.2, 0.2} }
    for _, box in ipairs(require("_version") == 1 and
      { {0, 0, 1, 1}, {301, 200, 1, 600}, {600, 503, 700, 1}, {1500, 701, 1, 1}, {1919, 1079, 1, 1} } or {}) do
      gfx.draw { mesh = gfx.quad(table.unpack(box)) }
    end end }`);
  write("cases/_version.lua", "return 0");
  rastergate(0, "bless", "--pipeline", "scalar");
  write("cases/_version.lua", "return 1");
  write("cases/broken.lua", "error('<b>broken</b>')");
  rastergate(1, "check", "--pipeline", "scalar", "--out", "suite");
}

/** "lost" lacks its pictures, and "merged" was made from a shard that lacked them. */
function makeIncomplete() {
  rastergate(1, "check", "--pipeline", "scalar", "--shard", "1/1", "--out", "lost", "row-*");
  fs.rmSync("lost/pictures", { recursive: true });
  rastergate(1, "merge", "lost", "--out", "merged");
}

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), Buffer.from(data)]);
  const framed = Buffer.concat([Buffer.alloc(4), body, zlib.gzipSync(body).subarray(-8, -4).reverse()]); // gzip's CRC is PNG's
  framed.writeUInt32BE(data.length);
  return framed;
}

function png({ width = 1, height = 1, depth = 8, type = 2, rows, key, trailing = [] }) {
  const header = [0, 0, width >> 8, width & 255, 0, 0, height >> 8, height & 255, depth, type, 0, 0, 0];
  return Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), chunk("IHDR", header), ...(key ? [chunk("tRNS", key)] : []),
    chunk("IDAT", [...zlib.deflateSync(Buffer.from(rows)), ...trailing]), chunk("IEND", [])]);
}

/** Files that bend the format, each with the last pixel that it stores. */
const ODD_FILES = {
  "trailing-bytes": [{ width: 300, height: 300, trailing: [1, 2, 3, 4, 5, 6, 7],
    rows: Array.from({ length: 300 }, () => [0, ...Array(897).fill(9), 10, 20, 30]).flat() }, [10, 20, 30, 255]],
  "extra-rows": [{ rows: [0, 10, 20, 30, 0, 1, 2, 3] }, [10, 20, 30, 255]],
  "wide-key": [{ rows: [0, 10, 20, 30], key: [1, 10, 1, 20, 1, 30] }, [10, 20, 30, 0]],
  "wide-grey-key": [{ depth: 4, type: 0, rows: [0, 0x50], key: [0, 0xf5] }, [85, 85, 85, 0]],
};

function makeOddFiles() {
  for (const [name, [file]] of Object.entries(ODD_FILES)) {
    const { width = 1, height = 1 } = file;
    write(`odd-0/${name}.png`, png({ width, height, rows: Array((3 * width + 1) * height).fill(0) }));
    write(`odd-1/${name}.png`, png(file));
  }
  rastergate(1, "diff", "odd-0", "odd-1", "--out", "odd");
}

function makeReports() {
  makeSuite();
  makeIncomplete();
  makeOddFiles();
}

module.exports = { makeReports, rastergate, LONG, ODD_FILES };
