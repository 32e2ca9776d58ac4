-- Flat triangles of both windings in 1-cycle mode.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("07-tri-flat.rdp")) end,
}
