// The benchmark page of left/scene and right/scene, whose picture is wrong, against another build.

const chartsOf = (title) => [...findAll("section").find((section) => section.firstChild.textContent === title)
  .querySelectorAll("figure")];
const labelsOf = (figure) => [...figure.querySelectorAll("text")].map((node) => node.textContent);

runTests({
  "scenes with one file name have a chart and a heat map each": () => {
    expect(chartsOf("Speed").map((figure) => [figure.firstChild.textContent, figure.querySelectorAll("rect").length]),
      [["left/scene, Mpixel/s", 1], ["right/scene, Mpixel/s", 1]]);
    expect(new Set(chartsOf("Frames").map((figure) => figure.querySelector("img").src)).size, 2);
  },
  "bars have three digits, however small they are": () => {
    const bars = [0.2, 0.6, 0.00123, 12.34, 99.99, 1234.5].map((value) => plainBar("", value, "red"));
    expect(labelsOf(barChart("", bars)).filter(Boolean), ["0.200", "0.600", "0.00123", "12.3", "100", "1235"]);
  },
  "a wrong picture is named above everything, and marked in its chart": () => {
    expect(textsOf("#failures li"), ["right/scene on scalar drew a wrong picture"]);
    const notice = find("#failures").getBoundingClientRect();
    expect(notice.height > 0 && notice.bottom <= find("section").getBoundingClientRect().top, true);
    expect(chartsOf("Speed").map((figure) => labelsOf(figure)[1].endsWith("wrong")), [false, true]);
  },
  "the other build is named at the top and on its chart": () => {
    const line = `Against the build ./other <b>build: rastergate ${figures.rastergate}, commit ${figures.commit}, `
      + figures.compiler;
    expect(textsOf("#captions div")[1], line);
    expect(chartsOf("Speed gate")[0].firstChild.textContent, line);
  },
});
