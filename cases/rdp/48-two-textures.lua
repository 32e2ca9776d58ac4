-- TEXEL0 and TEXEL1 from neighbouring tiles; in the second cycle TEXEL0 means the second tile.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("48-two-textures.rdp")) end,
}
