-- convert_one with the second filter on: the first texel weighs the second tile's texels.
return {
  size = {96, 64},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("60-convert-texel-weights.rdp")) end,
}
