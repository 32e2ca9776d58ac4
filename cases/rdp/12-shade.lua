-- Gouraud triangles.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("12-shade.rdp")) end,
}
