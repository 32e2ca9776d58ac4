// Appended to a report by ci/browser.sh, which reads the console. Tests use the page as a person does.

const find = (selector) => document.querySelector(selector);
const findAll = (selector) => [...document.querySelectorAll(selector)];
const textsOf = (selector) => findAll(selector).map((node) => node.textContent);

function expect(actual, expected) {
  const [got, wanted] = [actual, expected].map((value) => JSON.stringify(value));
  if (got !== wanted) throw new Error(`got ${got}, expected ${wanted}`);
}

async function until(condition) {
  for (let tries = 0; !condition(); tries++) {
    if (tries === 2000) throw new Error(`waited in vain for ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

const shown = (name) => until(() => find("#name").textContent === name && find("#viewer").ariaBusy === "false");

function openCase(name) {
  findAll("#groups a").find((row) => row.title === name).click();
  return shown(name);
}

function press(key) {
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
}

function typeFilter(text) {
  find("#filter").value = text;
  find("#filter").dispatchEvent(new Event("input"));
}

const listedNames = () => textsOf("#groups details:not([hidden]) a:not([hidden]) span");
const readout = () => findAll("#values tr").map((row) => [...row.cells].map((cell) => cell.textContent));
const readoutValues = () => readout().slice(1, 3).map((row) => row.slice(1).map(Number));

async function runTests(tests) {
  for (const [name, test] of Object.entries(tests)) {
    try {
      await test();
      console.log(`ok ${name}`);
    } catch (error) {
      console.log(`FAILED ${name}: ${error.message}`);
    }
  }
  console.log("finished");
}

