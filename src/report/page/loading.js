// Fetches the pictures of the open case for the viewer.

// Someone who steps on from a large case this soon is skipping, so the next is loaded only if they stay.
const SKIPPING_MILLISECONDS = 400;
const LARGE_PIXELS = 512 * 512;

let lastOpened = { time: -Infinity };

/** @param {string} path A path below the report's folder. @returns {string} */
function pictureUrl(path) {
  return path.split("/").map(encodeURIComponent).join("/");
}

/** @param {HTMLElement} node @param {string} path @returns {Promise<void>} */
function loadInto(node, path) {
  return new Promise((onload, onerror) => Object.assign(node, { onload, onerror, src: pictureUrl(path) }));
}

/** @param {string} path @returns {Promise<Picture>} */
async function loadShownPicture(path) {
  const image = element("img", {});
  await loadInto(image, path);
  return { width: image.naturalWidth, height: image.naturalHeight, layers: { color: image, blended: image } };
}

/**
 * Through its script twin, the one way that works from a file: URL.
 * @param {string} path @param {() => boolean} isWanted @returns {Promise<Picture | null>}
 */
async function loadReadablePicture(path, isWanted) {
  const script = element("script", {});
  const loading = loadInto(script, `${path}.js`).finally(() => script.remove());
  document.head.append(script);
  await loading;
  if (!isWanted()) return null;
  const samples = await unpackSamples(script.samples);
  let translucent = false;
  for (let i = 3; i < samples.rgba.length && !translucent; i += 4) translucent = samples.rgba[i] !== samples.most;
  return { width: samples.width, height: samples.height, samples, translucent, layers: {} };
}

/**
 * @param {object} entry @param {() => boolean} isWanted
 * @returns {Promise<{pictures: (Picture | null)[], problem: string}>} The golden, the actual and the diff.
 */
async function loadPictures(entry, isWanted) {
  const lacking = new Set();
  const pictures = await Promise.all(["golden", "actual", "diff"].map(async (role) => {
    const path = entry.pictures?.[role];
    if (!path) return null;
    const label = entry.labels?.[role] ?? role;
    const readable = entry.verdict !== "passed" &&
      (await loadReadablePicture(path, isWanted).catch(() => void lacking.add(`${path}.js`)));
    const picture = readable || (isWanted() && (await loadShownPicture(path).catch(() => {
      lacking.delete(`${path}.js`);
      lacking.add(path);
    })));
    return picture ? { ...picture, label } : null;
  }));
  const problem = `Missing or damaged: ${[...lacking].sort().join(", ")}. Unpack the whole report.`;
  return { pictures, problem: lacking.size > 0 ? problem : "" };
}

/** @param {object} entry A case of the results. */
async function showPictures(entry) {
  const opened = { time: performance.now() };
  const skipping = opened.time - lastOpened.time < SKIPPING_MILLISECONDS;
  const isWanted = () => lastOpened === opened;
  lastOpened = opened;
  byId("viewer").setAttribute("aria-busy", true);
  if (skipping && entry.size?.[0] * entry.size?.[1] > LARGE_PIXELS) {
    await new Promise((resolve) => setTimeout(resolve, SKIPPING_MILLISECONDS));
  }
  const loaded = isWanted() && (await loadPictures(entry, isWanted));
  if (!isWanted()) return;
  byId("viewer-problem").textContent = loaded.problem;
  byId("viewer").setAttribute("aria-busy", false);
  viewPictures(entry, ...loaded.pictures);
}

