-- TEXEL1 in the second cycle is the next pixel's first texel.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("quirk-2cycle-texel1.rdp")) end,
}
