<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="rastergate" tests="6" failures="3" errors="0" skipped="1" time="0.036">
  <testsuite name="rastergate" tests="6" failures="3" errors="0" skipped="1" time="0.036">
    <properties>
      <property name="pipeline.scalar" value="native"/>
      <property name="pipeline.sse" value="skipped"/>
      <property name="pipeline.avx2" value="skipped"/>
      <property name="pipeline.avx512" value="skipped"/>
      <property name="pipeline.neon" value="skipped"/>
    </properties>
    <testcase name="changed" classname="rastergate" file="cases/changed.lua" time="0.003"><failure type="pixels_differ" message="4 of 64 pixels differ from golden, by up to 1, in the 2x2 box at 2,3&#10;worst at 2,3: golden has (10, 0, 0, 255), actual has (11, 0, 0, 255)">4 of 64 pixels differ from golden, by up to 1, in the 2x2 box at 2,3
worst at 2,3: golden has (10, 0, 0, 255), actual has (11, 0, 0, 255)
cases/changed.lua:5: this draw owns 4 of the differing pixels, the first at 2,3
pixel 2,3 is (11, 0, 0, 255):
  cases/changed.lua:5: triangle 0, written
    color: (0, 0, 0, 255) before, (11, 0, 0, 255) after
Reproduce: rastergate check --pipeline scalar changed
Accept: rastergate bless --pipeline scalar changed</failure></testcase>
    <testcase name="known" classname="rastergate" file="cases/known.lua" time="0.029"><skipped message="known failure: one step too light"/></testcase>
    <testcase name="probe" classname="rastergate" file="cases/probe.lua" time="0.007"><failure type="probe_failed" message="the probe at 2,3 expects (8, 0, 0, 255), but the pixel is (9, 0, 0, 255)&#10;the golden is missing: there is no golden/probe.png">the probe at 2,3 expects (8, 0, 0, 255), but the pixel is (9, 0, 0, 255)
the golden is missing: there is no golden/probe.png
pixel 2,3 is (9, 0, 0, 255):
  cases/probe.lua:5: triangle 0, written
    color: (0, 0, 0, 255) before, (9, 0, 0, 255) after
Reproduce: rastergate check --pipeline scalar probe</failure></testcase>
    <testcase name="sub/frames@1" classname="sub" file="cases/sub/frames.lua" time="0.010"></testcase>
    <testcase name="sub/frames@20" classname="sub" file="cases/sub/frames.lua" time="0.005"><failure type="golden_missing" message="the golden is missing: there is no golden/sub/frames@20.png">the golden is missing: there is no golden/sub/frames@20.png
Reproduce: rastergate check --pipeline scalar sub/frames@20
Accept: rastergate bless --pipeline scalar sub/frames@20</failure></testcase>
    <testcase name="wide" classname="rastergate" file="cases/wide.lua" time="0.007"></testcase>
  </testsuite>
</testsuites>
