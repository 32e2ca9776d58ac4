// 2,000 cases, of which the odd ones fail. The page stays quick by loading only what is in view.

const loadedTiles = () => findAll("#tiles img").filter((image) => image.naturalWidth > 0).length;

runTests({
  "2000 cases open at the first failure": async () => {
    await shown(listedNames()[0]);
    console.log(`   ready after ${Math.round(performance.now())} ms`);
    expect(textsOf("#groups summary small"), ["1000", "1000"]);
    expect(findAll("img").length, 0);
  },
  "holding j ends on the right case": async () => {
    for (let i = 0; i < 50; i++) press("j");
    await shown(listedNames()[50]);
    expect(viewer.entry.name, listedNames()[50]);
  },
  "the gallery loads only the pictures near the window": async () => {
    press("g");
    await until(() => loadedTiles() > 0);
    expect(findAll("#tiles a").length, 1000);
    await new Promise((resolve) => setTimeout(resolve, 300));
    expect(loadedTiles() < 400, true);
  },
  "the filter narrows the list and the gallery": () => {
    typeFilter("CASE-199");
    expect(listedNames().length, 11);
    expect(findAll("#tiles a").length, 5);
  },
});
