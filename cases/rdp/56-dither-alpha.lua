-- The alpha dither patterns, seen through the threshold and the blender; colour dither at 32 bits.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("56-dither-alpha.rdp")) end,
}
