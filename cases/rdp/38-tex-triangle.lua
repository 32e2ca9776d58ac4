-- Textured triangles without perspective.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("38-tex-triangle.rdp")) end,
}
