// The benchmark page of two commands that draw one pixel each, so that their rates are tiny.

runTests({
  "a run that passes has no notice": () => expect(find("#failures").getBoundingClientRect().height, 0),
  "commands are charted against their baseline": () =>
    expect(textsOf("figcaption"), ["ms a run", "Mpixel/s", "Against the baseline first"]),
  "a tiny rate reads as itself in the chart and the table": () => {
    const rate = figures.commands[0].mpixels_per_second;
    const readings = [findAll("figure")[1].querySelectorAll("text")[1], findAll("td")[1]];
    expect(readings.map((node) => Math.abs(node.textContent / rate - 1) < 0.06), [true, true]);
  },
  "a long name keeps both ends, and every label stays inside its chart": () => {
    expect(/^a long .*\u2026.* its end$/.test(textsOf("svg text")[2]), true);
    find(".charts").append(barChart("", [{ name: "slow", text: "0.00000419", parts: [{ value: 1, color: "red" }] }]));
    for (const text of findAll("figure:not(.wide) text")) {
      const [inner, outer] = [text, text.closest("svg")].map((node) => node.getBoundingClientRect());
      expect([text.textContent, inner.left >= outer.left && inner.right <= outer.right], [text.textContent, true]);
    }
  },
});
