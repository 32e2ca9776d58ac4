-- Depth ramps through all eight exponents, written without a test. Panels: colour, coverage; depth, dz.
return {
  size = {160, 120},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("73-z-write.rdp")) end,
}
