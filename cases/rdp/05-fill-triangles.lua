-- Triangles in fill mode, some across the scissor.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("05-fill-triangles.rdp")) end,
}
