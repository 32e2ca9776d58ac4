-- TEXEL1 in 1-cycle mode is the next pixel's texel.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("quirk-1cycle-texel1.rdp")) end,
}
