-- Sharpening extrapolates when the texture is magnified.
return {
  size = {128, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("85-lod-sharpen.rdp")) end,
}
