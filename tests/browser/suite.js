// The report of cases/, after its scenes changed.

const AWKWARD = "it's #1 <b>&amp; 50% ça";
const RED = [255, 0, 0, 255];
const BLUE = [0, 0, 255, 255];

const paneCanvases = () => findAll("#panes canvas");
const middleRow = (canvas) => canvas.getContext("2d").getImageData(0, canvas.height / 2 + 2, canvas.width, 1).data;
const middleColumn = (canvas) => canvas.getContext("2d").getImageData(canvas.width / 2 + 2, 0, 1, canvas.height).data;
const middlePixel = (canvas) => [...canvas.getContext("2d").getImageData(canvas.width / 2 + 9, canvas.height / 2 + 9, 1, 1).data];

// The extent of the red square along a line of canvas pixels, grid lines included.
function redSpan(line) {
  const red = Array.from({ length: line.length / 4 }, (_, i) => line[4 * i] > 200 && line[4 * i + 1] < 50);
  return { from: red.indexOf(true), length: red.lastIndexOf(true) + 1 - red.indexOf(true) };
}

runTests({
  "failures come first, grouped by cause": () => {
    expect(textsOf("#groups summary span"), ["Scene errors", "Pixels differ", "Passed"]);
    expect(listedNames(), ["broken", "alpha", AWKWARD, "moved", "steady"]);
    expect([find("#name").textContent, find("#outcome").textContent], ["broken", "failed"]);
  },
  "a scene's text stays text": async () => {
    expect(find("#title").textContent, '<img src=x onerror="window.injected = true">');
    expect(find("#message").textContent.includes("</script><script>window.injected"), true);
    await openCase(AWKWARD);
    expect([paneCanvases().length, find("#viewer-problem").textContent, "injected" in window], [3, "", false]);
  },
  "the worst pixel is read out, and the arrows move on": async () => {
    await openCase("moved");
    expect([readout()[0][0], readoutValues()], ["4, 4", [RED, BLUE]]);
    press("ArrowRight");
    expect([readout()[0][0], readoutValues()], ["5, 4", [RED, RED]]);
  },
  "the explanation names the scene's line": () => expect(find("#explanation").textContent.includes("moved.lua:10"), true),
  "pixels are twice as wide as high": () => {
    const [canvas] = paneCanvases();
    const ratio = redSpan(middleRow(canvas)).length / redSpan(middleColumn(canvas)).length;
    expect(ratio.toFixed(1), "2.0");
  },
  "the pointer reads the pixel under it": () => {
    const canvas = paneCanvases()[1];
    const box = canvas.getBoundingClientRect();
    const square = redSpan(middleRow(canvas));
    const at = { clientX: box.left + square.from + square.length - 2, clientY: box.top + box.height / 2 + 2 };
    canvas.dispatchEvent(new PointerEvent("pointermove", at));
    expect([readout()[0][0], readoutValues()], ["12, 8", [BLUE, RED]]);
  },
  "zoom is crisp": () => {
    setCursor(8, 8);
    while (currentScale() >= GRID_FROM_SCALE) press("-");
    setCentre(8, 5);
    drawViewer();
    expect(currentScale() > 1, true);
    expect([...new Set(middleRow(paneCanvases()[0]))].sort(), [0, 255]);
    press("0");
  },
  "flicker alternates the two pictures": async () => {
    press("2");
    expect(paneCanvases().length, 1);
    const starts = new Set();
    await until(() => starts.add(redSpan(middleRow(paneCanvases()[0])).from).size === 2);
  },
  "swipe shows the golden on the left and the actual on the right": () => {
    press("3");
    const lengthAt = (position) => {
      find("#swipe").value = position;
      find("#swipe").dispatchEvent(new Event("input"));
      return redSpan(middleRow(paneCanvases()[0])).length;
    };
    expect(Math.round((8 * lengthAt(0.5)) / lengthAt(1)), 9);
    press("1");
  },
  "alpha is shown apart, and the colour beneath it is kept": async () => {
    await openCase("alpha");
    expect(readoutValues(), [[51, 102, 153, 0], [51, 102, 153, 51]]);
    const [golden, , , goldenAlpha, actualAlpha] = paneCanvases();
    expect([golden, goldenAlpha, actualAlpha].map(middlePixel), [[51, 102, 153, 255], [0, 0, 0, 255], [51, 51, 51, 255]]);
    press("a");
    expect([paneCanvases().length, middlePixel(paneCanvases()[1])[3]], [3, 51]);
    press("a");
  },
  "j and k follow the filtered list": async () => {
    press("/");
    expect(document.activeElement.id, "filter");
    typeFilter("red square");
    press("Enter");
    await shown(AWKWARD);
    press("j");
    press("j");
    await shown("moved");
    expect(find("#accept-group span").textContent, "Accept all 2 in the group");
    press("k");
    await shown(AWKWARD);
    typeFilter("");
  },
  "c copies the command that accepts the case": async () => {
    await openCase("moved");
    let copied;
    navigator.clipboard.writeText = async (text) => (copied = text);
    press("c");
    expect(/ bless .*moved/.test(copied), true);
    console.log(`accept ${btoa(String.fromCharCode(...new TextEncoder().encode(find("#accept-group-from code").textContent)))}`);
  },
  "the gallery shows what passed": async () => {
    press("g");
    await until(() => find("#tiles img")?.naturalWidth === 8);
    expect([textsOf("#tiles span"), find("#case").hidden], [["steady"], true]);
    find("#tiles a").click();
    await shown("steady");
    expect(paneCanvases().length, 1);
  },
});
