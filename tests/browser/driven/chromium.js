// Drives one tab of headless Chromium through the DevTools protocol. A page cannot send itself the input that scrolls,
// moves the focus or pans, nor choose its own headers.
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { setTimeout: sleep } = require("node:timers/promises");

const FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
  "--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--remote-debugging-pipe",
  ...(process.getuid() === 0 ? ["--no-sandbox"] : [])];
const KEY_CODES = { Tab: 9, Enter: 13, " ": 32, PageDown: 34, End: 35, Home: 36, ArrowDown: 40 };
const DESKTOP = { width: 1400, height: 700, deviceScaleFactor: 1, mobile: false };
const PHONE = { width: 390, height: 844, deviceScaleFactor: 3, mobile: true };

/** @param {string} profile A folder. */
async function startChromium(profile) {
  const child = spawn(process.env.CHROMIUM ?? "chromium", [...FLAGS, `--user-data-dir=${profile}`],
    { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
  const waiting = new Map();
  const errors = [];
  let [lastId, received, sessionId] = [0, "", undefined];
  child.stdio[4].setEncoding("utf8").on("data", (text) => {
    const messages = (received + text).split("\0");
    received = messages.pop();
    for (const { id, result, error, method, params } of messages.map((message) => JSON.parse(message))) {
      if (method === "Runtime.exceptionThrown") errors.push(params.exceptionDetails.exception.description);
      waiting.get(id)?.(result, error);
    }
  });
  const send = (method, params = {}) => new Promise((resolve, reject) => {
    waiting.set(++lastId, (result, error) => (error ? reject(new Error(`${method}: ${error.message}`)) : resolve(result)));
    child.stdio[3].write(`${JSON.stringify({ id: lastId, method, params, sessionId })}\0`);
  });
  const { targetId } = await send("Target.createTarget", { url: "about:blank" });
  ({ sessionId } = await send("Target.attachToTarget", { targetId, flatten: true }));
  await send("Runtime.enable");
  await send("Emulation.setFocusEmulationEnabled", { enabled: true });

  const page = {
    send,
    /** What the pages have thrown. */
    errors,
    /** Runs a function in the page. */
    async run(action, ...values) {
      const expression = `(${action})(...${JSON.stringify(values)})`;
      const { result, exceptionDetails } = await send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
      if (exceptionDetails) throw new Error(result.description);
      return result.value;
    },
    async until(condition, ...values) {
      for (const end = Date.now() + 20000; !(await page.run(condition, ...values).catch(() => false)); await sleep(20)) {
        if (Date.now() > end) throw new Error(`waited in vain for ${condition} with ${values}`);
      }
    },
    async open(url, screen = DESKTOP) {
      await send("Page.navigate", { url: "about:blank" });
      await send("Emulation.setDeviceMetricsOverride", screen);
      await send("Emulation.setTouchEmulationEnabled", { enabled: screen.mobile });
      await send("Page.navigate", { url });
      await page.until(() => location.href !== "about:blank" && document.readyState === "complete");
    },
    async press(key, modifiers = 0) {
      const text = key === "Enter" ? "\r" : key.length === 1 ? key : "";
      const event = { key, modifiers, windowsVirtualKeyCode: KEY_CODES[key] };
      await send("Input.dispatchKeyEvent", { ...event, type: text ? "keyDown" : "rawKeyDown", text });
      await send("Input.dispatchKeyEvent", { ...event, type: "keyUp" });
    },
    middleOf: (selector) => page.run((chosen) => {
      const node = document.querySelector(chosen);
      node.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = node.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    }, selector),
    async click(selector) {
      const event = { ...(await page.middleOf(selector)), button: "left", clickCount: 1 };
      for (const type of ["mousePressed", "mouseReleased"]) await send("Input.dispatchMouseEvent", { ...event, type });
    },
    /** @param {(progress: number) => {x: number, y: number}[]} fingersAt */
    async touch(fingersAt) {
      for (let step = 0; step <= 10; step++) {
        const touchPoints = fingersAt(step / 10).map((finger, id) => ({ ...finger, id }));
        await send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
      }
      await send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    },
    async close() {
      child.kill();
      await once(child, "close");
    },
  };
  return page;
}

module.exports = { startChromium, PHONE };
