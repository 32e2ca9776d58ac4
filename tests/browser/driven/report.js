// The report under real input, from disk and from a server. ci/browser.sh runs this in an empty folder.
const assert = require("node:assert/strict");
const { exec } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { promisify } = require("node:util");
const { startChromium, PHONE } = require("./chromium.js");
const { makeReports, rastergate, LONG, ODD_FILES } = require("./reports.js");

const SHIFT = 8;
const POLICIES = {
  jenkins: "sandbox allow-same-origin; default-src 'none'; img-src 'self'; style-src 'self';",
  scriptless: "script-src 'none'", // which, unlike a sandbox, leaves <noscript> hidden
};

let page;
let origin;
const requested = [];

// The first folder of a URL names a policy, or else only tells one test's requests from another's.
const server = http.createServer((request, response) => {
  const [, policy, ...parts] = decodeURIComponent(request.url).split("/");
  requested.push(request.url);
  if (POLICIES[policy]) response.setHeader("Content-Security-Policy", POLICIES[policy]);
  response.setHeader("Content-Type", { ".html": "text/html", ".css": "text/css" }[path.extname(request.url)] ?? "");
  fs.readFile(parts.join("/"), (error, data) => response.writeHead(error ? 404 : 200).end(data));
});

const onDisk = (report, address = "") => `file://${process.cwd()}/${report}/index.html${address}`;
const served = (policy, address = "") => `${origin}/${policy}/suite/index.html${address}`;
const text = (selector) => page.run((chosen) => document.querySelector(chosen).innerText, selector);
const count = (selector) => page.run((chosen) =>
  [...document.querySelectorAll(chosen)].filter((node) => node.checkVisibility()).length, selector);
const shown = (name) => page.until((wanted) =>
  byId("name").textContent === wanted && byId("case").checkVisibility() && byId("viewer").ariaBusy === "false", name);

async function openCase(name, screen, url = onDisk("suite")) {
  await page.open(`${url}#/${encodeURIComponent(name)}`, screen);
  await shown(name);
}

async function filterBy(words) {
  await page.press("/");
  await page.send("Input.insertText", { text: words });
  await page.press("Enter");
}

/** By pasting into the filter. */
async function clipboard() {
  await page.run(() => Object.assign(byId("filter"), { value: "" }).focus());
  await page.send("Input.dispatchKeyEvent", { type: "rawKeyDown", commands: ["paste"] });
  return page.run(() => byId("filter").value);
}

async function copy(key) {
  await page.run(() => (byId("status").textContent = ""));
  await page.press(key);
  await page.until(() => /copied/i.test(byId("status")?.innerText));
  return text("#status");
}

/** Of the pixels of a pane round a pixel of the picture, the one with most red. */
const reddestNear = (pane, x, y) => page.run((index, column, row) => {
  const { canvas } = viewer.panes[index];
  const { left, top, across, down } = place(canvas, viewer.centre, currentScale());
  const { data } = canvas.getContext("2d").getImageData(left + column * across - 1, top + row * down - 1, 3, 3);
  const pixels = Array.from({ length: 9 }, (_, i) => [...data.subarray(4 * i, 4 * i + 4)]);
  return pixels.filter((pixel) => pixel[3] === 255).sort((a, b) => b[0] - a[0])[0].slice(0, 3);
}, pane, x, y);

async function expectEveryDifference() {
  for (const [x, y] of [[0, 0], [301, 400], [900, 503], [1500, 701], [1919, 1079]]) {
    await page.run(() => (setCursor(960, 0), drawViewer())); // out of the way
    const colors = [await reddestNear(0, x, y), await reddestNear(1, x, y), await reddestNear(2, x, y)];
    assert.deepEqual([x, y, ...colors], [x, y, [51, 51, 51], [255, 255, 255], [255, 0, 0]]);
  }
}

async function expectPlainPage(policy) {
  await page.open(served(policy, "#/a/b@1"));
  const body = await text("body");
  for (const part of ["32 failed", "a/b@2", "100% ça", "<b>broken</b>", "64 of 256 pixels differ", "bless"]) {
    assert.ok(body.includes(part), part);
  }
  assert.equal(await count("button, input"), 0);
  await page.until(() => [...document.querySelectorAll(":target img")].filter((image) =>
    image.naturalWidth === 16 && image.width > 100 && getComputedStyle(image).imageRendering === "pixelated").length === 3);
}

const tests = {
  async "PageDown, Space and End scroll a case, however it was opened"() {
    const ways = [
      ["End", "a/b@0", () => {}],
      [" ", "row-0", () => page.click('#groups a[title="row-0"]')],
      ["PageDown", "a/b@1", () => page.press("j")],
      ["PageDown", "a/b@0", () => page.click("h1")],
    ];
    for (const [key, name, way] of ways) {
      await openCase("a/b@0");
      await way();
      await shown(name);
      await page.press(key);
      await page.until(() => document.querySelector("main").scrollTop > 100);
    }
  },
  async "the list is one stop for Tab, and the arrows move in it"() {
    await openCase("a/b@0");
    await page.press("/");
    for (let i = 0; i < 3; i++) await page.press("Tab");
    assert.ok(await page.run(() => document.activeElement.closest("main") !== null));
    await page.press("Tab", SHIFT);
    await page.press("ArrowDown");
    await page.press("Enter");
    await shown("a/b@1");
  },
  async "Back undoes j"() {
    await openCase("a/b@0");
    await page.press("j");
    await shown("a/b@1");
    await page.run(() => history.back());
    await shown("a/b@0");
  },
  async "a finger drags the picture all the way, and two zoom it"() {
    await openCase("large@0", PHONE);
    await page.press("w");
    const { x, y } = await page.middleOf("#panes canvas");
    await page.touch((progress) => [{ x: x - 48 * progress, y: y - 64 * progress }]);
    await page.until(() => Math.round(viewer.centre.x - 0.5) === 3 && Math.round(viewer.centre.y - 0.5) === 4);
    await page.touch((progress) => [{ x, y: y - 20 - 20 * progress }, { x, y: y + 20 + 20 * progress }]);
    await page.until(() => currentScale() === 96);
  },
  async "lone pixels and thin lines show however small the picture is"() {
    await openCase("large@0");
    await expectEveryDifference();
    await page.press("-");
    await page.run(() => setCentre(960, 540));
    await expectEveryDifference();
    await openCase("large@0", PHONE);
    await expectEveryDifference();
  },
  async "n and N step through the differences"() {
    await openCase("large@0");
    const visited = [];
    for (const key of "nnnnnnNN") {
      await page.press(key);
      visited.push(await text("#values th"));
    }
    assert.deepEqual(visited, ["0, 0", "301, 200", "600, 503", "1500, 701", "1919, 1079", "0, 0", "1919, 1079", "1500, 701"]);
    assert.match(await text("#scale"), /Difference 4 of 5/);
  },
  async "a link opens its case however it is escaped"() {
    const links = { "a/b@1": ["#/a/b@1", "#/a%2fb%401", "#/a%252Fb%25401", "#a/b@1"], "100% ça": ["#/100% ça", "#/100%25%20c%CC%A7a"] };
    for (const [name, addresses] of Object.entries(links)) {
      for (const address of addresses) {
        await page.open(onDisk("suite", address));
        assert.equal(await text("#name"), name);
      }
    }
  },
  async "a link to an unknown case says so, and opens no other"() {
    await page.open(onDisk("suite", "#/a/b"));
    assert.equal(await count("#case, #gallery"), 0);
    assert.match(await text("main"), /no case named “a\/b”/);
  },
  async "C copies the one match, and says so"() {
    await openCase("a/b@0");
    assert.match(await copy("C"), /^Copied: Accept all 26/);
    await filterBy("b@2");
    assert.match(await copy("C"), /^Copied: Accept this case/);
    assert.match(await clipboard(), / bless --pipeline scalar a\/b@2$/);
    await openCase("broken");
    assert.match(await copy("C"), /^Nothing copied/);
  },
  async "copying works without navigator.clipboard, as over plain http"() {
    await openCase("a/b@1");
    await page.run(() => delete Navigator.prototype.clipboard);
    assert.match(await copy("c"), /^Copied/);
    assert.match(await clipboard(), /a\/b@1$/);
  },
  async "failures that blame one line are listed together"() {
    await openCase("a/b@0");
    const headings = await page.run(() => [...document.querySelectorAll("#groups summary")].map((node) => node.textContent));
    assert.deepEqual(headings, ["Scene errors1", "cases/_square.lua:226", "cases/large.lua:55"]);
  },
  async "long names are shown whole"() {
    await openCase(`${LONG}1`);
    assert.ok(await page.run((name) => {
      const row = document.querySelector(`#groups a[title="${name}"]`);
      const end = document.createRange();
      end.setStart(row.firstChild.firstChild, name.length - 1);
      end.setEnd(row.firstChild.firstChild, name.length);
      const { x, y, width, height } = end.getBoundingClientRect();
      return row.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }, `${LONG}1`));
  },
  async "large cases that are skipped are not loaded"() {
    await openCase("large@0", undefined, served("skipping"));
    // From the page, so that a busy machine cannot turn skipping into staying.
    await page.run(() => [..."jjjj"].forEach((key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }))));
    await shown("large@4");
    assert.deepEqual(requested.filter((file) => /^.skipping.*large%40[234].actual/.test(file)).map((file) => path.basename(file)),
      ["large%404.actual.png.js"]);
  },
  async "missing pictures give one notice"() {
    await openCase("row-0", undefined, onDisk("merged"));
    assert.equal(await count("#notices .notice"), 1);
    await openCase("row-0", undefined, onDisk("lost"));
    assert.equal((await text("main")).match(/unpack the whole report/gi).length, 1);
  },
  async "odd PNG files read as they were judged"() {
    for (const [name, [, pixel]] of Object.entries(ODD_FILES)) {
      await page.open(onDisk("odd"));
      await filterBy(name);
      await page.until((start) => viewer.entry?.name.startsWith(start) && byId("viewer").ariaBusy === "false", name);
      await page.run(() => moveCursor(999, 999));
      assert.equal(await text("#values tr:nth-child(3)"), ["actual", ...pixel].join("\t"), name);
    }
  },
  "Jenkins's policy leaves the failures and their pictures": () => expectPlainPage("jenkins"),
  "so does a policy that only blocks scripts": () => expectPlainPage("scriptless"),
  async "with scripts, the plain list loads nothing"() {
    await openCase("broken", undefined, served("scripted"));
    assert.deepEqual(requested.filter((file) => /^.scripted.*pictures/.test(file)), []);
  },
  async "the accept command of a report of files names one folder"() {
    await openCase("wide-key", undefined, onDisk("odd"));
    for (const row of ["#accept-from", "#accept-group-from"]) {
      assert.deepEqual((await text(`${row} code`)).match(/--from \S+/g), [`--from ${process.cwd()}/odd/`]);
    }
  },
  async "over http, the accept command fetches what it needs"() {
    await openCase("100% ça", undefined, served("none"));
    const command = await text("#accept-from code");
    await promisify(exec)(command, { env: { ...process.env, TMPDIR: process.cwd(), no_proxy: "*" } });
    rastergate(0, "check", "--pipeline", "scalar", "100% ça");
    await page.click("#folder");
    await page.send("Input.insertText", { text: "~/my report" });
    assert.match(await text("#accept-from code"), / --from ~\/'my report' /);
  },
};

async function main() {
  makeReports();
  await once(server.listen(0, "127.0.0.1"), "listening");
  origin = `http://127.0.0.1:${server.address().port}`;
  page = await startChromium(path.resolve("profile"));
  for (const [name, test] of Object.entries(tests)) {
    try {
      await test();
      assert.deepEqual(page.errors.splice(0), []);
      console.log(`ok ${name}`);
    } catch (error) {
      console.log(`FAILED ${name}: ${error.message}`);
      process.exitCode = 1;
    }
  }
  await page.close();
  server.close();
}

main();
