-- Drawing into small images, loading them as textures, and feeding the picture back into itself.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("61-render-to-texture.rdp")) end,
}
