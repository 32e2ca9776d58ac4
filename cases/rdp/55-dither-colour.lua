-- Magic square, Bayer and no dither in a 16-bit image, also with an interlaced scissor.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("55-dither-colour.rdp")) end,
}
