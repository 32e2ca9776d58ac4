-- Clamp, wrap, full and save, with and without blending. Left colour, right coverage.
return {
  size = {192, 64},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("66-coverage-dest.rdp")) end,
}
