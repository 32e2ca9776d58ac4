// Every pixel of every kind of PNG reads out as stored. A name is KIND-CHANNELS-LARGEST; see ci/browser.sh.

function storedPixel(name, x, y, seed) {
  const [, kind, channels, largest] = name.match(/(.*)-(\d+)-(\d+)/);
  const full = Math.max(255, largest);
  const sample = (offset) => ((x * x * 1237 + y * 4099 + x * y * 31 + offset * 7919) % (+largest + 1)) * (full / largest);
  const color = [0, 1, 2].map((channel) => sample(seed + (channels === "3" ? channel : 0)));
  if (kind.startsWith("alpha")) return [...color, sample(9)];
  return [...color, kind === "keyed" && color[0] === 0 ? 0 : full];
}

async function readEveryPixel(name) {
  await openCase(name);
  for (let y = 0; y < 11; y++) {
    for (let x = 0; x < 13; x++) {
      setCursor(x, y);
      showValues();
      expect([x, y, readoutValues()], [x, y, [0, 1].map((seed) => storedPixel(name, x, y, seed))]);
    }
  }
}

runTests({
  "all twelve pairs are listed": () => expect(listedNames().length, 12),
  ...Object.fromEntries(listedNames().map((name) => [`reads ${name}`, () => readEveryPixel(name)])),
});
