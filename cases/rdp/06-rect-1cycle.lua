-- Flat rectangles with fractional corners in 1-cycle mode.
return {
  size = {64, 48},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("06-rect-1cycle.rdp")) end,
}
