-- Edge words that no set-up would make: trapezoids, crossing edges, YM outside the range; the last row in fill mode.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("10-tri-raw-edges.rdp")) end,
}
