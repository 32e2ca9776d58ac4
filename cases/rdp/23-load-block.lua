-- Block loads of 4, 8, 16 and 32-bit textures.
return {
  size = {96, 64},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("23-load-block.rdp")) end,
}
