-- Blending in a 16-bit image, whose colours are read back with three zero bits.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("52-blend-16.rdp")) end,
}
